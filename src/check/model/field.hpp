// A field of an operation's input or output, as read from its struct.
#pragma once

#include <limits>
#include <optional>
#include <plumbline/ops/fields.hpp>
#include <string_view>
#include <vector>

namespace plumbline::check {

using ops::Role;

struct Interval {
  long double low = -std::numeric_limits<long double>::infinity();
  long double high = std::numeric_limits<long double>::infinity();
};

struct Field {
  std::string_view name;
  Role role;
  bool optional;
  std::size_t rank;
  ops::Limits sizes;

  /// An output is in this range for every input. An input stays in it in a limited world.
  Interval range{};

  /// Whether a list of 2D points is the corners of a polygon. As an input, it is a simple one.
  bool polygon = false;

  /// Whether each direction or rotation of a list has a size and a rounding of its own.
  bool separate_items = false;

  /// Whether a list of 2D points is the corners of several rings. The next field has their sizes.
  bool rings = false;
};

/// Whether a field is discrete, and so is either right or wrong: a kind, flag, sign, index or
/// count.
inline bool is_decision(const Field& field) {
  return field.role == Role::kind || field.role == Role::flag || field.role == Role::integer ||
         field.role == Role::ring_sizes || field.role == Role::sign;
}

/// Whether `number` is what a reply has in this output where the determinant was a NaN.
inline bool is_not_a_sign(const Field& output, long double number) {
  return output.role == Role::sign && number == ops::not_a_sign;
}

/// The output that a function may return alone, in place of the struct, and the kind that it then
/// implies.
struct MainOutput {
  std::size_t field;
  std::optional<Kind> kind{};
};

namespace detail {

template <class X>
struct Unwrapped {
  using type = X;
  static constexpr bool optional = false;
};

template <class X>
struct Unwrapped<std::optional<X>> {
  using type = X;
  static constexpr bool optional = true;
};

template <class X>
void describe_shape(Field& field) {
  using ops::Nesting;
  if constexpr (!Nesting<X>::is_number) {
    if (Nesting<X>::size != 0) {
      field.sizes[field.rank] = {Nesting<X>::size, Nesting<X>::size};
    }
    ++field.rank;
    describe_shape<typename Nesting<X>::Part>(field);
  }
}

}  // namespace detail

template <class Struct>
std::vector<Field> fields_of() {
  std::vector<Field> fields;
  Struct{}.fields([&](std::string_view name, Role role, auto& member, ops::Limits sizes = {}) {
    using Member = detail::Unwrapped<std::remove_reference_t<decltype(member)>>;
    if (role == Role::ring_sizes) {
      fields.back().rings = true;
    }
    fields.push_back({name, role, Member::optional, 0, sizes});
    detail::describe_shape<typename Member::type>(fields.back());
  });
  return fields;
}

/// Empty if the struct names none.
template <class Out>
std::optional<MainOutput> main_output_of() {
  std::optional<MainOutput> found;
  if constexpr (requires(Out any) { any.main_output(); }) {
    Out out;
    std::size_t field = 0;
    out.fields([&](std::string_view, Role role, const auto& member, ops::Limits = {}) {
      if (static_cast<const void*>(&member) == &out.main_output()) {
        found = MainOutput{field};
      } else if (role == Role::ring_sizes && !found) {
        found = MainOutput{field - 1};  // Rings are visited as copies, at another address.
      }
      ++field;
    });
  }
  if constexpr (requires { Out::main_kind; }) {
    found.value().kind = Out::main_kind;
  }
  return found;
}

}  // namespace plumbline::check
