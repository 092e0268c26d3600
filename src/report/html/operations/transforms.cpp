// The pictures of matrices, of what they do to vectors, and of skinning.

#include "report/html/operations/frames.hpp"

namespace plumbline::report::html::transforms {
namespace {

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

void draw_divide(Drawing& d) {
  if (d.right.point("point") || d.got.point("point")) {
    d.scene.marks.push_back({{}, "origin", Colour::guide});
    compare_field(d, "point");
  }
}

void draw_vector(Drawing& d) {
  const auto part = [&](const CaseValues& values) -> std::optional<Point> {
    std::optional<Point> v = values.point("v");
    if (v && d.scene.flat) {
      (*v)[2] = 0;
    }
    return v;
  };
  add_arrow(d, part(d.in).value(), "v", Colour::first);
  for (const auto& [values, colour] :
       {std::pair(&d.right, Colour::right), {&d.got, Colour::wrong}}) {
    if (const std::optional<Point> v = part(*values)) {
      d.scene.strokes.push_back({{}, *v, colour, Extent::arrow});
    }
  }
  d.compare(part(d.right), part(d.got));
  if (d.in.numbers("v").size() > (d.scene.flat ? 2 : 3)) {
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
    got = frame_of_turn(quaternion_in(d.got, "rotation")).value();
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
  worst = d.got.is_not_finite("palette") ? got.size() : worst;
  compare_frames(d, frame_of(right.at(worst), 3),
                 worst < got.size() ? frame_of(got[worst], 3) : std::nullopt);
  d.notes.push_back(fmt::format("Where joint {}, the worst, takes the axes.", worst));
}

/// Where no frame is right, the input's own vectors show why.
void add_unskinned_axes(Drawing& d, const Point& position) {
  for (const auto& [name, colour] :
       {std::pair("normal", Colour::first), {"tangent", Colour::second}}) {
    if (const std::optional<Point> v = d.in.point(name); v && !is_zero(*v)) {
      const Point tip = position + *v * ((colour == Colour::first ? 0.75L : 0.5L) / norm(*v));
      d.scene.strokes.push_back({position, tip, colour, Extent::arrow});
      d.scene.marks.push_back({tip, std::string("input ") + name, colour, Symbol::none});
    }
  }
  d.notes.emplace_back("No one frame is right here. The input's vectors are drawn unskinned.");
}

/// Each goes to the tip of the right axis, or to the vertex if there is none.
void mark_axes_not_finite(Drawing& d, const Point& position, const AxisNames& names) {
  for (const std::string& name : names) {
    if (d.got.is_not_finite(name)) {
      d.mark_not_finite(position + d.right.point(name).value_or(Point{}), name);
    }
  }
  if (d.got.is_not_finite("position")) {
    d.mark_not_finite(position, "position");
  }
}

void draw_skin(Drawing& d) {
  if (d.wrong_output == "position" && !(d.right.point("normal") && d.got.point("normal"))) {
    return d.compare(d.right.point("position"), d.got.point("position"));
  }

  const Point position = d.right.point("position").value();

  // An axis that the subject leaves out is no difference. One that is zero is not drawn.
  const AxisNames names{"tangent", "bitangent", "normal"};
  const auto frame_in = [&](const CaseValues& values) {
    Frame frame{values.point("position").value_or(position), {}};
    for (std::size_t i = 0; i < 3; ++i) {
      const bool left_out = !d.got.is_not_finite(names[i]) && !d.got.point(names[i]);
      frame.axes[i] = left_out ? Point{} : values.point(names[i]).value_or(Point{});
    }
    return values.point("normal") ? MaybeFrame(frame) : std::nullopt;
  };
  compare_frames(d, frame_in(d.right), frame_in(d.got), names);
  d.notes.emplace_back("The skinned vertex and its frame.");
  if (!d.right.point("normal")) {
    d.scene.marks.push_back({position, "position", Colour::right});
    if (d.in.point("normal")) {
      add_unskinned_axes(d, position);
    }
  }
  mark_axes_not_finite(d, position, names);
}

}  // namespace

PictureTable pictures() {
  return {
      {"quat_to_matrix", "rotations", draw_matrices},
      {"quat_rotate", "vectors", draw_vector},
      {"transform_2d", "vectors", draw_vector, 2},
      {"transform_3d", "vectors", draw_vector},
      {"perspective_divide_2d", "points", draw_divide, 2},
      {"perspective_divide_3d", "points", draw_divide},
      {"affine_compose_2d", "frames", draw_matrices, 2},
      {"affine_compose_3d", "frames", draw_matrices},
      {"matrix_inverse", "frames", draw_matrices},
      {"affine_decompose_3d", "frames", draw_decomposition},
      {"skin_palette", "frames", draw_palette},
      {"skin_vertex", "skin", draw_skin},
  };
}

}  // namespace plumbline::report::html::transforms
