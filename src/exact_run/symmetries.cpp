#include "exact_run/symmetries.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "check/model/roles.hpp"
#include "check/model/scene.hpp"
#include "exact_run/reconsider.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;
using Kind = Change::Kind;

/// A guard such as `x / (length + 1e-6)` must not hide the rule that it bends.
constexpr Number learning_tolerance = 1e-4L;
constexpr Number identity_tolerance = 1e-13L;

/// A formula is analytic on one path, but for the kinks of fabs, so a few samples show an identity.
constexpr std::size_t least_proofs = 16;

/// A threshold may catch one ordinary sample in this many.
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

bool have_same_form(const Truth& a, const Truth& b) {
  const auto is_alike = [](const Slot& x, const Slot& y) { return x.count == y.count; };
  return has_answer(a) && has_answer(b) &&
         std::equal(a.out.slots.begin(), a.out.slots.end(), b.out.slots.begin(), is_alike);
}

Number largest_of_field(const Truth& truth, std::size_t field) {
  Number largest = 0;
  for (const Expected& x : numbers_of(truth.out, field)) {
    largest = std::max(largest, std::fabs(x.nearest));
  }
  return largest;
}

/// `tolerance` is a share of each output's largest number.
bool agree(const Truth& a, const Truth& b, Number tolerance) {
  for (std::size_t field = 0; field < ops::max_fields && have_same_form(a, b); ++field) {
    const Number limit = tolerance * largest_of_field(a, field);
    const auto is_close = [limit](const Expected& x, const Expected& y) {
      return std::fabs((x.nearest - y.nearest) + (x.remainder - y.remainder)) <= limit;
    };
    const auto numbers = numbers_of(a.out, field);
    if (!std::equal(numbers.begin(), numbers.end(), numbers_of(b.out, field).begin(), is_close)) {
      return false;
    }
  }
  return have_same_form(a, b);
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
Samples centered(const Code& code, const Samples& samples) {
  std::vector<Record> inputs;
  for (const Record& in : samples.inputs) {
    Scene scene(code.op().inputs, in);
    scene.translate(to_origin(scene, code.target.type));
    inputs.push_back(scene.rounded(code.target.type));
  }

  Samples moved;
  std::vector<Truth> truths = code.truths({code.target}, inputs);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (has_answer(truths[i])) {
      moved.inputs.push_back(std::move(inputs[i]));
      moved.truths.push_back(std::move(truths[i]));
    }
  }
  return moved;
}

std::string short_text(Number x) {
  std::ostringstream text;
  text.precision(2);
  text << x;
  return text.str();
}

}  // namespace

Truth Symmetry::undone(Truth after, const Change& change) const {
  for (std::size_t field = 0; field < rules_.size(); ++field) {
    const Slot& slot = after.out.slots[field];
    const Type type = type_of(code_->op().outputs[field], code_->target.type);
    for (std::size_t i = 0; i < slot.count; ++i) {
      Expected& x = after.out.numbers[slot.offset + i];
      const Number value = before_change(change, rules_[field][i % rules_[field].size()], type, x);
      x.nearest = round_to(type, value);
      x.remainder = value - x.nearest;
    }
  }
  return after;
}

std::vector<Truth> Symmetry::expected(std::span<const Record> inputs,
                                      std::span<const Change> changes) const {
  std::vector<Record> others;
  others.reserve(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    others.push_back(changed(code_->op(), inputs[i], changes[i % changes.size()]));
  }

  std::vector<Truth> truths = code_->truths({code_->target}, others);
  for (std::size_t i = 0; i < truths.size(); ++i) {
    truths[i] = undone(std::move(truths[i]), changes[i % changes.size()]);
  }
  return truths;
}

