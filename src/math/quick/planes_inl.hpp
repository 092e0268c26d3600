// The quick kernel for three planes that meet in a point.

namespace plumbline::quick::PLUMBLINE_LANES {

template <>
struct Quick<kernels::ThreePlanes> {
  template <class... Others>
  static Hints guess(const Plane<Lane>& first, const Others&... /*others*/) {
    return {.on_grid = any(have_few_bits(first.normal.x, first.d))};
  }

  /// Cramer's rule, by the six minors of the last two planes' coefficients.
  template <class T>
  static Answer<3> run(Hints hints, const Plane<Lane>& first, const Plane<Lane>& second,
                       const Plane<Lane>& third) {
    using Own = Stage<T, 3>;
    Own stage(hints.on_grid, first, second, third);
    auto a = Own::lift(first.normal);
    auto b = Own::lift(second.normal);
    auto c = Own::lift(third.normal);
    auto ad = number<Own::paired>(first.d);
    auto bd = number<Own::paired>(second.d);
    auto cd = number<Own::paired>(third.d);

    // The line that those two share, as a direction and a moment.
    auto along = cross(b, c);
    decltype(along) moment{determinant(c.x, bd, b.x, cd), determinant(c.y, bd, b.y, cd),
                           determinant(c.z, bd, b.z, cd)};

    auto volume = stage.divisor(dot(a, along));
    auto point = stage.point(mul_add(along, -ad, cross(a, moment)), volume);
    return {kind_lane(Kind::point), {point.x, point.y, point.z}, stage.sure()};
  }
};

}  // namespace plumbline::quick::PLUMBLINE_LANES
