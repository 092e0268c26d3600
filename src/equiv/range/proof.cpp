// Proves each function's range and checks the proof against the compiled subject, or else falls
// back to the search.

#include <algorithm>
#include <cmath>

#include "equiv/range/search.hpp"
#include "equiv/range/search_inputs.hpp"
#include "equiv/report/proof_json.hpp"
#include "prove/own_operations.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;
using format::Json;
using prove::ConcreteRun;
using prove::Obstacle;
using prove::RangeProof;

/// The inputs within a proved range on which the subject must do what the interpreter does.
constexpr std::size_t samples = 600;

/// Lists are proved for each length in turn, if they have at most so many items.
constexpr std::uint32_t longest_proved_list = 8;

/// If a list may be longer, only these lengths are proved. One more item multiplies the paths, so
/// the second length is left out if the first has more than `few_paths`.
constexpr std::array<std::uint32_t, 2> short_lengths{3, 4};
constexpr std::size_t few_paths = 1500;

constexpr std::array<std::string_view, 1> proof_regime{"proof"};

/// Joins the proofs for two lengths of a list. It takes the one with an obstacle, or else with the
/// smaller range. If neither has a limit, the larger range covers both.
RangeProof weaker(RangeProof one, RangeProof other) {
  const auto rank = [](const RangeProof& proof) {
    const Number range = proof.range.value_or(-1);
    return std::tuple(!proof.obstacle, !proof.limit, proof.limit ? range : -range, !proof.witness,
                      proof.witness_size);
  };
  const std::size_t paths = one.paths + other.paths;
  const bool rounds_quotient = one.rounds_quotient || other.rounds_quotient;
  RangeProof proof = rank(other) < rank(one) ? std::move(other) : std::move(one);
  proof.paths = paths;
  proof.rounds_quotient = rounds_quotient;
  return proof;
}

/// A float quotient may differ by an ulp, since the processor rounds it and the prover does not.
bool is_same_reply(const ConcreteRun& interpreted, const Reply& reply) {
  if (reply.status == Reply::Status::declined) {
    return interpreted.status == ConcreteRun::Status::declined || !interpreted.fits;
  }
  const auto is_same = [&](Number ours, Number theirs) {
    return std::fabs(ours - theirs) <= (interpreted.has_quotient && ours != std::floor(ours)
                                            ? std::fabs(ours) * epsilon_of(Type::f32)
                                            : 0);
  };
  return reply.status == Reply::Status::answered &&
         std::ranges::equal(interpreted.out.numbers, reply.out.numbers, is_same);
}

class Proof {
 public:
  Proof(const Function& function, const Options& options)
      : function_(function),
        op_(*function.target.op),
        options_(options),
        source_(options.sources.at(function.owner())),

        shapes_(all_shapes(op_, longest_proved_list)),
        draw_(Type::f64, {}, options.run.seed),
        tally_(function.owner(), function.target, proof_regime) {}

  RangeProof range() {
    if (!source_.prover) {
      return {.obstacle = source_.obstacle};
    }
    if (shapes_.empty()) {
      return {.obstacle = Obstacle{"it takes a list of any length, and a proof covers only lists "
                                   "of up to " +
                                   std::to_string(longest_proved_list) + " items"}};
    }

    RangeProof proof = range_for(shapes_.front());
    for (std::size_t i = 1; i < shapes_.size() && !proof.obstacle; ++i) {
      proof = weaker(std::move(proof), range_for(shapes_[i]));
    }
    return proof;
  }

  /// What can be proved in place of a range for lists of any length.
  Json short_lists() {
    Json lists = Json::array();
    for (const std::uint32_t length : short_lengths) {
      if (!source_.prover || !shapes_.empty()) {
        break;
      }
      const RangeProof proof = range_for(blank_input(op_, length));
      lists.items.push_back(
          proof_json(function_.target, options_.scale, proof).add("items", Json::count(length)));
      if (!proof.range || proof.paths > few_paths) {
        break;
      }
    }
    return lists;
  }

  /// Compares it with its `reference` and its float version, as far as it has them.
  Json comparisons(Number range) {
    Json all = Json::array();
    if (prove::has_reference(op_)) {
      all.items.push_back(compared_with({function_.target, true}, range));
    }
    if (options_.against && is_integer(function_.target.type)) {
      const Function version = function_.in(*options_.against);
      const RangeProof exact = Proof(version, options_).range();
      all.items.push_back(
          exact.range ? compared_with({version.target}, std::min(range, *exact.range))
                            .add("rounds_quotient", Json::flag(exact.rounds_quotient))
                      : comparison_json(name_of(*options_.against), options_.scale, {},
                                        {Obstacle{"the float version has no proved range"}}));
    }
    return all;
  }

  [[nodiscard]] std::uint64_t wrong_so_far() const { return tally_.row().counts[Outcome::failed]; }

  /// Runs and counts one case. True if the subject's answer is wrong.
  bool replay(const Record& in) {
    Trial trial = tried(in);
    const bool is_wrong = trial.verdict.fault.has_value();
    count(std::move(trial));
    return is_wrong;
  }

  /// A finding within the range is shrunk. The witness stays as it is.
  void add_to(Result& result, Number range) const {
    const Number step = options_.scale.step_in(function_.target.type);
    std::vector<Finding> findings = tally_.findings();
    for (Finding& finding : findings) {
      Trial& smallest = finding.smallest.trial;
      if (const Number size = largest_coordinate(smallest.in.numbers); size <= range * step) {
        smallest = shrunk(function_, smallest, step, size);
      }
    }
    add_to_result(function_, tally_.row(), std::move(findings), result);
  }

