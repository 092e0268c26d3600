#include "properties/scaling.hpp"

#include <cmath>

#include "check/model/scene.hpp"
#include "oracle/scaling.hpp"

namespace plumbline::properties {
namespace {

using namespace check;

/// Up to a third of the exponent range either way. The case decides, so that a replay agrees.
int exponent_for(const Record& in, Type type) {
  if (is_integer(type) || in.numbers.empty()) {
    return 1;
  }

  int ignored = 0;
  const Number digits = std::frexp(in.numbers.front(), &ignored) * 4093;
  const int exponent = 1 + static_cast<int>(std::fabs(digits)) % (std::ilogb(largest_of(type)) / 3);
  return digits < 0 ? -exponent : exponent;
}

}  // namespace

void add_scaling_relation(Operation& op) {
  // Where many answers are right, the two calls need not give the same one.
  if (op.by_certificate) {
    return;
  }

  // Numbers scale with the scene. Only a decision stays the same, or the length of a list.
  const Field& first = op.outputs.front();
  const bool is_list = first.rank != 0 && first.sizes[0].min < first.sizes[0].max;
  if (!is_list && !is_decision(first)) {
    return;
  }

  const auto holds = [name = op.name, fields = op.inputs, is_list](
                         const Record& in, const Record& out, Caller& caller) -> Holds {
    Scene scene(fields, in);
    scene.scale(oracle::scaled(1.0L, exponent_for(in, caller.type())));

    const std::optional<Record> scaled = caller.call(name, scene.record());
    if (!scaled || !scaled->slots[0].present || !out.slots[0].present) {
      return {};
    }
    return is_list ? scaled->slots[0].count == out.slots[0].count
                   : scaled->numbers[0] == out.numbers[0];
  };
  op.relations.push_back(
      {"scaled", "changes its decision when the scene is scaled by a power of two", holds});
}

}  // namespace plumbline::properties
