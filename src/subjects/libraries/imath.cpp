// Binds Imath, in float and double. Its matrices act on row vectors, its quaternions take w first,
// and a plane is n.x = d.
//
// Where a ray's test returns a point, the binding computes that point's t in long double.

#include <ImathBoxAlgo.h>
#include <ImathEuler.h>
#include <ImathLineAlgo.h>
#include <ImathMatrixAlgo.h>
#include <ImathPlane.h>
#include <ImathRoots.h>
#include <ImathSphere.h>

// It only declares the types that it uses.
#include <ImathFrame.h>

#include <plumbline/sdk.hpp>

#include "conversions.hpp"

using namespace plumbline;

PLUMBLINE_CONVERT(Vec2<float>, Imath::V2f, x, y);
PLUMBLINE_CONVERT(Vec3<float>, Imath::V3f, x, y, z);
PLUMBLINE_CONVERT(Vec4<float>, Imath::V4f, x, y, z, w);
PLUMBLINE_CONVERT(Quat<float>, Imath::Quatf, v.x, v.y, v.z, r);
PLUMBLINE_CONVERT(Vec2<double>, Imath::V2d, x, y);
PLUMBLINE_CONVERT(Vec3<double>, Imath::V3d, x, y, z);
PLUMBLINE_CONVERT(Vec4<double>, Imath::V4d, x, y, z, w);
PLUMBLINE_CONVERT(Quat<double>, Imath::Quatd, v.x, v.y, v.z, r);

// Rows that act on row vectors lie in memory as our columns would.
PLUMBLINE_CONVERT(Mat3<float>, Imath::M33f, by_columns);
PLUMBLINE_CONVERT(Mat4<float>, Imath::M44f, by_columns);
PLUMBLINE_CONVERT(Mat3<double>, Imath::M33d, by_columns);
PLUMBLINE_CONVERT(Mat4<double>, Imath::M44d, by_columns);

template <class T, std::size_t N>
using Matrix = std::conditional_t<N == 3, Imath::Matrix33<T>, Imath::Matrix44<T>>;

template <class T>
Vec3<T> ours(const Imath::Vec3<T>& v) {
  return {v.x, v.y, v.z};
}

/// The constructor would take two points.
template <class T>
Imath::Line3<T> line(Vec3<T> origin, Vec3<T> direction) {
  Imath::Line3<T> result;
  result.pos = native(origin);
  result.dir = native(direction);
  return result;
}

template <int N, class T>
ops::MatrixInverse::Out<T> inverted(ops::Rows<T> rows, bool by_elimination) {
  Matrix<T, N> matrix;
  copy_transposed(matrix, rows, N);
  try {
    copy_transposed(rows, by_elimination ? matrix.gjInverse(true) : matrix.inverse(true), N);
  } catch (const std::invalid_argument&) {
    return {Kind::singular};
  }
  return {Kind::ok, rows};
}

template <class T>
void bind_rotations(Bindings& s) {
  using Q = Imath::Quat<T>;
  s.bind<ops::QuatFromAxisAngle, T>(
      [](auto in) { return Q().setAxisAngle(native(in.axis), in.angle); });
  s.bind<ops::QuatNormalize, T>([](auto in) { return native(in.q).normalized(); });
  s.bind<ops::QuatMultiply, T>([](auto in) { return native(in.a) * native(in.b); });
  s.bind<ops::QuatRotate, T>([](auto in) { return native(in.q).rotateVector(native(in.v)); },
                             "rotateVector");
  s.bind<ops::QuatRotate, T>([](auto in) { return native(in.v) * native(in.q); }, "operator*");
  s.bind<ops::QuatSlerp, T>(
      [](auto in) { return slerpShortestArc(native(in.a), native(in.b), in.t); });
  s.bind<ops::QuatBetween, T>(
      [](auto in) { return Q().setRotation(native(in.source), native(in.target)); }, "setRotation");
  s.bind<ops::QuatToMatrix, T>([](auto in) { return native(in.q).toMatrix33(); });
  s.bind<ops::QuatFromMatrix, T>(
      [](auto in) { return extractQuat(Matrix<T, 4>(native(in.matrix), Imath::Vec3<T>(0))); });
  s.bind<ops::QuatToAxisAngle, T>([](auto in) {
    return ops::QuatToAxisAngle::Out<T>{{}, ours(native(in.q).axis()), native(in.q).angle()};
  });
  s.bind<ops::QuatFromEuler, T>(
      [](auto in) { return Imath::Euler<T>(native(in.angles)).toQuat(); });
  s.bind<ops::QuatToEuler, T>([](auto in) {
    Imath::Euler<T> angles;
    angles.extract(native(in.q));
    return ours(angles.toXYZVector());
  });
}

