// Pictures as SVG. Their colours are classes of style.css, so that they follow the page's theme.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "check/model/vectors.hpp"
#include "report/content/content.hpp"
#include "report/text.hpp"

namespace plumbline::report::html {

using namespace check;

struct Panel {
  /// Markup, for a view box of `Canvas::width` by `Canvas::height`.
  std::string svg;
  std::string caption;
};

/// There is none if it has no panels.
struct Picture {
  std::string kind;
  std::vector<Panel> panels{};

  /// A swatch's class, and what it means.
  Lines legend{};
  std::string note{};
};

/// To three digits, with no exponent below a million. A zoom may be beyond a double's range.
inline std::string rough_text(Number x) {
  const std::string text = fmt::format("{:.3g}", x);
  return x >= 999 && x < 1e6 ? fmt::format("{:.0f}", std::stod(text)) : text;
}

/// In pixels, with y down.
class Canvas {
 public:
  static constexpr Number width = 380;
  static constexpr Number height = 290;

  /// A path's command, such as M or L, with its point.
  static std::string to(char command, V2 p) {
    return fmt::format("{}{:g} {:g}", command, tenth(p.x), tenth(p.y));
  }

  static std::string through(std::span<const V2> points) {
    std::string data;
    for (const V2& point : points) {
      data += to(data.empty() ? 'M' : 'L', point);
    }
    return data;
  }

  static std::string segment(V2 a, V2 b) { return to('M', a) + to('L', b); }

  /// The stroke's round cap makes it.
  static std::string dot(V2 p) { return to('M', p) + "h0"; }

  static std::string cross(V2 p, Number arm) {
    return segment({p.x - arm, p.y - arm}, {p.x + arm, p.y + arm}) +
           segment({p.x - arm, p.y + arm}, {p.x + arm, p.y - arm});
  }

  void path(std::string_view style, const std::string& data) {
    svg_ += data.empty() ? "" : fmt::format(R"(<path class="{}" d="{}"/>)", style, data);
  }

  void circle(std::string_view style, V2 centre, Number radius) {
    svg_ += fmt::format(R"(<circle class="{}" cx="{:g}" cy="{:g}" r="{:g}"/>)", style,
                        tenth(centre.x), tenth(centre.y), tenth(radius));
  }

  void text(std::string_view style, V2 at, std::string_view words) {
    svg_ += fmt::format(R"(<text class="{}" x="{:g}" y="{:g}">{}</text>)", style, tenth(at.x),
                        tenth(at.y), markup_text(cut_short(words, 80)));
  }

  /// Centred, and read from the bottom up.
  void upright_text(V2 at, std::string_view words) {
    svg_ += R"svg(<g transform="rotate(-90)">)svg";
    text("axis mid", {-at.y, at.x}, words);
    svg_ += "</g>";
  }

  /// A round length in world units, at the bottom left.
  void scale_bar(Number pixels_per_unit) {
    const Number most = 90 / pixels_per_unit;
    const Number power = std::pow(10.0L, std::floor(std::log10(most)));
    const Number length = power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
    const Number end = 12 + length * pixels_per_unit;
    path("rule",
         through(std::array<V2, 4>{
             {{12, height - 14}, {12, height - 10}, {end, height - 10}, {end, height - 14}}}));
    text("axis", {end + 5, height - 8}, rough_text(length));
  }

  [[nodiscard]] Panel panel(std::string caption) const { return {svg_, std::move(caption)}; }

 private:
  static double tenth(Number x) {
    return std::isnan(x) ? 0
                         : static_cast<double>(std::round(std::clamp(x, -9e4L, 9e4L) * 10) / 10);
  }

  std::string svg_;
};

}  // namespace plumbline::report::html
