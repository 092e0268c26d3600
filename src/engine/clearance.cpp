#include "engine/clearance.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/harm.hpp"
#include "check/judge/preconditions.hpp"
#include "check/model/polygon.hpp"
#include "check/model/typical.hpp"
#include "os/interrupt.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

/// A border through the case leaves half of them failing, and two borders a quarter.
constexpr std::size_t shakes = 12;
constexpr std::size_t least_failing_shakes = 3;

/// The last is about an ulp of a float.
constexpr int shake_sizes = 7;

constexpr std::size_t most_shaken_numbers = 512;

Record shaken(const Target& target, const Record& in, Number share, Draw& draw) {
  Scene scene(target.op->inputs, in);
  const Number span = span_of(scene);
  for (const Group& group : scene.groups()) {
    const Quantity quantity = group.quantity;
    const bool pure = quantity == Quantity::angle || quantity == Quantity::parameter;
    const bool by_span = is_spatial(quantity) && quantity != Quantity::offset;
    const Number size = by_span ? span : std::max<Number>(scene.largest(group), pure ? 1 : 0);
    for (const std::uint32_t member : group.members) {
      scene[member] += draw.real(-1, 1) * share * size;
    }
  }
  return with_usual_preconditions(*target.op, target.type, std::move(scene).rounded(target.type));
}

std::vector<Record> inputs_around(const Target& target, const Record& in, Number share,
                                  Draw& draw) {
  std::vector<Record> inputs;
  for (std::size_t i = 0; i < shakes; ++i) {
    Record other = shaken(target, in, share, draw);
    if (other.numbers != in.numbers && all_finite(other.numbers) &&
        target.op->malformed(other).empty() && has_simple_polygons(target.op->inputs, other)) {
      inputs.push_back(std::move(other));
    }
  }
  return inputs;
}

}  // namespace

std::optional<Number> clearance_of(const Judge& judge, const Trial& failure) {
  const Target& target = judge.target();
  if (is_integer(target.type) || failure.in.numbers.size() > most_shaken_numbers ||
      failure.reply.status != Reply::Status::answered || !all_finite(failure.in.numbers)) {
    return std::nullopt;
  }

  const Fault& fault = *failure.verdict.fault;
  const Number least_share = std::min(deviation_of(target, failure).share, 1.0L) / 16;
  const auto fails_alike = [&](const Trial& trial) {
    const std::optional<Fault>& other = trial.verdict.fault;
    return other && other->check == fault.check &&
           (other->fault_class == FaultClass::non_finite) ==
               (fault.fault_class == FaultClass::non_finite) &&
           deviation_of(target, trial).share >= least_share;
  };
  const auto is_stopped = [](const Trial& trial) {
    return trial.reply.status == Reply::Status::crashed ||
           trial.reply.status == Reply::Status::hung;
  };

  Draw draw(target.type, judge.contract().world(), 0);
  for (int size = 0; size < shake_sizes; ++size) {
    const Number share = everyday_clearance / std::pow(10.0L, size);
    std::vector<Trial> trials;
    if (!os::unless_interrupted(
            [&] { trials = judge.try_all(inputs_around(target, failure.in, share, draw)); }) ||
        std::ranges::any_of(trials, is_stopped)) {
      return std::nullopt;
    }
    if (std::cmp_greater_equal(std::ranges::count_if(trials, fails_alike), least_failing_shakes)) {
      return share;
    }
  }
  return 0;
}

}  // namespace plumbline::engine
