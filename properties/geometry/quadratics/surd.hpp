// The roots of quadratics, as exact numbers.
#pragma once

#include "properties/common.hpp"

namespace plumbline::properties::quadrics {

/// (whole + multiple sqrt(radicand)) / denominator. The denominator is positive.
struct Surd {
  Exact whole, multiple, radicand;
  Exact denominator = Exact::one();

  static Surd of(const Ratio& value) { return {value.numerator(), {}, {}, value.denominator()}; }

  [[nodiscard]] bool is_rational() const { return multiple.is_zero() || radicand.is_zero(); }

  [[nodiscard]] int sign() const {
    if (is_rational() || whole.sign() == multiple.sign()) {
      return whole.sign();
    }
    return -multiple.sign() * times_conjugate().sign();
  }

  /// (start + this * step) / divisor, for a positive divisor.
  [[nodiscard]] Surd along(const Exact& start, const Exact& step,
                           const Exact& divisor = Exact::one()) const {
    return {start * denominator + whole * step, multiple * step, radicand, denominator * divisor};
  }

  /// What a reply is held to: `ulps` ulps of `scale`, or of the number itself if there is none.
  [[nodiscard]] Expected within(const Precision& precision, Number ulps,
                                std::optional<Number> scale = {}) const {
    const auto bound = [&](Number value) {
      return Bound{ulps, scale.value_or(std::min(std::fabs(value), largest_of(precision.type())))};
    };
    if (is_rational()) {
      const Ratio value(whole, denominator);
      return precision.within(value, bound(value.approximate()));
    }
    const Ball value = numerator(precision) / precision.ball(denominator);
    return precision.within(value, bound(value.midpoint().approximate()));
  }

 private:
  [[nodiscard]] Exact times_conjugate() const {
    return whole * whole - multiple * multiple * radicand;
  }

  /// Terms that would cancel are replaced by the conjugate's, which do not.
  [[nodiscard]] Ball numerator(const Precision& precision) const {
    const Ball root = precision.ball(multiple) * sqrt(precision.ball(radicand));
    return whole.sign() == -multiple.sign()
               ? precision.ball(times_conjugate()) / (precision.ball(whole) - root)
               : precision.ball(whole) + root;
  }
};

/// a x^2 + b x + c.
struct Polynomial {
  Exact a, b, c;

  [[nodiscard]] Exact discriminant() const { return b * b - (a * c).times_power_of_two(2); }

  /// The distinct real roots, ascending. `a` must be positive.
  [[nodiscard]] std::vector<Surd> roots() const {
    const Exact radicand = discriminant();
    if (radicand.sign() < 0) {
      return {};
    }
    const auto root = [&](Exact side) { return Surd{-b, std::move(side), radicand, a + a}; };
    return radicand.is_zero() ? std::vector{root({})} : std::vector{root(-1), root(1)};
  }

  [[nodiscard]] int sign_at(const Ratio& x) const {
    const Exact& top = x.numerator();
    const Exact& bottom = x.denominator();
    return ((a * top + b * bottom) * top + c * bottom * bottom).sign();
  }
};

/// Rounding moves a discriminant, or the gap between two circles, by less than this many ulps of
/// its terms. A list that is this near to losing an item has no unique length.
inline constexpr Number nearly_merged_ulps = 64;

/// How far a list is from the length that its kind states. `single` is the kind for one item.
template <class List>
Measured miscount(std::optional<Kind> kind, const std::optional<List>& list, Kind single) {
  if (!kind || !list) {
    return {};
  }
  const int stated = kind == Kind::two ? 2 : static_cast<int>(kind == single);
  return exactly(static_cast<Number>(list->size()) - stated, 1);
}

}  // namespace plumbline::properties::quadrics
