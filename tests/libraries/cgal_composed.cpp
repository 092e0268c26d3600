// A subject that checks our oracle where CGAL has no one function for an operation, or rules out
// flat shapes. Each answer is put together from its exact kernel, and is rounded correctly.

#include <CGAL/Polytope_distance_d.h>
#include <CGAL/Polytope_distance_d_traits_3.h>
#include <CGAL/Simple_cartesian.h>
#include <CGAL/barycenter.h>

#include <algorithm>
#include <array>
#include <plumbline/sdk.hpp>
#include <utility>
#include <vector>

#include "../../src/subjects/libraries/cgal_numbers.hpp"

using namespace plumbline;

using K = CGAL::Simple_cartesian<Rational>;
using Point = K::Point_3;
using Vector = K::Vector_3;
using Body = std::vector<Point>;
using Gap = CGAL::Polytope_distance_d<CGAL::Polytope_distance_d_traits_3<K>>;

template <class T>
Point point(Vec3<T> p) {
  return {number(p.x), number(p.y), number(p.z)};
}

template <class T>
Vector vector(Vec3<T> v) {
  return point(v) - CGAL::ORIGIN;
}

Vec3<double> ours(const Point& p) { return {nearest(p.x()), nearest(p.y()), nearest(p.z())}; }

/// The length of v's projection onto a direction, with its sign.
double along(const Vector& v, const Vector& direction) {
  const Rational product = v * direction;
  const double length = nearest_root(product * product / direction.squared_length());
  return product < 0 ? 0 - length : length;
}

Vec3<double> unit(const Vector& v) {
  return {along({1, 0, 0}, v), along({0, 1, 0}, v), along({0, 0, 1}, v)};
}

bool meet(const Body& one, const Body& two) {
  return Gap(one.begin(), one.end(), two.begin(), two.end()).is_zero();
}

template <class T>
Body corners_of(Vec3<T> center, const std::array<Vec3<T>, 3>& axes) {
  Body corners;
  for (int signs = 0; signs < 8; ++signs) {
    Point corner = point(center);
    for (int i = 0; i < 3; ++i) {
      corner += (signs >> i & 1) != 0 ? vector(axes[i]) : -vector(axes[i]);
    }
    corners.push_back(corner);
  }
  return corners;
}

template <class T>
void bind_collision(Bindings& s) {
  offer<ops::TriangleTriangle3d, T>(s, "", [](auto in) {
    return meet({point(in.a1), point(in.b1), point(in.c1)},
                {point(in.a2), point(in.b2), point(in.c2)});
  });
  offer<ops::TriangleBox3d, T>(s, "", [](auto in) {
    const K::Iso_cuboid_3 box(point(in.min), point(in.max));
    Body corners;
    for (int i = 0; i < 8; ++i) {
      corners.push_back(box.vertex(i));
    }
    return box.min() == point(in.min) && meet({point(in.a), point(in.b), point(in.c)}, corners);
  });
  offer<ops::BoxBox3d, T>(s, "", [](auto in) {
    return meet(corners_of(in.center1, in.axes1), corners_of(in.center2, in.axes2));
  });
}

Point closest(const Point& p, const Body& body) {
  const Body alone{p};
  const Gap gap(alone.begin(), alone.end(), body.begin(), body.end());
  const auto homogeneous = gap.realizing_point_q_coordinates_begin();
  return {homogeneous[0], homogeneous[1], homogeneous[2], homogeneous[3]};
}

ops::ClosestPointSegment3d::Out<double> on_segment(const ops::PointSegmentIn<double>& in) {
  const Point p = point(in.p), a = point(in.a), b = point(in.b);
  const Point found = closest(p, {a, b});
  const double t =
      a == b ? 0 : nearest_root(CGAL::squared_distance(a, found) / CGAL::squared_distance(a, b));
  return {Kind::ok, t, ours(found), nearest_root(CGAL::squared_distance(p, found))};
}

ops::ClosestPointTriangle3d::Out<double> on_triangle(const ops::PointTriangleIn<double>& in) {
  const Point found = closest(point(in.p), {point(in.a), point(in.b), point(in.c)});
  return {Kind::ok, ours(found), nearest_root(CGAL::squared_distance(point(in.p), found))};
}

