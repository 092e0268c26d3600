#include "oracle/convex.hpp"

#include <algorithm>
#include <optional>

namespace plumbline::oracle {
namespace {

using Directions = std::vector<Vector<3>>;

Directions coordinate_axes() { return {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}; }

/// The least and the greatest of normal . x over a shape.
struct Projection {
  Exact low, high;
};

Projection projection_on(const Vector<3>& normal, const Convex& shape) {
  const Exact first = dot(normal, shape.points.front());
  Projection projection{first, first};
  for (std::size_t i = 1; i < shape.points.size(); ++i) {
    Exact height = dot(normal, shape.points[i]);
    if (height < projection.low) {
      projection.low = std::move(height);
    } else if (height > projection.high) {
      projection.high = std::move(height);
    }
  }
  if (shape.half_edges.empty()) {
    return projection;
  }

  Exact reach;
  for (const Vector<3>& half_edge : shape.half_edges) {
    reach = reach + abs(dot(normal, half_edge));
  }
  return {projection.low - reach, projection.high + reach};
}

/// The normals of the planes that two of the directions span.
Directions normals_between(const Directions& directions) {
  Directions normals;
  normals.reserve(directions.size() * directions.size() / 2);
  for (std::size_t j = 0; j < directions.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      if (Vector<3> normal = cross(directions[i], directions[j]); !is_zero(normal)) {
        normals.push_back(std::move(normal));
      }
    }
  }
  return normals;
}

Directions joined(Directions first, const Directions& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Adds as few coordinate axes as it takes for the directions to span space.
Directions spanning_space(Directions directions) {
  const std::size_t own = directions.size();
  const Directions candidates = joined(directions, coordinate_axes());

  // Holds the one direction found so far, and then the normal of the two.
  Vector<3> found{};
  std::size_t rank = 0;
  for (std::size_t i = 0; rank < 3; ++i) {
    const Vector<3>& candidate = candidates[i];
    Vector<3> next = rank == 1 ? cross(found, candidate) : candidate;
    if (rank == 2 ? dot(found, candidate).is_zero() : is_zero(next)) {
      continue;
    }

    found = std::move(next);
    ++rank;
    if (i >= own) {
      directions.push_back(candidate);
    }
  }
  return directions;
}

/// For each point, how far it is outside each of the half-spaces whose common part is the shape.
/// A flat shape has the faces that it would have if it were thickened, and no room between them.
std::vector<std::vector<Exact>> excesses(const Directions& points, const Convex& shape) {
  const Directions normals = normals_between(spanning_space(directions_of(shape)));
  std::vector<std::vector<Exact>> all(points.size());
  for (std::vector<Exact>& excess : all) {
    excess.reserve(2 * normals.size());
  }

  for (const Vector<3>& normal : normals) {
    const Projection projection = projection_on(normal, shape);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Exact height = dot(normal, points[i]);
      all[i].push_back(projection.low - height);
      all[i].push_back(height - projection.high);
    }
  }
  return all;
}

/// Whether anything is left of an edge when it is clipped, given the excesses of its two ends.
bool survives_clipping(const std::vector<Exact>& from, const std::vector<Exact>& to) {
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (from[i].sign() > 0 && to[i].sign() > 0) {
      return false;
    }
  }

  Ratio enter = 0;
  Ratio leave = 1;
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (from[i].sign() > 0) {
      enter = std::max(enter, Ratio(from[i], from[i] - to[i]));
    } else if (to[i].sign() > 0) {
      leave = std::min(leave, Ratio(from[i], from[i] - to[i]));
    }
  }
  return enter <= leave;
}

bool has_edge_in(const Convex& shape, const Convex& other) {
  const std::vector<std::vector<Exact>> outside = excesses(corners_of(shape), other);
  return std::ranges::any_of(edges_of(shape), [&](const auto& edge) {
    return survives_clipping(outside[edge.first], outside[edge.second]);
  });
}

/// With the normal turned whichever way gives the greater gap.
Separation separation_along(const Vector<3>& normal, const Convex& one, const Convex& two) {
  const Projection first = projection_on(normal, one);
  const Projection second = projection_on(normal, two);
  Exact ahead = second.low - first.high;
  Exact behind = first.low - second.high;
  return ahead >= behind ? Separation{normal, std::move(ahead)}
                         : Separation{Vector<3>{} - normal, std::move(behind)};
}

}  // namespace

Convex box_between(const Vector<3>& min, const Vector<3>& max) {
  const Vector<3> half = (max - min) * 0.5L;
  return {{min + half}, {{half[0], 0, 0}, {0, half[1], 0}, {0, 0, half[2]}}};
}

std::vector<Vector<3>> corners_of(const Convex& shape) {
  Directions corners = shape.points;
  corners.reserve(corners.size() << shape.half_edges.size());
  for (const Vector<3>& half_edge : shape.half_edges) {
    const std::size_t count = corners.size();
    for (std::size_t i = 0; i < count; ++i) {
      corners.push_back(corners[i] + half_edge);
      corners[i] = corners[i] - half_edge;
    }
  }
  return corners;
}

std::vector<std::pair<std::size_t, std::size_t>> edges_of(const Convex& shape) {
  const std::size_t points = shape.points.size();
  const std::size_t corners = points << shape.half_edges.size();

  std::vector<std::pair<std::size_t, std::size_t>> edges;
  edges.reserve(3 * corners);
  for (std::size_t corner = 0; corner < corners; ++corner) {
    for (std::size_t back = 1; back <= corner % points; ++back) {
      edges.emplace_back(corner - back, corner);
    }
    for (std::size_t step = points; step < corners; step *= 2) {
      if (corner / step % 2 == 1) {
        edges.emplace_back(corner - step, corner);
      }
    }
  }
  return edges;
}

std::vector<Vector<3>> directions_of(const Convex& shape) {
  Directions directions = shape.half_edges;
  for (std::size_t j = 0; j < shape.points.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      directions.push_back(shape.points[j] - shape.points[i]);
    }
  }
  std::erase_if(directions, is_zero<3>);
  return directions;
}

// A corner of the common part is the only point of two faces, whose dimensions then add up to 3 at
// most. So one of them is an edge or a corner.
bool meet(const Convex& one, const Convex& two) {
  return has_edge_in(one, two) || has_edge_in(two, one);
}

long double Separation::width() const {
  return gap.approximate() / (abs(normal[0]) + abs(normal[1]) + abs(normal[2])).approximate();
}

// The moves that make the shapes meet are a polytope. Grown by a cube of any size, it has faces
// along the edges of the shapes and of the cube.
Separation widest_separation(const Convex& one, const Convex& two) {
  std::optional<Separation> widest;
  long double width = 0;
  const Directions edges = joined(directions_of(one), directions_of(two));
  for (const Vector<3>& normal : normals_between(joined(edges, coordinate_axes()))) {
    Separation separation = separation_along(normal, one, two);
    if (const long double own = separation.width(); !widest || own > width) {
      widest = std::move(separation);
      width = own;
    }
  }
  return *widest;
}

bool only_touch(const Convex& one, const Convex& two) {
  return std::ranges::any_of(
      normals_between(joined(directions_of(one), directions_of(two))),
      [&](const Vector<3>& normal) { return separation_along(normal, one, two).gap.is_zero(); });
}

}  // namespace plumbline::oracle
