// Binds CGAL, in double. Predicates and hulls also have float, and most of them 32-bit integers.
//
// The first half binds the functions of CGAL's two usual kernels, which both have exact predicates.
// Epick constructs in double, and Epeck exactly. The second half binds whole packages. Those that
// need exact constructions get the rationals behind Epeck.
//
// Exact numbers are rounded correctly, so that the tests can hold our oracle against them. Input
// that is not finite is declined. The halfspace intersection is left out, since it needs a bounded
// body with an interior, which the binding would have to establish.

#include <CGAL/Algebraic_kernel_for_circles_2_2.h>
#include <CGAL/Circular_kernel_2.h>
#include <CGAL/Circular_kernel_intersections.h>
#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Polygon_2_algorithms.h>
#include <CGAL/Polygon_set_2.h>
#include <CGAL/Polytope_distance_d.h>
#include <CGAL/Polytope_distance_d_traits_3.h>
#include <CGAL/convex_hull_2.h>
#include <CGAL/intersections.h>
#include <CGAL/version.h>

#include <algorithm>
#include <boost/iterator/function_output_iterator.hpp>
#include <cmath>
#include <plumbline/sdk.hpp>
#include <set>
#include <vector>

#include "cgal_numbers.hpp"
#include "conversions.hpp"

using namespace plumbline;

template <class Shape>
Shape proper(Shape shape) {
  require(!shape.is_degenerate(), "CGAL rules out a degenerate line, plane or triangle");
  return shape;
}

double rounded(double x) { return x; }
double rounded(const Rational& x) { return nearest(x); }
double rounded(const CGAL::Epeck::FT& x) { return nearest(x.exact()); }

double root_of(double square) { return std::sqrt(square); }
double root_of(const CGAL::Epeck::FT& square) { return nearest_root(square.exact()); }

/// An intersection is an optional variant: Boost's up to CGAL 5, and the standard's from 6 on.
template <class Shape, class Intersection>
const Shape* as(const Intersection& found) {
#if CGAL_VERSION_MAJOR < 6
  return found ? boost::get<Shape>(&*found) : nullptr;
#else
  return found ? std::get_if<Shape>(&*found) : nullptr;
#endif
}

#if CGAL_VERSION_MAJOR < 6
template <class First, class Second>
using Variant = boost::variant<First, Second>;
#else
template <class First, class Second>
using Variant = std::variant<First, Second>;
#endif

template <class K>
struct Kernel {
  using P2 = typename K::Point_2;
  using P3 = typename K::Point_3;
  using Line2 = typename K::Line_2;
  using Line3 = typename K::Line_3;
  using Segment2 = typename K::Segment_2;
  using Segment3 = typename K::Segment_3;
  using Plane3 = typename K::Plane_3;
  using Triangle3 = typename K::Triangle_3;

  template <class T>
  static P2 point(Vec2<T> p) {
    return {number(p.x), number(p.y)};
  }

  template <class T>
  static P3 point(Vec3<T> p) {
    return {number(p.x), number(p.y), number(p.z)};
  }

  template <class Vector>
  static auto points(const std::vector<Vector>& given) {
    std::vector<decltype(point(Vector{}))> all;
    all.reserve(given.size());
    for (const Vector& p : given) {
      all.push_back(point(p));
    }
    return all;
  }

  template <class T>
  static Triangle3 triangle(Vec3<T> a, Vec3<T> b, Vec3<T> c) {
    return proper(Triangle3(point(a), point(b), point(c)));
  }

  template <class T>
  static typename K::Iso_cuboid_3 box(Vec3<T> min, Vec3<T> max) {
    require(min.x <= max.x && min.y <= max.y && min.z <= max.z, "the box is inverted");
    return {point(min), point(max)};
  }

  static Vec2<double> ours(const P2& p) { return {rounded(p.x()), rounded(p.y())}; }
  static Vec3<double> ours(const P3& p) { return {rounded(p.x()), rounded(p.y()), rounded(p.z())}; }

  template <class Shape, class Vector>
  static Shape along(Vector o, Vector d) {
    return proper(Shape(point(o), point(d) - CGAL::ORIGIN));
  }

  /// By coordinates, since a kernel's own comparison must not see an infinity.
  template <class Vector>
  static bool same(const Vector& a, const Vector& b) {
    return std::equal(a.cartesian_begin(), a.cartesian_end(), b.cartesian_begin());
  }

  /// A CGAL ray is two points. Where o + d rounds, it is another ray than the one asked about.
  template <class Ray, class Vector>
  static Ray ray(Vector o, Vector d) {
    const auto step = point(d) - CGAL::ORIGIN;
    const auto tip = point(o) + step;
    require(same(tip - point(o), step) && same(tip - step, point(o)),
            "o + d rounds, so its ray cannot hold this one");
    return proper(Ray(point(o), tip));
  }

