// Interprets floating-point arithmetic, with the obligation that nothing rounds.
//
// A result is exact if it is a whole multiple of a power of two, and the multiple has no more
// digits than the type. It is then the same whether or not the compiler fuses it with the next
// operation. Only a quotient may round. It can then only be returned, or compared with 0, 1 or -1.

#include <algorithm>

#include "prove/interpreter/interpreter.hpp"

namespace plumbline::prove {
namespace {

/// With 24 digits more, 2^100 is still a float, and 2^-100 is far from the subnormals.
constexpr int widest_exponent = 100;

bool has_binary_denominator(const Fraction& x) {
  return x.denominator.is_constant() && is_power_of_two(x.denominator.constant);
}

/// In lowest terms, as far as the denominator is a constant.
Fraction reduced(Fraction x, Algebra& algebra) {
  if (!x.denominator.is_constant()) {
    return x;
  }
  const Int known_factor = x.numerator.is_constant() ? abs(x.numerator.constant)
                                                     : power_of_two(trailing_zeros(x.numerator));
  const Int factor = gcd(known_factor, x.denominator.constant);
  return {algebra.apply(Operator::floor, x.numerator, factor), x.denominator.constant / factor,
          x.rounded_to};
}

/// a + b or a - b.
Fraction combined(Operator op, const Fraction& a, const Fraction& b, Algebra& algebra) {
  if (!a.denominator.is_constant() && a.denominator.term == b.denominator.term) {
    return {algebra.apply(op, a.numerator, b.numerator), a.denominator};
  }
  const Expr left = algebra.multiply(a.numerator, b.denominator);
  return {algebra.apply(op, left, algebra.multiply(b.numerator, a.denominator)),
          algebra.multiply(a.denominator, b.denominator)};
}

}  // namespace

Fraction Interpreter::fraction(const Value& value) {
  if (loaded_.program.build.has_fast_math && mode_ == Mode::checked) {
    throw Unsupported{"computes with floats, which the subject's flags let the compiler reorder"};
  }
  if (value.kind == Value::Kind::real) {
    return value.number;
  }
  if (value.kind == Value::Kind::unknown || value.kind == Value::Kind::infinity) {
    throw Unsupported{"computes with an infinity, a NaN or another constant that is not known"};
  }
  if (!low_bits(value).is(0)) {
    throw Unsupported{"makes a float from its bits"};
  }
  return {};
}

Fraction Interpreter::unrounded(const Value& value) {
  Fraction x = fraction(value);
  if (x.rounded_to != 0) {
    throw Unsupported{"computes with a quotient that has been rounded"};
  }
  return x;
}

void Interpreter::require_within(const Expr& value, const Int& most, unsigned digits) {
  paths_.require({Violation::rounding, value, {-most, most}, digits, paths_.site});
}

/// The result of the instruction, which must be exact unless it is marked as rounded.
const Value* Interpreter::real(Fraction value, const Instruction& at) {
  value = reduced(std::move(value), algebra_);
  if (mode_ != Mode::unbounded && value.rounded_to == 0 && !value.numerator.is(0)) {
    const unsigned zeros = trailing_zeros(value.numerator);
    const int exponent =
        static_cast<int>(zeros) - static_cast<int>(msb(value.denominator.constant));
    if (std::abs(exponent) > widest_exponent) {
      throw Unsupported{"computes with floats that may overflow or underflow"};
    }
    require_within(value.numerator, power_of_two(at.width + zeros), at.width);
  }
  return memory_.make({.kind = Value::Kind::real,
                       .size = at.size,
                       .number = std::move(value),
                       .origin = paths_.site});
}

Fraction Interpreter::quotient(const Fraction& a, const Fraction& b, unsigned digits) {
  if (paths_.is_zero(b.numerator)) {
    throw Unsupported{"divides a float by zero"};
  }
  const int sign = paths_.is_positive(b.numerator) ? 1 : -1;
  const Expr numerator = algebra_.multiply(algebra_.multiply(a.numerator, b.denominator), sign);
  const Expr denominator = algebra_.multiply(algebra_.multiply(a.denominator, b.numerator), sign);

  Fraction result = reduced({numerator, denominator}, algebra_);
  if (mode_ != Mode::unbounded && !has_binary_denominator(result)) {
    // So it neither overflows nor underflows.
    require_within(result.numerator, power_of_two(widest_exponent), digits);
    require_within(result.denominator, power_of_two(widest_exponent), digits);
    result.rounded_to = digits;
  }
  return result;
}

const Value* Interpreter::real_arithmetic(const Instruction& at, const Value& a, const Value& b) {
  const Fraction x = unrounded(a);
  const Fraction y = unrounded(b);
  if (at.opcode == Opcode::fdiv) {
    return real(quotient(x, y, at.width), at);
  }
  if (at.opcode == Opcode::fmul) {
    return real({algebra_.multiply(x.numerator, y.numerator),
                 algebra_.multiply(x.denominator, y.denominator)},
                at);
  }
  return real(
      combined(at.opcode == Opcode::fadd ? Operator::add : Operator::subtract, x, y, algebra_), at);
}

const Value* Interpreter::real_conversion(const Instruction& at, const Value& a) {
  const bool is_signed = at.opcode == Opcode::sitofp || at.opcode == Opcode::fptosi;
  const Signedness signedness = is_signed ? Signedness::as_signed : Signedness::as_unsigned;
  if (at.opcode == Opcode::sitofp || at.opcode == Opcode::uitofp) {
    return real({full_value(a, at.operand_width, signedness)}, at);
  }
  if (at.opcode == Opcode::fptosi || at.opcode == Opcode::fptoui) {
    const Fraction x = unrounded(a);
    const Expr result = algebra_.apply(Operator::quotient, x.numerator, x.denominator);
    require_fit(Violation::overflow, result, at.width, signedness, paths_.site);
    return integer(result, at.width);
  }

  Fraction x = fraction(a);
  x.numerator = at.opcode == Opcode::fneg ? algebra_.subtract(0, x.numerator) : x.numerator;
  x.rounded_to = std::min(x.rounded_to, at.width);
  return real(std::move(x), at);
}

/// Rounding keeps a quotient's sign. It also keeps its side of 1 and of -1 if the denominator is at
/// most 2^(digits - 1), since it is then at least one ulp away or exactly there.
bool Interpreter::compare_reals(const Instruction& at, const Value& a, const Value& b) {
  // Every float that the interpreter computes is finite.
  const auto side_of = [this](const Value& value) {
    if (value.kind != Value::Kind::infinity) {
      fraction(value);  // It throws unless the value is such a float.
    }
    return value.kind == Value::Kind::infinity ? value.offset : 0;
  };
  if (a.kind == Value::Kind::infinity || b.kind == Value::Kind::infinity) {
    const std::int64_t left = side_of(a);
    return is_in_order(Int(left - side_of(b)), at.numbers[0]);
  }

  const Fraction x = fraction(a);
  const Fraction y = fraction(b);
  if (x.rounded_to != 0 || y.rounded_to != 0) {
    const Fraction& rounded = x.rounded_to != 0 ? x : y;
    const Fraction& other = x.rounded_to != 0 ? y : x;
    if (!other.denominator.is(1) || !other.numerator.is_constant() ||
        abs(other.numerator.constant) > 1) {
      throw Unsupported{"compares a quotient that has been rounded"};
    }
    if (!other.numerator.is(0)) {
      require_within(rounded.denominator, power_of_two(rounded.rounded_to - 1), rounded.rounded_to);
    }
  }
  return is_in_order(combined(Operator::subtract, x, y, algebra_).numerator, at.numbers[0]);
}

}  // namespace plumbline::prove
