// Places the words of a picture so that none covers another or leaves the canvas.
#pragma once

#include "report/html/scene/svg.hpp"

namespace plumbline::report::html {

class Labels {
 public:
  /// A part of the drawing, which a label covers only if it has no better place.
  void avoid(V2 centre, Number radius) { drawn_.push_back({centre, {radius, radius}}); }

  /// A rectangle that no label covers.
  void reserve(V2 centre, V2 half) { written_.push_back({centre, half}); }

  /// The next line in the top left corner.
  void write_in_corner(Canvas& canvas, std::string_view style, std::string_view text);

  /// Beside the point, or further off with a line that leads to it. It is left out if the canvas
  /// is full. `clearance` is the radius of the point's symbol. The side toward `outward` is
  /// tried first.
  void write_beside(Canvas& canvas, std::string_view style, V2 point, std::string_view text,
                    Number clearance, V2 outward = {1, -1});

 private:
  struct Box {
    V2 centre, half;

    [[nodiscard]] Number overlap(const Box& other) const;
  };

  [[nodiscard]] bool is_free(const Box& box) const;
  [[nodiscard]] Number covered_by(const Box& box) const;

  std::vector<Box> drawn_, written_;
  int corner_lines_ = 0;
};

}  // namespace plumbline::report::html