  static Plane3 plane(Plane<double> p) {
    return proper(Plane3(number(p.normal.x), number(p.normal.y), number(p.normal.z), number(p.d)));
  }

  /// `wider` is the kind of an intersection that is more than a point.
  template <class Op, class Point, class Intersection>
  static auto meeting(const Intersection& found, Kind wider) {
    typename Op::template Out<double> out{found ? wider : Kind::none};
    if (const auto* at = as<Point>(found)) {
      out.kind = Kind::point;
      out.point = ours(*at);
    }
    return out;
  }

  template <class Intersection>
  static auto shared_by_planes(const Intersection& found) {
    return meeting<ops::ThreePlanes, P3>(found, as<Line3>(found) ? Kind::line : Kind::plane);
  }

  static double parameter(const P3& p, Vec3<double> o, Vec3<double> d) {
    const auto step = point(d) - CGAL::ORIGIN;
    return rounded((p - point(o)) * step / step.squared_length());
  }

  /// Any float and any int32 is a double, so the predicates are exact for those too.
  template <class T>
  static void bind_predicates(Bindings& s) {
    offer<ops::Orient2d, T>(s, "", [](auto in) {
      return int{CGAL::orientation(point(in.a), point(in.b), point(in.c))};
    });
    offer<ops::Orient3d, T>(s, "", [](auto in) {
      return int{CGAL::orientation(point(in.a), point(in.b), point(in.c), point(in.d))};
    });
    offer<ops::SegmentTest2d, T>(s, "", [](auto in) {
      return CGAL::do_intersect(Segment2(point(in.p1), point(in.p2)),
                                Segment2(point(in.q1), point(in.q2)));
    });
    offer<ops::Incircle2d, T>(s, "", [](auto in) {
      return int{CGAL::side_of_oriented_circle(point(in.a), point(in.b), point(in.c), point(in.d))};
    });
    offer<ops::PointInPolygon2d, T>(s, "", location<T>);
    offer<ops::ConvexHull2d, T>(s, "", hull_of<T>);
  }

  /// By the even-odd rule, in each ring and among them.
  template <class T>
  static Kind location(const ops::PointInPolygon2d::In<T>& in) {
    bool inside = false, on_an_edge = false;
    for (const auto& ring : rings_of(in)) {
      require(ring.size() != 1, "it takes a single corner for no polygon");
      const std::vector<P2> corners = points(ring);
      const auto side = CGAL::bounded_side_2(corners.begin(), corners.end(), point(in.p), K());
      inside ^= side == CGAL::ON_BOUNDED_SIDE;
      on_an_edge |= side == CGAL::ON_BOUNDARY;
    }
    return on_an_edge ? Kind::boundary : inside ? Kind::inside : Kind::outside;
  }

  template <class T>
  static std::vector<Vec2<T>> hull_of(const ops::ConvexHull2d::In<T>& in) {
    const std::vector<P2> given = points(in.points);
    std::vector<P2> hull;
    CGAL::convex_hull_2(given.begin(), given.end(), std::back_inserter(hull));

    // Adding zero turns -0 into +0, as the exact contract asks.
    std::vector<Vec2<T>> corners(hull.size());
    std::transform(hull.begin(), hull.end(), corners.begin(), [](const P2& p) {
      return Vec2<T>{static_cast<T>(p.x() + 0), static_cast<T>(p.y() + 0)};
    });
    return from_least_corner(corners);
  }

  template <class T>
  static void bind_solids(Bindings& s) {
    offer<ops::Insphere3d, T>(s, "", [](auto in) {
      return int{CGAL::side_of_oriented_sphere(point(in.a), point(in.b), point(in.c), point(in.d),
                                               point(in.e))};
    });
    offer<ops::TriangleTriangle3d, T>(s, "", [](auto in) {
      return CGAL::do_intersect(triangle(in.a1, in.b1, in.c1), triangle(in.a2, in.b2, in.c2));
    });
    offer<ops::TriangleBox3d, T>(s, "", [](auto in) {
      return CGAL::do_intersect(triangle(in.a, in.b, in.c), box(in.min, in.max));
    });
  }

