#include "subjects/process/records.hpp"

#include <plumbline/sdk/frames.hpp>

#include "check/model/operation.hpp"

namespace plumbline::subjects {

using namespace check;

std::string RecordCodec::write(const Record& record) const {
  std::uint32_t present = 0;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    present |= record.slots[i].present ? 1U << i : 0;
  }

  std::string bytes;
  bytes.reserve(sizeof(sdk::Shape) * (fields.size() + 1) + sizeof(double) * record.numbers.size());
  sdk::put(bytes, present);
  for (const Slot& slot : record.slots) {
    if (slot.present) {
      sdk::put(bytes, sdk::Shape{slot.count, slot.sizes});
    }
  }
  for (std::size_t i = 0; i < fields.size(); ++i) {
    for (const Number& number : numbers_of(record, i)) {
      long_doubles ? sdk::put(bytes, number)
                   : sdk::put_number(bytes, type_of(fields[i], type), number);
    }
  }
  return bytes;
}

std::optional<Record> RecordCodec::read(std::string_view bytes) const {
  std::uint32_t present = 0;
  if (!sdk::take(bytes, present) || present >> fields.size() != 0) {
    return std::nullopt;
  }

  Record record;
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const bool given = (present >> i & 1U) != 0;
    sdk::Shape shape{};
    if (given && !sdk::take(bytes, shape)) {
      return std::nullopt;
    }
    record.slots[i] = {static_cast<std::uint32_t>(count), shape.count, shape.sizes, given};
    count += shape.count;
  }

  // A damaged count must not decide how much memory is taken.
  if (count > bytes.size()) {
    return std::nullopt;
  }
  record.numbers.resize(count);
  Number* next = record.numbers.data();
  for (std::size_t i = 0; i < fields.size(); ++i) {
    for (const Number* end = next + record.slots[i].count; next != end; ++next) {
      if (!(long_doubles ? sdk::take(bytes, *next)
                         : sdk::take_number(bytes, type_of(fields[i], type), *next))) {
        return std::nullopt;
      }
    }
  }
  return bytes.empty() ? std::optional(std::move(record)) : std::nullopt;
}

}  // namespace plumbline::subjects
