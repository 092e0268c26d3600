// Paints the shapes of a scene, clipped to the panel, and then their labels.

#include <numbers>

#include "report/html/scene/camera.hpp"
#include "report/html/scene/labels.hpp"

namespace plumbline::report::html {
namespace {

constexpr std::array<std::string_view, 6> colour_names{"first", "second", "third",
                                                       "guide", "right",  "wrong"};

std::string style(std::string_view shape, Colour colour) {
  return fmt::format("{} {}", shape, colour_names[static_cast<std::size_t>(colour)]);
}

bool is_answer(Colour colour) { return colour == Colour::right || colour == Colour::wrong; }

bool is_on_canvas(V2 p) {
  return p.x >= 0 && p.x <= Canvas::width && p.y >= 0 && p.y <= Canvas::height;
}

/// The part of a convex polygon where normal . p <= limit.
std::vector<V2> clipped(const std::vector<V2>& polygon, V2 normal, Number limit) {
  std::vector<V2> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const V2 a = polygon[i];
    const V2 b = polygon[(i + 1) % polygon.size()];
    const Number over_a = dot(normal, a) - limit;
    const Number over_b = dot(normal, b) - limit;
    if (over_a <= 0) {
      kept.push_back(a);
    }
    if ((over_a <= 0) != (over_b <= 0)) {
      kept.push_back(a + (b - a) * (over_a / (over_a - over_b)));
    }
  }
  return kept;
}

class Painter {
 public:
  Painter(const Scene& scene, const Camera& camera, const PanelOptions& options)
      : scene_(scene),
        camera_(camera),
        options_(options),
        half_{Canvas::width / 2 / camera.zoom, Canvas::height / 2 / camera.zoom} {}

  Canvas paint() {
    for (const Ball& ball : scene_.balls) {
      if (shows(ball.colour, ball.shown)) {
        draw(ball);
      }
    }
    for (const Plane& plane : scene_.planes) {
      if (shows(plane.colour, plane.shown)) {
        options_.mode == Shown::in_section ? draw_cut(plane) : draw_patch(plane);
      }
    }
    for (const Face& face : scene_.faces) {
      if (shows(face.colour, Shown::projected)) {
        draw(face);
      }
    }
    for (const Stroke& stroke : scene_.strokes) {
      if (shows(stroke.colour, stroke.shown)) {
        draw(stroke);
      }
    }
    for (const Mark& mark : scene_.marks) {
      if (shows(mark.colour, Shown::always)) {
        draw(mark);
      }
    }

    if (options_.gap) {
      draw(*options_.gap);
    }

    canvas_.scale_bar(camera_.zoom);
    layout_.reserve({0, Canvas::height - 12}, {170, 10});
    if (options_.with_words) {
      write_words();
    }
    if (!scene_.flat) {
      draw_world_axes();
    }
    write_labels();
    return canvas_;
  }

 private:
  struct Label {
    V2 at;
    std::string text;
    Colour colour;
    const Point* point;
    Number clearance = 9;
  };

  [[nodiscard]] bool shows(Colour colour, Shown shown) const {
    return colour != options_.hidden && (shown == Shown::always || shown == options_.mode);
  }

  [[nodiscard]] V2 pixel(const Point& p) const { return camera_.pixel(camera_.place(p)); }

  [[nodiscard]] std::vector<V2> window() const {
    return {{-half_.x, -half_.y}, {half_.x, -half_.y}, half_, {-half_.x, half_.y}};
  }

  void fill(std::vector<V2> polygon, Colour colour) {
    std::transform(polygon.begin(), polygon.end(), polygon.begin(),
                   [&](V2 p) { return camera_.pixel(p); });
    canvas_.path(style("area", colour), polygon.empty() ? "" : Canvas::through(polygon) + "z");
  }

  /// The ends, in pixels, of the part that is in view. It stops short of the edge, for an arrow.
  [[nodiscard]] std::optional<std::pair<V2, V2>> visible(ProjectedLine trace) const {
    const V2 foot = trace.at(0);
    for (const auto axis : {&V2::x, &V2::y}) {
      const Number limit = half_.*axis - 2 / camera_.zoom;
      if (trace.along.*axis != 0) {
        const Number one = (-limit - foot.*axis) / trace.along.*axis;
        const Number other = (limit - foot.*axis) / trace.along.*axis;
        trace.from = std::max(trace.from, std::min(one, other));
        trace.to = std::min(trace.to, std::max(one, other));
      } else if (std::fabs(foot.*axis) > limit) {
        return std::nullopt;
      }
    }
    if (!(trace.from <= trace.to)) {
      return std::nullopt;
    }
    return std::pair(camera_.pixel(trace.at(trace.from)), camera_.pixel(trace.at(trace.to)));
  }

