// Private: the binary framing between the tool and a C++ subject. Both must be little-endian.
//
// A frame is a header and a payload. A case's tag is the place of its function in the greeting,
// and a reply's tag is an Outcome. The payload is a message, or else a record: a bit for each field
// that is present, the Shape of each of those, and then all their numbers, each in its own type.
#pragma once

#include <cstdint>
#include <cstring>
#include <plumbline/ops/fields.hpp>
#include <string>
#include <string_view>

namespace plumbline::sdk {

/// What the greeting calls this framing. Any change to it needs a new name.
inline constexpr std::string_view framing = "2";

enum Outcome : std::uint32_t { answered, skipped, threw };

struct Header {
  std::uint32_t tag;
  std::uint32_t size;
};

/// How many numbers a field has, and the lengths of its nested arrays, outermost first.
struct Shape {
  std::uint32_t count;
  std::array<std::uint32_t, ops::max_rank> sizes;
};

template <class X>
void put(std::string& bytes, const X& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

/// False if `bytes` is too short.
template <class X>
bool take(std::string_view& bytes, X& value) {
  if (bytes.size() < sizeof value) {
    return false;
  }
  std::memcpy(&value, bytes.data(), sizeof value);
  bytes.remove_prefix(sizeof value);
  return true;
}

inline void put_frame(std::string& bytes, std::uint32_t tag, std::string_view payload) {
  put(bytes, Header{tag, static_cast<std::uint32_t>(payload.size())});
  bytes += payload;
}

/// Calls `use` with a zero of this type.
template <class Use>
auto with_type(ops::Type type, Use use) {
  if (ops::is_integer(type)) {
    return type == ops::Type::i32 ? use(std::int32_t{}) : use(std::int64_t{});
  }
  return type == ops::Type::f32 ? use(float{}) : use(double{});
}

/// `type` must hold the number exactly.
template <class X>
void put_number(std::string& bytes, ops::Type type, const X& number) {
  if constexpr (std::is_enum_v<X>) {
    put_number(bytes, type, static_cast<int>(number));
  } else {
    with_type(type, [&](auto zero) { put(bytes, static_cast<decltype(zero)>(number)); });
  }
}

/// False if `bytes` is too short.
template <class X>
bool take_number(std::string_view& bytes, ops::Type type, X& number) {
  return with_type(type, [&](auto sent) {
    const bool whole = take(bytes, sent);
    number = static_cast<X>(sent);
    return whole;
  });
}

}  // namespace plumbline::sdk
