// Finds which changes of the input a function's exact answers follow, and by which rules.
#include <algorithm>
#include <cmath>

#include "check/model/roles.hpp"
#include "check/model/scene.hpp"
#include "exact_run/learned/symmetries.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;
using Kind = InputChange::Kind;

/// Samples follow a rule to this share of the answer. It is loose, so that a guard such as `x /
/// (length + 1e-6)` does not hide the rule that it slightly breaks.
constexpr Number learning_tolerance = 1e-4L;

/// The same for following to the last digit.
constexpr Number identity_tolerance = 1e-13L;

/// A formula is analytic on one path, but for the kinks of fabs, so a few samples show an identity.
constexpr std::size_t least_proofs = 16;

/// One sample in this many may break a rule, since a threshold may catch an ordinary input.
constexpr std::size_t share_of_exceptions = 128;

/// A few samples are enough to reject most changes.
constexpr std::size_t first_samples = 32;

/// At a size of 4096, a threshold of 1e-6 on a squared area is below the rounding of a float.
constexpr int large_exponent = 12;

/// Each costs a run for every case. Three swaps give every order of four arguments.
constexpr std::size_t most_swaps = 3;

bool is_nearly_all(std::size_t part, std::size_t whole) {
  return part >= whole - whole / share_of_exceptions;
}

bool is_position(const Group& group) { return group.quantity == Quantity::position; }

bool is_scaled(const Group& group) {
  return is_spatial(group.quantity) || group.quantity == Quantity::direction;
}

/// The numbers in one value of an output.
std::size_t columns_of(const Field& output) {
  std::size_t count = 1;
  for (std::size_t level = output.rank - rank_of(output.role); level < output.rank; ++level) {
    count *= output.sizes[level].max;
  }
  return count;
}

bool can_swap(const Field& a, const Field& b) {
  const auto is_same = [](ops::Sizes x, ops::Sizes y) { return x.min == y.min && x.max == y.max; };
  return a.role == b.role && a.rank == b.rank && a.rank == rank_of(a.role) &&
         a.range.low == b.range.low && a.range.high == b.range.high &&
         std::equal(a.sizes.begin(), a.sizes.end(), b.sizes.begin(), is_same);
}

/// The samples with the mean of their points at the origin.
Samples centered(const ExactFunction& function, const Samples& samples) {
  std::vector<Record> inputs;
  for (const Record& in : samples.inputs) {
    Scene scene(function.op().inputs, in);
    scene.translate(to_origin(scene, function.target.type));
    inputs.push_back(scene.rounded(function.target.type));
  }

  Samples moved;
  std::vector<Truth> truths = function.truths({function.target}, inputs);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (has_answer(truths[i])) {
      moved.inputs.push_back(std::move(inputs[i]));
      moved.truths.push_back(std::move(truths[i]));
    }
  }
  return moved;
}

}  // namespace

std::size_t Symmetry::count_following(const Samples& samples, std::span<const Truth> after,
                                      const InputChange& change, Number tolerance) const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < after.size(); ++i) {
    count += agree(samples.truths[i], undone(after[i], change), tolerance) ? 1 : 0;
  }
  return count;
}

std::size_t Symmetry::fit(const Samples& samples, std::size_t count) {
  rules_.clear();
  const std::vector<Truth> after = expected(std::span(samples.inputs).first(count), {&change_, 1});

  const auto votes_for = [&](int rule, std::size_t field, std::size_t column, std::size_t columns) {
    std::size_t votes = 0;
    for (std::size_t s = 0; s < count; ++s) {
      const auto old = numbers_of(samples.truths[s].out, field);
      const auto now = numbers_of(after[s].out, field);
      const Number limit = learning_tolerance * largest_among(old);
      for (std::size_t i = column; old.size() == now.size() && i < old.size(); i += columns) {
        const Number guess = before_change(change_, rule, function_->target.type, now[i]);
        votes += std::fabs(guess - old[i].nearest) <= limit ? 1 : 0;
      }
    }
    return votes;
  };

  for (std::size_t field = 0; field < function_->op().outputs.size(); ++field) {
    const Field& output = function_->op().outputs[field];
    std::vector<int>& rules = rules_.emplace_back(columns_of(output));
    for (std::size_t column = 0; column < rules.size(); ++column) {
      std::optional<std::size_t> most;
      for (const int rule : possible_rules(kind(), output)) {
        if (const std::size_t votes = votes_for(rule, field, column, rules.size()); votes > most) {
          most = votes;
          rules[column] = rule;
        }
      }
    }
  }

  return count_following(samples, after, change_, learning_tolerance);
}

