#include "report/html/scene/labels.hpp"

#include <array>
#include <optional>

namespace plumbline::report::html {
namespace {

/// style.css gives labels a monospace font of 12 pixels, so their size is known on any system.
constexpr Number column_width = 7.3L;
constexpr Number line_height = 16;

constexpr int most_corner_columns = 49;
constexpr int most_label_columns = 28;

/// Places are tried in rings round the point. A ring further out counts as covering this many
/// square pixels of the drawing.
constexpr int label_rings = 9;
constexpr Number ring_step = 13;
constexpr Number ring_cost = 45;

struct Fitted {
  std::string text;
  Number width;
};

/// Characters from U+3000 on, such as Chinese, take two columns.
Fitted fitted_to(std::string_view text, int most_columns) {
  const std::string whole = printable(text);
  int columns = 0;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const auto byte = static_cast<unsigned char>(whole[i]);
    const int more = (byte & 0xC0) == 0x80 ? 0 : byte >= 0xE3 ? 2 : 1;
    if (columns + more > most_columns) {
      return {whole.substr(0, i) + "\u2026", (columns + 1) * column_width};
    }
    columns += more;
  }
  return {whole, columns * column_width};
}

}  // namespace

Number Labels::Box::overlap(const Box& other) const {
  const auto along = [&](Number V2::*axis) {
    const Number apart = std::fabs(centre.*axis - other.centre.*axis);
    const Number most = 2 * std::min(half.*axis, other.half.*axis);
    return std::clamp(half.*axis + other.half.*axis - apart, 0.0L, most);
  };
  return along(&V2::x) * along(&V2::y);
}

bool Labels::is_free(const Box& box) const {
  const V2 low = box.centre - box.half;
  const V2 high = box.centre + box.half;
  return low.x >= 0 && low.y >= 0 && high.x <= Canvas::width && high.y <= Canvas::height &&
         std::none_of(written_.begin(), written_.end(),
                      [&](const Box& other) { return box.overlap(other) > 0; });
}

Number Labels::covered_by(const Box& box) const {
  Number area = 0;
  for (const Box& other : drawn_) {
    area += box.overlap(other);
  }
  return area;
}

void Labels::write_in_corner(Canvas& canvas, std::string_view style, std::string_view text) {
  const Fitted line = fitted_to(text, most_corner_columns);
  const Number baseline = 18 + (line_height + 1) * corner_lines_++;
  canvas.text(fmt::format("{} start", style), {8, baseline}, line.text);
  reserve({0, baseline - 4}, {line.width + 12, line_height / 2});
}

void Labels::write_beside(Canvas& canvas, std::string_view style, V2 point, std::string_view text,
                          Number clearance, V2 outward) {
  const Fitted label = fitted_to(text, most_label_columns);
  const V2 half{label.width / 2 + 2, line_height / 2};

  std::array<V2, 8> sides{{{1, -1}, {-1, -1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}, {0, -1}, {0, 1}}};
  std::stable_sort(sides.begin(), sides.end(),
                   [&](V2 a, V2 b) { return dot(unit_of(a), outward) > dot(unit_of(b), outward); });

  std::optional<Box> best;
  Number least = HUGE_VALL;
  int best_ring = 0;
  for (int ring = 0; ring < label_rings && ring * ring_cost < least; ++ring) {
    for (const V2 side : sides) {
      const V2 corner = point + unit_of(side) * (clearance + ring * ring_step);
      const Box box{corner + V2{side.x * half.x, side.y * half.y}, half};
      const Number cost = is_free(box) ? covered_by(box) + ring * ring_cost : HUGE_VALL;
      if (cost < least - 1) {
        best = box;
        least = cost;
        best_ring = ring;
      }
    }
  }
  if (!best) {
    return;
  }

  if (best_ring > 0) {
    const V2 low = best->centre - half;
    const V2 high = best->centre + half;
    const V2 end{std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)};
    canvas.path("leader", Canvas::segment(point + unit_of(end - point) * clearance, end));
  }
  written_.push_back(*best);
  canvas.text(style, best->centre + V2{0, 4}, label.text);
}

}  // namespace plumbline::report::html
