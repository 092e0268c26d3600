// Bullet, in the precision that it was built for. The tool compiles this file once for each.

#include <BulletCollision/Gimpact/btClipPolygon.h>
#include <BulletCollision/Gimpact/btGeometryOperations.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <LinearMath/btAabbUtil2.h>
#include <LinearMath/btGeometryUtil.h>
#include <LinearMath/btTransform.h>

#include <algorithm>
#include <cmath>
#include <plumbline/sdk.hpp>
#include <string>

using namespace plumbline;
using T = btScalar;

template <>
struct PlumblineNative<Vec3<T>> {
  static btVector3 from(Vec3<T> v) { return {v.x, v.y, v.z}; }
  static Vec3<T> to(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
};

template <>
struct PlumblineNative<Quat<T>> {
  static btQuaternion from(Quat<T> q) { return {q.x, q.y, q.z, q.w}; }
  static Quat<T> to(const btQuaternion& q) { return {q.x(), q.y(), q.z(), q.w()}; }
};

constexpr auto ours = PlumblineNative<Vec3<T>>::to;

template <class Rows>
btMatrix3x3 basis_of(const Rows& m) {
  return {m[0][0], m[0][1], m[0][2], m[1][0], m[1][1], m[1][2], m[2][0], m[2][1], m[2][2]};
}

template <class Rows>
void fill_rows(Rows& rows, const btMatrix3x3& basis) {
  for (int i = 0; i < 9; ++i) {
    rows[i / 3][i % 3] = basis[i / 3][i % 3];
  }
}

btQuaternion rotation_of(const btMatrix3x3& basis) {
  btQuaternion q;
  basis.getRotation(q);
  return q;
}

template <class Rotation>
Vec3<T> euler_angles(const Rotation& rotation) {
  Vec3<T> angles{};
  rotation.getEulerZYX(angles.z, angles.y, angles.x);
  return angles;
}

void bind_rotations(Bindings& s) {
  s.bind<ops::QuatFromAxisAngle, T>(
      [](auto in) { return btQuaternion(native(in.axis), in.angle); });
  s.bind<ops::QuatNormalize, T>([](auto in) { return native(in.q).normalized(); });
  s.bind<ops::QuatMultiply, T>([](auto in) { return native(in.a) * native(in.b); });
  s.bind<ops::QuatRotate, T>([](auto in) { return quatRotate(native(in.q), native(in.v)); });
  s.bind<ops::QuatSlerp, T>([](auto in) { return native(in.a).slerp(native(in.b), in.t); });
  s.bind<ops::QuatBetween, T>(
      [](auto in) { return shortestArcQuat(native(in.source), native(in.target)); },
      "shortestArcQuat");
  s.bind<ops::QuatToMatrix, T>([](auto in) {
    Mat3<T> matrix{};
    fill_rows(matrix.rows, btMatrix3x3(native(in.q)));
    return matrix;
  });
  s.bind<ops::QuatFromMatrix, T>([](auto in) { return rotation_of(basis_of(in.matrix.rows)); });
  s.bind<ops::QuatToAxisAngle, T>(
      [](auto in) {
        return ops::QuatToAxisAngle::Out<T>{
            {}, ours(native(in.q).getAxis()), native(in.q).getAngle()};
      },
      "getAxis+getAngle");

  s.bind<ops::QuatFromEuler, T>(
      [](auto in) {
        btQuaternion q;
        q.setEulerZYX(in.angles.z, in.angles.y, in.angles.x);
        return q;
      },
      "btQuaternion::setEulerZYX");
  s.bind<ops::QuatFromEuler, T>(
      [](auto in) {
        btMatrix3x3 basis;
        basis.setEulerZYX(in.angles.x, in.angles.y, in.angles.z);
        return rotation_of(basis);
      },
      "btMatrix3x3::setEulerZYX");
  s.bind<ops::QuatToEuler, T>([](auto in) { return euler_angles(native(in.q)); },
                              "btQuaternion::getEulerZYX");
  s.bind<ops::QuatToEuler, T>([](auto in) { return euler_angles(btMatrix3x3(native(in.q))); },
                              "btMatrix3x3::getEulerZYX");
}

void bind_transforms(Bindings& s) {
  s.bind<ops::AffineCompose3d, T>([](auto in) {
    const auto [x, y, z] = in.translation;
    Mat4<T> matrix{{{0, 0, 0, x}, {0, 0, 0, y}, {0, 0, 0, z}, {0, 0, 0, 1}}};
    fill_rows(matrix.rows, btMatrix3x3(native(in.rotation)).scaled(native(in.scale)));
    return matrix;
  });
  s.bind<ops::Transform3d, T>([](auto in) {
    const auto& m = in.matrix.rows;
    if (in.v.w != 1 || m[3][0] != 0 || m[3][1] != 0 || m[3][2] != 0 || m[3][3] != 1) {
      decline("a btTransform is affine, and acts on points");
    }
    const btVector3 v =
        btTransform(basis_of(m), {m[0][3], m[1][3], m[2][3]})({in.v.x, in.v.y, in.v.z});
    return Vec4<T>{v.x(), v.y(), v.z(), 1};
  });
  s.bind<ops::MatrixInverse, T>([](auto in) {
    const btMatrix3x3 basis = basis_of(in.matrix);
    if (in.matrix.size() != 3 || basis.determinant() == 0) {
      decline("it takes a 3x3 matrix whose determinant it finds not to be zero");
    } else {
      fill_rows(in.matrix, basis.inverse());
    }
    return in.matrix;
  });
}

struct FirstHit : btTriangleRaycastCallback {
  using btTriangleRaycastCallback::btTriangleRaycastCallback;