template <class T>
void bind_transforms(Bindings& s) {
  s.bind<ops::AffineCompose2d, T>([](auto in) {
    return Matrix<T, 3>().setScale(native(in.scale)) * Matrix<T, 3>().setRotation(in.angle) *
           Matrix<T, 3>().setTranslation(native(in.translation));
  });
  s.bind<ops::AffineCompose3d, T>([](auto in) {
    return Matrix<T, 4>(native(in.rotation).toMatrix33(), native(in.translation))
        .scale(native(in.scale));
  });
  s.bind<ops::AffineDecompose3d, T>(
      [](auto in) -> ops::AffineDecompose3d::Out<T> {
        Imath::Vec3<T> scale, shear, angles, translation;
        if (!extractSHRT(native(in.matrix), scale, shear, angles, translation, false)) {
          return {Kind::singular};
        }
        return {Kind::ok, ours(translation), ours(scale),
                PlumblineNative<Quat<T>>::to(Imath::Euler<T>(angles).toQuat())};
      },
      "extractSHRT");

  s.bind<ops::Transform2d, T>([](auto in) { return native(in.v) * native(in.matrix); });
  s.bind<ops::Transform3d, T>([](auto in) { return native(in.v) * native(in.matrix); });
  s.bind<ops::PerspectiveDivide3d, T>([](auto in) { return Imath::Vec3<T>(native(in.v)); });
  for (const bool gj : {false, true}) {
    s.bind<ops::MatrixInverse, T>(
        [gj](const auto& in) {
          return in.matrix.size() == 3 ? inverted<3>(in.matrix, gj) : inverted<4>(in.matrix, gj);
        },
        gj ? "gjInverse" : "inverse");
  }
}

template <class T>
void bind_lines(Bindings& s) {
  using Closest = ops::LineClosest3d::Out<T>;
  s.bind<ops::LineClosest3d, T>(
      [](auto in) {
        return Closest{{}, {}, {}, {}, {}, line(in.o1, in.d1).distanceTo(line(in.o2, in.d2))};
      },
      "distanceTo");
  s.bind<ops::LineClosest3d, T>(
      [](auto in) {
        return Closest{{}, {}, {}, ours(line(in.o1, in.d1).closestPointTo(line(in.o2, in.d2)))};
      },
      "closestPointTo");
  s.bind<ops::LineClosest3d, T>(
      [](auto in) {
        Imath::Vec3<T> one(0), two(0);
        if (!closestPoints(line(in.o1, in.d1), line(in.o2, in.d2), one, two)) {
          decline("it refuses lines that are nearly parallel, as documented");
        }
        return Closest{{}, {}, {}, ours(one), ours(two)};
      },
      "closestPoints");

  s.bind<ops::LinePlane3d, T>([](auto in) -> ops::LinePlane3d::Out<T> {
    Imath::Plane3<T> plane;
    plane.normal = native(in.plane.normal);
    plane.distance = -in.plane.d;

    Imath::Vec3<T> point;
    T t;
    if (!plane.intersect(line(in.o, in.d), point) || !plane.intersectT(line(in.o, in.d), t)) {
      return {Kind::none};
    }
    return {Kind::point, t, ours(point)};
  });
}

