// Prints the cases of cases.hpp with the results of every rounded operation, as JSON Lines.
// expected.sha256 is the hash of that text; where a build misses it, diff shows the cases.
// After a change to the cases, write there what `bits single | sha256sum | cut -c1-64` prints.
// oracle_test.py then checks every result against the oracle.
//
//   bits            lists the ways to run
//   bits single     by the single calls
//   bits SIMD       by the batch calls, where there are any, on that instruction set

#include <cstdio>
#include <plumbline/math.hpp>
#include <string>

#include "math/batch/simd.hpp"
#include "tests/bits/cases.hpp"
#include "tests/bits/json.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace plumbline::bits {
namespace {

/// The first `Count` members of an aggregate that has no more.
template <std::size_t Count, class Aggregate>
auto members(const Aggregate& all) {
  if constexpr (Count == 1) {
    return std::tuple(all);
  } else if constexpr (Count == 2) {
    const auto& [a, b] = all;
    return std::tuple(a, b);
  } else if constexpr (Count == 3) {
    const auto& [a, b, c] = all;
    return std::tuple(a, b, c);
  } else if constexpr (Count == 4) {
    const auto& [a, b, c, d] = all;
    return std::tuple(a, b, c, d);
  } else if constexpr (Count == 5) {
    const auto& [a, b, c, d, e] = all;
    return std::tuple(a, b, c, d, e);
  } else {
    const auto& [a, b, c, d, e, f] = all;
    return std::tuple(a, b, c, d, e, f);
  }
}

/// An operation's name and the names of its fields. It has `Outputs` outputs.
template <class T, std::size_t Outputs>
struct Operation {
  const char* name;
  std::string_view in, out;

  template <class Case, class Result>
  void print(const Case& inputs, const Result& result) const {
    std::printf("{\"op\":\"%s\",\"type\":\"%c%zu\",\"in\":%s,\"out\":%s}\n", name,
                Scalar<T> ? 'f' : 'i', 8 * sizeof(T), object_of(in, inputs).c_str(),
                object_of(out, members<Outputs>(result)).c_str());
  }

  template <class Case, class Function>
  void run(const std::vector<Case>& all, const Function& function) const {
    for (const Case& inputs : all) {
      print(inputs, std::apply(function, inputs));
    }
  }
};

template <std::size_t Index, class Case>
auto column(const std::vector<Case>& all) {
  std::vector<std::tuple_element_t<Index, Case>> inputs;
  inputs.reserve(all.size());
  for (const Case& one : all) {
    inputs.push_back(std::get<Index>(one));
  }
  return inputs;
}

/// A refusal spoils the hash.
void require(Kind kind) {
  if (kind != Kind::ok) {
    std::puts("a batch call refused its spans");
  }
}

/// `call` is a batch call with four spans of input.
template <class Result, class Case, class Call>
std::vector<Result> in_one_batch(const std::vector<Case>& all, const Call& call) {
  std::vector<Result> results(all.size());
  require(call(column<0>(all), column<1>(all), column<2>(all), column<3>(all), std::span(results)));
  return results;
}

#define CALL(function) [](const auto&... inputs) { return function(inputs...); }

template <class T>
void predicates() {
  using P = Vec2<T>;
  using Q = Vec3<T>;
  Operation<T, 1>{"orient_2d", "a b c", "sign"}.run(cases<T, P, P, P>(), CALL(orient_2d));
  Operation<T, 1>{"orient_3d", "a b c d", "sign"}.run(cases<T, Q, Q, Q, Q>(), CALL(orient_3d));
}

/// The operations that have a batch call, for Scalar types.
template <class T>
class Batched {
 public:
  explicit Batched(bool in_batches) : in_batches_(in_batches) {}

  void segments() const {
    const auto all = cases<T, P, P, P, P>();
    run(test, all, CALL(segment_test_2d), CALL(batch::segment_test_2d));
    run(Operation<T, 5>{"segment_intersect_2d", "p1 p2 q1 q2", "kind s t point end"}, all,
        CALL(segment_intersect_2d), CALL(batch::segment_intersect_2d));
  }

