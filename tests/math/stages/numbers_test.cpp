// Each stage's numbers: the error bounds hold, and the last stage is exact.
#include "math/exact/stages.hpp"
#include "tests/math/support.hpp"

namespace plumbline::testing {
namespace {

using exact::round_truncated;
using exact::Wide;
using exact::WideInput;
using Big = exact::Big<2048>;
using Inputs = std::array<double, 6>;

/// Two vectors that are parallel but for their last `i % 53` bits.
Inputs cancelling(Random& random, int i) {
  Inputs x{};
  const double factor = i % 2 == 0 ? 1 : 3 * random.real();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    x[axis] = std::ldexp(random.real(), random.between(-8, 8));
    x[axis + 3] = x[axis] * factor * (1 + std::ldexp(random.real(), -(i % 53)));
  }
  return x;
}

/// Polynomials of degree 2 to 6 that use every pairing of inputs and computed values.
template <class Lift>
auto polynomials(const Inputs& x, Lift lift) {
  const exact::V3 a{lift(x[0]), lift(x[1]), lift(x[2])};
  const exact::V3 b{lift(x[3]), lift(x[4]), lift(x[5])};
  const auto normal = cross(a, b);
  const auto zero = dot(normal, a - b);
  return std::tuple{normal.x, dot(normal, b), dot(a, a) * dot(b, b) - dot(a, b) * dot(a, b),
                    zero * zero, dot(normal, normal)};
}

template <int D, int K>
std::pair<Big, Big> enclosure(exact::Plain<D, K> x) {
  return {Big(x.value), Big(x.error())};
}

std::pair<Big, Big> enclosure(Wide x) {
  return {Big(x.high) + Big(x.low), Big(x.error * exact::bound_slack)};
}

template <class Number>
bool encloses(const Number& x, const Big& truth) {
  const auto [middle, radius] = enclosure(x);
  return (radius - absolute(middle - truth)).sign() >= 0;
}

const auto to_plain = [](double x) { return exact::plain(x); };
const auto to_wide = [](double x) { return WideInput{x}; };
const auto to_big = [](double x) { return Big(x); };

template <class Lift>
void expect_enclosures(Lift lift) {
  Random random;
  for (int i = 0; i < 10000; ++i) {
    const Inputs x = cancelling(random, i);
    const auto got = polynomials(x, lift);
    const auto truth = polynomials(x, to_big);
    ASSERT_TRUE(encloses(std::get<0>(got), std::get<0>(truth))) << "case " << i;
    ASSERT_TRUE(encloses(std::get<1>(got), std::get<1>(truth))) << "case " << i;
    ASSERT_TRUE(encloses(std::get<2>(got), std::get<2>(truth))) << "case " << i;
    ASSERT_TRUE(encloses(std::get<3>(got), std::get<3>(truth))) << "case " << i;
    ASSERT_TRUE(encloses(std::get<4>(got), std::get<4>(truth))) << "case " << i;
  }
}

TEST(Plain, BoundHoldsUnderCancellation) { expect_enclosures(to_plain); }

TEST(Wide, BoundHoldsUnderCancellation) { expect_enclosures(to_wide); }

TEST(Wide, QuotientAndRootBoundsHoldUnderCancellation) {
  Random random;
  int checked = 0;
  for (int i = 0; i < 10000; ++i) {
    const Inputs x = cancelling(random, i);
    const auto wide = polynomials(x, to_wide);
    const auto truth = polynomials(x, to_big);
    const auto quotient = exact::safe_quotient(std::get<2>(wide), std::get<0>(wide));
    if (!quotient || std::get<4>(wide).high <= 0) {
      continue;
    }

    const auto [middle, radius] = enclosure(*quotient);
    const Big& divisor = std::get<0>(truth);
    ASSERT_GE((radius * absolute(divisor) - absolute(middle * divisor - std::get<2>(truth))).sign(),
              0);

    const auto [root, reach] = enclosure(exact::square_root(std::get<4>(wide)));
    ASSERT_GE(((root + reach) * (root + reach) - std::get<4>(truth)).sign(), 0);
    ASSERT_LE(((root - reach) * absolute(root - reach) - std::get<4>(truth)).sign(), 0);
    ++checked;
  }
  EXPECT_GT(checked, 9000);
}

/// The rounding test may decline, but must do so neither always nor too seldom.
template <class T, class Lift>
void expect_rounding_is_right_or_declined(Lift lift) {
  Random random;
  int answered = 0;
  for (int i = 0; i < 5000; ++i) {
    const Inputs x = cancelling(random, i);
    const auto answers = [](const auto& p) {
      return std::array{exact::rounded_value<T>(std::get<2>(p)),
                        exact::rounded_quotient<T>(std::get<2>(p), std::get<0>(p)),
                        exact::rounded_root<T>(std::get<2>(p), std::get<4>(p))};
    };
    const auto truth = polynomials(x, to_big);
    if (std::get<0>(truth).sign() == 0) {
      continue;
    }

    const auto got = answers(polynomials(x, lift));
    const auto right = answers(truth);
    for (std::size_t j = 0; j < got.size(); ++j) {
      ASSERT_TRUE(!got[j] || got[j] == right[j]) << "case " << i << ", answer " << j;
      answered += got[j] ? 1 : 0;
    }
  }
  EXPECT_GT(answered, 1500);
}

TEST(Plain, RoundsRightOrDeclines) { expect_rounding_is_right_or_declined<float>(to_plain); }

TEST(Wide, RoundsRightOrDeclines) {
  expect_rounding_is_right_or_declined<float>(to_wide);
  expect_rounding_is_right_or_declined<double>(to_wide);
}

TEST(Wide, DeclinesADoubtfulTie) {
  EXPECT_EQ(exact::rounded_value<double>(Wide{1, 0x1p-53, 0}), 1.0);
  EXPECT_FALSE(exact::rounded_value<double>(Wide{1, 0x1p-53, 0x1p-200}));
  EXPECT_FALSE(exact::rounded_value<double>(Wide{1, -0x1p-54, 0x1p-200}));
  EXPECT_FALSE(exact::rounded_value<float>(Wide{1 + 0x1p-24, 0, 0x1p-200}));
}

TEST(Wide, APowerOfTwoKeepsATie) {
  const Wide tie{1, 0x1p-53, 0};
  EXPECT_EQ(exact::rounded_value<double>(tie * WideInput{-4}), -4.0);
  EXPECT_EQ(exact::rounded_quotient<double>(tie, WideInput{-4}), -0.25);
  EXPECT_FALSE(exact::rounded_quotient<double>(tie, Wide{4, 0, 0x1p-200}));
  EXPECT_FALSE(exact::rounded_quotient<double>(tie, Wide{4, -0x1p-200, 0}));
}

TEST(Wide, AQuotientThatUnderflowsIsNotExact) {
  EXPECT_GT(exact::safe_quotient(Wide{1, 0x1p-800, 0}, WideInput{0x1p700}).value().error, 0);
}

TEST(Wide, ADivisorsErrorThatUnderflowsStillCounts) {
  EXPECT_GT(exact::safe_quotient(WideInput{0x3p-300}, Wide{0x3p400, 0, 0x1p-800}).value().error, 0);
}

TEST(Wide, ARootWhoseStepUnderflowsIsNotExact) {
  EXPECT_GT(square_root(Wide{0x1p600, 0x1p-900, 0}).error, 0);
  EXPECT_EQ(square_root(Wide{0x1p600, 0, 0}).error, 0);
}

TEST(Wide, DotPlusKeepsItsPrecisionUnderCancellation) {
  Random random;
  for (int i = 0; i < 10000; ++i) {
    const Inputs x = cancelling(random, i);
    const double offset = -(x[0] * x[4] + x[1] * x[5] + x[2] * x[3]);
    const auto height = [&](auto lift) {
      return dot_plus(exact::V3{lift(x[0]), lift(x[1]), lift(x[2])},
                      exact::V3{lift(x[4]), lift(x[5]), lift(x[3])}, lift(offset));
    };
    const Wide got = height(to_wide);
    ASSERT_TRUE(encloses(got, height(to_big))) << "case " << i;
    ASSERT_LE(got.error, 0x1p-80 * std::fabs(got.high)) << "case " << i;
  }
}

SCALAR_SUITE(LastStage);

/// `quarters` / 4 times 2^place, rounded.
template <class T>
T round_quarters(std::uint64_t quarters, int place, bool inexact = false) {
  const int shift = std::countl_zero(quarters) - 1;
  return round_truncated<T>({quarters << shift, place - 2 - shift, false, inexact});
}

TYPED_TEST(LastStage, TiesGoToEven) {
  using T = TypeParam;
  constexpr int digits = std::numeric_limits<T>::digits;
  constexpr std::uint64_t one = std::uint64_t{2} << digits;
  EXPECT_EQ(round_quarters<T>(one + 2, 1 - digits), 1);
  EXPECT_EQ(round_quarters<T>(one + 2, 1 - digits, true), 1 + epsilon<T>);
  EXPECT_EQ(round_quarters<T>(one + 5, 1 - digits, true), 1 + epsilon<T>);
  EXPECT_EQ(round_quarters<T>(one + 6, 1 - digits), 1 + 2 * epsilon<T>);
  EXPECT_EQ(round_truncated<T>({std::uint64_t{3} << 61, -61, true, false}), -3);
}

TYPED_TEST(LastStage, SubnormalsRoundOnce) {
  using T = TypeParam;
  const int place = std::ilogb(least<T>);
  EXPECT_EQ(round_quarters<T>(1, place, true), 0);
  EXPECT_EQ(round_quarters<T>(2, place), 0);
  EXPECT_EQ(round_quarters<T>(2, place, true), least<T>);
  EXPECT_EQ(round_quarters<T>(6, place), 2 * least<T>);
  EXPECT_EQ(round_quarters<T>(10, place), 2 * least<T>);
  EXPECT_EQ(round_quarters<T>(10, place, true), 3 * least<T>);
  EXPECT_EQ(round_quarters<T>(3, place - 9000), 0);
}

TYPED_TEST(LastStage, OverflowStartsAtTheTie) {
  using T = TypeParam;
  using Limits = std::numeric_limits<T>;
  constexpr std::uint64_t top = std::uint64_t{4} << Limits::digits;
  constexpr int place = Limits::max_exponent - Limits::digits;
  EXPECT_EQ(round_quarters<T>(top - 3, place, true), largest<T>);
  EXPECT_EQ(round_quarters<T>(top - 2, place), infinity<T>);
  EXPECT_EQ(round_quarters<T>(top, place + 9000), infinity<T>);
}

TYPED_TEST(LastStage, QuotientAndRootAgreeWithTheHardware) {
  using T = TypeParam;
  Random random;
  const auto draw = [&] {
    const int exponent = random.between(std::ilogb(least<T>) + 20, std::ilogb(largest<T>));
    return static_cast<T>(std::ldexp(random.real(), exponent));
  };
  for (int i = 0; i < 3000; ++i) {
    const T a = draw();
    const T b = draw();
    ASSERT_EQ(exact::rounded_quotient<T>(Big(a), Big(b)), a / b);
    ASSERT_EQ(exact::rounded_value<T>(Big(a) * Big(b)), a * b);
    ASSERT_EQ(exact::rounded_root<T>(absolute(Big(a)), Big(1)), std::sqrt(std::fabs(a)));
  }
}

template <class T, int Degree>
void expect_widest_span_fits() {
  using Number = exact::Big<exact::big_width<T>(Degree)>;
  const Number sum = Number(largest<T>) + Number(least<T>);
  Number power(1);
  for (int i = 1; i < Degree; ++i) {
    power = power * sum;
  }

  const Number full = power * sum;
  EXPECT_EQ(full.binade(), Degree * std::numeric_limits<T>::max_exponent);
  EXPECT_EQ(exact::rounded_quotient<T>(full, power), largest<T>);
  EXPECT_EQ(exact::rounded_quotient<T>(full - power * Number(largest<T>), -power), -least<T>);
  EXPECT_EQ(exact::rounded_root<T>(full + full, full), std::sqrt(T{2}));
}

TYPED_TEST(LastStage, WidestSpanFits) {
  expect_widest_span_fits<TypeParam, 2>();
  expect_widest_span_fits<TypeParam, 3>();
  expect_widest_span_fits<TypeParam, 4>();
  expect_widest_span_fits<TypeParam, 6>();
}

/// g++ 12 at -O2 drops both roundings unless it is given -fno-tree-slp-vectorize.
[[gnu::noinline]] void round_pair(double* pair) {
  pair[0] = static_cast<float>(pair[0]);
  pair[1] = static_cast<float>(pair[1]);
}

TEST(CompileOptions, KeepThePairedRoundingToFloat) {
  const volatile double tenth = 0.1;
  double pair[2] = {tenth, 2 * tenth};
  round_pair(pair);
  EXPECT_EQ(pair[0], 0x1.99999ap-4);
  EXPECT_EQ(pair[1], 0x1.99999ap-3);
}

}  // namespace
}  // namespace plumbline::testing
