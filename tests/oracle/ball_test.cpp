// Enclosures against MPFR at a far higher precision.
#include "oracle/ball.hpp"

#include <gtest/gtest.h>

#include <functional>

#include "tests/oracle/support.hpp"

namespace plumbline::oracle::testing {
namespace {

constexpr long reference_bits = 3000;

::testing::AssertionResult encloses(const Ball& ball, Real& truth) {
  Real gap(ball.midpoint(), reference_bits);
  mpfr_sub(gap, gap, truth, MPFR_RNDN);
  mpfr_abs(gap, gap, MPFR_RNDN);
  if (mpfr_number_p(gap) != 0 && mpfr_cmp_ld(gap, ball.radius()) <= 0) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure()
         << "off by " << mpfr_get_ld(gap, MPFR_RNDU) << " with radius " << ball.radius();
}

/// Operands have more bits than the balls, so each operation inherits a radius.
template <class Operation, class Reference>
void compare(Operation operation, Reference reference) {
  Random random;
  Real truth(reference_bits);
  for (int i = 0; i < 300; ++i) {
    const long bits = random.between(8, 80);
    const Exact a = std::fabs(random.number(random.between(-12, 12), 64));
    const Exact b = i % 3 == 0 ? a + random.number(-30) : random.number(random.between(-12, 12));

    reference(truth, Real(a, reference_bits), Real(b, reference_bits), MPFR_RNDN);
    const Ball got = operation(Ball(a, bits), Ball(b, bits));
    ASSERT_TRUE(encloses(got, truth)) << "case " << i;
    ASSERT_TRUE(std::isfinite(got.radius())) << "case " << i;
  }
}

template <class Operation, class Reference>
void compare_unary(Operation operation, Reference reference) {
  compare([&](const Ball& a, const Ball&) { return operation(a); },
          [&](mpfr_ptr out, mpfr_ptr a, mpfr_ptr, mpfr_rnd_t mode) { reference(out, a, mode); });
}

TEST(Ball, EnclosesArithmetic) {
  compare(std::plus(), mpfr_add);
  compare(std::minus(), mpfr_sub);
  compare(std::multiplies(), mpfr_mul);
  compare(std::divides(), mpfr_div);
  compare_unary(std::negate(), mpfr_neg);
}

TEST(Ball, EnclosesRootsAndTrigonometry) {
  compare_unary([](const Ball& a) { return sqrt(a); }, mpfr_sqrt);
  compare_unary([](const Ball& a) { return sin(a); }, mpfr_sin);
  compare_unary([](const Ball& a) { return cos(a); }, mpfr_cos);
  compare([](const Ball& y, const Ball& x) { return atan2(y, x); }, mpfr_atan2);
}

TEST(Ball, HugeAngleKeepsItsDigits) {
  Real truth(reference_bits);
  mpfr_sin(truth, Real(1e300, 64), MPFR_RNDN);
  const Ball sine = sin(Ball(1e300, 128));
  EXPECT_TRUE(encloses(sine, truth));
  EXPECT_LT(sine.radius(), 0x1p-126L);
  EXPECT_EQ(static_cast<double>(sine.midpoint().approximate()), -0.8178819121159085);
}

TEST(Ball, HugeRoundedAngleSaysNothing) { EXPECT_GE(sin(Ball(Exact(1e300) + 1, 128)).radius(), 2); }

/// Its midpoint is 0 and its value 2^-100.
Ball cancelled() { return Ball(two_to(-100) + 1, 64) - Ball(1, 64); }

TEST(Ball, DivisorThatMayBeZeroGivesNoBound) {
  const Ball one(1, 64);
  const Ball unknown = one / (cancelled() + Ball(two_to(-70), 64));
  for (const Ball& ball : {unknown, one / cancelled(), one / Ball(0, 64), unknown * Ball(0, 64),
                           sqrt(unknown), atan2(cancelled(), cancelled())}) {
    EXPECT_TRUE(std::isinf(ball.radius()));
  }
}

TEST(Ball, MidpointBelowZeroStillEncloses) {
  const Ball small = cancelled() - Ball(two_to(-100) - two_to(-120), 64);
  ASSERT_LT(small.midpoint().sign(), 0);

  Real truth(two_to(-60), reference_bits);
  EXPECT_TRUE(encloses(sqrt(small), truth));
  mpfr_atan2(truth, Real(two_to(-120), 64), Real(-1, 64), MPFR_RNDN);
  EXPECT_TRUE(encloses(atan2(small, Ball(-1, 64)), truth));
}

TEST(Ball, RadiusDoesNotUnderflowToZero) {
  const Ball tiny(two_to(-9000), 64);
  Real truth(two_to(-18100), reference_bits);
  EXPECT_TRUE(encloses(cancelled() * tiny * tiny, truth));
}

TEST(Ball, ExactResultsHaveNoRadius) {
  const Ball five = sqrt(Ball(3, 64) * Ball(3, 64) + Ball(16, 64));
  EXPECT_TRUE(five.midpoint() == Exact(5));
  EXPECT_EQ(five.radius(), 0);
}

TEST(Ball, RadiusShrinksAsBitsRise) {
  for (long bits = 64; bits <= 8192; bits *= 2) {
    const Ball root = sqrt(Ball(2, bits));
    const Ball angle = atan2(sin(root), cos(root)) / root;
    EXPECT_LT(angle.radius(), std::scalbln(1.0L, 8 - bits));
    EXPECT_TRUE(abs(angle.midpoint() - 1) <= Exact(angle.radius()));
  }
}

}  // namespace
}  // namespace plumbline::oracle::testing