void Symmetry::find_proved_paths(const Samples& samples) {
  std::vector<Record> others;
  others.reserve(samples.inputs.size());
  for (const Record& in : samples.inputs) {
    others.push_back(changed(function_->op(), in, change_));
  }

  Query query{function_->target};
  query.wants_decisions = true;
  const std::vector<Run> before = function_->build->run(query, samples.inputs);
  const std::vector<Run> after = function_->build->run(query, others);
  const auto follows = [this](const exact_build::Decision& a, const exact_build::Decision& b) {
    const double doublings = std::log2(std::fabs(b.margin / a.margin));
    const double whole = kind() == Kind::scaling ? std::rint(doublings) : 0;
    return a.margin == b.margin || std::fabs(doublings - whole) < identity_tolerance;
  };

  std::map<std::uint64_t, std::size_t> proofs;
  std::set<std::uint64_t> refuted;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const std::uint64_t path = before[i].report.path;
    const bool holds =
        path == after[i].report.path &&
        agree(samples.truths[i], undone(truth_of(after[i]), change_), identity_tolerance) &&
        std::equal(before[i].decisions.begin(), before[i].decisions.end(),
                   after[i].decisions.begin(), after[i].decisions.end(), follows);
    holds ? void(++proofs[path]) : void(refuted.insert(path));
  }
  for (const auto& [path, count] : proofs) {
    if (count >= least_proofs && !refuted.contains(path)) {
      proved_paths_.insert(path);
    }
  }
}

std::optional<Symmetry> Symmetry::learned(const ExactFunction& function, const Samples& samples,
                                          InputChange change) {
  Symmetry symmetry(function, change);
  const std::size_t count = samples.inputs.size();
  if (function.conditions.without.contains(
          symmetry_checks[static_cast<std::size_t>(change.kind)]) ||
      count < first_samples || symmetry.fit(samples, first_samples) < first_samples / 2) {
    return std::nullopt;
  }

  // A bound that starts at 0 is wrong for some ordinary input too, but not around the origin. One
  // point at the origin would show nothing.
  const std::size_t following = symmetry.fit(samples, count);
  const auto holds_around_origin = [&] {
    const std::vector<Group> groups = groups_of(function.op().inputs, samples.inputs.front());
    const Samples around = centered(function, samples);
    return std::ranges::count_if(groups, is_position) >= 2 &&
           around.inputs.size() >= first_samples &&
           is_nearly_all(Symmetry(symmetry).fit(around, around.inputs.size()),
                         around.inputs.size());
  };
  if (!is_nearly_all(following, count) &&
      !(change.kind == Kind::moving && following >= count * 2 / 3 && holds_around_origin())) {
    return std::nullopt;
  }

  symmetry.find_proved_paths(samples);

  // A limit on large input, such as a greatest distance, is most often meant.
  if (change.kind == Kind::scaling) {
    const InputChange up{Kind::scaling, large_exponent};
    const std::vector<Truth> large = symmetry.expected(samples.inputs, {&up, 1});
    const std::size_t when_large =
        symmetry.count_following(samples, large, {Kind::scaling}, learning_tolerance);
    symmetry.safe_exponent_ = is_nearly_all(when_large, count) ? large_exponent : 0;
  }
  return symmetry;
}

std::vector<Symmetry> learn_symmetries(const ExactFunction& function, const Samples& samples) {
  std::vector<Symmetry> found;
  const auto learn = [&](const InputChange& change) {
    const std::optional<Symmetry> symmetry = Symmetry::learned(function, samples, change);
    if (symmetry) {
      found.push_back(*symmetry);
    }
    return symmetry.has_value();
  };

  const std::vector<Field>& inputs = function.op().inputs;
  const std::vector<Group> groups = groups_of(inputs, samples.inputs.front());
  if (std::ranges::any_of(groups, is_scaled)) {
    learn({Kind::scaling, 2});
  }

  // The move is short, so that a bound which starts at 0 is still right after it.
  if (std::ranges::any_of(inputs, [](const Field& f) { return f.role == Role::point; })) {
    learn({Kind::moving, 0, {0x1p-6L, -0x3p-7L, 0x5p-8L}});
  }

  std::size_t swaps = 0;
  for (std::size_t second = 1; second < inputs.size() && swaps < most_swaps; ++second) {
    for (std::size_t first = second; first-- > 0;) {
      if (can_swap(inputs[first], inputs[second]) &&
          learn({Kind::swapping, 0, {}, first, second})) {
        ++swaps;
        break;
      }
    }
  }
  return found;
}

}  // namespace plumbline::exact_run
