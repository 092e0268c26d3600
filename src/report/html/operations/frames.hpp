// Draws two coordinate frames side by side, for the pictures of rotations and transforms.
#pragma once

#include "report/html/operations/shapes.hpp"

namespace plumbline::report::html {

struct Frame {
  Point origin;
  std::array<Point, 3> axes;

  [[nodiscard]] Point at(Number x, Number y, Number z) const {
    return origin + axes[0] * x + axes[1] * y + axes[2] * z;
  }
};

using MaybeFrame = std::optional<Frame>;
using AxisNames = std::array<std::string, 3>;

MaybeFrame frame_of_turn(const MaybeQuaternion& turn);

/// The relative errors in the origin and in the axes.
std::pair<Number, Number> errors_of(const Frame& right, const Frame& got);

/// The zoom is on whichever of those errors is larger.
void compare_frames(Drawing& d, const MaybeFrame& right, MaybeFrame got,
                    const AxisNames& names = {"x", "y", "z"});

}  // namespace plumbline::report::html
