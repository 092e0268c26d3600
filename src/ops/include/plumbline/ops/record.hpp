// An operation's input or output with the scalar type erased, and the way there and back. C++17.
#pragma once

#include <array>
#include <cstdint>
#include <plumbline/ops/fields.hpp>
#include <vector>

namespace plumbline::ops {

/// Where a field's numbers are, in row-major order.
struct Slot {
  std::uint32_t offset = 0;
  std::uint32_t count = 0;
  std::array<std::uint32_t, max_rank> sizes{};
  bool present = false;
};

/// Slots are in the order of the field list, and so are their numbers.
template <class N>
struct BasicRecord {
  std::vector<N> numbers;
  std::array<Slot, max_fields> slots{};
};

using Record = BasicRecord<Number>;

namespace detail {

template <class N, class X>
void append(std::vector<N>& numbers, const X& value, std::uint32_t* sizes) {
  if constexpr (std::is_same_v<X, N>) {
    numbers.push_back(value);
  } else if constexpr (std::is_enum_v<X>) {
    numbers.push_back(N(static_cast<Number>(static_cast<int>(value))));
  } else if constexpr (Nesting<X>::is_number) {
    numbers.push_back(N(static_cast<Number>(value)));
  } else {
    std::uint32_t count = 0;
    Nesting<X>::each(value, [&](const auto& part) {
      append(numbers, part, sizes + 1);
      ++count;
    });
    *sizes = count;
  }
}

template <class X>
void extract(const Number*& next, X& value, const std::uint32_t* sizes) {
  if constexpr (std::is_enum_v<X>) {
    value = static_cast<X>(static_cast<int>(*next++));
  } else if constexpr (Nesting<X>::is_number) {
    value = static_cast<X>(*next++);
  } else {
    if constexpr (Nesting<X>::size == 0) {
      value.resize(*sizes);
    }
    Nesting<X>::each(value, [&](auto& part) { extract(next, part, sizes + 1); });
  }
}

template <class X>
const X* if_present(const X& member) {
  return &member;
}

template <class X>
const X* if_present(const std::optional<X>& member) {
  return member ? &*member : nullptr;
}

template <class X>
X& made_present(X& member) {
  return member;
}

template <class X>
X& made_present(std::optional<X>& member) {
  return member.emplace();
}

}  // namespace detail

template <class N = Number, class Struct>
BasicRecord<N> pack(Struct value) {
  BasicRecord<N> record;
  record.numbers.reserve(12);
  Slot* slot = record.slots.data();

  value.fields([&](std::string_view, Role, const auto& member, Limits = {}) {
    slot->offset = static_cast<std::uint32_t>(record.numbers.size());
    if (const auto* present = detail::if_present(member)) {
      detail::append(record.numbers, *present, slot->sizes.data());
      slot->count = static_cast<std::uint32_t>(record.numbers.size()) - slot->offset;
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

  value.fields([&](std::string_view, Role, auto& member, Limits = {}) {
    if (slot->present) {
      const Number* next = record.numbers.data() + slot->offset;
      detail::extract(next, detail::made_present(member), slot->sizes.data());
    }
    ++slot;
  });
  return value;
}

}  // namespace plumbline::ops
