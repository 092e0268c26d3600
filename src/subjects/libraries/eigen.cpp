// Binds Eigen's Geometry module, in float and double.
//
// It declines a zero determinant, a mirror to decompose, and the nearly parallel lines for which
// Eigen documents no crossing. The polynomial solver is left out, since it is among Eigen's
// unsupported modules.

#include <Eigen/Geometry>
#include <plumbline/sdk.hpp>

using namespace plumbline;

PLUMBLINE_CONVERT(Vec2<float>, Eigen::Vector2f, x(), y());
PLUMBLINE_CONVERT(Vec3<float>, Eigen::Vector3f, x(), y(), z());
PLUMBLINE_CONVERT(Vec4<float>, Eigen::Vector4f, x(), y(), z(), w());
PLUMBLINE_CONVERT(Quat<float>, Eigen::Quaternionf, x(), y(), z(), w());
PLUMBLINE_CONVERT(Vec2<double>, Eigen::Vector2d, x(), y());
PLUMBLINE_CONVERT(Vec3<double>, Eigen::Vector3d, x(), y(), z());
PLUMBLINE_CONVERT(Vec4<double>, Eigen::Vector4d, x(), y(), z(), w());
PLUMBLINE_CONVERT(Quat<double>, Eigen::Quaterniond, x(), y(), z(), w());

template <int N, class T, class Rows>
Eigen::Matrix<T, N, N> matrix_of(const Rows& rows) {
  return Eigen::Matrix<T, N, N>::NullaryExpr(
      [&](Eigen::Index i, Eigen::Index j) { return rows[i][j]; });
}

template <class Rows, class Matrix>
void fill_rows(Rows& rows, const Matrix& matrix) {
  for (Eigen::Index i = 0; i < matrix.size(); ++i) {
    rows[i / matrix.rows()][i % matrix.rows()] = matrix(i / matrix.rows(), i % matrix.rows());
  }
}

template <class T, std::size_t N>
struct PlumblineNative<Mat<T, N>> {
  static Eigen::Matrix<T, N, N> from(const Mat<T, N>& ours) { return matrix_of<N, T>(ours.rows); }
  static Mat<T, N> to(const Eigen::Matrix<T, N, N>& matrix) {
    Mat<T, N> ours;
    fill_rows(ours.rows, matrix);
    return ours;
  }
};

template <class T>
struct PlumblineNative<Plane<T>> {
  static Eigen::Hyperplane<T, 3> from(const Plane<T>& ours) {
    return {native(ours.normal), ours.d};
  }
};

template <class Vector>
Vec3<typename Vector::Scalar> ours(const Vector& v) {
  return PlumblineNative<Vec3<typename Vector::Scalar>>::to(v);
}

template <int N, class T>
ops::Rows<T> inverted(ops::Rows<T> rows) {
  const Eigen::Matrix<T, N, N> matrix = matrix_of<N, T>(rows);
  if (matrix.determinant() == 0) {
    decline("its own determinant is zero, and the inverse is then undefined");
  }
  fill_rows(rows, matrix.inverse().eval());
  return rows;
}

template <class T>
void bind_rotations(Bindings& s) {
  using Q = Eigen::Quaternion<T>;
  using Turn = Eigen::AngleAxis<T>;
  using V = Eigen::Matrix<T, 3, 1>;
  s.bind<ops::QuatFromAxisAngle, T>([](auto in) { return Q(Turn(in.angle, native(in.axis))); });
  s.bind<ops::QuatNormalize, T>([](auto in) { return native(in.q).normalized(); });
  s.bind<ops::QuatMultiply, T>([](auto in) { return native(in.a) * native(in.b); });
  s.bind<ops::QuatRotate, T>([](auto in) { return native(in.q) * native(in.v); });
  s.bind<ops::QuatSlerp, T>([](auto in) { return native(in.a).slerp(in.t, native(in.b)); });
  s.bind<ops::QuatBetween, T>(
      [](auto in) { return Q::FromTwoVectors(native(in.source), native(in.target)); },
      "FromTwoVectors");
  s.bind<ops::QuatToMatrix, T>([](auto in) { return native(in.q).toRotationMatrix(); });
  s.bind<ops::QuatFromMatrix, T>([](auto in) { return Q(native(in.matrix)); });
  s.bind<ops::QuatToAxisAngle, T>([](auto in) {
    const Turn turn(native(in.q));
    return ops::QuatToAxisAngle::Out<T>{{}, ours(turn.axis()), turn.angle()};
  });
  s.bind<ops::QuatFromEuler, T>([](auto in) {
    return Turn(in.angles.z, V::UnitZ()) * Turn(in.angles.y, V::UnitY()) *
           Turn(in.angles.x, V::UnitX());
  });
}

template <class T>
void bind_to_euler(Bindings& s) {
  using V = Eigen::Matrix<T, 3, 1>;

  // Eigen 5 deprecates eulerAngles, but programs still call it.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  s.bind<ops::QuatToEuler, T>(
      [](auto in) -> V { return native(in.q).toRotationMatrix().eulerAngles(2, 1, 0).reverse(); },
      "eulerAngles");
#pragma GCC diagnostic pop

#if EIGEN_MAJOR_VERSION >= 5
  s.bind<ops::QuatToEuler, T>(
      [](auto in) -> V {
        return native(in.q).toRotationMatrix().canonicalEulerAngles(2, 1, 0).reverse();
      },
      "canonicalEulerAngles");