  static void bind_plane(Bindings& s, const std::string& name) {
    offer<ops::SegmentIntersect2d>(s, name, [](auto in) {
      auto found = CGAL::intersection(Segment2(point(in.p1), point(in.p2)),
                                      Segment2(point(in.q1), point(in.q2)));
      if (const auto* shared = as<Segment2>(found); shared != nullptr && shared->is_degenerate()) {
        found = P2(shared->source());
      }
      return meeting<ops::SegmentIntersect2d, P2>(found, Kind::overlap);
    });
    offer<ops::LineIntersect2d>(s, name, [](auto in) {
      return meeting<ops::LineIntersect2d, P2>(
          CGAL::intersection(along<Line2>(in.o1, in.d1), along<Line2>(in.o2, in.d2)),
          Kind::coincident);
    });
    offer<ops::LineIntersectPoints2d>(s, name, [](auto in) {
      const auto found = CGAL::intersection(proper(Line2(point(in.p1), point(in.p2))),
                                            proper(Line2(point(in.q1), point(in.q2))));
      return meeting<ops::LineIntersectPoints2d, P2>(found, Kind::coincident);
    });
    offer<ops::RayIntersect2d>(s, name, [](auto in) {
      using Ray = typename K::Ray_2;
      require(!in.s_max && !in.t_max, "its rays are endless");
      return meeting<ops::RayIntersect2d, P2>(
          CGAL::intersection(ray<Ray>(in.o1, in.d1), ray<Ray>(in.o2, in.d2)), Kind::overlap);
    });
  }

  static void bind_space(Bindings& s, const std::string& name) {
    const auto apart = [](const auto& one, const auto& two) {
      return ops::LineClosest3d::Out<double>{{}, {}, {},
                                             {}, {}, root_of(CGAL::squared_distance(one, two))};
    };
    offer<ops::LineClosest3d>(s, name, [apart](auto in) {
      return apart(along<Line3>(in.o1, in.d1), along<Line3>(in.o2, in.d2));
    });
    offer<ops::SegmentClosest3d>(s, name, [apart](auto in) {
      return apart(Segment3(point(in.p1), point(in.p2)), Segment3(point(in.q1), point(in.q2)));
    });
    offer<ops::LinePlane3d>(s, name, [](auto in) {
      return meeting<ops::LinePlane3d, P3>(
          CGAL::intersection(along<Line3>(in.o, in.d), plane(in.plane)), Kind::coincident);
    });
    offer<ops::PlanePoint>(s, name, [](auto in) {
      return ops::PlanePoint::Out<double>{{}, ours(plane(in.plane).projection(CGAL::ORIGIN))};
    });
    offer<ops::ThreePlanes>(s, name, [](auto in) {
      return shared_by_planes(
          CGAL::intersection(plane(in.planes[0]), plane(in.planes[1]), plane(in.planes[2])));
    });
    offer<ops::ThreePlanesPoints>(s, name, [](auto in) {
      const auto through = [&](std::size_t i) {
        return along<Plane3>(in.points[i], in.normals[i]);
      };
      return shared_by_planes(CGAL::intersection(through(0), through(1), through(2)));
    });
    offer<ops::PerspectiveDivide3d>(s, name, [](auto in) {
      require(in.v.w != 0, "a point's w must not be zero");
      return ops::PerspectiveDivide3d::Out<double>{
          {}, ours(P3(number(in.v.x), number(in.v.y), number(in.v.z), number(in.v.w)))};
    });
  }

  static void bind_rays(Bindings& s, const std::string& name) {
    using Ray = typename K::Ray_3;
    offer<ops::RayTriangle3d>(s, name, [](auto in) -> ops::RayTriangle3d::Out<double> {
      const Triangle3 face = triangle(in.a, in.b, in.c);
      const Ray cast = ray<Ray>(in.o, in.d);
      const auto in_plane = [&](const P3& p) {
        return CGAL::coplanar(face[0], face[1], face[2], p);
      };
      if (in_plane(cast.source()) && in_plane(cast.second_point())) {
        return {Kind::coplanar};
      }
      const auto found = CGAL::intersection(cast, face);
      const auto* at = as<P3>(found);
      return {at ? Kind::point : Kind::none,
              at ? std::optional(parameter(*at, in.o, in.d)) : std::nullopt};
    });
    offer<ops::RayBox3d>(s, name, [](auto in) {
      return CGAL::do_intersect(ray<Ray>(in.o, in.d), box(in.min, in.max)) ? Kind::hit : Kind::none;
    });
  }

