// The pictures of polygons: a point in one, its area, a convex hull, a triangulation and a boolean.
// For the last two, the pieces that the subject has wrong are found again here, and filled in red.

#include "check/regions/certificates.hpp"
#include "report/html/operations/shapes.hpp"

namespace plumbline::report::html::polygons {
namespace {

using namespace check::regions;

/// The corners of a larger ring are not numbered.
constexpr std::size_t most_numbered = 16;

/// More edges or filled pieces would make the page large.
constexpr std::size_t most_edges = 2000;

/// A piece that is thinner than this share of its length shows only as a line.
constexpr Number hairline_share = 1e-3L;

Ring ring_of(std::span<const Number> numbers) {
  Ring ring;
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
    ring.push_back({numbers[i], numbers[i + 1]});
  }
  return ring;
}

Rings rings_in(const CaseValues& values, std::string_view name) {
  Rings rings;
  for (const std::vector<Number>& numbers : values.items(name)) {
    rings.push_back(ring_of(numbers));
  }
  return rings;
}

void stroke_ring(Drawing& d, const Ring& ring, Colour colour, Extent extent = Extent::segment) {
  if (d.scene.strokes.size() + ring.size() > most_edges) {
    throw std::length_error("too many to draw");
  }
  for (std::size_t i = 0; i < ring.size(); ++i) {
    d.scene.strokes.push_back(
        {point_at(ring[i]), point_at(ring[(i + 1) % ring.size()]), colour, extent});
  }
}

void fill_pieces(Drawing& d, std::span<const Trapezoid> pieces, Colour colour) {
  for (const Trapezoid& piece : pieces.first(std::min(pieces.size(), most_edges))) {
    // A triangle comes with a corner twice.
    Face face{{}, colour};
    for (std::size_t i = 0; i < piece.size(); ++i) {
      if (!(piece[i] == piece[(i + 1) % piece.size()])) {
        face.corners.push_back(point_at(piece[i]));
      }
    }
    if (face.corners.size() > 2) {
      d.scene.faces.push_back(std::move(face));
    }
  }
}

/// By the even-odd rule.
void fill_rings(Drawing& d, const Rings& rings) {
  std::vector<Edge> edges;
  for (const Ring& ring : rings) {
    add_ring(edges, ring, {1, 0, 0});
  }
  if (const auto pieces = arrangement_of(std::move(edges), most_edges)) {
    fill_pieces(d, pieces->where([](const Winding& w) { return w[0] % 2 != 0; }), Colour::first);
  }
}

void number_corners(Drawing& d, const Ring& ring, Colour colour) {
  for (std::size_t i = 0; i < (ring.size() <= most_numbered ? ring.size() : 1); ++i) {
    d.scene.marks.push_back({point_at(ring[i]), std::to_string(i), colour, Symbol::none});
  }
}

void draw_location(Drawing& d) {
  Rings rings = rings_in(d.in, "holes");
  rings.insert(rings.begin(), ring_of(d.in.numbers("polygon")));
  for (const Ring& ring : rings) {
    stroke_ring(d, ring, Colour::first);
  }
  fill_rings(d, rings);

  const Point p = d.mark("p", Colour::second);
  for (const Stroke& edge : d.scene.strokes) {
    d.scene.gap_candidates.push_back({p, "p", edge, "the nearest edge"});
  }

  // This is where a test ray is miscounted.
  for (const Stroke& edge : std::vector(d.scene.strokes)) {
    if ((edge.a[0] == p[0]) != (edge.a[1] == p[1])) {
      d.scene.strokes.push_back({p, edge.a, Colour::guide, Extent::line});
      d.scene.marks.push_back({edge.a, "", Colour::first});
      d.notes = {"A thin line joins p to a corner that has the same x or y."};
    }
  }
  d.legend = {{"cell first", "inside, by the even-odd rule"}};
}

void draw_area(Drawing& d) {
  const Ring polygon = ring_of(d.in.numbers("polygon"));
  stroke_ring(d, polygon, Colour::first, Extent::arrow);
  fill_rings(d, {polygon});
  number_corners(d, polygon, Colour::first);

  const bool about_area = d.wrong_output == "area" || d.check == "encloses";
  d.compare(d.right.point("centroid"), about_area ? std::nullopt : d.got.point("centroid"),
            "centroid");
  if (about_area) {
    d.wrong_output = "area";
    d.write_wrong_number();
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

  d.scene.marks.push_back({point_at(*farthest), name, Colour::wrong});
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Stroke edge{point_at(ring[i]), point_at(ring[(i + 1) % ring.size()]), Colour::guide};
    d.scene.gap_candidates.push_back({point_at(*farthest), "the cross", edge, ring_name});
  }
}

void draw_hull(Drawing& d) {
  for (const Point& point : d.in.points("points")) {
    d.scene.marks.push_back({point, "", Colour::first});
  }
  const Ring right = ring_of(d.right.numbers("hull"));
  const Ring got = ring_of(d.got.numbers("hull"));
  stroke_ring(d, right, Colour::right);
  stroke_ring(d, got, Colour::wrong, Extent::arrow);
  d.legend = {{"line right", "the true hull"}, {"line wrong", "the subject's, in its order"}};

  if (d.check == "holds_every_point") {
    mark_farthest(d, right, got, "left out", "the subject's hull");
  } else {
    number_corners(d, got, Colour::wrong);
    mark_farthest(d, got, right, "off the hull", "the true hull");
  }
  if (d.got.is_not_finite("hull") && !right.empty()) {
    d.mark_not_finite(point_at(right.front()), "hull");
  }
  d.wrong_output.clear();
}

Ring outline_in(const Drawing& d, std::string_view name) {
  Ring ring;
  for (const Ring& corner : rings_in(d.in, name)) {
    ring.push_back(corner.at(0));
  }
  if (sense_of(ring) == 0) {
    throw std::domain_error("no polygon");
  }
  return ring;
}

template <class Inside>
void fill_where(Drawing& d, std::vector<Edge> edges, Colour colour, const Inside& inside) {
  fill_pieces(d, arrangement_of(std::move(edges), most_edges).value().where(inside), colour);
}

Number area_of(std::span<const Trapezoid> pieces) {
  Number area = 0;
  for (const auto& [a, b, c, d] : pieces) {
    area += cross(c - a, d - b) / 2;
  }
  return area;
}

/// If the piece is too thin to see, its deepest point gets a zoom.
void show_flaw(Drawing& d, const Flaw& flaw, const std::string& name, const std::string& border) {
  if (flaw.pieces.empty()) {
    return;
  }
  fill_pieces(d, flaw.pieces, Colour::wrong);
  d.legend.emplace_back("cell wrong", name);
  if (area_of(flaw.pieces) < hairline_share * flaw.deepest.depth * flaw.deepest.depth) {
    d.notes.emplace_back("The wrong piece is a hairline, with almost no area.");
  }

  const Point at = point_at(flaw.deepest.at);
  const Stroke edge{point_at(flaw.deepest.edge.from), point_at(flaw.deepest.edge.to),
                    Colour::guide};
  d.scene.marks.push_back({at, name, Colour::wrong});
  d.scene.gap_candidates.push_back({at, "the cross", edge, border});
}

std::vector<Triangle> triangles_in(const CaseValues& values) {
  std::vector<Triangle> triangles;
  for (const std::vector<Number>& indices : values.items("triangles")) {
    const auto index = [&](std::size_t i) {
      return static_cast<int>(
          std::clamp<Number>(indices.at(i), -1, std::numeric_limits<int>::max()));
    };
    triangles.push_back({index(0), index(1), index(2)});
  }
  return triangles;
}

void draw_triangulation(Drawing& d) {
  Rings polygon = rings_in(d.in, "holes");
  polygon.insert(polygon.begin(), outline_in(d, "polygon"));
  const std::vector<Edge> edges = edges_with_holes(polygon);
  fill_where(d, edges, Colour::first, [](const Winding& w) { return w[0] > w[1]; });

  std::vector<Triangle> triangles = triangles_in(d.got);
  std::erase_if(triangles, [&](const Triangle& t) { return !has_valid_indices(polygon, {&t, 1}); });
  const auto corner = [&](int index) { return edges[static_cast<std::size_t>(index)].from; };
  for (const auto& [i, j, k] : triangles) {
    stroke_ring(d, {corner(i), corner(j), corner(k)}, Colour::guide);
  }
  for (const Ring& ring : polygon) {
    stroke_ring(d, ring, Colour::first);
  }
  Ring corners(edges.size());
  std::ranges::transform(edges, corners.begin(), &Edge::from);
  number_corners(d, corners, Colour::first);
  d.legend = {{"line first", "the polygon"}, {"line guide", "the subject's triangles"}};

  for (const auto& [name, flaw] :
       {std::pair("gap", &TilingFlaws::gap), std::pair("overlap", &TilingFlaws::overlap),
        std::pair("outside", &TilingFlaws::outside)}) {
    if (d.check == name) {
      show_flaw(d, tiling_flaws(polygon, triangles).value().*flaw, name, "the piece's border");
    }
  }
}

void draw_boolean(Drawing& d) {
  constexpr std::array names{"The intersection.", "The union.", "The difference, a without b."};
  const auto place = static_cast<std::size_t>(
      std::clamp<Number>(d.in.number("operation").value(), 0, names.size()));
  d.notes.emplace_back(names.at(place));

  const auto operation = static_cast<Boolean>(place);
  const Ring a = outline_in(d, "a");
  const Ring b = outline_in(d, "b");
  fill_where(d, edges_of_both(a, b), Colour::right,
             [=](const Winding& w) { return is_in_result(operation, w); });
  stroke_ring(d, a, Colour::first);
  stroke_ring(d, b, Colour::second);
  d.scene.marks.push_back({point_at(a.front()), "a", Colour::first, Symbol::none});
  d.scene.marks.push_back({point_at(b.back()), "b", Colour::second, Symbol::none});

  if (d.got.is_not_finite("rings")) {
    return d.mark_not_finite(point_at(a.front()), "rings");
  }
  const Rings rings = rings_in(d.got, "rings");
  for (const Ring& ring : rings) {
    stroke_ring(d, ring, Colour::wrong);
  }
  d.legend = {{"cell right", "the right region"}, {"line wrong", "the subject's rings"}};

  const bool missing = d.check == "missing_piece";
  if (missing || d.check == "extra_piece") {
    const BooleanFlaws flaws = boolean_flaws(a, b, operation, rings, most_edges).value();
    show_flaw(d, missing ? flaws.missing : flaws.extra, missing ? "missing" : "extra",
              "the input's edges");
  }
}

}  // namespace

PictureTable pictures() {
  return {
      {"point_in_polygon_2d", "region", draw_location, 2},
      {"polygon_area_2d", "region", draw_area, 2},
      {"convex_hull_2d", "region", draw_hull, 2},
      {"triangulate_polygon_2d", "region", draw_triangulation, 2},
      {"polygon_boolean_2d", "region", draw_boolean, 2},
  };
}

}  // namespace plumbline::report::html::polygons
