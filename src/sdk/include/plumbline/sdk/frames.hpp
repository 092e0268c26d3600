// Private: the binary framing between the tool and a C++ subject, which run on one machine.
//
// A frame is a header and a payload. A case's tag is the place of its function in the greeting,
// and a reply's tag is an Outcome. The payload is a record, or else a message.
#pragma once

#include <cstdint>
#include <cstring>
#include <plumbline/ops/record.hpp>
#include <string>
#include <string_view>

namespace plumbline::sdk {

/// What the greeting calls this framing. Raise the first number with any change to it.
inline std::string framing() { return "1/" + std::to_string(sizeof(ops::Number)); }

enum Outcome : std::uint32_t { answered, skipped, threw };

struct Header {
  std::uint32_t tag;
  std::uint32_t size;
};

template <class X>
void put(std::string& bytes, const X* values, std::size_t count = 1) {
  bytes.append(reinterpret_cast<const char*>(values), count * sizeof(X));
}

/// False if `bytes` is too short.
template <class X>
bool take(std::string_view& bytes, X* values, std::size_t count = 1) {
  if (bytes.size() < count * sizeof(X)) {
    return false;
  }
  if (count != 0) {
    std::memcpy(values, bytes.data(), count * sizeof(X));
  }
  bytes.remove_prefix(count * sizeof(X));
  return true;
}

inline void put_frame(std::string& bytes, std::uint32_t tag, std::string_view message) {
  const Header header{tag, static_cast<std::uint32_t>(message.size())};
  put(bytes, &header);
  bytes += message;
}

/// A record is a bit for each field that is present, the shapes of those, then all the numbers.
inline void put_frame(std::string& bytes, std::uint32_t tag, const ops::Record& record) {
  std::uint32_t present = 0;
  std::uint32_t shapes[ops::max_fields * (1 + ops::max_rank)];
  std::size_t words = 0;
  for (std::size_t i = 0; i < ops::max_fields; ++i) {
    if (record.slots[i].present) {
      present |= 1U << i;
      shapes[words++] = record.slots[i].count;
      for (const std::uint32_t size : record.slots[i].sizes) {
        shapes[words++] = size;
      }
    }
  }

  const std::size_t size =
      (1 + words) * sizeof present + record.numbers.size() * sizeof(ops::Number);
  const Header header{tag, static_cast<std::uint32_t>(size)};
  put(bytes, &header);
  put(bytes, &present);
  put(bytes, shapes, words);
  put(bytes, record.numbers.data(), record.numbers.size());
}

/// False unless `payload` is exactly one record.
inline bool take_record(std::string_view payload, ops::Record& record) {
  std::uint32_t present = 0;
  if (!take(payload, &present)) {
    return false;
  }

  std::uint64_t count = 0;
  for (std::size_t i = 0; i < ops::max_fields; ++i) {
    ops::Slot& slot = record.slots[i];
    slot = {static_cast<std::uint32_t>(count), 0, {}, (present >> i & 1U) != 0};
    if (slot.present && !(take(payload, &slot.count) && take(payload, &slot.sizes))) {
      return false;
    }
    count += slot.count;
  }

  if (payload.size() != count * sizeof(ops::Number)) {
    return false;
  }
  record.numbers.resize(count);
  return take(payload, record.numbers.data(), count);
}

}  // namespace plumbline::sdk
