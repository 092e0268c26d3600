#include "prove/interpreter/call.hpp"

#include <algorithm>
#include <cmath>

#include "check/model/roles.hpp"

namespace plumbline::prove {
namespace {

using namespace check;

std::size_t count_of(const Field& field) {
  std::size_t count = 1;
  for (std::size_t level = 0; level < field.rank; ++level) {
    count *= field.sizes[level].max;
  }
  return count;
}

/// The integers that a case can have in the field, in units of 2^-fraction_bits.
Interval range_of(const Field& field, Type type, int fraction_bits) {
  const Type own = type_of(field, type);
  const Number most = std::ldexp(Number{1}, digits_of(own));
  const Number least = field.role == Role::length ? 0 : -most;
  const Number low = std::ceil(std::ldexp(field.range.low, fraction_bits));
  const Number high = std::floor(std::ldexp(field.range.high, fraction_bits));
  return {Int(std::clamp(low, least, most)),
          Int(std::clamp(high, -most, is_integer(own) ? most - 1 : most))};
}

}  // namespace

const Field& Call::next_field() const {
  for (std::size_t i = 0; i < target_.op->inputs.size(); ++i) {
    if (taken_ < shape_.slots[i].offset + shape_.slots[i].count) {
      return target_.op->inputs[i];
    }
  }
  throw Unsupported{"takes other inputs than the subject's own build does"};
}

Expr Call::take(Interval allowed, int fraction_bits) {
  allowed = intersection(allowed, range_of(next_field(), target_.type, fraction_bits));
  const Int step(scale_.step);
  allowed = {ceiling_quotient(allowed.low, step), floor_quotient(allowed.high, step)};
  if (allowed.empty()) {
    throw Unsupported{"has an input whose range holds no whole number of steps"};
  }
  if (taken_ == inputs_.size()) {
    inputs_.push_back(paths_.algebra.input(allowed));
  }

  const Expr& input = inputs_[taken_++];
  if (paths_.is_less(input, allowed.low) || paths_.is_less(allowed.high, input)) {
    declined = true;
    throw Paths::End{};
  }
  return paths_.algebra.multiply(input, step);
}

Expr Call::take_integer(const Interval& of_type) { return take(of_type, 0); }

Fraction Call::take_real() {
  const int fraction_bits = is_integer(target_.type) ? 0 : scale_.fraction_bits;
  return {take(signed_range(65), fraction_bits), power_of_two(fraction_bits)};
}

std::size_t Call::take_count() {
  for (; next_list_ < target_.op->inputs.size(); ++next_list_) {
    if (const Slot& slot = shape_.slots[next_list_]; slot.present && slot.offset == taken_) {
      const Field& field = target_.op->inputs[next_list_];
      if (field.rank > rank_of(field.role)) {
        ++next_list_;
        return slot.count;
      }
    }
  }
  throw Unsupported{"takes other inputs than the subject's own build does"};
}

void Call::give_field(std::size_t field) {
  if (field >= target_.op->outputs.size()) {
    throw Unsupported{"gives other outputs than the subject's own build does"};
  }
  answer_[field];
}

void Call::give_count(std::size_t count) {
  give_field(answer_.size());
  due_ = count;
}

void Call::give(Output output) {
  if (target_.op->defined_as && due_ == 0) {
    give_field(answer_.size());
    due_ = count_of(target_.op->outputs[answer_.size() - 1]);
  }
  due_ -= due_ > 0 ? 1 : 0;
  answer_.rbegin()->second.push_back(std::move(output));
}

}  // namespace plumbline::prove
