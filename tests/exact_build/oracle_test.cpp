// Where a formula is right, its exact run agrees with the oracle, with which it shares no code.
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "tests/exact_build/builds.hpp"

namespace plumbline::exact_build_tests {
namespace {

using namespace check;

/// The largest difference in a field, in ulps of that field's largest number. -q is the same as q.
Number ulps_apart(const Target& target, std::size_t field, std::span<const Expected> got,
                  std::span<const Expected> right) {
  if (got.size() != right.size()) {
    return INFINITY;
  }
  const auto distance = [&](Number sign) {
    Number size = 0;
    Number largest = 0;
    for (std::size_t i = 0; i < got.size(); ++i) {
      const Number difference = (sign * got[i].nearest - right[i].nearest) +
                                (sign * got[i].remainder - right[i].remainder);
      largest = std::isnan(difference) ? INFINITY : std::max(largest, std::fabs(difference));
      size = std::max(size, std::fabs(right[i].nearest));
    }
    return largest == 0 ? 0 : largest / size * (target.type == Type::f32 ? 0x1p23L : 0x1p52L);
  };
  const bool is_rotation = target.op->outputs[field].role == Role::rotation;
  return is_rotation ? std::min(distance(1), distance(-1)) : distance(1);
}

/// How far the worst corner of `some` is from the nearest of `all`, in ulps of the body's size.
Number ulps_outside(Type type, std::span<const Expected> some, std::span<const Expected> all) {
  Number size = 0;
  Number worst = 0;
  for (std::size_t i = 0; i < some.size(); i += 3) {
    Number least = INFINITY;
    for (std::size_t j = 0; j < all.size(); j += 3) {
      const auto gap = [&](std::size_t k) {
        size = std::max(size, std::fabs(all[j + k].nearest));
        return std::fabs((some[i + k].nearest - all[j + k].nearest) +
                         (some[i + k].remainder - all[j + k].remainder));
      };
      least = std::min(least, std::max({gap(0), gap(1), gap(2)}));
    }
    worst = std::max(worst, least);
  }
  return worst == 0 ? 0 : worst / size * (type == Type::f32 ? 0x1p23L : 0x1p52L);
}

/// A subject may say `none` for any kind that has no numbers, and may leave fields out.
Number ulps_apart(const Target& target, const exact_run::Run& run, const Truth& truth) {
  const Operation& op = *target.op;
  Number worst = run.answered() ? 0 : INFINITY;
  for (std::size_t field = 0; field < op.outputs.size(); ++field) {
    if (!run.out.slots[field].present || !truth.out.slots[field].present) {
      continue;
    }
    const std::span<const Expected> got = numbers_of(run.out, field);
    const std::span<const Expected> right = numbers_of(truth.out, field);
    const auto kind = [](std::span<const Expected> x) {
      return static_cast<Kind>(static_cast<int>(x[0].nearest));
    };
    if (op.name == "kdop_corners") {
      // The oracle keeps one of the corners that round alike, and sorts them after rounding.
      const bool has_extra = ulps_outside(target.type, got, right) > 1;
      worst = has_extra ? INFINITY : std::max(worst, ulps_outside(target.type, right, got));
    } else if (op.outputs[field].role != Role::kind || kind(got) != Kind::none ||
               op.has_numbers(kind(right))) {
      worst = std::max(worst, ulps_apart(target, field, got, right));
    }
  }
  return worst;
}

/// Functions, or a function and a class of input, where the formula is not the oracle's.
using LeftOut = std::set<std::string>;

/// Returns how many cases it has compared.
std::size_t expect_agreement(exact_run::ExactBuild& exact_build, const Target& target,
                             const std::string& key, const LeftOut& left_out) {
  // The oracle multiplies quaternions as they are given, so the exact build must not make them
  // unit.
  Operation op = *target.op;
  op.normalises = op.normalises || op.name == "quat_multiply";

  const std::vector<Record> cases =
      cases_for(exact_build, target, op.name == "kdop_corners" ? 100 : 400);
  const std::vector<exact_run::Run> runs =
      exact_build.run({{&op, target.type, target.function}}, cases);
  std::size_t compared = 0;
  std::set<std::string_view> reported;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const Truth truth = target.truth(cases[i]);
    if (truth.demand != Demand::answer || !is_usual_input(op, truth) ||
        runs[i].report.status == exact_build::Status::declined ||
        left_out.contains(key + " " + std::string(truth.input.id))) {
      continue;
    }

    // The exact build settles 16 bits beyond the type's.
    ++compared;
    const Number ulps = ulps_apart(target, runs[i], truth);
    if (ulps > 0x1p-15 && reported.insert(truth.input.id).second) {
      ADD_FAILURE() << name_of(target) << ", " << truth.input.id << ": " << ulps
                    << " ulps apart\n  input  " << shown(cases[i]) << "\n  exact  "
                    << (runs[i].answered() ? shown(Truth{valid_input, runs[i].out}.nearest())
                                           : "no answer" + exact_build.obstacle(runs[i]))
                    << "\n  oracle " << shown(truth.nearest());
    }
  }
  return compared;
}

void expect_agreement(const exact_run::BuildRecipe& recipe, const LeftOut& left_out) {
  exact_run::ExactBuild exact_build = started_from(recipe);
  const Catalog& catalog = properties::catalog();
  std::size_t functions = 0;
  for (const std::string& key : format::object_at(exact_build.greeting(), "ops").keys) {
    const std::size_t slash = key.find('/');
    const std::string function = slash == std::string::npos ? "" : key.substr(slash + 1);
    for (const Type type : {Type::f32, Type::f64}) {
      const Target target{&catalog.find(key.substr(0, slash)), type, function};
      if (exact_build.offers(target) && !left_out.contains(key)) {
        EXPECT_GT(expect_agreement(exact_build, target, key, left_out), 40U) << key;
        ++functions;
      }
    }
  }
  EXPECT_GT(functions, 30U);
}

TEST(Oracle, Glm) {
  expect_agreement(
      glm_recipe(),
      {// A fixed threshold chooses another formula, or another answer.
       "quat_between/constructor nearly_opposite", "quat_between/rotation nearly_opposite",
       "quat_between/rotation nearly_same", "quat_slerp/shortMix nearly_equal",
       "quat_slerp/shortMix nearly_opposite", "quat_slerp/slerp nearly_equal",
       "quat_slerp/slerp nearly_opposite", "ray_triangle_3d/intersectRayTriangle",
       // The answer is not unique, and GLM chooses otherwise: pi or -pi, or which scale is
       // negative.
       "affine_decompose_3d/decompose", "quat_to_euler/eulerAngles",
       "quat_to_euler/extractEulerAngleZYX", "quat_to_axis_angle/axis+angle half_turn",
       "quat_to_axis_angle/axis+angle no_turn", "quat_to_axis_angle/axis+angle past_half_turn",
       "quat_to_axis_angle/axis+angle tiny_turn",
       // Its angle is wrong.
       "quat_to_axis_angle/axisAngle",
       // These need exactly unit input, which is a fraction of an ulp from what the oracle gets.
       "quat_from_matrix", "ray_sphere_3d/intersectRaySphere"});
}

TEST(Oracle, Textbook) {
  expect_agreement(
      exact_run::textbook_recipe(),
      {// The formula does not tell parallel lines from coincident ones, and misses all hits on one
       // line.
       "line_closest_3d coincident", "line_intersect_2d coincident",
       "line_intersect_points_2d parallel", "ray_intersect_2d overlap",
       "ray_intersect_2d end_to_end", "segment_intersect_2d overlap",
       "segment_intersect_2d end_to_end", "segment_intersect_2d zero_length",
       "segment_test_2d overlap", "segment_test_2d end_to_end", "segment_test_2d zero_length",
       // It clamps each parameter by itself, and gives up on parallel segments.
       "segment_closest_3d clamped", "segment_closest_3d parallel",
       "segment_closest_3d zero_length",
       // It knows two axes; it needs parents first; it has a fixed threshold.
       "quat_from_axis_angle", "skin_palette child_first", "perspective_divide_2d small_w",
       // These need normals of length 1 or weights of sum 1, which the oracle's input is not
       // exactly.
       "plane_point", "three_planes", "polytope_corners", "skin_vertex",
       // It has many right answers.
       "fabrik"});
}

}  // namespace
}  // namespace plumbline::exact_build_tests
