// The inputs of the everyday calls, and their inexact peers: GLM's function where it has one, and
// otherwise the usual formula in GLM's types.
#pragma once

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>
#include <glm/gtx/matrix_decompose.hpp>
#include <glm/gtx/quaternion.hpp>

#include "tests/bench/ratios/scenes.hpp"
#include "tests/bench/ratios/to_glm.hpp"

namespace plumbline::bench::everyday {

template <class T>
using G3 = glm::vec<3, T>;

template <class T>
struct Hit {
  bool found;
  T t, u, v;
};

template <class T>
Hit<T> plain_triangle(G3<T> o, G3<T> d, G3<T> a, G3<T> b, G3<T> c) {
  glm::vec<2, T> uv{};
  T t = 0;
  const bool found = glm::intersectRayTriangle(o, d, a, b, c, uv, t) && t >= 0;
  return {found, t, uv.x, uv.y};
}

template <class T>
struct Span {
  bool found;
  T enter, exit;
};

/// The slab test, with no branch.
template <class T>
Span<T> plain_box(G3<T> o, G3<T> d, G3<T> min, G3<T> max) {
  const G3<T> inverse = T{1} / d;
  const G3<T> first = (min - o) * inverse;
  const G3<T> second = (max - o) * inverse;
  const G3<T> near = glm::min(first, second);
  const G3<T> far = glm::max(first, second);
  const T enter = glm::max(glm::max(near.x, near.y), glm::max(near.z, T{0}));
  const T exit = glm::min(far.x, glm::min(far.y, far.z));
  return {enter <= exit, enter, exit};
}

/// GLM is spared the work of normalising: every ray here has a direction of unit length.
template <class T>
std::pair<bool, T> plain_sphere(G3<T> o, G3<T> d, G3<T> center, T radius) {
  T t = 0;
  const bool found = glm::intersectRaySphere(o, d, center, radius * radius, t);
  return {found, t};
}

template <class T>
std::array<G3<T>, 2> plain_bezier(G3<T> p0, G3<T> p1, G3<T> p2, G3<T> p3, T t) {
  const T s = 1 - t;
  return {s * s * s * p0 + 3 * s * s * t * p1 + 3 * s * t * t * p2 + t * t * t * p3,
          3 * s * s * (p1 - p0) + 6 * s * t * (p2 - p1) + 3 * t * t * (p3 - p2)};
}

/// With no product of matrices, which would be slower.
template <class T>
glm::mat<4, 4, T> plain_compose(G3<T> translation, G3<T> scale, glm::qua<T> rotation) {
  const auto turn = glm::mat3_cast(rotation);
  return {{turn[0] * scale.x, 0}, {turn[1] * scale.y, 0}, {turn[2] * scale.z, 0}, {translation, 1}};
}

template <class T>
auto plain_decompose(const glm::mat<4, 4, T>& matrix) {
  std::tuple<G3<T>, glm::qua<T>, G3<T>, G3<T>, glm::vec<4, T>> parts{};
  std::apply([&](auto&... part) { glm::decompose(matrix, part...); }, parts);
  return parts;
}

template <class T>
Quat<T> any_quaternion(Source<T>& s) {
  return {s.number(), s.number(), s.number(), s.number()};
}

template <class T>
Quat<T> any_rotation(Source<T>& s) {
  return quat_normalize(any_quaternion(s)).q;
}

template <class T>
Vec3<T> any_direction(Source<T>& s) {
  return normalize(in_ball(s));
}

template <class T>
T any_share(Source<T>& s) {
  return std::abs(s.number()) / 10;
}

/// Shapes about `center`, each within `size` of it along an axis.
template <class T>
struct Shapes {
  static auto triangle(Source<T>& s, Vec3<T> center, T size) {
    const auto corner = [&] { return center + s.point3() * (size / 10); };
    return std::tuple{corner(), corner(), corner()};
  }

  static auto box(Source<T>& s, Vec3<T> center, T size) {
    const Vec3<T> half = Vec3<T>{any_share(s), any_share(s), any_share(s)} * size;
    return std::tuple{center - half, center + half};
  }

  static auto sphere(Source<T>& s, Vec3<T> center, T size) {
    return std::tuple{center, any_share(s) * size};
  }
};

template <class X>
auto for_glm(const X& x) {
  if constexpr (std::is_floating_point_v<X>) {
    return x;
  } else {
    return to_glm(x);
  }
}

template <class T, class Draw>
auto drawn(std::size_t count, Draw draw) {
  Source<T> source(Family::random);
  std::vector<decltype(draw(source))> cases(count);
  std::generate(cases.begin(), cases.end(), [&] { return draw(source); });
  return cases;
}

/// Each case's arguments, passed through `convert`, as one vector for each argument.
template <class... Arguments, class Convert>
auto by_argument(const std::vector<std::tuple<Arguments...>>& cases, const Convert& convert) {
  std::tuple<std::vector<decltype(convert(Arguments{}))>...> all;
  for (const auto& one : cases) {
    std::apply(
        [&](auto&... column) {
          std::apply([&](const auto&... x) { (column.push_back(convert(x)), ...); }, one);
        },
        all);
  }
  return all;
}

/// A pass that calls `function` on each case, with all of it inlined that can be.
template <class Function, class... Arguments>
class Loop {
 public:
  Loop(Function function, std::tuple<std::vector<Arguments>...> inputs)
      : function_(function), inputs_(std::move(inputs)), results_(std::get<0>(inputs_).size()) {}

  void operator()() { run(function_); }

  [[gnu::flatten]] void run(const Function& function) {
    std::apply([&](const auto&... column) { fill(function, column.data()...); }, inputs_);
  }

 private:
  /// A copy of the function, so that the compiler need not read its ray again after every store.
  /// Each result is made in its place.
  void fill(Function function, const Arguments*... column) {
    for (std::size_t i = 0; Result & result : results_) {
      new (&result) Result(function(column[i]...));
      ++i;
    }
  }

  using Result = std::invoke_result_t<Function, Arguments...>;

  Function function_;
  std::tuple<std::vector<Arguments>...> inputs_;
  std::vector<Result> results_;
};

}  // namespace plumbline::bench::everyday
