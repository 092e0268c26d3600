#include "check/regions/certificates.hpp"

#include <algorithm>

namespace plumbline::check::regions {
namespace {

/// The place in a Winding of what a reply adds.
constexpr std::size_t of_reply = 2;

/// Rounding makes a right reply's edge cross about one of the input's. The constant is for small
/// cases in which all the edges are within rounding of each other.
std::size_t most_cuts_for(std::size_t edges) { return 2 * (20'000 + edges); }

Ring all_corners(const Rings& rings) {
  Ring corners;
  for (const Ring& ring : rings) {
    corners.insert(corners.end(), ring.begin(), ring.end());
  }
  return corners;
}

template <class Wrong>
Flaw flaw_where(const Arrangement& arrangement, std::span<const Edge> borders, const Wrong& wrong) {
  Flaw flaw{arrangement.where(wrong), {}};
  flaw.deepest = deepest_point(flaw.pieces, borders);
  return flaw;
}

/// Its winding is how many triangles cover a point, less one inside the polygon. In a plain tiling
/// each edge cancels another, and nothing is left.
std::vector<Edge> border_of_excess(const Rings& polygon, std::span<const Triangle> triangles) {
  std::vector<Edge> edges = edges_with_holes(polygon);
  for (Edge& edge : edges) {
    edge.weight = {0, 0, edge.weight[1] - edge.weight[0]};
  }

  const Ring corners = all_corners(polygon);
  const auto corner = [&](int index) { return corners[static_cast<std::size_t>(index)]; };
  for (const auto& [i, j, k] : triangles) {
    add_ring(edges, {corner(i), corner(j), corner(k)},
             {0, 0, turn(corner(i), corner(j), corner(k))});
  }
  return cancelled(std::move(edges));
}

}  // namespace

bool is_in_result(Boolean operation, const Winding& winding) {
  const bool in_a = winding[0] != 0;
  const bool in_b = winding[1] != 0;
  return operation == Boolean::either ? in_a || in_b : in_a && in_b == (operation == Boolean::both);
}

std::vector<Edge> edges_with_holes(const Rings& polygon) {
  std::vector<Edge> edges;
  for (const Ring& ring : polygon) {
    const int sense = sense_of(ring);
    add_ring(edges, ring, &ring == &polygon.front() ? Winding{sense, 0, 0} : Winding{0, sense, 0});
  }
  return edges;
}

std::vector<Edge> edges_of_both(const Ring& a, const Ring& b) { return edges_with_holes({a, b}); }

bool has_valid_indices(const Rings& polygon, std::span<const Triangle> triangles) {
  const auto corners = std::ssize(all_corners(polygon));
  return std::ranges::all_of(triangles, [corners](const Triangle& triangle) {
    return std::ranges::min(triangle) >= 0 && std::ranges::max(triangle) < corners;
  });
}

std::optional<TilingFlaws> tiling_flaws(const Rings& polygon, std::span<const Triangle> triangles) {
  std::vector<Edge> edges = border_of_excess(polygon, triangles);
  if (edges.empty()) {
    return TilingFlaws{};
  }

  const std::vector<Edge> outline = edges_with_holes(polygon);
  edges.insert(edges.end(), outline.begin(), outline.end());
  const std::optional<Arrangement> cut = arrangement_of(edges, most_cuts_for(outline.size()));
  if (!cut) {
    return std::nullopt;
  }
  return TilingFlaws{
      flaw_where(*cut, edges, [](const Winding& w) { return w[of_reply] < 0; }),
      flaw_where(*cut, edges, [](const Winding& w) { return w[of_reply] > 0 && w[0] != w[1]; }),
      flaw_where(*cut, edges, [](const Winding& w) { return w[of_reply] > 0 && w[0] == w[1]; })};
}

std::optional<BooleanFlaws> boolean_flaws(const Ring& a, const Ring& b, Boolean operation,
                                          const Rings& rings, std::size_t crossings) {
  std::vector<Edge> edges;
  for (const Ring& ring : rings) {
    add_ring(edges, ring, {0, 0, 1});
  }
  edges = cancelled(std::move(edges));
  std::erase_if(edges, [](const Edge& edge) { return edge.weight[of_reply] % 2 == 0; });

  const std::vector<Edge> given = edges_of_both(a, b);
  edges.insert(edges.end(), given.begin(), given.end());
  const std::size_t most_cuts = most_cuts_for(edges.size() + crossings);
  const std::optional<Arrangement> cut = arrangement_of(std::move(edges), most_cuts);
  if (!cut) {
    return std::nullopt;
  }

  const auto flaw = [&](bool belongs) {
    return flaw_where(*cut, given, [=](const Winding& w) {
      return is_in_result(operation, w) == belongs && (w[of_reply] % 2 != 0) != belongs;
    });
  };
  return BooleanFlaws{flaw(true), flaw(false)};
}

}  // namespace plumbline::check::regions
