// Quadratic equations whose coefficients are polynomials in the input, over any stage's numbers.
// Like formulas_inl.hpp, it is read into the namespaces of the exact and the SIMD kernels.
//
// An equation is a struct with a static `of(stage, inputs...)`, which gives its Coefficients. Its
// `degree` is the highest among the products of two of them.

/// a x^2 - 2 b x + c = 0, with a >= 0. `square` is b^2 - a c, in a form that cancels less.
template <class A, class B, class C, class Square>
struct Coefficients {
  A a;
  B b;
  C c;
  Square square;
};

template <class A, class B, class C, class Square>
Coefficients(A, B, C, Square) -> Coefficients<A, B, C, Square>;

/// a x^2 + b x + c itself, for a positive a.
struct Quadratic {
  static constexpr int degree = 2;

  template <class AnyStage, class Real>
  static auto of(const AnyStage& stage, Real a, Real b, Real c) {
    auto first = twice(stage.lift(a));
    auto last = twice(stage.lift(c));
    return Coefficients{first, -stage.lift(b), last, stage.lift(b) * stage.lift(b) - first * last};
  }
};

/// `outer` and `inner` are 0 or more where two circles meet, and one is 0 where they touch.
template <class Square, class Gap>
struct CircleGaps {
  Square distance_square;
  Gap outer, inner;
};

template <class AnyStage, class Real>
auto circle_gaps(const AnyStage& stage, const Vec2<Real>& center1, Real radius1,
                 const Vec2<Real>& center2, Real radius2) {
  auto step = stage.lift(center2) - stage.lift(center1);
  auto square = step.x * step.x + step.y * step.y;
  auto sum = stage.lift(radius1) + stage.lift(radius2);
  auto difference = stage.lift(radius1) - stage.lift(radius2);
  auto outer = sum * sum - square;
  return CircleGaps<decltype(square), decltype(outer)>{square, outer,
                                                       square - difference * difference};
}

/// The x of the points that two circles share: what is left when y is eliminated.
struct CirclesX {
  static constexpr int degree = 8;

  template <class AnyStage, class Real>
  static auto of(const AnyStage& stage, const Vec2<Real>& center1, Real radius1,
                 const Vec2<Real>& center2, Real radius2) {
    auto step = stage.lift(center2) - stage.lift(center1);
    auto gaps = circle_gaps(stage, center1, radius1, center2, radius2);
    auto power = gaps.distance_square + (stage.lift(radius1) + stage.lift(radius2)) *
                                            (stage.lift(radius1) - stage.lift(radius2));

    auto x = twice(stage.lift(center1.x));
    auto rise = twice(step.y);
    auto chord = power + x * step.x;
    auto reach = rise * rise *
                 ((stage.lift(center1.x) + stage.lift(radius1)) *
                  (stage.lift(center1.x) - stage.lift(radius1)));
    return Coefficients{twice(twice(gaps.distance_square)),
                        twice(gaps.distance_square * x + power * step.x), chord * chord + reach,
                        gaps.outer * gaps.inner * (rise * rise)};
  }
};

/// The normal where a line crosses a round surface is across / scale, plus or minus
/// sqrt(along / whole) times the unit vector along `heading`.
template <class Across, class Scale, class Along, class Whole, class Heading>
struct NormalTerms {
  Across across;
  Scale scale;
  Along along;
  Whole whole;
  Heading heading;
};

template <class Across, class Scale, class Along, class Whole, class Heading>
NormalTerms(Across, Scale, Along, Whole, Heading)
    -> NormalTerms<Across, Scale, Along, Whole, Heading>;

/// Where the line o + t d is `radius` from a point.
struct Ball {
  static constexpr int degree = 4;
  static constexpr int normal_degree = 4;

  template <class AnyStage, class Real>
  static auto of(const AnyStage& stage, const Vec3<Real>& o, const Vec3<Real>& d,
                 const Vec3<Real>& center, Real radius) {
    auto direction = stage.lift(d);
    auto offset = stage.lift(center) - stage.lift(o);
    auto aside = cross(offset, direction);
    auto a = dot(direction, direction);
    auto radius_square = stage.lift(radius) * stage.lift(radius);
    return Coefficients{a, dot(offset, direction), dot(offset, offset) - radius_square,
                        a * radius_square - dot(aside, aside)};
  }

  template <class AnyStage, class Real>
  static auto normal(const AnyStage& stage, const Vec3<Real>& o, const Vec3<Real>& d,
                     const Vec3<Real>& center, Real radius) {
    auto direction = stage.lift(d);
    auto aside = cross(stage.lift(center) - stage.lift(o), direction);
    auto scale = dot(direction, direction) * stage.lift(radius);
    auto whole = scale * stage.lift(radius);
    return NormalTerms{cross(aside, direction), scale, whole - dot(aside, aside), whole,
                       direction * stage.lift(radius)};
  }
};

/// Where the line o + t d is `radius` from the line through a and b.
struct Tube {
  static constexpr int degree = 8;
  static constexpr int normal_degree = 6;

  template <class AnyStage, class Real>
  static auto of(const AnyStage& stage, const Vec3<Real>& o, const Vec3<Real>& d,
                 const Vec3<Real>& a, const Vec3<Real>& b, Real radius) {
    auto axis = stage.lift(b) - stage.lift(a);
    auto offset = stage.lift(a) - stage.lift(o);
    auto drift = cross(stage.lift(d), axis);
    auto spoke = cross(offset, axis);
    auto skew = dot(offset, drift);

    auto axis_square = dot(axis, axis);
    auto drift_square = dot(drift, drift);
    auto radius_square = stage.lift(radius) * stage.lift(radius);
    return Coefficients{drift_square, dot(spoke, drift),
                        dot(spoke, spoke) - radius_square * axis_square,
                        axis_square * (radius_square * drift_square - skew * skew)};
  }

  template <class AnyStage, class Real>
  static auto normal(const AnyStage& stage, const Vec3<Real>& o, const Vec3<Real>& d,
                     const Vec3<Real>& a, const Vec3<Real>& b, Real radius) {
    auto axis = stage.lift(b) - stage.lift(a);
    auto drift = cross(stage.lift(d), axis);
    auto skew = dot(stage.lift(a) - stage.lift(o), drift);
    auto scale = dot(drift, drift) * stage.lift(radius);
    auto whole = scale * stage.lift(radius);
    return NormalTerms{drift * -skew, scale, whole - skew * skew, whole, cross(axis, drift)};
  }
};
