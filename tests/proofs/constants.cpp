// Prints, as JSON Lines, what the proofs need to know about the filters, from the filters' own
// code.
//
// The SIMD filter's rules for sums and products are run on a table of operands, and its quotients
// are noted as the kernels instantiate them. The other stages' coefficients are measured, by
// running an operation on numbers that leave only one term of its bound.

#include <array>
#include <cstdio>
#include <numeric>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "math/simd/error_rules.hpp"

namespace plumbline::proofs {
namespace {

using simd::Rule;

std::set<std::string>& lines() {
  static std::set<std::string> all;
  return all;
}

std::string text(int x) { return std::to_string(x); }

std::string text(double x) {
  std::string hex(32, ' ');
  hex.resize(static_cast<std::size_t>(std::snprintf(hex.data(), hex.size(), "\"%a\"", x)));
  return hex;
}

std::string text(Rule rule) {
  return '[' + text(rule.degree) + ',' + text(rule.roundings) + ',' + text(rule.residue) + ']';
}

template <class... Values>
bool note(const std::string& name, Values... values) {
  return lines().insert("[\"" + name + '"' + ((',' + text(values)) + ...) + ']').second;
}

enum class Use : std::uint8_t { sign, quotient, paired_quotient, reach };

template <Use U, auto... Arguments>
constexpr auto result_of() {
  constexpr std::tuple functions{&simd::high_error, &simd::quotient_error,
                                 &simd::paired_quotient_error, &simd::reach};
  return std::get<static_cast<std::size_t>(U)>(functions)(Arguments...);
}

/// `Degree` is that of the stage, where it matters.
template <Use U, int Degree, auto... Arguments>
const bool noted = [] {
  constexpr std::array names{"sign", "quotient", "paired_quotient", "reach"};
  return note(names[static_cast<std::size_t>(U)], Degree, Arguments...,
              result_of<U, Arguments...>());
}();

template <Use U, int Degree, auto... Arguments>
constexpr auto use() {
  static_cast<void>(&noted<U, Degree, Arguments...>);
  return result_of<U, Arguments...>();
}

}  // namespace
}  // namespace plumbline::proofs

// NOLINTBEGIN(readability-identifier-naming,bugprone-suspicious-include)
#define USE(what, ...) plumbline::proofs::use<plumbline::proofs::Use::what, __VA_ARGS__>()
#define high_error(rule) USE(sign, 0, rule)
#define quotient_error(n, d) USE(quotient, Degree, n, d)
#define paired_quotient_error(n, d) USE(paired_quotient, Degree, n, d)
#define reach(degree) USE(reach, 0, degree)

// Every source that runs the SIMD filter on single inputs. The batch calls run the same kernels.
#include "math/closest.cpp"
#undef PLUMBLINE_INSTANTIATE
#include "math/geometry_2d.cpp"
#undef PLUMBLINE_INSTANTIATE
#include "math/planes.cpp"
#undef PLUMBLINE_INSTANTIATE
#include "math/polygons/point_in_polygon.cpp"
#undef PLUMBLINE_INSTANTIATE
#include "math/quadrics/capsule_cylinder.cpp"
#undef PLUMBLINE_INSTANTIATE
#include "math/quadrics/equations.cpp"
#undef PLUMBLINE_INSTANTIATE
#include "math/rays.cpp"
#undef PLUMBLINE_INSTANTIATE
#include "math/transform.cpp"
#undef high_error
// NOLINTEND(readability-identifier-naming,bugprone-suspicious-include)

#include "math/exact/running_error.hpp"
#include "math/exact/semi_static.hpp"

namespace plumbline::proofs {
namespace {

using exact::Plain;
using exact::Running;
using exact::Wide;
using exact::WideInput;

/// The last number from `good` toward `bad` that passes. Neither is negative.
template <class T, class Test>
double edge(T good, T bad, const Test& passes) {
  using Bits = exact::Bits<T>;
  auto in = std::bit_cast<Bits>(good);
  auto out = std::bit_cast<Bits>(bad);
  for (Bits middle = std::midpoint(in, out); middle != in; middle = std::midpoint(in, out)) {
    (passes(std::bit_cast<T>(middle)) ? in : out) = middle;
  }
  return std::bit_cast<T>(in);
}

/// The least of some measurements, to 8 bits, which removes the other terms and the roundings.
double coefficient(std::initializer_list<double> measured) {
  int exponent = 0;
  const double fraction = std::frexp(std::min(measured), &exponent);
  return std::ldexp(std::round(fraction * 256), exponent - 8);
}

constexpr double small = 0x1p-60;

/// How far 1 can move down and still round to the float 1.
constexpr double float_margin = 0x1p-25;

template <class T, int... Degree>
void note_extents(std::integer_sequence<int, Degree...> /*from_zero*/) {
  const auto one = []<int D>(std::integral_constant<int, D>) {
    const auto safe = [](T x) { return exact::Extent<T>(x).template safe<D>(); };
    note("extent", std::numeric_limits<T>::digits, D, edge<T>(1, 0, safe),
         edge<T>(1, std::numeric_limits<T>::infinity(), safe));
  };
  (one(std::integral_constant<int, Degree + 1>()), ...);
}

/// The least by which a rule of the code exceeds the one that is proved.
struct Spare {
  void add(Rule code, int proved_roundings, int proved_residue) {
    roundings = std::min(roundings, code.roundings - proved_roundings);
    residue = std::min(residue, code.residue - proved_residue);
  }

