// What every operation's definition uses: exact vectors from inputs, sizes, and common regime
// helpers.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <plumbline/bounds.hpp>

#include "check/draw/draw.hpp"
#include "check/model/definition.hpp"
#include "check/model/whole_numbers.hpp"
#include "oracle/linear.hpp"

namespace plumbline::properties {

using namespace check;
using oracle::Ball;
using oracle::Exact;
using oracle::Ratio;
using oracle::Vector;

/// What an invariant gives. It is empty if the reply lacks the outputs that the invariant needs.
using Measured = std::optional<Residual>;

inline constexpr Number pi = std::numbers::pi_v<Number>;

inline constexpr Interval zero_to_one{0, 1};
inline constexpr Interval not_negative{.low = 0};

inline constexpr InputClass zero_vector{"zero_vector", "a zero vector"};

inline Vector<2> exact(V2 v) { return {v.x, v.y}; }
inline Vector<3> exact(V3 v) { return {v.x, v.y, v.z}; }
inline Vector<4> exact(Q q) { return {q.x, q.y, q.z, q.w}; }
inline Vector<4> exact(Plane<Number> p) { return {p.normal.x, p.normal.y, p.normal.z, p.d}; }

inline V3 approximate(const Vector<3>& v) {
  return {v[0].approximate(), v[1].approximate(), v[2].approximate()};
}
inline Q approximate(const Vector<4>& q) {
  return {q[0].approximate(), q[1].approximate(), q[2].approximate(), q[3].approximate()};
}

inline std::array<Number, 2> components(V2 v) { return {v.x, v.y}; }
inline std::array<Number, 3> components(V3 v) { return {v.x, v.y, v.z}; }
inline std::array<Number, 4> components(Vec4<Number> v) { return {v.x, v.y, v.z, v.w}; }

/// The Vec2, Vec3 or Vec4 with these components.
template <class X, std::size_t N>
auto vector_of(const std::array<X, N>& v) {
  if constexpr (N == 2) {
    return Vec2<X>{v[0], v[1]};
  } else if constexpr (N == 3) {
    return Vec3<X>{v[0], v[1], v[2]};
  } else {
    return Vec4<X>{v[0], v[1], v[2], v[3]};
  }
}

/// The largest magnitude of a component.
template <std::size_t N>
Number size_of(const Vector<N>& v) {
  Number size = 0;
  for (const Exact& component : v) {
    size = std::max(size, std::fabs(component.approximate()));
  }
  return size;
}

inline Number size_of(V2 v) { return std::max(std::fabs(v.x), std::fabs(v.y)); }
inline Number size_of(V3 v) { return std::max(size_of(V2{v.x, v.y}), std::fabs(v.z)); }

/// The size of the step between each two of the points.
template <class V>
std::vector<Number> sides_of(std::initializer_list<V> points) {
  std::vector<Number> sides;
  for (const V* p = points.begin(); p != points.end(); ++p) {
    for (const V* q = points.begin(); q != p; ++q) {
      sides.push_back(size_of(*p - *q));
    }
  }
  return sides;
}

/// Whether a quotient by `x` is exact.
inline bool is_power_of_two(Number x) { return x != 0 && std::fabs(x) == std::exp2(std::logb(x)); }

/// Two outputs agree if either is left out.
template <class X>
bool agree(const std::optional<X>& a, const std::optional<X>& b) {
  return !a || !b || *a == *b;
}

/// A residual that must be zero. `scale` only gives the error a size.
inline Residual exactly(Number error, Number scale) { return {std::fabs(error), scale, 0}; }

/// Makes one case in four use small whole numbers, as the Generator does by itself for a regime
/// that is named for a class.
inline void sometimes_whole(Draw& draw) {
  if (draw.one_in(4)) {
    draw.use_whole_numbers(draw.pick({1, 4}));
  }
}

/// A power of two by which a shape may be smaller than its distance, so that both the world and the
/// type's digits still hold it.
inline Number remoteness(Draw& draw) {
  int most = digits_of(draw.type()) - 5;
  if (!draw.world().is_full()) {
    most = std::min(most, std::ilogb(draw.world().max / draw.world().min) - 6);
  }
  return std::scalbn(1.0L, draw.integer(std::min(4, most), most));
}

}  // namespace plumbline::properties
