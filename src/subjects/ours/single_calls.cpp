// The subject `plumbline`: each function of our math library, bound to its operation.
//
// To bind a new operation, add one `s.bind` to the function for its family below. That binds it for
// float and double, and in `bind_predicates` for the integers too. The lambda returns the
// operation's only output, or else its Out struct, which `reply` fills:
//
//     s.bind<ops::Barycentric3d, T>([](auto in) {
//       const Barycentric<T> r = barycentric_3d(in.p, in.a, in.b, in.c);
//       return reply<ops::BarycentricOut<T>>(r.kind, has_numbers(r.kind), r.u, r.v);
//     });

#include <algorithm>
#include <limits>
#include <plumbline/math.hpp>
#include <span>
#include <vector>

#include "subjects/in_process.hpp"
#include "subjects/lists.hpp"
#include "subjects/ours/results.hpp"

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
Kind location_of(const ops::PointInPolygonIn<T>& in) {
  std::vector<std::span<const Vec2<T>>> holes;
  if (in.holes) {
    holes.assign(in.holes->begin(), in.holes->end());
  }
  return point_in_polygon_2d(in.polygon, in.p, holes);
}

template <class T>
std::vector<Vec2<T>> hull_of(const ops::Points2dIn<T>& in) {
  std::vector<Vec2<T>> hull(in.points.size());
  const HullSize size = convex_hull_2d(in.points, hull);
  hull.resize(size.count);

  // This operation has no kind, so a refusal is passed on as a NaN.
  constexpr T no_number = std::numeric_limits<T>::quiet_NaN();
  return size.kind == Kind::ok ? hull : std::vector{Vec2<T>{no_number, no_number}};
}

/// As many of the items as the kind says. `none` has an empty list.
template <class Out, class Item>
Out listed(Kind kind, const Item (&items)[2]) {
  const int count =
      kind == Kind::two ? 2 : static_cast<int>(kind == Kind::one || kind == Kind::point);
  return reply<Out>(kind, count != 0 || kind == Kind::none, std::vector(items, items + count));
}

/// The operations that have integer versions too.
template <class T>
void bind_predicates(InProcess& s) {
  s.bind_swept<ops::Orient2d, T>([](auto in) { return orient_2d(in.a, in.b, in.c); });
  s.bind_swept<ops::Orient3d, T>([](auto in) { return orient_3d(in.a, in.b, in.c, in.d); });
  s.bind_swept<ops::SegmentTest2d, T>(
      [](auto in) { return segment_test_2d(in.p1, in.p2, in.q1, in.q2); });
  s.bind_swept<ops::SegmentIntersect2d, T>(
      [](auto in) { return to_out(segment_intersect_2d(in.p1, in.p2, in.q1, in.q2)); });
  s.bind_swept<ops::Incircle2d, T>([](auto in) { return incircle_2d(in.a, in.b, in.c, in.d); });
  s.bind<ops::PointInPolygon2d, T>(location_of<T>);
  s.bind<ops::ConvexHull2d, T>(hull_of<T>);
}

