// Your own vectors, quaternions, planes and matrices as arguments and results. C++17.
//
// Declare each type once, before its first use. <plumbline/glm.hpp> and <plumbline/eigen.hpp> do so
// for those libraries. A type with public members x, y, z and w, in any order, needs one line:
//
//   template <>
//   struct plumbline::UserType<MyQuat> : plumbline::ByMembers<MyQuat, plumbline::Quat> {};
//
// Any other needs two functions. Without `make`, it can only be an argument.
//
//   template <>
//   struct plumbline::UserType<MyVector> {
//     static Vec3<float> read(const MyVector& v) { return {v.X(), v.Y(), v.Z()}; }
//     static MyVector make(Vec3<float> v) { return MyVector(v.x, v.y, v.z); }
//   };
//
// Every function then takes that type where it takes what `read` returns, and each such part of a
// result converts to it:
//
//   MyQuat q = plumbline::quat_slerp(a, b, t).q;
//
// A list is used in place, so its elements must be laid out as the value type is. ByMembers finds
// out whether they are. With your own functions, add `static constexpr bool same_layout = true;`,
// and the compiler then checks only the size and the alignment. Any other list fails to compile.
//
// - Conversions are inline copies that never change a number's type. So a call that mixes float and
//   double vectors does not compile. A lone number, such as t, converts as in any call.
// - A result is our type until you convert it: write `MyVector p = hit.point`, and not `auto`.
// - A call with one of your types cannot have a bare {...} argument. Write std::array{a, b, c}.
// - A vector of four is not a list. For four weights, pass SpanOf<const float>(&w[0], 4).
// - This is separate from PLUMBLINE_CONVERT, which is for subjects. A type may have both.
#pragma once

#include <array>
#include <cstddef>
#include <plumbline/math.hpp>
#include <type_traits>
#include <utility>

namespace plumbline {
namespace detail {

template <class X>
using Bare = std::remove_cv_t<std::remove_reference_t<X>>;

template <class X, class = void>
inline constexpr bool is_user_type = false;

template <class X>
inline constexpr bool is_user_type<X, std::void_t<ValueType<X>>> = true;

template <class List, class = void>
inline constexpr bool is_user_list = false;

template <class List>
inline constexpr bool is_user_list<List, std::void_t<ElementOf<List>>> =
    is_user_type<Bare<ElementOf<List>>> && !is_user_type<Bare<List>>;

template <class X, class = void>
inline constexpr bool is_usable_in_place = false;

template <class X>
inline constexpr bool is_usable_in_place<X, std::enable_if_t<UserType<X>::same_layout>> =
    sizeof(X) == sizeof(ValueType<X>) && alignof(X) >= alignof(ValueType<X>);

template <class Value>
inline constexpr std::size_t member_count = sizeof(Value) / sizeof(Value::x);

template <class Yours, std::size_t Count>
constexpr bool has_one_number_type() {
  using T = decltype(Yours::x);
  bool same = std::is_same_v<decltype(Yours::y), T>;
  if constexpr (Count >= 3) {
    same = same && std::is_same_v<decltype(Yours::z), T>;
  }
  if constexpr (Count == 4) {
    same = same && std::is_same_v<decltype(Yours::w), T>;
  }
  return same;
}

/// Whether `Yours` has the members of `Value`, in the same places.
template <class Yours, class Value>
constexpr bool has_members_in_place() {
  if constexpr (!std::is_standard_layout_v<Yours> || sizeof(Yours) != sizeof(Value)) {
    return false;
  } else {
    bool same =
        offsetof(Yours, x) == offsetof(Value, x) && offsetof(Yours, y) == offsetof(Value, y);
    if constexpr (member_count<Value> >= 3) {
      same = same && offsetof(Yours, z) == offsetof(Value, z);
    }
    return same;  // Only one place is left for a w.
  }
}

}  // namespace detail

/// The declaration of a type whose members have the names of those of `Shape`, which is Vec2, Vec3,
/// Vec4 or Quat. The number type is that of its x.
template <class Yours, template <class> class Shape>
struct ByMembers {
  using Value = Shape<decltype(Yours::x)>;
  static_assert(detail::has_one_number_type<Yours, detail::member_count<Value>>(),
                "plumbline::ByMembers needs members of one type");

