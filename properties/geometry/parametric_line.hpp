// A line, a ray or a segment in exact numbers.
#pragma once

#include "properties/common.hpp"

namespace plumbline::properties {

/// origin + t direction, for t from `low` to `high`. A limit that is left out is endless.
template <std::size_t N>
struct ParametricLine {
  Vector<N> origin, direction;
  std::optional<Exact> low, high;

  /// The largest input that makes up the direction.
  Number direction_size;

  [[nodiscard]] bool holds(const Ratio& t) const {
    return (!low || t >= *low) && (!high || t <= *high);
  }

  [[nodiscard]] Ratio clamp(const Ratio& t) const {
    if (low && t < *low) {
      return *low;
    }
    return high && t > *high ? Ratio(*high) : t;
  }

  /// The parameter of the nearest point.
  [[nodiscard]] Ratio foot_of(const Vector<N>& point) const {
    return is_zero(direction) ? Ratio()
                              : clamp({dot(point - origin, direction), dot(direction, direction)});
  }

  [[nodiscard]] Ratio squared_distance(const Vector<N>& point, const Ratio& t) const {
    const Vector<N> gap = (origin - point) * t.denominator() + direction * t.numerator();
    return {dot(gap, gap), t.denominator() * t.denominator()};
  }

  [[nodiscard]] Number distance_to(const Vector<N>& point) const {
    return std::sqrt(squared_distance(point, foot_of(point)).approximate());
  }

  [[nodiscard]] Vector<N> at(Number t) const { return origin + direction * Exact(t); }

  /// The largest term of origin + t direction. A t that underflows is as coarse as a normal one.
  [[nodiscard]] Number term_size(Number t, const Precision& precision) const {
    return size_of(origin) +
           (std::fabs(t) + precision.ulp(0) / precision.epsilon()) * direction_size;
  }
};

template <class V>
auto line_along(V origin, V direction) {
  return ParametricLine<sizeof(V) / sizeof(Number)>{
      exact(origin), exact(direction), {}, {}, size_of(direction)};
}

template <class V>
auto line_through(V from, V to) {
  const auto origin = exact(from);
  return ParametricLine<sizeof(V) / sizeof(Number)>{
      origin, exact(to) - origin, {}, {}, size_of(from) + size_of(to)};
}

template <class V>
auto segment_between(V from, V to) {
  auto line = line_through(from, to);
  line.low.emplace();
  line.high = Exact::one();
  return line;
}

/// The lengths of the two segments in an input, to within a factor of 2.
template <class In>
std::vector<Number> segment_sizes(const In& in) {
  return {size_of(in.p2 - in.p1), size_of(in.q2 - in.q1)};
}

}  // namespace plumbline::properties
