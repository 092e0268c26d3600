#include "engine/shrink/clearance.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/harm.hpp"
#include "check/judge/preconditions.hpp"
#include "check/model/everyday.hpp"
#include "check/model/polygon.hpp"
#include "os/interrupt.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

/// If the case is on one edge of the failing region, half of its copies fail. On two, a quarter do.
constexpr int least_failing = perturbations / 4;

/// Each is a tenth of the one before, and the last is a few ulps of a float.
constexpr int perturbation_sizes = 6;

constexpr std::size_t most_perturbed_numbers = 512;

Record perturbed(const Target& target, const Record& in, Number share, Draw& draw) {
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

/// Only as many as could prove the point, since a case that fails is slow to judge.
std::vector<Record> inputs_around(const Target& target, const Record& in, Number share,
                                  Draw& draw) {
  std::vector<Record> inputs;
  for (int i = 0; i < least_failing; ++i) {
    Record other = perturbed(target, in, share, draw);
    if (other.numbers != in.numbers && all_finite(other.numbers) &&
        target.op->malformed(other).empty() && has_simple_polygons(target.op->inputs, other)) {
      inputs.push_back(std::move(other));
    }
  }
  return inputs;
}

bool has_died(const Trial& trial) {
  return trial.reply.status == Reply::Status::crashed || trial.reply.status == Reply::Status::hung;
}

/// Another class of input may fail the same check for another reason.
bool fails_alike(const Target& target, const Trial& trial, const Trial& failure) {
  const std::optional<Fault>& fault = trial.verdict.fault;
  const auto is_nan = [](const Fault& f) { return f.fault_class == FaultClass::non_finite; };
  return fault && fault->check == failure.verdict.fault->check &&
         is_nan(*fault) == is_nan(*failure.verdict.fault) &&
         trial.truth.input.id == failure.truth.input.id &&
         16 * deviation_of(target, trial).share >=
             std::min(deviation_of(target, failure).share, 1.0L);
}

}  // namespace

std::optional<bool> fails_when_perturbed(const Judge& judge, const Trial& failure, Number share) {
  const Target& target = judge.target();
  if (is_integer(target.type) || failure.in.numbers.size() > most_perturbed_numbers ||
      has_died(failure) || !all_finite(failure.in.numbers)) {
    return std::nullopt;
  }

  Draw draw(target.type, judge.contract().world(), 0);
  const auto alike = [&](const Trial& trial) { return fails_alike(target, trial, failure); };
  std::ptrdiff_t failing = 0;
  for (int tried = 0; tried < perturbations && failing < least_failing; tried += least_failing) {
    std::vector<Trial> trials;
    if (!os::unless_interrupted(
            [&] { trials = judge.try_all(inputs_around(target, failure.in, share, draw)); }) ||
        std::ranges::any_of(trials, has_died)) {
      return std::nullopt;
    }
    failing += std::ranges::count_if(trials, alike);
  }
  return failing >= least_failing;
}

std::optional<Number> clearance_of(const Judge& judge, const Trial& failure) {
  for (int size = 0; size < perturbation_sizes; ++size) {
    const Number share = everyday_clearance / std::pow(10.0L, size);
    const std::optional<bool> fails = fails_when_perturbed(judge, failure, share);
    if (!fails || *fails) {
      return fails ? std::optional(share) : std::nullopt;
    }
  }
  return 0;
}

}  // namespace plumbline::engine
