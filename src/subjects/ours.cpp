#include <plumbline/math.hpp>

#include "subjects/in_process.hpp"
#include "subjects/lists.hpp"
#include "subjects/ours/closest.hpp"
#include "subjects/ours/collision.hpp"
#include "subjects/ours/directions.hpp"
#include "subjects/ours/polygons.hpp"
#include "subjects/ours/quadrics.hpp"
#include "subjects/replies.hpp"

namespace plumbline::subjects {
namespace {

template <class T, std::size_t N>
ops::InverseOut<T> invert(ops::Rows<T> rows) {
  Mat<T, N> matrix{};
  for (std::size_t i = 0; i < N; ++i) {
    std::copy_n(rows[i].begin(), N, matrix.rows[i]);
  }

  const MatrixResult<T, N> result = matrix_inverse(matrix);
  for (std::size_t i = 0; i < N; ++i) {
    std::copy_n(result.matrix.rows[i], N, rows[i].begin());
  }
  return reply<ops::InverseOut<T>>(result.kind, has_numbers(result.kind), rows);
}

template <class Point, class T>
ops::BezierOut<T> curve_of(const ops::BezierIn<T>& in) {
  const auto result = bezier_cubic(to_point<Point>(in.p0), to_point<Point>(in.p1),
                                   to_point<Point>(in.p2), to_point<Point>(in.p3), in.t);
  return {to_list(result.point), to_list(result.derivative)};
}

template <class T>
ops::BezierOut<T> curve(const ops::BezierIn<T>& in) {
  if (in.p0.size() > 1) {
    return in.p0.size() == 2 ? curve_of<Vec2<T>>(in) : curve_of<Vec3<T>>(in);
  }
  const auto result = bezier_cubic(in.p0[0], in.p1[0], in.p2[0], in.p3[0], in.t);
  return {std::vector{result.point}, std::vector{result.derivative}};
}

template <class Point, class T>
ops::FabrikOut<T> pose(const ops::FabrikIn<T>& in) {
  const auto target = to_point<Point>(in.target);
  const auto finish =
      in.closed_form.value_or(true) ? FabrikFinish::closed_form : FabrikFinish::none;
  std::vector<Point> posed(in.joints ? in.joints->size() : in.lengths->size() + 1);

  const FabrikResult<T> r = in.joints ? fabrik(to_points<Point>(*in.joints), target, in.iterations,
                                               in.tolerance, posed, finish)
                                      : fabrik(to_point<Point>(*in.root), *in.lengths, target,
                                               in.iterations, in.tolerance, posed, finish);
  return reply<ops::FabrikOut<T>>(r.kind, has_result(r.kind), to_rows(posed), r.error,
                                  r.iterations);
}

template <class T>
ops::SkinPaletteOut<T> palette_of(const ops::SkinPaletteIn<T>& in) {
  std::vector<Mat4<T>> palette(in.locals.size());
  const Kind kind = skin_palette(in.locals, in.parents, in.inverse_binds, palette);
  return reply<ops::SkinPaletteOut<T>>(kind, has_numbers(kind), palette);
}

template <class T>
ops::SkinVertexOut<T> skinned(const ops::SkinVertexIn<T>& in) {
  return to_out(skin_vertex(in.position, in.normal, in.tangent, in.joints, in.weights, in.palette,
                            in.object_to_world));
}

template <class T>
void bind_predicates(InProcess& s) {
  s.bind_swept<ops::Orient2d, T>([](auto in) { return orient_2d(in.a, in.b, in.c); });
  s.bind_swept<ops::Orient3d, T>([](auto in) { return orient_3d(in.a, in.b, in.c, in.d); });
  s.bind_swept<ops::SegmentTest2d, T>(
      [](auto in) { return segment_test_2d(in.p1, in.p2, in.q1, in.q2); });
  s.bind_swept<ops::SegmentIntersect2d, T>(
      [](auto in) { return to_out(segment_intersect_2d(in.p1, in.p2, in.q1, in.q2)); });
}

template <class T>
void bind_geometry(InProcess& s) {
  s.bind<ops::LineIntersect2d, T>(
      [](auto in) { return to_out(line_intersect_2d(in.o1, in.d1, in.o2, in.d2)); });
  s.bind<ops::LineIntersectPoints2d, T>(
      [](auto in) { return to_out(line_intersect_points_2d(in.p1, in.p2, in.q1, in.q2)); });
  s.bind<ops::RayIntersect2d, T>([](auto in) {
    return to_out(ray_intersect_2d(in.o1, in.d1, in.o2, in.d2, in.s_max, in.t_max));
  });
  s.bind<ops::LineClosest3d, T>(
      [](auto in) { return to_out(line_closest_3d(in.o1, in.d1, in.o2, in.d2)); });
  s.bind<ops::SegmentClosest3d, T>(
      [](auto in) { return to_out(segment_closest_3d(in.p1, in.p2, in.q1, in.q2)); });
  s.bind<ops::LinePlane3d, T>([](auto in) { return to_out(line_plane_3d(in.o, in.d, in.plane)); });
  s.bind<ops::PlanePoint, T>([](auto in) { return to_out(plane_point(in.plane)); });
  s.bind<ops::ThreePlanes, T>(
      [](auto in) { return to_out(three_planes(in.planes[0], in.planes[1], in.planes[2])); });
  s.bind<ops::ThreePlanesPoints, T>(
      [](auto in) { return to_out(three_planes_points(in.normals, in.points)); });
  s.bind<ops::PolytopeCorners, T>(
      [](const auto& in) { return to_out(polytope_corners(in.planes)); });
  s.bind<ops::KdopFit, T>([](const auto& in) { return to_out(kdop_fit(in.points, in.k)); });
  s.bind<ops::KdopCorners, T>([](const auto& in) { return to_out(kdop_corners(in.min, in.max)); });
}

template <class T>
void bind_rays(InProcess& s) {
  s.bind<ops::RayTriangle3d, T>(
      [](auto in) { return to_out(ray_triangle_3d(in.o, in.d, in.a, in.b, in.c)); });
  s.bind<ops::RayBox3d, T>([](auto in) { return to_out(ray_box_3d(in.o, in.d, in.min, in.max)); });
  s.bind<ops::RaySphere3d, T>(
      [](auto in) { return to_out(ray_sphere_3d(in.o, in.d, in.center, in.radius)); });
}

template <class T>
void bind_rotations(InProcess& s) {
  s.bind<ops::QuatFromAxisAngle, T>(
      [](auto in) { return to_out(quat_from_axis_angle(in.axis, in.angle)); });
  s.bind<ops::QuatNormalize, T>(
      [](auto in) { return to_out<T, ops::NormalizeOut<T>>(quat_normalize(in.q)); });
  s.bind<ops::QuatMultiply, T>([](auto in) { return quat_multiply(in.a, in.b); });
  s.bind<ops::QuatRotate, T>([](auto in) { return quat_rotate(in.q, in.v); });
  s.bind<ops::QuatSlerp, T>([](auto in) { return to_out(quat_slerp(in.a, in.b, in.t)); });
  s.bind<ops::QuatBetween, T>([](auto in) { return to_out(quat_between(in.source, in.target)); });
  s.bind<ops::QuatToMatrix, T>([](auto in) { return quat_to_matrix(in.q); });
  s.bind<ops::QuatFromMatrix, T>([](auto in) { return to_out(quat_from_matrix(in.matrix)); });
  s.bind<ops::QuatToAxisAngle, T>([](auto in) {
    const AxisAngle<T> r = quat_to_axis_angle(in.q);
    return reply<ops::AxisAngleOut<T>>(r.kind, has_numbers(r.kind), r.axis, r.angle);
  });
  s.bind<ops::QuatFromEuler, T>([](auto in) { return quat_from_euler(in.angles); });
  s.bind<ops::QuatToEuler, T>([](auto in) {
    const EulerAngles<T> r = quat_to_euler(in.q);
    return reply<ops::EulerOut<T>>(r.kind, has_numbers(r.kind), r.angles);
  });
}

template <class T>
void bind_transforms(InProcess& s) {
  s.bind<ops::AffineCompose2d, T>(
      [](auto in) { return affine_compose_2d(in.translation, in.scale, in.angle); });
  s.bind<ops::AffineCompose3d, T>(
      [](auto in) { return affine_compose_3d(in.translation, in.scale, in.rotation); });
  s.bind<ops::AffineDecompose3d, T>([](auto in) {
    const Decomposition<T> r = affine_decompose_3d(in.matrix);
    return reply<ops::Decompose3dOut<T>>(r.kind, has_numbers(r.kind), r.translation, r.scale,
                                         r.rotation);
  });
  s.bind<ops::Transform2d, T>([](auto in) { return transform_2d(in.matrix, in.v); });
  s.bind<ops::Transform3d, T>([](auto in) { return transform_3d(in.matrix, in.v); });
  s.bind<ops::PerspectiveDivide2d, T>(
      [](auto in) { return to_out(perspective_divide_2d(in.v, in.min_w.value_or(0))); });
  s.bind<ops::PerspectiveDivide3d, T>(
      [](auto in) { return to_out(perspective_divide_3d(in.v, in.min_w.value_or(0))); });
  s.bind<ops::MatrixInverse, T>([](const auto& in) {
    return in.matrix.size() == 3 ? invert<T, 3>(in.matrix) : invert<T, 4>(in.matrix);
  });
}

template <class T>
void bind_all(InProcess& s) {
  bind_predicates<T>(s);
  bind_geometry<T>(s);
  bind_rays<T>(s);
  bind_rotations<T>(s);
  bind_transforms<T>(s);
  s.bind<ops::BezierCubic, T>(curve<T>);
  s.bind<ops::SkinPalette, T>(palette_of<T>);
  s.bind<ops::SkinVertex, T>(skinned<T>);
  s.bind<ops::Fabrik, T>(
      [](const auto& in) { return in.target.size() == 2 ? pose<Vec2<T>>(in) : pose<Vec3<T>>(in); });
}

}  // namespace

InProcess ours(const check::Catalog& catalog) {
  InProcess subject("plumbline", catalog);
  bind_all<float>(subject);
  bind_all<double>(subject);
  bind_predicates<std::int32_t>(subject);
  bind_predicates<std::int64_t>(subject);
  bind_collision(subject);
  bind_polygons(subject);
  bind_closest(subject);
  bind_directions(subject);
  bind_quadrics(subject);
  return subject;
}

}  // namespace plumbline::subjects
