// Intersections, projections, palettes and chains, beside GLM or the textbook's inlined formula. No
// ratio has a target: the peers check nothing, and fail on the input that ours are for.

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "tests/bench/ratios/ratios.hpp"
#include "tests/bench/ratios/scenes.hpp"

namespace plumbline::bench::formulas {
namespace {

template <class T>
std::string name_of(const std::string& op) {
  return op + (sizeof(T) == 4 ? "/f32/" : "/f64/");
}

template <class T, class Ours, class Peer>
void add_pair(const std::string& op, std::size_t items, const Ours& ours, const Peer& peer) {
  add(name_of<T>(op) + "ours", items, ours);
  add(name_of<T>(op) + "plain", items, peer);
  within(name_of<T>(op) + "ours", name_of<T>(op) + "plain", 0);
}

template <class T, class Inputs, class Ours, class Peer>
void compare(const std::string& op, Inputs inputs, Ours ours, Peer peer) {
  add_pair<T>(
      op, input_count, [=] { return each(inputs(), ours); }, [=] { return each(inputs(), peer); });
}

template <class T, std::size_t Count>
Columns<Vec3<T>, Count> points() {
  return columns<T, Vec3<T>, Count>(Family::random, [](Source<T>& source) {
    std::array<Vec3<T>, Count> all{};
    std::generate(all.begin(), all.end(), [&] { return source.point3(); });
    return all;
  });
}

constexpr auto on_line = [](auto /*s*/) { return true; };
constexpr auto on_ray = [](auto s) { return s >= 0; };
constexpr auto on_segment = [](auto s) { return s >= 0 && s <= 1; };

/// `keeps` says which parameters are within the rays or the segments.
template <class T, class Keeps>
Intersection2d<T> plain_crossing(Vec2<T> o1, Vec2<T> d1, Vec2<T> o2, Vec2<T> d2, Keeps keeps) {
  const T inverse = 1 / cross(d1, d2);
  const T s = cross(o2 - o1, d2) * inverse;
  const T t = cross(o2 - o1, d1) * inverse;
  return keeps(s) && keeps(t) ? Intersection2d<T>{Kind::point, s, t, o1 + s * d1}
                              : Intersection2d<T>{Kind::none, 0, 0, {}};
}

/// Against the plain loop of the single call.
template <class T, class Result, class Call>
void add_batch(const std::string& op, Call call) {
  add(name_of<T>(op) + "batch", input_count, [call] {
    return [call, in = pairs_2d<T>(Family::random),
            results = std::vector<Result>(input_count)]() mutable {
      call(in[0], in[1], in[2], in[3], results);
    };
  });
  within(name_of<T>(op) + "batch", name_of<T>(op) + "plain", 0);
}

template <class T>
void add_lines() {
  const auto pairs = [] { return pairs_2d<T>(Family::random); };
  compare<T>(
      "line_intersect_2d", pairs, [](auto... in) { return line_intersect_2d(in...); },
      [](auto... in) { return plain_crossing(in..., on_line); });
  compare<T>(
      "line_intersect_points_2d", pairs, [](auto... in) { return line_intersect_points_2d(in...); },
      [](auto a, auto b, auto c, auto d) { return plain_crossing(a, b - a, c, d - c, on_line); });
  compare<T>(
      "ray_intersect_2d", pairs, [](auto... in) { return ray_intersect_2d<T>(in...); },
      [](auto... in) { return plain_crossing(in..., on_ray); });
  compare<T>(
      "segment_intersect_2d", pairs, [](auto... in) { return segment_intersect_2d(in...); },
      [](auto a, auto b, auto c, auto d) {
        return plain_crossing(a, b - a, c, d - c, on_segment);
      });

  add_batch<T, Intersection2d<T>>("line_intersect_2d",
                                  [](auto&... all) { return batch::line_intersect_2d(all...); });
  add_batch<T, SegmentIntersection<T>>(
      "segment_intersect_2d", [](auto&... all) { return batch::segment_intersect_2d(all...); });
}

template <class T>
void add_planes() {
  using V = Vec3<T>;
  using P = const Plane<T>&;
  const auto planes = [] { return plane_triples<T>(Family::random); };
  compare<T>(
      "line_plane_3d", planes,
      [](P o, P d, P plane) { return line_plane_3d(o.normal, d.normal, plane); },
      [](P o, P d, P plane) {
        const T t = -(dot(plane.normal, o.normal) + plane.d) / dot(plane.normal, d.normal);
        return LinePlaneIntersection<T>{Kind::point, t, o.normal + t * d.normal};
      });
  compare<T>(
      "plane_point", planes, [](P plane, P, P) { return plane_point(plane); },
      [](P plane, P, P) { return plane.normal * (-plane.d / dot(plane.normal, plane.normal)); });
  compare<T>(
      "three_planes_points", points<T, 6>,
      [](V a, V b, V c, V p, V q, V r) {
        return three_planes_points<T>({a, b, c}, {p, q, r});
      },
      [](V a, V b, V c, V p, V q, V r) {
        return (dot(a, p) * cross(b, c) + dot(b, q) * cross(c, a) + dot(c, r) * cross(a, b)) /
               dot(a, cross(b, c));
      });
}

template <class T>
void add_transforms() {
  using V = Vec3<T>;
  compare<T>(
      "perspective_divide_2d", points<T, 1>, [](V v) { return perspective_divide_2d(v); },
      [](V v) { return glm::vec<2, T>(v.x, v.y) / v.z; });
  compare<T>(
      "perspective_divide_3d", points<T, 2>,
      [](V v, V w) {
        return perspective_divide_3d<T>({v.x, v.y, v.z, w.x});
      },
      [](V v, V w) { return glm::vec<3, T>(v.x, v.y, v.z) / w.x; });
  compare<T>(
      "affine_compose_2d", points<T, 2>,
      [](V move, V scale) {
        return affine_compose_2d<T>({move.x, move.y}, {scale.x, scale.y}, move.z);
      },
      [](V move, V scale) {
        const T c = std::cos(move.z);
        const T s = std::sin(move.z);
        return Mat3<T>{
            {{c * scale.x, -s * scale.y, move.x}, {s * scale.x, c * scale.y, move.y}, {0, 0, 1}}};
      });
  compare<T>(
      "quat_from_euler", points<T, 1>, [](V angles) { return quat_from_euler(angles); },
      [](V angles) { return glm::qua<T>(glm::vec<3, T>(angles.x, angles.y, angles.z)); });

  const auto turns = [] {
    return columns<T, Quat<T>, 1>(Family::random, [](Source<T>& s) { return std::array{turn(s)}; });
  };
  compare<T>(
      "quat_to_axis_angle", turns, [](Quat<T> q) { return quat_to_axis_angle(q); },
      [](Quat<T> q) {
        const glm::qua<T> theirs(q.w, q.x, q.y, q.z);
        return glm::vec<4, T>(glm::axis(theirs), glm::angle(theirs));
      });
}

/// For each bone of a binary tree. Parents come first, as GLM's loop needs.
template <class T>
void add_palette() {
  constexpr std::size_t count = 64;
  const std::vector<Mat4<T>> bones = Mesh<T>(0, count).palette;
  std::vector<int> parents{-1};
  for (std::size_t i = 1; i < count; ++i) {
    parents.push_back(static_cast<int>((i - 1) / 2));
  }

  auto ours = [=, palette = bones]() mutable {
    return skin_palette(bones, parents, bones, palette);
  };

  // The transposes, multiplied in the other order.
  std::vector<glm::mat<4, 4, T>> theirs(count);
  std::transform(bones.begin(), bones.end(), theirs.begin(),
                 std::bit_cast<glm::mat<4, 4, T>, Mat4<T>>);
  auto plain = [=, globals = theirs, palette = theirs]() mutable {
    for (std::size_t i = 0; i < count; ++i) {
      globals[i] = i == 0 ? theirs[i] : theirs[i] * globals[static_cast<std::size_t>(parents[i])];
      palette[i] = theirs[i] * globals[i];
    }
  };
  add_pair<T>(
      "skin_palette", count, [=] { return ours; }, [=] { return plain; });
}

constexpr float tolerance = 0.001F;

template <class T>
using Chain = std::array<Vec3<T>, 6>;

template <class T>
Chain<T> plain_fabrik(Chain<T> joints, Vec3<T> target) {
  const Vec3<T> root = joints.front();
  std::array<T, 5> lengths{};
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    lengths[i] = length(joints[i + 1] - joints[i]);
  }