 private:
  [[nodiscard]] Trial tried(const Record& in) const {
    return judged(function_, in, function_.subject->run_one(function_.target, in));
  }

  void count(Trial trial) {
    tally_.add(std::move(trial), 0, tally_.row().counts.cases(), proof_regime[0]);
  }

  RangeProof range_for(const Record& shape) {
    const auto is_wrong = [this](const Record& in) { return tried(in).verdict.fault.has_value(); };
    RangeProof proof = source_.prover->range_of(function_.target, shape, options_.scale, is_wrong);
    if (proof.range) {
      if (std::optional<Obstacle> mismatch = try_samples(shape, proof)) {
        return {.obstacle = std::move(mismatch)};
      }
    }
    return proof;
  }

  Record sample(Record shape, const RangeProof& proof) {
    const Number size =
        draw_.one_in(2) ? *proof.range : std::floor(std::pow(*proof.range, draw_.real(0, 1)));
    shape.numbers =
        random_coordinates(op_, shape.numbers.size(), std::min(size, *proof.range), draw_);
    for (std::size_t i = 0; i < proof.domain.size(); ++i) {
      shape.numbers[i] = std::clamp(shape.numbers[i], proof.domain[i].low, proof.domain[i].high);
    }
    return prove::from_steps(function_.target, std::move(shape), options_.scale);
  }

  /// Guards against a subject that differs from clang's reading of it, though it can miss a rare
  /// path. The oracle judges the samples too, since code that never overflows may still be wrong.
  std::optional<Obstacle> try_samples(const Record& shape, const RangeProof& proof) {
    std::vector<Record> inputs;
    std::vector<ConcreteRun> runs;
    const std::size_t wanted = samples / std::max<std::size_t>(shapes_.size(), 1);
    for (std::size_t tries = 0; inputs.size() < wanted && tries < 20 * wanted; ++tries) {
      Record in = sample(shape, proof);
      if (ConcreteRun interpreted =
              source_.prover->run_checked(function_.target, in, options_.scale);
          interpreted.status != ConcreteRun::Status::not_assumed) {
        inputs.push_back(std::move(in));
        runs.push_back(std::move(interpreted));
      }
    }

    // One skipped case gives the function its row, which carries the proof.
    if (inputs.empty()) {
      replay(sample(shape, proof));
    }

    std::vector<Reply> replies = function_.subject->run(function_.target, inputs);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const bool has_run = runs[i].status == ConcreteRun::Status::answered ||
                           runs[i].status == ConcreteRun::Status::declined;
      if (!has_run || !is_same_reply(runs[i], replies[i])) {
        return Obstacle{
            (has_run
                 ? "the compiled subject does not do what clang's reading of its source does, at "
                 : "by a fault of Plumbline, its proof does not hold at ") +
            input_text(input_json(function_.target, inputs[i]), function_.target.type,
                       options_.scale)};
      }
      count(judged(function_, std::move(inputs[i]), std::move(replies[i])));
    }
    return std::nullopt;
  }

  /// Runs the witness on the compiled subject, and notes what each version gave.
  void replay_difference(const prove::Version& other, const std::array<Record, 2>& witness,
                         Json& json) {
    const Target& target = function_.target;
    const Trial own = tried(witness[0]);
    const bool is_wrong = replay(witness[0]);
    const Record theirs = other.is_reference
                              ? own.truth.nearest()
                              : function_.subject->run_one(other.target, witness[1]).out;
    json.add("witness", input_json(target, witness[0]))
        .add("got", output_json(target, own.reply.out))
        .add("other_got", output_json(other.target, theirs))
        .add("wrong", Json::flag(is_wrong));
  }

  Json compared_with(const prove::Version& other, Number range) {
    prove::Comparison all;
    for (std::size_t i = 0; i < shapes_.size() && !all.witness; ++i) {
      prove::Comparison one =
          source_.prover->compare({function_.target}, other, shapes_[i], options_.scale, range);
      all = {all.obstacle && !one.witness ? all.obstacle : one.obstacle, one.witness,
             all.may_decline || one.may_decline};
    }

    Json json = comparison_json(other.is_reference ? "reference" : name_of(other.target.type),
                                options_.scale, range, all);
    if (all.witness) {
      replay_difference(other, *all.witness, json);
    }
    return json;
  }

  const Function& function_;
  const Operation& op_;
  const Options& options_;
  const Source& source_;

  const std::vector<Record> shapes_;
  Draw draw_;
  engine::Tally tally_;
};

void prove_or_search(const Function& function, const Options& options, FunctionSummary& summary,
                     Result& result, const Advance& advance) {
  Proof proof(function, options);
  const RangeProof range = proof.range();
  Json json = proof_json(function.target, options.scale, range);
  if (!range.range) {
    summary.proof = json.add("short_lists", proof.short_lists());
    return search(function, options, summary, result, advance);
  }

  json.add("compared", proof.comparisons(*range.range));
  json.add("wrong_within", Json::count(proof.wrong_so_far()));
  if (range.witness) {
    json.add("witness_wrong", Json::flag(proof.replay(*range.witness)));
  }
  summary.proof = std::move(json);
  proof.add_to(result, *range.range);
  advance(samples);
}

}  // namespace

Run prove_ranges(Subjects subjects, const Options& options) {
  return examine_each(subjects, options, "proving", prove_or_search);
}

}  // namespace plumbline::equiv
