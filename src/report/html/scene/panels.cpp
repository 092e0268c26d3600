// Chooses the panels of a scene: one of the whole, and a closer one if that does not show the
// error.

#include "report/html/scene/camera.hpp"

namespace plumbline::report::html {
namespace {

/// Two things that are fewer pixels apart than this need a closer view.
constexpr Number least_visible = 9;

/// What a closer view makes of that distance.
constexpr Number close_pixels = 110;

/// The points that a view of the whole must hold.
std::vector<Point> points_to_show(const Scene& scene, bool with_wrong) {
  std::vector<Point> points;
  for (const Mark& mark : scene.marks) {
    if (with_wrong || mark.colour != Colour::wrong) {
      points.push_back(mark.at);
    }
  }
  for (const Stroke& stroke : scene.strokes) {
    if ((with_wrong || stroke.colour != Colour::wrong) && stroke.extent <= Extent::arrow) {
      points.insert(points.end(), {stroke.a, stroke.b});
    }
  }
  for (const Plane& plane : scene.planes) {
    if (plane.shown != Shown::in_section) {
      points.push_back(foot_on(plane, focus_of(scene)));
    }
  }
  return points;
}

Number spread_of(const std::vector<Point>& points) {
  Number spread = 0;
  for (const Point& point : points) {
    spread = std::max(spread, norm(point - points.front()));
  }
  return spread;
}

/// A size for a scene whose points all fall together, and for planes, which have none.
Number size_of(const Scene& scene) {
  Number size = spread_of(points_to_show(scene, false));
  for (const Ball& ball : scene.balls) {
    size = std::max(size, ball.radius);
  }
  if (size == 0 || scene.planes.size() == 3) {
    size = std::max(size, norm(focus_of(scene)));
  }
  return size > 0 ? size : 1;
}

/// Of a few views with y up, the one that foreshortens least.
Camera best_angle(const Scene& scene) {
  if (scene.flat) {
    return {{1, 0, 0}, {0, 1, 0}};
  }

  std::vector<Point> spans;
  for (std::size_t i = 0; i < scene.strokes.size() && i < 24; ++i) {
    spans.push_back(scene.strokes[i].b - scene.strokes[i].a);
  }
  for (std::size_t j = 0; j < std::min<std::size_t>(scene.marks.size(), 8); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      spans.push_back(scene.marks[j].at - scene.marks[i].at);
    }
  }
  std::erase_if(spans, [](const Point& span) { return is_zero(span); });