  static void bind_measures(Bindings& s, const std::string& name) {
    const auto project = K().construct_projected_point_3_object();
    offer<ops::ClosestPointSegment3d>(s, name, [project](auto in) {
      const Segment3 segment = proper(Segment3(point(in.a), point(in.b)));
      return ops::ClosestPointSegment3d::Out<double>{
          Kind::ok,
          {},
          ours(project(segment, point(in.p))),
          root_of(CGAL::squared_distance(point(in.p), segment))};
    });
    offer<ops::ClosestPointTriangle3d>(s, name, [project](auto in) {
      const Triangle3 face = triangle(in.a, in.b, in.c);
      return ops::ClosestPointTriangle3d::Out<double>{
          Kind::ok, ours(project(face, point(in.p))),
          root_of(CGAL::squared_distance(point(in.p), face))};
    });
    offer<ops::PolygonArea2d>(s, name, [](const auto& in) {
      const std::vector<P2> corners = points(in.polygon);
      return ops::PolygonArea2d::Out<double>{
          {}, rounded(CGAL::polygon_area_2(corners.begin(), corners.end(), K()))};
    });
  }

  static void bind_constructions(Bindings& s, const std::string& name) {
    bind_plane(s, name);
    bind_space(s, name);
    bind_rays(s, name);
    bind_measures(s, name);
  }
};

using Inexact = Kernel<CGAL::Epick>;

/// These take square roots, which Epeck has not.
void bind_directions(Bindings& s) {
  offer<ops::TriangleNormal3d>(s, "Epick", [](auto in) {
    const auto face = Inexact::triangle(in.a, in.b, in.c);
    const auto normal = CGAL::unit_normal(face[0], face[1], face[2]);
    return ops::TriangleNormal3d::Out<double>{
        {}, Inexact::ours(CGAL::ORIGIN + normal), std::sqrt(face.squared_area())};
  });
  offer<ops::AngleBetween3d>(s, "Epick", [](auto in) {
    const double degrees = CGAL::approximate_angle(Inexact::point(in.a) - CGAL::ORIGIN,
                                                   Inexact::point(in.b) - CGAL::ORIGIN);
    return ops::AngleBetween3d::Out<double>{{}, degrees * (CGAL_PI / 180)};
  });
}

using Triangulation = CGAL::Constrained_Delaunay_triangulation_2<CGAL::Epick, CGAL::Default,
                                                                 CGAL::Exact_predicates_tag>;

/// The faces that are an odd number of constraints away from the outside.
std::vector<Triangulation::Face_handle> faces_inside(const Triangulation& triangulation) {
  std::vector<Triangulation::Face_handle> inside;
  std::set seen{triangulation.infinite_face()};
  for (std::vector open{std::pair(triangulation.infinite_face(), false)}; !open.empty();) {
    const auto [face, is_inside] = open.back();
    open.pop_back();
    if (is_inside) {
      inside.push_back(face);
    }
    for (int edge = 0; edge < 3; ++edge) {
      if (seen.insert(face->neighbor(edge)).second) {
        open.emplace_back(face->neighbor(edge), is_inside != face->is_constrained(edge));
      }
    }
  }
  return inside;
}

std::vector<std::array<int, 3>> triangles_of(const ops::TriangulatePolygon2d::In<double>& in) {
  const ops::Rings<double> rings = rings_of(in);
  Triangulation triangulation;
  for (const auto& ring : rings) {
    const auto corners = Inexact::points(ring);
    triangulation.insert_constraint(corners.begin(), corners.end(), /*closed*/ true);
  }
  require(triangulation.dimension() == 2, "the corners are on one line");

  std::vector<std::array<int, 3>> triangles;
  for (const auto& face : faces_inside(triangulation)) {
    const auto index = [&](int i) {
      return index_of(Inexact::ours(face->vertex(i)->point()), rings);
    };
    triangles.push_back({index(0), index(1), index(2)});
  }
  return triangles;
}

using Rationals = CGAL::Simple_cartesian<Rational>;
using Exact = Kernel<Rationals>;

CGAL::Polygon_2<Rationals> simple_polygon(const std::vector<Vec2<double>>& given) {
  std::vector<Exact::P2> corners = Exact::points(given);
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.front() == corners.back()) {
    corners.pop_back();
  }

  CGAL::Polygon_2<Rationals> polygon(corners.begin(), corners.end());
  require(polygon.size() >= 3 && polygon.is_simple() && polygon.area() != 0,
          "a polygon must be simple");
  if (polygon.is_clockwise_oriented()) {
    polygon.reverse_orientation();
  }
  return polygon;
}

