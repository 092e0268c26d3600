// What the functions that return a rotation share.
#pragma once

#include <array>
#include <plumbline/types.hpp>

#include "math/exact/working.hpp"

namespace plumbline::rotation {

template <class T>
std::array<double, 3> components(Vec3<T> v) {
  return {v.x, v.y, v.z};
}

template <class T>
std::array<double, 4> components(Quat<T> q) {
  return {q.x, q.y, q.z, q.w};
}

template <class T, class N>
T narrowed(const N& x) {
  return exact::plus_zero(static_cast<T>(exact::leading(x)));
}

template <class T, class N>
Quat<T> narrowed(const std::array<N, 4>& q) {
  return {narrowed<T>(q[0]), narrowed<T>(q[1]), narrowed<T>(q[2]), narrowed<T>(q[3])};
}

/// A symmetric matrix that is 4 q q^T for the rotation q. For any other matrix its dominant
/// eigenvector is the nearest rotation.
template <class N>
std::array<std::array<N, 4>, 4> outer_product_of(const std::array<N, 9>& entries) {
  const auto m = [&](std::size_t row, std::size_t column) { return entries[3 * row + column]; };
  const N scale = exact::square_root(exact::dot(entries, entries) / exact::as<N>(3));

  const N xy = m(0, 1) + m(1, 0);
  const N xz = m(0, 2) + m(2, 0);
  const N yz = m(1, 2) + m(2, 1);
  const N xw = m(2, 1) - m(1, 2);
  const N yw = m(0, 2) - m(2, 0);
  const N zw = m(1, 0) - m(0, 1);
  return {{{scale + m(0, 0) - m(1, 1) - m(2, 2), xy, xz, xw},
           {xy, scale - m(0, 0) + m(1, 1) - m(2, 2), yz, yw},
           {xz, yz, scale - m(0, 0) - m(1, 1) + m(2, 2), zw},
           {xw, yw, zw, scale + m(0, 0) + m(1, 1) + m(2, 2)}}};
}

/// The unit quaternion, with w >= 0, of a matrix given by rows. Its squares must be in range.
template <class N>
std::array<N, 4> nearest(const std::array<N, 9>& entries) {
  // Every row is a multiple of q, and the one with the largest diagonal is never short.
  const auto outer = outer_product_of(entries);
  std::size_t best = 0;
  for (std::size_t i = 1; i < 4; ++i) {
    best = exact::leading(outer[i][i]) > exact::leading(outer[best][best]) ? i : best;
  }

  // One step of power iteration squares the effect of the matrix's own rounding.
  std::array<N, 4> q{};
  for (std::size_t i = 0; i < 4; ++i) {
    q[i] = exact::dot(outer[i], outer[best]);
  }
  const N size = exact::length(q);
  return exact::divided(q, exact::leading(q[3]) < 0 ? -size : size);
}

}  // namespace plumbline::rotation
