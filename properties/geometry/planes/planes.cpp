#include "properties/geometry/planes/planes.hpp"

namespace plumbline::properties {
namespace {

PlanesByPoints in_any_order(Draw& draw, const PlanesByPoints& in) {
  std::array<std::size_t, 3> order{0, 1, 2};
  draw.shuffle(order);
  return {{in.normals[order[0]], in.normals[order[1]], in.normals[order[2]]},
          {in.points[order[0]], in.points[order[1]], in.points[order[2]]}};
}

PlanesByPoints random_planes(Draw& draw) {
  return {{draw.point3(), draw.point3(), draw.point3()},
          {draw.point3(), draw.point3(), draw.point3()}};
}

PlanesByPoints unit_planes(Draw& draw) {
  return {{draw.unit3(), draw.unit3(), draw.unit3()},
          {draw.point3(), draw.point3(), draw.point3()}};
}

PlanesByPoints grid_planes(Draw& draw) {
  return {{draw.small3(), draw.small3(), draw.small3()},
          {draw.small3(), draw.small3(), draw.small3()}};
}

PlanesByPoints axis_aligned_planes(Draw& draw) {
  PlanesByPoints in = unit_planes(draw);
  in.normals = {draw.axis(), draw.axis(), draw.one_in(2) ? draw.axis() : in.normals[2]};
  in.points[0] = draw.one_in(2) ? V3{} : in.points[0];
  return in_any_order(draw, in);
}

PlanesByPoints with_dependent_normals(Draw& draw, const std::array<V3, 3>& points) {
  const V3 a = draw.coarse3();
  const V3 b = draw.coarse3();
  return in_any_order(draw, {{a, b, a * draw.factor() + b * draw.factor()}, points});
}

PlanesByPoints prism_planes(Draw& draw) {
  return with_dependent_normals(draw, {draw.coarse3(), draw.coarse3(), draw.coarse3()});
}

PlanesByPoints pencil_planes(Draw& draw) {
  const V3 point = draw.coarse3();
  return with_dependent_normals(draw, {point, point, point});
}

PlanesByPoints opposite_planes(Draw& draw) {
  PlanesByPoints in = unit_planes(draw);
  in.normals[1] = in.normals[0] * draw.pick({-1, -1, 1, 2});
  in.normals[2] = draw.one_in(4) ? in.normals[0] : in.normals[2];
  return in_any_order(draw, in);
}

PlanesByPoints repeated_planes(Draw& draw) {
  PlanesByPoints in = unit_planes(draw);
  in.normals[1] = in.normals[0] * draw.pick({-1, 1, 2});
  in.points[1] = in.points[0];
  return in_any_order(draw, in);
}

PlanesByPoints coincident_planes(Draw& draw) {
  const V3 normal = draw.coarse3();
  const V3 point = draw.coarse3();
  return {{normal, normal * draw.factor(), normal * draw.factor()}, {point, point, point}};
}

PlanesByPoints nearly_singular_planes(Draw& draw) {
  PlanesByPoints in = unit_planes(draw);
  const Number share = draw.one_in(2) ? 0 : draw.real(-1, 1);
  in.normals[2] = unit_of(in.normals[0] + in.normals[1] * share + in.normals[2] * draw.slight());
  if (draw.one_in(2)) {
    in.points.fill(in.points[0]);
  }
  return in_any_order(draw, in);
}

PlanesByPoints planes_without_normal(Draw& draw) {
  PlanesByPoints in = random_planes(draw);
  in.normals[draw.index(3)] = {};
  return in;
}

bool has_parallel_pair(const std::array<Vector<4>, 3>& planes) {
  const auto parallel = [&](std::size_t i) {
    return is_zero(cross(normal_of(planes[i]), normal_of(planes[(i + 1) % 3])));
  };
  return parallel(0) || parallel(1) || parallel(2);
}

}  // namespace

void on_plane(Fit& fit, const Vector<4>& plane, V3 point, Number size) {
  const Number length = norm(normal_of(plane));
  if (length != 0) {
    const Exact height = dot(normal_of(plane), exact(point)) + plane[3];
    fit.add(std::fabs(height.approximate()) / length,
            std::max({size, size_of(point), std::fabs(plane[3].approximate()) / length}));
  }
}

Measured with_shared_rounding(Measured residual, const std::array<V3, 3>& normals) {
  const auto [shortest, longest] =
      std::minmax({size_of(normals[0]), size_of(normals[1]), size_of(normals[2])});
  if (residual && shortest != 0) {
    residual->input_scale = residual->scale * longest / shortest;
  }
  return residual;
}

Answer<ops::Point3dOut<Expected>> intersect_planes(const std::array<Vector<4>, 3>& planes,
                                                   const Precision& precision) {
  oracle::Matrix rows;
  rows.reserve(planes.size());
  for (const Vector<4>& plane : planes) {
    if (is_zero(normal_of(plane))) {
      return {zero_vector, {Kind::degenerate}};
    }
    rows.push_back({plane[0], plane[1], plane[2], -plane[3]});
  }

  const auto [rank, consistent, x] = oracle::solve(std::move(rows), 3);
  if (rank == 3) {
    const Vec3<Expected> coordinates{precision.rounded(x[0][0]), precision.rounded(x[1][0]),
                                     precision.rounded(x[2][0])};
    return {one_corner, {Kind::point, coordinates}};
  }
  if (!consistent) {
    return {has_parallel_pair(planes) ? parallel_planes : prism, {Kind::none}};
  }
  if (rank == 1) {
    return {one_plane, {Kind::plane}};
  }
  return {has_parallel_pair(planes) ? repeated_plane : pencil, {Kind::line}};
}

/// The rank of the four columns drops to 2 for a common line, and to 1 for a common plane.
Margins plane_margins(const std::array<Vector<4>, 3>& planes, Kind claimed) {
  const auto column = [&](std::size_t j) {
    return Vector<3>{planes[0][j], planes[1][j], planes[2][j]};
  };
  const auto volume = [&](std::size_t i, std::size_t j, std::size_t k) {
    return dot(column(i), cross(column(j), column(k))).approximate();
  };
  const auto area = [&](std::size_t i, std::size_t j) { return norm(cross(column(i), column(j))); };

  switch (claimed) {
    case Kind::none:
      return {{volume(0, 1, 2)}};
    case Kind::line:
      return {{volume(0, 1, 2), volume(0, 1, 3), volume(0, 2, 3), volume(1, 2, 3)}};
    case Kind::plane:
      return {{area(0, 1), area(0, 2), area(1, 2), area(0, 3), area(1, 3), area(2, 3)}};
    default:
      return {};
  }
}

bool is_eliminated_exactly(const std::array<V3, 3>& normals) {
  return std::all_of(normals.begin(), normals.end(), [](V3 n) { return size_of(n) <= 1; });
}

std::span<const Family<PlanesByPoints>> plane_families() {
  static constexpr auto families = std::to_array<Family<PlanesByPoints>>({
      {one_corner, random_planes},
      {"unit_normals", unit_planes},
      {"grid", grid_planes},
      {"axis_aligned", axis_aligned_planes},
      {prism, prism_planes},
      {pencil, pencil_planes},
      {parallel_planes, opposite_planes},
      {repeated_plane, repeated_planes},
      {one_plane, coincident_planes},
      {"near_singular", nearly_singular_planes},
      {zero_vector, planes_without_normal},
  });
  return families;
}

}  // namespace plumbline::properties
