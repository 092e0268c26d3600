#include "prove/interpreter/memory.hpp"

#include <algorithm>

#include "prove/giving_up.hpp"

namespace plumbline::prove {
namespace {

std::string described(const Object& object) {
  return object.name.empty() ? "memory that outlives the call"
                             : "`" + readable_name(object.name) + "`";
}

std::span<Byte> bytes_at(const Value& pointer, const Int& size) {
  if (size == 0) {
    return {};
  }
  if (pointer.kind != Value::Kind::pointer) {
    throw Unsupported{"follows a pointer that is null or not known"};
  }

  Object& object = *pointer.object;
  if (!object.is_known) {
    throw Unsupported{"uses " + described(object) + ", whose value is not known"};
  }
  if (!object.is_live) {
    throw Unsupported{"uses an object whose life has ended"};
  }
  if (pointer.offset < 0 || size < 0 || pointer.offset + size > object.bytes.size()) {
    throw Unsupported{"reads or writes outside an object"};
  }
  return std::span(object.bytes).subspan(pointer.offset, static_cast<std::size_t>(size));
}

}  // namespace

const Value* Memory::pointer(Object* object, std::int64_t offset) {
  return make(
      {.kind = Value::Kind::pointer, .size = sizeof(void*), .object = object, .offset = offset});
}

Object* Memory::allocate(Object::Storage storage, const Int& size) {
  if (size < 0 ||
      (storage != Object::Storage::global && allocated_ + size > most_bytes_on_a_path)) {
    throw Unsupported{"takes " + more_than(most_bytes_on_a_path, "bytes")};
  }
  const auto count = static_cast<std::size_t>(size);
  allocated_ += storage == Object::Storage::global ? 0 : count;
  return &objects_.emplace_back(Object{storage, std::vector<Byte>(count)});
}

const Value* Memory::joined(std::span<const Byte> bytes) {
  const Value* first = bytes.empty() ? nullptr : bytes.front().value;
  bool is_whole = first != nullptr && first->size == bytes.size();
  for (std::size_t i = 0; i < bytes.size() && is_whole; ++i) {
    is_whole = bytes[i].value == first && bytes[i].place == i;
  }
  return is_whole ? first
                  : make({.kind = Value::Kind::bytes,
                          .size = static_cast<std::uint32_t>(bytes.size()),
                          .bytes = {bytes.begin(), bytes.end()}});
}

void Memory::share() {
  for (Object& object : objects_) {
    object.is_shared = true;
  }
}

void Memory::forget_variables() {
  for (Object& object : objects_) {
    object.is_known = object.is_known && object.is_constant;
  }
}

std::span<const Byte> Memory::to_read(const Value& pointer, const Int& size) {
  const Object* object = pointer.object;
  if (object != nullptr && object->is_shared && !object->is_constant && size != 0) {
    throw Unsupported{"reads " + described(*object) +
                      ", which is not const and so may change between calls"};
  }
  return bytes_at(pointer, size);
}

std::span<Byte> Memory::to_write(const Value& pointer, const Int& size) {
  const Object* object = pointer.object;
  if (object != nullptr && (object->is_shared || object->is_constant) && size != 0) {
    throw Unsupported{"writes to " + described(*object) + ", and so keeps state between calls"};
  }
  return bytes_at(pointer, size);
}

void Memory::free(Object& object) {
  if (object.storage != Object::Storage::heap || object.is_shared || !object.is_live) {
    throw Unsupported{"frees memory that it does not own"};
  }
  release(object);
}

void Memory::release(Object& object) {
  allocated_ -= object.bytes.size();
  object.bytes = std::vector<Byte>();
  object.is_live = false;
}

std::vector<Byte> bytes_of(const Value& value) {
  if (value.kind == Value::Kind::bytes) {
    return value.bytes;
  }
  std::vector<Byte> bytes(value.size);
  for (std::uint32_t i = 0; i < value.size; ++i) {
    bytes[i] = {&value, i};
  }
  return bytes;
}

Int constant_in(std::span<const Byte> bytes) {
  Int number = 0;
  for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
    const Value* value = byte->value;
    if (value == nullptr) {
      throw Unsupported{"uses a value that was never set"};
    }

    // A part of a value that has wrapped would hide that it has.
    const unsigned bits = 8 * value->size;
    const Expr& whole = value->number.numerator;
    if (value->kind != Value::Kind::integer || !whole.is_constant() ||
        !Interval{signed_range(bits).low, unsigned_range(bits).high}.holds(whole.constant)) {
      throw Unsupported{"uses the bytes of one value as another"};
    }
    number =
        number * 256 + (wrapped(whole.constant, unsigned_range(bits)) >> 8 * byte->place) % 256;
  }
  return number;
}

}  // namespace plumbline::prove
