// The pictures of unit vectors, angles, bases, normals, cameras, and swing and twist.

#include <numbers>

#include "report/html/operations/shapes.hpp"

namespace plumbline::report::html::directions {
namespace {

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

void arrow(Drawing& d, const Point& from, const Point& step, const std::string& label,
           Colour colour) {
  if (!is_zero(step)) {
    d.scene.strokes.push_back({from, from + step, colour, Extent::arrow});
  }
  d.scene.marks.push_back(
      {from + step, label, colour, is_zero(step) ? Symbol::by_colour : Symbol::none});
}

/// Draws the two answers as arrows from one point, where they are there.
void compare_arrows(Drawing& d, const Point& from, const MaybePoint& right, const MaybePoint& got,
                    const std::string& what = {}) {
  const auto tip_of = [&](const MaybePoint& step, Colour colour) -> MaybePoint {
    if (step && !is_zero(*step)) {
      d.scene.strokes.push_back({from, from + *step, colour, Extent::arrow});
    }
    return step ? MaybePoint(from + *step) : std::nullopt;
  };
  const MaybePoint right_tip = tip_of(right, Colour::right);
  d.compare(right_tip, tip_of(got, Colour::wrong), what);
}

void note_length_of(Drawing& d, const std::string& name) {
  const MaybePoint v = d.got.point(name);
  if (v && std::fabs(norm(*v) - 1) > 1e-5L) {
    d.notes.push_back(fmt::format("The result's {} has length {:.6g}.", name, norm(*v)));
  }
}

void draw_unit_vector(Drawing& d) {
  const Point v = d.in.point("v").value();
  add_globe(d, 1);
  arrow(d, {}, at_length(v, 1.4L), "v", Colour::first);
  compare_arrows(d, {}, d.right.point("v"), d.got.point("v"));
  d.notes.push_back("The sphere has radius 1. The input is not to scale: its length is " +
                    size_text(norm(v)) + ".");
  note_length_of(d, "v");
}

Point on_circle(Number angle, Number radius) {
  return {radius * std::cos(angle), radius * std::sin(angle), 0};
}

void arc(Drawing& d, Number angle, Number radius, Colour colour) {
  for (int i = 0; i < arc_steps && angle != 0; ++i) {
    d.scene.strokes.push_back({on_circle(angle * i / arc_steps, radius),
                               on_circle(angle * (i + 1) / arc_steps, radius), colour});
  }
}

void draw_angle(Drawing& d) {
  const Number right = d.right.number("angle").value();
  arrow(d, {}, on_circle(0, 1.25L), "a", Colour::first);
  arrow(d, {}, on_circle(right, 1.4L), "b", Colour::second);
  arc(d, right, 0.5L, Colour::right);

  MaybePoint tip;
  if (const std::optional<Number> got = d.got.number("angle")) {
    tip = on_circle(*got, 1);
    arc(d, std::clamp(*got, -2 * pi, 2 * pi), 0.6L, Colour::wrong);
    d.scene.strokes.push_back({{}, *tip, Colour::wrong});
  }
  d.compare(on_circle(right, 1), tip);
  d.write_wrong_number();
  d.notes.emplace_back(
      "In the plane of a and b, with each angle laid off from a on a unit circle.");
}

/// The right frame is the one that is nearest to the result's tangent.
void draw_basis(Drawing& d) {
  const Point normal = at_length(d.in.point("normal").value(), 1);
  const Point upright = cross(normal, d.got.point("tangent").value_or(Point{}));
  const Point bitangent = is_zero(upright) ? any_across(normal) : at_length(upright, 1);
  const Point tangent = cross(bitangent, normal);

  d.scene.faces.push_back({{tangent, bitangent, tangent * -1, bitangent * -1}, Colour::guide});
  arrow(d, {}, normal, "normal", Colour::first);
  for (const auto& [name, right] : {std::pair("tangent", tangent), {"bitangent", bitangent}}) {
    if (d.got.is_not_finite(name)) {
      d.mark_not_finite(right, name);
    }
    compare_arrows(d, {}, right, d.got.point(name), name);
    note_length_of(d, name);
  }
  d.notes.emplace_back("Many frames are right. This one is the nearest to the result's tangent.");
}

void draw_triangle_normal(Drawing& d) {
  const std::array<Point, 3> corners = add_triangle(d, Colour::first);
  Number longest = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    longest = std::max(longest, norm(corners[i] - corners[(i + 1) % 3]));
  }

