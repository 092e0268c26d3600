// Linear blend skinning. Everything here is bounded: see bounds.hpp.
#pragma once

#include <plumbline/scalar.hpp>
#include <plumbline/span.hpp>
#include <plumbline/types.hpp>

namespace plumbline {

/// Writes each joint's global transform times its inverse bind to `palette`: bind to model space.
///
/// `locals[i]` maps joint i to its parent. Parents come in any order, and a root's is -1. The time
/// is linear and the stack fixed at any depth. A global transform may leave the type's range.
/// The usual loop over the joints would read an unset matrix for a child before its parent.
///
/// Kinds: `ok`; `bad_hierarchy`, for a cycle or a parent that does not exist. It is `invalid` if
/// the four spans differ in size or `palette` overlaps an input; `palette` is then untouched. After
/// any other failure it is all zero.
/// Accuracy: bounds::skin_palette_ulps of each entry, plus a term of order epsilon^2 that
/// bounds.hpp gives.
[[nodiscard]] Kind skin_palette(SpanOf<const Mat4<float>> locals, SpanOf<const int> parents,
                                SpanOf<const Mat4<float>> inverse_binds,
                                SpanOf<Mat4<float>> palette) noexcept;

[[nodiscard]] Kind skin_palette(SpanOf<const Mat4<double>> locals, SpanOf<const int> parents,
                                SpanOf<const Mat4<double>> inverse_binds,
                                SpanOf<Mat4<double>> palette) noexcept;

/// In world space.
template <class T>
struct SkinnedVertex {
  Kind kind;
  Vec3<T> position, normal, tangent, bitangent;
};

/// Moves a bind-space vertex by the weighted mean of `palette[joints[i]]`, then `object_to_world`.
///
/// The weights are divided by their sum. Matrices are taken as affine, whatever their last rows
/// hold. The normal follows the inverse transpose, and the tangent is projected off it. The
/// bitangent is normal x tangent, negated if `tangent.w` is negative and again under a mirror.
/// The usual formula lets loose weights move the vertex, gives NaN for a half twist, and reverses
/// the bitangent under a mirror.
///
/// Kinds: `ok`; `collapsed`, exactly when the blend is singular or the normal or the projected
/// tangent is zero, with the right position and some orthonormal frame. It is `invalid` for a
/// negative weight, a zero sum, a joint outside the palette, or lists of different sizes. A number
/// that is not finite counts anywhere in `palette`, so each call reads all of it. For a large
/// skeleton use batch::skin_vertex, which reads it once.
/// Accuracy: the kind is exact. However nearly the blend collapses, each coordinate of the position
/// is within bounds::skin_position_ulps of itself. The frame has bounds::skin_frame_ulps of 1.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] SkinnedVertex<T> skin_vertex(Vec3<T> position, Vec3<T> normal, Vec4<T> tangent,
                                           SpanOf<const int> joints, Given<SpanOf<const T>> weights,
                                           Given<SpanOf<const Mat4<T>>> palette,
                                           const Mat4<T>& object_to_world) noexcept;

}  // namespace plumbline
