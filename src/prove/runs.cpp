#include "prove/runs.hpp"

#include <algorithm>
#include <cmath>

#include "check/model/roles.hpp"
#include "prove/diagnosis.hpp"

namespace plumbline::prove {
namespace {

using namespace check;

Point point_of(const Target& target, const Record& in, const Scale& scale) {
  Point point;
  for (std::size_t i = 0; i < target.op->inputs.size(); ++i) {
    for (const Number x : numbers_of(in, i)) {
      point.emplace_back(std::rint(x / scale.step_in(type_of(target.op->inputs[i], target.type))));
    }
  }
  return point;
}

Slot slot_for(const Field& field, std::size_t offset, std::size_t count) {
  Slot slot{static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(count), {}, true};
  for (std::size_t level = field.rank; level-- > 0;) {
    slot.sizes[level] = level == 0 ? count : field.sizes[level].max;
    count /= std::max<std::size_t>(slot.sizes[level], 1);
  }
  return slot;
}

ConcreteRun answered(const Target& target, const Answer& answer) {
  ConcreteRun run{ConcreteRun::Status::answered};
  for (const auto& [place, outputs] : answer) {
    const Field& field = target.op->outputs[place];
    const Type type = type_of(field, target.type);
    run.out.slots[place] = slot_for(field, run.out.numbers.size(), outputs.size());
    for (const Output& output : outputs) {
      const Int& numerator = output.value.numerator.constant;
      const Int& denominator = output.value.denominator.constant;
      run.out.numbers.push_back(static_cast<Number>(numerator) / static_cast<Number>(denominator));
      run.has_quotient = run.has_quotient || !is_power_of_two(denominator);
      run.fits =
          run.fits && (!is_integer(type) || signed_range(digits_of(type) + 1).holds(numerator));
    }
  }
  return run;
}

/// Runs a static constructor or `main`. Empty if it ran to its end.
std::optional<Obstacle> run_at_startup(LoadedProgram& loaded, std::size_t routine) {
  Paths paths;
  paths.longest_path = most_steps_of_setup;
  paths.explore([&] { Interpreter(loaded, paths).start(routine); });
  if (paths.obligations().empty()) {
    return std::nullopt;
  }
  const Obligation& failed = paths.obligations().front();
  return Obstacle{"before any function is called, the subject " +
                      (failed.what.empty() ? "overflows or rounds" : failed.what),
                  line_of(loaded.program, failed.site)};
}

}  // namespace

void set_up(LoadedProgram& loaded) {
  Paths paths;
  Interpreter(loaded, paths).load_constants();

  // A constructor that cannot be interpreted may have changed any variable, but no constant.
  const std::vector<std::size_t>& starts = loaded.program.starts;
  for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
    if (run_at_startup(loaded, starts[i])) {
      loaded.memory.forget_variables();
    }
  }
  if (std::optional<Obstacle> obstacle = run_at_startup(loaded, starts.back())) {
    throw std::move(*obstacle);
  }
  loaded.memory.share();
}

std::vector<const Offer*> FunctionRunner::offers_for(const Target& target,
                                                     std::uint32_t part) const {
  std::vector<const Offer*> found;
  for (const Offer& offer : loaded_.offers) {
    const bool is_float_version = target.op->defined_as && !is_integer(target.type) &&
                                  offer.op + sdk::float_suffix == target.op->name;
    if ((offer.op == target.op->name || is_float_version) && offer.name == target.function &&
        offer.type == target.type && offer.part == part) {
      found.push_back(&offer);
    }
  }
  return found;
}

/// An input that the function cannot take ends the call, and counts as declined.
void FunctionRunner::run(const Offer& offer, Interpreter::Mode mode, Call& call) {
  try {
    Interpreter(loaded_, paths_, mode, call).run(offer);
  } catch (const Paths::End&) {
    if (!call.declined) {
      throw;
    }
  }
}

bool FunctionRunner::is_assumed(const Target& target) {
  return std::ranges::all_of(offers_for(target, sdk::assume_part), [&](const Offer* offer) {
    Call call(paths_, target, shape_, scale_, inputs_);
    run(*offer, Interpreter::Mode::specification, call);
    return !call.declined;
  });
}

std::optional<Answer> FunctionRunner::answer(const Version& version, Interpreter::Mode mode) {
  const std::vector<const Offer*> offers =
      offers_for(version.target, version.is_reference ? sdk::reference_part : sdk::function_part);
  if (offers.size() != 1) {
    throw Unsupported{"is not bound exactly once in the code that clang reads"};
  }

  Call call(paths_, version.target, shape_, scale_, inputs_);
  run(*offers.front(), mode, call);
  return call.is_declined() ? std::nullopt : std::optional(call.answer());
}

ConcreteRun interpret(const LoadedProgram& loaded, const Version& version, const Record& in,
                      const Scale& scale, Interpreter::Mode mode) {
  using Status = ConcreteRun::Status;
  Paths paths;
  FunctionRunner runner(loaded, paths, in, scale);
  runner.set_inputs(point_of(version.target, in, scale));

  ConcreteRun run{Status::declined};
  paths.explore([&] {
    if (!runner.is_assumed(version.target)) {
      run.status = Status::not_assumed;
    } else if (const std::optional<Answer> answer = runner.answer(version, mode)) {
      run = answered(version.target, *answer);
    }
  });
  if (!paths.obligations().empty()) {
    const bool is_unsupported = paths.obligations().front().violation == Violation::unsupported;
    return {is_unsupported ? Status::unsupported : Status::failed};
  }
  return run;
}

Record from_steps(const Target& target, Record in, const Scale& scale) {
  for (std::size_t i = 0; i < target.op->inputs.size(); ++i) {
    for (Number& x : std::span(in.numbers).subspan(in.slots[i].offset, in.slots[i].count)) {
      x = x * scale.step_in(type_of(target.op->inputs[i], target.type)) + 0.0L;
    }
  }
  return in;
}

Record input_at(const Target& target, Record shape, const Scale& scale, const Point& point) {
  std::ranges::transform(point, shape.numbers.begin(),
                         [](const Int& x) { return static_cast<Number>(x); });
  return from_steps(target, std::move(shape), scale);
}

std::vector<std::string> input_names(const Operation& op, const Record& shape) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < op.inputs.size(); ++i) {
    const Field& field = op.inputs[i];
    const std::size_t width = rank_of(field.role) == 0 ? 1 : field.sizes[field.rank - 1].max;
    for (std::size_t k = 0; k < shape.slots[i].count; ++k) {
      std::string& name = names.emplace_back(field.name);
      name += field.rank > rank_of(field.role) ? "[" + std::to_string(k / width) + "]" : "";
      name += width > 1 ? std::string{'.', "xyzw"[k % width]} : "";
    }
  }
  return names;
}

}  // namespace plumbline::prove