  const Point foot = corners[0] * 0.25 + corners[1] * 0.375 + corners[2] * 0.375;
  const auto normal_in = [&](const CaseValues& values) {
    const MaybePoint normal = values.point("normal");
    return normal ? MaybePoint(*normal * (longest / 2)) : std::nullopt;
  };
  compare_arrows(d, foot, normal_in(d.right), normal_in(d.got), "normal");
  d.notes.emplace_back("A unit normal is drawn half as long as the longest side.");
  note_length_of(d, "normal");
  if (d.wrong_output == "area") {
    d.scene.pairs.clear();
    d.write_wrong_number();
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

std::optional<Viewpoint> viewpoint_in(const CaseValues& values, const Point& eye) {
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

/// A pyramid, with a triangle on the top of its screen. Gives that triangle's peak.
Point frustum(Drawing& d, const Viewpoint& camera, Number depth, Colour colour) {
  const std::array screen{camera.ahead(0.5L, 0.3L, depth), camera.ahead(0.5L, -0.3L, depth),
                          camera.ahead(-0.5L, -0.3L, depth), camera.ahead(-0.5L, 0.3L, depth)};
  for (std::size_t i = 0; i < 4; ++i) {
    d.scene.strokes.push_back({camera.place, screen[i], colour, Extent::segment, Shown::projected});
    d.scene.strokes.push_back(
        {screen[i], screen[(i + 1) % 4], colour, Extent::segment, Shown::projected});
  }
  Point peak = camera.ahead(0, 0.6L, depth);
  d.scene.faces.push_back({{screen[0], screen[3], peak}, colour});
  return peak;
}

void draw_view(Drawing& d) {
  const Point eye = d.mark("eye", Colour::first);
  const Point target = d.mark("target", Colour::second);
  const Number depth = norm(target - eye) / 2;
  d.scene.strokes.push_back({eye, target, Colour::guide});
  arrow(d, eye, at_length(d.in.point("up").value(), 0.75L * depth), "up", Colour::third);

  std::optional<Viewpoint> right = viewpoint_in(d.right, eye);
  const bool any_roll = !right && depth > 0;
  if (any_roll) {
    const Point back = at_length(eye - target, 1);
    right = Viewpoint{eye, {any_across(back), cross(back, any_across(back)), back}};
  }

  const auto got = viewpoint_in(d.got, eye);
  const MaybePoint right_peak =
      right ? MaybePoint(frustum(d, *right, depth, Colour::right)) : std::nullopt;
  d.compare(right_peak, got ? MaybePoint(frustum(d, *got, depth, Colour::wrong)) : std::nullopt,
            "top");
  if (any_roll) {
    d.scene.pairs.clear();
  } else if (right && got) {
    d.scene.pairs.emplace_back(right->ahead(0.5L, 0, depth), got->ahead(0.5L, 0, depth));
  }
  if (d.got.is_not_finite("matrix")) {
    d.mark_not_finite(eye + (target - eye) * 0.5, "view");
  }
  d.notes.emplace_back("Each camera is a pyramid, with a triangle that marks the top of its view.");
  if (any_roll) {
    d.notes.emplace_back("Any roll is right here, and one is drawn.");
  }
}

MaybePoint turned_by(const CaseValues& values, std::string_view name, const Point& p) {
  const MaybeQuaternion q = quaternion_in(values, name);
  return q ? MaybePoint(q->apply(p)) : std::nullopt;
}

void draw_swing_twist(Drawing& d) {
  const Point axis = at_length(d.in.point("axis").value(), 1);
  const Point spoke = any_across(axis);
  add_globe(d, 1);
  arrow(d, {}, axis * 1.3L, "axis", Colour::first);
  arrow(d, {}, spoke * 1.3L, "spoke", Colour::second);

  // Every right swing takes the axis where q does.
  const Point swung = at_length(turned_by(d.in, "q", axis).value(), 1);
  compare_arrows(d, {}, swung, turned_by(d.got, "swing", axis), "swing");
  compare_arrows(d, {}, turned_by(d.right, "twist", spoke), turned_by(d.got, "twist", spoke),
                 "twist");
  if (d.got.is_not_finite("twist")) {
    d.mark_not_finite(spoke, "twist");
  }
  d.notes.emplace_back(
      "The arrows show where each swing takes the axis, and where each twist takes the spoke, "
      "which is perpendicular to the axis.");
}

}  // namespace

PictureTable pictures() {
  return {
      {"normalize_3d", "vectors", draw_unit_vector},
      {"angle_between_3d", "vectors", draw_angle, 2},
      {"basis_3d", "frames", draw_basis},
      {"triangle_normal_3d", "vectors", draw_triangle_normal},
      {"look_at", "frames", draw_view},
      {"quat_swing_twist", "vectors", draw_swing_twist},
  };
}

}  // namespace plumbline::report::html::directions
