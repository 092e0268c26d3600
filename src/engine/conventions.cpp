#include "engine/conventions.hpp"

#include <algorithm>
#include <numbers>

#include "check/draw/generate.hpp"
#include "check/judge/judge.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

constexpr std::uint64_t easy_cases = 64;

/// Fewer failures than this on easy cases are not a convention's doing.
constexpr std::size_t least_failures = 4;

/// Rewrites a record in place, between our convention and another.
using Rewrite = void (*)(std::span<const Field> fields, Record& record);

/// Calls `change` on each value of a field, such as each quaternion of a list. `applies` gives the
/// count of numbers in one value, or 0 to leave the field alone.
template <class Applies, class Change>
void each_value(std::span<const Field> fields, Record& record, const Applies& applies,
                const Change& change) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const check::Slot& slot = record.slots[i];
    const std::size_t size = slot.count == 0 ? 0 : applies(fields[i], slot);
    for (std::size_t first = 0; size != 0 && first + size <= slot.count; first += size) {
      change(std::span(record.numbers).subspan(slot.offset + first, size));
    }
  }
}

std::size_t quaternions(const Field& field, const check::Slot&) {
  return field.role == Role::quaternion || field.role == Role::rotation ? 4 : 0;
}

auto numbers_with(Role role, std::size_t size) {
  return [=](const Field& field, const check::Slot&) { return field.role == role ? size : 0; };
}

void unchanged(std::span<const Field>, Record&) {}

void w_to_front(std::span<const Field> fields, Record& record) {
  each_value(fields, record, quaternions,
             [](std::span<Number> q) { std::rotate(q.begin(), q.begin() + 3, q.end()); });
}

void w_to_back(std::span<const Field> fields, Record& record) {
  each_value(fields, record, quaternions,
             [](std::span<Number> q) { std::rotate(q.begin(), q.begin() + 1, q.end()); });
}

void transpose(std::span<const Field> fields, Record& record) {
  const auto matrices = [](const Field& field, const check::Slot& slot) -> std::size_t {
    const bool matrix = field.role == Role::transform || field.role == Role::matrix ||
                        field.role == Role::rotation_matrix;
    return matrix ? slot.sizes[field.rank - 1] * slot.sizes[field.rank - 1] : 0;
  };
  each_value(fields, record, matrices, [](std::span<Number> m) {
    const std::size_t size = m.size() == 9 ? 3 : 4;
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        std::swap(m[i * size + j], m[j * size + i]);
      }
    }
  });
}

void negate_offsets(std::span<const Field> fields, Record& record) {
  each_value(fields, record, numbers_with(Role::plane, 4),
             [](std::span<Number> plane) { plane[3] = -plane[3]; });
}

void to_degrees(std::span<const Field> fields, Record& record) {
  each_value(fields, record, numbers_with(Role::angle, 1),
             [](std::span<Number> angle) { angle[0] *= 180 / std::numbers::pi_v<Number>; });
}

void negate_sign(std::span<const Field> fields, Record& record) {
  if (fields.front().role == Role::sign && record.slots[0].present) {
    record.numbers[0] = 0 - record.numbers[0];
  }
}

/// Trades a field with the one after it.
void swap_with_next(Record& record, std::size_t field) {
  const check::Slot& slot = record.slots[field];
  if (slot.count == record.slots[field + 1].count) {
    const auto start = record.numbers.begin() + slot.offset;
    std::swap_ranges(start, start + slot.count, start + slot.count);
  }
}

/// Two parameters that come before a point say where it is on each of two lines.
void swap_parameters(std::span<const Field> fields, Record& record) {
  for (std::size_t i = 0; i + 2 < fields.size(); ++i) {
    if (fields[i].role == Role::parameter && fields[i + 1].role == Role::parameter &&
        fields[i + 2].role == Role::point) {
      swap_with_next(record, i);
    }
  }
}

void swap_factors(std::span<const Field> fields, Record& record) {
  if (fields.size() == 2 && fields[0].role == Role::quaternion &&
      fields[1].role == Role::quaternion) {
    swap_with_next(record, 0);
  }
}

struct Convention {
  Rewrite in, out;
  std::string_view description;
};

constexpr auto conventions = std::to_array<Convention>({
    {w_to_front, w_to_back, "seems to put w first in quaternions; here they are [x,y,z,w]"},
    {w_to_front, unchanged, "seems to read quaternions with w first; here they are [x,y,z,w]"},
    {unchanged, w_to_back, "seems to return quaternions with w first; here they are [x,y,z,w]"},
    {transpose, transpose,
     "seems to use transposed matrices; here they are rows that act on column vectors"},
    {unchanged, transpose,
     "seems to return a transposed matrix; here it is rows that act on column vectors"},
    {negate_offsets, unchanged,
     "seems to use the opposite plane sign, n.x = d; here a plane is n.x + d = 0"},
    {unchanged, swap_parameters,
     "seems to have s and t swapped; here s is on the first line and t on the second"},
    {to_degrees, unchanged, "seems to take degrees; here angles are radians"},
    {swap_factors, unchanged,
     "seems to multiply in the other order; here the product applies b first"},
    {unchanged, negate_sign,
     "seems to use the opposite sign of orientation; here a left turn is 1, and so is the inside "
     "of its circle or sphere"},
});

/// The subject as it would be with a convention mended in its binding.
class Translated : public Subject {
 public:
  Translated(Subject& subject, const Convention& convention)
      : subject_(subject), convention_(convention) {}

  [[nodiscard]] const SubjectInfo& info() const override { return subject_.info(); }

  std::vector<Reply> run(const Target& target, std::span<const Record> inputs) override {
    std::vector<Record> translated(inputs.begin(), inputs.end());
    for (Record& in : translated) {
      convention_.in(target.op->inputs, in);
      std::transform(in.numbers.begin(), in.numbers.end(), in.numbers.begin(),
                     [&](Number x) { return round_to(target.type, x); });
    }

    std::vector<Reply> replies = subject_.run(target, translated);
    for (Reply& reply : replies) {
      convention_.out(target.op->outputs, reply.out);
    }
    return replies;
  }

 private:
  Subject& subject_;
  const Convention& convention_;
};

/// An operation's first regime is its plain random input.
std::size_t count_on_easy_cases(Subject& subject, const Target& target, Outcome outcome) {
  const Generator generator(*target.op, target.type, {0.1, 100});
  std::vector<Record> inputs;
  inputs.reserve(easy_cases);
  for (std::uint64_t index = 0; index < easy_cases; ++index) {
    inputs.push_back(generator.draw(0, 0, index));
  }

  const std::vector<Trial> trials =
      Judge(subject, target, {ContractKind::stable, true, {}, 0}).try_all(std::move(inputs));
  return static_cast<std::size_t>(std::ranges::count_if(
      trials, [&](const Trial& trial) { return trial.verdict.outcome == outcome; }));
}

}  // namespace

std::optional<std::string_view> mismatched_convention(Subject& subject, const Target& target) {
  if (count_on_easy_cases(subject, target, Outcome::failed) < least_failures) {
    return std::nullopt;
  }

  for (const Convention& convention : conventions) {
    Translated translated(subject, convention);
    if (count_on_easy_cases(translated, target, Outcome::failed) == 0 &&
        count_on_easy_cases(translated, target, Outcome::passed) >= least_failures) {
      return convention.description;
    }
  }
  return std::nullopt;
}

}  // namespace plumbline::engine