  const auto pull = [&](std::size_t moved, std::size_t held) {
    const Vec3<T> way = joints[moved] - joints[held];
    joints[moved] = joints[held] + way * (lengths[std::min(moved, held)] / length(way));
  };
  for (int pass = 0; pass < bounds::fabrik_passes && length(joints.back() - target) > tolerance;
       ++pass) {
    joints.back() = target;
    for (std::size_t i = lengths.size(); i > 0; --i) {
      pull(i - 1, i);
    }
    joints.front() = root;
    for (std::size_t i = 0; i < lengths.size(); ++i) {
      pull(i + 1, i);
    }
  }
  return joints;
}

/// Five bones, and a target among their joints.
template <class T>
void add_chain() {
  compare<T>(
      "fabrik", points<T, 7>,
      [](Vec3<T> target, auto... joints) {
        Chain<T> posed;
        std::ignore = fabrik(Chain<T>{joints...}, target, bounds::fabrik_passes, tolerance, posed);
        return posed;
      },
      [](Vec3<T> target, auto... joints) { return plain_fabrik<T>({joints...}, target); });
}

template <class T>
PolygonArea<T> shoelace(std::span<const Vec2<T>> ring) {
  T twice_area = 0;
  Vec2<T> moment{};
  Vec2<T> from = ring.back();
  for (const Vec2<T> to : ring) {
    twice_area += cross(from, to);
    moment = moment + (from + to) * cross(from, to);
    from = to;
  }
  return {Kind::ok, twice_area / 2, moment / (3 * twice_area)};
}

template <class T>
Kdop<T> plain_26dop(std::span<const Vec3<T>> cloud) {
  const auto heights = [](Vec3<T> p) {
    const auto [x, y, z] = p;
    return std::array{x,     y,     z,     x + y + z, x + y - z, x - y + z, x - y - z,
                      x + y, x - y, x + z, x - z,     y + z,     y - z};
  };
  Kdop<T> kdop{Kind::ok, {heights(cloud[0]), 13}, {heights(cloud[0]), 13}};
  for (const Vec3<T> point : cloud) {
    const std::array own = heights(point);
#pragma GCC unroll 13
    for (std::size_t i = 0; i < own.size(); ++i) {
      kdop.min.values[i] = std::min(kdop.min.values[i], own[i]);
      kdop.max.values[i] = std::max(kdop.max.values[i], own[i]);
    }
  }
  return kdop;
}

/// For each point, of lists of 64.
template <class T, class Points, class Ours, class Peer>
void compare_on_lists(const std::string& op, Points draw, Ours ours, Peer peer) {
  static constexpr std::size_t size = 64;
  const auto pass = [draw](auto function) {
    const auto all = draw()[0];
    using Result = decltype(function(std::span(all)));
    return [=, results = std::vector<Result>(input_count / size)]() mutable {
      for (std::size_t i = 0; i < results.size(); ++i) {
        results[i] = function(std::span(all).subspan(i * size, size));
      }
    };
  };
  add_pair<T>(
      op, input_count, [=] { return pass(ours); }, [=] { return pass(peer); });
}

template <class T>
void add_type() {
  add_lines<T>();
  add_planes<T>();
  add_transforms<T>();
  add_palette<T>();
  add_chain<T>();
  compare_on_lists<T>(
      "polygon_area_2d", [] { return pairs_2d<T>(Family::random); },
      [](auto ring) { return polygon_area_2d(ring); }, shoelace<T>);
  compare_on_lists<T>(
      "kdop_fit", points<T, 1>, [](auto cloud) { return kdop_fit(cloud, 26); }, plain_26dop<T>);
}

const Section section([] {
  add_type<float>();
  add_type<double>();
});

}  // namespace
}  // namespace plumbline::bench::formulas
