#include "scan/recognition/hints.hpp"

#include <algorithm>

namespace plumbline::scan {
namespace {

constexpr std::string_view meets = "intersect* cross* collision collide* hit* cast raycast";
constexpr std::string_view nearest = "distance dist closest nearest";
constexpr std::string_view segment = "seg segs segment*";
constexpr std::string_view open_ends = "proper* strict* interior exclusive";
constexpr std::string_view rough = "conservative* broadphase";
constexpr std::string_view unsure = "may maybe might could rough* coarse broad";
constexpr std::string_view triangle = "tri triangle";
constexpr std::string_view polygon = "poly polygon";
constexpr std::string_view quaternion = "quat* qua versor q";

/// These say nothing of which operation it is.
constexpr std::string_view fillers =
    "get calc* compute find make check test is s to from of with and vs between on pt point points "
    "t 2 3 "
    "4 d f vec vector mat matrix quat quaternion intersect* collision hit hits cast";

/// Skinning, chains, k-DOPs and polytopes are not recognised, nor is a polygon boolean that takes
/// its operation as an argument.
constexpr auto all_hints = std::to_array<Hints>({
    {"orient_2d", {"orient* ccw"}},
    {"orient_3d", {"orient*"}},
    {"segment_test_2d", {segment, meets}, {}, false, open_ends},
    {"segment_intersect_2d", {segment, meets}, {}, false, open_ends},
    {"line_intersect_2d", {"line lines", meets}, {}, true},
    {"line_intersect_points_2d", {}, {}, true},
    {"ray_intersect_2d", {}},
    {"line_closest_3d", {"line lines", nearest}, {}, true},
    {"segment_closest_3d", {segment, nearest}},
    {"line_plane_3d", {}, {}, true},
    {"three_planes", {"planes", meets}, {}, true},
    {"three_planes_points", {}, {}, true},
    {"perspective_divide_2d", {}, {}, true},
    {"perspective_divide_3d", {}, {}, true},
    {"ray_triangle_3d", {"ray raycast", triangle}},
    {"ray_box_3d", {"ray raycast", "box aabb aa"}},
    {"ray_sphere_3d", {"ray raycast", "sphere"}},
    {"matrix_inverse", {"inv inverse* invert*"}, {}, true},
    {"quat_from_axis_angle", {"axis", "angle", quaternion}, {}, false, "velocity omega dt"},
    {"quat_normalize", {}},
    {"quat_multiply", {"mul multiply", quaternion}},
    {"quat_rotate", {"rotate", quaternion}},
    {"quat_slerp", {"slerp"}},
    {"quat_between", {}},
    {"quat_to_matrix", {}},
    {"quat_from_matrix", {}},
    {"quat_to_axis_angle", {"axis", "angle"}, "axis angle"},
    {"quat_from_euler", {}},
    {"quat_to_euler", {}, "angles"},
    {"affine_compose_2d", {}},
    {"affine_compose_3d", {}},
    {"affine_decompose_3d", {"decompose"}, "translation scale rotation"},
    {"transform_2d", {}},
    {"transform_3d", {}},
    {"bezier_cubic", {}},
    {"incircle_2d", {}},
    {"insphere_3d", {}},
    {.op = "point_in_polygon_2d",
     .names = {"in inside contains", polygon},
     .excluding_words = "convex winding wn nonzero",
     .kinds = {Kind::outside, Kind::inside}},
    {.op = "polygon_area_2d",
     .names = {"area centroid", polygon},
     .has_pole = true,
     .excluding_words = "convex"},
    {.op = "convex_hull_2d", .names = {"convex", "hull"}, .has_many_answers = true},
    {.op = "triangulate_polygon_2d",
     .names = {"triangulate earcut", "triangulate earcut poly polygon"},
     .excluding_words =
         "convex fan monotone delaunay cw ccw clockwise counterclockwise anticlockwise",
     .has_many_answers = true},
    {.op = "polygon_boolean_2d",
     .excluding_words = "convex",
     .has_many_answers = true,
     .choices = 3},
    {"closest_point_segment_3d", {segment, nearest}},
    {.op = "closest_point_triangle_3d",
     .names = {triangle, nearest},
     .excluding_name_words = "edge edges outline boundary border perimeter"},
    {"barycentric_3d", {}, {}, true},
    {"convex_distance_3d", {}},
    {.op = "triangle_triangle_3d",
     .excluding_words = rough,
     .is_of_a_pair = true,
     .excluding_name_words = unsure},
    {.op = "triangle_box_3d",
     .excluding_words = rough,
     .other_forms = triangle_box_forms,
     .excluding_name_words = unsure},
    {.op = "box_box_3d",
     .excluding_words = rough,
     .is_of_a_pair = true,
     .other_forms = box_box_forms,
     .excluding_name_words = unsure},
    {"ray_capsule_3d", {"ray raycast", "capsule"}},
    {.op = "ray_cylinder_3d", .excluding_words = "infinite uncapped open"},
    {.op = "circle_circle_2d",
     .has_many_answers = true,
     .kinds = {Kind::none, Kind::point, Kind::two}},
    {.op = "quadratic_roots", .has_pole = true, .kinds = {Kind::none, Kind::one, Kind::two}},
    {"normalize_3d", {}},
    {"angle_between_3d", {}},
    {.op = "basis_3d", .has_many_answers = true},
    {"triangle_normal_3d", {}},
    {"look_at", {}},
    {"quat_swing_twist", {}},
    {"two_bone_ik", {}},
    {.op = "point_in_triangle_2d",
     .names = {"in inside contains", triangle},
     .kinds = {Kind::outside, Kind::inside},
     .excluding_name_words = "cw ccw clockwise counterclockwise anticlockwise"},
});

}  // namespace

std::span<const Hints> recognisable_operations() { return all_hints; }

bool suggests(const Function& function, const Hints& hints, const Words& prefix) {
  Words all = function.words + function.class_words;
  for (const Part& part : function.parts) {
    all = all + part.outer_words;
  }

  const auto is_there = [&](std::string_view words) {
    return words.empty() || has_any(all, words);
  };
  const auto belongs = [&](const std::string& word) {
    return std::ranges::count(prefix, word) > 0 || has_any({word}, fillers) ||
           std::ranges::any_of(hints.names,
                               [&](std::string_view words) { return has_any({word}, words); });
  };
  const auto is_in_name = [&](std::string_view words) { return has_any(function.words, words); };
  return std::ranges::any_of(hints.names, is_in_name) &&
         std::ranges::all_of(hints.names, is_there) && std::ranges::all_of(function.words, belongs);
}

bool rules_out(const Function& function, const Hints& hints) {
  return has_any(function.words + function.comment_words, hints.excluding_words) ||
         has_any(function.words, hints.excluding_name_words) ||
         std::ranges::any_of(function.parts, [&](const Part& part) {
           return has_any(part.words, hints.excluding_words);
         });
}

Words common_prefix(const std::vector<Function>& functions) {
  constexpr std::size_t longest = 4;
  for (const Function& candidate : functions) {
    const auto starts_alike = [&](const Function& other) {
      return !other.words.empty() && other.words.front() == candidate.words.front();
    };
    if (functions.size() > 1 && !candidate.words.empty() &&
        candidate.words.front().size() <= longest &&
        2 * std::ranges::count_if(functions, starts_alike) > std::ssize(functions)) {
      return {candidate.words.front()};
    }
  }
  return {};
}

}  // namespace plumbline::scan
