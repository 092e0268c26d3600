// The picture of an operation that has none of its own, from the roles of its fields.

#include "format/members.hpp"
#include "report/html/operations/drawing.hpp"
#include "report/text.hpp"

namespace plumbline::report::html {
namespace {

using check::Role;

/// The items of a longer list are not labelled.
constexpr std::size_t most_labels = 8;

bool is_arrow(Role role) {
  return role == Role::vector || role == Role::direction || role == Role::axis;
}

bool is_drawn(Role role) { return role == Role::point || role == Role::plane || is_arrow(role); }

struct NamedRole {
  std::string name;
  Role role;
  bool polygon;
};

/// A point, a direction or a plane: a whole field, or an item of a list.
struct Part {
  std::string label;
  std::vector<Number> numbers;

  [[nodiscard]] Point point() const { return point_of(numbers); }
};

/// A side of a polygon, or a ray with the name of its origin.
struct NamedEdge {
  Stroke stroke;
  std::string name;
  std::string start{};
};

class RolePainter {
 public:
  explicit RolePainter(Drawing& drawing) : d_(drawing) { d_.scene.flat = true; }

  void add_input(const std::string& name, Role role) {
    const Colour colour = next_colour();
    ++inputs_;
    const std::vector<Part> parts = parts_of(d_.in, name);
    for (const Part& part : parts) {
      if (role == Role::point) {
        d_.scene.marks.push_back({part.point(), part.label, colour});
      } else if (role == Role::plane) {
        add_plane(part, part.label, colour);
      } else if (start_ && role != Role::vector && parts.size() == 1) {
        d_.scene.strokes.push_back(
            {start_->point(), start_->point() + part.point(), colour, Extent::ray});
        edges_.push_back({d_.scene.strokes.back(), "ray " + name, start_->label});
        d_.notes.push_back(name + " is drawn from " + start_->label + ".");
      } else {
        add_arrow(part, colour);
        d_.scene.marks.push_back({part.point(), part.label, colour, Symbol::none});
      }
    }
    if (role == Role::point && parts.size() == 1) {
      start_ = parts.front();
      points_.push_back(parts.front());
    }
  }

  void add_outline(const CaseValues& values, const std::string& name, Colour colour) {
    const std::vector<Point> corners = values.points(name);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      d_.scene.strokes.push_back({corners[i], corners[(i + 1) % corners.size()], colour});
      if (&values == &d_.in) {
        edges_.push_back({d_.scene.strokes.back(), name});
      }
    }
  }

  /// In the plane, a single point of the input may come near a polygon or a ray.
  void add_gap_candidates() {
    for (const Part& point : points_) {
      for (const NamedEdge& edge : edges_) {
        if (d_.scene.flat && edge.start != point.label) {
          d_.scene.gap_candidates.push_back({point.point(), point.label, edge.stroke, edge.name});
        }
      }
    }
  }

  /// That of the next input.
  [[nodiscard]] Colour next_colour() const { return static_cast<Colour>(inputs_ % 3); }

  /// Whether the output has as many numbers as the points of the input, or is a list of such.
  [[nodiscard]] bool looks_like_points(const std::string& name) const {
    const auto fits = [&](const CaseValues& values) {
      const std::vector<std::vector<Number>> items = values.items(name);
      const bool list = !items.empty() && items.front().size() > 1;
      return (list ? items.front() : values.numbers(name)).size() == (d_.scene.flat ? 2 : 3);
    };
    return !d_.scene.marks.empty() && (fits(d_.got) || fits(d_.right));
  }

  void add_output(const std::string& name, Role role) {
    const std::vector<Part> right = parts_of(d_.right, name);
    const std::vector<Part> got = parts_of(d_.got, name);
    for (std::size_t i = 0; i < std::max(right.size(), got.size()); ++i) {
      const auto answer = [&](const std::vector<Part>& parts, Colour colour) {
        return i < parts.size() ? add_answer(parts[i], role, colour) : std::nullopt;
      };
      const std::optional<Point> right_point = answer(right, Colour::right);
      d_.compare(right_point, answer(got, Colour::wrong), (i < got.size() ? got : right)[i].label);
      if (right_point && i == got.size() && d_.got.is_not_finite(name)) {
        d_.mark_not_finite(*right_point, right[i].label.empty() ? name : right[i].label);
      }
    }
  }

 private:
  /// A part with three numbers or more puts the scene in space.
  std::vector<Part> parts_of(const CaseValues& values, const std::string& name) {
    const std::vector<std::vector<Number>> items = values.items(name);
    std::vector<Part> parts;
    for (std::size_t i = 0; i < items.size() && items[i].size() > 1; ++i) {
      parts.push_back(
          {items.size() <= most_labels ? fmt::format("{}[{}]", name, i) : "", items[i]});
    }
    if (parts.empty() && !values.numbers(name).empty()) {
      parts.push_back({name, values.numbers(name)});
    }
    d_.scene.flat = d_.scene.flat && (parts.empty() || parts.front().numbers.size() < 3);
    return parts;
  }

  /// The point that stands for it, if one does.
  std::optional<Point> add_answer(const Part& part, Role role, Colour colour) {
    if (role == Role::plane) {
      add_plane(part, (colour == Colour::right ? "right " : "got ") + part.label, colour);
      return std::nullopt;
    }
    if (is_arrow(role)) {
      add_arrow(part, colour);
    }
    return part.point();
  }

  void add_arrow(const Part& part, Colour colour) {
    d_.scene.strokes.push_back({{}, part.point(), colour, Extent::arrow});
  }

  void add_plane(const Part& part, std::string label, Colour colour) {
    if (!is_zero(part.point())) {
      d_.scene.planes.push_back({part.point(), part.numbers.at(3), std::move(label), colour});
    }
  }

  Drawing& d_;
  std::size_t inputs_ = 0;

  /// The latest single point of the input, where a direction that follows it starts.
  std::optional<Part> start_;

  std::vector<Part> points_;
  std::vector<NamedEdge> edges_;
};

std::vector<NamedRole> named_roles(const format::Json& roles) {
  std::vector<NamedRole> fields;
  for (const std::string& name : roles.keys) {
    const std::string& word = format::text_at(roles, name);
    const bool polygon = word == polygon_word;
    fields.push_back({name,
                      polygon
                          ? Role::point
                          : static_cast<Role>(check::look_up(word, check::role_names(), "role")),
                      polygon});
  }
  return fields;
}

}  // namespace

void draw_from_roles(Drawing& d, const format::Json& roles) {
  RolePainter painter(d);
  for (const auto& [name, role, polygon] : named_roles(format::object_at(roles, "in"))) {
    if (polygon) {
      painter.add_outline(d.in, name, painter.next_colour());
    }
    if (is_drawn(role)) {
      painter.add_input(name, role);
    }
  }
  for (const auto& [name, role, polygon] : named_roles(format::object_at(roles, "out"))) {
    if (!d.wrong_output.empty() && d.wrong_output != name) {
      continue;
    }
    if (polygon) {
      painter.add_outline(d.right, name, Colour::right);
      painter.add_outline(d.got, name, Colour::wrong);
    }
    if (is_drawn(role)) {
      painter.add_output(name, role);
    } else if (role == Role::numbers && painter.looks_like_points(name)) {
      painter.add_output(name, Role::point);
      d.notes.push_back(name + " is drawn as points, though its role is not known.");
    }
  }

  if (d.scene.pairs.empty()) {
    d.write_wrong_number();
  }
  painter.add_gap_candidates();
}

}  // namespace plumbline::report::html