  std::optional<Camera> best;
  Number most = 0;
  for (const Point& sight : {Point{-4, -4, -9}, Point{4, -4, -9}, Point{-9, -4, -4},
                             Point{9, -5, -4}, Point{-2, -9, -5}, Point{-6, -7, 5}}) {
    const Camera camera = Camera::looking_along(sight);
    Number score = 0;
    for (const Point& span : spans) {
      score += std::log(0.02L + length_of(camera.direction(span)) / norm(span));
    }
    for (const Plane& plane : scene.planes) {
      const Number facing =
          dot(plane.normal, sight).approximate() / norm(plane.normal) / norm(sight);
      score += 2 * std::log(0.02L + std::min(0.45L, std::fabs(facing)));
    }
    if (!best || score > most + 0.3L) {
      best = camera;
      most = score;
    }
  }
  return *best;
}

Camera fitted(Camera camera, const Scene& scene, const std::vector<Point>& points, Number size) {
  camera.centre = points.empty() ? Point{} : points.front();
  V2 low{};
  V2 high{};
  const auto hold = [&](const Point& point, Number radius) {
    const V2 p = camera.place(point);
    low = {std::min(low.x, p.x - radius), std::min(low.y, p.y - radius)};
    high = {std::max(high.x, p.x + radius), std::max(high.y, p.y + radius)};
  };
  for (const Point& point : points) {
    hold(point, 0);
  }
  for (const Ball& ball : scene.balls) {
    hold(ball.centre, ball.radius);
  }
  for (const Plane& plane : scene.planes) {
    if (plane.shown != Shown::in_section) {
      hold(foot_on(plane, focus_of(scene)), size * 0.8L);
    }
  }

  camera.move_by((low + high) * 0.5L);
  const Number span =
      std::max((high.x - low.x) / (Canvas::width - 110), (high.y - low.y) / (Canvas::height - 84));
  camera.zoom = span > 0 ? 1 / span : close_pixels / size;
  return camera;
}

/// A view is called a zoom only if it is at least twice as close as the first.
std::string view_name(const Camera& close, const Camera& whole, std::string_view otherwise) {
  const Number factor = close.zoom / whole.zoom;
  return factor < 2 ? std::string(otherwise) : "Zoom \u00d7" + rough_text(std::round(factor));
}

class PanelChooser {
 public:
  explicit PanelChooser(const Scene& scene) : scene_(scene), size_(size_of(scene)) {
    const std::vector<Point> all = points_to_show(scene, true);
    std::vector<Point> shown = points_to_show(scene, false);
    whole_ = fitted(best_angle(scene), scene, all, size_);
    if (!shown.empty() && spread_of(all) > 6 * std::max(size_, spread_of(shown))) {
      // A point that is far off along the line of sight is still in view.
      const Camera near = fitted(whole_, scene, shown, size_);
      wrong_is_far_ = near.zoom > 2 * whole_.zoom;
      whole_ = wrong_is_far_ ? near : whole_;
    }

    for (const auto& pair : scene.pairs) {
      if (const Number gap = norm(pair.second - pair.first); gap > distance_) {
        distance_ = gap;
        pair_ = &pair;
      }
    }
  }

  std::vector<Panel> panels() {
    const bool plain = pair_ != nullptr && !wrong_is_far_ &&
                       length_of(whole_.direction(pair_->second - pair_->first)) * whole_.zoom >=
                           2 * least_visible;
    if (plain && scene_.side_by_side) {
      add(whole_, "Right", Shown::projected, Colour::wrong);
      add(whole_, "Got", Shown::projected, Colour::right);
      return panels_;
    }

    if (pair_ == nullptr && !wrong_is_far_ && scene_.flat && !scene_.gap_candidates.empty()) {
      add_narrowest_gap(whole_, "The case");
      return panels_;
    }

    add(whole_, wrong_is_far_ ? "The case; the result is out of view" : "The case");
    if (wrong_is_far_) {
      add(fitted(whole_, scene_, points_to_show(scene_, true), size_), "Zoomed out to the result");
    } else if (pair_ != nullptr && (!plain || has_patches())) {
      add_section_through_pair();
    } else if (pair_ == nullptr) {
      add_decisive_view();
    }
    return panels_;
  }

 private:
  void add(const Camera& camera, std::string caption, Shown mode = Shown::projected,
           std::optional<Colour> hidden = {}, std::optional<Gap> gap = {}) {
    panels_.push_back(paint(scene_, camera, {mode, hidden, size_, panels_.empty() || hidden, gap})
                          .panel(std::move(caption)));
  }

  /// Whether planes are drawn as patches. A projection does not show whether a point is on one.
  [[nodiscard]] bool has_patches() const {
    return !scene_.planes.empty() && scene_.planes.front().shown == Shown::always;
  }

  void add_section_through_pair() {
    const Point gap = pair_->second - pair_->first;
    Camera camera = scene_.flat ? whole_ : Camera(gap, section_hint(gap));
    camera.centre = (pair_->first + pair_->second) * 0.5L;
    camera.zoom = close_pixels / distance_;
    std::string name = view_name(camera, whole_, "");
    if (!scene_.planes.empty()) {
      name += name.empty() ? "In section" : ", in section";
    }
    add(camera,
        fmt::format("{}: the answers are {} apart", name.empty() ? "Side on" : name,
                    rough_text(distance_)),
        Shown::in_section);
  }

