// The inputs and outputs of the skinning operations. C++17.
#pragma once

#include <plumbline/ops/signature.hpp>

namespace plumbline::ops {

template <class T>
struct SkinPaletteIn {
  std::vector<Mat4<T>> locals{};
  std::vector<int> parents{};
  std::vector<Mat4<T>> inverse_binds{};

  template <class Visit>
  void fields(Visit&& field) {
    field("locals", Role::transform, locals);
    field("parents", Role::integer, parents);
    field("inverse_binds", Role::transform, inverse_binds);
  }
};

template <class T>
struct SkinPaletteOut {
  std::optional<Kind> kind{};
  std::optional<std::vector<Mat4<T>>> palette{};

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("palette", Role::transform, palette);
  }
};

template <class T>
struct SkinVertexIn {
  Vec3<T> position{}, normal{};
  Vec4<T> tangent{};
  std::vector<int> joints{};
  std::vector<T> weights{};
  std::vector<Mat4<T>> palette{};
  Mat4<T> object_to_world{};

  template <class Visit>
  void fields(Visit&& field) {
    field("position", Role::point, position);
    field("normal", Role::direction, normal);
    field("tangent", Role::tangent, tangent);
    field("joints", Role::integer, joints);
    field("weights", Role::weight, weights);
    field("palette", Role::transform, palette);
    field("object_to_world", Role::transform, object_to_world);
  }
};

template <class T>
struct SkinVertexOut {
  std::optional<Kind> kind{};
  std::optional<Vec3<T>> position{}, normal{}, tangent{}, bitangent{};

  template <class Visit>
  void fields(Visit&& field) {
    field("kind", Role::kind, kind);
    field("position", Role::point, position);
    field("normal", Role::axis, normal);
    field("tangent", Role::axis, tangent);
    field("bitangent", Role::axis, bitangent);
  }
};

struct SkinPalette : Signature<SkinPaletteIn, SkinPaletteOut> {
  static constexpr std::string_view name = "skin_palette";
};

struct SkinVertex : Signature<SkinVertexIn, SkinVertexOut> {
  static constexpr std::string_view name = "skin_vertex";
};

}  // namespace plumbline::ops
