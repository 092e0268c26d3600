// The list of the built-in operations. Each has a file under this folder, with its exact answer,
// the regimes that draw its cases, and the advice for its faults. check/model/definition.hpp
// explains those parts, and common.hpp and family.hpp have what the files share.

#include "properties/catalog.hpp"

#include "properties/scaling.hpp"

// In the order of the reports. Each has a namespace of its name, with a function `define`.
// clang-format off
#define PLUMBLINE_OPERATIONS(X) \
  X(orient_2d) \
  X(orient_3d) \
  X(segment_test_2d) \
  X(segment_intersect_2d) \
  X(line_intersect_2d) \
  X(line_intersect_points_2d) \
  X(ray_intersect_2d) \
  X(line_closest_3d) \
  X(segment_closest_3d) \
  X(line_plane_3d) \
  X(plane_point) \
  X(three_planes) \
  X(three_planes_points) \
  X(polytope_corners) \
  X(kdop_fit) \
  X(kdop_corners) \
  X(perspective_divide_2d) \
  X(perspective_divide_3d) \
  X(ray_triangle_3d) \
  X(ray_box_3d) \
  X(ray_sphere_3d) \
  X(matrix_inverse) \
  X(quat_from_axis_angle) \
  X(quat_normalize) \
  X(quat_multiply) \
  X(quat_rotate) \
  X(quat_slerp) \
  X(quat_between) \
  X(quat_to_matrix) \
  X(quat_from_matrix) \
  X(quat_to_axis_angle) \
  X(quat_from_euler) \
  X(quat_to_euler) \
  X(affine_compose_2d) \
  X(affine_compose_3d) \
  X(affine_decompose_3d) \
  X(transform_2d) \
  X(transform_3d) \
  X(bezier_cubic) \
  X(skin_palette) \
  X(skin_vertex) \
  X(fabrik) \
  X(incircle_2d) \
  X(insphere_3d) \
  X(point_in_polygon_2d) \
  X(polygon_area_2d) \
  X(convex_hull_2d) \
  X(triangulate_polygon_2d) \
  X(polygon_boolean_2d) \
  X(closest_point_segment_3d) \
  X(closest_point_triangle_3d) \
  X(barycentric_3d) \
  X(convex_distance_3d) \
  X(triangle_triangle_3d) \
  X(triangle_box_3d) \
  X(box_box_3d) \
  X(ray_capsule_3d) \
  X(ray_cylinder_3d) \
  X(circle_circle_2d) \
  X(quadratic_roots) \
  X(normalize_3d) \
  X(angle_between_3d) \
  X(basis_3d) \
  X(triangle_normal_3d) \
  X(look_at) \
  X(quat_swing_twist) \
  X(two_bone_ik) \
  X(point_in_triangle_2d)
// clang-format on

namespace plumbline::properties {

#define PLUMBLINE_DECLARE(name) \
  namespace name {              \
  check::Operation define();    \
  }
PLUMBLINE_OPERATIONS(PLUMBLINE_DECLARE)

const check::Catalog& catalog() {
  static const check::Catalog instance([] {
#define PLUMBLINE_DEFINE(name) name::define(),
    std::vector<check::Operation> operations{PLUMBLINE_OPERATIONS(PLUMBLINE_DEFINE)};
    for (check::Operation& op : operations) {
      if (op.guarantee == check::Guarantee::rounded) {
        add_scaling_relation(op);
      }
    }
    return operations;
  }());
  return instance;
}

}  // namespace plumbline::properties
