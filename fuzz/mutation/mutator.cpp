#include "fuzz/mutation/mutator.hpp"

#include <cmath>

#include "fuzz/mutation/bytes.hpp"
#include "fuzz/mutation/mutations.hpp"
#include "fuzz/mutation/world.hpp"

namespace plumbline::fuzz {
namespace {

using namespace check;

/// Many mutations do not apply to a given operation, and a case that is unchanged teaches nothing.
constexpr int most_attempts = 8;

const Mutation& any_mutation(Draw& draw) {
  int total = 0;
  for (const Mutation& mutation : mutations()) {
    total += mutation.weight;
  }

  const Mutation* mutation = mutations().data();
  for (int rest = draw.integer(1, total); rest > mutation->weight; ++mutation) {
    rest -= mutation->weight;
  }
  return *mutation;
}

/// A rotation that has lost its unit length would only be skipped.
void renormalise(Scene& scene, Type type) {
  for (const Group& group : scene.groups()) {
    if (group.quantity != Quantity::unit || group.members.size() != 4) {
      continue;
    }
    Number square = 0;
    for (const std::uint32_t member : group.members) {
      square += scene[member] * scene[member];
    }
    if (square > 0 && std::fabs(square - 1) > 4 * epsilon_of(type)) {
      scene.scale(group, 1 / std::sqrt(square));
    }
  }
}

/// Rounds every number to its type. A finite one is clamped, so it does not become infinite.
Record in_type(const Target& target, Record in) {
  for (std::size_t field = 0; field < target.op->inputs.size(); ++field) {
    const Type type = type_of(target.op->inputs[field], target.type);
    for (Number& x : std::span(in.numbers).subspan(in.slots[field].offset, in.slots[field].count)) {
      x = round_to(type, std::isfinite(x) ? std::clamp(x, lowest_of(type), largest_of(type)) : x);
    }
  }
  return in;
}

Record with_mutation(const Target& target, Record in, Draw& draw) {
  Scene scene(target.op->inputs, std::move(in));
  if (!scene.groups().empty()) {
    EditedCase edit{target, scene, draw};
    any_mutation(draw).apply(edit);
    renormalise(scene, target.type);
  }
  return in_type(target, scene.record());
}

}  // namespace

Record Mutator::redrawn(Draw& draw, unsigned seed) const {
  return generator_.draw(draw.index(generator_.regimes().size()), seed, draw.index(UINT32_MAX));
}

Record Mutator::changed(const Record& in, Draw& draw, unsigned seed) const {
  switch (draw.integer(0, 15)) {
    case 0:
    case 1:
      return redrawn(draw, seed);
    case 2:
      return spliced(target_, in, redrawn(draw, seed), draw);
    case 3:
      return in_type(target_, with_other_length(target_, in, draw));
    case 4:
    case 5:
      return with_mutation(target_, with_mutation(target_, in, draw), draw);
    default:
      return with_mutation(target_, in, draw);
  }
}

std::vector<std::uint8_t> Mutator::mutated(std::span<const std::uint8_t> bytes,
                                           unsigned seed) const {
  Draw draw(target_.type, world_, seed);
  const std::optional<Record> in = decode(bytes, target_);
  if (in && draw.one_in(16)) {
    return {};
  }

  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    Record candidate = in ? changed(*in, draw, seed) : redrawn(draw, seed);
    if (!target_.op->malformed(candidate).empty()) {
      continue;
    }
    if (const std::optional<Record> inside = admitted(target_, world_, std::move(candidate))) {
      std::vector<std::uint8_t> result = encode({target_, *inside});
      if (!result.empty() &&
          !std::equal(result.begin(), result.end(), bytes.begin(), bytes.end())) {
        return result;
      }
    }
  }
  return {};
}

}  // namespace plumbline::fuzz
