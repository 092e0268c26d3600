// Quaternions, matrices, curves and skeletons.
#pragma once

#include "vectors.hpp"

namespace plumbline::sound {

template <class T>
Vec3<T> vector_part(Quat<T> q) {
  return {q.x, q.y, q.z};
}

template <class T>
Quat<T> blended(Quat<T> a, T of_a, Quat<T> b, T of_b) {
  return {a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
          a.w * of_a + b.w * of_b};
}

template <class T>
T magnitude(Quat<T> q) {
  return std::hypot(magnitude(vector_part(q)), q.w);
}

template <class T>
Quat<T> at_unit_length(Quat<T> q) {
  return blended<T>(q, 1 / magnitude(q), {}, 0);
}

template <class T>
Quat<T> about(Vec3<T> axis, T angle) {
  const Vec3<T> v = scaled(axis, std::sin(angle / 2));
  return {v.x, v.y, v.z, std::cos(angle / 2)};
}

template <class T>
Quat<T> product(Quat<T> a, Quat<T> b) {
  return {
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

template <class T>
Vec3<T> turned(Quat<T> q, Vec3<T> v) {
  return along(v, outer(vector_part(q), along(outer(vector_part(q), v), v, q.w)), T{2});
}

/// The arc comes from the chords, which keep their digits where an arc cosine does not.
template <class T>
Quat<T> slerp(const ops::SlerpIn<T>& in) {
  const T side = inner(vector_part(in.a), vector_part(in.b)) + in.a.w * in.b.w < 0 ? -1 : 1;
  const T arc = 2 * std::atan2(magnitude(blended<T>(in.a, 1, in.b, -side)),
                               magnitude(blended<T>(in.a, 1, in.b, side)));
  return arc == 0 ? in.a
                  : blended(in.a, std::sin((1 - in.t) * arc) / std::sin(arc), in.b,
                            side * std::sin(in.t * arc) / std::sin(arc));
}

/// The sum and the difference of the unit vectors give the half angle. The axis is made
/// perpendicular to the source by the sum too, which is exact where the vectors are opposite.
template <class T>
Quat<T> turn_between(const ops::BetweenIn<T>& in) {
  const Vec3<T> a = direction_of(in.source);
  const Vec3<T> b = direction_of(in.target);
  const Vec3<T> sum = along(a, b, T{1});
  const Vec3<T> difference = minus(b, a);
  Vec3<T> axis = outer(a, inner(a, b) < 0 ? sum : difference);
  axis = along(axis, a, -inner(axis, a));
  if (magnitude(axis) == 0) {
    axis = outer(a, std::fabs(a.x) < std::fabs(a.y) ? Vec3<T>{1, 0, 0} : Vec3<T>{0, 1, 0});
  }
  return about(direction_of(axis), 2 * std::atan2(magnitude(difference), magnitude(sum)));
}

template <class T>
Mat3<T> matrix_of(Quat<T> q) {
  const Vec3<T> x = turned<T>(q, {1, 0, 0});
  const Vec3<T> y = turned<T>(q, {0, 1, 0});
  const Vec3<T> z = turned<T>(q, {0, 0, 1});
  return {{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}};
}

/// Shepperd's method: of the four multiples of the quaternion, take the longest.
template <class T>
Quat<T> quaternion_of(const Mat3<T>& matrix) {
  const auto& m = matrix.rows;
  const T trace = m[0][0] + m[1][1] + m[2][2];
  const Vec3<T> twist{m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1]};
  const std::array<Quat<T>, 4> multiples{{
      {1 + 2 * m[0][0] - trace, m[0][1] + m[1][0], m[0][2] + m[2][0], twist.x},
      {m[0][1] + m[1][0], 1 + 2 * m[1][1] - trace, m[1][2] + m[2][1], twist.y},
      {m[0][2] + m[2][0], m[1][2] + m[2][1], 1 + 2 * m[2][2] - trace, twist.z},
      {twist.x, twist.y, twist.z, 1 + trace},
  }};
  const auto shorter = [](Quat<T> a, Quat<T> b) { return magnitude(a) < magnitude(b); };
  return at_unit_length(*std::max_element(multiples.begin(), multiples.end(), shorter));
}

template <class T>
ops::AxisAngleOut<T> axis_and_angle(const ops::NormalizeIn<T>& in) {
  const T sine = magnitude(vector_part(in.q));
  return {Kind::ok, sine == 0 ? Vec3<T>{1, 0, 0} : direction_of(vector_part(in.q)),
          2 * std::atan2(sine, in.q.w)};
}

/// From the half sum and the half difference of the outer angles, which gimbal lock does not spoil.
template <class T>
Vec3<T> euler_angles(const ops::NormalizeIn<T>& in) {
  const auto [x, y, z, w] = in.q;
  const T sum = std::atan2(z + x, w - y);
  const T difference = std::atan2(z - x, w + y);
  const T tilt = 2 * std::atan2(std::hypot(z - x, w + y), std::hypot(z + x, w - y));
  return {sum - difference, tilt - std::acos(T{0}), sum + difference};
}

template <class T>
Mat4<T> composed(const ops::Compose3dIn<T>& in) {
  const Mat3<T> rotation = matrix_of(in.rotation);
  Mat4<T> matrix{};
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      matrix.rows[i][j] = rotation.rows[i][j] * axes_of(in.scale)[j];
    }
    matrix.rows[i][3] = axes_of(in.translation)[i];
  }
  matrix.rows[3][3] = 1;
  return matrix;
}

