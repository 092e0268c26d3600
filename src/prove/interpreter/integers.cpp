// Interprets integer arithmetic and comparisons.

#include <algorithm>

#include "prove/interpreter/interpreter.hpp"

namespace plumbline::prove {
namespace {

/// `either` allows what fits as a signed number or as an unsigned one.
Interval range_for(unsigned width, Signedness signedness) {
  const Interval as_signed = signed_range(width);
  const Interval as_unsigned = unsigned_range(width);
  return {(signedness == Signedness::as_unsigned ? as_unsigned : as_signed).low,
          (signedness == Signedness::as_signed ? as_signed : as_unsigned).high};
}

bool is_address(const Value& value) {
  return value.kind == Value::Kind::pointer || value.kind == Value::Kind::function;
}

bool is_literal(const Value& value) { return value.is_literal || value.kind == Value::Kind::bytes; }

}  // namespace

const Value* Interpreter::integer(Expr value, unsigned width) {
  if (width == 1) {
    value = floor_remainder(paths_.value_of(value, "takes a number for a bool"), 2);
  } else if (mode_ == Mode::setup) {
    value = wrapped(value.constant, signed_range(width));
  }
  return memory_.make({.kind = Value::Kind::integer,
                       .size = (width + 7) / 8,
                       .number = {std::move(value)},
                       .is_literal = mode_ == Mode::setup || width == 1,
                       .origin = paths_.site});
}

/// For an operation whose low bits depend on the low bits alone.
Expr Interpreter::low_bits(const Value& value) {
  if (value.kind == Value::Kind::bytes) {
    return wrapped(constant_in(value.bytes), signed_range(8 * value.size));
  }
  if (value.kind != Value::Kind::integer) {
    throw Unsupported{value.kind == Value::Kind::real ? "computes with the bits of a float"
                                                      : "computes with an address"};
  }
  return value.number.numerator;
}

/// For an operation that needs the full value. It adds the obligation that the value fits.
Expr Interpreter::full_value(const Value& value, unsigned width, Signedness signedness) {
  Expr number = low_bits(value);
  if (!is_literal(value)) {
    require_fit(Violation::wrap, number, width, signedness, value.origin);
    if (is_specification_) {
      require_unchanged(value, width, signedness);
    }
    return number;
  }
  const bool is_unsigned =
      signedness == Signedness::as_unsigned || (width == 1 && signedness == Signedness::either);
  return wrapped(number.constant, is_unsigned ? unsigned_range(width) : signed_range(width));
}

void Interpreter::require_unchanged(const Value& value, unsigned width, Signedness signedness) {
  const Expr& number = value.number.numerator;
  const auto require = [&](const Interval& allowed, const char* what) {
    paths_.require(
        {.violation = Violation::unsupported, .value = number, .allowed = allowed, .what = what});
  };
  if (value.origin != nullptr && value.origin->opcode == Opcode::trunc &&
      value.origin->width == width) {
    require(range_for(width, signedness), "may change a value by narrowing it");
  } else if (signedness == Signedness::as_unsigned) {
    require({0, range_of(number).magnitude()}, "may take a negative number as unsigned");
  }
}

Int Interpreter::count(const Value& value, const char* what) {
  return paths_.value_of(full_value(value, 8 * value.size, Signedness::as_unsigned), what);
}

bool Interpreter::truth(const Value& value) { return !low_bits(value).is(0); }

void Interpreter::require_fit(Violation violation, const Expr& value, unsigned width,
                              Signedness signedness, const Instruction* origin) {
  const bool fits_at_once = value.is_constant() && value.constant >= 0 &&
                            (value.constant == 0 || msb(value.constant) + 1 < width);
  if (mode_ != Mode::unbounded && !fits_at_once) {
    paths_.require({violation, value, range_for(width, signedness), width, origin});
  }
}

/// Adds, subtracts or multiplies. `rule` says which overflow is undefined. With `either`, none is.
const Value* Interpreter::polynomial_operation(Operator op, Signedness rule, const Value& a,
                                               const Value& b, unsigned width) {
  const auto read = [&](const Value& value) {
    if (rule != Signedness::either) {
      return full_value(value, width, rule);
    }

    const Expr number = low_bits(value);
    if (mode_ == Mode::checked && !number.is_constant()) {
      const Signedness signedness =
          number.term->range.low < 0 ? Signedness::as_signed : Signedness::as_unsigned;
      paths_.note_operand(
          {Violation::wrap, number, range_for(width, signedness), width, value.origin});
    }

    // In arithmetic that may wrap, 0xFFFFFFFF most likely stands for -1, and 0x80000000 for 2^31.
    const bool is_large =
        is_literal(value) && width > 2 && number.constant < -power_of_two(width - 2);
    return is_large ? Expr(number.constant + power_of_two(width)) : number;
  };

  const Expr left = read(a);
  const Expr result = algebra_.apply(op, left, read(b));
  if (rule != Signedness::either) {
    require_fit(Violation::overflow, result, width, rule, paths_.site);
  }
  return integer(result, width);
}

const Value* Interpreter::division(const Instruction& at, const Value& a, const Value& b) {
  const bool is_signed = at.opcode == Opcode::sdiv || at.opcode == Opcode::srem;
  const bool gives_rest = at.opcode == Opcode::urem || at.opcode == Opcode::srem;
  const Signedness signedness = is_signed ? Signedness::as_signed : Signedness::as_unsigned;
  const Expr divisor = full_value(b, at.width, signedness);

  // This only keeps low bits, as a mask does.
  if (at.opcode == Opcode::urem && is_literal(b) && is_power_of_two(divisor.constant)) {
    return integer(algebra_.apply(Operator::modulo, low_bits(a), divisor), at.width);
  }

  const Expr dividend = full_value(a, at.width, signedness);
  if (paths_.is_zero(divisor)) {
    paths_.stop(Violation::stop, "divides by zero");
  }

  // Rounding down is the same where the dividend is not negative, and gives sharper bounds.
  const bool is_checked = mode_ != Mode::unbounded;
  if (divisor.is_constant() && divisor.constant > 0 &&
      ((!is_signed && is_checked) || range_of(dividend).low >= 0)) {
    return integer(
        algebra_.apply(gives_rest ? Operator::modulo : Operator::floor, dividend, divisor),
        at.width);
  }

  // The least integer over -1 overflows, and then its remainder is undefined too.
  const Expr quotient = algebra_.apply(Operator::quotient, dividend, divisor);
  if (is_signed) {
    require_fit(Violation::overflow, quotient, at.width, signedness, paths_.site);
  }
  if (!gives_rest) {
    return integer(quotient, at.width);
  }

  const Expr rest = algebra_.apply(Operator::remainder, dividend, divisor);
  if (!is_signed && is_checked) {
    paths_.know_positive(algebra_.subtract(divisor, rest));
  }
  return integer(rest, at.width);
}

const Value* Interpreter::shift(const Instruction& at, const Value& a, const Value& b) {
  const Int places = paths_.value_of(full_value(b, at.width, Signedness::as_unsigned),
                                     "shifts by a count that depends on the input");
  if (places < 0 || places >= at.width) {
    paths_.stop(Violation::stop, "shifts by " + places.str() + " bits");
  }

  const Int factor = power_of_two(static_cast<unsigned>(places));
  if (at.opcode != Opcode::shl) {
    const Signedness signedness =
        at.opcode == Opcode::ashr ? Signedness::as_signed : Signedness::as_unsigned;
    return integer(algebra_.apply(Operator::floor, full_value(a, at.width, signedness), factor),
                   at.width);
  }

  const auto rule = static_cast<Signedness>(at.numbers[0]);
  const Expr result = algebra_.multiply(
      rule == Signedness::either ? low_bits(a) : full_value(a, at.width, rule), factor);
  if (rule != Signedness::either) {
    require_fit(Violation::overflow, result, at.width, rule, paths_.site);
  }
  return integer(result, at.width);
}

const Value* Interpreter::binary(const Instruction& at, const Value& a, const Value& b) {
  const auto polynomial = [&](Operator op) {
    return polynomial_operation(op, static_cast<Signedness>(at.numbers[0]), a, b, at.width);
  };
  const auto bitwise = [&](Operator op) {
    const Expr left = low_bits(a);
    return integer(algebra_.apply(op, left, low_bits(b)), at.width);
  };

  switch (at.opcode) {
    case Opcode::add:
      return polynomial(Operator::add);
    case Opcode::sub:
      if (a.kind == Value::Kind::pointer && a.object == b.object) {
        return integer(Int(a.offset - b.offset), at.width);
      }
      return polynomial(Operator::subtract);
    case Opcode::mul:
      return polynomial(Operator::multiply);
    case Opcode::bit_and:
      return bitwise(Operator::bit_and);
    case Opcode::bit_or:
      return bitwise(Operator::bit_or);
    case Opcode::bit_xor:
      return bitwise(Operator::bit_xor);
    case Opcode::shl:
    case Opcode::lshr:
    case Opcode::ashr:
      return shift(at, a, b);
    default:
      return division(at, a, b);
  }
}

const Value* Interpreter::resized(const Instruction& at, const Value& a) {
  // Some processors pass a small struct in a wider register.
  if (a.kind == Value::Kind::bytes && at.opcode != Opcode::sext && at.width % 8 == 0 &&
      at.operand_width % 8 == 0) {
    std::vector<Byte> bytes = a.bytes;
    bytes.resize(at.size, filled(0, 1).front());
    return memory_.joined(bytes);
  }
  if (at.opcode == Opcode::trunc) {
    return integer(low_bits(a), at.width);
  }
  return integer(
      full_value(a, at.operand_width,
                 at.opcode == Opcode::sext ? Signedness::as_signed : Signedness::as_unsigned),
      at.width);
}

/// Whether b <= a <= b + span, which for a span of 0 is a == b. The processor sees only the low
/// bits of a - b. Those give the same outcome unless a - b misses [0, span] by a multiple of
/// 2^width.
bool Interpreter::is_within(const Value& a, const Value& b, const Int& span, unsigned width) {
  const Expr left = full_value(a, width, Signedness::either);
  const Expr difference = algebra_.subtract(left, full_value(b, width, Signedness::either));
  if (mode_ != Mode::unbounded) {
    const Int most = power_of_two(width) - 1;
    paths_.require({Violation::wrap,
                    difference,
                    {span - most, most},
                    width,
                    is_literal(a) ? b.origin : a.origin});
  }
  return span == 0 ? paths_.is_zero(difference)
                   : !paths_.is_less(difference, 0) && !paths_.is_less(span, difference);
}

bool Interpreter::is_in_order(const Expr& difference, std::int64_t orders) {
  const bool wants_equal = (orders & equal_order) != 0;
  const bool wants_greater = (orders & greater_order) != 0;
  const bool wants_less = (orders & less_order) != 0;
  if (wants_greater == wants_less) {
    return wants_equal == wants_less ? wants_equal : paths_.is_zero(difference) == wants_equal;
  }
  if (wants_equal == wants_less) {
    return paths_.is_positive(difference) == wants_greater;
  }
  return paths_.is_less(difference, 0) == wants_less;
}

bool Interpreter::compare(const Instruction& at, const Value& a, const Value& b) {
  if (is_address(a) || is_address(b)) {
    return compare_addresses(at, a, b);
  }

  // Two null pointers have no width.
  const unsigned width = at.operand_width != 0 ? at.operand_width : 8 * a.size;
  const auto signedness = static_cast<Signedness>(at.numbers[1]);
  if (signedness == Signedness::either) {
    return is_within(a, b, 0, width) == (at.numbers[0] == equal_order);
  }
  const Expr left = full_value(a, width, signedness);
  return is_in_order(algebra_.subtract(left, full_value(b, width, signedness)), at.numbers[0]);
}

/// Only the standard library may ask which of two objects comes first, and it takes any answer.
bool Interpreter::compare_addresses(const Instruction& at, const Value& a, const Value& b) {
  if (a.kind == b.kind && a.object == b.object) {
    return is_in_order(Int(a.offset - b.offset), at.numbers[0]);
  }
  const auto is_null_or_address = [this](const Value& value) {
    return is_address(value) || low_bits(value).is(0);
  };
  const bool asks_order = static_cast<Signedness>(at.numbers[1]) != Signedness::either;
  if (!is_null_or_address(a) || !is_null_or_address(b) || (asks_order && at.is_users)) {
    throw Unsupported{"compares addresses"};
  }
  return is_in_order(std::less<>()(a.object, b.object) ? -1 : 1, at.numbers[0]);
}

}  // namespace plumbline::prove