  /// A section leaves out what lies far in front of it or behind it.
  [[nodiscard]] bool is_cut_away(Number distance) const {
    return options_.mode == Shown::in_section && !scene_.flat && distance > 2 * half_.x;
  }

  void draw_line(V2 start, V2 end, Colour colour) {
    canvas_.path(style("line", colour), Canvas::segment(start, end));
    const int steps = static_cast<int>(length_of(end - start) / 8) + 1;
    for (int i = 0; i <= steps; ++i) {
      layout_.avoid(start + (end - start) * (static_cast<Number>(i) / steps), 2);
    }
  }

  void draw(const Stroke& stroke) {
    const std::optional<ProjectedLine> trace = camera_.trace(stroke);
    const auto ends = trace ? visible(*trace) : std::nullopt;
    if (!ends || is_cut_away(distance_to_line(stroke, camera_.centre))) {
      return;
    }
    const auto [start, end] = *ends;
    draw_line(start, end, stroke.colour);

    const bool tip_in_view = stroke.extent == Extent::arrow && is_on_canvas(pixel(stroke.b));
    if ((tip_in_view || stroke.extent == Extent::ray) && length_of(end - start) > 10) {
      const V2 back = end - unit_of(end - start) * 11;
      const V2 side = V2{end.y - back.y, back.x - end.x} * 0.42L;
      canvas_.path(style("head", stroke.colour),
                   Canvas::through(std::array{back + side, end, back - side}) + "z");
    }
  }

  /// The window is cut by each edge in turn, since the corners may be too far off to be accurate.
  void draw(const Face& face) {
    const std::vector<Point>& corners = face.corners;
    const Number turn = cross(camera_.direction(corners[1] - corners[0]),
                              camera_.direction(corners[2] - corners[0]));
    std::vector<V2> polygon = window();
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const auto edge = camera_.trace(corners[i], corners[(i + 1) % corners.size()]);
      if (!edge || turn == 0) {
        return;
      }
      const Number sense = turn > 0 ? 1 : -1;
      polygon = clipped(polygon, edge->across() * sense, edge->offset * sense);
    }
    fill(polygon, face.colour);
  }

  void draw(const Ball& ball) {
    const Number depth = options_.mode == Shown::in_section ? camera_.depth(ball.centre) : 0;
    const Number radius = std::sqrt((ball.radius - depth) * (ball.radius + depth));
    const V2 centre = camera_.place(ball.centre);
    if (!(radius > 0) || length_of(centre) - radius > 2 * half_.x) {
      return;
    }
    if (radius * camera_.zoom < 40'000) {
      return canvas_.circle(style(ball.colour == Colour::guide ? "line" : "area", ball.colour),
                            camera_.pixel(centre), radius * camera_.zoom);
    }

    // So close, its outline is straight to within a pixel.
    if (length_of(centre) > 0 && ball.colour != Colour::guide) {
      fill(clipped(window(), unit_of(centre) * -1, radius - length_of(centre)), ball.colour);
    }
  }

  void draw_cut(const Plane& plane) {
    const std::optional<ProjectedLine> trace = camera_.trace(plane);
    if (const auto ends = trace ? visible(*trace) : std::nullopt) {
      draw_line(ends->first, ends->second, plane.colour);
      labels_.push_back({ends->first + (ends->second - ends->first) *
                                           (plane.colour == Colour::second ? 0.15L : 0.85L),
                         plane.label, plane.colour, nullptr});
    }
  }

  void draw_patch(const Plane& plane) {
    const Point side = cross(plane.normal, Point{0, 1, 0});
    const Point u = is_zero(side) ? Point{1, 0, 0} : side;
    const Point v = cross(plane.normal, u);
    const V2 centre = camera_.place(foot_on(plane, focus_of(scene_)));
    const V2 a = camera_.direction(u) * (options_.plane_radius / norm(u) / std::numbers::sqrt2);
    const V2 b = camera_.direction(v) * (options_.plane_radius / norm(v) / std::numbers::sqrt2);
    fill({centre + a + b, centre + a - b, centre - a - b, centre - a + b}, plane.colour);

    const Number side_of_label = plane.colour == Colour::second ? -1 : 1;
    const V2 corner = plane.colour == Colour::third ? a - b : (a + b) * side_of_label;
    labels_.push_back({camera_.pixel(centre + corner), plane.label, plane.colour, nullptr});
  }

  void draw(const Mark& mark) {
    const V2 at = pixel(mark.at);
    if (!is_on_canvas(at) || is_cut_away(std::fabs(camera_.depth(mark.at)))) {
      return;
    }

    if (mark.symbol == Symbol::by_colour && mark.colour == Colour::right) {
      canvas_.circle("ring right", at, 8);
    } else if (mark.symbol == Symbol::by_colour && mark.colour == Colour::wrong) {
      canvas_.path("cross wrong", Canvas::cross(at, 4.5));
    } else if (mark.symbol == Symbol::not_finite) {
      canvas_.circle("lost wrong", at, 13);
    } else if (mark.symbol != Symbol::none) {
      canvas_.path(style("dot", mark.colour), Canvas::dot(at));
    }
    add_label(
        {at, mark.label, mark.colour, &mark.at, mark.symbol == Symbol::not_finite ? 15.0L : 9.0L});
  }