  /// The first segment of each run of cases, against the second segments of that run.
  void one_against_many() const {
    const auto all = cases<T, P, P, P, P>();
    constexpr auto length = static_cast<std::ptrdiff_t>(run_length);
    for (auto first = all.begin(); all.end() - first >= length; first += length) {
      std::vector some(first, first + length);
      for (auto& [p1, p2, q1, q2] : some) {
        p1 = std::get<0>(*first);
        p2 = std::get<1>(*first);
      }
      run(test, some, CALL(segment_test_2d), [](const auto& p1, const auto& p2, auto... rest) {
        return batch::segment_test_2d(p1.front(), p2.front(), rest...);
      });
    }
  }

  void lines() const {
    run(Operation<T, 4>{"line_intersect_2d", "o1 d1 o2 d2", "kind s t point"},
        cases<T, P, P, P, P>(), CALL(line_intersect_2d), CALL(batch::line_intersect_2d));

    constexpr std::string_view closest = "kind s t point1 point2 distance";
    const auto all = cases<T, Q, Q, Q, Q>();
    run(Operation<T, 6>{"line_closest_3d", "o1 d1 o2 d2", closest}, all, CALL(line_closest_3d),
        CALL(batch::line_closest_3d));
    run(Operation<T, 6>{"segment_closest_3d", "p1 p2 q1 q2", closest}, all,
        CALL(segment_closest_3d), CALL(batch::segment_closest_3d));
  }

  void planes() const {
    const auto all = cases<T, Plane<T>, Plane<T>, Plane<T>>();
    std::vector<PointResult<Q>> results(all.size());
    if (in_batches_) {
      require(batch::three_planes(column<0>(all), column<1>(all), column<2>(all), results));
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
      const auto& [a, b, c] = all[i];
      Operation<T, 2>{"three_planes", "planes", "kind point"}.print(
          std::tuple(std::array<Plane<T>, 3>{a, b, c}),
          in_batches_ ? results[i] : three_planes(a, b, c));
    }
  }

 private:
  using P = Vec2<T>;
  using Q = Vec3<T>;

  static constexpr Operation<T, 1> test{"segment_test_2d", "p1 p2 q1 q2", "hit"};

  template <class Named, class Case, class Single, class Batch>
  void run(const Named& operation, const std::vector<Case>& all, const Single& single,
           const Batch& batch) const {
    if constexpr (Scalar<T>) {
      if (in_batches_) {
        using Result = decltype(std::apply(single, all.front()));
        using Stored = std::conditional_t<std::is_same_v<Result, bool>, std::uint8_t, Result>;
        const auto results = in_one_batch<Stored>(all, batch);
        for (std::size_t i = 0; i < all.size(); ++i) {
          operation.print(all[i], static_cast<Result>(results[i]));
        }
        return;
      }
    }
    operation.run(all, single);
  }