template <class T>
Mat4<T> product(const Mat4<T>& a, const Mat4<T>& b) {
  Mat4<T> result{};
  for (std::size_t cell = 0; cell < 16; ++cell) {
    for (std::size_t k = 0; k < 4; ++k) {
      result.rows[cell / 4][cell % 4] += a.rows[cell / 4][k] * b.rows[k][cell % 4];
    }
  }
  return result;
}

template <class T>
Vec4<T> transformed(const Mat4<T>& matrix, Vec4<T> v) {
  const auto row = [&](std::size_t i) {
    const auto& m = matrix.rows[i];
    return m[0] * v.x + m[1] * v.y + m[2] * v.z + m[3] * v.w;
  };
  return {row(0), row(1), row(2), row(3)};
}

template <class T>
std::optional<ops::Rows<T>> inverse(const ops::InverseIn<T>& in) {
  ops::Rows<T> rows = in.matrix;
  const std::size_t size = rows.size();
  for (std::size_t i = 0; i < size; ++i) {
    rows[i].resize(2 * size);
    rows[i][size + i] = 1;
  }
  if (!solve(rows)) {
    return {};
  }
  for (std::vector<T>& row : rows) {
    row.erase(row.begin(), row.begin() + static_cast<std::ptrdiff_t>(size));
  }
  return rows;
}

template <class T>
ops::BezierOut<T> de_casteljau(const ops::BezierIn<T>& in) {
  const auto blend = [&](T a, T b) { return (1 - in.t) * a + in.t * b; };
  std::vector<T> point;
  std::vector<T> derivative;
  for (std::size_t i = 0; i < in.p0.size(); ++i) {
    const T left = blend(blend(in.p0[i], in.p1[i]), blend(in.p1[i], in.p2[i]));
    const T right = blend(blend(in.p1[i], in.p2[i]), blend(in.p2[i], in.p3[i]));
    point.push_back(blend(left, right));
    derivative.push_back(3 * (right - left));
  }
  return {point, derivative};
}

template <class T>
ops::SkinPaletteOut<T> palette_of(const ops::SkinPaletteIn<T>& in) {
  std::vector<Mat4<T>> palette = in.inverse_binds;
  for (std::size_t joint = 0; joint < palette.size(); ++joint) {
    for (auto above = static_cast<int>(joint); above >= 0; above = in.parents[above]) {
      palette[joint] = product(in.locals[above], palette[joint]);
    }
  }
  return {Kind::ok, palette};
}

/// Only the position, as a vertex shader blends it.
template <class T>
ops::SkinVertexOut<T> skinned(const ops::SkinVertexIn<T>& in) {
  Vec3<T> sum{};
  for (std::size_t k = 0; k < in.joints.size(); ++k) {
    const Vec4<T> p =
        transformed<T>(in.palette[in.joints[k]], {in.position.x, in.position.y, in.position.z, 1});
    sum = along(sum, {p.x, p.y, p.z}, in.weights[k]);
  }
  const Vec4<T> p = transformed<T>(in.object_to_world, {sum.x, sum.y, sum.z, 1});
  return {{}, Vec3<T>{p.x, p.y, p.z}};
}

template <class T>
void bind_motion(Bindings& subject) {
  subject.bind<ops::MatrixInverse, T>(inverse<T>);
  subject.bind<ops::QuatFromAxisAngle, T>([](auto in) { return about(in.axis, in.angle); });
  subject.bind<ops::QuatNormalize, T>([](auto in) { return at_unit_length(in.q); });
  subject.bind<ops::QuatMultiply, T>([](auto in) { return product(in.a, in.b); });
  subject.bind<ops::QuatRotate, T>([](auto in) { return turned(in.q, in.v); });
  subject.bind<ops::QuatSlerp, T>(slerp<T>);
  subject.bind<ops::QuatBetween, T>(turn_between<T>);
  subject.bind<ops::QuatToMatrix, T>([](auto in) { return matrix_of(in.q); });
  subject.bind<ops::QuatFromMatrix, T>([](auto in) { return quaternion_of(in.matrix); });
  subject.bind<ops::QuatToAxisAngle, T>(axis_and_angle<T>);
  subject.bind<ops::QuatFromEuler, T>([](auto in) {
    const auto [x, y, z] = in.angles;
    return product(about<T>({0, 0, 1}, z), product(about<T>({0, 1, 0}, y), about<T>({1, 0, 0}, x)));
  });
  subject.bind<ops::QuatToEuler, T>(euler_angles<T>);
  subject.bind<ops::AffineCompose3d, T>(composed<T>);
  subject.bind<ops::Transform3d, T>([](auto in) { return transformed(in.matrix, in.v); });
  subject.bind<ops::BezierCubic, T>(de_casteljau<T>);
  subject.bind<ops::SkinPalette, T>(palette_of<T>);
  subject.bind<ops::SkinVertex, T>(skinned<T>);
}

}  // namespace plumbline::sound
