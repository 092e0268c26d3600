// Two views of a posed model, with some of its vertices marked.

#include "format/members.hpp"
#include "report/html/pictures.hpp"
#include "report/html/stored.hpp"

namespace plumbline::report::html {
namespace {

using namespace format;

using Place = std::array<Number, 3>;

std::vector<Place> places_at(const Json& mesh, std::string_view key) {
  const auto numbers = items_at(mesh, key);
  require(numbers.size() % 3 == 0 && numbers.size() <= 15'000);
  std::vector<Place> places(numbers.size() / 3);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    places[i / 3][i % 3] = finite_number(numbers[i]);
  }
  return places;
}

class MeshViews {
 public:
  explicit MeshViews(const Json& mesh) : mesh_(mesh), points_(places_at(mesh, "points")) {
    for (const char* key : {"points", "marked", "example"}) {
      for (const Place& place : places_at(mesh, key)) {
        std::transform(place.begin(), place.end(), size_.begin(), size_.begin(),
                       [](Number a, Number b) { return std::max(a, b); });
      }
    }
  }

  /// The two sides of the three that show most.
  [[nodiscard]] std::vector<Panel> panels() const {
    std::array<Side, 3> sides{{{"From the front (+z)", 0, 1, {1, -1}},
                               {"From the side (+x)", 2, 1, {-1, -1}},
                               {"From above (+y)", 0, 2, {1, 1}}}};
    std::stable_sort(sides.begin(), sides.end(), [&](const Side& a, const Side& b) {
      return size_[a.across] * size_[a.up] > size_[b.across] * size_[b.up];
    });
    return {panel(sides[0]), panel(sides[1])};
  }

 private:
  struct Side {
    const char* name;
    std::size_t across, up;
    V2 sense;
  };

  [[nodiscard]] Panel panel(const Side& side) const {
    const Number zoom =
        std::min((Canvas::width - 40) / size_[side.across], (Canvas::height - 44) / size_[side.up]);
    const auto pixel = [&](const Place& p) {
      return V2{Canvas::width / 2 + side.sense.x * zoom * (p[side.across] - size_[side.across] / 2),
                Canvas::height / 2 - 8 + side.sense.y * zoom * (p[side.up] - size_[side.up] / 2)};
    };

    // All are wound one way, so that they fill one outline.
    std::string surface;
    for (const Place& corners : places_at(mesh_, "triangles")) {
      std::array<V2, 3> p{};
      for (std::size_t i = 0; i < 3; ++i) {
        require(corners[i] >= 0 && corners[i] < points_.size());
        const V2 exact = pixel(points_[static_cast<std::size_t>(corners[i])]);
        p[i] = {std::round(exact.x), std::round(exact.y)};
      }
      if (cross(p[1] - p[0], p[2] - p[0]) < 0) {
        std::swap(p[1], p[2]);
      }
      surface += Canvas::through(p) + "z";
    }

    std::string bones;
    const std::vector<Place> ends = places_at(mesh_, "bones");
    for (std::size_t i = 1; i < ends.size(); i += 2) {
      bones += Canvas::segment(pixel(ends[i - 1]), pixel(ends[i]));
    }
    std::string marks;
    const std::vector<Place> marked = places_at(mesh_, "marked");
    for (const Place& place : marked) {
      marks += Canvas::dot(pixel(place));
    }

    Canvas canvas;
    canvas.path("surface", surface);
    canvas.path("bone", bones);
    canvas.path(marked.size() > 80 ? "vertex many" : "vertex", marks);
    for (const Place& place : places_at(mesh_, "example")) {
      canvas.circle("here", pixel(place), 9);
    }
    const Number size = finite_number(member(mesh_, "size"));
    require(size > 0);
    canvas.scale_bar(zoom * 1000 / size);
    return canvas.panel(side.name);
  }

  const Json& mesh_;
  std::vector<Place> points_;
  Place size_{1, 1, 1};
};

}  // namespace

Picture mesh_picture(const Json& finding) {
  const Json* mesh = finding.find("mesh");
  if (mesh == nullptr) {
    return {};
  }

  Picture picture{"mesh", MeshViews(*mesh).panels()};
  picture.legend = {{"sample failed", "affected vertices"}, {"here", "the example"}};
  if (!items_at(*mesh, "bones").empty()) {
    picture.legend.emplace_back("line first", "bones");
  }
  picture.note = std::string("In the example's pose, with the weights repaired.") +
                 (is_set(*mesh, "simplified") ? " The surface is simplified." : "");
  return picture;
}

}  // namespace plumbline::report::html
