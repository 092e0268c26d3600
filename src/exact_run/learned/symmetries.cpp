#include "exact_run/learned/symmetries.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "check/model/scene.hpp"
#include "exact_run/judging/nearby.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;
using Kind = InputChange::Kind;

std::string short_text(Number x) {
  std::ostringstream text;
  text.precision(2);
  text << x;
  return text.str();
}

}  // namespace

Truth Symmetry::undone(Truth after, const InputChange& change) const {
  for (std::size_t field = 0; field < rules_.size(); ++field) {
    const Slot& slot = after.out.slots[field];
    const Type type = type_of(function_->op().outputs[field], function_->target.type);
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
                                      std::span<const InputChange> changes) const {
  std::vector<Record> others;
  others.reserve(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    others.push_back(changed(function_->op(), inputs[i], changes[i % changes.size()]));
  }

  std::vector<Truth> truths = function_->truths({function_->target}, others);
  for (std::size_t i = 0; i < truths.size(); ++i) {
    truths[i] = undone(std::move(truths[i]), changes[i % changes.size()]);
  }
  return truths;
}

bool Symmetry::has_only(int rule) const {
  return std::ranges::all_of(rules_, [rule](const std::vector<int>& rules) {
    return std::ranges::count(rules, rule) == std::ssize(rules);
  });
}

std::string Symmetry::phrase() const {
  if (kind() == Kind::scaling) {
    return has_only(0) ? "is the same at any scale of its input" : "scales with its input";
  }
  if (kind() == Kind::moving) {
    return has_only(-1) ? "is the same wherever its points are moved" : "moves with its points";
  }

  const std::vector<Field>& inputs = function_->op().inputs;
  return (has_only(1) ? "is the same when " : "changes only in sign when ") +
         std::string(inputs[change_.first].name) + " and " +
         std::string(inputs[change_.second].name) + " are swapped";
}

Number Symmetry::degree_of(std::size_t field) const { return rules_[field].front() / 2.0L; }

std::optional<InputChange> Symmetry::change_for(const Record& in) const {
  if (kind() == Kind::swapping) {
    return change_;
  }

  const Scene scene(function_->op().inputs, in);
  InputChange change{kind()};
  if (kind() == Kind::moving) {
    change.offset = to_origin(scene, function_->target.type);
    return change.offset == std::array<Number, 3>{} ? std::nullopt : std::optional(change);
  }
  const Number size = size_of(scene);
  change.exponent = size == 0 ? 0 : safe_exponent_ - std::ilogb(size);
  return change.exponent > 0 ? std::optional(change) : std::nullopt;
}

std::string Symmetry::symptom_of(const Record& in, const InputChange& change,
                                 const Truth& right) const {
  if (kind() != Kind::scaling) {
    return phrase() + (kind() == Kind::moving ? " near the origin" : " on ordinary input") +
           ", and not here";
  }

  std::vector<InputChange> steps;
  for (int exponent = 1; exponent <= change.exponent; ++exponent) {
    steps.push_back({Kind::scaling, exponent});
  }
  const std::vector<Truth> truths = expected(std::vector(steps.size(), in), steps);
  const Number rounding = allowance * epsilon_of(function_->target.type);
  const auto last_wrong = std::find_if(truths.rbegin(), truths.rend(), [&](const Truth& truth) {
    return !agree(right, truth, rounding);
  });

  const Number size = size_of(Scene(function_->op().inputs, in));
  return (has_only(0) ? "is the same at any size" : phrase()) + " above " +
         short_text(std::scalbn(size, static_cast<int>(truths.rend() - last_wrong) + 1)) +
         ", and not below";
}

std::optional<Verdict> Symmetry::fault_in(const Submission& submission, const InputChange& change,
                                          const Truth& right, Number tolerance) const {
  const OtherOracle oracle(function_->op(), function_->target.type,
                           [&](std::span<const Record> inputs) {
                             return expected(inputs, {&change, 1});
                           });
  Verdict verdict = oracle.judge(submission, tolerance, Excuses::allowed);

  if (!verdict.fault || is_barely_assumed(*function_, submission.in) ||
      may_be_either(*function_, submission, right)) {
    return std::nullopt;
  }

  verdict.fault->check = symmetry_checks[static_cast<std::size_t>(kind())];
  verdict.fault->fault_class = FaultClass::invariant;
  verdict.fault->symptom = symptom_of(submission.in, change, right);
  verdict.fault->instead = std::make_shared<Truth>(right);
  return verdict;
}

void Symmetry::check(std::span<const Submission> submissions, Number tolerance,
                     std::span<Verdict> verdicts) const {
  std::vector<std::size_t> places;
  std::vector<Record> inputs;
  std::vector<InputChange> changes;
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    const bool open = verdicts[i].outcome == Outcome::passed && has_answer(submissions[i].truth) &&
                      !proved_paths_.contains(submissions[i].truth.path);
    if (const std::optional<InputChange> change =
            open ? change_for(submissions[i].in) : std::nullopt) {
      places.push_back(i);
      inputs.push_back(submissions[i].in);
      changes.push_back(*change);
    }
  }

  const std::vector<Truth> truths = expected(inputs, changes);
  for (std::size_t k = 0; k < places.size(); ++k) {
    const Submission& submission = submissions[places[k]];
    if (has_answer(truths[k]) &&
        !agree(truths[k], submission.truth, epsilon_of(function_->target.type))) {
      Verdict& verdict = verdicts[places[k]];
      verdict = fault_in(submission, changes[k], truths[k], tolerance).value_or(verdict);
    }
  }
}

}  // namespace plumbline::exact_run
