// Views of a posed model with some of its vertices marked, and of the damage that a fault does.

#include <map>
#include <set>

#include "format/members.hpp"
#include "report/html/pictures/pictures.hpp"

namespace plumbline::report::html {
namespace {

using namespace format;

using Place = std::array<Number, 3>;

/// The number that stands for the mesh's `size`.
constexpr Number mesh_resolution = 1000;

std::vector<Place> places_at(const Json& mesh, std::string_view key) {
  const auto numbers = items_at(mesh, key);
  require(numbers.size() % 3 == 0 && numbers.size() <= 15'000);
  std::vector<Place> places(numbers.size() / 3);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    places[i / 3][i % 3] = finite_number(numbers[i]);
  }
  return places;
}

/// A mesh, or its damage, which has the same points and marks in other places.
struct MeshState {
  explicit MeshState(const Json& json)
      : points(places_at(json, "points")),
        marked(places_at(json, "marked")),
        example(places_at(json, "example")) {
    for (const Json& index : items_at(json, "lost")) {
      lost.insert(finite_number(index));
    }
  }

  std::vector<Place> points, marked, example;

  /// The points that are NaN, so that no triangle with one is drawn.
  std::set<Number> lost;
};

struct MeshSide {
  const char* name;
  std::size_t across, up;
  V2 sense;
};

struct DamageWords {
  const char *damaged, *repaired, *note;
};

DamageWords words_for(const Json& damage) {
  static const std::map<std::string_view, DamageWords> words{
      {"vertices",
       {"As stored", "Repaired", "The repair keeps the usable weights, scaled to sum to 1."}},
      {"bones",
       {"As stored", "Repaired", "The repair binds these joints again, or keeps their bind pose."}},
      {"rotations",
       {"As stored", "Normalised", "An engine that does not normalise draws it as stored."}},
      {"rest_pose", {"Rest pose", "Bind pose", ""}},
      {"blend",
       {"Blended", "Not blended", "Not blended, each marked vertex follows its heaviest joint."}}};
  const auto found = words.find(text_at(damage, "kind"));
  require(found != words.end());
  return found->second;
}

class MeshPanels {
 public:
  explicit MeshPanels(const Json& mesh)
      : mesh_(mesh),
        damage_(mesh.find("damage")),
        repaired_(mesh),
        damaged_(damage_ != nullptr ? *damage_ : mesh) {
    require(damaged_.points.size() == repaired_.points.size() &&
            damaged_.marked.size() == repaired_.marked.size());
    for (const MeshState* state : {&repaired_, &damaged_}) {
      for (const auto* places : {&state->points, &state->marked, &state->example}) {
        std::for_each(places->begin(), places->end(), [&](const Place& p) { include(p); });
      }
    }
  }

  /// Two sides. Where there is damage, the first is also shown without it.
  [[nodiscard]] std::vector<Panel> panels() const {
    std::array<MeshSide, 3> sides{{{"the front (+z)", 0, 1, {1, -1}},
                                   {"the side (+x)", 2, 1, {-1, -1}},
                                   {"above (+y)", 0, 2, {1, 1}}}};
    std::stable_sort(sides.begin(), sides.end(), [&](const MeshSide& a, const MeshSide& b) {
      return visibility(a) > visibility(b);
    });
    if (damage_ == nullptr) {
      return {panel(sides[0], damaged_, "From"), panel(sides[1], damaged_, "From")};
    }

    const DamageWords words = words_for(*damage_);
    const std::string damaged = std::string(words.damaged) + ", from";
    return {panel(sides[0], damaged_, damaged),
            panel(sides[0], repaired_, std::string(words.repaired) + ", from"),
            panel(sides[1], damaged_, damaged)};
  }

 private:
  void include(const Place& place) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low_[axis] = std::min(low_[axis], place[axis]);
      high_[axis] = std::max(high_[axis], place[axis]);
    }
  }

  [[nodiscard]] Number extent(std::size_t axis) const { return high_[axis] - low_[axis]; }

  /// How good a side is to look from: the area that it shows, times the length of the shifts.
  [[nodiscard]] Number visibility(const MeshSide& side) const {
    Number shifts = 1;
    for (std::size_t i = 0; i < repaired_.marked.size(); ++i) {
      shifts += std::hypot(damaged_.marked[i][side.across] - repaired_.marked[i][side.across],
                           damaged_.marked[i][side.up] - repaired_.marked[i][side.up]);
    }
    return extent(side.across) * extent(side.up) * shifts;
  }

  [[nodiscard]] Number zoom(const MeshSide& side) const {
    return std::min((Canvas::width - 40) / extent(side.across),
                    (Canvas::height - 44) / extent(side.up));
  }

