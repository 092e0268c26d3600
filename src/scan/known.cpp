#include "scan/known.hpp"

#include <algorithm>

namespace plumbline::scan {
namespace {

constexpr std::string_view meets = "intersect* cross* collision collide* hit* cast raycast";
constexpr std::string_view nearest = "distance dist closest nearest";
constexpr std::string_view segment = "seg segs segment*";
constexpr std::string_view open_ends = "proper* strict* interior exclusive";
constexpr std::string_view quaternion = "quat* qua versor q";

/// These say nothing of which operation it is.
constexpr std::string_view fillers =
    "get calc* compute find make check test is s to from of with and vs between point points t 2 3 "
    "4 d f vec vector mat matrix quat quaternion intersect* collision hit hits cast";

constexpr auto all_known = std::to_array<Known>({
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
    {"ray_triangle_3d", {"ray raycast", "tri triangle"}},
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
});

}  // namespace

std::span<const Known> known_operations() { return all_known; }

bool suggests(const Function& function, const Known& known, const Words& prefix) {
  Words all = function.words + function.class_words;
  for (const Part& part : function.parts) {
    all = all + part.outer_words;
  }

  const auto is_there = [&](std::string_view words) {
    return words.empty() || has_any(all, words);
  };
  const auto belongs = [&](const std::string& word) {
    return std::count(prefix.begin(), prefix.end(), word) > 0 || has_any({word}, fillers) ||
           std::any_of(known.names.begin(), known.names.end(),
                       [&](std::string_view words) { return has_any({word}, words); });
  };
  const auto is_in_name = [&](std::string_view words) { return has_any(function.words, words); };
  return std::any_of(known.names.begin(), known.names.end(), is_in_name) &&
         std::all_of(known.names.begin(), known.names.end(), is_there) &&
         std::all_of(function.words.begin(), function.words.end(), belongs);
}

bool denies(const Function& function, const Known& known) {
  return has_any(function.words + function.comment_words, known.denials) ||
         std::ranges::any_of(function.parts,
                             [&](const Part& part) { return has_any(part.words, known.denials); });
}

Words common_prefix(const std::vector<Function>& functions) {
  constexpr std::size_t longest = 4;
  for (const Function& candidate : functions) {
    const auto starts_alike = [&](const Function& other) {
      return !other.words.empty() && other.words.front() == candidate.words.front();
    };
    if (functions.size() > 1 && !candidate.words.empty() &&
        candidate.words.front().size() <= longest &&
        2 * std::count_if(functions.begin(), functions.end(), starts_alike) >
            std::ssize(functions)) {
      return {candidate.words.front()};
    }
  }
  return {};
}

}  // namespace plumbline::scan
