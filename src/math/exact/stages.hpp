// Runs one formula through the exact stages, cheapest first, until one is sure of every sign and
// every rounding.
//
//   Stage  Number                                     Decides
//   plain  a double with a forward error bound        most signs, and most roundings to float
//   wide   a double-double and what it has discarded  roundings to double; zeros and ties of
//                                                     input with few bits
//   big    a long integer times a power of two        everything
//
// The first two are filters, and run only where nothing can underflow or overflow (extent.hpp).
// simd/single.hpp and predicates.hpp put faster filters in front of all three. A filter whose bound
// was too small would be wrong rarely and silently, so tests/proofs proves the bounds.
//
// A kernel is a struct with the `degree` of its polynomials and a static `run(stage, inputs...)`.
// It lifts its inputs into the stage's numbers, computes with +, - and *, and asks the stage for
// signs and rounded numbers. A stage that cannot answer returns a placeholder and remembers that it
// failed, so a kernel has no error handling of its own. A kernel may say that it is `homogeneous`:
// all the terms of each sum have one degree.
//
// A structural zero is a sum in which every term has a factor of exactly zero, such as x - x. Its
// error bound is zero too. A zero that comes from cancellation has a bound around it, and passes no
// rounding test. So kernels choose forms in which axis-aligned input and shared points give
// structural zeros. The tests require that under 0.1% of such input reaches the big stage.
#pragma once

#include <optional>
#include <plumbline/types.hpp>

#include "math/compiler.hpp"
#include "math/exact/big.hpp"
#include "math/exact/extent.hpp"
#include "math/exact/plain.hpp"
#include "math/exact/vector.hpp"
#include "math/exact/wide.hpp"

namespace plumbline::exact {

enum class StageName : std::uint8_t { refused, plain, wide, big };

/// `Input` is the stage's type for an input number.
template <class T, class Input, int MaxDegree>
class Stage {
 public:
  [[nodiscard]] bool sure() const { return sure_; }
  [[nodiscard]] bool overflowed() const { return overflowed_; }

  static Input lift(T x) {
    if constexpr (std::is_same_v<Input, Plain<1, 0>>) {
      return plain(x);
    } else {
      return Input{static_cast<double>(x)};
    }
  }

  static V2<Input> lift(const Vec2<T>& v) { return {lift(v.x), lift(v.y)}; }
  static V3<Input> lift(const Vec3<T>& v) { return {lift(v.x), lift(v.y), lift(v.z)}; }

  template <class N>
  int sign(const N& x) {
    check_degree<N>();
    if (surely_nonzero(x)) {
      return leading_sign(x);
    }
    sure_ = sure_ && surely_zero(x);
    return 0;
  }

  /// One component that is surely not zero settles it, however doubtful the others are.
  template <class N>
  bool is_zero(const V3<N>& v) {
    check_degree<N>();
    if (surely_nonzero(v.x) || surely_nonzero(v.y) || surely_nonzero(v.z)) {
      return false;
    }
    return sign(v.x) == 0 && sign(v.y) == 0 && sign(v.z) == 0;
  }

  template <class N>
  T rounded(const N& x) {
    check_degree<N>();
    return accept(rounded_value<T>(x));
  }

  template <class N, class D>
  T quotient(const N& numerator, const D& denominator) {
    check_degree<N, D>();
    return accept(rounded_quotient<T>(numerator, denominator));
  }

  template <class N, class D>
  Vec2<T> point(const V2<N>& numerator, const D& denominator) {
    return {quotient(numerator.x, denominator), quotient(numerator.y, denominator)};
  }

  template <class N, class D>
  Vec3<T> point(const V3<N>& numerator, const D& denominator) {
    return {quotient(numerator.x, denominator), quotient(numerator.y, denominator),
            quotient(numerator.z, denominator)};
  }

