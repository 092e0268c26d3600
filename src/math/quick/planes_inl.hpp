// The quick kernel for three planes that meet in a point.

namespace plumbline::quick::PLUMBLINE_LANES {

template <>
struct Quick<kernels::ThreePlanes> {
  /// Cramer's rule, by the six minors of the last two planes' coefficients.
  template <class T>
  static Answer<3> run(const Plane<Lane>& first, const Plane<Lane>& second,
                       const Plane<Lane>& third) {
    using Own = Stage<T, 3>;
    Own stage(first, second, third);
    const auto a = Own::lift(first.normal);
    const auto b = Own::lift(second.normal);
    const auto c = Own::lift(third.normal);
    const auto ad = number<Own::paired>(first.d);
    const auto bd = number<Own::paired>(second.d);
    const auto cd = number<Own::paired>(third.d);

    // The line that those two share, as a direction and a moment.
    const auto along = cross(b, c);
    const decltype(along) moment{determinant(c.x, bd, b.x, cd), determinant(c.y, bd, b.y, cd),
                                 determinant(c.z, bd, b.z, cd)};

    const auto volume = stage.divisor(dot(a, along));
    const auto across = cross(a, moment);
    return {kind_lane(Kind::point),
            {stage.quotient(mul_add(along.x, -ad, across.x), volume),
             stage.quotient(mul_add(along.y, -ad, across.y), volume),
             stage.quotient(mul_add(along.z, -ad, across.z), volume)},
            stage.sure()};
  }
};

}  // namespace plumbline::quick::PLUMBLINE_LANES
