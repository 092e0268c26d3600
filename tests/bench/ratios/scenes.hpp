// Bodies, skeletons and meshes for the benchmarks. The same arguments give the same ones.
#pragma once

#include <algorithm>
#include <plumbline/batch.hpp>
#include <plumbline/math.hpp>

#include "tests/bench/ratios/inputs.hpp"

namespace plumbline::bench {

/// Uniform in the unit ball.
template <class T>
Vec3<T> in_ball(Source<T>& source) {
  Vec3<T> v{};
  while (dot(v, v) > 1 || dot(v, v) == 0) {
    v = source.point3() / 10;
  }
  return v;
}

/// Each touches the unit sphere, so none is redundant.
template <class T>
std::vector<Plane<T>> tangent_planes(Source<T>& source, std::size_t count) {
  std::vector<Plane<T>> planes(count);
  for (Plane<T>& plane : planes) {
    plane = {normalize(in_ball(source)), -1};
  }
  return planes;
}

/// By up to a radian.
template <class T>
Quat<T> turn(Source<T>& source) {
  const Vec3<T> axis = in_ball(source);
  return quat_from_axis_angle(axis, source.number() / 10).q;
}

template <class T>
Mat4<T> bone(Source<T>& source) {
  const Vec3<T> translation = source.point3();
  const Vec3<T> scale = Vec3<T>{1, 1, 1} + in_ball(source) / 5;
  return affine_compose_3d(translation, scale, turn(source));
}

/// Every vertex has four random bones with weights that sum to 1, and an orthonormal frame.
template <class T>
struct Mesh {
  static constexpr std::size_t influences = 4;

  Mesh(std::size_t vertices, std::size_t bones) : results(vertices) {
    Source<T> source(Family::random);
    object_to_world = bone(source);
    std::generate_n(std::back_inserter(palette), bones, [&] { return bone(source); });

    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
      positions.push_back(source.point3());
      normals.push_back(normalize(in_ball(source)));
      const Vec3<T> along = normalize(cross(normals.back(), in_ball(source)));
      tangents.push_back({along.x, along.y, along.z, source.pick(2) == 0 ? T{1} : T{-1}});

      T left = 1;
      for (std::size_t i = 1; i <= influences; ++i) {
        joints.push_back(static_cast<int>(source.pick(bones)));
        weights.push_back(i == influences ? left : left * std::abs(source.number()) / 11);
        left -= weights.back();
      }
    }
  }

  Kind skin() {
    return batch::skin_vertex(positions, normals, tangents, joints, weights, palette,
                              object_to_world, results);
  }

  [[nodiscard]] SkinnedVertex<T> skin_one(std::size_t i) const {
    return skin_vertex(positions[i], normals[i], tangents[i],
                       std::span(joints).subspan(influences * i, influences),
                       std::span(weights).subspan(influences * i, influences), palette,
                       object_to_world);
  }

  std::vector<Vec3<T>> positions, normals;
  std::vector<Vec4<T>> tangents;
  std::vector<int> joints;
  std::vector<T> weights;
  std::vector<Mat4<T>> palette;
  Mat4<T> object_to_world{};
  std::vector<SkinnedVertex<T>> results;
};

}  // namespace plumbline::bench
