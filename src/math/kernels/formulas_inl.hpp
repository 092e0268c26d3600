// The polynomials that the exact stages and the SIMD filter share, over any stage's numbers.
//
// Vector code must be compiled for its own instruction set. So formulas.hpp reads this file into
// the namespace of the exact kernels, and simd/kernels_inl.hpp into that of each set.

/// (b - a) x (c - a), taken from c so that it is a structural zero when c is a or b.
template <class Point>
auto orientation(const Point& a, const Point& b, const Point& c) {
  return cross(a - c, b - c);
}

/// The two parameters and the point, each times `turn`.
template <class Turn, class Parameter, class Point>
struct LineCrossing {
  Turn turn;
  Parameter s, t;
  Point point;
};

/// Where o1 + s d1 meets o2 + t d2.
///
/// Unlike o1 + s d1, the form of the point gives a structural zero where either line lies on an
/// axis. A zero that comes from cancellation would pass no rounding test.
template <class Origin, class Direction>
auto crossing(const Origin& o1, const Direction& d1, const Origin& o2, const Direction& d2) {
  auto offset = o2 - o1;
  auto turn = cross(d1, d2);
  auto s = cross(offset, d2);
  auto point = mix(d1, cross(o2, d2), d2, cross(d1, o1));
  return LineCrossing<decltype(turn), decltype(s), decltype(point)>{turn, s, cross(offset, d1),
                                                                    point};
}

template <class Normal, class Offset>
struct LiftedPlane {
  Normal normal;
  Offset d;
};

template <class Normal, class Offset>
LiftedPlane(Normal, Offset) -> LiftedPlane<Normal, Offset>;

template <class AnyStage, class T>
auto lift_plane(const AnyStage& stage, const Plane<T>& plane) {
  return LiftedPlane{stage.lift(plane.normal), stage.lift(plane.d)};
}

template <class Vector>
auto plane_through(const Vector& normal, const Vector& point) {
  return LiftedPlane{normal, -dot(normal, point)};
}

/// The point xyz / w.
template <class Numerator, class Denominator>
struct Homogeneous {
  Numerator xyz;
  Denominator w;
};

template <class Numerator, class Denominator>
Homogeneous(Numerator, Denominator) -> Homogeneous<Numerator, Denominator>;

template <class Lifted>
auto nearest_to_origin(const Lifted& plane) {
  return Homogeneous{plane.normal * -plane.d, dot(plane.normal, plane.normal)};
}

/// Where the line o + t d meets a plane. t is -height_over(o, plane) / w.
template <class Vector, class Lifted>
auto piercing(const Vector& o, const Vector& d, const Lifted& plane) {
  // Equal to o w - d height, but with a structural zero on a coordinate plane.
  return Homogeneous{mul_add(d, -plane.d, cross(plane.normal, cross(o, d))), dot(plane.normal, d)};
}

template <class Vector, class Lifted>
auto height_over(const Vector& point, const Lifted& plane) {
  return dot_plus(plane.normal, point, plane.d);
}

/// Where three planes meet, by Cramer's rule. w is the determinant of their normals.
template <class Lifted>
auto meet(const Lifted& a, const Lifted& b, const Lifted& c) {
  // The line that the last two share, as a direction and a moment.
  auto along = cross(b.normal, c.normal);
  auto moment = mul_add(c.normal, b.d, b.normal * -c.d);
  return Homogeneous{mul_add(along, -a.d, cross(a.normal, moment)), dot(a.normal, along)};
}
