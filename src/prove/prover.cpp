#include "prove/prover.hpp"

#include <algorithm>

#include "check/model/errors.hpp"
#include "prove/diagnosis.hpp"
#include "prove/frontend/compile.hpp"
#include "prove/runs.hpp"

namespace plumbline::prove {
namespace {

using Mode = Interpreter::Mode;
using Replay = std::function<Replayed(const Point&)>;

/// Throws once the time is up, or the user has asked the tool to end.
std::function<void()> watch_for(const std::function<bool()>& stopped) {
  return [&stopped, end = std::chrono::steady_clock::now() + most_time] {
    if (stopped()) {
      throw TooLarge{"was interrupted"};
    }
    if (std::chrono::steady_clock::now() > end) {
      throw TooLarge{"takes " + more_than(most_time.count(), "seconds to analyse")};
    }
  };
}

/// The size up to which a function's obligations hold.
struct ProvedSize {
  Int size;

  /// Those that may fail at the next size.
  Solver::Obligations in_doubt{};
  std::optional<Witness> witness{};
};

std::optional<Witness> witness_among(const Paths& paths, Solver& solver,
                                     Solver::Obligations obligations, const Int& size,
                                     const Replay& replay) {
  std::erase_if(obligations,
                [](const Obligation* x) { return x->violation == Violation::unsupported; });
  return find_witness(paths, solver, obligations, size, replay);
}

const Obligation* unsupported_among(const Solver::Obligations& obligations) {
  const auto found = std::ranges::find(obligations, Violation::unsupported, &Obligation::violation);
  return found == obligations.end() ? nullptr : *found;
}

/// Bounds give a size that is safe. Unless a witness one step further shows that it is the largest,
/// the solver tries harder, by splitting the box. After that, a witness of any size will do.
ProvedSize proved_size(const Paths& paths, Solver& solver, const Int& most, const Replay& replay) {
  const Solver::Obligations all = addresses_of(paths.obligations());
  const auto with_witness = [&](const Int& size) {
    ProvedSize proved{size};
    if (size < most) {
      proved.in_doubt = solver.in_doubt_at(all, size + 1);
      proved.witness = witness_among(paths, solver, proved.in_doubt, size + 1, replay);
    }
    return proved;
  };

  ProvedSize proved = with_witness(solver.bounded_size(all, most));
  if (proved.size < most && !proved.witness) {
    if (const Int refined = solver.refined_size(all, proved.size, most); refined > proved.size) {
      proved = with_witness(refined);
    }
  }

  const Int first = proved.size + 1;
  Int tried = first;
  for (const Int& further : {first + first / 4 + 1, 2 * first + 4, 16 * first + 64, most}) {
    if (const Int size = std::min(further, most); !proved.witness && size > tried) {
      proved.witness = witness_among(paths, solver, solver.in_doubt_at(all, size), size, replay);
      tried = size;
    }
  }
  return proved;
}

Int size_of(const Point& point) {
  Int size = 0;
  for (const Int& x : point) {
    size = std::max(size, abs(x));
  }
  return size;
}

bool has_rounded_quotient(const Answer& answer) {
  return std::ranges::any_of(answer, [](const auto& field) {
    return std::ranges::any_of(field.second,
                               [](const Output& x) { return x.value.rounded_to != 0; });
  });
}

/// a - b, times their denominators. A float version gives world units, which `unit` scales back.
Expr difference_of(const Output& a, const Output& b, const Int& unit, Algebra& algebra) {
  const auto scaled = [&](const Output& x, const Output& other) {
    return algebra.multiply(algebra.multiply(x.value.numerator, other.value.denominator),
                            x.is_real && !other.is_real ? unit : Int(1));
  };
  const Expr left = scaled(a, b);
  return algebra.subtract(left, scaled(b, a));
}

/// Two operations of the user's own may cut the same numbers into other fields.
Answer in_one_field(const Answer& answer) {
  Answer flat;
  for (const auto& entry : answer) {
    flat[0].insert(flat[0].end(), entry.second.begin(), entry.second.end());
  }
  return flat;
}

/// Compares the outputs that both give. If only one gives numbers, their kinds show the difference.
void require_same(const Answer& one, const Answer& other, const Int& unit, Paths& paths) {
  bool compared = false;
  for (const auto& [field, outputs] : one) {
    const auto same = other.find(field);
    if (same == other.end()) {
      continue;
    }
    if (same->second.size() != outputs.size()) {
      paths.stop(Violation::difference, "");
    }
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      paths.require(
          {Violation::difference, difference_of(outputs[i], same->second[i], unit, paths.algebra)});
    }
    compared = true;
  }
  if (!compared) {
    throw Unsupported{"has no output in common with the other version"};
  }
}

/// Runs both on one path. False if either declines, or if only the other's `assume` rules it out.
bool run_both(FunctionRunner& runner, const Version& one, const Version& other, const Scale& scale,
              Paths& paths) {
  if (!runner.is_assumed(one.target)) {
    return true;
  }
  if (!other.is_reference && !runner.is_assumed(other.target)) {
    return false;
  }
  const std::optional<Answer> first = runner.answer(one, Mode::unbounded);
  const std::optional<Answer> second =
      first ? runner.answer(other, other.is_reference ? Mode::specification : Mode::unbounded)
            : std::nullopt;
  if (!second) {
    return false;
  }

  const Int unit = power_of_two(other.is_reference ? 0 : scale.fraction_bits);
  if (one.target.op == other.target.op) {
    require_same(*first, *second, unit, paths);
  } else {
    require_same(in_one_field(*first), in_one_field(*second), unit, paths);
  }
  return true;
}

}  // namespace

