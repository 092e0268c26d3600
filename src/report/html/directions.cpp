// The pictures of directions, frames, cameras and joints.

#include <numbers>

#include "report/html/drawing.hpp"

namespace plumbline::report::html {
namespace directions {
namespace {

using MaybePoint = std::optional<Point>;

constexpr Number pi = std::numbers::pi_v<Number>;

/// The straight pieces of a drawn arc.
constexpr int arc_steps = 24;

Point at_length(const Point& v, Number length) { return is_zero(v) ? v : v * (length / norm(v)); }

/// A unit vector that is perpendicular to `v`.
Point any_across(const Point& v) {
  const Point first = cross(v, {0, 0, 1});
  const Point second = cross(v, {1, 0, 0});
  return at_length(norm(first) > norm(second) ? first : second, 1);
}

void arrow(Drawing& d, const Point& from, const Point& step, const std::string& label, Tone tone) {
  if (!is_zero(step)) {
    d.scene.strokes.push_back({from, from + step, tone, Reach::arrow});
  }
  d.scene.marks.push_back({from + step, label, tone, is_zero(step) ? Sign::by_tone : Sign::none});
}

/// Draws the two answers as arrows from one point, where they are there.
void compare_arrows(Drawing& d, const Point& from, const MaybePoint& right, const MaybePoint& got,
                    const std::string& what = {}) {
  const auto tip_of = [&](const MaybePoint& step, Tone tone) -> MaybePoint {
    if (step && !is_zero(*step)) {
      d.scene.strokes.push_back({from, from + *step, tone, Reach::arrow});
    }
    return step ? MaybePoint(from + *step) : std::nullopt;
  };
  const MaybePoint right_tip = tip_of(right, Tone::right);
  d.compare(right_tip, tip_of(got, Tone::wrong), what);
}

void unit_sphere(Drawing& d) { d.scene.balls.push_back({{}, 1, Tone::guide, Shown::projected}); }

void note_length_of(Drawing& d, const std::string& name) {
  const MaybePoint v = d.got.point(name);
  if (v && std::fabs(norm(*v) - 1) > 1e-5L) {
    d.notes.push_back(fmt::format("The result's {} has length {:.6g}.", name, norm(*v)));
  }
}

void draw_unit_vector(Drawing& d) {
  const Point v = d.in.point("v").value();
  unit_sphere(d);
  arrow(d, {}, at_length(v, 1.4L), "v", Tone::first);
  compare_arrows(d, {}, d.right.point("v"), d.got.point("v"));
  d.notes.push_back("The sphere has radius 1. The input is not to scale: its length is " +
                    size_text(norm(v)) + ".");
  note_length_of(d, "v");
}

Point on_circle(Number angle, Number radius) {
  return {radius * std::cos(angle), radius * std::sin(angle), 0};
}

void arc(Drawing& d, Number angle, Number radius, Tone tone) {
  for (int i = 0; i < arc_steps && angle != 0; ++i) {
    d.scene.strokes.push_back({on_circle(angle * i / arc_steps, radius),
                               on_circle(angle * (i + 1) / arc_steps, radius), tone});
  }
}

void draw_angle(Drawing& d) {
  const Number right = d.right.number("angle").value();
  arrow(d, {}, on_circle(0, 1.25L), "a", Tone::first);
  arrow(d, {}, on_circle(right, 1.4L), "b", Tone::second);
  arc(d, right, 0.5L, Tone::right);

  MaybePoint tip;
  if (const std::optional<Number> got = d.got.number("angle")) {
    tip = on_circle(*got, 1);
    arc(d, std::clamp(*got, -2 * pi, 2 * pi), 0.6L, Tone::wrong);
    d.scene.strokes.push_back({{}, *tip, Tone::wrong});
  }
  d.compare(on_circle(right, 1), tip);
  d.write_blamed_number();
  d.notes.emplace_back(
      "In the plane of a and b, with each angle laid off from a on a unit circle.");
}

/// The right frame is the one that is nearest to the result's tangent.
void draw_basis(Drawing& d) {
  const Point normal = at_length(d.in.point("normal").value(), 1);
  const Point upright = cross(normal, d.got.point("tangent").value_or(Point{}));
  const Point bitangent = is_zero(upright) ? any_across(normal) : at_length(upright, 1);
  const Point tangent = cross(bitangent, normal);

  d.scene.faces.push_back({{tangent, bitangent, tangent * -1, bitangent * -1}, Tone::guide});
  arrow(d, {}, normal, "normal", Tone::first);
  for (const auto& [name, right] : {std::pair("tangent", tangent), {"bitangent", bitangent}}) {
    if (d.got.is_lost(name)) {
      d.mark_lost(right, name);
    }
    compare_arrows(d, {}, right, d.got.point(name), name);
    note_length_of(d, name);
  }
  d.notes.emplace_back("Many frames are right. This one is the nearest to the result's tangent.");
}

void draw_triangle_normal(Drawing& d) {
  const std::vector corners{d.mark("a", Tone::first), d.mark("b", Tone::first),
                            d.mark("c", Tone::first)};
  d.scene.faces.push_back({corners, Tone::first});
  Number longest = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    d.scene.strokes.push_back({corners[i], corners[(i + 1) % 3], Tone::first});
    longest = std::max(longest, norm(corners[i] - corners[(i + 1) % 3]));
  }