  /// A line with a tick at each end, as in a technical drawing.
  void draw(const Gap& gap) {
    const V2 place = camera_.place(gap.candidate->from);
    const V2 from = camera_.pixel(place);
    const V2 to = camera_.pixel(place + gap.step);
    if (length_of(to - from) > 4) {
      const V2 tick = unit_of(V2{to.y - from.y, from.x - to.x}) * 6;
      canvas_.path("measure", Canvas::segment(from, to) +
                                  Canvas::segment(from - tick, from + tick) +
                                  Canvas::segment(to - tick, to + tick));
      layout_.avoid((from + to) * 0.5L, 6);
    }
  }

  /// Points of the input that fall together share a label, which says whether they are equal.
  void add_label(Label label) {
    for (Label& other : labels_) {
      if (other.point == nullptr || length_of(other.at - label.at) > 4 || other.text.empty()) {
        continue;
      }
      if (label.text.empty() || (other.text == label.text && other.colour == label.colour)) {
        return;
      }
      if (other.text == label.text) {
        other.colour = Colour::guide;
        return;
      }
      if (!is_answer(other.colour) && !is_answer(label.colour)) {
        other.text += (is_zero(*other.point - *label.point) ? " = " : " \u2248 ") + label.text;
        other.colour = other.colour == label.colour ? other.colour : Colour::guide;
        other.point = label.point;
        return;
      }
    }
    labels_.push_back(std::move(label));
  }

  void write_labels() {
    for (const Label& label : labels_) {
      layout_.avoid(label.at, label.clearance - 1);
    }
    for (const Label& label : labels_) {
      if (!label.text.empty()) {
        layout_.write_beside(canvas_, style("label", label.colour), label.at, label.text,
                             label.clearance);
      }
    }
  }

  void write_words() {
    for (const auto& [words, colour] :
         {std::pair(&scene_.right_words, Colour::right), {&scene_.got_words, Colour::wrong}}) {
      if (!words->empty() && colour != options_.hidden) {
        layout_.write_in_corner(canvas_, style("label", colour), *words);
      }
    }
  }

  void draw_world_axes() {
    const V2 origin{Canvas::width - 38, Canvas::height - 36};
    std::vector<std::pair<V2, std::string>> names;
    for (std::size_t i = 0; i < 3; ++i) {
      Point axis{};
      axis[i] = 1;
      const V2 seen = camera_.direction(axis);
      const V2 d{seen.x, -seen.y};
      if (length_of(d) > 0.3) {
        canvas_.path("rule", Canvas::segment(origin, origin + d * 16));
        layout_.avoid(origin + d * 8, 6);
        add_name(names, origin + d * 16, "xyz"[i]);
      }
    }
    for (const auto& [at, name] : names) {
      layout_.write_beside(canvas_, "label world", at, name, 0, at - origin);
    }
    layout_.reserve(origin, {18, 18});
  }

  /// Axes that are seen in line share a label.
  static void add_name(std::vector<std::pair<V2, std::string>>& names, V2 at, char letter) {
    for (auto& [other, name] : names) {
      if (length_of(at - other) < 6) {
        name += std::string{',', letter};
        return;
      }
    }
    names.emplace_back(at, std::string(1, letter));
  }

  const Scene& scene_;
  const Camera& camera_;
  const PanelOptions& options_;

  /// Of the window, in world units.
  V2 half_;
  Canvas canvas_;
  std::vector<Label> labels_;
  Labels layout_;
};

}  // namespace

Point foot_on(const Plane& plane, const Point& from) {
  const Number height = (dot(plane.normal, from) + plane.offset).approximate();
  return from - plane.normal * (height / dot(plane.normal, plane.normal).approximate());
}

Number distance_to_line(const Stroke& stroke, const Point& point) {
  const Point along = stroke.b - stroke.a;
  return is_zero(along) ? norm(point - stroke.a)
                        : norm(cross(point - stroke.a, along)) / norm(along);
}

Point focus_of(const Scene& scene) {
  for (const bool answer : {true, false}) {
    for (const Mark& mark : scene.marks) {
      if (answer ? mark.colour == Colour::right : mark.colour != Colour::wrong) {
        return mark.at;
      }
    }
  }
  return scene.point_near_plane.value_or(Point{});
}

Canvas paint(const Scene& scene, const Camera& camera, const PanelOptions& options) {
  return Painter(scene, camera, options).paint();
}

}  // namespace plumbline::report::html
