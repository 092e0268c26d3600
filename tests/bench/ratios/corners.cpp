// Corners against CGAL's halfspace intersection, on Epick and given a point inside, which spares it
// a linear program. Its corners are not rounded correctly, and it also builds the faces.

#include <CGAL/Convex_hull_3/dual/halfspace_intersection_3.h>
#include <CGAL/Convex_hull_3/dual/halfspace_intersection_with_constructions_3.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Polyhedron_3.h>
#include <benchmark/benchmark.h>

#include "tests/bench/ratios/ratios.hpp"
#include "tests/bench/ratios/scenes.hpp"

namespace plumbline::bench {
namespace {

using Epick = CGAL::Epick;
using Body = std::vector<Plane<double>>;

constexpr std::size_t kdop_count = 256;
constexpr std::size_t ball_count = 8;

/// Around points in an ellipsoid, and around its centre. With few points, many planes meet in each.
std::vector<Kdop<double>> kdops(std::size_t point_count) {
  Source<double> source(Family::random);
  std::vector<Kdop<double>> all(kdop_count);
  for (Kdop<double>& kdop : all) {
    std::vector<Vec3<double>> points{{0.1, 0, 0}, {0, 0.1, 0}, {0, 0, 0.1}, {-0.1, -0.1, -0.1}};
    while (points.size() < point_count) {
      const Vec3<double> p = in_ball(source);
      points.push_back({2 * p.x, p.y, 1.5 * p.z});
    }
    kdop = kdop_fit(points, 26);
  }
  return all;
}

std::vector<Body> bodies_of(const std::vector<Kdop<double>>& all) {
  // The slabs of a unit point are that coordinate of their directions.
  const auto along = [](Vec3<double> unit) { return kdop_fit(std::span(&unit, 1), 26).max; };
  const std::array axes{along({1, 0, 0}), along({0, 1, 0}), along({0, 0, 1})};

  std::vector<Body> bodies;
  for (const Kdop<double>& kdop : all) {
    Body& body = bodies.emplace_back();
    for (std::size_t slab = 0; slab < kdop.max.size(); ++slab) {
      const Vec3<double> direction{axes[0][slab], axes[1][slab], axes[2][slab]};
      body.insert(body.end(), {{direction, -kdop.max[slab]}, {-direction, kdop.min[slab]}});
    }
  }
  return bodies;
}

std::vector<Body> balls() {
  Source<double> source(Family::random);
  std::vector<Body> bodies(ball_count);
  std::generate(bodies.begin(), bodies.end(), [&] { return tangent_planes(source, 1000); });
  return bodies;
}

/// The variant `with_constructions` rounds the dual points, so even its faces may be wrong.
Pass by_cgal(const std::vector<Body>& bodies, bool with_constructions) {
  std::vector<std::vector<Epick::Plane_3>> all;
  for (const Body& body : bodies) {
    auto& planes = all.emplace_back();
    for (const Plane<double>& plane : body) {
      planes.emplace_back(plane.normal.x, plane.normal.y, plane.normal.z, plane.d);
    }
  }

  return [all, with_constructions] {
    const Epick::Point_3 inside(0, 0, 0);
    for (const auto& planes : all) {
      CGAL::Polyhedron_3<Epick> result;
      if (with_constructions) {
        CGAL::halfspace_intersection_with_constructions_3(planes.begin(), planes.end(), result,
                                                          inside);
      } else {
        CGAL::halfspace_intersection_3(planes.begin(), planes.end(), result, inside);
      }
      benchmark::DoNotOptimize(result);
    }
  };
}

void add_peers(const std::string& name, std::size_t count,
               const std::function<std::vector<Body>()>& bodies, double target) {
  add(name + "/cgal", count, [=] { return by_cgal(bodies(), false); });
  add(name + "/cgal_rounded_duals", count, [=] { return by_cgal(bodies(), true); });
  faster(name + "/ours", name + "/cgal", target);
  faster(name + "/ours", name + "/cgal_rounded_duals", target);
}

void add_corners() {
  for (const std::size_t points : {20, 1000}) {
    const std::string name = "corners/26dop_of_" + std::to_string(points) + "_points";
    add(name + "/ours", kdop_count, [=] {
      return [all = kdops(points)] {
        for (const Kdop<double>& kdop : all) {
          benchmark::DoNotOptimize(kdop_corners(kdop.min, kdop.max));
        }
      };
    });
    add_peers(
        name, kdop_count, [=] { return bodies_of(kdops(points)); }, 4);
  }

  add("corners/1000_planes/ours", ball_count, [] {
    return [all = balls()] {
      for (const Body& body : all) {
        benchmark::DoNotOptimize(polytope_corners(body));
      }
    };
  });
  add_peers("corners/1000_planes", ball_count, balls, 1);
}

const Section section(add_corners);

}  // namespace
}  // namespace plumbline::bench
