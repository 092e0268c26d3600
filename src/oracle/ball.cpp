#include "oracle/ball.hpp"

#include <algorithm>
#include <boost/multiprecision/mpfr.hpp>
#include <cfloat>
#include <cmath>
#include <limits>

#include "oracle/backend.hpp"

namespace plumbline::oracle {
namespace {

constexpr long double unknown = std::numeric_limits<long double>::infinity();

}  // namespace

// Boost owns the MPFR number, and MPFR is called on it directly: Boost's operators take their
// precision from a default that all threads share, and do not say whether they rounded.
struct Ball::State {
  explicit State(long bits) { mpfr_set_prec(midpoint.data(), bits); }

  [[nodiscard]] mpfr_srcptr value() const { return midpoint.data(); }
  [[nodiscard]] long bits() const { return mpfr_get_prec(value()); }

  /// A power of two above |midpoint| and at most twice it, or zero for zero.
  [[nodiscard]] long double size() const {
    return mpfr_zero_p(value()) != 0 ? 0 : std::scalbln(1.0L, mpfr_get_exp(value()));
  }

  /// Applies an MPFR function, and adds its rounding to the radius that the operands pass on.
  template <class Function, class... Operands>
  static Ball apply(long double inherited, Function function, const Operands&... operands) {
    State result(std::max({operands.state_->bits()...}));
    const bool rounded =
        function(result.midpoint.data(), operands.state_->value()..., MPFR_RNDN) != 0;
    if (!std::isfinite(inherited) || mpfr_number_p(result.value()) == 0) {
      mpfr_set_zero(result.midpoint.data(), 1);
      result.radius = unknown;
    } else {
      // LDBL_MIN covers an inherited radius that has underflowed.
      const bool exact_operands = ((operands.radius() == 0) && ...);
      result.set_radius(exact_operands ? inherited : inherited + LDBL_MIN, rounded);
    }
    return Ball(std::move(result));
  }

  /// The factor and LDBL_MIN cover rounding and underflow in the radius itself.
  void set_radius(long double inherited, bool rounded) {
    const long double own = rounded ? std::scalbln(size(), -bits()) + LDBL_MIN : 0;
    radius = (inherited + own) * (1 + 0x1p-50L);
  }

  boost::multiprecision::mpfr_float_backend<0> midpoint;
  long double radius = 0;
};

Ball::Ball(State state) : state_(std::make_shared<const State>(std::move(state))) {}

Ball::Ball(const Exact& value, long bits) {
  State state(bits);
  const int rounded =
      mpfr_set_z_2exp(state.midpoint.data(), Backend::integer(value).backend().data(),
                      value.last_place(), MPFR_RNDN);
  state.set_radius(0, rounded != 0);
  state_ = std::make_shared<const State>(std::move(state));
}

Ball operator-(const Ball& a) { return Ball::State::apply(a.radius(), mpfr_neg, a); }

Ball operator+(const Ball& a, const Ball& b) {
  return Ball::State::apply(a.radius() + b.radius(), mpfr_add, a, b);
}

Ball operator-(const Ball& a, const Ball& b) {
  return Ball::State::apply(a.radius() + b.radius(), mpfr_sub, a, b);
}

Ball operator*(const Ball& a, const Ball& b) {
  const long double spread =
      a.radius() * (b.state_->size() + b.radius()) + b.radius() * a.state_->size();
  return Ball::State::apply(spread, mpfr_mul, a, b);
}

Ball operator/(const Ball& a, const Ball& b) {
  const long double least = b.state_->size() / 2 - b.radius();
  const long double spread =
      least > 0 ? (a.radius() + a.state_->size() * (b.radius() / least)) / least : unknown;
  return Ball::State::apply(spread, mpfr_div, a, b);
}

Ball sqrt(const Ball& a) {
  // A negative midpoint is within the radius of zero, so its magnitude encloses the value as well.
  const Ball square = Ball::State::apply(a.radius(), mpfr_abs, a);
  const long double least = square.state_->size() / 2;
  const long double spread =
      least > a.radius() ? a.radius() / std::sqrt(least) : std::sqrt(a.radius());
  return Ball::State::apply(spread, mpfr_sqrt, square);
}

Ball sin(const Ball& a) { return Ball::State::apply(a.radius(), mpfr_sin, a); }
Ball cos(const Ball& a) { return Ball::State::apply(a.radius(), mpfr_cos, a); }

Ball atan2(const Ball& y, const Ball& x) {
  const long double moved = x.radius() + y.radius();
  const long double least = std::max(x.state_->size(), y.state_->size()) / 2 - moved;
  const Ball height = Ball::State::apply(y.radius(), mpfr_abs, y);
  return Ball::State::apply(least > 0 ? moved / least : unknown, mpfr_atan2, height, x);
}

Exact Ball::midpoint() const {
  if (mpfr_zero_p(state_->value()) != 0) {
    return {};
  }

  Integer digits;
  const long exponent = mpfr_get_z_2exp(digits.backend().data(), state_->value());
  return Backend::make(digits, exponent);
}

long double Ball::radius() const { return state_->radius; }

}  // namespace plumbline::oracle