  int roundings = simd::most_roundings;
  int residue = simd::most_residue;
};

void note_simd_rules() {
  std::vector<Rule> operands;
  for (int roundings = 0; roundings <= simd::most_roundings; ++roundings) {
    for (const int residue : {0, 1, roundings * roundings / 2, simd::most_residue}) {
      operands.push_back({1 + (roundings + residue) % 6, roundings, residue});
    }
    if (roundings > 0) {
      note("high_error", roundings, simd::high_error({1, roundings, 0}));
    }
  }

  Spare sum;
  Spare product;
  int wrong = 0;
  for (const Rule a : operands) {
    for (const Rule b : operands) {
      const int r = std::max(a.roundings, b.roundings);
      const int p = std::max(a.residue, b.residue);
      sum.add(sum_rule(a, b), r + 1, p + 2 * r + 1);
      product.add(product_rule(a, b), a.roundings + b.roundings + 1,
                  a.residue + b.residue + (a.roundings + 2) * (b.roundings + 1));

      const Rule either = either_rule(a, b);
      const int degree = std::max(a.degree, b.degree);
      const bool right = either.roundings >= r && either.residue >= p && either.degree >= degree &&
                         sum_rule(a, b).degree >= degree &&
                         product_rule(a, b).degree >= a.degree + b.degree;
      wrong += right ? 0 : 1;
    }
  }
  note("sum", sum.roundings, sum.residue);
  note("product", product.roundings, product.residue);
  note("either_and_degrees", wrong);
  note("simd_limits", simd::most_roundings, simd::most_residue, simd::most_float_degree);
}

template <int D, int K>
constexpr int roundings_of(const Plain<D, K>* /*number*/) {
  return K;
}

template <int A, int B>
constexpr std::pair<int, int> added_by_plain() {
  constexpr int most = exact::most_roundings;
  std::pair added{most, most};
  if constexpr (A < most && B < most) {
    added.first = roundings_of(static_cast<decltype(Plain<1, A>() + Plain<1, B>())*>(nullptr)) -
                  std::max(A, B);
  }
  if constexpr (A + B < most) {
    added.second =
        roundings_of(static_cast<decltype(Plain<1, A>() * Plain<1, B>())*>(nullptr)) - A - B;
  }
  return added;
}

/// The fewest roundings that a sum and a product add, over every pair of operands.
template <int A, int... B>
constexpr std::pair<int, int> least_added(std::integer_sequence<int, B...> /*all*/) {
  return {std::min({added_by_plain<A, B>().first...}),
          std::min({added_by_plain<A, B>().second...})};
}

template <int... K>
void note_plain_rules(std::integer_sequence<int, K...> all) {
  constexpr std::array added{least_added<K>(all)...};
  for (const auto& [sum, product] : added) {
    note("plain_added", sum, product);
  }
  (note("plain_sign", K + 1,
        edge(0.0, 1.0,
             [](double x) {
               return !surely_nonzero(Plain<1, K + 1>{x, 1});
             })),
   ...);
}

void note_plain() {
  note_plain_rules(std::make_integer_sequence<int, exact::most_roundings>());

  // A magnitude of `unit` is an error of 1.
  using Number = Plain<1, 1>;
  const double unit = 1 / Number::relative_error;
  const auto error = [](Number n, Number d) { return estimate_quotient(n, d).value().error; };
  const auto divides = [&](double e) {
    return estimate_quotient(Number{}, Number{1, e * unit}).has_value();
  };
  note("plain_quotient",
       coefficient({error({0, unit}, {1, 0}), error({1, 0}, {1, unit / 1024}) * 1024}),
       coefficient({error({1, 0}, {1, 0})}), coefficient({edge(0.0, 4.0, divides)}));

  const auto has_root = [&](double e) {
    return exact::rounded_root<float>(Number{1, e * unit}, Number{1, 0}).has_value();
  };
  note("plain_root",
       coefficient({float_margin / error({1, edge(0.0, 1.0, has_root) * unit}, {1, 0})}));
}

/// The least width that the stage takes, along whichever axis takes the least.
template <int Degree>
double least_width() {
  using Point = Vec3<double>;
  double least = 1;
  for (double Point::*axis : {&Point::x, &Point::y, &Point::z}) {
    least =
        std::min(least, edge(1.0, 0.0, [&](double width) {
                   Point far{1, 1, 1};
                   far.*axis = width;
                   return exact::SemiStaticStage<Degree>(exact::bounds_of(Point{}, far)).sure(far);
                 }));
  }
  return least;
}

template <int... Degree>
void note_semi_static(std::integer_sequence<int, Degree...> /*from_zero*/) {
  (note("least_width", Degree + 1, least_width<Degree + 1>()), ...);
  note("least_width", 2, exact::least_difference);

  note("semi_static_grid", exact::SemiStaticStage<1>::exact_multiples);

  const auto difference = exact::WithinBounds{} - exact::WithinBounds{};
  note("bounded_difference", roundings_of(&difference));
}

template <class Number>
double sign_slack(Number number) {
  return edge(0.0, 2.0, [&](double x) {
    if constexpr (std::is_same_v<Number, Wide>) {
      number.high = x;
    } else {
      number.value = x;
    }
    return !surely_nonzero(number);
  });
}

void note_running() {
  constexpr Running one{1, 0};
  constexpr Running doubt{0, 1};
  note("running_sum", coefficient({(doubt + Running{}).error, (Running{} + doubt).error}),
       (one + Running{}).error);
  note("running_product",
       coefficient({(doubt * one).error, (one * doubt).error, (doubt * doubt).error}),
       coefficient({(one * one).error}), (Running{} * Running{}).error);
  note("kept_sign", sign_slack(doubt));

  const auto passes = [](Running n, Running d) {
    return exact::rounded_quotient<float>(n, d).has_value();
  };
  const double n_error = edge(0.0, 1.0, [&](double e) { return passes({1, e}, one); });
  const double d_error = edge(0.0, 1.0, [&](double e) { return passes(one, {1, e}); });
  note("running_quotient", coefficient({float_margin / n_error, float_margin / d_error}),
       coefficient({edge(0.0, 4.0, [&](double e) {
         return passes({}, {1, e});
       })}));
}

constexpr Wide wide_one{1, 0, 0};
constexpr Wide wide_doubt{0, 0, 1};

void note_wide_polynomials() {
  constexpr Wide only_low{0, 1, 0};
  constexpr Wide with_low{1, small, 0};
  note("kept_sign", sign_slack(wide_doubt));
  note("wide_sum", coefficient({(wide_doubt + Wide{}).error, (Wide{} + wide_doubt).error}),
       coefficient({(only_low + Wide{0, small, 0}).error / small,
                    (Wide{1, small * small, 0} + Wide{small, 0, 0}).error / (small * small)}));

  // The square of `odd` has a low part, beside which the mixed product is dropped.
  constexpr double odd = 1 + 0x1p-52;
  constexpr Wide far_low{odd, 0x1p-200, 0};
  note("wide_product", 1,
       coefficient({(with_low * wide_one).error / small, (wide_one * with_low).error / small}),
       coefficient({(far_low * Wide{odd, 0, 0}).error / far_low.low}),
       coefficient({(only_low * only_low).error}),
       coefficient({(wide_doubt * wide_one).error, (wide_one * wide_doubt).error,
                    (wide_doubt * wide_doubt).error}));
  note("wide_product", 0, coefficient({(with_low * WideInput{3}).error / (3 * small)}),
       coefficient({(far_low * WideInput{odd}).error / far_low.low}), 0.0,
       coefficient({(wide_doubt * WideInput{1}).error}));
}

void note_wide_rounding() {
  constexpr Wide with_low{1, small, 0};
  constexpr Wide barely_doubtful{1, 0, 0x1p-700};
  const auto divides = [](Wide n, Wide d) { return safe_quotient(n, d).has_value(); };
  const double least = edge(1.0, 0.0, [&](double x) { return divides({x, 0, 0}, wide_one); });

  // The second of each `unseen` is a term that underflows. A high part of 0 is no proper Wide, but
  // it leaves the term of the second quotient alone.
  note("wide_quotient",
       coefficient({(Wide{1, 0, small} / wide_one).error / small,
                    (Wide{0, 1, 0} / Wide{1, 0, 0x1p-10}).error / 0x1p-10}),
       coefficient({(with_low / wide_one).error / small}),
       coefficient({(barely_doubtful / wide_one).error,
                    (Wide{0x1p-500, 0, 0} / barely_doubtful).error / 0x1p-500}),
       coefficient({edge(0.0, 4.0,
                         [&](double e) {
                           return divides(wide_one, {1, 0, e});
                         })}),
       least);
  note("wide_root", coefficient({square_root(Wide{1, 0, small}).error / small}),
       coefficient({square_root(Wide{1, 2, 0}).error}),
       coefficient({square_root(with_low).error / (small / 2)}),
       coefficient({square_root(barely_doubtful).error}), std::sqrt(least) / 2);

  note("reach_around", exact::reach_around(0, 1), exact::reach_around(1, 0));
}

void print() {
  note("limits", exact::roundoff, exact::most_roundings, exact::most_running_steps);
  note("simd", simd::worst_condition, simd::paired_root_error, simd::least_root,
       simd::exact_multiples, simd::underflow_floor);
  note_extents<float>(std::make_integer_sequence<int, 11>());
  note_extents<double>(std::make_integer_sequence<int, 11>());
  note_simd_rules();
  note_plain();
  note_semi_static(std::make_integer_sequence<int, 11>());
  note_running();
  note_wide_polynomials();
  note_wide_rounding();

  for (const std::string& line : lines()) {
    std::puts(line.c_str());
  }
}

}  // namespace
}  // namespace plumbline::proofs

int main() { plumbline::proofs::print(); }
