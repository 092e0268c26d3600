// The pictures of rotations, transforms and skinned frames.

#include <numbers>

#include "report/html/drawing.hpp"

namespace plumbline::report::html {
namespace {

using oracle::Exact;

struct Turn {
  Point v;
  Exact w;

  /// q p q*, which also scales by the square of the quaternion's length.
  [[nodiscard]] Point apply(const Point& p) const {
    return p * (w * w - dot(v, v)) + v * (dot(v, p) * 2) + cross(v, p) * (w * 2);
  }

  [[nodiscard]] Number length() const { return std::sqrt((dot(v, v) + w * w).approximate()); }

  [[nodiscard]] Turn then(const Turn& next) const {
    return {v * next.w + next.v * w + cross(next.v, v), w * next.w - dot(v, next.v)};
  }
};

struct Frame {
  Point origin;
  std::array<Point, 3> axes;

  [[nodiscard]] Point at(Number x, Number y, Number z) const {
    return origin + axes[0] * x + axes[1] * y + axes[2] * z;
  }
};

using MaybeTurn = std::optional<Turn>;
using MaybeFrame = std::optional<Frame>;

std::string degrees(Number radians) {
  return size_text(radians * 180 / std::numbers::pi_v<Number>) + "\u00b0";
}

Number angle_between(const Point& a, const Point& b) {
  return std::atan2(norm(cross(a, b)), dot(a, b).approximate());
}

Number angle_between(const Turn& a, const Turn& b) {
  const Turn difference = a.then({b.v * -1, b.w});
  return 2 * std::atan2(norm(difference.v), std::fabs(difference.w.approximate()));
}

MaybeTurn quaternion_in(const Values& values, std::string_view name) {
  const std::vector<Number> q = values.numbers(name);
  return q.size() == 4 ? MaybeTurn({point_of(q), q[3]}) : std::nullopt;
}

Turn about(const Point& axis, Number angle) {
  return {axis * (is_zero(axis) ? 0 : std::sin(angle / 2) / norm(axis)), std::cos(angle / 2)};
}

/// In whichever form the answer has it.
MaybeTurn turn_in(const Values& values) {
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

MaybeFrame frame_of(const MaybeTurn& turn) {
  if (!turn) {
    return std::nullopt;
  }
  return Frame{{}, {turn->apply({1, 0, 0}), turn->apply({0, 1, 0}), turn->apply({0, 0, 1})}};
}

/// The columns of a square matrix. Those past `dimensions` are its translation.
MaybeFrame frame_of(const std::vector<Number>& matrix, std::size_t dimensions) {
  if (matrix.size() != 9 && matrix.size() != 16) {
    return std::nullopt;
  }

  const std::size_t size = matrix.size() == 9 ? 3 : 4;
  Frame frame{};
  for (std::size_t column = 0; column < size; ++column) {
    for (std::size_t row = 0; row < dimensions; ++row) {
      (column < dimensions ? frame.axes[column] : frame.origin)[row] = matrix[row * size + column];
    }
  }
  return frame;
}

using AxisNames = std::array<std::string, 3>;

/// With a shape that helps the eye: a patch of skin, a paper plane whose nose points along x and
/// whose fin along y, or the corner of a box.
void add_frame(Drawing& d, const Frame& f, Tone tone, const AxisNames& names) {
  std::vector<Face>& faces = d.scene.faces;
  if (d.kind == "skin") {
    faces.push_back(
        {{f.at(-0.5, -0.5, 0), f.at(0.5, -0.5, 0), f.at(0.5, 0.5, 0), f.at(-0.5, 0.5, 0)}, tone});
  } else if (d.kind == "rotations") {
    for (const Point& tail : {f.at(-0.6, 0, 0.45), f.at(-0.6, 0, -0.45), f.at(-0.6, 0.35, 0)}) {
      faces.push_back({{f.at(0.7, 0, 0), f.at(-0.4, 0, 0), tail}, tone});
    }
  } else {
    for (std::size_t i = 0; i < 3; ++i) {
      const Point u = f.axes[i] * 0.5;
      const Point v = f.axes[(i + 1) % 3] * 0.5;
      faces.push_back({{f.origin, f.origin + u, f.origin + u + v, f.origin + v}, tone});
    }
  }

  for (std::size_t i = 0; i < 3; ++i) {
    if (!is_zero(f.axes[i])) {
      d.scene.strokes.push_back({f.origin, f.origin + f.axes[i], tone, Reach::arrow});
      d.scene.marks.push_back({f.origin + f.axes[i], names[i], tone, Sign::none});
    }
  }
  if (std::all_of(f.axes.begin(), f.axes.end(), [](const Point& axis) { return is_zero(axis); })) {
    d.scene.marks.push_back({f.origin, "collapsed to a point", tone});
  }
}

/// Their relative errors in origin and in axes.
std::pair<Number, Number> errors_of(const Frame& right, const Frame& got) {
  Number size = 0;
  Number error = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    size = std::max({size, norm(right.axes[i]), norm(got.axes[i])});
    error = std::max(error, norm(got.axes[i] - right.axes[i]));
  }
  const Number moved = norm(got.origin - right.origin);
  return {moved > 0 ? moved / std::max(norm(right.origin), norm(got.origin)) : 0,
          error > 0 ? error / size : 0};
}

void compare_frames(Drawing& d, const MaybeFrame& right, MaybeFrame got,
                    const AxisNames& names = {"x", "y", "z"}) {
  d.scene.side_by_side = true;
  if (right && got) {
    const auto [in_origin, in_axes] = errors_of(*right, *got);
    const bool displaced = d.blamed == "position" || d.blamed == "translation";
    if (displaced || in_origin > in_axes) {
      d.compare(right->origin, got->origin);
      d.scene.side_by_side = false;
    } else {
      // The rounding of a distant origin would hide the error in the axes.
      if (in_origin > 0) {
        d.notes.push_back(
            fmt::format("Both are drawn at the right position; the result's is {} off.",
                        size_text(norm(got->origin - right->origin))));
      }
      got->origin = right->origin;
      for (std::size_t i = 0; i < 3; ++i) {
        d.scene.pairs.emplace_back(right->origin + right->axes[i], got->origin + got->axes[i]);
      }
    }
  }
  if (right) {
    add_frame(d, *right, Tone::right, names);
  }
  if (got) {
    add_frame(d, *got, Tone::wrong, names);
  } else if (right && !d.got.is_finite() && d.kind != "skin") {
    d.mark_lost(right->origin, "got");
  }
}

void add_arrow(Drawing& d, const Point& tip, const std::string& label, Tone tone) {
  d.scene.strokes.push_back({{}, tip, tone, Reach::arrow});
  d.scene.marks.push_back({tip, label, tone, Sign::none});
}

void add_globe(Drawing& d, Number radius) {
  d.scene.balls.push_back({{}, radius, Tone::guide, Shown::projected});
}

void note_length(Drawing& d, const Turn& got, Number right) {
  const Number excess = got.length() / right - 1;
  if (std::fabs(excess) > 1e-5L && std::isfinite(excess)) {
    d.notes.push_back(fmt::format("The result's length is {:.6g}, not {:.6g}, so it also scales.",
                                  got.length(), right));
  }
}

void draw_rotations(Drawing& d) {
  // An answer in angles need not be unique, and must turn as the input does.
  const bool converts = d.op.starts_with("quat_to_");
  MaybeTurn right = converts ? quaternion_in(d.in, "q") : turn_in(d.right);
  if (converts && right && right->length() > 0) {
    right = Turn{right->v * (1 / right->length()), right->w * (1 / right->length())};
  }

  const MaybeTurn got = turn_in(d.got);
  compare_frames(d, frame_of(right), frame_of(got));
  add_globe(d, right ? right->length() * right->length() : 1);
  d.notes.emplace_back("A paper plane and its axes, turned by each rotation.");
  if (right && got && got->length() > 0) {
    d.notes.push_back("The two are " + degrees(angle_between(*right, *got)) + " apart.");
  }
  if (got) {
    note_length(d, *got, right ? right->length() : 1);
  }
}

/// By where the source lands, unless the fault is a twist about it.
void draw_turn_between(Drawing& d) {
  const auto unit = [&](const char* name) {
    const Point v = d.in.point(name).value();
    return v * (1 / norm(v));
  };
  const Point source = unit("source");
  const Point target = unit("target");
  const MaybeTurn right = turn_in(d.right);
  const MaybeTurn got = turn_in(d.got);
  const Number miss = got ? angle_between(got->apply(source), target) : 0;
  if (right && got && miss < angle_between(*right, *got) / 4) {
    return draw_rotations(d);
  }

  add_globe(d, 1);
  add_arrow(d, source, "source", Tone::first);
  add_arrow(d, target, "target", Tone::right);
  if (got) {
    add_arrow(d, got->apply(source), "source, turned", Tone::wrong);
    d.scene.pairs.emplace_back(target, got->apply(source));
    if (got->length() > 0) {
      d.notes.push_back("The result turns the source to " + degrees(miss) + " from the target.");
    }
    note_length(d, *got, 1);
  }
}

void draw_vector(Drawing& d) {
  const auto part = [&](const Values& values) -> std::optional<Point> {
    std::optional<Point> v = values.point("v");
    if (v && d.scene.flat) {
      (*v)[2] = 0;
    }
    return v;
  };
  add_arrow(d, part(d.in).value(), "v", Tone::first);
  for (const auto& [values, tone] : {std::pair(&d.right, Tone::right), {&d.got, Tone::wrong}}) {
    if (const std::optional<Point> v = part(*values)) {
      d.scene.strokes.push_back({{}, *v, tone, Reach::arrow});
    }
  }
  d.compare(part(d.right), part(d.got));
  if (d.op != "quat_rotate") {
    d.notes.emplace_back("w is not drawn.");
  }
}

void draw_matrices(Drawing& d) {
  const std::size_t dimensions = d.scene.flat ? 2 : 3;
  compare_frames(d, frame_of(d.right.numbers("matrix"), dimensions),
                 frame_of(d.got.numbers("matrix"), dimensions));
  d.notes.emplace_back("Where each matrix takes the axes, and a shape that is fixed to them.");
}

void draw_decomposition(Drawing& d) {
  MaybeFrame got;
  if (d.got.is_finite()) {
    got = frame_of(quaternion_in(d.got, "rotation")).value();
    for (std::size_t i = 0; i < 3; ++i) {
      got->axes[i] = got->axes[i] * d.got.numbers("scale").at(i);
    }
    got->origin = d.got.point("translation").value();
  }
  compare_frames(d, frame_of(d.in.numbers("matrix"), 3), got);
  d.notes.emplace_back("The matrix, and the result's parts multiplied together again.");
}

void draw_palette(Drawing& d) {
  const auto right = d.right.items("palette");
  const auto got = d.got.items("palette");
  std::size_t worst = 0;
  Number most = 0;
  for (std::size_t i = 0; i < std::min(right.size(), got.size()); ++i) {
    const auto errors = errors_of(frame_of(right[i], 3).value(), frame_of(got[i], 3).value());
    worst = errors.first + errors.second > most ? i : worst;
    most = std::max(most, errors.first + errors.second);
  }
  worst = d.got.is_lost("palette") ? got.size() : worst;
  compare_frames(d, frame_of(right.at(worst), 3),
                 worst < got.size() ? frame_of(got[worst], 3) : std::nullopt);
  d.notes.push_back(fmt::format("Where joint {}, the worst, takes the axes.", worst));
}

/// Where no frame is right, the input's own vectors show why.
void add_unskinned_axes(Drawing& d, const Point& position) {
  for (const auto& [name, tone] : {std::pair("normal", Tone::first), {"tangent", Tone::second}}) {
    if (const std::optional<Point> v = d.in.point(name); v && !is_zero(*v)) {
      const Point tip = position + *v * ((tone == Tone::first ? 0.75L : 0.5L) / norm(*v));
      d.scene.strokes.push_back({position, tip, tone, Reach::arrow});
      d.scene.marks.push_back({tip, std::string("input ") + name, tone, Sign::none});
    }
  }
  d.notes.emplace_back("No one frame is right here. The input's vectors are drawn unskinned.");
}

/// Each goes to the tip of the right axis, or to the vertex if there is none.
void mark_lost_axes(Drawing& d, const Point& position, const AxisNames& names) {
  for (const std::string& name : names) {
    if (d.got.is_lost(name)) {
      d.mark_lost(position + d.right.point(name).value_or(Point{}), name);
    }
  }
  if (d.got.is_lost("position")) {
    d.mark_lost(position, "position");
  }
}

void draw_skin(Drawing& d) {
  if (d.blamed == "position" && !(d.right.point("normal") && d.got.point("normal"))) {
    return d.compare(d.right.point("position"), d.got.point("position"));
  }

  const Point position = d.right.point("position").value();

  // An axis that the subject leaves out is no difference. One that is zero is not drawn.
  const AxisNames names{"tangent", "bitangent", "normal"};
  const auto frame_in = [&](const Values& values) {
    Frame frame{values.point("position").value_or(position), {}};
    for (std::size_t i = 0; i < 3; ++i) {
      const bool left_out = !d.got.is_lost(names[i]) && !d.got.point(names[i]);
      frame.axes[i] = left_out ? Point{} : values.point(names[i]).value_or(Point{});
    }
    return values.point("normal") ? MaybeFrame(frame) : std::nullopt;
  };
  compare_frames(d, frame_in(d.right), frame_in(d.got), names);
  d.notes.emplace_back("The skinned vertex and its frame.");
  if (!d.right.point("normal")) {
    d.scene.marks.push_back({position, "position", Tone::right});
    if (d.in.point("normal")) {
      add_unskinned_axes(d, position);
    }
  }
  mark_lost_axes(d, position, names);
}

}  // namespace

std::span<const Way> motion_ways() {
  static constexpr auto ways = std::to_array<Way>({
      {"quat_from_axis_angle", "rotations", draw_rotations},
      {"quat_normalize", "rotations", draw_rotations},
      {"quat_multiply", "rotations", draw_rotations},
      {"quat_slerp", "rotations", draw_rotations},
      {"quat_from_matrix", "rotations", draw_rotations},
      {"quat_from_euler", "rotations", draw_rotations},
      {"quat_to_euler", "rotations", draw_rotations},
      {"quat_to_axis_angle", "rotations", draw_rotations},
      {"quat_between", "rotations", draw_turn_between},
      {"quat_to_matrix", "rotations", draw_matrices},
      {"quat_rotate", "vectors", draw_vector},
      {"transform_2d", "vectors", draw_vector, 2},
      {"transform_3d", "vectors", draw_vector},
      {"affine_compose_2d", "frames", draw_matrices, 2},
      {"affine_compose_3d", "frames", draw_matrices},
      {"matrix_inverse", "frames", draw_matrices},
      {"affine_decompose_3d", "frames", draw_decomposition},
      {"skin_palette", "frames", draw_palette},
      {"skin_vertex", "skin", draw_skin},
  });
  return ways;
}

}  // namespace plumbline::report::html
