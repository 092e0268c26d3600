// The SIMD kernels for planes. Where the answer is no single point, the divisor is zero, which
// leaves a doubt.

namespace plumbline::simd::PLUMBLINE_TARGET {

template <class AnyStage, class Numerator, class Denominator>
Answer<3> point_of(AnyStage& stage, const Homogeneous<Numerator, Denominator>& at) {
  auto point = stage.point(at.xyz, stage.divisor(at.w));
  return {kind_pack(Kind::point), {point.x, point.y, point.z}, stage.sure()};
}

struct FromAPlane {
  template <class... Others>
  static Hints guess(const Plane<Pack>& first, const Others&... /*others*/) {
    return {.on_grid = any(have_few_bits(first.normal.x, first.d))};
  }
};

template <>
struct Filter<kernels::PlanePoint> {
  /// Nothing in it can cancel.
  static Hints guess(const Plane<Pack>& /*plane*/) { return {}; }

  template <class T>
  static Answer<3> run(Hints /*none*/, const Plane<Pack>& plane) {
    Stage<T, 2> stage(false, plane);
    return point_of(stage, nearest_to_origin(lift_plane(stage, plane)));
  }
};

template <>
struct Filter<kernels::LinePlane3d> {
  static Hints guess(const Vec3<Pack>& /*o*/, const Vec3<Pack>& /*d*/, const Plane<Pack>& plane) {
    return FromAPlane::guess(plane);
  }

  template <class T>
  static Answer<4> run(Hints hints, const Vec3<Pack>& o, const Vec3<Pack>& d,
                       const Plane<Pack>& plane) {
    Stage<T, 3> stage(hints.on_grid, o, d, plane);
    auto at = piercing(stage.lift(o), stage.lift(d), lift_plane(stage, plane));
    auto slope = stage.divisor(at.w);
    auto point = stage.point(at.xyz, slope);
    const Pack t = stage.quotient(-height_over(stage.lift(o), lift_plane(stage, plane)), slope);
    return {kind_pack(Kind::point), {t, point.x, point.y, point.z}, stage.sure()};
  }
};

template <>
struct Filter<kernels::ThreePlanes> : FromAPlane {
  template <class T>
  static Answer<3> run(Hints hints, const Plane<Pack>& a, const Plane<Pack>& b,
                       const Plane<Pack>& c) {
    Stage<T, 3> stage(hints.on_grid, a, b, c);
    return point_of(stage, meet(lift_plane(stage, a), lift_plane(stage, b), lift_plane(stage, c)));
  }
};

template <>
struct Filter<kernels::ThreePlanesPoints> {
  using Three = std::array<Vec3<Pack>, 3>;

  static Hints guess(const Three& normals, const Three& points) {
    return {.on_grid = any(have_few_bits(normals[0].x, points[0].x))};
  }

  template <class T>
  static Answer<3> run(Hints hints, const Three& normals, const Three& points) {
    Stage<T, 4> stage(hints.on_grid, normals[0], normals[1], normals[2], points[0], points[1],
                      points[2]);
    return point_of(stage, meet(plane_through(stage.lift(normals[0]), stage.lift(points[0])),
                                plane_through(stage.lift(normals[1]), stage.lift(points[1])),
                                plane_through(stage.lift(normals[2]), stage.lift(points[2]))));
  }
};

}  // namespace plumbline::simd::PLUMBLINE_TARGET
