#include "exact_build/runtime/balls.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace plumbline::exact_build {
namespace {

static_assert(GMP_NUMB_BITS == 64);

/// 128 MiB of address space. Only what a run uses is touched.
constexpr std::size_t arena_limbs = std::size_t{1} << 24;

/// No operation makes more balls than this on the way to its result.
constexpr std::size_t working_balls = 64;

/// Numbers overflow where a long double does, and underflow a little below its least value.
using Widest = std::numeric_limits<long double>;
constexpr long greatest_exponent = Widest::max_exponent;
constexpr long least_exponent = Widest::min_exponent - 2L * Widest::digits;

long double power_of_two(long exponent) {
  return exponent < -1022 || exponent > 1023
             ? std::scalbln(1.0L, exponent)
             : std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

using Unary = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

/// From Op::sqrt to Op::rint.
const std::array<Unary, 29> unary_functions{
    mpfr_sqrt,       mpfr_cbrt,      mpfr_sin,        mpfr_cos,        mpfr_tan,   mpfr_asin,
    mpfr_acos,       mpfr_atan,      mpfr_sinh,       mpfr_cosh,       mpfr_tanh,  mpfr_asinh,
    mpfr_acosh,      mpfr_atanh,     mpfr_exp,        mpfr_exp2,       mpfr_exp10, mpfr_expm1,
    mpfr_log,        mpfr_log2,      mpfr_log10,      mpfr_log1p,      mpfr_erf,   mpfr_erfc,
    mpfr_rint_floor, mpfr_rint_ceil, mpfr_rint_trunc, mpfr_rint_round, mpfr_rint};

int evaluate(Ball& y, Op op, const Ball& x) {
  const auto place = static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::sqrt);
  return unary_functions[place](&y.mid, &x.mid, MPFR_RNDN);
}

/// Whether the function's domain ends at 1 or -1.
bool ends_at_one(Op op) {
  return op == Op::asin || op == Op::acos || op == Op::acosh || op == Op::atanh || op == Op::log1p;
}

/// A bound on |f'| over a narrow ball, from |x|, |f(x)| and the distance from |x| to 1.
long double slope_of(Op op, long double x, long double y, long double gap) {
  switch (op) {
    case Op::sqrt:
    case Op::cbrt:
      return y / x;
    case Op::tan:
      return 2 * (1 + y * y);
    case Op::asin:
    case Op::acos:
    case Op::acosh:
      return 2 / std::sqrt(gap);
    case Op::atanh:
    case Op::log1p:
      return 2 / gap;
    case Op::sinh:
    case Op::cosh:
    case Op::expm1:
      return 2 * (1 + y);
    case Op::exp:
    case Op::exp2:
    case Op::exp10:
      return 4 * y;
    case Op::erfc:
      return 4 * (1 + x) * y;
    case Op::log:
    case Op::log2:
    case Op::log10:
      return 4 / x;
    default:
      return 1.25L;
  }
}

}  // namespace

long double Ball::size() const {
  if (!mpfr_regular_p(&mid)) {
    return 0;
  }
  const auto top = static_cast<std::int64_t>(mid._mpfr_d[(mid._mpfr_prec - 1) / 64] >> 1);
  return static_cast<long double>(top) * power_of_two(mid._mpfr_exp - 63);
}

long double Ball::approximate() const {
  using Limits = std::numeric_limits<long double>;
  const long double magnitude = is_finite() ? size()
                                : is_nan()  ? Limits::quiet_NaN()
                                            : Limits::infinity();
  return is_negative() ? -magnitude : magnitude;
}

Ball Ball::operator-() const {
  Ball opposite = *this;
  opposite.mid._mpfr_sign = -mid._mpfr_sign;
  return opposite;
}

Balls::Balls() : limbs_(new mp_limb_t[arena_limbs]) {
  mpfr_set_emax(greatest_exponent);
  mpfr_set_emin(least_exponent);
}

void Balls::restart(long bits) {
  bits_ = bits;
  limbs_each_ = static_cast<std::size_t>(bits + 63) / 64;
  used_ = 0;
  in_doubt_ = too_wide_ = false;
}

bool Balls::is_full() const { return used_ + working_balls * limbs_each_ > arena_limbs; }

Ball Balls::blank() {
  Ball ball{};
  mpfr_custom_init_set(&ball.mid, MPFR_NAN_KIND, 0, bits_, &limbs_[used_]);
  used_ += limbs_each_;
  return ball;
}