  T reportHit(const btVector3&, T at, int, int) override { return *(fraction = at); }

  std::optional<T> fraction;
};

/// Bullet casts segments. This one outreaches the scene by a power of two, which scales exactly.
std::optional<T> cast_at_triangle(const ops::RayTriangle3d::In<T>& in) {
  btVector3 corners[]{native(in.a), native(in.b), native(in.c)};
  const T extent =
      std::max({native(in.o).norm(), corners[0].norm(), corners[1].norm(), corners[2].norm()});
  const T reach = std::exp2(std::logb(extent / native(in.d).norm()) + 3);

  FirstHit hit(native(in.o), native(in.o) + native(in.d) * reach);
  hit.processTriangle(corners, 0, 0);
  return hit.fraction ? std::optional(*hit.fraction * reach) : std::nullopt;
}

/// With the inverse direction that Bullet's own trees prepare.
bool cast_at_box(const ops::RayBox3d::In<T>& in) {
  const auto inverse = [](T x) { return x == 0 ? T{BT_LARGE_FLOAT} : 1 / x; };
  const btVector3 bounds[]{native(in.min), native(in.max)};
  const unsigned signs[]{in.d.x < 0, in.d.y < 0, in.d.z < 0};
  T enter = 0;
  return btRayAabb2(native(in.o), {inverse(in.d.x), inverse(in.d.y), inverse(in.d.z)}, signs,
                    bounds, enter, 0, BT_LARGE_FLOAT);
}

ops::PolytopeCorners::Out<T> corners_of(const ops::PolytopeCorners::In<T>& in) {
  btAlignedObjectArray<btVector3> planes, vertices;
  for (const Plane<T>& plane : in.planes) {
    planes.push_back(btVector4(plane.normal.x, plane.normal.y, plane.normal.z, plane.d));
  }
  btGeometryUtil::getVerticesFromPlaneEquations(planes, vertices);

  std::vector<Vec3<T>> corners(static_cast<std::size_t>(vertices.size()));
  for (std::size_t i = 0; i < corners.size(); ++i) {
    corners[i] = ours(vertices[static_cast<int>(i)]);
  }
  return {{}, corners};
}

void bind_geometry(Bindings& s) {
  s.bind<ops::RayTriangle3d, T>(cast_at_triangle, "btTriangleRaycastCallback");
  s.bind<ops::RayBox3d, T>(cast_at_box, "btRayAabb2");
  s.bind<ops::PolytopeCorners, T>(corners_of, "getVerticesFromPlaneEquations");
  s.bind<ops::SegmentClosest3d, T>(
      [](auto in) {
        btVector3 one, two;
        bt_segment_collision(native(in.p1), native(in.p2), native(in.q1), native(in.q2), one, two);
        return ops::SegmentClosest3d::Out<T>{{}, {}, {}, ours(one), ours(two)};
      },
      "bt_segment_collision");
  s.bind<ops::ThreePlanes, T>(
      [](auto in) {
        const auto& [a, b, c] = in.planes;
        return btMatrix3x3(native(a.normal), native(b.normal), native(c.normal))
            .solve33({-a.d, -b.d, -c.d});
      },
      "solve33");
}

PLUMBLINE_SUBJECT(bullet) {
  bullet.version(std::to_string(BT_BULLET_VERSION).insert(1, "."));  // 306 is release 3.06.
  bullet.assume_unit();
  bind_rotations(bullet);
  bind_transforms(bullet);
  bind_geometry(bullet);
}
