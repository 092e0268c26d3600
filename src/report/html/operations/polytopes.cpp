// The pictures of a convex body's corners, and of a k-DOP around some points.

#include "check/model/kdop.hpp"
#include "report/html/operations/shapes.hpp"

namespace plumbline::report::html::polytopes {
namespace {

/// Each as [nx, ny, nz, d].
std::vector<std::vector<Number>> planes_of_body(const Drawing& d) {
  if (!d.in.point("min")) {
    return d.in.items("planes");
  }

  const std::vector<Number> low = d.in.numbers("min");
  const std::vector<Number> high = d.in.numbers("max");
  const std::vector<V3> directions = slab_directions(2 * static_cast<long>(low.size()));
  std::vector<std::vector<Number>> planes;
  for (std::size_t i = 0; i < directions.size(); ++i) {
    const V3 n = directions[i];
    planes.push_back({n.x, n.y, n.z, -low[i]});
    planes.push_back({n.x, n.y, n.z, -high.at(i)});
  }
  return planes;
}

/// An edge joins corners that lie, to a float's rounding, on two planes that cross.
void add_edges(Drawing& d, const std::vector<Point>& corners) {
  const std::vector<std::vector<Number>> planes = planes_of_body(d);
  std::vector<std::vector<std::size_t>> touched(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    for (std::size_t p = 0; p < planes.size(); ++p) {
      const Point normal = point_of(planes[p]);
      const Number height = (dot(normal, corners[i]) + planes[p].at(3)).approximate();
      if (std::fabs(height) <= 0x1p-22L * norm(normal) * norm(corners[i])) {
        touched[i].push_back(p);
      }
    }
  }

  for (std::size_t j = 0; j < corners.size(); ++j) {
    for (std::size_t i = 0; i < j && d.scene.strokes.size() < 300; ++i) {
      std::vector<std::size_t> both;
      std::set_intersection(touched[i].begin(), touched[i].end(), touched[j].begin(),
                            touched[j].end(), std::back_inserter(both));
      if (std::any_of(both.begin(), both.end(), [&](std::size_t p) {
            return !is_zero(cross(point_of(planes[p]), point_of(planes[both.front()])));
          })) {
        d.scene.strokes.push_back({corners[i], corners[j], Colour::guide});
      }
    }
  }
}

void draw_body(Drawing& d) {
  const std::vector<Point> right = d.right.points("corners");
  const std::vector<Point> got = d.got.points("corners");
  add_edges(d, right);
  for (const Point& corner : right) {
    d.scene.marks.push_back({corner, "", Colour::right});
  }
  for (const Point& corner : got) {
    d.scene.marks.push_back({corner, "", Colour::wrong});
  }
  pair_with_nearest(d, right, got);
  if (right.size() != got.size() && d.got.is_finite()) {
    d.scene.right_words = "right: " + plural(right.size(), "corner");
    d.scene.got_words = "got: " + plural(got.size(), "corner");
  }
  d.notes.emplace_back(
      "A ring with no cross is a corner that the subject missed. A cross with no ring is one that "
      "should not be there.");
}

/// A face of a k-DOP, where it is and where the subject put it.
struct FaceError {
  Point normal;
  Number right, got;
  std::string name;

  [[nodiscard]] Number size() const { return std::fabs(got - right) / norm(normal); }
};

FaceError worst_face(const Drawing& d) {
  const std::vector<V3> directions = slab_directions(std::lround(d.in.number("k").value()));
  std::optional<FaceError> worst;
  for (const char* side : {"min", "max"}) {
    const std::vector<Number> right = d.right.numbers(side);
    const std::vector<std::vector<Number>> got = d.got.items(side);
    if (d.got.is_not_finite(side) && got.size() < right.size()) {
      const V3 n = directions.at(got.size());
      return {{n.x, n.y, n.z}, right[got.size()], NAN, fmt::format("{}[{}]", side, got.size())};
    }
    for (std::size_t i = 0; i < std::min(right.size(), got.size()); ++i) {
      const V3 n = directions.at(i);
      const FaceError face{{n.x, n.y, n.z}, right[i], got[i].at(0), fmt::format("{}[{}]", side, i)};
      worst = !worst || face.size() > worst->size() ? face : worst;
    }
  }
  return worst.value();
}

void draw_fit(Drawing& d) {
  const FaceError face = worst_face(d);
  const std::vector<Point> points = d.in.points("points");
  const auto gap = [&](const Point& p) {
    return std::fabs((dot(face.normal, p) - face.right).approximate());
  };
  Point outermost = points.at(0);
  for (const Point& point : points) {
    d.scene.marks.push_back({point, "", Colour::first});
    outermost = gap(point) < gap(outermost) ? point : outermost;
  }

  // Each direction's first non-zero component is 1, so a step along that axis needs no division.
  const std::size_t axis = face.normal[0] != 0 ? 0 : face.normal[1] != 0 ? 1 : 2;
  const auto on_face = [&](Number bound) {
    Point point = outermost;
    point[axis] = point[axis] + bound - dot(face.normal, outermost);
    return point;
  };
  d.compare(on_face(face.right), std::isnan(face.got) ? std::optional<Point>() : on_face(face.got));
  d.scene.planes.push_back({face.normal, -face.right, face.name, Colour::second});
  d.scene.section_hint = face.normal;
  d.notes.push_back("The points, and the face " + face.name + ", which is the furthest off.");
}

}  // namespace

PictureTable pictures() {
  return {
      {"polytope_corners", "body", draw_body},
      {"kdop_fit", "body", draw_fit},
      {"kdop_corners", "body", draw_body},
  };
}

}  // namespace plumbline::report::html::polytopes
