// A line, ray or segment in exact numbers, and how far a reply's points are from it.
#pragma once

#include "properties/common.hpp"

namespace plumbline::properties {

/// origin + t direction, for t from `low` to `high`. A limit that is left out is endless.
template <std::size_t N>
struct Track {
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
auto line_track(V origin, V direction) {
  return Track<sizeof(V) / sizeof(Number)>{
      exact(origin), exact(direction), {}, {}, size_of(direction)};
}

template <class V>
auto line_through(V from, V to) {
  const auto origin = exact(from);
  return Track<sizeof(V) / sizeof(Number)>{
      origin, exact(to) - origin, {}, {}, size_of(from) + size_of(to)};
}

template <class V>
auto segment_track(V from, V to) {
  auto track = line_through(from, to);
  track.low.emplace();
  track.high = Exact::one();
  return track;
}

/// The lengths of the two segments in an input, to within a factor of 2.
template <class In>
std::vector<Number> segment_sizes(const In& in) {
  return {size_of(in.p2 - in.p1), size_of(in.q2 - in.q1)};
}

/// Gathers how far a reply is from its defining equations, against their largest term.
class Fit {
 public:
  explicit Fit(const Precision& precision) : precision_(precision) {}

  void add(Number error, Number scale) {
    used_ = true;
    error_ = std::max(error_, error);
    scale_ = std::max(scale_, scale);
  }

  /// The point is on the track and, if there is a parameter, at it. Either may be left out.
  template <std::size_t N, class V>
  void on_track(const Track<N>& track, const std::optional<V>& point, std::optional<Number> t) {
    // A double cannot name a point of an int64 segment to the nearest grid step.
    if (t && !is_integer(precision_.type())) {
      const Number beyond = std::fabs((track.clamp(*t) - *t).approximate());
      const Number miss = point ? size_of(track.at(*t) - exact(*point)) : 0;
      add(std::max(miss, beyond * size_of(track.direction)), track.term_size(*t, precision_));
    } else if (point) {
      on_track(track, exact(*point));
    }
  }

  template <std::size_t N>
  void on_track(const Track<N>& track, const Vector<N>& point) {
    const Ratio foot = track.foot_of(point);
    add(std::sqrt(track.squared_distance(point, foot).approximate()),
        size_of(point) + size_of(track.origin) +
            std::fabs(foot.approximate()) * track.direction_size);
  }

  /// Rounding a parameter moves its point by half an ulp of the largest term, and rounding the
  /// point by sqrt(3) / 2 more; two such points are twice that apart.
  [[nodiscard]] Measured residual() const {
    return used_ ? Measured({error_, scale_, 3}) : std::nullopt;
  }

 private:
  const Precision& precision_;
  bool used_ = false;
  Number error_ = 0;
  Number scale_ = 0;
};

}  // namespace plumbline::properties