std::size_t Symmetry::count_following(const Samples& samples, std::span<const Truth> after,
                                      const Change& change, Number tolerance) const {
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
      const Number limit = learning_tolerance * largest_of_field(samples.truths[s], field);
      for (std::size_t i = column; old.size() == now.size() && i < old.size(); i += columns) {
        const Number guess = before_change(change_, rule, code_->target.type, now[i]);
        votes += std::fabs(guess - old[i].nearest) <= limit ? 1 : 0;
      }
    }
    return votes;
  };

  for (std::size_t field = 0; field < code_->op().outputs.size(); ++field) {
    const Field& output = code_->op().outputs[field];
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
    others.push_back(changed(code_->op(), in, change_));
  }

  Query query{code_->target};
  query.wants_decisions = true;
  const std::vector<Run> before = code_->twin->run(query, samples.inputs);
  const std::vector<Run> after = code_->twin->run(query, others);
  const auto follows = [this](const twin::Decision& a, const twin::Decision& b) {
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

std::optional<Symmetry> Symmetry::learned(const Code& code, const Samples& samples, Change change) {
  Symmetry symmetry(code, change);
  const std::size_t count = samples.inputs.size();
  if (code.conditions.without.contains(symmetry_checks[static_cast<std::size_t>(change.kind)]) ||
      count < first_samples || symmetry.fit(samples, first_samples) < first_samples / 2) {
    return std::nullopt;
  }

  // A bound that starts at 0 is wrong for some ordinary input too, but not around the origin. One
  // point at the origin would show nothing.
  const std::size_t following = symmetry.fit(samples, count);
  const auto holds_around_origin = [&] {
    const std::vector<Group> groups = groups_of(code.op().inputs, samples.inputs.front());
    const Samples around = centered(code, samples);
    return std::count_if(groups.begin(), groups.end(), is_position) >= 2 &&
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
    const Change up{Kind::scaling, large_exponent};
    const std::vector<Truth> large = symmetry.expected(samples.inputs, {&up, 1});
    const std::size_t when_large =
        symmetry.count_following(samples, large, {Kind::scaling}, learning_tolerance);
    symmetry.safe_exponent_ = is_nearly_all(when_large, count) ? large_exponent : 0;
  }
  return symmetry;
}

std::string Symmetry::phrase() const {
  const auto is_all = [this](int rule) {
    return std::all_of(rules_.begin(), rules_.end(), [rule](const std::vector<int>& rules) {
      return std::count(rules.begin(), rules.end(), rule) == std::ssize(rules);
    });
  };
  if (kind() == Kind::scaling) {
    return is_all(0) ? "is the same at any scale of its input" : "scales with its input";
  }
  if (kind() == Kind::moving) {
    return is_all(-1) ? "is the same wherever its points are moved" : "moves with its points";
  }

  const std::vector<Field>& inputs = code_->op().inputs;
  return (is_all(1) ? "is the same when " : "changes only in sign when ") +
         std::string(inputs[change_.first].name) + " and " +
         std::string(inputs[change_.second].name) + " are swapped";
}

Number Symmetry::degree_of(std::size_t field) const { return rules_[field].front() / 2.0L; }

std::optional<Change> Symmetry::change_for(const Record& in) const {
  if (kind() == Kind::swapping) {
    return change_;
  }

  const Scene scene(code_->op().inputs, in);
  Change change{kind()};
  if (kind() == Kind::moving) {
    change.offset = to_origin(scene, code_->target.type);
    return change.offset == std::array<Number, 3>{} ? std::nullopt : std::optional(change);
  }
  const Number size = size_of(scene);
  change.exponent = size == 0 ? 0 : safe_exponent_ - std::ilogb(size);
  return change.exponent > 0 ? std::optional(change) : std::nullopt;
}

std::string Symmetry::complaint(const Record& in, const Change& change, const Truth& right) const {
  if (kind() != Kind::scaling) {
    return phrase() + (kind() == Kind::moving ? " near the origin" : " on ordinary input") +
           ", and not here";
  }

  std::vector<Change> steps;
  for (int exponent = 1; exponent <= change.exponent; ++exponent) {
    steps.push_back({Kind::scaling, exponent});
  }
  const std::vector<Truth> truths = expected(std::vector(steps.size(), in), steps);
  const Number rounding = allowance * epsilon_of(code_->target.type);
  const auto last_wrong = std::find_if(truths.rbegin(), truths.rend(), [&](const Truth& truth) {
    return !agree(right, truth, rounding);
  });

  const Number size = size_of(Scene(code_->op().inputs, in));
  return (phrase().starts_with("is") ? "is the same at any size" : phrase()) + " above " +
         short_text(std::scalbn(size, static_cast<int>(truths.rend() - last_wrong) + 1)) +
         ", and not below";
}

std::optional<Verdict> Symmetry::fault_in(const Hearing& hearing, const Change& change,
                                          const Truth& right, Number tolerance) const {
  const OtherOracle oracle(code_->op(), code_->target.type, [&](std::span<const Record> inputs) {
    return expected(inputs, {&change, 1});
  });
  Verdict verdict = oracle.judge(hearing, tolerance, Excuses::allowed);

  if (!verdict.fault || is_barely_assumed(*code_, hearing.in) ||
      may_be_either(*code_, hearing, right)) {
    return std::nullopt;
  }

  verdict.fault->check = symmetry_checks[static_cast<std::size_t>(kind())];
  verdict.fault->fault_class = FaultClass::invariant;
  verdict.fault->symptom = complaint(hearing.in, change, right);
  verdict.fault->instead = std::make_shared<Truth>(right);
  return verdict;
}

void Symmetry::check(std::span<const Hearing> hearings, Number tolerance,
                     std::span<Verdict> verdicts) const {
  std::vector<std::size_t> places;
  std::vector<Record> inputs;
  std::vector<Change> changes;
  for (std::size_t i = 0; i < hearings.size(); ++i) {
    const bool open = verdicts[i].outcome == Outcome::passed && has_answer(hearings[i].truth) &&
                      !proved_paths_.contains(hearings[i].truth.path);
    if (const std::optional<Change> change = open ? change_for(hearings[i].in) : std::nullopt) {
      places.push_back(i);
      inputs.push_back(hearings[i].in);
      changes.push_back(*change);
    }
  }

  const std::vector<Truth> truths = expected(inputs, changes);
  for (std::size_t k = 0; k < places.size(); ++k) {
    const Hearing& hearing = hearings[places[k]];
    if (has_answer(truths[k]) && !agree(truths[k], hearing.truth, epsilon_of(code_->target.type))) {
      Verdict& verdict = verdicts[places[k]];
      verdict = fault_in(hearing, changes[k], truths[k], tolerance).value_or(verdict);
    }
  }
}

std::vector<Symmetry> learn_symmetries(const Code& code, const Samples& samples) {
  std::vector<Symmetry> found;
  const auto learn = [&](const Change& change) {
    const std::optional<Symmetry> symmetry = Symmetry::learned(code, samples, change);
    if (symmetry) {
      found.push_back(*symmetry);
    }
    return symmetry.has_value();
  };

  const std::vector<Field>& inputs = code.op().inputs;
  const std::vector<Group> groups = groups_of(inputs, samples.inputs.front());
  if (std::any_of(groups.begin(), groups.end(), is_scaled)) {
    learn({Kind::scaling, 2});
  }

  // The move is short, so that a bound which starts at 0 is still right after it.
  if (std::any_of(inputs.begin(), inputs.end(),
                  [](const Field& f) { return f.role == Role::point; })) {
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
