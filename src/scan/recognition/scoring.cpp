#include "scan/recognition/scoring.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/judge.hpp"

namespace plumbline::scan {
namespace {

using check::Number;

/// A deliberate approximation is still the same operation.
constexpr Number easy_tolerance = 1e-3L;

bool agrees(const Numbers& got, std::span<const check::Expected> right, bool either_sign) {
  if (got.size() != right.size()) {
    return false;
  }

  Number size = 0;
  std::array<Number, 2> errors{};
  for (std::size_t i = 0; i < got.size(); ++i) {
    size = std::max(size, std::fabs(right[i].nearest));
    errors[0] += std::fabs(got[i] - right[i].nearest);
    errors[1] += std::fabs(got[i] + right[i].nearest);
  }
  return size > easy_tolerance && (errors[0] <= easy_tolerance * size ||
                                   (either_sign && errors[1] <= easy_tolerance * size));
}

}  // namespace

const Examples& Scorer::examples(const Mapping& mapping) const {
  return library_.cases.of(op_, function_.type(), mapping.size, mapping.choice);
}

std::vector<CallResult> Scorer::answers_for(const Mapping& mapping, std::size_t count) const {
  std::vector<Numbers> inputs;
  for (const check::Record& in : std::span(examples(mapping).inputs).first(count)) {
    inputs.push_back(input_for(mapping, function_, in));
  }
  return library_.probe.call(function_, inputs);
}

std::size_t Scorer::count_agreeing(const Candidate& candidate, const Pairing& pairing) const {
  const Examples& cases = examples(candidate.mapping);
  std::size_t count = 0;
  for (std::size_t i = 0; i < candidate.answers.size(); ++i) {
    const auto right = check::numbers_of(cases.truths[i].out, pairing.slice.field);
    count +=
        candidate.answers[i] && !right.empty() &&
                agrees(output_of(pairing, cases.inputs[i], *candidate.answers[i]),
                       numbers_in(pairing.slice, right), pairing.slice.sort == Sort::quaternion)
            ? 1
            : 0;
  }
  return count;
}

std::size_t Scorer::count_decided(const Candidate& candidate) const {
  const Examples& cases = examples(candidate.mapping);
  std::size_t count = 0;
  for (std::size_t i = 0; i < candidate.answers.size(); ++i) {
    const check::Reply reply = reply_of(candidate.mapping, cases.inputs[i], candidate.answers[i]);
    const auto got = check::numbers_of(reply.out, 0);
    const auto right = check::numbers_of(cases.truths[i].out, 0);
    count += check::is_decision(op_.outputs.front()) && !got.empty() && !right.empty() &&
                     got.front() == right.front().nearest
                 ? 1
                 : 0;
  }
  return count;
}

std::pair<double, double> Scorer::shares(const Candidate& candidate,
                                         check::Conventions conventions) const {
  const Examples& cases = examples(candidate.mapping);
  const check::Target target{&op_, function_.type(), {}, conventions};
  check::Contract contract;
  contract.kind = check::ContractKind::stable;
  contract.tolerance = easy_tolerance;

  std::array<double, 2> passed{}, judged{};
  for (std::size_t i = 0; i < candidate.answers.size(); ++i) {
    const check::Record& in = cases.inputs[i];
    const check::Reply reply = reply_of(candidate.mapping, in, candidate.answers[i]);
    const check::Truth truth = conventions == 0 ? cases.truths[i] : target.truth(in);
    const check::Outcome outcome =
        check::judge_reply({target, in, truth, reply, true}, contract).outcome;
    for (std::size_t set = i < cases.easy ? 0 : 1; set < 2; ++set) {
      passed[set] += outcome == check::Outcome::passed ? 1 : 0;
      judged[set] += outcome == check::Outcome::passed || outcome == check::Outcome::failed ? 1 : 0;
    }
  }
  const auto share = [&](std::size_t set) {
    return 2 * judged[0] < static_cast<double>(cases.easy) ? 0 : passed[set] / judged[set];
  };
  return {share(0), share(1)};
}

/// A convention that gives up the edges of a shape is never assumed, since it would hide a leak.
/// An inward normal can be combined with any other.
std::vector<check::Conventions> Scorer::conventions_to_try(const Mapping& mapping) const {
  std::vector<check::Conventions> sets;
  for (const check::Convention& convention : op_.conventions) {
    if (!(casts_a_ray(op_) && convention.rivals == convention.bit) && !convention.symptom.empty()) {
      sets.push_back(convention.bit);
    }
  }

  const auto inward = std::ranges::find(op_.conventions, std::string_view("inward_normal"),
                                        &check::Convention::name);
  if (inward != op_.conventions.end() && !mapping.outputs.empty() &&
      mapping.outputs.back().slice.field == op_.outputs.size() - 1) {
    const std::vector<check::Conventions> others = sets;
    sets.push_back(inward->bit);
    for (const check::Conventions other : others) {
      sets.push_back(other | inward->bit);
    }
  }
  return sets;
}

void Scorer::judge(Candidate& candidate) const {
  if (!op_.conventions.empty()) {
    candidate.answers = answers_for(candidate.mapping, examples(candidate.mapping).inputs.size());
  }
  std::tie(candidate.easy_share, candidate.whole_share) = shares(candidate, 0);

  for (const check::Conventions conventions : conventions_to_try(candidate.mapping)) {
    if (const auto [easy, whole] = shares(candidate, conventions);
        easy >= share_of_a_match && whole > candidate.whole_share) {
      candidate.mapping.conventions = conventions;
      candidate.easy_share = easy;
      candidate.whole_share = whole;
    }
  }
}

}  // namespace plumbline::scan
