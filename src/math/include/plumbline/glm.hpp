// GLM's vectors, quaternions and square matrices as arguments and results: see user_types.hpp.
//
// Lists may hold vectors, but not an aligned vec3, which is padded. They may hold quaternions if
// GLM stores w last, and never matrices.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <plumbline/user_types.hpp>

namespace plumbline {

template <class T, glm::qualifier Q>
struct UserType<glm::vec<2, T, Q>> : ByMembers<glm::vec<2, T, Q>, Vec2> {};

template <class T, glm::qualifier Q>
struct UserType<glm::vec<3, T, Q>> : ByMembers<glm::vec<3, T, Q>, Vec3> {};

template <class T, glm::qualifier Q>
struct UserType<glm::vec<4, T, Q>> : ByMembers<glm::vec<4, T, Q>, Vec4> {};

/// By name, since GLM's version and settings decide whether w is stored first or last.
template <class T, glm::qualifier Q>
struct UserType<glm::qua<T, Q>> : ByMembers<glm::qua<T, Q>, Quat> {};

/// GLM stores columns, so a list of its matrices cannot be used in place.
template <glm::length_t N, class T, glm::qualifier Q>
struct UserType<glm::mat<N, N, T, Q>> {
  using Value = Mat<T, static_cast<std::size_t>(N)>;

  static Value read(const glm::mat<N, N, T, Q>& matrix) {
    Value value;
    for (glm::length_t i = 0; i < N; ++i) {
      for (glm::length_t j = 0; j < N; ++j) {
        value.rows[i][j] = matrix[j][i];
      }
    }
    return value;
  }

  static glm::mat<N, N, T, Q> make(const Value& value) {
    glm::mat<N, N, T, Q> matrix;
    for (glm::length_t i = 0; i < N; ++i) {
      for (glm::length_t j = 0; j < N; ++j) {
        matrix[j][i] = value.rows[i][j];
      }
    }
    return matrix;
  }
};

}  // namespace plumbline