  bool in_batches_;
};

template <class T>
void lines_and_planes() {
  using P = Vec2<T>;
  using Q = Vec3<T>;
  using Limit = std::optional<T>;
  using Three = std::array<Q, 3>;
  Operation<T, 4>{"line_intersect_points_2d", "p1 p2 q1 q2", "kind s t point"}.run(
      cases<T, P, P, P, P>(), CALL(line_intersect_points_2d));
  Operation<T, 4>{"ray_intersect_2d", "o1 d1 o2 d2 s_max t_max", "kind s t point"}.run(
      cases<T, P, P, P, P, Limit, Limit>(), CALL(ray_intersect_2d));
  Operation<T, 3>{"line_plane_3d", "o d plane", "kind t point"}.run(cases<T, Q, Q, Plane<T>>(),
                                                                    CALL(line_plane_3d));
  Operation<T, 2>{"plane_point", "plane", "kind point"}.run(cases<T, Plane<T>>(),
                                                            CALL(plane_point));
  Operation<T, 2>{"three_planes_points", "normals points", "kind point"}.run(
      cases<T, Three, Three>(), CALL(three_planes_points));
}

template <class T>
T with_sign(T x, bool negative) {
  const Word<T> size = std::bit_cast<Word<T>>(x) & ~sign_bit<T>;
  return std::bit_cast<T>(negative ? size | sign_bit<T> : size);
}

template <class T>
Vec3<T> with_sign(const Vec3<T>& v, bool negative) {
  return {with_sign(v.x, negative), with_sign(v.y, negative), with_sign(v.z, negative)};
}

template <class T>
void rays() {
  using Q = Vec3<T>;

  // Few of them hit.
  Operation<T, 4>{"ray_triangle_3d", "o d a b c", "kind t u v"}.run(
      cases<T, Q, Q, Q, Q, Q>(4 * usual_count), CALL(ray_triangle_3d));

  auto boxes = cases<T, Q, Q, Q, Q>();
  for (auto& [o, d, min, max] : boxes) {
    min = with_sign(min, true);
    max = with_sign(max, false);
  }
  Operation<T, 3>{"ray_box_3d", "o d min max", "kind t_enter t_exit"}.run(boxes, CALL(ray_box_3d));
}

template <class T>
void projective() {
  Operation<T, 2>{"perspective_divide_2d", "v", "kind point"}.run(cases<T, Vec3<T>>(),
                                                                  CALL(perspective_divide_2d));
  Operation<T, 2>{"perspective_divide_3d", "v", "kind point"}.run(cases<T, Vec4<T>>(),
                                                                  CALL(perspective_divide_3d));
  const Operation<T, 2> inverse{"matrix_inverse", "matrix", "kind matrix"};
  inverse.run(cases<T, Mat3<T>>(), CALL(matrix_inverse));
  inverse.run(cases<T, Mat4<T>>(), CALL(matrix_inverse));
}

/// Not rounded, but the batch calls promise the unfused sums. The single calls are inline, and so
/// follow the caller's flags.
template <class T, std::size_t N, class Vector, class Call>
void transform(const char* name, const Call& call) {
  const auto all = cases<T, Mat<T, N>, Vector>();
  const auto vectors = column<1>(all);
  std::vector<Vector> results(19);  // The widest vector, and a rest.
  for (std::size_t first = 0; first + results.size() <= all.size(); first += results.size()) {
    const auto& matrix = std::get<0>(all[first]);
    require(call(matrix, std::span(vectors).subspan(first, results.size()), std::span(results)));
    for (std::size_t i = 0; i < results.size(); ++i) {
      Operation<T, 1>{name, "matrix v", "v"}.print(std::tuple(matrix, vectors[first + i]),
                                                   results[i]);
    }
  }
}

/// Most bodies hold the origin, so that they have corners.
template <class T, std::size_t PlaneCount>
void bodies_of_planes(std::size_t count) {
  auto bodies = cases<T, std::array<Plane<T>, PlaneCount>>(count);
  for (auto& [planes] : bodies) {
    for (Plane<T>& plane : std::span(planes).subspan(1)) {
      plane.d = with_sign(plane.d, true);
    }
  }
  Operation<T, 2>{"polytope_corners", "planes", "kind corners"}.run(bodies,
                                                                    CALL(polytope_corners<T>));
}

template <class T>
void polytopes() {
  constexpr std::size_t count = usual_count / 2;
  bodies_of_planes<T, 8>(count);

  // Beyond 26 planes, the library shuffles them and searches in another way.
  bodies_of_planes<T, 30>(families * run_length);

  auto slabs = cases<T, std::array<T, 7>, std::array<T, 7>>(count);
  for (auto& [min, max] : slabs) {
    for (std::size_t i = 0; i + 1 < min.size(); ++i) {
      min[i] = with_sign(min[i], true);
      max[i] = with_sign(max[i], false);
    }
  }
  Operation<T, 2>{"kdop_corners", "min max", "kind corners"}.run(slabs, CALL(kdop_corners<T>));

  std::size_t turn = 0;
  for (const auto& [points] : cases<T, std::array<Vec3<T>, 4>>(count)) {
    const int k = std::array{6, 14, 18, 26}[turn++ % 4];
    Operation<T, 3>{"kdop_fit", "points k", "kind min max"}.print(std::tuple(points, k),
                                                                  kdop_fit<T>(points, k));
  }
}

/// Those that take integers too.
template <class T>
void circles_and_rings() {
  using P = Vec2<T>;
  using Ring = std::array<P, 7>;
  Operation<T, 1>{"incircle_2d", "a b c d", "sign"}.run(cases<T, P, P, P, P>(), CALL(incircle_2d));
  Operation<T, 1>{"point_in_polygon_2d", "polygon p", "kind"}.run(cases<T, Ring, P>(),
                                                                  CALL(point_in_polygon_2d));

  for (const auto& [points] : cases<T, Ring>()) {
    std::vector<P> hull(points.size());
    if (const HullSize size = convex_hull_2d(points, hull); size.kind == Kind::ok) {
      hull.resize(size.count);
      Operation<T, 1>{"convex_hull_2d", "points", "hull"}.print(std::tuple(points), hull);
    }
  }
}

template <class T>
void closest_points_and_areas() {
  using Q = Vec3<T>;
  const auto triangles = cases<T, Q, Q, Q, Q>();
  Operation<T, 4>{"closest_point_segment_3d", "p a b", "kind t point distance"}.run(
      cases<T, Q, Q, Q>(), CALL(closest_point_segment_3d));
  Operation<T, 3>{"closest_point_triangle_3d", "p a b c", "kind point distance"}.run(
      triangles, CALL(closest_point_triangle_3d));
  Operation<T, 3>{"barycentric_3d", "p a b c", "kind u v"}.run(triangles, CALL(barycentric_3d));
  Operation<T, 3>{"polygon_area_2d", "polygon", "kind area centroid"}.run(
      cases<T, std::array<Vec2<T>, 5>>(), CALL(polygon_area_2d));

  // Few of them are inside.
  using P = Vec2<T>;
  Operation<T, 1>{"point_in_triangle_2d", "p a b c", "kind"}.run(
      cases<T, P, P, P, P>(2 * usual_count), CALL(point_in_triangle_2d));
}

template <class T>
void collisions() {
  using Q = Vec3<T>;
  using Axes = std::array<Q, 3>;
  auto fives = cases<T, Q, Q, Q, Q, Q>();
  Operation<T, 1>{"insphere_3d", "a b c d e", "sign"}.run(fives, CALL(insphere_3d));
  Operation<T, 1>{"triangle_triangle_3d", "a1 b1 c1 a2 b2 c2", "hit"}.run(
      cases<T, Q, Q, Q, Q, Q, Q>(), CALL(triangle_triangle_3d));
  Operation<T, 1>{"box_box_3d", "center1 axes1 center2 axes2", "hit"}.run(
      cases<T, Q, Axes, Q, Axes>(), CALL(box_box_3d));

  // Or nearly every box would be empty.
  for (auto& [a, b, c, min, max] : fives) {
    min = {with_sign(min.x, true), with_sign(min.y, true), with_sign(min.z, true)};
    max = {with_sign(max.x, false), with_sign(max.y, false), max.z};
  }
  Operation<T, 1>{"triangle_box_3d", "a b c min max", "hit"}.run(fives, CALL(triangle_box_3d));
}

template <class T>
void print_type(bool in_batches) {
  const Batched<T> batched(in_batches);
  predicates<T>();
  batched.segments();
  circles_and_rings<T>();
  if constexpr (Scalar<T>) {
    closest_points_and_areas<T>();
    collisions<T>();
    batched.one_against_many();
    batched.lines();
    batched.planes();
    lines_and_planes<T>();
    rays<T>();
    projective<T>();
    polytopes<T>();
    transform<T, 3, Vec3<T>>("transform_2d", CALL(batch::transform_2d));
    transform<T, 4, Vec4<T>>("transform_3d", CALL(batch::transform_3d));
  }
}

void print_all(bool in_batches) {
  print_type<float>(in_batches);
  print_type<double>(in_batches);
  print_type<std::int32_t>(in_batches);
  print_type<std::int64_t>(in_batches);
}

int run(std::string_view way) {
  std::string ways = "single";
  if (way == ways) {
    print_all(false);
    return 0;
  }

  for (const batch::Simd simd : batch::runnable_simd()) {
    if (way == name_of(simd)) {
      const batch::ForcedSimd forced(simd);
      print_all(true);
      return 0;
    }
    ways.append(" ").append(name_of(simd));
  }
  std::puts(ways.c_str());
  return way.empty() ? 0 : 2;
}

}  // namespace
}  // namespace plumbline::bits

int main(int argc, char** argv) {
#ifdef _WIN32
  _setmode(_fileno(stdout), _O_BINARY);  // Or each line would end in CR LF.
#endif
  return plumbline::bits::run(argc > 1 ? argv[1] : "");
}