Ball Balls::of(double x) {
  Ball ball = blank();
  const auto bits = std::bit_cast<std::uint64_t>(x);
  const auto exponent = static_cast<long>(bits >> 52 & 0x7FF);
  if (std::isnan(x)) {
    // MPFR's test for one raises the invalid flag, which would pass for an escape.
    return ball;
  }
  if (exponent == 0 || exponent == 0x7FF) {
    mpfr_set_d(&ball.mid, x, MPFR_RNDN);
    return ball;
  }

  // This is most operands, and mpfr_set_d takes as long as an operation does.
  mp_limb_t* digits = ball.mid._mpfr_d;
  for (std::size_t i = 0; i + 1 < limbs_each_; ++i) {
    digits[i] = 0;
  }
  digits[limbs_each_ - 1] = bits << 11 | std::uint64_t{1} << 63;
  ball.mid._mpfr_exp = exponent - 1022;
  ball.mid._mpfr_sign = x < 0 ? -1 : 1;
  return ball;
}

Ball Balls::of(long double x) {
  if (const auto narrow = static_cast<double>(x); narrow == x || std::isnan(x)) {
    return of(narrow);
  }
  Ball ball = blank();
  mpfr_set_ld(&ball.mid, x, MPFR_RNDN);
  return ball;
}

Ball Balls::of(const QuickBall& x) {
  Ball ball = x.tail == 0 ? of(x.head) : result_of(Op::add, of(x.head), of(x.tail));
  ball.radius += x.radius;
  return ball;
}

QuickBall Balls::narrowed(const Ball& x) {
  const std::size_t kept = mark();
  const double head = mpfr_get_d(&x.mid, MPFR_RNDN);
  Ball rest = blank();
  const Ball rounded = of(head);
  mpfr_sub(&rest.mid, &x.mid, &rounded.mid, MPFR_RNDN);
  release(kept);

  const double dropped = rest.is_zero() ? 0 : quick::dropped_share * std::fabs(head);
  const QuickBall y{head, rest.is_finite() ? static_cast<double>(rest.approximate()) : 0,
                    static_cast<double>(x.radius) * quick::inflation + dropped};
  if (head == 0 || !y.is_in_range() || !y.has_sure_sign()) {
    too_wide_ = true;
    return {x.is_negative() ? -1.0 : 1.0, 0, 0};
  }
  return y;
}

/// `spread` is what the operands' radii do to the result, and `terms` the size of what may have
/// cancelled in it.
void Balls::settle(Ball& y, int inexact, long double spread, long double terms) {
  y.radius = 0;
  if (!y.is_finite() || (y.is_zero() && inexact != 0)) {
    return;
  }

  y.radius = inexact == 0 ? spread : spread + power_of_two(y.mid._mpfr_exp - bits_);
  if (y.radius != 0 && 2 * y.radius >= y.size()) {
    in_doubt_ = true;
    too_wide_ = too_wide_ || y.radius > terms * power_of_two(-bits_ / 2);
    mpfr_set_zero(&y.mid, 1);
    y.radius = 0;
  }
}

void Balls::sum(Ball& y, const Ball& a, const Ball& b) {
  settle(y, mpfr_add(&y.mid, &a.mid, &b.mid, MPFR_RNDN), a.radius + b.radius, a.size());
}

void Balls::product(Ball& y, const Ball& a, const Ball& b) {
  const int inexact = mpfr_mul(&y.mid, &a.mid, &b.mid, MPFR_RNDN);
  const bool points = a.radius == 0 && b.radius == 0;
  settle(y, inexact, points ? 0 : (a.size() + a.radius) * b.radius + b.size() * a.radius, 0);
}

void Balls::quotient(Ball& y, const Ball& a, const Ball& b) {
  const int inexact = mpfr_div(&y.mid, &a.mid, &b.mid, MPFR_RNDN);
  const bool points = (a.radius == 0 && b.radius == 0) || !mpfr_regular_p(&y.mid) || b.size() == 0;
  settle(y, inexact, points ? 0 : (a.radius + y.size() * b.radius) / (b.size() - b.radius), 0);
}

void Balls::fused(Ball& y, const Operands& x) {
  const auto& [a, b, c] = x;
  settle(y, mpfr_fma(&y.mid, &a.mid, &b.mid, &c.mid, MPFR_RNDN),
         (a.size() + a.radius) * b.radius + b.size() * a.radius + c.radius, c.size());
}

void Balls::function(Ball& y, Op op, Ball x) {
  long double gap = 1;
  if (x.radius != 0 && ends_at_one(op)) {
    const Ball end = of(x.is_negative() || op == Op::log1p ? -1.0 : 1.0);
    gap = result_of(Op::subtract, x, end).size();
    x = gap == 0 ? end : x;
  }

  // A right angle is a pole of the tangent.
  if (op == Op::tan && x.radius != 0 && result_of(Op::cos, x).is_zero()) {
    mpfr_set_inf(&y.mid, 1);
    return;
  }

  const int inexact = evaluate(y, op, x);
  const long double spread = x.radius == 0 ? 0 : x.radius * slope_of(op, x.size(), y.size(), gap);
  settle(y, inexact, spread, std::max(1.0L, x.size()));
}

