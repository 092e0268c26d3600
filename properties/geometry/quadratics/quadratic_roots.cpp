
#include "properties/geometry/quadratics/surd.hpp"
#include "properties/scaling.hpp"

namespace plumbline::properties::quadratic_roots {
namespace {

using Def = Definition<ops::QuadraticRoots>;
using quadrics::Polynomial;
using quadrics::Surd;

constexpr InputClass two_roots{"two_roots", "a quadratic with two roots"};
constexpr InputClass unlike_roots{"unlike_roots", "roots of very different size"};
constexpr InputClass opposite_roots{"opposite_roots", "a quadratic with b = 0"};
constexpr InputClass zero_root{"zero_root", "a quadratic with c = 0"};
constexpr InputClass double_root{"double_root", "a double root"};
constexpr InputClass nearly_double{"nearly_double", "a discriminant that is nearly zero"};
constexpr InputClass no_root{"no_root", "a quadratic with no real root"};
constexpr InputClass linear{"linear", "an equation with a = 0"};
constexpr InputClass constant{"constant", "an equation with a = b = 0"};

/// Where b^2 is this many times |a c|, so is one root about that many times the other.
constexpr Number unlike_ratio = 64;

/// With a leading coefficient that is not negative.
Polynomial polynomial_of(const Def::In& in) {
  const Number sense = in.a < 0 ? -1 : 1;
  return {sense * in.a, sense * in.b, sense * in.c};
}

/// The discriminant, against its terms.
Number separation(const Def::In& in) {
  const Number terms = in.b * in.b + 4 * std::fabs(in.a * in.c);
  return terms == 0 ? 0 : polynomial_of(in).discriminant().approximate() / terms;
}

InputClass class_of(const Def::In& in, const Precision& precision) {
  const Number apart = separation(in);
  if (std::fabs(apart) <= quadrics::nearly_merged_ulps * precision.epsilon()) {
    return apart == 0 ? double_root : nearly_double;
  }
  if (apart < 0) {
    return no_root;
  }
  if (in.b == 0 || in.c == 0) {
    return in.b == 0 ? opposite_roots : zero_root;
  }
  return in.b * in.b > unlike_ratio * std::fabs(in.a * in.c) ? unlike_roots : two_roots;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const auto listed = [&](InputClass input, const std::vector<Surd>& roots) {
    std::vector<Expected> numbers;
    numbers.reserve(roots.size());
    for (const Surd& root : roots) {
      numbers.push_back(root.within(precision, bounds::quadratic_roots_ulps));
    }
    return Def::ExactAnswer{input,
                            {std::array{Kind::none, Kind::one, Kind::two}[roots.size()], numbers}};
  };

  if (in.a != 0) {
    return listed(class_of(in, precision), polynomial_of(in).roots());
  }
  if (in.b != 0) {
    return listed(linear, {Surd::of({-in.c, in.b})});
  }
  return in.c == 0 ? Def::ExactAnswer{constant, {Kind::all}} : listed(constant, {});
}

/// Rounding never makes or unmakes a zero coefficient, so only the discriminant can cross a border.
Margins margins(const Def::In& in, Kind claimed) {
  const bool counts_roots = claimed == Kind::none || claimed == Kind::one || claimed == Kind::two;
  return {{counts_roots && in.a != 0 && in.c != 0 ? separation(in) : 1}};
}

/// Against the largest term at each root by itself, so that a large root cannot hide a small one's
/// error. A root that underflows is as coarse as the least normal number.
Measured solves(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  if (!seen.got.roots) {
    return {};
  }

  Number worst = 0;
  for (const Number x : *seen.got.roots) {
    const Number size = seen.precision.ulp(std::fabs(x)) / seen.precision.epsilon();
    const Number terms = (std::fabs(in.a) * size + std::fabs(in.b)) * size + std::fabs(in.c);
    const Exact value = (Exact(in.a) * x + in.b) * x + in.c;
    worst = terms == 0 ? worst : std::max(worst, std::fabs(value.approximate()) / terms);
  }
  return Residual{worst, 1, 2 * bounds::quadratic_roots_ulps};
}

/// Roots that rounding cannot merge lie on both sides of the vertex.
Measured has_both_roots(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  if (!seen.got.roots || seen.right.kind != Kind::two) {
    return {};
  }

  const Number vertex = -in.b / (2 * in.a);
  const Number slack = bounds::quadratic_roots_ulps * seen.precision.ulp(0);
  const auto has_one_toward = [&](Number side) {
    return std::ranges::any_of(*seen.got.roots,
                               [&](Number x) { return side * (x - vertex) >= -slack; });
  };
  return Residual{has_one_toward(-1) && has_one_toward(1) ? 0 : separation(in), 1, 1};
}

Measured ascends(const Def::Seen& seen) {
  if (!seen.got.roots || seen.got.roots->size() < 2) {
    return {};
  }
  const Number first = seen.got.roots->front();
  const Number second = seen.got.roots->back();
  return exactly(std::max(0.0L, first - second), std::max(std::fabs(first), std::fabs(second)));
}

Holds mirrored(const Def::In& in, const Def::Out& out, Caller& caller) {
  auto other = caller.run<ops::QuadraticRoots>({-in.a, in.b, -in.c});
  if (other && other->roots) {
    std::ranges::reverse(*other->roots);
    std::ranges::transform(*other->roots, other->roots->begin(), std::negate());
  }
  return other ? Holds(agree(other->kind, out.kind) && agree(other->roots, out.roots)) : Holds();
}

Number any_size(Draw& draw) { return draw.sign() * draw.real(0.25L, 4); }

Def::In with_roots(Draw& draw, Number first, Number second) {
  const Number a = draw.one_in(4) ? 1 : any_size(draw);
  return {a, -a * (first + second), a * first * second};
}

/// k (p x + q)^2, in numbers that are short enough to keep it exact.
Def::In perfect_square(Draw& draw) {
  const V3 short_numbers = draw.coarse3();
  const Number p = size_of(short_numbers);
  const Number q = draw.one_in(8) ? 0 : draw.sign() * size_of(draw.coarse3());
  const Number k = draw.factor();
  return {k * p * p, 2 * k * p * q, k * q * q};
}

Def::In nearly_square(Draw& draw) {
  const Number root = any_size(draw);
  Def::In in = with_roots(draw, root, root);
  in.c *= 1 + draw.integer(-48, 48) * epsilon_of(draw.type());
  return in;
}

/// The schoolbook formula subtracts two nearly equal numbers for the small root.
Def::In cancelling(Draw& draw) {
  const Number large = any_size(draw);
  Def::In in = with_roots(draw, large, large * draw.slight() / 16);
  return draw.one_in(2) ? in : Def::In{in.c, in.b, in.a};
}

/// The roots stay in range while b^2 or a c leaves it, if the world is that large.
Def::In with_extreme_products(Draw& draw) {
  const World& world = draw.world();
  const int top = std::ilogb(std::min(world.max, largest_of(draw.type()))) - 6;
  const int bottom = std::ilogb(std::max(world.min, smallest_of(draw.type()))) + 6;
  const int end = draw.one_in(2) ? top : bottom;
  const int middle = static_cast<int>(end * draw.real(0.5L, 1));
  const int tilt = draw.integer(-1, 1) * (end - middle);

  const Def::In in = draw.one_in(4) ? perfect_square(draw)
                                    : Def::In{any_size(draw), any_size(draw), any_size(draw)};
  return {std::scalbn(in.a, middle + tilt), std::scalbn(in.b, middle),
          std::scalbn(in.c, middle - tilt)};
}

}  // namespace

Operation define() {
  Operation op =
      Def("The real roots of a x^2 + b x + c.", answer)
          .kinds({Kind::one, Kind::two}, {Kind::none, Kind::all})
          .bounded(bounds::quadratic_roots_ulps, "each root")
          .cost(4)
          .singularity(separation)
          .margins(margins)
          .not_unique({double_root, nearly_double})
          .regime("random",
                  [](Draw& draw) {
                    return Def::In{any_size(draw), 2 * any_size(draw), any_size(draw)};
                  })
          .regime("grid", &Draw::small)
          .regime(two_roots,
                  [](Draw& draw) { return with_roots(draw, any_size(draw), any_size(draw)); })
          .regime(unlike_roots, cancelling)
          .regime(opposite_roots,
                  [](Draw& draw) {
                    const Number root = any_size(draw);
                    return with_roots(draw, root, -root);
                  })
          .regime(zero_root, [](Draw& draw) { return with_roots(draw, any_size(draw), 0); })
          .regime(double_root, perfect_square)
          .regime(nearly_double, nearly_square)
          .regime("close_roots",
                  [](Draw& draw) {
                    Def::In in = perfect_square(draw);
                    in.c += in.c * draw.slight();
                    return in;
                  })
          .regime(no_root,
                  [](Draw& draw) {
                    const Number vertex = draw.pick<Number>({0, any_size(draw)});
                    Def::In in = with_roots(draw, vertex, vertex);
                    in.c += in.a * draw.real(0.25L, 4);
                    return in;
                  })
          .regime(linear,
                  [](Draw& draw) {
                    return Def::In{0, any_size(draw), draw.one_in(4) ? 0 : any_size(draw)};
                  })
          .regime(constant,
                  [](Draw& draw) {
                    return Def::In{0, 0, draw.one_in(2) ? 0 : any_size(draw)};
                  })
          .regime("extreme_products", with_extreme_products)
          .always("count", "gives another number of roots than its kind says",
                  [](const Def::Seen& seen) {
                    return quadrics::miscount(seen.got.kind, seen.got.roots, Kind::one);
                  })
          .always("ascending", "gives the larger root first", ascends)
          .equation("solves", "gives a root that does not solve the equation", solves)
          .equation("both_roots", "leaves out one of the two roots", has_both_roots)
          .relation("mirrored", "changes its roots when x is replaced by -x", mirrored)
          .fix({"linear", "constant"},
               "Test a == 0 before dividing by it. The root is then -c / b; if b is 0 too, every x "
               "solves it for c = 0, and none otherwise.")
          .fix({"non_finite/double_root", "non_finite/zero_root", "non_finite/opposite_roots"},
               "Give b = 0 a sign, with copysign, and return the one root -b / 2a for a zero "
               "discriminant, so that c / q never divides by zero.")
          .fix({"kind", "count"},
               "Compare a and the discriminant with zero and not with an epsilon. Scale the "
               "coefficients by a power of two first, so that b^2 and a c stay in range.")
          .fix(
              "Take q = -(b + copysign(sqrt(b^2 - 4ac), b)) / 2, and the roots q / a and c / q, "
              "sorted. The schoolbook formula cancels in the smaller root.");
  add_scaling_relation(op);
  return op;
}

}  // namespace plumbline::properties::quadratic_roots
