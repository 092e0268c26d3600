// The mutations that change the lengths of a case's lists, or take a field from another case.

#include "check/model/polygon.hpp"
#include "check/model/roles.hpp"
#include "fuzz/mutation/mutations.hpp"

namespace plumbline::fuzz {
namespace {

using namespace check;

void append_field(Record& to, std::size_t field, const Record& from) {
  to.slots[field] = from.slots[field];
  to.slots[field].offset = static_cast<std::uint32_t>(to.numbers.size());
  const std::span<const Number> numbers = numbers_of(from, field);
  to.numbers.insert(to.numbers.end(), numbers.begin(), numbers.end());
}

/// The last field of `record` holds the sizes of rings. Their corners have gained one at the end,
/// or lost the one at `item`.
void follow_corners(Record& record, check::Slot& slot, bool gained, std::size_t item) {
  if (gained) {
    ++record.numbers.back();
    return;
  }
  const std::vector<Number> sizes =
      ring_sizes_without(std::span(record.numbers).last(slot.count), static_cast<Number>(item), 1);
  record.numbers.resize(slot.offset);
  record.numbers.insert(record.numbers.end(), sizes.begin(), sizes.end());
  slot.count = slot.sizes[0] = static_cast<std::uint32_t>(sizes.size());
}

}  // namespace

Record with_other_length(const Target& target, const Record& in, Draw& draw) {
  const std::vector<Field>& fields = target.op->inputs;
  const std::uint32_t length = in.slots[draw.index(fields.size())].sizes[0];
  if (length == 0) {
    return in;
  }
  const std::size_t item = draw.index(length);
  const std::uint32_t wanted = draw.one_in(2) ? length + 1 : length - 1;

  Record changed;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    append_field(changed, field, in);
    check::Slot& slot = changed.slots[field];
    if (fields[field].role == Role::ring_sizes) {
      if (changed.slots[field - 1].count != in.slots[field - 1].count) {
        follow_corners(changed, slot, wanted > length, item);
      }
      continue;
    }

    const ops::Sizes allowed = fields[field].sizes[0];
    const bool list = fields[field].rank > rank_of(fields[field].role);
    if (!list || slot.sizes[0] != length || wanted < allowed.min || wanted > allowed.max) {
      continue;
    }

    const std::uint32_t width = slot.count / length;
    if (wanted > length && fields[field].polygon) {
      // A repeated corner would not be simple, so the last edge is halved.
      const auto corners = numbers_of(in, field);
      changed.numbers.insert(changed.numbers.end(), {(corners[0] + corners[slot.count - 2]) / 2,
                                                     (corners[1] + corners[slot.count - 1]) / 2});
    } else if (wanted > length) {
      const auto numbers = numbers_of(in, field).subspan(item * width, width);
      changed.numbers.insert(changed.numbers.end(), numbers.begin(), numbers.end());
    } else {
      const auto first = changed.numbers.begin() + slot.offset + std::ptrdiff_t(item * width);
      changed.numbers.erase(first, first + width);
    }
    slot.sizes[0] = wanted;
    slot.count = wanted * width;
  }
  return changed;
}

Record spliced(const Target& target, const Record& in, const Record& other, Draw& draw) {
  const std::vector<Field>& fields = target.op->inputs;
  const std::size_t taken = draw.index(fields.size());
  Record changed;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    // The sizes of rings go with their corners.
    const std::size_t owner = fields[field].role == Role::ring_sizes ? field - 1 : field;
    append_field(changed, field, owner == taken ? other : in);
  }
  return changed;
}

}  // namespace plumbline::fuzz
