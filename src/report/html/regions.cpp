// Triangulations and booleans: the region is filled, and the wrong pieces are found again.

#include "check/regions/certificates.hpp"
#include "report/html/drawing.hpp"

namespace plumbline::report::html::regions {
namespace {

using namespace check::regions;
using check::regions::Edge;  // The pictures from roles have another.

/// The corners of a larger polygon are not numbered.
constexpr std::size_t most_numbered = 16;

/// More would make the page large.
constexpr std::size_t most_filled = 2000;

/// A piece that is thinner than this share of its length shows only as a line.
constexpr Number hairline_share = 1e-3L;

Point point_at(V2 p) { return {p.x, p.y, 0}; }

Ring ring_of(std::span<const Number> numbers) {
  Ring ring;
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) {
    ring.push_back({numbers[i], numbers[i + 1]});
  }
  return ring;
}

Rings rings_in(const Values& values, std::string_view name) {
  Rings rings;
  for (const std::vector<Number>& numbers : values.items(name)) {
    rings.push_back(ring_of(numbers));
  }
  return rings;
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

void stroke_ring(Drawing& d, const Ring& ring, Tone tone) {
  if (d.scene.strokes.size() + ring.size() > most_filled) {
    throw std::length_error("too many to draw");
  }
  for (std::size_t i = 0; i < ring.size(); ++i) {
    d.scene.strokes.push_back({point_at(ring[i]), point_at(ring[(i + 1) % ring.size()]), tone});
  }
}

void fill_pieces(Drawing& d, std::span<const Trapezoid> pieces, Tone tone) {
  for (const Trapezoid& piece : pieces.first(std::min(pieces.size(), most_filled))) {
    Face face{{}, tone};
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

template <class Inside>
void fill_where(Drawing& d, std::vector<Edge> edges, Tone tone, const Inside& inside) {
  fill_pieces(d, arrangement_of(std::move(edges), most_filled).value().where(inside), tone);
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
  fill_pieces(d, flaw.pieces, Tone::wrong);
  d.legend.emplace_back("cell wrong", name);
  if (area_of(flaw.pieces) < hairline_share * flaw.deepest.depth * flaw.deepest.depth) {
    d.notes.emplace_back("The wrong piece is a hairline, with almost no area.");
  }

  const Point at = point_at(flaw.deepest.at);
  const Stroke edge{point_at(flaw.deepest.edge.from), point_at(flaw.deepest.edge.to), Tone::guide};
  d.scene.marks.push_back({at, name, Tone::wrong});
  d.scene.approaches.push_back({at, "the cross", edge, border});
}

std::vector<Triangle> triangles_in(const Values& values) {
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
  fill_where(d, edges, Tone::first, [](const Winding& w) { return w[0] > w[1]; });

  std::vector<Triangle> triangles = triangles_in(d.got);
  std::erase_if(triangles, [&](const Triangle& t) { return !has_valid_indices(polygon, {&t, 1}); });
  const auto corner = [&](int index) { return edges[static_cast<std::size_t>(index)].from; };
  for (const auto& [i, j, k] : triangles) {
    stroke_ring(d, {corner(i), corner(j), corner(k)}, Tone::guide);
  }
  for (const Ring& ring : polygon) {
    stroke_ring(d, ring, Tone::first);
  }
  for (std::size_t i = 0; i < (edges.size() <= most_numbered ? edges.size() : 1); ++i) {
    d.scene.marks.push_back({point_at(edges[i].from), std::to_string(i), Tone::first, Sign::none});
  }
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
  fill_where(d, edges_of_both(a, b), Tone::right,
             [=](const Winding& w) { return is_in_result(operation, w); });
  stroke_ring(d, a, Tone::first);
  stroke_ring(d, b, Tone::second);
  d.scene.marks.push_back({point_at(a.front()), "a", Tone::first, Sign::none});
  d.scene.marks.push_back({point_at(b.back()), "b", Tone::second, Sign::none});

  if (d.got.is_lost("rings")) {
    return d.mark_lost(point_at(a.front()), "rings");
  }
  const Rings rings = rings_in(d.got, "rings");
  for (const Ring& ring : rings) {
    stroke_ring(d, ring, Tone::wrong);
  }
  d.legend = {{"cell right", "the right region"}, {"line wrong", "the subject's rings"}};

  const bool missing = d.check == "missing_piece";
  if (missing || d.check == "extra_piece") {
    const BooleanFlaws flaws = boolean_flaws(a, b, operation, rings, most_filled).value();
    show_flaw(d, missing ? flaws.missing : flaws.extra, missing ? "missing" : "extra",
              "the input's edges");
  }
}

}  // namespace
}  // namespace plumbline::report::html::regions

namespace plumbline::report::html {

std::span<const Way> regions_ways() {
  static constexpr std::array<Way, 2> ways{
      {{"triangulate_polygon_2d", "region", regions::draw_triangulation, 2},
       {"polygon_boolean_2d", "region", regions::draw_boolean, 2}}};
  return ways;
}

}  // namespace plumbline::report::html
