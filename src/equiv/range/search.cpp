#include "equiv/range/search.hpp"

#include <algorithm>
#include <cmath>

#include "equiv/range/search_inputs.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;

/// This many random inputs confirm a limit. Every other size gets 1/64 of that.
constexpr std::uint64_t default_cases = 50'000;
constexpr std::uint64_t quick_share = 64;

/// Each crash costs a process, and a batch may be all crashes.
constexpr std::size_t batch_size = 32;

/// If each of this many rounds finds a smaller failure, the search gives up.
constexpr int most_rounds = 40;

constexpr std::array<std::string_view, 1> search_regime{"search"};

/// What the type holds, and the ranges of the inputs allow.
StepRange steps_for(const Target& target, const Scale& scale) {
  const StepRange span = steps_of(target.type, scale);
  const Number most = std::floor(largest_allowed(*target.op) / scale.step_in(target.type));
  return {std::max(span.low, -most), std::min(span.high, most)};
}

class Search {
 public:
  Search(const Function& function, const Options& options, Advance advance)
      : function_(function),
        op_(*function.target.op),
        options_(options),
        advance_(std::move(advance)),
        steps_(steps_for(function.target, options.scale)),
        step_(options.scale.step_in(function.target.type)),
        cases_(options.run.cases.value_or(default_cases)),
        draw_(Type::f64, {}, options.run.seed),
        tally_(function.owner(), function.target, search_regime) {}

  void run() {
    climb();
    for (int round = 0; round < most_rounds && !confirmed_ && !cut_short_; ++round) {
      bisect();
      scattered_ = failure_ && holds_somewhere_beyond();
      confirmed_ = holds_below_the_witness();
    }
  }

  [[nodiscard]] SafeRange range() const {
    const Number step = options_.scale.step;
    SafeRange range{{}, witness_, answered_ * step, confirmed_ && !cut_short_, scattered_};
    for (Number& x : range.witness) {
      x *= step;
    }
    if (range.finished && bound() > 0 && (failure_ || answered_ > 0)) {
      range.limit = std::min(bound() - 1, steps_.high) * step;
    }
    return range;
  }

  /// The one finding is the witness.
  void add_to(Result& result) const {
    std::vector<Finding> findings = tally_.findings();
    std::erase_if(findings, [&](const Finding& finding) {
      return key_of(finding.smallest.trial) != key_of(*failure_);
    });
    for (Finding& finding : findings) {
      finding.smallest.trial = finding.worst.trial = *failure_;
    }
    add_to_result(function_, tally_.row(), std::move(findings), result);
  }

 private:
  /// The least size that is known to fail, or one beyond the type's.
  [[nodiscard]] Number bound() const {
    return failure_ ? largest_coordinate(witness_) : 1 - steps_.low;
  }

  void climb() {
    for (Number size = 0; size < bound() - 1 && holds_at(size);) {
      floor_ = size;
      size = 2 * size + 1;
    }
  }

  void bisect() {
    floor_ = floor_ < bound() ? floor_ : -1;
    while (failure_ && floor_ + 1 < bound() && !cut_short_) {
      const Number middle = floor_ + std::floor((bound() - floor_) / 2);
      floor_ = holds_at(middle) ? middle : (floor_ < bound() ? floor_ : -1);
    }
  }

  bool holds_at(Number size) {
    if (size == 0) {
      return holds({Coordinates(coordinates_of(op_))});
    }
    return holds(scaled_copies(witness_, size)) && holds(combinations(op_, {-size, size})) &&
           holds_at_random(cases_ / quick_share, [&] { return size; });
  }

  /// Beyond a true limit, every size fails without help from the witness. If one holds, the
  /// failures are rare and scattered, and the limit that was found depends on the seed.
  bool holds_somewhere_beyond() {
    for (const Number further : {0.0, 0.01, 0.03, 0.1, 0.3}) {
      const Number size = std::min(bound() + 1 + std::floor(further * bound()), -steps_.low);
      if (holds(combinations(op_, {-size, size})) &&
          holds_at_random(cases_ / 4, [&] { return size; })) {
        return true;
      }
    }
    return false;
  }

