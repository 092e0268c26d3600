#include "tests/math/caller/caller.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <tuple>

#if defined(__FAST_MATH__) != CALLER_IS_FAST
#error "The caller's flags did not take effect."
#endif

static_assert(__cplusplus / 100 == 2000 + CALLER_STANDARD, "The library forced another standard.");

namespace plumbline::testing::CALLER {

/// Emits this file's copies of inline functions, which the linker meets before the library's.
template <class T>
auto inline_copies() {
  using Test = bool (*)(T);
  using Vector = Vec3<T>;
  return std::tuple{Test{std::isfinite}, Test{std::isnan}, &std::clamp<T>,   &dot<Vector>,
                    &length<Vector>,     &quat_rotate<T>,  &quat_multiply<T>};
}

template auto inline_copies<float>();
template auto inline_copies<double>();

template <class T>
void call_shapes(const Arguments<T>& x, Record& out) {
  const auto v2 = [&](std::size_t i) { return Vec2<T>{x[i], x[i + 1]}; };
  const auto v3 = [&](std::size_t i) { return Vec3<T>{x[i], x[i + 1], x[i + 2]}; };
  const Vec3<T> a = v3(0), b = v3(3), c = v3(6), d = v3(9), e = v3(12), f = v3(15);
  std::array ring{v2(0), v2(2), v2(4), v2(6), v2(8), v2(10)};

  out.add(incircle_2d(v2(0), v2(2), v2(4), v2(6)), insphere_3d(a, b, c, d, e));
  out.add(triangle_triangle_3d(a, b, c, d, e, f), triangle_box_3d(a, b, c, d, e));
  out.add(box_box_3d<T>(a, {b, c, d}, e, {f, v3(1), v3(7)}));
  out.add(closest_point_segment_3d(a, b, c), closest_point_triangle_3d(a, b, c, d),
          barycentric_3d(a, b, c, d));

  out.add(normalize_3d(a), angle_between_3d(a, b), basis_3d(a), triangle_normal_3d(a, b, c));
  out.add(look_at(a, b, c), quat_swing_twist(Quat<T>{x[0], x[1], x[2], x[3]}, c));
  out.add(two_bone_ik(a, x[3], x[4], c, d), quadratic_roots(x[0], x[1], x[2]));
  out.add(circle_circle_2d(v2(0), x[2], v2(3), x[5]));
  out.add(ray_capsule_3d(a, b, c, d, x[12]), ray_cylinder_3d(a, b, c, d, x[12]));

  out.add(point_in_polygon_2d(ring, v2(12)), polygon_area_2d(ring));
  out.add(point_in_triangle_2d(v2(0), v2(2), v2(4), v2(6)));
  const HullSize hull = convex_hull_2d(ring, ring);
  out.add(hull, SpanOf<const Vec2<T>>{ring.data(), hull.count});
}

template <class T>
void call_everything(const Arguments<T>& x, Record& out) {
  const auto v2 = [&](std::size_t i) { return Vec2<T>{x[i], x[i + 1]}; };
  const auto v3 = [&](std::size_t i) { return Vec3<T>{x[i], x[i + 1], x[i + 2]}; };
  const auto plane = [&](std::size_t i) { return Plane<T>{v3(i), x[i + 3]}; };
  const auto quat = [&](std::size_t i) { return Quat<T>{x[i], x[i + 1], x[i + 2], x[i + 3]}; };
  const std::array points{v3(0), v3(3), v3(6)};
  Mat3<T> m3;
  Mat4<T> m4;
  std::memcpy(&m3, x.data(), sizeof m3);
  std::memcpy(&m4, x.data(), sizeof m4);
  std::array<Vec3<T>, 3> posed{};

  out.add(orient_2d(v2(0), v2(2), v2(4)), segment_test_2d(v2(0), v2(2), v2(4), v2(6)));
  out.add(segment_intersect_2d(v2(0), v2(2), v2(4), v2(6)));
  out.add(line_intersect_2d(v2(0), v2(2), v2(4), v2(6)));
  out.add(line_intersect_points_2d(v2(0), v2(2), v2(4), v2(6)));
  out.add(ray_intersect_2d(v2(0), v2(2), v2(4), v2(6), x[8]));

  out.add(orient_3d(v3(0), v3(3), v3(6), v3(9)), line_closest_3d(v3(0), v3(3), v3(6), v3(9)));
  out.add(segment_closest_3d(v3(0), v3(3), v3(6), v3(9)), line_plane_3d(v3(0), v3(3), plane(6)));
  out.add(plane_point(plane(0)), three_planes(plane(0), plane(4), plane(8)));
  out.add(three_planes_points(points, {v3(9), v3(12), v3(15)}), kdop_fit(points, 26));

  out.add(quat_from_axis_angle(v3(0), x[3]), quat_normalize(quat(0)), quat_between(v3(0), v3(3)));
  out.add(quat_slerp(quat(0), quat(4), x[8]), quat_to_matrix(quat(0)), quat_from_matrix(m3));
  out.add(affine_compose_2d(v2(0), v2(2), x[4]), affine_compose_3d(v3(0), v3(3), quat(6)));
  out.add(perspective_divide_2d(v3(0)), perspective_divide_3d<T>({x[0], x[1], x[2], x[3]}));
  out.add(matrix_inverse(m3), matrix_inverse(m4), bezier_cubic(v3(0), v3(3), v3(6), v3(9), x[12]));
  out.add(ray_triangle_3d(v3(0), v3(3), v3(6), v3(9), v3(12)),
          ray_sphere_3d(v3(0), v3(3), v3(6), x[9]));
  out.add(ray_box_3d(v3(0), v3(3), v3(6), v3(9)),
          affine_decompose_3d(affine_compose_3d(v3(0), v3(3), quat(6))));
  out.add(quat_to_axis_angle(quat(0)), quat_from_euler(v3(0)), quat_to_euler(quat(0)));
  out.add(fabrik(points, v3(9), 32, 0, posed), posed);
  call_shapes(x, out);
}

template void call_everything(const Arguments<float>&, Record&);
template void call_everything(const Arguments<double>&, Record&);

}  // namespace plumbline::testing::CALLER
