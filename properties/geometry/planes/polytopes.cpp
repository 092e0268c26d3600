// The oracle finds each plane's face by itself, by clipping a huge square with the other planes.

#include "properties/geometry/planes/polytopes.hpp"

#include <climits>
#include <map>

#include "check/model/stop.hpp"

namespace plumbline::properties {
namespace {

using Homogeneous = Vector<4>;

/// `next_edge` is the plane, other than the face's own, that holds the edge to the next vertex.
struct Vertex {
  Homogeneous at;
  const Vector<4>* next_edge;
};

using Polygon = std::vector<Vertex>;

/// Cramer's rule, with w made positive.
Homogeneous common_point(const Vector<4>& a, const Vector<4>& b, const Vector<4>& c) {
  const auto minor = [&](std::size_t i, std::size_t j, std::size_t k) {
    return dot(Vector<3>{a[i], a[j], a[k]},
               cross(Vector<3>{b[i], b[j], b[k]}, Vector<3>{c[i], c[j], c[k]}));
  };
  const Homogeneous point{-minor(3, 1, 2), -minor(0, 3, 2), -minor(0, 1, 3), minor(0, 1, 2)};
  return point[3].sign() < 0 ? point * Exact(-1) : point;
}

/// Larger than any coordinate of a point where planes meet, which is a quotient of determinants.
Exact beyond_every_corner(const std::vector<Vector<4>>& planes) {
  long span = 0;
  for (const Vector<4>& plane : planes) {
    long top = LONG_MIN;
    long bottom = LONG_MAX;
    for (const Exact& x : plane) {
      top = x.is_zero() ? top : std::max(top, x.binade());
      bottom = x.is_zero() ? bottom : std::min(bottom, x.last_place());
    }
    span = std::max(span, top - bottom);
  }
  return Exact(1).times_power_of_two(3 * span + 4);
}

void clip(Polygon& polygon, const Vector<4>& face, const Vector<4>& plane) {
  std::vector<int> sides;
  sides.reserve(polygon.size());
  for (const Vertex& vertex : polygon) {
    sides.push_back(dot(vertex.at, plane).sign());
  }
  if (std::find(sides.begin(), sides.end(), 1) == sides.end()) {
    return;
  }

  Polygon kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const int here = sides[i];
    const int next = sides[(i + 1) % sides.size()];
    const Vector<4>* edge = polygon[i].next_edge;
    if (here <= 0) {
      kept.push_back({std::move(polygon[i].at), here == 0 && next > 0 ? &plane : edge});
    }
    if (here * next < 0) {
      kept.push_back({common_point(face, *edge, plane), here < 0 ? &plane : edge});
    }
  }
  polygon = std::move(kept);
}

std::vector<Homogeneous> face_corners(const Vector<4>& face, const std::vector<Vector<4>>& planes,
                                      const Exact& limit) {
  const std::size_t up = face[0].is_zero() ? (face[1].is_zero() ? 2 : 1) : 0;
  std::array<Vector<4>, 4> walls;
  for (std::size_t i = 0; i < 4; ++i) {
    walls[i][(up + 1 + i % 2) % 3] = i < 2 ? 1 : -1;
    walls[i][3] = -limit;
  }

  Polygon polygon;
  for (std::size_t i = 0; i < 4; ++i) {
    polygon.push_back({common_point(face, walls[(i + 3) % 4], walls[i]), &walls[i]});
  }
  for (std::size_t i = 0; i < planes.size() && !polygon.empty(); ++i) {
    clip(polygon, face, planes[i]);
  }

  std::vector<Homogeneous> corners;
  for (Vertex& vertex : polygon) {
    corners.push_back(std::move(vertex.at));
  }
  return corners;
}

struct Corner {
  Vec3<Expected> point;
  std::size_t faces = 0;
  const Vector<4>* last_face = nullptr;
};

InputClass class_of(const std::map<std::array<Number, 3>, Corner>& corners,
                    const std::vector<std::size_t>& face_sizes) {
  if (std::find(face_sizes.begin(), face_sizes.end(), corners.size()) != face_sizes.end()) {
    return flat_body;
  }
  return std::any_of(corners.begin(), corners.end(),
                     [](const auto& entry) { return entry.second.faces > 3; })
             ? crowded_corner
             : simple_body;
}

/// A Number has 11 bits more than a double, which is ample for an error of an ulp or so.
Number height_over(const P& plane, V3 point) {
  return (dot(plane.normal, point) + plane.d) / length_of(plane.normal);
}

/// The distance to the third nearest of at least three planes.
Number third_distance(const std::vector<P>& planes, V3 point) {
  std::vector<Number> distances(planes.size());
  std::transform(planes.begin(), planes.end(), distances.begin(),
                 [&](const P& plane) { return std::fabs(height_over(plane, point)); });
  std::nth_element(distances.begin(), distances.begin() + 2, distances.end());
  return distances[2];
}

}  // namespace