  static constexpr bool same_layout = detail::has_members_in_place<Yours, Value>();

  static constexpr Value read(const Yours& yours) { return copied<Value>(yours); }
  static constexpr Yours make(const Value& value) { return copied<Yours>(value); }

 private:
  template <class To, class From>
  static constexpr To copied(const From& from) {
    To to{};
    to.x = from.x;
    to.y = from.y;
    if constexpr (detail::member_count<Value> >= 3) {
      to.z = from.z;
    }
    if constexpr (detail::member_count<Value> == 4) {
      to.w = from.w;
    }
    return to;
  }
};

/// The value that one of your types stands for, or a list of them as a span over the same memory.
/// The functions call this themselves. It is for the parts of a Plane, and for a list of holes.
template <class Yours, std::enable_if_t<detail::is_user_type<Yours>, int> = 0>
[[nodiscard]] constexpr detail::ValueType<Yours> adapted(const Yours& yours) {
  return UserType<Yours>::read(yours);
}

template <class List, std::enable_if_t<detail::is_user_list<List>, int> = 0>
[[nodiscard]] auto adapted(List&& list) {
  using Element = detail::ElementOf<List>;
  using Value = detail::ValueType<detail::Bare<Element>>;
  using Viewed = std::conditional_t<std::is_const_v<Element>, const Value, Value>;
  static_assert(detail::is_usable_in_place<detail::Bare<Element>>,
                "A list of this type cannot be used in place: it is padded, has its numbers in "
                "another order, or its plumbline::UserType does not say same_layout. Copy it into "
                "a list of plumbline's own type, with plumbline::adapted on each element.");

  // The elements are only touched inside the library, whose build leaves out link-time
  // optimisation. So no compiler sees them under both types.
  return SpanOf<Viewed>(reinterpret_cast<Viewed*>(std::data(list)),
                        static_cast<std::size_t>(std::size(list)));
}

namespace detail {

template <class X>
inline constexpr bool needs_adapting = is_user_type<Bare<X>> || is_user_list<X>;

/// An argument for a function whose lists are spans, if it has any.
template <class X>
constexpr decltype(auto) argument(X&& x) {
  if constexpr (needs_adapting<X>) {
    return plumbline::adapted(x);
  } else {
    return std::forward<X>(x);
  }
}

/// An argument for a function that takes arrays of three. They are copied, so any layout will do.
template <class X>
constexpr auto argument_or_triple(const X& x) {
  if constexpr (is_user_list<X>) {
    const auto& [first, second, third] = x;
    return std::array{plumbline::adapted(first), plumbline::adapted(second),
                      plumbline::adapted(third)};
  } else {
    return detail::argument(x);
  }
}

}  // namespace detail

// One more overload of the function, which takes part only if an argument is of a declared type.
// The parentheses keep a function of the same name in the user's namespace out of it.
#define PLUMBLINE_ADAPT_BY(convert, name)                                                   \
  template <class... Arguments,                                                             \
            class = std::enable_if_t<(detail::needs_adapting<Arguments> || ...)>,           \
            class Result = decltype((name)(detail::convert(std::declval<Arguments>())...))> \
  [[nodiscard]] constexpr Result name(Arguments&&... arguments) {                           \
    return (name)(detail::convert(std::forward<Arguments>(arguments))...);                  \
  }
#define PLUMBLINE_ADAPT(name) PLUMBLINE_ADAPT_BY(argument, name)

PLUMBLINE_ADAPT(affine_compose_2d)
PLUMBLINE_ADAPT(affine_compose_3d)
PLUMBLINE_ADAPT(affine_decompose_3d)
PLUMBLINE_ADAPT(angle_between_3d)
PLUMBLINE_ADAPT(barycentric_3d)
PLUMBLINE_ADAPT(basis_3d)
PLUMBLINE_ADAPT(bezier_cubic)
PLUMBLINE_ADAPT(circle_circle_2d)
PLUMBLINE_ADAPT(closest_point_segment_3d)
PLUMBLINE_ADAPT(closest_point_triangle_3d)
PLUMBLINE_ADAPT(convex_hull_2d)
PLUMBLINE_ADAPT(fabrik)
PLUMBLINE_ADAPT(incircle_2d)
PLUMBLINE_ADAPT(insphere_3d)
PLUMBLINE_ADAPT(kdop_corners)
PLUMBLINE_ADAPT(kdop_fit)
PLUMBLINE_ADAPT(line_closest_3d)
PLUMBLINE_ADAPT(line_intersect_2d)
PLUMBLINE_ADAPT(line_intersect_points_2d)
PLUMBLINE_ADAPT(line_plane_3d)
PLUMBLINE_ADAPT(look_at)
PLUMBLINE_ADAPT(matrix_inverse)
PLUMBLINE_ADAPT(normalize_3d)
PLUMBLINE_ADAPT(orient_2d)
PLUMBLINE_ADAPT(orient_3d)
PLUMBLINE_ADAPT(perspective_divide_2d)
PLUMBLINE_ADAPT(perspective_divide_3d)
PLUMBLINE_ADAPT(plane_point)
PLUMBLINE_ADAPT(point_in_polygon_2d)
PLUMBLINE_ADAPT(point_in_triangle_2d)
PLUMBLINE_ADAPT(polygon_area_2d)
PLUMBLINE_ADAPT(polytope_corners)
PLUMBLINE_ADAPT(quat_between)
PLUMBLINE_ADAPT(quat_from_axis_angle)
PLUMBLINE_ADAPT(quat_from_euler)
PLUMBLINE_ADAPT(quat_from_matrix)
PLUMBLINE_ADAPT(quat_multiply)
PLUMBLINE_ADAPT(quat_normalize)
PLUMBLINE_ADAPT(quat_rotate)
PLUMBLINE_ADAPT(quat_slerp)
PLUMBLINE_ADAPT(quat_swing_twist)
PLUMBLINE_ADAPT(quat_to_axis_angle)
PLUMBLINE_ADAPT(quat_to_euler)
PLUMBLINE_ADAPT(quat_to_matrix)
PLUMBLINE_ADAPT(ray_box_3d)
PLUMBLINE_ADAPT(ray_capsule_3d)
PLUMBLINE_ADAPT(ray_cylinder_3d)
PLUMBLINE_ADAPT(ray_intersect_2d)
PLUMBLINE_ADAPT(ray_sphere_3d)
PLUMBLINE_ADAPT(ray_triangle_3d)
PLUMBLINE_ADAPT(segment_closest_3d)
PLUMBLINE_ADAPT(segment_intersect_2d)
PLUMBLINE_ADAPT(segment_test_2d)
PLUMBLINE_ADAPT(skin_palette)
PLUMBLINE_ADAPT(skin_vertex)
PLUMBLINE_ADAPT(three_planes)
PLUMBLINE_ADAPT(transform_2d)
PLUMBLINE_ADAPT(transform_3d)
PLUMBLINE_ADAPT(triangle_box_3d)
PLUMBLINE_ADAPT(triangle_normal_3d)
PLUMBLINE_ADAPT(triangle_triangle_3d)
PLUMBLINE_ADAPT(two_bone_ik)
PLUMBLINE_ADAPT_BY(argument_or_triple, box_box_3d)
PLUMBLINE_ADAPT_BY(argument_or_triple, three_planes_points)

namespace batch {

PLUMBLINE_ADAPT(affine_compose_3d)
PLUMBLINE_ADAPT(line_closest_3d)
PLUMBLINE_ADAPT(line_intersect_2d)
PLUMBLINE_ADAPT(quat_normalize)
PLUMBLINE_ADAPT(quat_slerp)
PLUMBLINE_ADAPT(ray_box_3d)
PLUMBLINE_ADAPT(ray_sphere_3d)
PLUMBLINE_ADAPT(ray_triangle_3d)
PLUMBLINE_ADAPT(segment_closest_3d)
PLUMBLINE_ADAPT(segment_intersect_2d)
PLUMBLINE_ADAPT(segment_test_2d)
PLUMBLINE_ADAPT(skin_vertex)
PLUMBLINE_ADAPT(three_planes)
PLUMBLINE_ADAPT(transform_2d)
PLUMBLINE_ADAPT(transform_3d)

}  // namespace batch

#undef PLUMBLINE_ADAPT
#undef PLUMBLINE_ADAPT_BY

}  // namespace plumbline
