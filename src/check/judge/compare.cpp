#include "check/judge/compare.hpp"

#include <algorithm>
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

/// In a field that has as many numbers in both. Their count if there is none.
std::size_t first_difference(const Truth& truth, const Record& got, std::size_t field) {
  const std::span<const Number> said = numbers_of(got, field);
  const auto is_same = [](Number x, const Expected& right) { return x == right.nearest; };
  const auto found =
      std::mismatch(said.begin(), said.end(), numbers_of(truth.out, field).begin(), is_same);
  return static_cast<std::size_t>(found.first - said.begin());
}

/// Under a certificate, only a single decision has to be the oracle's. The rest is an example.
bool is_example(const Operation& op, std::size_t field) {
  const Field& output = op.outputs[field];
  return op.by_certificate && (output.rank != 0 || !is_decision(output));
}

}  // namespace

bool has_numbers(const Operation& op, const Truth& truth) {
  // An empty list is an answer too.
  if (is_example(op, 0)) {
    return true;
  }
  return truth.out.numbers.size() > (is_decision(op.outputs.front()) ? 1 : 0) ||
         truth.demand == Demand::any_answer;
}

bool in_both(const Truth& truth, const Record& got, std::size_t field) {
  return truth.out.slots[field].present && got.slots[field].present;
}

std::optional<std::size_t> wrong_decision(const Operation& op, const Truth& truth,
                                          const Record& got, bool is_external) {
  for (std::size_t field = 0; field < op.outputs.size(); ++field) {
    if (!in_both(truth, got, field) || is_example(op, field)) {
      continue;
    }
    if (got.slots[field].count != truth.out.slots[field].count) {
      return field;
    }

    if (is_decision(op.outputs[field])) {
      const std::span<const Number> said = numbers_of(got, field);

      // Where no kind has numbers, `none` would stand for them all.
      const bool stands_in = is_external && !op.kinds_with_numbers.empty() &&
                             !has_numbers(op, truth) && op.outputs[field].role == Role::kind &&
                             as_kind(said.front()) == Kind::none;
      if (first_difference(truth, got, field) != said.size() && !stands_in) {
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
  if (!is_decision(output) || got.slots[field].count != truth.out.slots[field].count) {
    const std::size_t count = got.slots[field].sizes[0];
    const char* noun = count == 1 ? " item in " : output.name.ends_with('s') ? " " : " items in ";
    return "gives " + std::to_string(count) + noun + std::string(output.name) + " instead of " +
           std::to_string(truth.out.slots[field].sizes[0]) + " for " + input;
  }

  const std::size_t place =
      std::min<std::size_t>(first_difference(truth, got, field), got.slots[field].count - 1);
  const Number said = numbers_of(got, field)[place];
  const Number right = numbers_of(truth.out, field)[place].nearest;
  if (op.defined_as && output.role == Role::flag) {
    return std::string("says ") + (said != 0 ? "true instead of false" : "false instead of true") +
           " for " + input;
  }
  if (is_miss(output, said) && (output.role == Role::flag || has_numbers(op, truth))) {
    return "misses " + input;
  }
  if (output.role == Role::flag) {
    return "reports a hit for " + input;
  }

  // Rays give `point` for a triangle and `hit` for a solid, so a binding easily takes the wrong
  // one.
  const bool is_foreign =
      output.role == Role::kind && as_kind(said) != Kind::none && !op.can_give(as_kind(said));
  return "says " + decision_text(output, said) +
         (is_foreign ? ", which is no kind of this operation," : "") + " instead of " +
         decision_text(output, right) + " for " + input;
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
