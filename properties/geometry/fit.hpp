// Builds the residual of an equation that has several parts, such as "the point is on both lines".
#pragma once

#include "properties/geometry/parametric_line.hpp"

namespace plumbline::properties {

/// Keeps the largest error and the largest term of all the parts.
class Fit {
 public:
  explicit Fit(const Precision& precision) : precision_(precision) {}

  void add(Number error, Number scale) {
    used_ = true;
    error_ = std::max(error_, error);
    scale_ = std::max(scale_, scale);
  }

  /// The point is on the line and, if there is a parameter, at it. Either may be left out.
  template <std::size_t N, class V>
  void on_line(const ParametricLine<N>& line, const std::optional<V>& point,
               std::optional<Number> t) {
    // A double cannot name a point of an int64 segment to the nearest grid step.
    if (t && !is_integer(precision_.type())) {
      const Number beyond = std::fabs((line.clamp(*t) - *t).approximate());
      const Number miss = point ? size_of(line.at(*t) - exact(*point)) : 0;
      add(std::max(miss, beyond * size_of(line.direction)), line.term_size(*t, precision_));
    } else if (point) {
      on_line(line, exact(*point));
    }
  }

  template <std::size_t N>
  void on_line(const ParametricLine<N>& line, const Vector<N>& point) {
    const Ratio foot = line.foot_of(point);
    add(std::sqrt(line.squared_distance(point, foot).approximate()),
        size_of(point) + size_of(line.origin) +
            std::fabs(foot.approximate()) * line.direction_size);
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
