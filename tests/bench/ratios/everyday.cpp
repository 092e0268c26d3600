// The calls that an engine makes all the time, beside GLM in its default configuration.

#include "tests/bench/ratios/everyday.hpp"

#include "tests/bench/ratios/ratios.hpp"
#include "tests/bench/ratios/vector_sets.hpp"

namespace plumbline::bench::everyday {
namespace {

/// Few enough that memory hides no difference. A branch predictor learns much of them, which is to
/// the advantage of GLM.
constexpr std::size_t count = 1 << 13;

template <class T>
const std::string type_name = sizeof(T) == 4 ? "/f32" : "/f64";

constexpr auto as_ours = [](const auto& x) { return x; };
constexpr auto as_glm = [](const auto& x) { return for_glm(x); };

template <class T, class Draw, class Ours, class Peer>
void compare(const std::string& op, Draw draw, Ours ours, Peer peer, bool in_mean = true) {
  const std::string name = "everyday/" + op + type_name<T>;
  add(name + "/ours", count,
      [=] { return Loop(ours, by_argument(drawn<T>(count, draw), as_ours)); });
  add(name + "/glm", count, [=] { return Loop(peer, by_argument(drawn<T>(count, draw), as_glm)); });
  within(name + "/ours", name + "/glm", in_mean && sizeof(T) == 4 ? 6 : 0);
  if (in_mean) {
    in_mean_within("everyday" + type_name<T>, sizeof(T) == 4 ? 2.5 : 5);
  }
}

#define CALL(function) [](const auto&... all) { return function(all...); }

template <class T>
auto any_blend(Source<T>& s) {
  return std::tuple{any_rotation(s), any_rotation(s), any_share(s)};
}

template <class T>
void add_rotations() {
  using S = Source<T>&;
  const auto turn = [](S s) { return std::tuple{any_rotation(s)}; };
  compare<T>(
      "quat_from_matrix", [](S s) { return std::tuple{quat_to_matrix(any_rotation(s))}; },
      CALL(quat_from_matrix), CALL(glm::quat_cast));
  compare<T>(
      "quat_between",
      [](S s) {
        return std::tuple{any_direction(s), any_direction(s)};
      },
      CALL(quat_between), CALL(glm::rotation));
  compare<T>(
      "quat_normalize", [](S s) { return std::tuple{any_quaternion(s)}; }, CALL(quat_normalize),
      CALL(glm::normalize));
  compare<T>(
      "quat_from_axis_angle",
      [](S s) {
        return std::tuple{any_direction(s), s.number() / 3};
      },
      CALL(quat_from_axis_angle), [](G3<T> axis, T angle) { return glm::angleAxis(angle, axis); });
  compare<T>("quat_slerp", any_blend<T>, CALL(quat_slerp), CALL(glm::slerp));
  compare<T>("quat_to_matrix", turn, CALL(quat_to_matrix), CALL(glm::mat3_cast));
  compare<T>("quat_to_euler", turn, CALL(quat_to_euler), CALL(glm::eulerAngles));
}

template <class T>
auto any_pose(Source<T>& s) {
  return std::tuple{s.point3(), Vec3<T>{2, 2, 2} + in_ball(s), any_rotation(s)};
}

template <class T>
void add_transforms() {
  using S = Source<T>&;
  const auto matrix = [](auto entries) {
    return [entries](S s) mutable {
      for (auto& row : entries.rows) {
        std::generate(std::begin(row), std::end(row), [&] { return s.number(); });
      }
      return std::tuple{entries};
    };
  };
  compare<T>("matrix_inverse", matrix(Mat4<T>{}), CALL(matrix_inverse), CALL(glm::inverse));
  compare<T>("matrix_inverse_3x3", matrix(Mat3<T>{}), CALL(matrix_inverse), CALL(glm::inverse),
             false);
  compare<T>("affine_compose_3d", any_pose<T>, CALL(affine_compose_3d), CALL(plain_compose));
  compare<T>(
      "affine_decompose_3d",
      [](S s) { return std::tuple{std::apply(CALL(affine_compose_3d), any_pose(s))}; },
      CALL(affine_decompose_3d), CALL(plain_decompose));
  compare<T>(
      "bezier_cubic",
      [](S s) {
        return std::tuple{s.point3(), s.point3(), s.point3(), s.point3(), any_share(s)};
      },
      CALL(bezier_cubic), CALL(plain_bezier));
}

/// A `random` ray meets one shape in 5 to 25. An `aimed` one passes near the shape's middle.
template <class T, class Shape, class Ours, class Peer>
void add_ray(const std::string& op, Shape shape, Ours ours, Peer peer) {
  const auto draw = [shape](bool aimed) {
    return [=](Source<T>& s) {
      const Vec3<T> o = s.point3();
      const Vec3<T> center = s.point3();
      const Vec3<T> d = aimed ? normalize(center + in_ball(s) - o) : any_direction(s);
      return std::tuple_cat(std::tuple{o, d}, shape(s, center, 10));
    };
  };
  compare<T>(op, draw(false), ours, peer);
  compare<T>(op + "/aimed", draw(true), ours, peer, false);
}

template <class T>
void add_singles() {
  add_rotations<T>();
  add_transforms<T>();
  add_ray<T>("ray_triangle_3d", Shapes<T>::triangle, CALL(ray_triangle_3d), CALL(plain_triangle));
  add_ray<T>("ray_box_3d", Shapes<T>::box, CALL(ray_box_3d), CALL(plain_box));
  add_ray<T>("ray_sphere_3d", Shapes<T>::sphere, CALL(ray_sphere_3d), CALL(plain_sphere));
}

/// As many as a large skeleton has bones, or a small mesh triangles.
constexpr std::size_t array_size = 1024;

/// `in_batch` on each instruction set, beside a loop over `peer`. Both take the arguments that
/// `shared` draws for each of `rounds` passes over the arrays, and then those that `draw` does.
template <class T, class Result, class Shared, class Draw, class Batch, class Peer>
void compare_batch(const std::string& op, std::size_t rounds, Shared shared, Draw draw,
                   Batch in_batch, Peer peer, double target = 2) {
  const std::string name = "arrays/" + op + type_name<T>;
  add(name + "/glm", rounds * array_size, [=] {
    const auto first = drawn<T>(rounds, shared);
    const auto with = [peer](const auto& fixed) {
      return std::apply([&](auto... x) { return std::bind_front(peer, for_glm(x)...); }, fixed);
    };
    return [=, loop = Loop(with(first[0]),
                           by_argument(drawn<T>(array_size, draw), as_glm))]() mutable {
      for (const auto& fixed : first) {
        loop.run(with(fixed));
      }
    };
  });

  for (const batch::Simd simd : vector_sets()) {
    const std::string ours = name + "/" + std::string(name_of(simd));
    add(ours, rounds * array_size, [=] {
      return [=, first = drawn<T>(rounds, shared),
              arrays = by_argument(drawn<T>(array_size, draw), as_ours),
              results = std::vector<Result>(array_size)]() mutable {
        const batch::ForcedSimd forced(simd);
        const auto rest =
            std::apply([&](auto&... all) { return std::tie(all..., results); }, arrays);
        for (const auto& fixed : first) {
          std::apply(in_batch, std::tuple_cat(fixed, rest));
        }
      };
    });
    faster(ours, name + "/glm", target);
  }
}

/// `scattered` shapes are a tenth of the scene across, and `crowded` ones as large as the scene.
template <class T, class Result, class Shape, class Batch, class Peer>
void add_one_ray(const std::string& op, Shape shape, Batch in_batch, Peer peer) {
  const auto ray = [](Source<T>& s) { return std::tuple{s.point3() / 2, any_direction(s)}; };
  for (const T size : {1, 10}) {
    compare_batch<T, Result>(
        op + (size == 1 ? "/scattered" : "/crowded"), 64, ray,
        [=](Source<T>& s) { return shape(s, s.point3(), size); }, in_batch, peer,
        size == 1 ? 2 : 0);
  }
}

template <class T, class Result, class Draw, class Batch, class Peer>
void add_array(const std::string& op, Draw draw, Batch in_batch, Peer peer) {
  const auto nothing = [](Source<T>& /*source*/) { return std::tuple{}; };
  compare_batch<T, Result>(op, 1, nothing, draw, in_batch, peer);
}

#define BATCH(function) [](auto&&... all) { return batch::function(all...); }

template <class T>
void add_batches() {
  add_one_ray<T, TriangleHit<T>>("ray_triangle_3d", Shapes<T>::triangle, BATCH(ray_triangle_3d),
                                 CALL(plain_triangle));
  add_one_ray<T, BoxHit<T>>("ray_box_3d", Shapes<T>::box, BATCH(ray_box_3d), CALL(plain_box));
  add_one_ray<T, SphereHit<T>>("ray_sphere_3d", Shapes<T>::sphere, BATCH(ray_sphere_3d),
                               CALL(plain_sphere));
  add_array<T, QuatResult<T>>(
      "quat_normalize", [](Source<T>& s) { return std::tuple{any_quaternion(s)}; },
      BATCH(quat_normalize), CALL(glm::normalize));
  add_array<T, QuatResult<T>>("quat_slerp", any_blend<T>, BATCH(quat_slerp), CALL(glm::slerp));
  add_array<T, Mat4<T>>("affine_compose_3d", any_pose<T>, BATCH(affine_compose_3d),
                        CALL(plain_compose));
}

void add_everyday() {
  add_batches<float>();
  add_batches<double>();
  add_singles<float>();
  add_singles<double>();
}

const Section section(add_everyday);

}  // namespace
}  // namespace plumbline::bench::everyday