Answer<ops::CornersOut<Expected>> corners_of(const std::vector<P>& planes,
                                             const Precision& precision) {
  std::vector<Vector<4>> faces;
  for (const P& plane : planes) {
    if (plane.normal == V3{}) {
      return {zero_vector, {Kind::degenerate}};
    }
    faces.push_back(exact(plane));
  }

  const Exact limit = beyond_every_corner(faces);
  bool unbounded = faces.empty();
  std::map<std::array<Number, 3>, Corner> corners;
  std::vector<std::size_t> face_sizes;

  for (const Vector<4>& face : faces) {
    check::stop_if_asked();
    std::size_t& size = face_sizes.emplace_back();
    for (const Homogeneous& at : face_corners(face, faces, limit)) {
      if (std::max({abs(at[0]), abs(at[1]), abs(at[2])}) >= limit * at[3]) {
        unbounded = true;
        continue;
      }

      const auto point =
          precision.rounded(std::array<Ratio, 3>{{{at[0], at[3]}, {at[1], at[3]}, {at[2], at[3]}}});
      Corner& corner = corners[{point.x.nearest, point.y.nearest, point.z.nearest}];
      if (corner.last_face != &face) {
        corner = {point, corner.faces + 1, &face};
        ++size;
      }
    }
  }

  std::vector<Vec3<Expected>> sorted;
  sorted.reserve(corners.size());
  for (const auto& entry : corners) {
    sorted.push_back(entry.second.point);
  }
  if (unbounded) {
    return {unbounded_body, {Kind::unbounded, sorted}};
  }
  if (sorted.empty()) {
    return {empty_body, {Kind::empty, sorted}};
  }
  return {class_of(corners, face_sizes), {Kind::bounded, sorted}};
}

Measured are_corners(const std::vector<P>& planes, const ops::CornersOut<Number>& got,
                     const Precision& precision) {
  if (!got.corners) {
    return {};
  }
  if (planes.size() < 3 || got.kind == Kind::empty) {
    return exactly(static_cast<Number>(got.corners->size()), 1);
  }

  Fit fit(precision);
  for (const V3& point : *got.corners) {
    Number error = third_distance(planes, point);
    for (const P& plane : planes) {
      error = std::max(error, height_over(plane, point));
    }
    fit.add(error, size_of(point));
  }
  return fit.residual();
}

Measured has_every_corner(const std::vector<P>& planes, const ops::CornersOut<Number>& got,
                          const ops::CornersOut<Number>& right, const Precision& precision) {
  if (!got.corners || !right.corners || got.kind == Kind::empty) {
    return {};
  }

  Fit fit(precision);
  for (const V3& wanted : *right.corners) {
    if (std::find_if(got.corners->begin(), got.corners->end(), [&](V3 p) { return p == wanted; }) !=
        got.corners->end()) {
      continue;
    }

    std::vector<P> tight;
    std::copy_if(planes.begin(), planes.end(), std::back_inserter(tight), [&](const P& plane) {
      return std::fabs(height_over(plane, wanted)) <= precision.ulp(size_of(wanted));
    });
    Number nearest = 1 + size_of(wanted);
    for (const V3& point : *got.corners) {
      nearest = std::min(nearest, third_distance(tight, point));
    }
    fit.add(nearest, size_of(wanted));
  }
  return fit.residual();
}

}  // namespace plumbline::properties
