#include "check/judge/compare.hpp"

#include <cmath>

namespace plumbline::check {
namespace {

Kind as_kind(Number number) { return static_cast<Kind>(static_cast<int>(number)); }

bool is_miss(const Field& field, Number decision) {
  return field.role == Role::flag ? decision == 0
                                  : field.role == Role::kind && as_kind(decision) == Kind::none;
}

std::string decision_text(const Field& field, Number decision) {
  if (field.role == Role::kind) {
    return quote(name_of(as_kind(decision)));
  }
  return std::string(field.name) + " " + std::to_string(static_cast<int>(decision));
}

}  // namespace

bool has_numbers(const Operation& op, const Truth& truth) {
  return truth.out.numbers.size() > (is_decision(op.outputs.front()) ? 1 : 0) ||
         truth.demand == Demand::any_answer;
}

bool in_both(const Truth& truth, const Record& got, std::size_t field) {
  return truth.out.slots[field].present && got.slots[field].present;
}

std::optional<std::size_t> wrong_decision(const Operation& op, const Truth& truth,
                                          const Record& got, bool terse) {
  for (std::size_t field = 0; field < op.outputs.size(); ++field) {
    if (!in_both(truth, got, field)) {
      continue;
    }
    if (got.slots[field].count != truth.out.slots[field].count) {
      return field;
    }

    if (is_decision(op.outputs[field])) {
      const Number said = numbers_of(got, field).front();
      const bool stands_in =
          terse && !has_numbers(op, truth) && op.has_kind() && as_kind(said) == Kind::none;
      if (said != numbers_of(truth.out, field).front().nearest && !stands_in) {
        return field;
      }
    }
  }
  return std::nullopt;
}

std::string describe_decision(const Operation& op, const Truth& truth, const Record& got,
                              std::size_t field) {
  const Field& output = op.outputs[field];
  const std::string input(truth.input.phrase);
  if (!is_decision(output)) {
    return "gives " + std::to_string(got.slots[field].sizes[0]) + " " + std::string(output.name) +
           " instead of " + std::to_string(truth.out.slots[field].sizes[0]) + " for " + input;
  }

  const Number said = numbers_of(got, field).front();
  const Number right = numbers_of(truth.out, field).front().nearest;
  if (is_miss(output, said) && (output.role == Role::flag || has_numbers(op, truth))) {
    return "misses " + input;
  }
  if (output.role == Role::flag) {
    return "reports a hit for " + input;
  }
  return "says " + decision_text(output, said) + " instead of " + decision_text(output, right) +
         " for " + input;
}

bool says_no_numbers(const Operation& op, const Record& got) {
  return op.has_kind() && got.slots[0].present && !op.has_numbers(as_kind(got.numbers[0]));
}

Record aligned(const Operation& op, const Truth& truth, Record got, bool any_quaternion) {
  for (std::size_t field = 0; field < op.outputs.size(); ++field) {
    const Role role = op.outputs[field].role;
    const bool turn = role == Role::rotation || (any_quaternion && role == Role::quaternion);
    if (!turn || !in_both(truth, got, field)) {
      continue;
    }

    const auto q = std::span(got.numbers).subspan(got.slots[field].offset, 4);
    const auto expected = numbers_of(truth.out, field);
    Number agreement = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      agreement += q[i] * expected[i].nearest;
    }
    for (Number& component : q) {
      component = agreement < 0 ? -component : component;
    }
  }
  return got;
}

Number distance(Number got, const Expected& expected) {
  return std::fabs((got - expected.nearest) - expected.remainder);
}

}  // namespace plumbline::check
