// The textbook's matrix palette and linear blend skinning.

#include <plumbline/operators.hpp>

#include "subjects/textbook/textbook.hpp"

namespace plumbline::subjects::published {
namespace {

/// The listing would stop with an error here.
template <class T>
const Mat4<T>& element(const std::vector<Mat4<T>>& matrices, int index) {
  if (index < 0 || static_cast<std::size_t>(index) >= matrices.size()) {
    throw Declined{"an index is out of range"};
  }
  return matrices[static_cast<std::size_t>(index)];
}

/// A matrix that the listing has not yet set is zero here.
template <class T>
ops::SkinPaletteOut<T> palette(const ops::SkinPaletteIn<T>& in) {
  std::vector<Mat4<T>> globals(in.locals.size());
  for (std::size_t i = 0; i < globals.size(); ++i) {
    globals[i] = in.parents[i] < 0 ? in.locals[i] : element(globals, in.parents[i]) * in.locals[i];
  }
  for (std::size_t i = 0; i < globals.size(); ++i) {
    globals[i] *= in.inverse_binds[i];
  }
  return {std::nullopt, globals};
}

template <class T>
void add_linear_part(Mat3<T>& sum, T weight, const Mat4<T>& matrix) {
  for (std::size_t i = 0; i < 9; ++i) {
    sum.rows[i / 3][i % 3] += weight * matrix.rows[i / 3][i % 3];
  }
}

template <class T>
Vec3<T> inverse_transpose_times(const Mat3<T>& matrix, Vec3<T> v) {
  const auto row = [&](int i) {
    return Vec3<T>{matrix.rows[i][0], matrix.rows[i][1], matrix.rows[i][2]};
  };
  const T determinant = dot(row(0), cross(row(1), row(2)));
  return {dot(cross(row(1), row(2)) / determinant, v), dot(cross(row(2), row(0)) / determinant, v),
          dot(cross(row(0), row(1)) / determinant, v)};
}

template <class T>
ops::SkinVertexOut<T> vertex(const ops::SkinVertexIn<T>& in) {
  const Vec4<T> bind{in.position.x, in.position.y, in.position.z, 1};
  Vec4<T> model{};
  Mat3<T> blended{};
  for (std::size_t i = 0; i < in.joints.size(); ++i) {
    const Mat4<T>& bone = element(in.palette, in.joints[i]);
    model += in.weights[i] * (bone * bind);
    add_linear_part(blended, in.weights[i], bone);
  }

  Mat3<T> linear{};
  add_linear_part(linear, T{1}, in.object_to_world);
  linear *= blended;

  const Vec4<T> world = in.object_to_world * model;
  const Vec3<T> normal = normalize(inverse_transpose_times(linear, in.normal));
  const Vec3<T> candidate = linear * Vec3<T>{in.tangent.x, in.tangent.y, in.tangent.z};
  const Vec3<T> tangent = normalize(candidate - normal * dot(normal, candidate));
  return {std::nullopt, Vec3<T>{world.x, world.y, world.z}, normal, tangent,
          cross(normal, tangent) * in.tangent.w};
}

template <class T>
void bind_skinning_in(InProcess& s) {
  s.bind<ops::SkinPalette, T>(palette<T>);
  s.bind<ops::SkinVertex, T>(vertex<T>);
}

}  // namespace

void bind_skinning(InProcess& subject) {
  bind_skinning_in<float>(subject);
  bind_skinning_in<double>(subject);
}

}  // namespace plumbline::subjects::published
