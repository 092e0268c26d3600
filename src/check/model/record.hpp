// A record is an operation's input or output as one flat list of numbers, whatever their scalar
// type. `pack` makes one from a struct of <plumbline/ops.hpp>, and `unpack` goes back.
//
// A record has one size for each level of a field, so the rows of a list all have one length. A
// list of rings is therefore two fields: all the corners, and then the size of each ring.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <plumbline/ops/fields.hpp>
#include <span>
#include <vector>

namespace plumbline::check {

using ops::Role;

/// Holds any value of any type that a case can have.
using Number = long double;
static_assert(std::numeric_limits<Number>::digits >= 64, "long double must hold an int64");

/// Where a field's numbers are, in row-major order.
struct Slot {
  std::uint32_t offset = 0;
  std::uint32_t count = 0;
  std::array<std::uint32_t, ops::max_rank> sizes{};
  bool present = false;
};

/// Slots are in the order of the field list, and so are their numbers.
template <class N>
struct BasicRecord {
  std::vector<N> numbers;
  std::array<Slot, ops::max_fields> slots{};
};

using Record = BasicRecord<Number>;

template <class N>
std::span<const N> numbers_of(const BasicRecord<N>& record, std::size_t field) {
  return std::span(record.numbers).subspan(record.slots[field].offset, record.slots[field].count);
}

inline bool all_finite(std::span<const Number> numbers) {
  return std::all_of(numbers.begin(), numbers.end(), [](Number x) { return std::isfinite(x); });
}

/// Whether each field has as many numbers in the one as in the other.
template <class A, class B>
bool have_same_shape(const BasicRecord<A>& a, const BasicRecord<B>& b) {
  return std::ranges::equal(a.slots, b.slots, {}, &Slot::count, &Slot::count);
}

/// An empty list is a field too, though it has no numbers.
template <class N>
bool has_any_field(const BasicRecord<N>& record) {
  return std::ranges::any_of(record.slots, &Slot::present);
}

namespace detail {

using ops::Nesting;

/// Copies the bytes where the types are the same: x86 is slow to store a long double.
template <class To, class From>
inline void convert(To& to, const From& from) {
  if constexpr (std::is_same_v<To, From>) {
    std::memcpy(&to, &from, sizeof to);
  } else if constexpr (std::is_enum_v<To> || std::is_enum_v<From>) {
    to = static_cast<To>(static_cast<int>(from));
  } else {
    to = static_cast<To>(from);
  }
}

template <class X>
inline std::size_t count_numbers(const X& value) {
  std::size_t count = 0;
  if constexpr (Nesting<X>::is_number) {
    count = 1;
  } else {
    Nesting<X>::each(value, [&](const auto& part) { count += count_numbers(part); });
  }
  return count;
}

template <class N, class X>
inline void append(N*& next, const X& value, std::uint32_t* sizes) {
  if constexpr (Nesting<X>::is_number) {
    convert(*next++, value);
  } else {
    std::uint32_t count = 0;
    Nesting<X>::each(value, [&](const auto& part) {
      append(next, part, sizes + 1);
      ++count;
    });
    *sizes = count;
  }
}

template <class X>
inline void extract(const Number*& next, X& value, const std::uint32_t* sizes) {
  if constexpr (Nesting<X>::is_number) {
    convert(value, *next++);
  } else {
    if constexpr (Nesting<X>::size == 0) {
      value.resize(*sizes);
    }
    Nesting<X>::each(value, [&](auto& part) { extract(next, part, sizes + 1); });
  }
}

}  // namespace detail

template <class N = Number, class Struct>
BasicRecord<N> pack(Struct value) {
  std::size_t count = 0;
  value.fields([&](std::string_view, Role, const auto& member, ops::Limits = {}) {
    const auto* present = ops::if_present(member);
    count += present != nullptr ? detail::count_numbers(*present) : 0;
  });

  BasicRecord<N> record{std::vector<N>(count)};
  N* next = record.numbers.data();
  Slot* slot = record.slots.data();
  value.fields([&](std::string_view, Role, const auto& member, ops::Limits = {}) {
    slot->offset = static_cast<std::uint32_t>(next - record.numbers.data());
    if (const auto* present = ops::if_present(member)) {
      detail::append(next, *present, slot->sizes.data());
      slot->count = static_cast<std::uint32_t>(next - record.numbers.data()) - slot->offset;
      slot->present = true;
    }
    ++slot;
  });
  return record;
}

/// The record must have the shapes that the struct's field list allows.
template <class Struct>
Struct unpack(const Record& record) {
  Struct value{};
  const Slot* slot = record.slots.data();

  value.fields([&](std::string_view, Role, auto& member, ops::Limits = {}) {
    if (slot->present) {
      const Number* next = record.numbers.data() + slot->offset;
      detail::extract(next, ops::made_present(member), slot->sizes.data());
    }
    ++slot;
  });
  return value;
}

}  // namespace plumbline::check