  bool holds_below_the_witness() {
    const Number size = bound() - 1;
    if (size < 0) {
      return true;
    }

    const auto smaller = [&] {
      const Number spread = std::pow(size + 1, draw_.real(0, 1));
      return std::clamp<Number>(draw_.one_in(2) ? std::floor(spread) : size - std::floor(spread), 0,
                                size);
    };
    const bool few = coordinates_of(op_) <= 8;
    return holds_at(size) && (!few || holds(combinations(op_, {-size, 0, size}))) &&
           holds_at_random(cases_ / 2, [&] { return size; }) &&
           holds_at_random(cases_ - cases_ / 2, smaller) && survives_shrinking();
  }

  /// Shrinks the witness so that it is easier to read. False if that lowered its size too.
  bool survives_shrinking() {
    const Number before = bound();
    if (failure_) {
      keep(shrunk(function_, *failure_, step_, before * step_));
    }
    return bound() == before;
  }

  template <class Size>
  bool holds_at_random(std::uint64_t count, const Size& size) {
    for (std::uint64_t done = 0; done < count; done += batch_size) {
      std::vector<Coordinates> candidates(std::min<std::uint64_t>(batch_size, count - done));
      std::generate(candidates.begin(), candidates.end(),
                    [&] { return random_coordinates(op_, size(), draw_); });
      if (!holds(candidates)) {
        return false;
      }
    }
    return true;
  }

  /// Stops at the first batch that fails. False too if the search cannot go on.
  bool holds(const std::vector<Coordinates>& candidates) {
    for (std::size_t next = 0; next < candidates.size();) {
      // A subject is allowed far more crashes on single cases than in batches.
      const std::size_t count = tally_.crashed_or_hung() ? 1 : batch_size;
      std::vector<Record> inputs;
      while (inputs.size() < count && next < candidates.size()) {
        inputs.push_back(input_for(candidates[next++]));
      }
      if (!batch_holds(std::move(inputs))) {
        return false;
      }
    }
    return true;
  }

  bool batch_holds(std::vector<Record> inputs) {
    std::vector<Reply> replies = function_.subject->run(function_.target, inputs);
    cut_short_ = cut_short_ || options_.run.stopped();

    bool failed = false;
    for (std::size_t i = 0; i < replies.size() && !cut_short_; ++i) {
      if (was_not_asked(replies[i])) {
        cut_short_ = !failed;
        break;
      }

      Trial trial = judged(function_, std::move(inputs[i]), std::move(replies[i]));
      const Number size = largest_coordinate(trial.in.numbers) / step_;
      answered_ = trial.verdict.outcome == Outcome::skipped ? answered_ : std::max(answered_, size);
      failed = failed || trial.verdict.fault;
      if (trial.verdict.fault && size < bound()) {
        keep(trial);
      }
      tally_.add(std::move(trial), 0, tally_.row().counts.cases(), search_regime[0]);
    }
    advance_(inputs.size());
    return !failed && !cut_short_;
  }

  /// The least integer has no positive counterpart, and the greatest stands in for that.
  [[nodiscard]] Record input_for(Coordinates input) const {
    for (Number& x : input) {
      x = std::min(x, steps_.high) * step_ + 0.0L;
    }
    return input_of(op_, std::move(input));
  }

  void keep(Trial failure) {
    witness_ = failure.in.numbers;
    for (Number& x : witness_) {
      x /= step_;
    }
    failure_ = std::move(failure);
  }

  const Function& function_;
  const Operation& op_;
  const Options& options_;
  const Advance advance_;
  const StepRange steps_;
  const Number step_;
  const std::uint64_t cases_;
  Draw draw_;
  engine::Tally tally_;

  // Sizes and the witness are in steps. `floor_` is the latest size at which nothing failed.
  std::optional<Trial> failure_;
  Coordinates witness_;
  Number floor_ = -1;
  Number answered_ = 0;
  bool scattered_ = false;
  bool confirmed_ = false;
  bool cut_short_ = false;
};

}  // namespace

void search(const Function& function, const Options& options, FunctionSummary& summary,
            Result& result, const Advance& advance) {
  Search search(function, options, advance);
  search.run();
  summary.range = search.range();
  search.add_to(result);
}

Run find_ranges(Subjects subjects, const Options& options) {
  return examine_each(subjects, options, "searching", search);
}

}  // namespace plumbline::equiv
