// Exact numbers and linear systems against Boost's own rationals, which do not use GMP.
#include "oracle/exact.hpp"

#include <gtest/gtest.h>

#include <boost/multiprecision/cpp_int.hpp>
#include <cfloat>
#include <limits>
#include <stdexcept>

#include "oracle/linear.hpp"
#include "tests/oracle/support.hpp"

namespace plumbline::oracle::testing {
namespace {

namespace mp = boost::multiprecision;
using Rational = mp::number<mp::cpp_rational_backend, mp::et_off>;
using Table = std::vector<std::vector<Rational>>;

Rational power(long exponent) {
  const Rational whole(mp::cpp_int(mp::cpp_int(1) << std::labs(exponent)));
  return exponent < 0 ? 1 / whole : whole;
}

Rational rational(long double x) {
  int exponent = 0;
  const long double digits = std::ldexp(std::frexp(std::fabs(x), &exponent), 64);
  const Rational size = Rational(static_cast<std::uint64_t>(digits)) * power(exponent - 64);
  return x < 0 ? -size : size;
}

Rational rational(Exact rest) {
  Rational sum;
  while (!rest.is_zero()) {
    const auto leading = static_cast<double>(rest.times_power_of_two(-rest.binade()).approximate());
    sum += rational(leading * 1.0L) * power(rest.binade());
    rest = rest - Exact(leading).times_power_of_two(rest.binade());
  }
  return sum;
}

Rational rational(const Ratio& x) { return rational(x.numerator()) / rational(x.denominator()); }

TEST(Exact, ArithmeticAgreesWithRationals) {
  Random random;
  for (int i = 0; i < 300; ++i) {
    const int spread = i % 10 == 0 ? 1000 : 40;
    const auto draw = [&] { return random.number(random.between(-spread, spread), 1 + i % 64); };
    const long double a = draw();
    const long double b = draw();
    const long double c = draw();

    const Exact got = (Exact(a) - b) * (Exact(c) + a) + -Exact(b);
    const Rational right = (rational(a) - rational(b)) * (rational(c) + rational(a)) - rational(b);
    ASSERT_EQ(rational(got), right);
    ASSERT_EQ(got.sign(), right.sign());
    ASSERT_EQ(Exact(a) < Exact(b), a < b);
    ASSERT_LE(abs(rational(got.approximate()) - right), abs(right) * power(-63));
  }
}

/// Runs of ones, which carry and borrow across every limb, in and beyond the inline storage.
TEST(Exact, CarriesAcrossLimbs) {
  const auto ones = [](long bits) { return Exact(1).times_power_of_two(bits) - 1; };
  for (const long first : {1, 63, 64, 65, 127, 128, 129, 320, 384, 385}) {
    for (const long second : {1, 64, 127, 128, 384}) {
      for (const long shift : {0, 1, 63, 64, 65, 128}) {
        const Exact a = ones(first).times_power_of_two(shift);
        const Exact b = ones(second);
        const Rational x = (power(first) - 1) * power(shift);
        const Rational y = power(second) - 1;
        ASSERT_EQ(rational(a + b), x + y);
        ASSERT_EQ(rational(a - b), x - y);
        ASSERT_EQ(rational(b - a), y - x);
        ASSERT_EQ(rational(-a * b), -x * y);
      }
    }
  }
}

TEST(Exact, AssignsBetweenShortAndLong) {
  const Exact longer = Exact(0x1p1000L) + 1;
  Exact x = longer;
  x = Exact(3);
  EXPECT_EQ(x.approximate(), 3);
  x = longer - 0x1p1000L;
  const Exact copy = x;
  EXPECT_EQ(copy.approximate(), 1);
  x = longer;
  EXPECT_EQ((x - 0x1p1000L).approximate(), 1);
}

TEST(Exact, KeepsTheEndsOfTheRange) {
  for (const long double x : {LDBL_MAX, -LDBL_MIN, LDBL_TRUE_MIN, 1.0L * DBL_TRUE_MIN}) {
    EXPECT_EQ(Exact(x).approximate(), x);
    EXPECT_EQ(Exact(x).binade(), std::ilogb(x) + 1);
  }
  EXPECT_EQ((Exact(DBL_MAX) + DBL_TRUE_MIN - DBL_MAX).approximate(), DBL_TRUE_MIN);
}

TEST(Exact, ZeroHasNoSign) {
  EXPECT_EQ(Exact(-0.0).sign(), 0);
  EXPECT_EQ((Exact(3) - 3).sign(), 0);
  EXPECT_EQ((Exact() - 3).approximate(), -3);
  EXPECT_FALSE(std::signbit((-Exact()).approximate()));
}

TEST(Exact, RefusesWhatIsNoNumber) {
  EXPECT_THROW(Exact{std::numeric_limits<double>::infinity()}, std::domain_error);
  EXPECT_THROW(Exact{std::numeric_limits<double>::quiet_NaN()}, std::domain_error);
  EXPECT_THROW(Ratio(1) / Ratio(0), std::domain_error);
}

TEST(Ratio, ArithmeticAgreesWithRationals) {
  Random random;
  const auto draw = [&] { return Exact(random.number(random.between(-60, 60))); };
  for (int i = 0; i < 100; ++i) {
    const Ratio a{draw(), draw()};
    const Ratio b{draw(), draw()};
    const Rational x = rational(a);
    const Rational y = rational(b);

    ASSERT_EQ(rational(a + b), x + y);
    ASSERT_EQ(rational(a - b), x - y);
    ASSERT_EQ(rational(a * b), x * y);
    ASSERT_EQ(rational(a / b), x / y);
    ASSERT_EQ(a < b, x < y);
    ASSERT_EQ(a.sign(), x.sign());
    ASSERT_LE(abs(rational(a.approximate()) - x), abs(x) * power(-61));
  }
}

TEST(Ratio, NeedsNoReduction) {
  EXPECT_TRUE(Ratio(2, -6) == Ratio(-1, 3));
  EXPECT_EQ(Ratio(two_to(50000) * 3, two_to(50001)).approximate(), 1.5L);
}

struct Reduced {
  std::size_t rank = 0;
  Rational determinant = 1;
};

/// Gaussian elimination with division, over the first `columns` columns.
Reduced reduce(Table rows, std::size_t columns) {
  Reduced result;
  for (std::size_t column = 0; column < columns; ++column) {
    std::size_t pivot = result.rank;
    while (pivot < rows.size() && rows[pivot][column] == 0) {
      ++pivot;
    }
    if (pivot == rows.size()) {
      result.determinant = 0;
      continue;
    }

    result.determinant *= pivot == result.rank ? rows[pivot][column] : -rows[pivot][column];
    std::swap(rows[pivot], rows[result.rank]);
    const auto& top = rows[result.rank++];
    for (std::size_t i = result.rank; i < rows.size(); ++i) {
      const Rational factor = rows[i][column] / top[column];
      for (std::size_t j = 0; j < columns; ++j) {
        rows[i][j] -= factor * top[j];
      }
    }
  }
  return result;
}

/// Few values, so that many matrices are singular.
std::pair<Matrix, Table> draw_matrix(Random& random, std::size_t rows, std::size_t columns) {
  std::pair<Matrix, Table> both{Matrix(rows), Table(rows)};
  for (std::size_t i = 0; i < rows; ++i) {
    const long double scale = random.number(random.between(-9, 9), 8);
    for (std::size_t j = 0; j < columns; ++j) {
      const long double entry = scale * random.between(-1, 1);
      both.first[i].emplace_back(entry);
      both.second[i].push_back(rational(entry));
    }
  }
  return both;
}

TEST(Linear, DeterminantAgreesWithElimination) {
  Random random;
  for (std::size_t i = 0; i < 400; ++i) {
    const std::size_t size = 1 + i % 4;
    const auto [matrix, table] = draw_matrix(random, size, size);
    ASSERT_EQ(rational(determinant(matrix)), reduce(table, size).determinant);
  }
}

void expect_satisfied(const Table& table, const Solution& solution) {
  for (const auto& row : table) {
    Rational sum;
    for (std::size_t j = 0; j < solution.values.size(); ++j) {
      sum += row[j] * rational(solution.values[j].at(0));
    }
    EXPECT_EQ(sum, row.back());
  }
}

TEST(Linear, SolveFindsRankConsistencyAndValues) {
  Random random;
  int seen[2][2] = {};
  for (std::size_t i = 0; i < 800; ++i) {
    const std::size_t unknowns = 1 + i % 4;
    const auto [matrix, table] = draw_matrix(random, 1 + i / 4 % 4, unknowns + 1);
    const Solution solution = solve(matrix, unknowns);
    const bool full = solution.rank == unknowns;

    ASSERT_EQ(solution.rank, reduce(table, unknowns).rank);
    ASSERT_EQ(solution.consistent, reduce(table, unknowns + 1).rank == solution.rank);
    ASSERT_EQ(solution.values.size(), full ? unknowns : 0);
    if (full && solution.consistent) {
      expect_satisfied(table, solution);
    }
    ++seen[full ? 1 : 0][solution.consistent ? 1 : 0];
  }
  EXPECT_GT(std::min({seen[0][0], seen[0][1], seen[1][0], seen[1][1]}), 20);
}

TEST(Linear, SeveralRightHandSidesGiveAnInverse) {
  const Solution inverse = solve({{0, 3, 1, 0}, {2, 1, 0, 1}}, 2);
  const std::vector<std::vector<Ratio>> right{{Ratio(-1, 6), Ratio(1, 2)}, {Ratio(1, 3), Ratio()}};
  EXPECT_TRUE(inverse.values == right);
}

TEST(Linear, VectorProducts) {
  const Vector<3> a{1, 2, 3};
  const Vector<3> b{-4, 5, 7};
  EXPECT_TRUE(cross(a, b) == (Vector<3>{-1, -19, 13}));
  EXPECT_TRUE(dot(a + b, a - b) == Exact(-76));
  EXPECT_TRUE(cross(Vector<2>{1, 2}, Vector<2>{3, 4}) == Exact(-2));
  EXPECT_TRUE(point_at(a, b, Ratio(1, 3))[0] == Ratio(-1, 3));
  EXPECT_EQ(norm(Vector<2>{3, 4} * Exact(0x1p1000)), 0x5p1000L);
}

}  // namespace
}  // namespace plumbline::oracle::testing