void Balls::function_of_two(Ball& y, Op op, const Ball& a, Ball b) {
  // A negative number has a power only where the exponent is whole.
  if (op == Op::pow && b.radius != 0 && a.is_negative()) {
    const Ball whole = result_of(Op::rint, b);
    b = result_of(Op::subtract, b, whole).is_zero() ? whole : b;
  }

  const auto evaluate_two = op == Op::atan2 ? mpfr_atan2 : op == Op::pow ? mpfr_pow : mpfr_hypot;
  const int inexact = evaluate_two(&y.mid, &a.mid, &b.mid, MPFR_RNDN);

  long double spread = 0;
  if (op == Op::hypot) {
    spread = a.radius + b.radius;
  } else if (a.size() != 0 && b.size() != 0 && a.radius + b.radius != 0) {
    const long double shares = a.radius / a.size() + b.radius / b.size();
    const long double gain = op == Op::pow ? b.size() * (1 + std::fabs(std::log(a.size()))) : 1;
    spread = 4 * y.size() * shares * gain;
  }
  settle(y, inexact, spread, 0);
}

/// Returns the distance from `x` to the nearest place where the result jumps.
long double Balls::to_integer(Ball& y, Op op, const Ball& x) {
  Ball jump = blank();
  const bool at_halves = op == Op::round || op == Op::rint;
  evaluate(jump, at_halves ? Op::floor : Op::rint, x);
  if (at_halves) {
    mpfr_add_d(&jump.mid, &jump.mid, 0.5, MPFR_RNDN);
  }

  const Ball gap = result_of(Op::subtract, x, jump);
  too_wide_ = too_wide_ || x.radius >= 0.25L;
  evaluate(y, op, gap.is_zero() && x.radius != 0 ? jump : x);
  return gap.approximate();
}

long double Balls::modulo(Ball& y, Op op, const Ball& a, const Ball& b) {
  Ball whole = blank();
  const bool truncates = op == Op::fmod;
  const long double margin =
      to_integer(whole, truncates ? Op::trunc : Op::rint, result_of(Op::divide, a, b));

  if (a.radius == 0 && b.radius == 0) {
    settle(y, (truncates ? mpfr_fmod : mpfr_remainder)(&y.mid, &a.mid, &b.mid, MPFR_RNDN), 0, 0);
  } else {
    sum(y, a, whole.is_zero() ? whole : -result_of(Op::multiply, whole, b));
  }
  return margin;
}

bool Balls::apply(Ball& y, Op op, const Operands& x, long double& margin) {
  const auto& [a, b, c] = x;
  switch (op) {
    case Op::add:
      sum(y, a, b);
      return false;
    case Op::subtract:
    case Op::compare:
      sum(y, a, -b);
      return false;
    case Op::multiply:
      product(y, a, b);
      return false;
    case Op::divide:
      quotient(y, a, b);
      return false;
    case Op::fma:
      fused(y, x);
      return false;
    case Op::input:
    case Op::convert:
    case Op::estimate:
    case Op::nextafter:
      settle(y, mpfr_set(&y.mid, &a.mid, MPFR_RNDN), a.radius, 0);
      return false;
    case Op::exponent:
      mpfr_set_si(&y.mid, mpfr_regular_p(&a.mid) ? a.mid._mpfr_exp : 0, MPFR_RNDN);
      return false;
    case Op::ldexp:
      product(y, a, result_of(Op::exp2, b));
      return false;
    case Op::floor:
    case Op::ceil:
    case Op::trunc:
    case Op::round:
    case Op::rint:
      margin = to_integer(y, op, a);
      return true;
    case Op::fmod:
    case Op::remainder:
      margin = modulo(y, op, a, b);
      return true;
    case Op::atan2:
    case Op::pow:
    case Op::hypot:
      function_of_two(y, op, a, b);
      margin = b.is_negative() ? a.approximate() : a.size() + b.size();
      return op == Op::atan2;
    default:
      function(y, op, a);
      return false;
  }
}

Ball Balls::result_of(Op op, const Ball& a, const Ball& b) {
  Ball y = blank();
  const std::size_t kept = mark();
  long double margin = 0;
  apply(y, op, {a, b, {}}, margin);
  release(kept);
  return y;
}

}  // namespace plumbline::exact_build
