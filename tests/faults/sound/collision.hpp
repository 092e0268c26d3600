// Circles and spheres through points, and triangles and boxes that may meet.
#pragma once

#include <vector>

#include "vectors.hpp"

namespace plumbline::sound::collision {

/// a b - c d by Kahan's method, which keeps its digits where the products cancel.
template <class T>
T products_apart(T a, T b, T c, T d) {
  const T second = c * d;
  return std::fma(a, b, -second) - std::fma(c, d, -second);
}

/// Bareiss's elimination with partial pivoting. It is as stable as Gauss's, and its divisions are
/// exact on whole numbers.
template <class T, std::size_t N>
T determinant(std::array<std::array<T, N>, N> rows) {
  T sign = 1;
  T divisor = 1;
  for (std::size_t k = 0; k < N; ++k) {
    for (std::size_t i = k + 1; i < N; ++i) {
      if (std::fabs(rows[i][k]) > std::fabs(rows[k][k])) {
        std::swap(rows[i], rows[k]);
        sign = -sign;
      }
    }
    if (rows[k][k] == 0) {
      return 0;
    }
    for (std::size_t i = k + 1; i < N; ++i) {
      for (std::size_t j = k + 1; j < N; ++j) {
        rows[i][j] = products_apart(rows[k][k], rows[i][j], rows[i][k], rows[k][j]) / divisor;
      }
    }
    divisor = rows[k][k];
  }
  return sign * divisor;
}

/// Of the rows (p, |p|^2). The steps are scaled to about 1, so that no product leaves the range.
template <class T, std::size_t N>
T lifted_determinant(const std::array<Vec3<T>, N>& steps) {
  T size = 0;
  for (const Vec3<T>& step : steps) {
    size = std::max(size, magnitude(step));
  }
  int exponent = 0;
  std::frexp(size, &exponent);

  std::array<std::array<T, N>, N> rows{};
  for (std::size_t i = 0; i < N; ++i) {
    const Vec3<T> step = scaled(steps[i], std::ldexp(T{1}, -exponent));
    std::copy_n(axes_of(step).begin(), N - 1, rows[i].begin());
    rows[i].back() = inner(step, step);
  }
  return determinant(rows);
}

template <class T>
T incircle(const ops::IncircleIn<T>& in) {
  const auto step = [&](Vec2<T> p) { return Vec3<T>{p.x - in.d.x, p.y - in.d.y, 0}; };
  return lifted_determinant<T, 3>({step(in.a), step(in.b), step(in.c)});
}

template <class T>
T insphere(const ops::InsphereIn<T>& in) {
  return -lifted_determinant<T, 4>(
      {minus(in.a, in.e), minus(in.b, in.e), minus(in.c, in.e), minus(in.d, in.e)});
}

template <class T>
Vec3<T> across(Vec3<T> a, Vec3<T> b) {
  return {products_apart(a.y, b.z, a.z, b.y), products_apart(a.z, b.x, a.x, b.z),
          products_apart(a.x, b.y, a.y, b.x)};
}

/// Whether the cross product of any two directions is an axis that `separates`. The coordinate axes
/// are added to them, for flat shapes. Whatever rounding does to an axis, a gap along it is real.
template <class T, class Separates>
bool is_parted(std::vector<Vec3<T>> directions, Separates separates) {
  directions.insert(directions.end(), {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
  for (std::size_t j = 0; j < directions.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      if (separates(across(directions[i], directions[j]))) {
        return true;
      }
    }
  }
  return false;
}

template <class T>
std::pair<T, T> shadow(Vec3<T> axis, Vec3<T> a, Vec3<T> b, Vec3<T> c) {
  return std::minmax({inner(axis, a), inner(axis, b), inner(axis, c)});
}

template <class T>
bool triangles_meet(const ops::TrianglesIn<T>& in) {
  const auto from_a1 = [&](Vec3<T> p) { return minus(p, in.a1); };
  const auto separates = [&](Vec3<T> axis) {
    const auto one = shadow(axis, {}, from_a1(in.b1), from_a1(in.c1));
    const auto two = shadow(axis, from_a1(in.a2), from_a1(in.b2), from_a1(in.c2));
    return one.first > two.second || two.first > one.second;
  };
  return !is_parted<T>({minus(in.b1, in.a1), minus(in.c1, in.b1), minus(in.a1, in.c1),
                        minus(in.b2, in.a2), minus(in.c2, in.b2), minus(in.a2, in.c2)},
                       separates);
}

/// Akenine-Moller's 13 axes, about the box's centre.
template <class T>
bool triangle_meets_box(const ops::TriangleBoxIn<T>& in) {
  const Vec3<T> half = scaled(minus(in.max, in.min), T{0.5});
  const Vec3<T> centre = along(in.min, half, T{1});
  const auto separates = [&](Vec3<T> axis) {
    const T reach = inner(half, {std::fabs(axis.x), std::fabs(axis.y), std::fabs(axis.z)});
    const auto own = shadow(axis, minus(in.a, centre), minus(in.b, centre), minus(in.c, centre));
    return own.first > reach || own.second < -reach;
  };
  return !is_parted<T>({minus(in.b, in.a), minus(in.c, in.b), minus(in.a, in.c)}, separates);
}

/// A box as most code keeps it: unit axes, which it takes to be orthogonal, and half sizes.
template <class T>
struct OrientedBox {
  explicit OrientedBox(const std::array<Vec3<T>, 3>& half_edges) {
    for (std::size_t i = 0; i < 3; ++i) {
      sizes[i] = std::sqrt(inner(half_edges[i], half_edges[i]));
      const Vec3<T> normal = outer(half_edges[(i + 1) % 3], half_edges[(i + 2) % 3]);
      axes[i] = direction_of(sizes[i] != 0 ? half_edges[i] : normal);
    }
  }

  [[nodiscard]] T reach(Vec3<T> axis) const {
    return sizes[0] * std::fabs(inner(axis, axes[0])) + sizes[1] * std::fabs(inner(axis, axes[1])) +
           sizes[2] * std::fabs(inner(axis, axes[2]));
  }

  std::array<Vec3<T>, 3> axes{};
  std::array<T, 3> sizes{};
};

/// Gottschalk's 15 axes, each computed once.
template <class T>
bool boxes_meet(const ops::BoxesIn<T>& in) {
  const OrientedBox<T> one(in.axes1);
  const OrientedBox<T> two(in.axes2);
  const auto apart = [&](Vec3<T> axis) {
    return std::fabs(inner(axis, minus(in.center2, in.center1)));
  };

  for (std::size_t i = 0; i < 3; ++i) {
    if (apart(one.axes[i]) > one.sizes[i] + two.reach(one.axes[i]) ||
        apart(two.axes[i]) > two.sizes[i] + one.reach(two.axes[i])) {
      return false;
    }
    for (const Vec3<T> other : two.axes) {
      const Vec3<T> axis = across(one.axes[i], other);
      if (apart(axis) > one.reach(axis) + two.reach(axis)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace plumbline::sound::collision

namespace plumbline::sound {

template <class T>
void bind_collision(Bindings& subject) {
  subject.bind<ops::Incircle2d, T>(collision::incircle<T>);
  subject.bind<ops::Insphere3d, T>(collision::insphere<T>);
  subject.bind<ops::TriangleTriangle3d, T>(collision::triangles_meet<T>);
  subject.bind<ops::TriangleBox3d, T>(collision::triangle_meets_box<T>);
  subject.bind<ops::BoxBox3d, T>(collision::boxes_meet<T>);
}

}  // namespace plumbline::sound