Prover::Prover(const exact_run::BuildRecipe& recipe, Built built, std::function<bool()> stopped)
    : stopped_(std::move(stopped)) {
  try {
    loaded_.reset(new LoadedProgram{program_of(recipe, built, stopped_)});
  } catch (const check::RunError& error) {
    if (stopped_()) {
      throw;
    }
    throw Obstacle{error.what()};
  }
  set_up(*loaded_);
}

Prover::~Prover() = default;

RangeProof Prover::range_of(const check::Target& target, const Record& shape, const Scale& scale,
                            const std::function<bool(const Record&)>& is_wrong) const {
  const Program& program = loaded_->program;
  const auto replay = [&](const Point& point) {
    const Record in = input_at(target, shape, scale, point);
    if (run_checked(target, in, scale).status != ConcreteRun::Status::failed) {
      return Replayed::passes;
    }
    return is_wrong(in) ? Replayed::wrong_answer : Replayed::fails;
  };

  Paths paths(watch_for(stopped_));
  try {
    FunctionRunner runner(*loaded_, paths, shape, scale);
    bool rounds_quotient = false;
    paths.explore([&] {
      if (runner.is_assumed(target)) {
        const std::optional<Answer> answer = runner.answer({target}, Mode::checked);
        rounds_quotient = rounds_quotient || (answer && has_rounded_quotient(*answer));
      }
    });

    Solver solver(paths);
    const ProvedSize proved = proved_size(paths, solver, solver.full_size(), replay);
    const bool is_tight = proved.witness && size_of(proved.witness->point) <= proved.size + 1;
    if (const Obligation* stuck = is_tight ? nullptr : unsupported_among(proved.in_doubt)) {
      return {.obstacle = Obstacle{"it " + stuck->what, line_of(program, stuck->site)}};
    }

    RangeProof proof{.paths = paths.count(),
                     .rounds_quotient = rounds_quotient,
                     .assumes_order = program.build.has_other_compiler};
    for (const Term* input : paths.algebra.inputs()) {
      proof.domain.push_back(
          {static_cast<Number>(input->range.low), static_cast<Number>(input->range.high)});
    }
    if (proved.size >= solver.least_size()) {
      proof.range = reported_size(paths, proved.size);
    }
    if (proved.witness) {
      proof.witness = input_at(target, shape, scale, proved.witness->point);
      proof.witness_size = static_cast<Number>(size_of(proved.witness->point));
    }
    if (!proved.in_doubt.empty()) {
      const Obligation& first = is_tight ? *proved.witness->obligation : *proved.in_doubt.front();
      proof.limit =
          limit_of(program, solver, first, proved.size + 1, input_names(*target.op, shape));
      proof.widening = widening_for(program, paths, first, proved.size);
    }
    return proof;
  } catch (const TooLarge& excess) {
    return {.obstacle = Obstacle{"it " + excess.what, line_of(program, paths.latest_branch)}};
  }
}

Comparison Prover::compare(const Version& one, const Version& other, const Record& shape,
                           const Scale& scale, Number size) const {
  const auto replay = [&](const Point& point) {
    Paths path;
    FunctionRunner runner(*loaded_, path, shape, scale);
    Point whole = point;
    whole.resize(shape.numbers.size());
    runner.set_inputs(whole);
    path.explore([&] { run_both(runner, one, other, scale, path); });
    return !path.obligations().empty() &&
                   path.obligations().front().violation == Violation::difference
               ? Replayed::wrong_answer
               : Replayed::passes;
  };

  Paths paths(watch_for(stopped_));
  Comparison comparison;
  try {
    FunctionRunner runner(*loaded_, paths, shape, scale);
    std::vector<Obligation> left_out;
    paths.explore([&] {
      if (!run_both(runner, one, other, scale, paths)) {
        left_out.push_back(paths.never_here());
      }
    });

    Solver solver(paths);
    comparison.may_decline = !solver.in_doubt_at(addresses_of(left_out), Int(size)).empty();
    const ProvedSize proved = proved_size(paths, solver, Int(size), replay);
    if (proved.witness) {
      comparison.witness = {input_at(one.target, shape, scale, proved.witness->point),
                            input_at(other.target, shape, scale, proved.witness->point)};
    } else if (!proved.in_doubt.empty()) {
      const Obligation* stuck = unsupported_among(proved.in_doubt);
      const Obligation& open = stuck != nullptr ? *stuck : *proved.in_doubt.front();
      comparison.obstacle = {open.what.empty()
                                 ? "their formulas differ, and no input was found that shows it"
                                 : "one of them " + open.what,
                             line_of(loaded_->program, open.site)};
    }
  } catch (const TooLarge& excess) {
    comparison.obstacle = {"the pair " + excess.what,
                           line_of(loaded_->program, paths.latest_branch)};
  }
  return comparison;
}

ConcreteRun Prover::run_checked(const check::Target& target, const Record& in,
                                const Scale& scale) const {
  return interpret(*loaded_, {target}, in, scale, Mode::checked);
}

ConcreteRun Prover::run_unbounded(const Version& version, const Record& in) const {
  return interpret(*loaded_, version, in, {}, Mode::unbounded);
}

}  // namespace plumbline::prove
