// Boost.Geometry, in Cartesian coordinates and with its default strategies.

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry.hpp>
#include <boost/version.hpp>
#include <plumbline/sdk.hpp>

using namespace plumbline;
namespace bg = boost::geometry;

template <class T>
using Point = bg::model::d2::point_xy<T>;

template <template <class> class Vector, class T>
bg::model::segment<Point<T>> segment(Vector<T> from, Vector<T> to) {
  return {{from.x, from.y}, {to.x, to.y}};
}

template <class T>
ops::SegmentIntersect2d::Out<T> crossing(const ops::SegmentIntersect2d::In<T>& in) {
  std::vector<Point<T>> shared;
  bg::intersection(segment(in.p1, in.p2), segment(in.q1, in.q2), shared);
  if (shared.empty()) {
    return {Kind::none};
  }

  const Vec2<T> first{shared.front().x(), shared.front().y()};
  const Vec2<T> last{shared.back().x(), shared.back().y()};
  if (shared.size() == 1) {
    return {Kind::point, {}, {}, first};
  }
  return {Kind::overlap, {}, {}, first, last};
}

template <class T>
void bind_predicates(Bindings& s) {
  s.bind<ops::Orient2d, T>(
      [](auto in) {
        using Side =
            typename bg::strategy::side::services::default_strategy<bg::cartesian_tag>::type;
        return Side::apply(Point<T>(in.a.x, in.a.y), Point<T>(in.b.x, in.b.y),
                           Point<T>(in.c.x, in.c.y));
      },
      "side");
  s.bind<ops::SegmentTest2d, T>(
      [](auto in) { return bg::intersects(segment(in.p1, in.p2), segment(in.q1, in.q2)); },
      "intersects");
}

template <class T>
void bind_all(Bindings& s) {
  bind_predicates<T>(s);
  s.bind<ops::SegmentIntersect2d, T>(crossing<T>, "intersection");
  s.bind<ops::SegmentClosest3d, T>(
      [](auto in) {
        if (in.p1.z != 0 || in.p2.z != 0 || in.q1.z != 0 || in.q2.z != 0) {
          decline("the segments are not in the plane z = 0");
        }
        const auto distance = bg::distance(segment(in.p1, in.p2), segment(in.q1, in.q2));
        return ops::SegmentClosest3d::Out<T>{{}, {}, {}, {}, {}, static_cast<T>(distance)};
      },
      "distance");
  s.bind<ops::Transform2d, T>([](auto in) {
    const auto& m = in.matrix.rows;
    if (in.v.z != 1 || m[2][0] != 0 || m[2][1] != 0 || m[2][2] != 1) {
      decline("its transforms are affine, and act on points");
    }
    Point<T> moved(0, 0);
    bg::transform(Point<T>(in.v.x, in.v.y), moved,
                  bg::strategy::transform::matrix_transformer<T, 2, 2>(
                      m[0][0], m[0][1], m[0][2], m[1][0], m[1][1], m[1][2], 0, 0, 1));
    return Vec3<T>{moved.x(), moved.y(), 1};
  });
}

PLUMBLINE_SUBJECT(boost_geometry) {
  boost_geometry.version(BOOST_VERSION / 100000, BOOST_VERSION / 100 % 1000, BOOST_VERSION % 100);
  bind_all<float>(boost_geometry);
  bind_all<double>(boost_geometry);
  bind_predicates<std::int32_t>(boost_geometry);
  bind_predicates<std::int64_t>(boost_geometry);
}