/// The parameter of a point on a ray, in more precision than the point has.
template <class T>
T parameter_of(const Imath::Vec3<T>& point, Vec3<T> origin, Vec3<T> direction) {
  using Precise = Imath::Vec3<long double>;
  const Precise d(native(direction));
  return static_cast<T>((Precise(point) - Precise(native(origin))).dot(d) / d.dot(d));
}

template <class T>
void bind_rays(Bindings& s) {
  s.bind<ops::RayTriangle3d, T>(
      [](auto in) -> ops::RayTriangle3d::Out<T> {
        Imath::Vec3<T> point, weights;
        bool front = false;
        if (!intersect(line(in.o, in.d), native(in.a), native(in.b), native(in.c), point, weights,
                       front)) {
          return {Kind::none};
        }
        const T t = parameter_of(point, in.o, in.d);
        if (t < 0) {
          decline("it takes a whole line, and this hit is behind the ray's origin");
        }
        return {Kind::point, t, weights.y, weights.z};
      },
      "intersect");
  s.bind<ops::RayBox3d, T>(
      [](auto in) {
        Imath::Vec3<T> point;
        return intersects({native(in.min), native(in.max)}, line(in.o, in.d), point)
                   ? std::optional(parameter_of(point, in.o, in.d))
                   : std::nullopt;
      },
      "intersects");
  s.bind<ops::RaySphere3d, T>(
      [](auto in) {
        T t = 0;
        return Imath::Sphere3<T>(native(in.center), in.radius).intersectT(line(in.o, in.d), t)
                   ? std::optional(t)
                   : std::nullopt;
      },
      "intersectT");
}

template <class T>
void bind_directions(Bindings& s) {
  using V = Imath::Vec3<T>;
  s.bind<ops::Normalize3d, T>([](auto in) { return native(in.v).normalized(); }, "normalized");
  s.bind<ops::TriangleNormal3d, T>(
      [](auto in) -> ops::TriangleNormal3d::Out<T> {
        const V normal = Imath::Plane3<T>(native(in.a), native(in.b), native(in.c)).normal;
        if (normal == V(0)) {
          return {Kind::degenerate};
        }
        return {Kind::ok, ours(normal)};
      },
      "Plane3");

  // With its third point on the line of the first two, it chooses the twist.
  s.bind<ops::Basis3d, T>(
      [](auto in) {
        const Matrix<T, 4> frame = Imath::firstFrame(V(0), native(in.normal), V(0));
        const auto row = [&](int i) { return Vec3<T>{frame[i][0], frame[i][1], frame[i][2]}; };
        return ops::Basis3d::Out<T>{{}, row(1), row(2)};
      },
      "firstFrame");
  s.bind<ops::LookAt, T>(
      [](auto in) {
        Matrix<T, 4> camera;
        alignZAxisWithTargetDir(camera, native(in.eye) - native(in.target), native(in.up));
        return Matrix<T, 4>().setTranslation(-native(in.eye)) * camera.transposed();
      },
      "alignZAxisWithTargetDir");
}

template <class T>
ops::QuadraticRoots::Out<T> roots_of(const ops::QuadraticRoots::In<T>& in) {
  T x[2]{};
  switch (Imath::solveQuadratic(in.a, in.b, in.c, x)) {
    case -1:
      return {Kind::all};
    case 0:
      return {Kind::none};
    case 1:
      return {Kind::one, std::vector{x[0]}};
    default:
      return {Kind::two, x[1] < x[0] ? std::vector{x[1], x[0]} : std::vector{x[0], x[1]}};
  }
}

template <class T>
void bind_all(Bindings& s) {
  bind_rotations<T>(s);
  bind_transforms<T>(s);
  bind_lines<T>(s);
  bind_rays<T>(s);
  bind_directions<T>(s);
  s.bind<ops::QuadraticRoots, T>(roots_of<T>, "solveQuadratic");
}

PLUMBLINE_SUBJECT(imath) {
  imath.version(IMATH_VERSION_STRING);
  imath.assume_unit();
  bind_all<float>(imath);
  bind_all<double>(imath);
}