ops::Rings<double> combined(const ops::PolygonBoolean2d::In<double>& in) {
  CGAL::Polygon_set_2<Rationals> region(simple_polygon(in.a));
  const CGAL::Polygon_set_2<Rationals> other(simple_polygon(in.b));
  if (in.operation == 0) {
    region.intersection(other);
  } else if (in.operation == 1) {
    region.join(other);
  } else {
    region.difference(other);
  }

  std::vector<CGAL::Polygon_with_holes_2<Rationals>> parts;
  region.polygons_with_holes(std::back_inserter(parts));
  ops::Rings<double> rings;
  const auto add = [&](const CGAL::Polygon_2<Rationals>& ring) {
    std::transform(ring.vertices_begin(), ring.vertices_end(),
                   std::back_inserter(rings.emplace_back()),
                   [](const Exact::P2& p) { return Exact::ours(p); });
  };
  for (const auto& part : parts) {
    add(part.outer_boundary());
    std::for_each(part.holes_begin(), part.holes_end(), add);
  }
  return rings;
}

ops::ConvexDistance3d::Out<double> gap_of(const ops::ConvexDistance3d::In<double>& in) {
  const auto one = Exact::points(in.points1), two = Exact::points(in.points2);
  const CGAL::Polytope_distance_d<CGAL::Polytope_distance_d_traits_3<Rationals>> gap(
      one.begin(), one.end(), two.begin(), two.end());

  const auto point = [](auto homogeneous) {
    return Exact::ours(Exact::P3(homogeneous[0], homogeneous[1], homogeneous[2], homogeneous[3]));
  };
  return {gap.is_zero() ? Kind::touching : Kind::apart, nearest_root(gap.squared_distance()),
          point(gap.realizing_point_p_coordinates_begin()),
          point(gap.realizing_point_q_coordinates_begin())};
}

ops::CircleCircle2d::Out<double> crossings(const ops::CircleCircle2d::In<double>& in) {
  using K = CGAL::Circular_kernel_2<Rationals, CGAL::Algebraic_kernel_for_circles_2_2<Rational>>;
  const auto circle = [](Vec2<double> center, double radius) {
    require(number(radius) > 0, "a circle's radius must be positive");
    return K::Circle_2(Kernel<K>::point(center), CGAL::square(Rational(radius)));
  };
  using Crossing = std::pair<K::Circular_arc_point_2, unsigned>;
  std::vector<Variant<K::Circle_2, Crossing>> found;
  CGAL::intersection(circle(in.center1, in.radius1), circle(in.center2, in.radius2),
                     std::back_inserter(found));

  std::vector<Vec2<double>> points;
  for (const auto& part : found) {
    const auto* at = as<Crossing>(&part);
    if (at == nullptr) {
      return {Kind::coincident};
    }
    points.push_back({nearest(at->first.x()), nearest(at->first.y())});
  }

  // Its points ascend by x and then y. Ours start on the left of the line between the centers.
  if (std::tie(in.center2.y, in.center1.x) < std::tie(in.center1.y, in.center2.x)) {
    std::reverse(points.begin(), points.end());
  }
  return {std::array{Kind::none, Kind::point, Kind::two}.at(points.size()), points};
}

ops::QuadraticRoots::Out<double> roots_of(const ops::QuadraticRoots::In<double>& in) {
  require(in.a != 0 || in.b != 0, "it divides by a or by b");
  std::vector<double> roots;

  // The root of a linear equation comes as a rational.
  const auto add = [&roots](const auto& root) {
    using Root = CGAL::Root_of_traits<Rational>::Root_of_2;
    using Number = std::conditional_t<std::is_same_v<decltype(root), const Root&>, Root, Rational>;
    roots.push_back(nearest<Number>(root));
  };
  CGAL::compute_roots_of_2(Rational(number(in.a)), Rational(number(in.b)), Rational(number(in.c)),
                           boost::make_function_output_iterator(add));
  return {std::array{Kind::none, Kind::one, Kind::two}.at(roots.size()), roots};
}

PLUMBLINE_SUBJECT(cgal) {
  cgal.version(CGAL_VERSION_STR);
  Inexact::bind_predicates<float>(cgal);
  Inexact::bind_predicates<double>(cgal);
  Inexact::bind_predicates<std::int32_t>(cgal);
  Inexact::bind_solids<float>(cgal);
  Inexact::bind_solids<double>(cgal);
  Inexact::bind_constructions(cgal, "Epick");
  Kernel<CGAL::Epeck>::bind_constructions(cgal, "Epeck");
  bind_directions(cgal);

  offer<ops::TriangulatePolygon2d>(cgal, "Constrained_Delaunay_triangulation_2", triangles_of);
  offer<ops::PolygonBoolean2d>(cgal, "Polygon_set_2", combined);
  offer<ops::ConvexDistance3d>(cgal, "Polytope_distance_d", gap_of);
  offer<ops::CircleCircle2d>(cgal, "Circular_kernel_2", crossings);
  offer<ops::QuadraticRoots>(cgal, "compute_roots_of_2", roots_of);
}