  [[nodiscard]] V2 pixel(const MeshSide& side, const Place& place) const {
    const auto offset = [&](std::size_t axis) {
      return zoom(side) * (place[axis] - (low_[axis] + high_[axis]) / 2);
    };
    return {Canvas::width / 2 + side.sense.x * offset(side.across),
            Canvas::height / 2 - 8 + side.sense.y * offset(side.up)};
  }

  /// Triangles with a corner out of place are tinted by a second path.
  void draw_surface(const MeshSide& side, const MeshState& state, Canvas& canvas) const {
    std::string whole;
    std::string out_of_place;
    for (const Place& corners : places_at(mesh_, "triangles")) {
      std::array<V2, 3> p{};
      bool shifted = false;
      bool lost = false;
      for (std::size_t i = 0; i < 3; ++i) {
        require(corners[i] >= 0 && corners[i] < state.points.size());
        const auto corner = static_cast<std::size_t>(corners[i]);
        const V2 exact = pixel(side, state.points[corner]);
        p[i] = {std::round(exact.x), std::round(exact.y)};
        shifted = shifted || state.points[corner] != repaired_.points[corner];
        lost = lost || state.lost.contains(corners[i]);
      }

      // All are wound one way, so that they fill one outline.
      if (cross(p[1] - p[0], p[2] - p[0]) < 0) {
        std::swap(p[1], p[2]);
      }
      const std::string outline = lost ? "" : Canvas::through(p) + "z";
      whole += outline;
      out_of_place += shifted ? outline : "";
    }
    canvas.path("surface", whole);
    canvas.path("surface harmed", out_of_place);
  }

  void draw_marks(const MeshSide& side, const MeshState& state, Canvas& canvas) const {
    std::string marks;
    std::string shifts;
    for (std::size_t i = 0; i < state.marked.size(); ++i) {
      const V2 at = pixel(side, state.marked[i]);
      marks += Canvas::dot(at);
      shifts += state.marked[i] == repaired_.marked[i]
                    ? ""
                    : Canvas::segment(pixel(side, repaired_.marked[i]), at);
    }

    // Many lines would hide the surface.
    const bool many = state.marked.size() > 80;
    canvas.path("shift", many ? "" : shifts);
    canvas.path(
        fmt::format("vertex{}{}", many ? " many" : "", &state == &repaired_ ? " sound" : ""),
        marks);
    for (const Place& place : state.example) {
      canvas.circle("here", pixel(side, place), 9);
    }
  }

  [[nodiscard]] Panel panel(const MeshSide& side, const MeshState& state,
                            const std::string& lead) const {
    Canvas canvas;
    draw_surface(side, state, canvas);

    std::string bones;
    const std::vector<Place> ends = places_at(mesh_, "bones");
    for (std::size_t i = 1; i < ends.size(); i += 2) {
      bones += Canvas::segment(pixel(side, ends[i - 1]), pixel(side, ends[i]));
    }
    canvas.path("bone", &state == &repaired_ ? "" : bones);
    draw_marks(side, state, canvas);

    const Number size = finite_number(member(mesh_, "size"));
    require(size > 0);
    canvas.scale_bar(zoom(side) * mesh_resolution / size);
    return canvas.panel(lead + " " + side.name);
  }

  const Json& mesh_;
  const Json* damage_;
  MeshState repaired_, damaged_;
  Place low_{}, high_{1, 1, 1};
};

std::string damage_note(const Json& damage) {
  std::string note = "In the pose that is named above.";
  if (const double largest = optional_number(damage, "largest"); largest > 0) {
    note += fmt::format(" The two differ by up to {} units.", quantity_text(largest, "units"));
  }
  if (const std::uint64_t factor = count_at(damage, "magnified"); factor > 1) {
    note += fmt::format(" That is drawn {} times as large.", factor);
  }
  if (is_set(damage, "shortened")) {
    note += " No vertex is drawn farther out of place than the model is large.";
  }
  if (!items_at(damage, "lost").empty()) {
    note += " Triangles with a corner that is NaN or infinite vanish, as on a GPU.";
  }
  return note + " " + words_for(damage).note;
}

}  // namespace

Picture mesh_picture(const Json& finding) {
  const Json* mesh = finding.find("mesh");
  if (mesh == nullptr) {
    return {};
  }

  Picture picture{"mesh", MeshPanels(*mesh).panels()};
  picture.legend = {{"sample failed", "affected vertices"},
                    {"here", "the vertex that is named above"}};
  if (!items_at(*mesh, "bones").empty()) {
    picture.legend.emplace_back("line first", "bones");
  }

  picture.note = "In the pose that is named above, with the weights repaired.";
  if (const Json* damage = mesh->find("damage")) {
    picture.legend.insert(picture.legend.begin() + 1,
                          {{"sample sound", "the same vertices, where they would be"},
                           {"cell harmed", "surface out of place"}});
    picture.note = damage_note(*damage);
  }
  picture.note += is_set(*mesh, "simplified") ? " The surface is simplified." : "";
  return picture;
}

}  // namespace plumbline::report::html
