// The templates of arithmetic.hpp.
#pragma once

#include <algorithm>
#include <cmath>

namespace plumbline::exact_build {

template <class T>
T nearest_to(const Ball& y) {
  if (!y.is_finite()) {
    return static_cast<T>(y.approximate());
  }
  if constexpr (std::is_same_v<T, float>) {
    return mpfr_get_flt(&y.mid, MPFR_RNDN);
  } else if constexpr (std::is_same_v<T, double>) {
    return mpfr_get_d(&y.mid, MPFR_RNDN);
  } else {
    return mpfr_get_ld(&y.mid, MPFR_RNDN);
  }
}

template <class T>
bool fits_type(const Ball& y) {
  using Limits = std::numeric_limits<T>;
  return !mpfr_regular_p(&y.mid) ||
         (y.radius == 0 && mpfr_min_prec(&y.mid) <= Limits::digits &&
          y.mid._mpfr_exp >= Limits::min_exponent && y.mid._mpfr_exp <= Limits::max_exponent);
}

/// Whether the ordinary build does to this operation what no real arithmetic would.
constexpr bool is_about_the_type(Op op) { return op == Op::nextafter || op == Op::estimate; }

template <class T>
T as_the_type_does(Op op, T x, T toward) {
  constexpr int estimated_bits = 12;
  if (op == Op::nextafter) {
    return std::nextafter(x, toward);
  }
  int exponent = 0;
  const T digits = std::rint(std::ldexp(std::frexp(x, &exponent), estimated_bits));
  return std::ldexp(digits, exponent - estimated_bits);
}

template <class T>
Arithmetic::Box Arithmetic::unboxed(const T& x) {
  if (!is_live(x)) {
    const T plain = is_stale(x) ? std::numeric_limits<T>::quiet_NaN() : x;
    return {balls.of(plain), plain, no_step};
  }

  if (QuickBall ball{}; is_quick_ && quickly_unboxed(x, ball)) {
    return {balls.of(ball), ball.head, no_step};
  }

  const Box& box = boxes_[BoxBits<T>::handle_of(x) - first_handle_];
  return BoxBits<T>::is_negative(x) == std::signbit(box.rounded)
             ? box
             : Box{-box.exact, -box.rounded, box.step};
}

inline std::uint32_t Arithmetic::next_handle(SiteId site) {
  if (box_count_ == most_boxes) {
    stop(Status::too_many_numbers, site);
  }
  return first_handle_ + box_count_++;
}

template <class T>
T Arithmetic::boxed(SiteId site, const Box& box) {
  if (balls.is_full()) {
    stop(Status::too_many_numbers, site);
  }
  const std::uint32_t handle = next_handle(site);
  if (is_quick_) {
    const QuickBall ball = balls.narrowed(box.exact);
    quick_boxes_[handle - first_handle_] = ball.head < 0 ? -ball : ball;
  } else {
    boxes_.push_back(box);
  }
  return BoxBits<T>::box(handle, std::signbit(box.rounded));
}

template <class T>
[[gnu::always_inline]] inline bool Arithmetic::quickly_unboxed(const T& x, QuickBall& ball) const {
  const std::uint32_t handle = BoxBits<T>::handle_of(x);
  if (handle == 0) {
    ball = {static_cast<double>(x), 0, 0};
    return ball.is_in_range() && (sizeof x <= sizeof(double) || ball.head == x);
  }
  if (handle - first_handle_ >= box_count_) {
    return false;
  }

  const QuickBall& size = quick_boxes_[handle - first_handle_];
  const double sign = BoxBits<T>::is_negative(x) ? -1 : 1;
  ball = {sign * size.head, sign * size.tail, size.radius};
  return true;
}

template <class T>
[[gnu::always_inline]] inline T Arithmetic::quickly_stored(SiteId site, const QuickBall& y) {
  if (const auto plain = static_cast<T>(y.head); plain == y.head && y.tail == 0 && y.radius == 0) {
    return plain;
  }

  report.unrounded = false;
  const std::uint32_t handle = next_handle(site);
  const double sign = std::copysign(1.0, y.head);
  quick_boxes_[handle - first_handle_] = {sign * y.head, sign * y.tail, y.radius};
  return BoxBits<T>::box(handle, std::signbit(y.head));
}

template <class T>
T Arithmetic::stored(SiteId site, const Ball& y, std::size_t mark) {
  if (fits_type<T>(y)) {
    balls.release(mark);
    return nearest_to<T>(y);
  }

  report.unrounded = false;
  balls.release(mark);
  balls.blank();
  return boxed<T>(site, Box::of(y));
}

template <class T>
Ball Arithmetic::rounded_operand(SiteId site, const T& x) {
  const Box box = unboxed(x);
  if (request_ != nullptr && request_->mode == Mode::traced) {
    return balls.of(box.rounded);
  }
  return !is_live(x) || is_promoted(site) ? box.exact : balls.of(nearest_to<T>(box.exact));
}

template <class To, class From>
To Arithmetic::exactly(SiteId site, Op op, const std::array<From, 3>& x) {
  const std::size_t mark = balls.mark();
  Ball y = balls.blank();
  Operands operands;
  bool finite = true;
  bool from_pole = false;
  for (unsigned i = 0; i < arity_of(op); ++i) {
    // An unused lane may hold anything, so this is an error only if something depends on it.
    if (is_stale(x[i])) {
      balls.release(mark);
      return BoxBits<To>::box(BoxBits<From>::handle_of(x[i]), false);
    }
    operands[i] = unboxed(x[i]).exact;
    finite = finite && operands[i].is_finite();
    from_pole = from_pole || (is_live(x[i]) && !operands[i].is_finite());
  }

  if (long double margin = 0; balls.apply(y, op, operands, margin)) {
    const auto left = static_cast<double>(operands[0].approximate());
    decide({site, false, false, static_cast<double>(margin), left, 0});
  }
  if (!y.is_finite()) {
    report.met_pole = report.met_pole || (finite && !y.is_nan() && !boxes_poles);
    report.site = report.site == no_site && y.is_nan() ? site : report.site;
  }
  report.unrounded = report.unrounded && !is_about_the_type(op);
  if (boxes_poles && mpfr_inf_p(&y.mid) && (finite || from_pole)) {
    return boxed<To>(site, Box::of(y));
  }
  return stored<To>(site, y, mark);
}

template <class To, class From>
To Arithmetic::rounding(SiteId site, Op op, const std::array<From, 3>& x) {
  const std::size_t mark = balls.mark();
  Ball y = balls.blank();
  Operands operands;
  for (unsigned i = 0; i < arity_of(op); ++i) {
    operands[i] = rounded_operand(site, x[i]);
  }

  long double margin = 0;
  balls.apply(y, op, operands, margin);
  if (sizeof(To) < sizeof(double) && is_promoted(site)) {
    mpfr_set_d(&y.mid, nearest_to<double>(y), MPFR_RNDN);
    y.radius = 0;
    return stored<To>(site, y, mark);
  }

  const To toward = op == Op::nextafter ? nearest_to<To>(operands[1]) : 0;
  const To result = nearest_to<To>(y);
  balls.release(mark);
  return is_about_the_type(op) ? as_the_type_does(op, result, toward) : result;
}

template <class T>
Step Arithmetic::step_of(SiteId site, Op op, const std::array<T, 3>& x, Operands& exact) {
  Step step{};
  step.site = site;
  step.op = op;
  step.from.fill(no_step);
  for (unsigned i = 0; i < arity_of(op); ++i) {
    const Box box = unboxed(x[i]);
    exact[i] = box.exact;
    step.operands[i] = box.rounded;
    step.from[i] = box.step;
  }
  return step;
}

template <class To, class From>
To Arithmetic::tracing(SiteId site, Op op, const std::array<From, 3>& x) {
  const To rounded = rounding<To>(site, op, x);
  if (std::none_of(x.begin(), x.begin() + arity_of(op),
                   [this](const From& operand) { return is_live(operand); })) {
    return rounded;
  }

  Ball y = balls.blank();
  const std::size_t mark = balls.mark();
  Operands operands;
  Step step = step_of(site, op, x, operands);
  step.digits = std::numeric_limits<To>::digits;
  step.rounded = rounded;

  long double margin = 0;
  balls.apply(y, op, operands, margin);
  const std::uint32_t place = record(step, y);
  balls.release(mark);
  return boxed<To>(site, {y, rounded, place});
}

template <class To, class From>
[[gnu::noinline]] To Arithmetic::slowly(SiteId site, Op op, const std::array<From, 3>& x) {
  if (mode() == Mode::exact) {
    return exactly<To>(site, op, x);
  }
  return mode() == Mode::rounded ? rounding<To>(site, op, x) : tracing<To>(site, op, x);
}

template <class To, class From>
To Arithmetic::operate(SiteId site, Op op, const std::array<From, 3>& x) {
  count_work(site);
  QuickBall a{}, b{}, y{};
  return is_quick_ && initialising == 0 && quickly_unboxed(x[0], a) && quickly_unboxed(x[1], b) &&
                 quick::apply(y, op, a, b)
             ? quickly_stored<To>(site, y)
             : slowly<To>(site, op, x);
}

template <class T>
bool Arithmetic::compare(SiteId site, std::uint32_t predicate, const T& a, const T& b) {
  count_work(site);
  QuickBall left{}, right{}, margin{};
  if (!(is_quick_ && initialising == 0 && quickly_unboxed(a, left) && quickly_unboxed(b, right) &&
        quick::apply(margin, Op::subtract, left, right))) {
    return compare_slowly(site, predicate, a, b);
  }
  const std::uint32_t order = margin.head == 0 ? equal : margin.head < 0 ? less : greater;
  return decide_comparison(
      {site, true, (order & predicate) != 0, margin.head, left.head, right.head});
}

template <class T>
bool Arithmetic::compare_slowly(SiteId site, std::uint32_t predicate, const T& a, const T& b) {
  if (is_exact() && (is_stale(a) || is_stale(b))) {
    stop(Status::stale, site);
  }

  const std::size_t mark = balls.mark();
  const Ball left = is_exact() ? unboxed(a).exact : rounded_operand(site, a);
  const Ball right = is_exact() ? unboxed(b).exact : rounded_operand(site, b);
  long double margin = 0;
  bool outcome = (order_of(left, right, margin) & predicate) != 0;

  if (is_exact()) {
    outcome = decide_comparison({site, true, outcome, static_cast<double>(margin),
                                 static_cast<double>(left.approximate()),
                                 static_cast<double>(right.approximate())});
  } else if (mode() == Mode::traced && (is_live(a) || is_live(b))) {
    Operands exact;
    Step step = step_of<T>(site, Op::compare, {a, b, 0}, exact);
    step.digits = std::numeric_limits<T>::digits;
    step.predicate = static_cast<std::uint8_t>(predicate);
    step.rounded = margin;
    step.outcome = outcome;
    step.exact_outcome = (order_of(exact[0], exact[1], margin) & predicate) != 0;
    record(step, balls.result_of(Op::subtract, exact[0], exact[1]));
  }
  balls.release(mark);
  return outcome;
}

template <class T>
long double Arithmetic::value_of(SiteId site, const T& x) {
  if (BoxBits<T>::handle_of(x) == 0) {
    return x;
  }
  if (is_exact() && is_stale(x)) {
    stop(Status::stale, site);
  }

  const std::size_t mark = balls.mark();
  const Ball value = is_exact() ? unboxed(x).exact : rounded_operand(site, x);
  const auto nearest = nearest_to<long double>(value);
  balls.release(mark);
  return nearest;
}

template <class T>
T Arithmetic::input(T given, const Ball& exact) {
  if (mode() == Mode::rounded) {
    return given;
  }
  if (mode() == Mode::exact) {
    report.unrounded = report.unrounded && fits_type<T>(exact);
    return fits_type<T>(exact) ? nearest_to<T>(exact) : boxed<T>(no_site, Box::of(exact));
  }

  Step step{};
  step.site = no_site;
  step.op = Op::input;
  step.from.fill(no_step);
  step.digits = std::numeric_limits<T>::digits;
  step.rounded = given;
  return boxed<T>(no_site, {exact, given, record(step, exact)});
}

template <class T>
Value Arithmetic::output(const T& x) {
  constexpr double sharp = std::numeric_limits<T>::epsilon() * 0x1p-16;
  if (BoxBits<T>::handle_of(x) == 0) {
    return {x, 0, no_step};
  }
  if (is_stale(x)) {
    stop(Status::stale, no_site);
  }

  if (QuickBall ball{}; is_quick_ && quickly_unboxed(x, ball)) {
    const double nearest = static_cast<T>(ball.head);
    report.met_pole = report.met_pole || std::isinf(nearest);
    imprecise = imprecise || ball.radius > sharp * std::fabs(ball.head);
    return {nearest, std::isinf(nearest) ? 0 : (ball.head - nearest) + ball.tail, no_step};
  }

  const Box box = unboxed(x);
  if (mode() == Mode::traced) {
    return {static_cast<double>(box.rounded), 0, box.step};
  }

  const auto nearest = static_cast<double>(nearest_to<T>(box.exact));
  report.met_pole = report.met_pole || std::isinf(nearest);
  const std::size_t mark = balls.mark();
  Ball rest = balls.blank();
  const Ball head = balls.of(nearest);
  mpfr_sub(&rest.mid, &box.exact.mid, &head.mid, MPFR_RNDN);
  balls.release(mark);

  imprecise = imprecise || box.exact.radius > sharp * box.exact.size();
  return {nearest, rest.is_finite() ? static_cast<double>(rest.approximate()) : 0, no_step};
}

}  // namespace plumbline::exact_build
