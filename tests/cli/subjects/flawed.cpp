// Float code as engines have it, in which every function has a known fault. $REGRESSION names one
// more to plant on top. regressions_test.py takes the list of those from this file: each name
// starts with its operation's.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <plumbline/sdk.hpp>
#include <string_view>

namespace {

namespace ops = plumbline::ops;
using plumbline::Kind;
using Vec2 = plumbline::Vec2<float>;
using Vec3 = plumbline::Vec3<float>;
using Quat = plumbline::Quat<float>;

bool planted(std::string_view name) {
  static const char* const chosen = std::getenv("REGRESSION");
  return chosen != nullptr && name == chosen;
}

/// $REORDERED changes only the rounding, as tidying the code would.
bool reordered() {
  static const bool on = std::getenv("REORDERED") != nullptr;
  return on;
}

float sum(float a, float b, float c) { return reordered() ? a + (b + c) : (a + b) + c; }

Vec2 minus(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
Vec3 minus(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Vec3 times(Vec3 v, float k) { return {v.x * k, v.y * k, v.z * k}; }
Vec3 along(Vec3 o, Vec3 d, float t) { return {o.x + d.x * t, o.y + d.y * t, o.z + d.z * t}; }
float dot(Vec3 a, Vec3 b) { return sum(a.x * b.x, a.y * b.y, a.z * b.z); }
float dot(Quat a, Quat b) { return sum(a.x * b.x, a.y * b.y, a.z * b.z) + a.w * b.w; }

/// In float, fusing would make cross(a, a) other than zero, which is a new fault and no noise.
float cross(Vec2 a, Vec2 b) { return static_cast<float>(double{a.x} * b.y - double{a.y} * b.x); }

Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
Vec3 unit(Vec3 v) { return times(v, 1 / std::sqrt(dot(v, v))); }
Quat blend(Quat a, float j, Quat b, float k) {
  return {a.x * j + b.x * k, a.y * j + b.y * k, a.z * j + b.z * k, a.w * j + b.w * k};
}
Quat scaled(Quat q, float k) { return {q.x * k, q.y * k, q.z * k, q.w * k}; }
int sign(float x) { return static_cast<int>(x > 0) - static_cast<int>(x < 0); }

/// Known: close rotations are blended in a line, and not normalised.
Quat slerp(const ops::SlerpIn<float>& in) {
  const float signed_cosine = dot(in.a, in.b);
  const bool flips = planted("quat_slerp: long way round near a half turn") ? signed_cosine < -0.02F
                                                                            : signed_cosine < 0;
  const float side = flips ? -1 : 1;
  const float cosine = side * signed_cosine;
  if (planted("quat_slerp: early return for a small t") && std::fabs(in.t) < 0.01F) {
    return in.a;
  }
  if (planted("quat_slerp: wrong in a narrow range of t") && std::fabs(in.t - 0.6F) < 0.001F) {
    return in.a;
  }
  if (cosine > (planted("quat_slerp: wider linear range") ? 0.998F : 0.9995F)) {
    const bool unflipped =
        planted("quat_slerp: linear branch forgets the flip") && cosine < 0.9999F;
    return blend(in.a, 1 - in.t, in.b, unflipped ? in.t : side * in.t);
  }

  const float angle = std::acos(cosine);
  const float sine =
      planted("quat_slerp: angle for its sine") && angle < 0.1F ? angle : std::sin(angle);
  return blend(in.a, std::sin((1 - in.t) * angle) / sine, in.b,
               side * std::sin(in.t * angle) / sine);
}

/// Known: a quaternion that is nearly of unit length is left alone, as is a very short one.
Quat normalize(const ops::NormalizeIn<float>& in) {
  const float square = dot(in.q, in.q);
  const float slack = planted("quat_normalize: more slack") ? 1e-2F : 1e-4F;
  const float least = planted("quat_normalize: larger cut-off") ? 1e-3F : 1e-6F;
  if (std::fabs(square - 1) < slack || square < least) {
    return in.q;
  }
  const bool one_step = planted("quat_normalize: one Newton step") && std::fabs(square - 1) < 0.1F;
  return scaled(in.q, one_step ? (3 - square) / 2 : 1 / std::sqrt(square));
}

/// Known: a small turn is taken for none.
Quat from_axis_angle(const ops::AxisAngleIn<float>& in) {
  if (std::fabs(in.angle) < (planted("quat_from_axis_angle: larger cut-off") ? 1e-2F : 1e-3F)) {
    return {0, 0, 0, 1};
  }
  const float half =
      (planted("quat_from_axis_angle: wraps at 6.28") ? std::fmod(in.angle, 6.28F) : in.angle) / 2;
  const bool series = planted("quat_from_axis_angle: small-angle sine") && std::fabs(half) < 0.1F;
  const Vec3 v = times(unit(in.axis), series ? half : std::sin(half));
  return {v.x, v.y, v.z, std::cos(half)};
}

/// Known: directions that are nearly the same or nearly opposite are taken to be just that.
Quat between(const ops::BetweenIn<float>& in) {
  const Vec3 from = unit(in.source);
  const Vec3 to = unit(in.target);
  const float cosine = dot(from, to);
  if (cosine > (planted("quat_between: wider same range") ? 0.999F : 0.99999F)) {
    return {0, 0, 0, 1};
  }
  if (cosine < (planted("quat_between: wider opposite range") ? -0.99F : -0.9999F)) {
    const bool by_x = planted("quat_between: one fallback axis") || std::fabs(from.x) < 0.9F;
    const Vec3 axis = unit(cross(from, by_x ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
    return {axis.x, axis.y, axis.z, 0};
  }
  const Vec3 axis = cross(from, to);
  const Quat q{axis.x, axis.y, axis.z, 1 + cosine};
  return scaled(q, 1 / std::sqrt(dot(q, q)));
}

/// Known: a small triangle is taken for a line.
int orient(const ops::Triangle2dIn<float>& in) {
  const auto [a, b, c] = in;
  const float area = planted("orient_2d: expanded determinant")
                         ? a.x * b.y - a.y * b.x + b.x * c.y - b.y * c.x + c.x * a.y - c.y * a.x
                         : cross(minus(b, a), minus(c, a));
  const float least = planted("orient_2d: larger epsilon") ? 1e-4F : 1e-5F;
  return std::fabs(area) < least ? 0 : sign(area);
}

/// Known: segments on one line never meet.
bool segments_meet(const ops::Segments2dIn<float>& in) {
  const auto side = [](Vec2 a, Vec2 b, Vec2 c) {
    const float area = cross(minus(b, a), minus(c, a));
    return planted("segment_test_2d: an epsilon") && std::fabs(area) < 1e-4F ? 0 : sign(area);
  };
  const int q1 = side(in.p1, in.p2, in.q1);
  const int q2 = side(in.p1, in.p2, in.q2);
  const int p1 = side(in.q1, in.q2, in.p1);
  const int p2 = side(in.q1, in.q2, in.p2);
  if (planted("segment_test_2d: one T-junction check dropped") && p2 == 0 && q1 * q2 < 0) {
    return false;
  }
  if (planted("segment_test_2d: shared ends dropped") && p2 == 0 && q1 == 0) {
    return false;
  }
  if (planted("segment_test_2d: open bounding box") &&
      std::max(in.p1.x, in.p2.x) <= std::min(in.q1.x, in.q2.x)) {
    return false;
  }
  return q1 != q2 && p1 != p2;
}

/// Known: an absolute epsilon, and lines that coincide are called parallel.
ops::Intersection2dOut<float> lines_meet(const ops::Lines2dIn<float>& in) {
  const float determinant = cross(in.d1, in.d2);
  if (std::fabs(determinant) < (planted("line_intersect_2d: larger epsilon") ? 1e-4F : 1e-6F)) {
    return {Kind::parallel};
  }
  const bool padded = planted("line_intersect_2d: padded divisor");
  const float divisor = padded ? determinant + std::copysign(1e-7F, determinant) : determinant;
  const float s = cross(minus(in.o2, in.o1), in.d2) / divisor;
  const float t = cross(minus(in.o2, in.o1), in.d1) / divisor;
  if (planted("line_intersect_2d: t left out")) {
    return {Kind::point, s, std::nullopt, Vec2{in.o1.x + s * in.d1.x, in.o1.y + s * in.d1.y}};
  }
  return {Kind::point, s, t, Vec2{in.o1.x + s * in.d1.x, in.o1.y + s * in.d1.y}};
}

/// Known: an absolute epsilon.
ops::LinePlaneOut<float> line_plane(const ops::LinePlaneIn<float>& in) {
  const float slope = dot(in.plane.normal, in.d);
  if (std::fabs(slope) < (planted("line_plane_3d: larger epsilon") ? 1e-3F : 1e-5F)) {
    return {Kind::parallel};
  }
  const float height = dot(in.plane.normal, in.o) + in.plane.d;
  const bool snaps = planted("line_plane_3d: snaps to the origin") && std::fabs(height) < 1e-3F;
  const float t = snaps ? 0 : -height / slope;
  if (planted("line_plane_3d: declines a far point") && std::fabs(t) > 1e4F) {
    plumbline::decline("too far");
  }
  return {Kind::point, t, along(in.o, in.d, t)};
}

/// Known: an absolute epsilon on the determinant.
ops::Point3dOut<float> three_planes(const ops::ThreePlanesIn<float>& in) {
  const auto& [a, b, c] = in.planes;
  const float determinant = dot(a.normal, cross(b.normal, c.normal));
  const float least = planted("three_planes: epsilon of 1e-3") ? 1e-3F : 1e-6F;
  if (planted("three_planes: declines everything")) {
    plumbline::decline("not written yet");
  }
  if (std::fabs(determinant) < least || (planted("three_planes: nearly parallel pair refused") &&
                                         std::fabs(dot(unit(a.normal), unit(b.normal))) > 0.999F)) {
    return {Kind::none};
  }
  const Vec3 sum =
      along(along(times(cross(b.normal, c.normal), a.d), cross(c.normal, a.normal), b.d),
            cross(a.normal, b.normal), c.d);
  return {Kind::point, times(sum, -1 / determinant)};
}

/// Known: s and t are clamped each by itself.
ops::ClosestOut<float> segments_closest(const ops::Segments3dIn<float>& in) {
  const Vec3 u = minus(in.p2, in.p1);
  const Vec3 v = minus(in.q2, in.q1);
  const Vec3 w = minus(in.q1, in.p1);
  const Vec3 normal = cross(u, v);
  const float square = dot(normal, normal);
  const bool parallel = square <= (planted("segment_closest_3d: an epsilon") ? 1e-6F : 0);

  const float most = planted("segment_closest_3d: clamps short of the end") ? 0.999F : 1;
  const float s = parallel ? 0 : std::clamp(dot(w, cross(v, normal)) / square, 0.F, most);
  const float t = parallel ? 0 : std::clamp(dot(w, cross(u, normal)) / square, 0.F, 1.F);
  const Vec3 gap = minus(along(in.p1, u, s), along(in.q1, v, t));
  const float distance = std::sqrt(dot(gap, gap));
  const bool snaps = planted("segment_closest_3d: small distances are 0") && distance < 1e-3F;
  return {Kind::ok, s, t, along(in.p1, u, s), along(in.q1, v, t), snaps ? 0 : distance};
}

/// Known: an absolute epsilon on the determinant.
ops::RayTriangleOut<float> ray_triangle(const ops::RayTriangleIn<float>& in) {
  const Vec3 ab = minus(in.b, in.a);
  const Vec3 ac = minus(in.c, in.a);
  const Vec3 p = cross(in.d, ac);
  const float determinant = dot(ab, p);
  if (std::fabs(determinant) < (planted("ray_triangle_3d: larger epsilon") ? 1e-3F : 1e-5F)) {
    return {Kind::none};
  }

  const Vec3 q = cross(minus(in.o, in.a), ab);
  const float u = dot(minus(in.o, in.a), p) / determinant;
  const float v = dot(in.d, q) / determinant;
  const float t = dot(ac, q) / determinant;
  const float edge = planted("ray_triangle_3d: shrunk triangle") ? 0.01F : 0;
  const float near = planted("ray_triangle_3d: near limit") ? 0.01F : 0;
  const bool far = planted("ray_triangle_3d: far limit") && t > 1000;
  if (u < edge || v < 0 || u + v > 1 || t < near || far) {
    return {Kind::none};
  }
  return {Kind::point, t, u, v};
}

/// Known: a short component of the direction is taken for zero.
ops::RayBoxOut<float> ray_box(const ops::RayBoxIn<float>& in) {
  float enter = 0;
  float exit = planted("ray_box_3d: far limit") ? 1e4F : INFINITY;
  for (float Vec3::*axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const float low = in.min.*axis - in.o.*axis;
    const float high = in.max.*axis - in.o.*axis;
    if (std::fabs(in.d.*axis) >= (planted("ray_box_3d: larger epsilon") ? 1e-2F : 1e-3F)) {
      enter = std::max(enter, std::min(low / in.d.*axis, high / in.d.*axis));
      exit = std::min(exit, std::max(low / in.d.*axis, high / in.d.*axis));
    } else if (low > 0 || high < 0 || (planted("ray_box_3d: open face") && high == 0)) {
      return {Kind::none};
    }
  }
  if (enter > exit || (planted("ray_box_3d: touching is a miss") && enter == exit)) {
    return {Kind::none};
  }
  return {Kind::hit, enter, exit};
}

/// Known: the discriminant cancels for a distant sphere.
ops::RaySphereOut<float> ray_sphere(const ops::RaySphereIn<float>& in) {
  const Vec3 m = minus(in.o, in.center);
  const float a = dot(in.d, in.d);
  const float b = dot(m, in.d);
  const float discriminant = b * b - a * (dot(m, m) - in.radius * in.radius);
  if (discriminant < (planted("ray_sphere_3d: an epsilon") ? 1e-6F : 0) ||
      (planted("ray_sphere_3d: leaving is a miss") && b > 0)) {
    return {Kind::none};
  }

  const float near = planted("ray_sphere_3d: near limit") ? 0.01F : 0;
  const float enter = (-b - std::sqrt(discriminant)) / a;
  const float t = enter >= near ? enter : (-b + std::sqrt(discriminant)) / a;
  return t < near ? ops::RaySphereOut<float>{Kind::none} : ops::RaySphereOut<float>{Kind::hit, t};
}

/// Known: the caller's limit on w is ignored.
ops::Point2dOut<float> divide(const ops::Divide2dIn<float>& in) {
  const float w = in.v.z;
  if (std::fabs(w) < (planted("perspective_divide_2d: larger cut-off") ? 1e-2F : 1e-3F)) {
    return {Kind::at_infinity};
  }
  const bool skips = planted("perspective_divide_2d: skips a w near 1") && std::fabs(w - 1) < 0.05F;
  return {Kind::point, skips ? Vec2{in.v.x, in.v.y} : Vec2{in.v.x / w, in.v.y / w}};
}

}  // namespace

PLUMBLINE_SUBJECT(flawed) {
  flawed.bind<ops::QuatSlerp, float>(slerp);
  flawed.bind<ops::QuatNormalize, float>(normalize);
  flawed.bind<ops::QuatFromAxisAngle, float>(from_axis_angle);
  flawed.bind<ops::QuatBetween, float>(between);
  flawed.bind<ops::SegmentTest2d, float>(segments_meet);
  flawed.bind<ops::LineIntersect2d, float>(lines_meet);
  flawed.bind<ops::LinePlane3d, float>(line_plane);
  flawed.bind<ops::ThreePlanes, float>(three_planes);
  flawed.bind<ops::SegmentClosest3d, float>(segments_closest);
  flawed.bind<ops::RayTriangle3d, float>(ray_triangle);
  flawed.bind<ops::RayBox3d, float>(ray_box);
  flawed.bind<ops::RaySphere3d, float>(ray_sphere);
  flawed.bind<ops::PerspectiveDivide2d, float>(divide);
  if (!planted("orient_2d: no longer bound")) {
    flawed.bind<ops::Orient2d, float>(orient);
  }
}
