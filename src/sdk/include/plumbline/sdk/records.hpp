// Private: converts between an operation's In and Out structs and the records of frames.hpp.
#pragma once

#include <plumbline/sdk/frames.hpp>

namespace plumbline::sdk {

template <std::size_t Level = 0, class X>
void put_member(std::string& numbers, ops::Type type, const X& member, Shape& shape) {
  if constexpr (ops::Nesting<X>::is_number) {
    put_number(numbers, type, member);
    ++shape.count;
  } else {
    std::uint32_t size = 0;
    ops::Nesting<X>::each(member, [&](const auto& part) {
      put_member<Level + 1>(numbers, type, part, shape);
      ++size;
    });
    shape.sizes[Level] = size;
  }
}

template <std::size_t Level = 0, class X>
bool take_member(std::string_view& numbers, ops::Type type, X& member, const Shape& shape) {
  if constexpr (ops::Nesting<X>::is_number) {
    return take_number(numbers, type, member);
  } else {
    bool whole = shape.sizes[Level] <= ops::max_list;
    if constexpr (ops::Nesting<X>::size == 0) {
      member.resize(whole ? shape.sizes[Level] : 0);
    }
    ops::Nesting<X>::each(member, [&](auto& part) {
      whole = whole && take_member<Level + 1>(numbers, type, part, shape);
    });
    return whole;
  }
}

/// `type` is the case's.
template <class Struct>
std::string record_of(Struct& value, ops::Type type) {
  std::uint32_t present = 0;
  std::uint32_t bit = 1;
  std::string shapes, numbers;
  value.fields([&](std::string_view, ops::Role role, const auto& member, ops::Limits = {}) {
    if (const auto* given = ops::if_present(member)) {
      Shape shape{};
      put_member(numbers, ops::type_of(role, type), *given, shape);
      put(shapes, shape);
      present |= bit;
    }
    bit <<= 1;
  });

  std::string record;
  put(record, present);
  return record.append(shapes).append(numbers);
}

/// False unless `record` is exactly one such struct.
template <class Struct>
bool take_struct(std::string_view record, ops::Type type, Struct& value) {
  std::uint32_t present = 0;
  bool whole = take(record, present);
  std::array<Shape, ops::max_fields> shapes{};
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    whole = whole && ((present >> i & 1U) == 0 || take(record, shapes[i]));
  }

  std::size_t field = 0;
  value.fields([&](std::string_view, ops::Role role, auto& member, ops::Limits = {}) {
    if (whole && (present >> field & 1U) != 0) {
      whole =
          take_member(record, ops::type_of(role, type), ops::made_present(member), shapes[field]);
    }
    ++field;
  });
  return whole && record.empty();
}

}  // namespace plumbline::sdk
