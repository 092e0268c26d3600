// Projects exact points onto a panel, and paints a scene as one camera sees it.
#pragma once

#include "report/html/scene/scene.hpp"

namespace plumbline::report::html {

/// A line in a view, in world units from the view's centre.
struct ProjectedLine {
  /// A unit vector along it, and its distance to the right of the centre.
  V2 along;
  Number offset;

  /// Where it starts and ends, from its point nearest the centre.
  Number from = -HUGE_VALL, to = HUGE_VALL;

  [[nodiscard]] V2 across() const { return {along.y, -along.x}; }
  [[nodiscard]] V2 at(Number t) const { return across() * offset + along * t; }
};

class Camera {
 public:
  /// `right` must not be zero. Up is the part of `hint` that is across it, if it has one.
  Camera(const Point& right, const Point& hint) : u_(right) {
    for (const Point& up : {hint, Point{3, 7, 2}, Point{0, 0, 1}}) {
      v_ = is_zero(v_) ? cross(cross(u_, up), u_) : v_;
    }
    u_length_ = norm(u_);
    v_length_ = norm(v_);
  }

  static Camera looking_along(const Point& direction) {
    const Point right = cross(direction, Point{0, 1, 0});
    const Point side = is_zero(right) ? Point{1, 0, 0} : right;
    return {side, cross(side, direction)};
  }

  [[nodiscard]] V2 direction(const Point& d) const {
    return {dot(d, u_).approximate() / u_length_, dot(d, v_).approximate() / v_length_};
  }

  [[nodiscard]] V2 place(const Point& p) const { return direction(p - centre); }

  [[nodiscard]] Number depth(const Point& p) const {
    return dot(p - centre, cross(u_, v_)).approximate() / u_length_ / v_length_;
  }

  [[nodiscard]] V2 pixel(V2 place) const {
    return {Canvas::width / 2 + place.x * zoom, Canvas::height / 2 - place.y * zoom};
  }

  /// Empty if it is seen end on.
  [[nodiscard]] std::optional<ProjectedLine> trace(const Point& a, const Point& b) const {
    const V2 d = direction(b - a);
    const Number length = length_of(d);
    if (!(length > 0)) {
      return std::nullopt;
    }

    const V2 along = unit_of(d);
    const oracle::Exact area = dot(cross(a - centre, b - a), cross(u_, v_));
    const Number from = dot(place(a), along);
    return ProjectedLine{along, area.approximate() / u_length_ / v_length_ / length, from,
                         std::max(from, dot(place(b), along))};
  }

  [[nodiscard]] std::optional<ProjectedLine> trace(const Stroke& stroke) const {
    std::optional<ProjectedLine> line = trace(stroke.a, stroke.b);
    if (line) {
      line->from = stroke.extent == Extent::line ? -HUGE_VALL : line->from;
      line->to = stroke.extent >= Extent::ray ? HUGE_VALL : line->to;
    }
    return line;
  }

  /// Where a plane cuts the section. Empty if it nearly lies in it.
  [[nodiscard]] std::optional<ProjectedLine> trace(const Plane& plane) const {
    const V2 normal = direction(plane.normal);
    const Number length = length_of(normal);
    if (!(length > norm(plane.normal) / 100)) {
      return std::nullopt;
    }
    return ProjectedLine{{-normal.y / length, normal.x / length},
                         -(dot(plane.normal, centre) + plane.offset).approximate() / length};
  }

  void move_by(V2 step) { centre = centre + u_ * (step.x / u_length_) + v_ * (step.y / v_length_); }

  Point centre{};

  /// Pixels to a world unit.
  Number zoom = 1;

 private:
  Point u_, v_{};
  Number u_length_, v_length_;
};

/// A candidate as a camera sees it: the step from its point to the nearest point of its edge, in
/// world units.
struct Gap {
  const GapCandidate* candidate;
  V2 step;
};

/// The narrowest of the scene's candidates, as the camera sees them. Empty if it has none.
std::optional<Gap> narrowest_gap(const Scene& scene, Camera camera);

/// Such as "q1 is 0.16 from segment p".
std::string gap_text(const Gap& gap);

/// `hidden` leaves out one of the answers. Planes are cut off at `plane_radius`.
struct PanelOptions {
  Shown mode = Shown::projected;
  std::optional<Colour> hidden{};
  Number plane_radius = 1;
  bool with_words = false;
  std::optional<Gap> gap{};
};

/// The point of a plane that is nearest to `from`, to rounding.
Point foot_on(const Plane& plane, const Point& from);

Number distance_to_line(const Stroke& stroke, const Point& point);

/// Where a scene's planes are shown: at its right answer, or else at its first point.
Point focus_of(const Scene& scene);

Canvas paint(const Scene& scene, const Camera& camera, const PanelOptions& options);

}  // namespace plumbline::report::html
