// The inputs and outputs of the operations on shapes that may overlap, and on a point and a
// circumscribed circle or sphere. C++17.
#pragma once

#include <plumbline/ops/geometry_2d.hpp>
#include <plumbline/ops/signature.hpp>

namespace plumbline::ops {

template <class T>
struct IncircleIn {
  Vec2<T> a{}, b{}, c{}, d{};

  template <class Visit>
  void fields(Visit&& field) {
    field("a", Role::point, a);
    field("b", Role::point, b);
    field("c", Role::point, c);
    field("d", Role::point, d);
  }
};

template <class T>
struct InsphereIn {
  Vec3<T> a{}, b{}, c{}, d{}, e{};

  template <class Visit>
  void fields(Visit&& field) {
    field("a", Role::point, a);
    field("b", Role::point, b);
    field("c", Role::point, c);
    field("d", Role::point, d);
    field("e", Role::point, e);
  }
};

template <class T>
struct TrianglesIn {
  Vec3<T> a1{}, b1{}, c1{}, a2{}, b2{}, c2{};

  template <class Visit>
  void fields(Visit&& field) {
    field("a1", Role::point, a1);
    field("b1", Role::point, b1);
    field("c1", Role::point, c1);
    field("a2", Role::point, a2);
    field("b2", Role::point, b2);
    field("c2", Role::point, c2);
  }
};

template <class T>
struct TriangleBoxIn {
  Vec3<T> a{}, b{}, c{}, min{}, max{};

  template <class Visit>
  void fields(Visit&& field) {
    field("a", Role::point, a);
    field("b", Role::point, b);
    field("c", Role::point, c);
    field("min", Role::point, min);
    field("max", Role::point, max);
  }
};

/// Each axis is half an edge: it leads from the box's centre to the centre of a face.
template <class T>
struct BoxesIn {
  Vec3<T> center1{};
  std::array<Vec3<T>, 3> axes1{};
  Vec3<T> center2{};
  std::array<Vec3<T>, 3> axes2{};

  template <class Visit>
  void fields(Visit&& field) {
    field("center1", Role::point, center1);
    field("axes1", Role::vector, axes1);
    field("center2", Role::point, center2);
    field("axes2", Role::vector, axes2);
  }
};

struct Incircle2d : Signature<IncircleIn, SignOut> {
  static constexpr std::string_view name = "incircle_2d";
};

struct Insphere3d : Signature<InsphereIn, SignOut> {
  static constexpr std::string_view name = "insphere_3d";
};

struct TriangleTriangle3d : Signature<TrianglesIn, HitOut> {
  static constexpr std::string_view name = "triangle_triangle_3d";
};

struct TriangleBox3d : Signature<TriangleBoxIn, HitOut> {
  static constexpr std::string_view name = "triangle_box_3d";
};

struct BoxBox3d : Signature<BoxesIn, HitOut> {
  static constexpr std::string_view name = "box_box_3d";
};

}  // namespace plumbline::ops