  [[nodiscard]] Point section_hint(const Point& gap) const {
    if (scene_.section_hint && !is_zero(cross(gap, *scene_.section_hint))) {
      return *scene_.section_hint;
    }
    for (const Stroke& stroke : scene_.strokes) {
      const Point d = stroke.b - stroke.a;
      if (stroke.shown != Shown::projected &&
          distance_to_line(stroke, pair_->first) <= 2 * distance_ &&
          norm(cross(gap, d)) > norm(gap) * norm(d) / 10) {
        return d;
      }
    }
    return {};
  }

  /// For a decision: what comes near to touching what.
  void add_decisive_view() {
    if (scene_.sight) {
      add_narrowest_gap(fitted(Camera::looking_along(*scene_.sight), scene_,
                               points_to_show(scene_, false), size_),
                        scene_.sight_name);
    } else if (scene_.point_near_plane && !scene_.planes.empty()) {
      add_edge_on(*scene_.point_near_plane);
    }
  }

  /// The wide view, and a close one if the gap is too narrow for it.
  void add_narrowest_gap(const Camera& wide, const std::string& name) {
    const std::optional<Gap> gap = narrowest_gap(scene_, wide);
    if (!gap) {
      return add(wide, name);
    }

    const Number width = length_of(gap->step);
    Camera close = wide;
    close.centre = gap->candidate->from;
    const Number detail = width > 0 ? width : nearest_detail(close);
    if (detail * wide.zoom >= least_visible) {
      return add(wide, name + ": " + gap_text(*gap), Shown::projected, {}, gap);
    }

    close.zoom = close_pixels / 2 / detail;
    add(wide, name);
    add(close, view_name(close, whole_, name) + ": " + gap_text(*gap), Shown::projected, {}, gap);
  }

  /// How far the centre is from the nearest other point that has a gap candidate.
  [[nodiscard]] Number nearest_detail(const Camera& camera) const {
    Number nearest = HUGE_VALL;
    for (const GapCandidate& candidate : scene_.gap_candidates) {
      const Number distance = length_of(camera.place(candidate.from));
      nearest = distance > 0 ? std::min(nearest, distance) : nearest;
    }
    return nearest;
  }

  /// Across the plane that is furthest from the point.
  void add_edge_on(const Point& point) {
    const auto height_over = [&](const Plane& plane) {
      return std::fabs((dot(plane.normal, point) + plane.offset).approximate()) /
             norm(plane.normal);
    };
    const Plane& plane = *std::max_element(
        scene_.planes.begin(), scene_.planes.end(),
        [&](const Plane& a, const Plane& b) { return height_over(a) < height_over(b); });
    const Number height = height_over(plane);

    const Point across = cross(plane.normal, Point{3, 7, 2});
    Camera camera(is_zero(across) ? Point{0, 2, -7} : across, plane.normal);
    camera.centre = point;
    camera.zoom = height > 0 ? close_pixels / 2 / height : whole_.zoom;

    Scene section;
    section.planes = scene_.planes;
    std::copy_if(scene_.marks.begin(), scene_.marks.end(), std::back_inserter(section.marks),
                 [&](const Mark& mark) { return is_zero(mark.at - point); });
    panels_.push_back(
        paint(section, camera, {Shown::in_section})
            .panel(height > 0 ? fmt::format("Edge on: {} from {}", rough_text(height), plane.label)
                              : "Edge on: exactly in " + plane.label));
  }

  const Scene& scene_;
  Number size_;
  Camera whole_{{1, 0, 0}, {}};
  bool wrong_is_far_ = false;
  const std::pair<Point, Point>* pair_ = nullptr;
  Number distance_ = 0;
  std::vector<Panel> panels_;
};

}  // namespace

std::vector<Panel> panels_of(const Scene& scene) { return PanelChooser(scene).panels(); }

}  // namespace plumbline::report::html
