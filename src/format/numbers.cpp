#include "format/numbers.hpp"

#include <algorithm>
#include <array>
#include <cfenv>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"

namespace plumbline::format {
namespace {

using check::InputError;
using check::Number;
using check::Type;

/// A fraction too small for a Number to hold would otherwise pass for an integer.
bool is_exact(const std::string& text) {
  const auto rounded = [&](int mode) {
    std::fesetround(mode);
    const Number x = std::strtold(text.c_str(), nullptr);
    std::fesetround(FE_TONEAREST);
    return x;
  };
  return rounded(FE_DOWNWARD) == rounded(FE_UPWARD);
}

template <class T>
std::string shortest(T x) {
  std::array<char, 32> buffer{};
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), x).ptr};
}

}  // namespace

Number read_number(const Json& value, Type type) {
  const char* text = value.text.c_str();
  char* end = nullptr;
  Number x = 0;
  if (type == Type::f32) {
    x = std::strtof(text, &end);
  } else {
    x = type == Type::f64 ? std::strtod(text, &end) : std::strtold(text, &end);
  }

  if (end == text || value.text.find_first_not_of(' ', static_cast<std::size_t>(end - text)) !=
                         std::string::npos) {
    throw InputError("expected a number, found " + value.description());
  }
  if (!check::is_integer(type)) {
    return x;
  }

  if (std::isfinite(x) && (x < check::lowest_of(type) || x > check::largest_of(type))) {
    throw InputError(value.description() + " is outside the range of " +
                     std::string(check::name_of(type)));
  }
  if (x != check::round_to(type, x) || !is_exact(value.text)) {
    throw InputError("expected an integer, found " + value.description());
  }
  return x + 0.0L;
}

Json write_number(Number x, Type type) {
  if (std::isnan(x)) {
    return Json::of("nan");
  }
  if (std::isinf(x)) {
    return Json::of(x < 0 ? "-inf" : "inf");
  }
  if (check::is_integer(type)) {
    return {std::fabs(x) > 0x1p53L ? Json::Kind::string : Json::Kind::number,
            shortest(static_cast<std::int64_t>(x))};
  }
  return {x == 0 && std::signbit(x) ? Json::Kind::string : Json::Kind::number,
          shortest(static_cast<double>(x))};
}

Json write_short_number(Number x, Type type) {
  Json number = write_number(x, type);
  if (type == Type::f32 && number.kind == Json::Kind::number) {
    number.text = shortest(static_cast<float>(x));
  }
  return number;
}

Json write_as_float(Number x) {
  return write_short_number(check::round_to(Type::f32, std::min<Number>(x, FLT_MAX)), Type::f32);
}

}  // namespace plumbline::format
