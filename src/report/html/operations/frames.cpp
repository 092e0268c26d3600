#include "report/html/operations/frames.hpp"

namespace plumbline::report::html {
namespace {

/// With a shape that helps the eye: a patch of skin, a paper plane whose nose points along x and
/// whose fin along y, or the corner of a box.
void add_frame(Drawing& d, const Frame& f, Colour colour, const AxisNames& names) {
  std::vector<Face>& faces = d.scene.faces;
  if (d.kind == "skin") {
    faces.push_back(
        {{f.at(-0.5, -0.5, 0), f.at(0.5, -0.5, 0), f.at(0.5, 0.5, 0), f.at(-0.5, 0.5, 0)}, colour});
  } else if (d.kind == "rotations") {
    for (const Point& tail : {f.at(-0.6, 0, 0.45), f.at(-0.6, 0, -0.45), f.at(-0.6, 0.35, 0)}) {
      faces.push_back({{f.at(0.7, 0, 0), f.at(-0.4, 0, 0), tail}, colour});
    }
  } else {
    for (std::size_t i = 0; i < 3; ++i) {
      const Point u = f.axes[i] * 0.5;
      const Point v = f.axes[(i + 1) % 3] * 0.5;
      faces.push_back({{f.origin, f.origin + u, f.origin + u + v, f.origin + v}, colour});
    }
  }

  for (std::size_t i = 0; i < 3; ++i) {
    if (!is_zero(f.axes[i])) {
      d.scene.strokes.push_back({f.origin, f.origin + f.axes[i], colour, Extent::arrow});
      d.scene.marks.push_back({f.origin + f.axes[i], names[i], colour, Symbol::none});
    }
  }
  if (std::all_of(f.axes.begin(), f.axes.end(), [](const Point& axis) { return is_zero(axis); })) {
    d.scene.marks.push_back({f.origin, "collapsed to a point", colour});
  }
}

}  // namespace

MaybeFrame frame_of_turn(const MaybeQuaternion& turn) {
  if (!turn) {
    return std::nullopt;
  }
  return Frame{{}, {turn->apply({1, 0, 0}), turn->apply({0, 1, 0}), turn->apply({0, 0, 1})}};
}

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

void compare_frames(Drawing& d, const MaybeFrame& right, MaybeFrame got, const AxisNames& names) {
  d.scene.side_by_side = true;
  if (right && got) {
    const auto [in_origin, in_axes] = errors_of(*right, *got);
    const bool displaced = d.wrong_output == "position" || d.wrong_output == "translation";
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
    add_frame(d, *right, Colour::right, names);
  }
  if (got) {
    add_frame(d, *got, Colour::wrong, names);
  } else if (right && !d.got.is_finite() && d.kind != "skin") {
    d.mark_not_finite(right->origin, "got");
  }
}

}  // namespace plumbline::report::html
