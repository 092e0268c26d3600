// Samples a function's error against how near its input is to a degeneracy.
#include <algorithm>
#include <charconv>

#include "check/draw/generate.hpp"
#include "check/judge/compare.hpp"
#include "check/judge/contract_rules.hpp"
#include "check/judge/sensitivity.hpp"
#include "engine/pictures/measurements.hpp"
#include "format/members.hpp"

namespace plumbline::engine {
namespace {

using namespace check;
using namespace format;

/// All in ulps of the right answer.
struct Sample {
  /// One, and what the right answer moves by when each input number moves by an ulp.
  Number nearness = 1;
  Number error = 0;
  Number allowed = 1;
};

Json rough_json(Number x) {
  std::array<char, 32> text{};
  std::to_chars(text.begin(), text.end() - 1, static_cast<double>(std::min(x, 1e300L)),
                std::chars_format::general, 3);
  return {Json::Kind::number, text.data()};
}

/// For the output number whose error is the largest share of what it is allowed.
std::optional<Sample> sample_of(const Row& row, const Trial& trial) {
  const Operation& op = *row.target.op;
  const bool stable = row.contract.kind == ContractKind::stable;
  const Record right = trial.truth.nearest();
  const Record got = aligned(op, trial.truth, trial.reply.out, stable);
  const std::vector<Group> groups = output_groups(op, right);
  const auto changes = Sensitivity(row.target, trial.in, trial.truth).changes(groups).sums;

  std::optional<Sample> worst;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const Type type = type_of(op.outputs[groups[i].field], row.target.type);
    const Number group_ulp = output_ulp(row.target, groups, i, right);
    std::size_t field = 0;
    for (const std::uint32_t member : groups[i].members) {
      while (member >= right.slots[field].offset + right.slots[field].count) {
        ++field;
      }
      if (!got.slots[field].present) {
        continue;
      }

      const Expected& expected = trial.truth.out.numbers[member];
      const bool rounded = !stable && op.guarantee == Guarantee::rounded;
      const Number ulp = rounded ? ulp_of(type, expected.nearest) : group_ulp;
      const Number allowed =
          stable ? allowance * (ulp + changes[i]) : std::max(ulp / 2, expected.ulps * expected.ulp);
      const Number error =
          distance(numbers_of(got, field)[member - right.slots[field].offset], expected);
      const Sample sample{1 + changes[i] / group_ulp, error / ulp,
                          std::max(allowed, row.contract.tolerance) / ulp};
      if (!worst || sample.error / sample.allowed > worst->error / worst->allowed) {
        worst = sample;
      }
    }
  }
  return worst;
}

}  // namespace

Json sample_json(const Row& row, const Trial& trial, bool is_external) {
  const Operation& op = *row.target.op;
  const Verdict& verdict = trial.verdict;
  const bool by_size =
      verdict.fault
          ? verdict.fault->fault_class == FaultClass::inaccurate && verdict.fault->field.has_value()
          : verdict.outcome == Outcome::passed || verdict.outcome == Outcome::excused;
  if (!by_size || !all_finite(trial.in.numbers) || !all_finite(trial.reply.out.numbers) ||
      !op.is_unique(trial.truth.input) ||
      wrong_decision(op, trial.truth, trial.reply.out, is_external)) {
    return {};
  }

  const std::optional<Sample> sample = sample_of(row, trial);
  if (!sample) {
    return {};
  }
  Json array = array_of(std::array{sample->nearness, sample->error, sample->allowed}, rough_json);
  array.items.push_back(Json::of(outcome_names()[static_cast<std::size_t>(verdict.outcome)]));
  return array;
}

Json samples_json(Subject& subject, const Row& row, std::uint64_t seed) {
  const Generator generator(*row.target.op, row.target.type, row.contract.world());
  const Judge judge(subject, row.target, row.contract);

  Json samples = Json::array();
  const unsigned count = std::clamp(1024 / row.target.op->cost, 24U, 160U);
  for (unsigned i = 0; i < count; ++i) {
    Record in = generator.draw(i % generator.regimes().size(), seed, i);
    if (in.numbers.size() <= most_measured_numbers) {
      const Trial trial = judge.try_one(std::move(in));
      require_alive(trial.reply);
      samples.items.push_back(sample_json(row, trial, subject.info().is_external));
    }
  }
  std::erase_if(samples.items, [](const Json& sample) { return sample.items.empty(); });
  return samples;
}

}  // namespace plumbline::engine
