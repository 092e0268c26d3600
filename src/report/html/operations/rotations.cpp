// The pictures of rotations, as quaternions or as angles.

#include <numbers>

#include "report/html/operations/frames.hpp"

namespace plumbline::report::html::rotations {
namespace {

std::string degrees(Number radians) {
  return size_text(radians * 180 / std::numbers::pi_v<Number>) + "\u00b0";
}

Number angle_between(const Point& a, const Point& b) {
  return std::atan2(norm(cross(a, b)), dot(a, b).approximate());
}

Number angle_between(const Quaternion& a, const Quaternion& b) {
  const Quaternion difference = a.then({b.v * -1, b.w});
  return 2 * std::atan2(norm(difference.v), std::fabs(difference.w.approximate()));
}

Quaternion about(const Point& axis, Number angle) {
  return {axis * (is_zero(axis) ? 0 : std::sin(angle / 2) / norm(axis)), std::cos(angle / 2)};
}

/// In whichever form the answer has it.
MaybeQuaternion rotation_in(const CaseValues& values) {
  if (const std::vector<Number> angles = values.numbers("angles"); angles.size() == 3) {
    return about({1, 0, 0}, angles[0])
        .then(about({0, 1, 0}, angles[1]))
        .then(about({0, 0, 1}, angles[2]));
  }
  if (values.point("axis") && values.number("angle")) {
    return about(*values.point("axis"), *values.number("angle"));
  }
  return quaternion_in(values, "q");
}

void note_length(Drawing& d, const Quaternion& got, Number right) {
  const Number excess = got.length() / right - 1;
  if (std::fabs(excess) > 1e-5L && std::isfinite(excess)) {
    d.notes.push_back(fmt::format("The result's length is {:.6g}, not {:.6g}, so it also scales.",
                                  got.length(), right));
  }
}

void compare_rotations(Drawing& d, const MaybeQuaternion& right) {
  const MaybeQuaternion got = rotation_in(d.got);
  compare_frames(d, frame_of_turn(right), frame_of_turn(got));
  add_globe(d, right ? right->length() * right->length() : 1);
  d.notes.emplace_back("A paper plane and its axes, turned by each rotation.");
  if (right && got && got->length() > 0) {
    d.notes.push_back("The two are " + degrees(angle_between(*right, *got)) + " apart.");
  }
  if (got) {
    note_length(d, *got, right ? right->length() : 1);
  }
}

void draw_rotations(Drawing& d) { compare_rotations(d, rotation_in(d.right)); }

/// An answer in angles need not be unique, so it is compared with the input.
void draw_conversion(Drawing& d) {
  MaybeQuaternion right = quaternion_in(d.in, "q");
  if (right && right->length() > 0) {
    right = Quaternion{right->v * (1 / right->length()), right->w * (1 / right->length())};
  }
  compare_rotations(d, right);
}

/// By where the source lands, unless the fault is a twist about it.
void draw_turn_between(Drawing& d) {
  const auto unit = [&](const char* name) {
    const Point v = d.in.point(name).value();
    return v * (1 / norm(v));
  };
  const Point source = unit("source");
  const Point target = unit("target");
  const MaybeQuaternion right = rotation_in(d.right);
  const MaybeQuaternion got = rotation_in(d.got);
  const Number miss = got ? angle_between(got->apply(source), target) : 0;
  if (right && got && miss < angle_between(*right, *got) / 4) {
    return draw_rotations(d);
  }

  add_globe(d, 1);
  add_arrow(d, source, "source", Colour::first);
  add_arrow(d, target, "target", Colour::right);
  if (got) {
    add_arrow(d, got->apply(source), "source, turned", Colour::wrong);
    d.scene.pairs.emplace_back(target, got->apply(source));
    if (got->length() > 0) {
      d.notes.push_back("The result turns the source to " + degrees(miss) + " from the target.");
    }
    note_length(d, *got, 1);
  }
}

}  // namespace

PictureTable pictures() {
  return {
      {"quat_from_axis_angle", "rotations", draw_rotations},
      {"quat_normalize", "rotations", draw_rotations},
      {"quat_multiply", "rotations", draw_rotations},
      {"quat_slerp", "rotations", draw_rotations},
      {"quat_from_matrix", "rotations", draw_rotations},
      {"quat_from_euler", "rotations", draw_rotations},
      {"quat_to_euler", "rotations", draw_conversion},
      {"quat_to_axis_angle", "rotations", draw_conversion},
      {"quat_between", "rotations", draw_turn_between},
  };
}

}  // namespace plumbline::report::html::rotations
