// Takes numbers to CGAL, and rounds its exact ones correctly.
#pragma once

#include <CGAL/Exact_rational.h>
#include <CGAL/number_utils.h>

#include <cmath>
#include <cstdint>
#include <cstring>
#include <plumbline/sdk.hpp>
#include <string>

using Rational = CGAL::Exact_rational;

/// Thrown before CGAL sees input that it rules out.
struct RuledOut {
  const char* why;
};

inline void require(bool met, const char* why) {
  if (!met) {
    throw RuledOut{why};
  }
}

/// Not named bind, since a call would then silently find std::bind for some functions.
template <class Op, class T = double, class Function>
void offer(plumbline::Bindings& subject, const std::string& name, Function function) {
  subject.bind<Op, T>(
      [function](const auto& in) -> typename Op::template Out<T> {
        try {
          return {function(in)};
        } catch (const RuledOut& refusal) {
          plumbline::decline(refusal.why);
          return {};
        }
      },
      name);
}

inline double number(double x) {
  require(std::isfinite(x), "CGAL takes only finite numbers");
  return x;
}

/// The double nearest to a magnitude, ties to even. `compare(x)` is the sign of that magnitude
/// minus x. CGAL's own to_double may truncate, and lets the terms of a root cancel.
template <class Compare>
double nearest_magnitude(Compare compare) {
  const auto value = [](std::uint64_t bits) {
    double x = 0;
    std::memcpy(&x, &bits, sizeof x);
    return x;
  };

  // Positive doubles are in the order of their bits.
  constexpr std::uint64_t infinity = std::uint64_t{0x7FF} << 52;
  std::uint64_t below = 0, above = infinity;
  while (above - below > 1) {
    const std::uint64_t middle = below + (above - below) / 2;
    (compare(Rational(value(middle))) == CGAL::SMALLER ? above : below) = middle;
  }
  require(above != infinity, "the result is at the end of a double's range");

  const auto side = compare(Rational((Rational(value(below)) + Rational(value(above))) / 2));
  return value(side == CGAL::LARGER || (side == CGAL::EQUAL && below % 2 == 1) ? above : below);
}

/// Of a rational, or of a root of a quadratic. A zero is +0.
template <class Number>
double nearest(const Number& x) {
  const Number magnitude = CGAL::is_negative(x) ? Number(-x) : x;
  const double rounded =
      nearest_magnitude([&](const Rational& y) { return CGAL::compare(magnitude, Number(y)); });
  return CGAL::is_negative(x) ? 0 - rounded : rounded;
}

inline double nearest_root(const Rational& square) {
  return nearest_magnitude(
      [&](const Rational& y) { return CGAL::compare(square, Rational(y * y)); });
}