#endif
}

template <class T>
void bind_transforms(Bindings& s) {
  using Affine2 = Eigen::Transform<T, 2, Eigen::Affine>;
  using Affine3 = Eigen::Transform<T, 3, Eigen::Affine>;
  s.bind<ops::AffineCompose2d, T>([](auto in) {
    return Affine2()
        .fromPositionOrientationScale(native(in.translation), in.angle, native(in.scale))
        .matrix();
  });
  s.bind<ops::AffineCompose3d, T>([](auto in) {
    return Affine3()
        .fromPositionOrientationScale(native(in.translation), native(in.rotation), native(in.scale))
        .matrix();
  });
  s.bind<ops::AffineDecompose3d, T>(
      [](auto in) {
        const Affine3 transform(native(in.matrix));
        if (transform.linear().determinant() < 0) {
          decline("a polar decomposition may put a mirror along any direction, not only an axis");
        }
        Eigen::Matrix<T, 3, 3> rotation, scaling;
        transform.computeRotationScaling(&rotation, &scaling);
        return ops::AffineDecompose3d::Out<T>{
            {},
            ours(transform.translation()),
            ours(scaling.diagonal()),
            PlumblineNative<Quat<T>>::to(Eigen::Quaternion<T>(rotation))};
      },
      "computeRotationScaling");

  s.bind<ops::Transform2d, T>([](auto in) { return (native(in.matrix) * native(in.v)).eval(); });
  s.bind<ops::Transform3d, T>([](auto in) { return (native(in.matrix) * native(in.v)).eval(); });
  s.bind<ops::PerspectiveDivide2d, T>([](auto in) { return native(in.v).hnormalized().eval(); });
  s.bind<ops::PerspectiveDivide3d, T>([](auto in) { return native(in.v).hnormalized().eval(); });
  s.bind<ops::MatrixInverse, T>([](const auto& in) {
    return in.matrix.size() == 3 ? inverted<3>(in.matrix) : inverted<4>(in.matrix);
  });
}

template <class T>
Eigen::Matrix<T, 2, 1> crossing(const Eigen::Hyperplane<T, 2>& one,
                                const Eigen::Hyperplane<T, 2>& two) {
  const T sine = one.normal().x() * two.normal().y() - one.normal().y() * two.normal().x();
  if (std::abs(sine) <= Eigen::NumTraits<T>::dummy_precision()) {
    decline("for nearly parallel lines it returns any point of the first, as documented");
  }
  return one.intersection(two);
}

template <class T>
void bind_geometry(Bindings& s) {
  using Line2 = Eigen::Hyperplane<T, 2>;
  s.bind<ops::LineIntersect2d, T>([](auto in) {
    const auto line = [](auto o, auto d) {
      return Line2(Eigen::ParametrizedLine<T, 2>(native(o), native(d)));
    };
    return crossing(line(in.o1, in.d1), line(in.o2, in.d2));
  });
  s.bind<ops::LineIntersectPoints2d, T>([](auto in) {
    return crossing(Line2::Through(native(in.p1), native(in.p2)),
                    Line2::Through(native(in.q1), native(in.q2)));
  });
  s.bind<ops::LinePlane3d, T>([](auto in) {
    const Eigen::ParametrizedLine<T, 3> line(native(in.o), native(in.d));
    return ops::LinePlane3d::Out<T>{{},
                                    line.intersectionParameter(native(in.plane)),
                                    ours(line.intersectionPoint(native(in.plane)))};
  });
  s.bind<ops::PlanePoint, T>(
      [](auto in) { return native(in.plane).projection(Eigen::Matrix<T, 3, 1>::Zero()); });
}

template <class T>
void bind_directions(Bindings& s) {
  using V = Eigen::Matrix<T, 3, 1>;
  s.bind<ops::Normalize3d, T>([](auto in) { return native(in.v).normalized(); }, "normalized");
  s.bind<ops::Normalize3d, T>([](auto in) { return native(in.v).stableNormalized(); },
                              "stableNormalized");
  s.bind<ops::Basis3d, T>(
      [](auto in) {
        const V tangent = native(in.normal).unitOrthogonal();
        return ops::Basis3d::Out<T>{{}, ours(tangent), ours(native(in.normal).cross(tangent))};
      },
      "unitOrthogonal");

  // Its normal is on the side from which the three points run clockwise.
  s.bind<ops::TriangleNormal3d, T>(
      [](auto in) -> V {
        return Eigen::Hyperplane<T, 3>::Through(native(in.a), native(in.c), native(in.b)).normal();
      },
      "Hyperplane::Through");
}

template <class T>
void bind_all(Bindings& s) {
  bind_rotations<T>(s);
  bind_to_euler<T>(s);
  bind_transforms<T>(s);
  bind_geometry<T>(s);
  bind_directions<T>(s);
}

PLUMBLINE_SUBJECT(eigen) {
#if EIGEN_MAJOR_VERSION >= 5  // From 5.0.0 on, the "world" number stays 3 and is left out.
  eigen.version(EIGEN_MAJOR_VERSION, EIGEN_MINOR_VERSION, EIGEN_PATCH_VERSION);
#else
  eigen.version(EIGEN_WORLD_VERSION, EIGEN_MAJOR_VERSION, EIGEN_MINOR_VERSION);
#endif
  eigen.assume_unit();
  bind_all<float>(eigen);
  bind_all<double>(eigen);
}