/// As ratios of volumes, under an apex above the triangle.
ops::Barycentric3d::Out<double> weights_of(const ops::PointTriangleIn<double>& in) {
  const Point p = point(in.p), a = point(in.a), b = point(in.b), c = point(in.c);
  if (CGAL::collinear(a, b, c)) {
    return {Kind::degenerate};
  }
  const Point foot = K::Plane_3(a, b, c).projection(p), apex = a + CGAL::normal(a, b, c);
  const Rational whole = CGAL::volume(a, b, c, apex);
  return {Kind::ok, nearest<Rational>(CGAL::volume(a, foot, c, apex) / whole),
          nearest<Rational>(CGAL::volume(a, b, foot, apex) / whole)};
}

ops::PolygonArea2d::Out<double> area_of(const ops::PolygonIn<double>& in) {
  const auto corner = [&](std::size_t i) {
    const Vec2<double> p = in.polygon[i % in.polygon.size()];
    return K::Point_2(number(p.x), number(p.y));
  };
  std::vector<std::pair<K::Point_2, Rational>> fan;
  Rational area = 0;
  for (std::size_t i = 0; i < in.polygon.size(); ++i) {
    const K::Triangle_2 triangle({0, 0}, corner(i), corner(i + 1));
    fan.emplace_back(CGAL::centroid(triangle), triangle.area());
    area += triangle.area();
  }
  if (area == 0) {
    return {Kind::degenerate};
  }
  const K::Point_2 centroid = CGAL::barycenter(fan.begin(), fan.end());
  return {Kind::ok, nearest(area), Vec2<double>{nearest(centroid.x()), nearest(centroid.y())}};
}

ops::TriangleNormal3d::Out<double> normal_of(const ops::Triangle3dIn<double>& in) {
  const Point a = point(in.a), b = point(in.b), c = point(in.c);
  if (CGAL::collinear(a, b, c)) {
    return {Kind::degenerate};
  }
  return {Kind::ok, unit(CGAL::normal(a, b, c)), nearest_root(CGAL::squared_area(a, b, c))};
}

ops::LookAt::Out<double> view_of(const ops::LookAtIn<double>& in) {
  const Vector back = point(in.eye) - point(in.target);
  const Vector right = CGAL::cross_product(vector(in.up), back);
  if (back == CGAL::NULL_VECTOR || vector(in.up) == CGAL::NULL_VECTOR) {
    return {Kind::degenerate};
  }
  require(right != CGAL::NULL_VECTOR, "any roll will do");

  Mat4<double> matrix{{{}, {}, {}, {0, 0, 0, 1}}};
  const std::array axes{right, CGAL::cross_product(back, right), back};
  const std::array<Vector, 4> columns{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, -vector(in.eye)}};
  for (std::size_t i = 0; i < 12; ++i) {
    matrix.rows[i / 4][i % 4] = along(columns[i % 4], axes[i / 4]);
  }
  return {Kind::ok, matrix};
}

/// Only whether there is a hit.
Kind cast_at_capsule(const ops::RayRodIn<double>& in) {
  const K::Ray_3 ray(point(in.o), vector(in.d));
  const K::Segment_3 axis(point(in.a), point(in.b));
  if (number(in.radius) < 0 || ray.is_degenerate()) {
    return Kind::degenerate;
  }

  // CGAL 5.5 compares the directions of a parallel ray and segment by x and y alone.
  const bool parallel = CGAL::cross_product(axis.to_vector(), vector(in.d)) == CGAL::NULL_VECTOR;
  const Rational square = parallel ? std::min(CGAL::squared_distance(ray, axis.source()),
                                              CGAL::squared_distance(ray, axis.target()))
                                   : CGAL::squared_distance(ray, axis);
  return square <= CGAL::square(Rational(in.radius)) ? Kind::hit : Kind::none;
}

PLUMBLINE_SUBJECT(cgal_composed) {
  bind_collision<float>(cgal_composed);
  bind_collision<double>(cgal_composed);
  offer<ops::ClosestPointSegment3d>(cgal_composed, "", on_segment);
  offer<ops::ClosestPointTriangle3d>(cgal_composed, "", on_triangle);
  offer<ops::Barycentric3d>(cgal_composed, "", weights_of);
  offer<ops::PolygonArea2d>(cgal_composed, "", area_of);
  offer<ops::TriangleNormal3d>(cgal_composed, "", normal_of);
  offer<ops::LookAt>(cgal_composed, "", view_of);
  offer<ops::RayCapsule3d>(cgal_composed, "", cast_at_capsule);
  offer<ops::Normalize3d>(cgal_composed, "", [](auto in) -> ops::Normalize3d::Out<double> {
    if (vector(in.v) == CGAL::NULL_VECTOR) {
      return {Kind::degenerate};
    }
    return {Kind::ok, unit(vector(in.v))};
  });
}
