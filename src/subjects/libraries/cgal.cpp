// CGAL's two usual kernels. Both have exact predicates. Epick constructs in double, and Epeck
// exactly.

#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/intersections.h>
#include <CGAL/version.h>

#include <algorithm>
#include <cmath>
#include <plumbline/sdk.hpp>

using namespace plumbline;

/// Thrown before CGAL sees input that it rules out.
struct RuledOut {
  const char* why;
};

void require(bool met, const char* why) {
  if (!met) {
    throw RuledOut{why};
  }
}

template <class Op, class T = double, class Function>
void bind(Bindings& subject, const std::string& name, Function function) {
  subject.bind<Op, T>(
      [function](const auto& in) -> typename Op::template Out<T> {
        try {
          return {function(in)};
        } catch (const RuledOut& refusal) {
          decline(refusal.why);
          return {};
        }
      },
      name);
}

double number(double x) {
  require(std::isfinite(x), "CGAL takes only finite numbers");
  return x;
}

template <class Shape>
Shape proper(Shape shape) {
  require(!shape.is_degenerate(), "CGAL rules out a degenerate line, plane or triangle");
  return shape;
}

template <class Number>
double rounded(const Number& x) {
  return CGAL::to_double(CGAL::exact(x));
}

/// An intersection is an optional variant: Boost's up to CGAL 5, and the standard's from 6 on.
template <class Shape, class Intersection>
const Shape* as(const Intersection& found) {
#if CGAL_VERSION_MAJOR < 6
  return found ? boost::get<Shape>(&*found) : nullptr;
#else
  return found ? std::get_if<Shape>(&*found) : nullptr;
#endif
}

template <class K>
struct Kernel {
  using P2 = typename K::Point_2;
  using P3 = typename K::Point_3;
  using Line2 = typename K::Line_2;
  using Line3 = typename K::Line_3;
  using Segment2 = typename K::Segment_2;
  using Segment3 = typename K::Segment_3;
  using Plane3 = typename K::Plane_3;

  template <class T>
  static P2 point(Vec2<T> p) {
    return {number(p.x), number(p.y)};
  }

  template <class T>
  static P3 point(Vec3<T> p) {
    return {number(p.x), number(p.y), number(p.z)};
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
    bind<ops::Orient2d, T>(s, "", [](auto in) {
      return int{CGAL::orientation(point(in.a), point(in.b), point(in.c))};
    });
    bind<ops::Orient3d, T>(s, "", [](auto in) {
      return int{CGAL::orientation(point(in.a), point(in.b), point(in.c), point(in.d))};
    });
    bind<ops::SegmentTest2d, T>(s, "", [](auto in) {
      return CGAL::do_intersect(Segment2(point(in.p1), point(in.p2)),
                                Segment2(point(in.q1), point(in.q2)));
    });
  }

  static void bind_plane(Bindings& s, const std::string& name) {
    bind<ops::SegmentIntersect2d>(s, name, [](auto in) {
      auto found = CGAL::intersection(Segment2(point(in.p1), point(in.p2)),
                                      Segment2(point(in.q1), point(in.q2)));
      if (const auto* shared = as<Segment2>(found); shared != nullptr && shared->is_degenerate()) {
        found = P2(shared->source());
      }
      return meeting<ops::SegmentIntersect2d, P2>(found, Kind::overlap);
    });
    bind<ops::LineIntersect2d>(s, name, [](auto in) {
      return meeting<ops::LineIntersect2d, P2>(
          CGAL::intersection(along<Line2>(in.o1, in.d1), along<Line2>(in.o2, in.d2)),
          Kind::coincident);
    });
    bind<ops::LineIntersectPoints2d>(s, name, [](auto in) {
      const auto found = CGAL::intersection(proper(Line2(point(in.p1), point(in.p2))),
                                            proper(Line2(point(in.q1), point(in.q2))));
      return meeting<ops::LineIntersectPoints2d, P2>(found, Kind::coincident);
    });
    bind<ops::RayIntersect2d>(s, name, [](auto in) {
      using Ray = typename K::Ray_2;
      require(!in.s_max && !in.t_max, "its rays are endless");
      return meeting<ops::RayIntersect2d, P2>(
          CGAL::intersection(ray<Ray>(in.o1, in.d1), ray<Ray>(in.o2, in.d2)), Kind::overlap);
    });
  }

