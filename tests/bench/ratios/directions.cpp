// Directions, cameras and joints beside GLM, or the plain formula in GLM's types. No ratio has a
// target: the peers check nothing, and fail on the input that ours are for.

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <plumbline/math.hpp>

#include "tests/bench/ratios/inputs.hpp"
#include "tests/bench/ratios/ratios.hpp"

namespace plumbline::bench::directions {
namespace {

template <class T>
using G3 = glm::vec<3, T>;

/// Both functions get the same three random points, each in its own library's type.
template <class T, class Ours, class Peer>
void compare(const std::string& op, Ours ours, Peer peer) {
  const std::string name = op + (sizeof(T) == 4 ? "/f32/" : "/f64/");
  add(name + "plumbline", input_count, [ours] {
    const auto draw = [](Source<T>& s) { return std::array{s.point3(), s.point3(), s.point3()}; };
    return each(columns<T, Vec3<T>, 3>(Family::random, draw), ours);
  });
  add(name + "plain", input_count, [peer] {
    const auto draw = [](Source<T>& s) {
      const auto point = [&s] { return G3<T>{s.number(), s.number(), s.number()}; };
      return std::array{point(), point(), point()};
    };
    return each(columns<T, G3<T>, 3>(Family::random, draw), peer);
  });
  within(name + "plumbline", name + "plain", 0);
}

template <class T>
std::array<G3<T>, 2> plain_basis(G3<T> normal) {
  const G3<T> n = glm::normalize(normal);
  const T sign = std::copysign(T{1}, n.z);
  const T a = -1 / (sign + n.z);
  const T b = n.x * n.y * a;
  return {{{1 + sign * n.x * n.x * a, sign * b, -sign * n.x}, {b, sign + n.y * n.y * a, -n.y}}};
}

template <class T>
std::array<glm::qua<T>, 2> plain_swing_twist(glm::qua<T> any_q, G3<T> any_axis) {
  const glm::qua<T> q = glm::normalize(any_q);
  const G3<T> axis = glm::normalize(any_axis);
  const auto twist = glm::normalize(glm::qua<T>(q.w, axis * glm::dot(G3<T>(q.x, q.y, q.z), axis)));
  return {q * glm::conjugate(twist), twist};
}

template <class T>
G3<T> plain_middle(G3<T> root, T a, T b, G3<T> target, G3<T> pole) {
  const G3<T> aim = glm::normalize(target - root);
  const G3<T> side = glm::normalize(pole - root - aim * glm::dot(pole - root, aim));
  const T d = glm::clamp(glm::distance(root, target), std::fabs(a - b), a + b);
  const T along = (d * d + a * a - b * b) / (2 * d);
  return root + aim * along + side * std::sqrt(std::max(T{0}, a * a - along * along));
}

template <class T>
void add_type() {
  compare<T>(
      "normalize_3d", [](auto a, auto, auto) { return normalize_3d(a); },
      [](auto a, auto, auto) { return glm::normalize(a); });
  compare<T>(
      "angle_between_3d", [](auto a, auto b, auto) { return angle_between_3d(a, b); },
      [](auto a, auto b, auto) {
        return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
      });
  compare<T>(
      "basis_3d", [](auto a, auto, auto) { return basis_3d(a); },
      [](auto a, auto, auto) { return plain_basis(a); });
  compare<T>(
      "triangle_normal_3d", [](auto a, auto b, auto c) { return triangle_normal_3d(a, b, c); },
      [](auto a, auto b, auto c) {
        const G3<T> normal = glm::cross(b - a, c - a);
        const T size = glm::length(normal);
        return glm::vec<4, T>(normal / size, size / 2);
      });
  compare<T>(
      "look_at", [](auto a, auto b, auto c) { return look_at(a, b, c); },
      [](auto a, auto b, auto c) { return glm::lookAtRH(a, b, c); });
  compare<T>(
      "quat_swing_twist",
      [](auto a, auto b, auto c) {
        return quat_swing_twist<T>({a.x, a.y, a.z, b.x}, c);
      },
      [](auto a, auto b, auto c) { return plain_swing_twist(glm::qua<T>(b.x, a), c); });
  compare<T>(
      "two_bone_ik", [](auto a, auto b, auto c) { return two_bone_ik(a, 12, 10, b, c); },
      [](auto a, auto b, auto c) { return plain_middle<T>(a, 12, 10, b, c); });
}

const Section section([] {
  add_type<float>();
  add_type<double>();
});

}  // namespace
}  // namespace plumbline::bench::directions