template <class T>
void bind_lines_and_planes(InProcess& s) {
  s.bind<ops::LineIntersect2d, T>(
      [](auto in) { return to_out(line_intersect_2d(in.o1, in.d1, in.o2, in.d2)); });
  s.bind<ops::LineIntersectPoints2d, T>(
      [](auto in) { return to_out(line_intersect_points_2d(in.p1, in.p2, in.q1, in.q2)); });
  s.bind<ops::RayIntersect2d, T>([](auto in) {
    return to_out(ray_intersect_2d(in.o1, in.d1, in.o2, in.d2, in.s_max, in.t_max));
  });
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
void bind_closest_points(InProcess& s) {
  s.bind<ops::LineClosest3d, T>(
      [](auto in) { return to_out(line_closest_3d(in.o1, in.d1, in.o2, in.d2)); });
  s.bind<ops::SegmentClosest3d, T>(
      [](auto in) { return to_out(segment_closest_3d(in.p1, in.p2, in.q1, in.q2)); });
  s.bind<ops::ClosestPointSegment3d, T>([](auto in) {
    const SegmentPoint<T> r = closest_point_segment_3d(in.p, in.a, in.b);
    return reply<ops::SegmentPointOut<T>>(r.kind, has_numbers(r.kind), r.t, r.point, r.distance);
  });
  s.bind<ops::ClosestPointTriangle3d, T>([](auto in) {
    const TrianglePoint<T> r = closest_point_triangle_3d(in.p, in.a, in.b, in.c);
    return reply<ops::TrianglePointOut<T>>(r.kind, has_numbers(r.kind), r.point, r.distance);
  });
  s.bind<ops::Barycentric3d, T>([](auto in) {
    const Barycentric<T> r = barycentric_3d(in.p, in.a, in.b, in.c);
    return reply<ops::BarycentricOut<T>>(r.kind, has_numbers(r.kind), r.u, r.v);
  });
}

template <class T>
void bind_rays(InProcess& s) {
  s.bind<ops::RayTriangle3d, T>(
      [](auto in) { return to_out(ray_triangle_3d(in.o, in.d, in.a, in.b, in.c)); });
  s.bind<ops::RayBox3d, T>([](auto in) { return to_out(ray_box_3d(in.o, in.d, in.min, in.max)); });
  s.bind<ops::RaySphere3d, T>(
      [](auto in) { return to_out(ray_sphere_3d(in.o, in.d, in.center, in.radius)); });
  s.bind<ops::RayCapsule3d, T>(
      [](auto in) { return to_out(ray_capsule_3d(in.o, in.d, in.a, in.b, in.radius)); });
  s.bind<ops::RayCylinder3d, T>(
      [](auto in) { return to_out(ray_cylinder_3d(in.o, in.d, in.a, in.b, in.radius)); });
}

template <class T>
void bind_shapes(InProcess& s) {
  s.bind<ops::Insphere3d, T>([](auto in) { return insphere_3d(in.a, in.b, in.c, in.d, in.e); });
  s.bind<ops::TriangleTriangle3d, T>(
      [](auto in) { return triangle_triangle_3d(in.a1, in.b1, in.c1, in.a2, in.b2, in.c2); });
  s.bind<ops::TriangleBox3d, T>(
      [](auto in) { return triangle_box_3d(in.a, in.b, in.c, in.min, in.max); });
  s.bind<ops::BoxBox3d, T>(
      [](auto in) { return box_box_3d(in.center1, in.axes1, in.center2, in.axes2); });
  s.bind<ops::PointInTriangle2d, T>(
      [](auto in) { return point_in_triangle_2d(in.p, in.a, in.b, in.c); });
  s.bind<ops::PolygonArea2d, T>([](const ops::PolygonIn<T>& in) {
    const PolygonArea<T> r = polygon_area_2d(in.polygon);
    return reply<ops::PolygonAreaOut<T>>(r.kind, has_numbers(r.kind), r.area, r.centroid);
  });
  s.bind<ops::CircleCircle2d, T>([](auto in) {
    const CirclePoints<T> r = circle_circle_2d(in.center1, in.radius1, in.center2, in.radius2);
    return listed<ops::CirclePointsOut<T>>(r.kind, r.points);
  });
  s.bind<ops::QuadraticRoots, T>([](auto in) {
    const Roots<T> r = quadratic_roots(in.a, in.b, in.c);
    return listed<ops::RootsOut<T>>(r.kind, r.roots);
  });
}

template <class T>
void bind_directions(InProcess& s) {
  s.bind<ops::Normalize3d, T>([](auto in) {
    const UnitVector<T> r = normalize_3d(in.v);
    return reply<ops::UnitVectorOut<T>>(r.kind, has_result(r.kind), r.v);
  });
  s.bind<ops::AngleBetween3d, T>([](auto in) {
    const AngleResult<T> r = angle_between_3d(in.a, in.b);
    return reply<ops::AngleOut<T>>(r.kind, has_result(r.kind), r.angle);
  });
  s.bind<ops::Basis3d, T>([](auto in) {
    const TangentBasis<T> r = basis_3d(in.normal);
    return reply<ops::BasisOut<T>>(r.kind, has_result(r.kind), r.tangent, r.bitangent);
  });
  s.bind<ops::TriangleNormal3d, T>([](auto in) {
    const TriangleNormal<T> r = triangle_normal_3d(in.a, in.b, in.c);
    return reply<ops::TriangleNormalOut<T>>(r.kind, has_result(r.kind), r.normal, r.area);
  });
  s.bind<ops::LookAt, T>([](auto in) {
    const ViewMatrix<T> r = look_at(in.eye, in.target, in.up);
    return reply<ops::ViewOut<T>>(r.kind, has_result(r.kind), r.matrix);
  });
  s.bind<ops::QuatSwingTwist, T>([](auto in) {
    const SwingTwist<T> r = quat_swing_twist(in.q, in.axis);
    return reply<ops::SwingTwistOut<T>>(r.kind, has_result(r.kind), r.swing, r.twist);
  });
  s.bind<ops::TwoBoneIk, T>([](auto in) {
    const TwoBonePose<T> r = two_bone_ik(in.root, in.length1, in.length2, in.target, in.pole);
    return reply<ops::TwoBoneOut<T>>(r.kind, has_result(r.kind), r.middle, r.tip);
  });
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
void bind_animation(InProcess& s) {
  s.bind<ops::BezierCubic, T>(curve<T>);
  s.bind<ops::SkinPalette, T>(palette_of<T>);
  s.bind<ops::SkinVertex, T>([](const auto& in) {
    return to_out(skin_vertex(in.position, in.normal, in.tangent, in.joints, in.weights, in.palette,
                              in.object_to_world));
  });
  s.bind<ops::Fabrik, T>(
      [](const auto& in) { return in.target.size() == 2 ? pose<Vec2<T>>(in) : pose<Vec3<T>>(in); });
}

template <class T>
void bind_all(InProcess& s) {
  bind_predicates<T>(s);
  bind_lines_and_planes<T>(s);
  bind_closest_points<T>(s);
  bind_rays<T>(s);
  bind_shapes<T>(s);
  bind_directions<T>(s);
  bind_rotations<T>(s);
  bind_transforms<T>(s);
  bind_animation<T>(s);
}

}  // namespace

InProcess ours(const check::Catalog& catalog) {
  InProcess subject("plumbline", catalog);
  bind_all<float>(subject);
  bind_all<double>(subject);
  bind_predicates<std::int32_t>(subject);
  bind_predicates<std::int64_t>(subject);
  return subject;
}

}  // namespace plumbline::subjects
