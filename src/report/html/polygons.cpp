// The pictures of a point in a polygon, of an area with its centroid, and of a convex hull.

#include "check/regions/arrangement.hpp"
#include "report/html/drawing.hpp"

namespace plumbline::report::html::polygons {
namespace {

using check::regions::Ring;
using check::regions::Rings;

/// The corners of a larger ring are not numbered.
constexpr std::size_t most_numbered = 12;

/// More edges or crossings would make the page large.
constexpr std::size_t most_edges = 1000;

Point point_at(V2 p) { return {p.x, p.y, 0}; }

Ring ring_of(std::span<const Number> numbers) {
  Ring ring;
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
    ring.push_back({numbers[i], numbers[i + 1]});
  }
  return ring;
}

void stroke_ring(Drawing& d, const Ring& ring, Tone tone, Reach reach = Reach::segment) {
  if (d.scene.strokes.size() + ring.size() > most_edges) {
    throw std::length_error("too many to draw");
  }
  for (std::size_t i = 0; i < ring.size(); ++i) {
    d.scene.strokes.push_back(
        {point_at(ring[i]), point_at(ring[(i + 1) % ring.size()]), tone, reach});
  }
}

/// By the even-odd rule.
void fill_rings(Drawing& d, const Rings& rings) {
  std::vector<check::regions::Edge> edges;
  for (const Ring& ring : rings) {
    check::regions::add_ring(edges, ring, {1, 0, 0});
  }
  const auto pieces = check::regions::arrangement_of(std::move(edges), most_edges);
  if (!pieces) {
    return;
  }
  for (const auto& piece : pieces->where([](const auto& winding) { return winding[0] % 2 != 0; })) {
    // A triangle comes with a corner twice.
    Face& face = d.scene.faces.emplace_back(Face{{}, Tone::first});
    for (std::size_t i = 0; i < piece.size(); ++i) {
      if (!(piece[i] == piece[(i + 1) % piece.size()])) {
        face.corners.push_back(point_at(piece[i]));
      }
    }
    if (face.corners.size() < 3) {
      d.scene.faces.pop_back();
    }
  }
}

void number_corners(Drawing& d, const Ring& ring, Tone tone) {
  for (std::size_t i = 0; i < (ring.size() <= most_numbered ? ring.size() : 1); ++i) {
    d.scene.marks.push_back({point_at(ring[i]), std::to_string(i), tone, Sign::none});
  }
}

void draw_location(Drawing& d) {
  Rings rings{ring_of(d.in.numbers("polygon"))};
  for (const std::vector<Number>& hole : d.in.items("holes")) {
    rings.push_back(ring_of(hole));
  }
  for (const Ring& ring : rings) {
    stroke_ring(d, ring, Tone::first);
  }
  fill_rings(d, rings);

  const Point p = d.mark("p", Tone::second);
  for (const Stroke& edge : d.scene.strokes) {
    d.scene.approaches.push_back({p, "p", edge, "the nearest edge"});
  }

  // This is where a test ray is miscounted.
  for (const Stroke& edge : std::vector(d.scene.strokes)) {
    if ((edge.a[0] == p[0]) != (edge.a[1] == p[1])) {
      d.scene.strokes.push_back({p, edge.a, Tone::guide, Reach::line});
      d.scene.marks.push_back({edge.a, "", Tone::first});
      d.notes = {"A thin line joins p to a corner that has the same x or y."};
    }
  }
  d.legend = {{"cell first", "inside, by the even-odd rule"}};
}

void draw_area(Drawing& d) {
  const Ring polygon = ring_of(d.in.numbers("polygon"));
  stroke_ring(d, polygon, Tone::first, Reach::arrow);
  fill_rings(d, {polygon});
  number_corners(d, polygon, Tone::first);

  const bool about_area = d.blamed == "area" || d.check == "encloses";
  d.compare(d.right.point("centroid"), about_area ? std::nullopt : d.got.point("centroid"),
            "centroid");
  if (about_area) {
    d.blamed = "area";
    d.write_blamed_number();
  }
}

Number distance_to_ring(V2 point, const Ring& ring) {
  Number least = HUGE_VALL;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const V2 edge = ring[(i + 1) % ring.size()] - ring[i];
    const Number along = edge == V2{} ? 0 : dot(point - ring[i], edge) / dot(edge, edge);
    least = std::min(least, length_of(point - ring[i] - edge * std::clamp(along, 0.0L, 1.0L)));
  }
  return least;
}

/// Marks the corner of one ring that is farthest from the other, which gets a zoom if it needs one.
void mark_farthest(Drawing& d, const Ring& corners, const Ring& ring, const std::string& name,
                   const std::string& ring_name) {
  const auto nearer = [&](V2 a, V2 b) {
    return distance_to_ring(a, ring) < distance_to_ring(b, ring);
  };
  const auto farthest = std::max_element(corners.begin(), corners.end(), nearer);
  if (farthest == corners.end() || ring.empty() || distance_to_ring(*farthest, ring) == 0) {
    return;
  }

  d.scene.marks.push_back({point_at(*farthest), name, Tone::wrong});
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Stroke edge{point_at(ring[i]), point_at(ring[(i + 1) % ring.size()]), Tone::guide};
    d.scene.approaches.push_back({point_at(*farthest), "the cross", edge, ring_name});
  }
}

void draw_hull(Drawing& d) {
  for (const Point& point : d.in.points("points")) {
    d.scene.marks.push_back({point, "", Tone::first});
  }
  const Ring right = ring_of(d.right.numbers("hull"));
  const Ring got = ring_of(d.got.numbers("hull"));
  stroke_ring(d, right, Tone::right);
  stroke_ring(d, got, Tone::wrong, Reach::arrow);
  d.legend = {{"line right", "the true hull"}, {"line wrong", "the subject's, in its order"}};

  if (d.check == "holds_every_point") {
    mark_farthest(d, right, got, "left out", "the subject's hull");
  } else {
    number_corners(d, got, Tone::wrong);
    mark_farthest(d, got, right, "off the hull", "the true hull");
  }
  if (d.got.is_lost("hull") && !right.empty()) {
    d.mark_lost(point_at(right.front()), "hull");
  }
  d.blamed.clear();
}

}  // namespace
}  // namespace plumbline::report::html::polygons

namespace plumbline::report::html {

std::span<const Way> polygons_ways() {
  static constexpr std::array<Way, 3> ways{
      {{"point_in_polygon_2d", "region", polygons::draw_location, 2},
       {"polygon_area_2d", "region", polygons::draw_area, 2},
       {"convex_hull_2d", "region", polygons::draw_hull, 2}}};
  return ways;
}

}  // namespace plumbline::report::html
