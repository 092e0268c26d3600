// What several bindings share: conversions between a library's hulls, triangles, flat shapes and
// matrices, and those of the operations.
#pragma once

#include <algorithm>
#include <plumbline/sdk.hpp>
#include <stdexcept>
#include <tuple>
#include <vector>

/// Between our rows and the matrix of a library that indexes by column first, in either direction.
template <class To, class From>
void copy_transposed(To& to, const From& from, int size) {
  for (int i = 0; i < size * size; ++i) {
    to[i / size][i % size] = from[i % size][i / size];
  }
}

/// A library's hull starts at any corner. Ours starts at the least one, by x and then y.
template <class T>
std::vector<plumbline::Vec2<T>> from_least_corner(std::vector<plumbline::Vec2<T>> hull) {
  const auto is_less = [](auto a, auto b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); };
  std::rotate(hull.begin(), std::min_element(hull.begin(), hull.end(), is_less), hull.end());
  return hull;
}

/// The polygon of an input, and then its holes.
template <class In>
auto rings_of(const In& in) {
  std::vector<decltype(in.polygon)> rings{in.polygon};
  if (in.holes) {
    rings.insert(rings.end(), in.holes->begin(), in.holes->end());
  }
  return rings;
}

/// For a library whose triangles hold points: the index of the first corner that is there.
template <class T>
int index_of(plumbline::Vec2<T> point, const plumbline::ops::Rings<T>& rings) {
  int index = 0;
  for (const auto& ring : rings) {
    for (const auto& corner : ring) {
      if (corner.x == point.x && corner.y == point.y) {
        return index;
      }
      ++index;
    }
  }
  throw std::runtime_error("a triangle has a corner that the polygon does not");
}

/// Declines the case unless a library of the plane can hold these points.
template <class T>
bool are_flat(const std::vector<plumbline::Vec3<T>>& points) {
  const bool flat = std::all_of(points.begin(), points.end(), [](auto p) { return p.z == 0; });
  if (!flat) {
    plumbline::decline("the shapes are not in the plane z = 0");
  }
  return flat;
}