  /// sqrt(numerator / denominator).
  template <class N, class D>
  T root(const N& numerator, const D& denominator) {
    check_degree<N, D>();
    return accept(rounded_root<T>(numerator, denominator));
  }

  /// A positive multiple of `v`, within direction_accuracy<T> and one rounding. Zero only if v is.
  template <class N>
  V3<double> direction(const V3<N>& v) {
    check_degree<N>();
    const auto result = accurate_direction<T>(v);
    sure_ = sure_ && result.has_value();
    return result.value_or(V3<double>{});
  }

 private:
  /// The plain stage's types carry their degree, so the compiler checks what a kernel declares.
  template <class... Numbers>
  static constexpr void check_degree() {
    if constexpr (std::is_same_v<Input, Plain<1, 0>>) {
      static_assert(((Numbers::degree <= MaxDegree) && ...), "the kernel's degree is too low");
    }
  }

  T accept(std::optional<T> number) {
    const T value = number.value_or(0);
    sure_ = sure_ && number.has_value();
    overflowed_ = overflowed_ || !is_finite(value);
    return plus_zero(value);
  }

  bool sure_ = true;
  bool overflowed_ = false;
};

template <class N>
bool surely_zero(const V3<N>& v) {
  return surely_zero(v.x) && surely_zero(v.y) && surely_zero(v.z);
}

template <class Result>
struct Staged {
  Result result;
  StageName stage;
};

template <class Kernel, class T, class Input, class... Inputs>
auto attempt(const Inputs&... inputs) {
  Stage<T, Input, Kernel::degree> stage;
  auto result = Kernel::run(stage, inputs...);

  if constexpr (requires { result.kind; }) {
    if (stage.overflowed()) {
      result = {};
      result.kind = Kind::out_of_range;
    }
  }
  return stage.sure() ? std::optional(result) : std::nullopt;
}

/// Out of line, so that the usual path does not pay for these stages' stack and registers.
template <class Kernel, class T, class... Inputs>
PLUMBLINE_FLATTEN PLUMBLINE_NOINLINE auto attempt_wide(const Inputs&... inputs) {
  return attempt<Kernel, T, WideInput>(inputs...);
}

template <class Kernel, class T, unsigned Width = big_width<T>(Kernel::degree), class... Inputs>
PLUMBLINE_COLD PLUMBLINE_NOINLINE auto attempt_big(const Inputs&... inputs) {
  return *attempt<Kernel, T, Big<Width>>(inputs...);
}

template <class Kernel, class T, class... Inputs>
PLUMBLINE_FLATTEN auto attempt_plain(const Inputs&... inputs) {
  return attempt<Kernel, T, Plain<1, 0>>(inputs...);
}

/// Input that is not finite gives an all-zero result, which reads as `invalid`, 0 or false.
template <class Kernel, class T, class... Inputs>
auto staged(const Inputs&... inputs) {
  using Answer = Staged<decltype(attempt_big<Kernel, T>(inputs...))>;
  const Extent<T> extent(inputs...);

  if (extent.template safe<Kernel::degree>()) {
    if (const auto result = attempt_plain<Kernel, T>(inputs...)) {
      return Answer{*result, StageName::plain};
    }
    if (const auto result = attempt_wide<Kernel, T>(inputs...)) {
      return Answer{*result, StageName::wide};
    }
  }

  if (!extent.finite()) {
    return Answer{{}, StageName::refused};
  }

  // Most of a wide number's time goes to clearing and copying it. If all the terms of each sum have
  // one degree, the width follows from the inputs' spread, whatever their scale.
  if constexpr (requires { requires Kernel::homogeneous; }) {
    if (needed_width(Kernel::degree, extent.bits()) <= narrow_width) {
      return Answer{attempt_big<Kernel, T, narrow_width>(inputs...), StageName::big};
    }
  }
  return Answer{attempt_big<Kernel, T>(inputs...), StageName::big};
}

}  // namespace plumbline::exact
