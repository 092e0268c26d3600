// Segment tests, three planes and closest points, against CGAL and the textbook.
//
// The textbook's formulas are those of the `textbook` subject, written so that they are inlined in
// the loop and return plain structs.

#include <algorithm>
#include <plumbline/math.hpp>

#include "tests/bench/ratios/geometry_cgal.hpp"
#include "tests/bench/ratios/inputs.hpp"
#include "tests/bench/ratios/ratios.hpp"
#include "tests/bench/ratios/vector_sets.hpp"

namespace plumbline::bench {
namespace {

template <class T>
bool textbook_test(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) {
  const auto perp_dot = [](Vec2<T> u, Vec2<T> v) { return u.y * v.x - u.x * v.y; };
  const T f = perp_dot(q2 - q1, p2 - p1);
  const auto rejects = [f](T x) { return f > 0 ? x < 0 || x > f : x > 0 || x < f; };
  return f != 0 && !rejects(perp_dot(p1 - q1, q2 - q1)) && !rejects(perp_dot(p1 - q1, p2 - p1));
}

template <class T>
PointResult<Vec3<T>> textbook_planes(Plane<T> a, Plane<T> b, Plane<T> c) {
  const T determinant = dot(a.normal, cross(b.normal, c.normal));
  if (determinant == 0) {
    return {Kind::none, {}};
  }
  const auto height = [](Plane<T> plane) { return dot(-plane.d * plane.normal, plane.normal); };
  return {Kind::point,
          (height(a) * cross(b.normal, c.normal) + height(b) * cross(c.normal, a.normal) +
           height(c) * cross(a.normal, b.normal)) /
              determinant};
}

template <bool Clamped, class T>
ClosestPoints<T> textbook_closest(Vec3<T> o1, Vec3<T> d1, Vec3<T> o2, Vec3<T> d2) {
  const Vec3<T> normal = cross(d1, d2);
  if (normal == Vec3<T>{}) {
    return {Kind::parallel, 0, 0, {}, {}, 0};
  }
  const auto parameter = [&](Vec3<T> other) {
    const T x = dot(o2 - o1, cross(other, normal)) / dot(normal, normal);
    return Clamped ? std::clamp<T>(x, 0, 1) : x;
  };
  const T s = parameter(d2);
  const T t = parameter(d1);
  const Kind as_lines = dot(o2 - o1, normal) == 0 ? Kind::intersecting : Kind::skew;
  return {Clamped ? Kind::ok : as_lines,      s, t, o1 + s * d1, o2 + t * d2,
          length(o2 + t * d2 - (o1 + s * d1))};
}

/// A pass of one batch call.
template <class Result, class Inputs, class Function>
Pass at_once(Inputs inputs, Function function) {
  return
      [function, inputs = std::move(inputs), results = std::vector<Result>(input_count)]() mutable {
        std::apply([&](const auto&... column) { function(column..., std::span(results)); }, inputs);
      };
}

std::string name_of(Family family) {
  constexpr std::array names{"random", "grid", "aligned", "shared", "collinear"};
  return names[static_cast<std::size_t>(family)];
}

void add_segment_tests(Family family) {
  const std::string work = "segment_test/f64/" + name_of(family);
  const auto inputs = [family] { return pairs_2d<double>(family); };
  add(work + "/ours", input_count,
      [=] { return each(inputs(), [](auto... ends) { return segment_test_2d(ends...); }); });
  add(work + "/epick", input_count, [=] { return epick_segment_test(inputs()); });

  const bool random = family == Family::random;
  faster(work + "/ours", work + "/epick", random ? 4 : 1);
  for (const batch::Simd simd : vector_sets()) {
    const std::string name = work + "/batch_" + std::string(name_of(simd));
    add(name, input_count, [=] {
      return at_once<std::uint8_t>(inputs(), [simd](const auto&... all) {
        const batch::ForcedSimd forced(simd);
        return batch::segment_test_2d(all...);
      });
    });
    faster(name, work + "/epick", random ? 20 : 1);
  }
  if (random) {
    add(work + "/textbook", input_count,
        [=] { return each(inputs(), [](auto... ends) { return textbook_test(ends...); }); });
    faster(work + "/ours", work + "/textbook", 2);
  }
}

template <class T>
struct Planes {
  static constexpr const char* name = "three_planes";
  static auto inputs(Family family) { return plane_triples<T>(family); }
  static constexpr auto ours = [](const auto&... in) { return three_planes(in...); };
  static constexpr auto in_batch = [](const auto&... all) { return batch::three_planes(all...); };
  static constexpr auto textbook = [](const auto&... in) { return textbook_planes(in...); };
  static Pass epeck() { return epeck_three_planes(inputs(Family::random)); }
  using Result = PointResult<Vec3<T>>;
};

template <class T>
struct Lines {
  static constexpr const char* name = "line_closest";
  static auto inputs(Family family) { return pairs_3d<T>(family, false); }
  static constexpr auto ours = [](const auto&... in) { return line_closest_3d(in...); };
  static constexpr auto in_batch = [](const auto&... all) {
    return batch::line_closest_3d(all...);
  };
  static constexpr auto textbook = [](const auto&... in) { return textbook_closest<false>(in...); };
  static Pass epeck() { return epeck_closest(inputs(Family::random), false); }
  using Result = ClosestPoints<T>;
};

template <class T>
struct Segments {
  static constexpr const char* name = "segment_closest";
  static auto inputs(Family family) { return pairs_3d<T>(family, true); }
  static constexpr auto ours = [](const auto&... in) { return segment_closest_3d(in...); };
  static constexpr auto in_batch = [](const auto&... all) {
    return batch::segment_closest_3d(all...);
  };
  static constexpr auto textbook = [](Vec3<T> p1, Vec3<T> p2, Vec3<T> q1, Vec3<T> q2) {
    return textbook_closest<true>(p1, p2 - p1, q1, q2 - q1);
  };
  static Pass epeck() { return epeck_closest(inputs(Family::random), true); }
  using Result = ClosestPoints<T>;
};

template <template <class> class Construction, class T>
void add_construction() {
  using Work = Construction<T>;
  constexpr bool is_double = std::is_same_v<T, double>;
  const std::string work = std::string(Work::name) + (is_double ? "/f64/" : "/f32/");

  for (const Family family : {Family::random, Family::aligned, Family::grid}) {
    add(work + name_of(family) + "/ours", input_count,
        [=] { return each(Work::inputs(family), Work::ours); });
    add(work + name_of(family) + "/batch", input_count,
        [=] { return at_once<typename Work::Result>(Work::inputs(family), Work::in_batch); });
  }

  add(work + "random/textbook", input_count,
      [] { return each(Work::inputs(Family::random), Work::textbook); });
  within(work + "random/ours", work + "random/textbook", is_double ? 0 : 3);
  within(work + "random/batch", work + "random/textbook", is_double ? 4 : 3);
  if constexpr (is_double) {
    add(work + "random/epeck", input_count, Work::epeck);
    faster(work + "random/ours", work + "random/epeck", 10);
  }

  for (const char* call : {"/ours", "/batch"}) {
    within(work + "aligned" + call, work + "random" + call, 2);
    within(work + "grid" + call, work + "random" + call, 2);
  }
}

void add_geometry() {
  for (const Family family : {Family::random, Family::shared, Family::grid, Family::collinear}) {
    add_segment_tests(family);
  }
  add_construction<Planes, float>();
  add_construction<Planes, double>();
  add_construction<Lines, float>();
  add_construction<Lines, double>();
  add_construction<Segments, float>();
  add_construction<Segments, double>();
}

const Section section(add_geometry);

}  // namespace
}  // namespace plumbline::bench