  static void bind_space(Bindings& s, const std::string& name) {
    const auto apart = [](const auto& one, const auto& two) {
      return ops::LineClosest3d::Out<double>{
          {}, {}, {}, {}, {}, std::sqrt(rounded(CGAL::squared_distance(one, two)))};
    };
    bind<ops::LineClosest3d>(s, name, [apart](auto in) {
      return apart(along<Line3>(in.o1, in.d1), along<Line3>(in.o2, in.d2));
    });
    bind<ops::SegmentClosest3d>(s, name, [apart](auto in) {
      return apart(Segment3(point(in.p1), point(in.p2)), Segment3(point(in.q1), point(in.q2)));
    });
    bind<ops::LinePlane3d>(s, name, [](auto in) {
      return meeting<ops::LinePlane3d, P3>(
          CGAL::intersection(along<Line3>(in.o, in.d), plane(in.plane)), Kind::coincident);
    });
    bind<ops::PlanePoint>(s, name, [](auto in) {
      return ops::PlanePoint::Out<double>{{}, ours(plane(in.plane).projection(CGAL::ORIGIN))};
    });
    bind<ops::ThreePlanes>(s, name, [](auto in) {
      return shared_by_planes(
          CGAL::intersection(plane(in.planes[0]), plane(in.planes[1]), plane(in.planes[2])));
    });
    bind<ops::ThreePlanesPoints>(s, name, [](auto in) {
      const auto through = [&](std::size_t i) {
        return along<Plane3>(in.points[i], in.normals[i]);
      };
      return shared_by_planes(CGAL::intersection(through(0), through(1), through(2)));
    });
    bind<ops::PerspectiveDivide3d>(s, name, [](auto in) {
      require(in.v.w != 0, "a point's w must not be zero");
      return ops::PerspectiveDivide3d::Out<double>{
          {}, ours(P3(number(in.v.x), number(in.v.y), number(in.v.z), number(in.v.w)))};
    });
  }

  static void bind_rays(Bindings& s, const std::string& name) {
    using Ray = typename K::Ray_3;
    bind<ops::RayTriangle3d>(s, name, [](auto in) -> ops::RayTriangle3d::Out<double> {
      const auto triangle = proper(typename K::Triangle_3(point(in.a), point(in.b), point(in.c)));
      const Ray cast = ray<Ray>(in.o, in.d);
      const auto in_plane = [&](const P3& p) {
        return CGAL::coplanar(triangle[0], triangle[1], triangle[2], p);
      };
      if (in_plane(cast.source()) && in_plane(cast.second_point())) {
        return {Kind::coplanar};
      }
      const auto found = CGAL::intersection(cast, triangle);
      const auto* at = as<P3>(found);
      return {at ? Kind::point : Kind::none,
              at ? std::optional(parameter(*at, in.o, in.d)) : std::nullopt};
    });
    bind<ops::RayBox3d>(s, name, [](auto in) {
      require(in.min.x <= in.max.x && in.min.y <= in.max.y && in.min.z <= in.max.z,
              "the box is inverted");
      const typename K::Iso_cuboid_3 box(point(in.min), point(in.max));
      return CGAL::do_intersect(ray<Ray>(in.o, in.d), box) ? Kind::hit : Kind::none;
    });
  }

  static void bind_constructions(Bindings& s, const std::string& name) {
    bind_plane(s, name);
    bind_space(s, name);
    bind_rays(s, name);
  }
};

PLUMBLINE_SUBJECT(cgal) {
  cgal.version(CGAL_VERSION_STR);
  Kernel<CGAL::Epick>::bind_predicates<float>(cgal);
  Kernel<CGAL::Epick>::bind_predicates<double>(cgal);
  Kernel<CGAL::Epick>::bind_predicates<std::int32_t>(cgal);
  Kernel<CGAL::Epick>::bind_constructions(cgal, "Epick");
  Kernel<CGAL::Epeck>::bind_constructions(cgal, "Epeck");
}
