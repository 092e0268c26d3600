// Our types as GLM's, in its default configuration.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <plumbline/types.hpp>
#include <vector>

namespace plumbline::bench {

template <class T>
glm::vec<3, T> to_glm(const Vec3<T>& v) {
  return {v.x, v.y, v.z};
}

template <class T>
glm::vec<4, T> to_glm(const Vec4<T>& v) {
  return {v.x, v.y, v.z, v.w};
}

template <class T>
glm::qua<T> to_glm(const Quat<T>& q) {
  return {q.w, q.x, q.y, q.z};
}

template <class T, std::size_t N>
auto to_glm(const Mat<T, N>& matrix) {
  constexpr int size = N;
  glm::mat<size, size, T> result{};
  for (int i = 0; i < size * size; ++i) {
    result[i % size][i / size] = matrix.rows[i / size][i % size];
  }
  return result;
}

template <class X>
auto to_glm(const std::vector<X>& all) {
  std::vector<decltype(to_glm(X{}))> result;
  result.reserve(all.size());
  for (const X& x : all) {
    result.push_back(to_glm(x));
  }
  return result;
}

}  // namespace plumbline::bench
