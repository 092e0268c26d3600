#include "fuzz/mutation/bytes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace plumbline::fuzz {
namespace {

using namespace check;

static_assert(std::endian::native == std::endian::little);

std::uint32_t tag_of(const Operation& op) {
  return static_cast<std::uint32_t>(stable_hash(op.name));
}

/// A decision, an index or a count does, unless it has a range that needs more.
bool takes_a_byte(const Field& field) {
  const auto is_wide = [](Number end) { return std::isfinite(end) && std::fabs(end) > INT8_MAX; };
  return is_decision(field) && !is_wide(field.range.low) && !is_wide(field.range.high);
}

/// Calls `use` with a zero of the C++ type in which the field's numbers are stored.
template <class Use>
auto with_storage(const Field& field, Type type, const Use& use) {
  if (takes_a_byte(field)) {
    return use(std::int8_t{});
  }
  switch (type_of(field, type)) {
    case Type::f32:
      return use(float{});
    case Type::f64:
      return use(double{});
    case Type::i32:
      return use(std::int32_t{});
    default:
      return use(std::int64_t{});
  }
}

template <class T>
T take(std::span<const std::uint8_t>& bytes) {
  std::array<std::uint8_t, sizeof(T)> raw{};
  const std::size_t count = std::min(raw.size(), bytes.size());
  std::copy_n(bytes.begin(), count, raw.begin());
  bytes = bytes.subspan(count);
  return std::bit_cast<T>(raw);
}

template <class T>
void put(std::vector<std::uint8_t>& bytes, T value) {
  for (const std::uint8_t byte : std::bit_cast<std::array<std::uint8_t, sizeof(T)>>(value)) {
    bytes.push_back(byte);
  }
}

std::uint32_t choices_of(ops::Sizes sizes) {
  return std::clamp(longest_list, sizes.min, sizes.max) - sizes.min + 1;
}

void decode_field(std::span<const std::uint8_t>& bytes, const Field& field, Type type, Record& in,
                  check::Slot& slot) {
  slot.offset = static_cast<std::uint32_t>(in.numbers.size());
  slot.present = !field.optional || take<std::uint8_t>(bytes) % 2 == 1;
  if (!slot.present) {
    return;
  }

  slot.count = 1;
  for (std::size_t level = 0; level < field.rank; ++level) {
    const std::uint32_t choices = choices_of(field.sizes[level]);
    slot.sizes[level] =
        field.sizes[level].min + (choices == 1 ? 0 : take<std::uint8_t>(bytes) % choices);
    slot.count *= slot.sizes[level];
  }

  for (std::uint32_t i = 0; i < slot.count; ++i) {
    const Number x =
        with_storage(field, type, [&](auto zero) -> Number { return take<decltype(zero)>(bytes); });
    in.numbers.push_back(field.role == Role::flag && x != 0 ? 1 : x);
  }
}

bool encode_field(std::vector<std::uint8_t>& bytes, const Field& field, Type type,
                  const check::Slot& slot, std::span<const Number> numbers) {
  if (field.optional) {
    bytes.push_back(slot.present ? 1 : 0);
  }
  for (std::size_t level = 0; slot.present && level < field.rank; ++level) {
    if (choices_of(field.sizes[level]) > 1) {
      bytes.push_back(static_cast<std::uint8_t>(slot.sizes[level] - field.sizes[level].min));
    }
  }

  for (const Number x : numbers) {
    if (takes_a_byte(field) && std::fabs(x) > INT8_MAX) {
      return false;
    }
    with_storage(field, type, [&](auto zero) { put(bytes, static_cast<decltype(zero)>(x)); });
  }
  return slot.sizes[0] <= std::max(longest_list, field.sizes[0].min);
}

}  // namespace

std::optional<Case> decode(std::span<const std::uint8_t> bytes, const Catalog& catalog) {
  const auto operations = catalog.operations();
  std::span<const std::uint8_t> header = bytes;
  const auto tag = take<std::uint32_t>(header);
  const auto named = std::find_if(operations.begin(), operations.end(),
                                  [&](const Operation& op) { return tag_of(op) == tag; });
  const Operation& op = named != operations.end() ? *named : operations[tag % operations.size()];

  const Target target{&op, op.types[take<std::uint8_t>(header) % op.types.size()], {}};
  std::optional<Record> in = decode(bytes, target);
  return in ? std::optional(Case{target, std::move(*in)}) : std::nullopt;
}

std::optional<Record> decode(std::span<const std::uint8_t> bytes, const Target& target) {
  take<std::uint32_t>(bytes);
  take<std::uint8_t>(bytes);

  const Operation& op = *target.op;
  Record in;
  for (std::size_t field = 0; field < op.inputs.size(); ++field) {
    decode_field(bytes, op.inputs[field], target.type, in, in.slots[field]);
  }
  return op.malformed(in).empty() ? std::optional(std::move(in)) : std::nullopt;
}

std::vector<std::uint8_t> encode(const Case& content) {
  const Operation& op = *content.target.op;
  std::vector<std::uint8_t> bytes;
  put(bytes, tag_of(op));
  put(bytes, static_cast<std::uint8_t>(content.target.type));

  for (std::size_t field = 0; field < op.inputs.size(); ++field) {
    if (!encode_field(bytes, op.inputs[field], content.target.type, content.in.slots[field],
                      numbers_of(content.in, field))) {
      return {};
    }
  }
  return bytes;
}

}  // namespace plumbline::fuzz