  const Point foot = corners[0] * 0.25 + corners[1] * 0.375 + corners[2] * 0.375;
  const auto normal_in = [&](const Values& values) {
    const MaybePoint normal = values.point("normal");
    return normal ? MaybePoint(*normal * (longest / 2)) : std::nullopt;
  };
  compare_arrows(d, foot, normal_in(d.right), normal_in(d.got), "normal");
  d.notes.emplace_back("A unit normal is drawn half as long as the longest side.");
  note_length_of(d, "normal");
  if (d.blamed == "area") {
    d.scene.pairs.clear();
    d.write_blamed_number();
  }
}

/// Where a view matrix says that the camera is, and its axes there.
struct Viewpoint {
  Point place;
  std::array<Point, 3> axes;

  [[nodiscard]] Point ahead(Number x, Number y, Number depth) const {
    return place + (axes[0] * x + axes[1] * y - axes[2]) * depth;
  }
};

std::optional<Viewpoint> viewpoint_in(const Values& values, const Point& eye) {
  const std::vector<Number> matrix = values.numbers("matrix");
  if (matrix.size() != 16) {
    return std::nullopt;
  }

  // Going back from the eye keeps the axes' own rounding from moving a distant camera.
  Viewpoint camera{eye, {}};
  for (std::size_t i = 0; i < 3; ++i) {
    camera.axes[i] = point_of(std::span(matrix).subspan(4 * i));
    camera.place = camera.place - camera.axes[i] * (dot(camera.axes[i], eye) + matrix[4 * i + 3]);
  }
  return camera;
}

/// A pyramid, with a gable on the top of its screen. Gives that gable's peak.
Point frustum(Drawing& d, const Viewpoint& camera, Number depth, Tone tone) {
  const std::array screen{camera.ahead(0.5L, 0.3L, depth), camera.ahead(0.5L, -0.3L, depth),
                          camera.ahead(-0.5L, -0.3L, depth), camera.ahead(-0.5L, 0.3L, depth)};
  for (std::size_t i = 0; i < 4; ++i) {
    d.scene.strokes.push_back({camera.place, screen[i], tone, Reach::segment, Shown::projected});
    d.scene.strokes.push_back(
        {screen[i], screen[(i + 1) % 4], tone, Reach::segment, Shown::projected});
  }
  Point peak = camera.ahead(0, 0.6L, depth);
  d.scene.faces.push_back({{screen[0], screen[3], peak}, tone});
  return peak;
}

void draw_view(Drawing& d) {
  const Point eye = d.mark("eye", Tone::first);
  const Point target = d.mark("target", Tone::second);
  const Number depth = norm(target - eye) / 2;
  d.scene.strokes.push_back({eye, target, Tone::guide});
  arrow(d, eye, at_length(d.in.point("up").value(), 0.75L * depth), "up", Tone::third);

  std::optional<Viewpoint> right = viewpoint_in(d.right, eye);
  const bool any_roll = !right && depth > 0;
  if (any_roll) {
    const Point back = at_length(eye - target, 1);
    right = Viewpoint{eye, {any_across(back), cross(back, any_across(back)), back}};
  }

  const auto got = viewpoint_in(d.got, eye);
  const MaybePoint right_peak =
      right ? MaybePoint(frustum(d, *right, depth, Tone::right)) : std::nullopt;
  d.compare(right_peak, got ? MaybePoint(frustum(d, *got, depth, Tone::wrong)) : std::nullopt,
            "top");
  if (any_roll) {
    d.scene.pairs.clear();
  } else if (right && got) {
    d.scene.pairs.emplace_back(right->ahead(0.5L, 0, depth), got->ahead(0.5L, 0, depth));
  }
  if (d.got.is_lost("matrix")) {
    d.mark_lost(eye + (target - eye) * 0.5, "view");
  }
  d.notes.emplace_back("Each camera is a pyramid, with a gable on the top of its screen.");
  if (any_roll) {
    d.notes.emplace_back("Any roll is right here, and one is drawn.");
  }
}

/// q p q*, which also scales by the square of the quaternion's length.
MaybePoint turned_by(const std::vector<Number>& q, const Point& p) {
  if (q.size() != 4) {
    return std::nullopt;
  }
  const Point v = point_of(q);
  const oracle::Exact w = q[3];
  return p * (w * w - dot(v, v)) + v * (dot(v, p) * 2) + cross(v, p) * (w * 2);
}

void draw_swing_twist(Drawing& d) {
  const Point axis = at_length(d.in.point("axis").value(), 1);
  const Point spoke = any_across(axis);
  unit_sphere(d);
  arrow(d, {}, axis * 1.3L, "axis", Tone::first);
  arrow(d, {}, spoke * 1.3L, "spoke", Tone::second);

  // Every right swing takes the axis where q does.
  const Point swung = at_length(turned_by(d.in.numbers("q"), axis).value(), 1);
  compare_arrows(d, {}, swung, turned_by(d.got.numbers("swing"), axis), "swing");
  compare_arrows(d, {}, turned_by(d.right.numbers("twist"), spoke),
                 turned_by(d.got.numbers("twist"), spoke), "twist");
  if (d.got.is_lost("twist")) {
    d.mark_lost(spoke, "twist");
  }
  d.notes.emplace_back("Where each swing takes the axis, and each twist a spoke across it.");
}

void limb(Drawing& d, const Values& values, const Point& root, Tone tone) {
  if (const MaybePoint middle = values.point("middle")) {
    d.scene.strokes.push_back({root, *middle, tone});
    if (const MaybePoint tip = values.point("tip")) {
      d.scene.strokes.push_back({*middle, *tip, tone});
    }
  }
}

void draw_two_bones(Drawing& d) {
  const Point root = d.mark("root", Tone::first);
  const Point target = d.mark("target", Tone::second);
  const Point pole = d.mark("pole", Tone::third);
  const Number length1 = d.in.number("length1").value();
  d.scene.strokes.push_back({root, target, Tone::guide});
  d.scene.faces.push_back({{root, target, pole}, Tone::guide});

  limb(d, d.right, root, Tone::right);
  limb(d, d.got, root, Tone::wrong);
  d.compare(d.right.point("middle"), d.got.point("middle"), "middle");
  const MaybePoint tip = d.got.point("tip");
  if (tip && !is_zero(*tip - d.right.point("tip").value_or(target))) {
    d.compare(d.right.point("tip"), tip, "tip");
  }
  if (d.got.is_lost("middle")) {
    d.mark_lost(d.right.point("middle").value_or(root + (target - root) * 0.5), "middle");
  }

  if (!d.right.point("middle")) {
    d.scene.balls.push_back({root, length1, Tone::guide, Shown::projected});
    d.notes.emplace_back("Many poses are right here. Their middle joints are on the sphere.");
  }
  if (const MaybePoint middle = d.got.point("middle"); middle && d.check == "keeps_lengths") {
    d.notes.push_back(
        fmt::format("The first bone is {:.6g} long, for {:.6g}.", norm(*middle - root), length1));
    if (tip) {
      d.notes.push_back(fmt::format("The second is {:.6g}, for {:.6g}.", norm(*tip - *middle),
                                    d.in.number("length2").value()));
    }
  }
}

}  // namespace
}  // namespace directions

std::span<const Way> directions_ways() {
  static constexpr auto ways = std::to_array<Way>({
      {"normalize_3d", "vectors", directions::draw_unit_vector},
      {"angle_between_3d", "vectors", directions::draw_angle, 2},
      {"basis_3d", "frames", directions::draw_basis},
      {"triangle_normal_3d", "vectors", directions::draw_triangle_normal},
      {"look_at", "frames", directions::draw_view},
      {"quat_swing_twist", "vectors", directions::draw_swing_twist},
      {"two_bone_ik", "limb", directions::draw_two_bones},
  });
  return ways;
}

}  // namespace plumbline::report::html
