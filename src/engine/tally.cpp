#include "engine/tally.hpp"

#include <algorithm>
#include <bit>

#include "check/judge/harm.hpp"
#include "check/model/everyday.hpp"
#include "engine/shrink/simplify.hpp"

namespace plumbline::engine {

using namespace check;

namespace {

/// The failure of lowest rank is its finding's example. In order of weight, a good one has a
/// visible error or nearly so, is of everyday size, has few collapsed parts, and has few digits.
std::uint64_t rank_as_example(const Target& target, const Record& in, const Deviation& deviation,
                              bool everyday_size) {
  const std::uint64_t faintness = deviation.is_visible()                  ? 0
                                  : 10 * deviation.share >= visible_share ? 1
                                                                          : 2;
  const std::uint64_t collapsed = std::min<std::uint64_t>(collapsed_parts(*target.op, in), 15);
  const std::uint64_t flaws = 32 * faintness + (everyday_size ? 0 : 16) + collapsed;
  return (flaws << 40) + complexity(in, target.type);
}

}  // namespace

Tally::Tally(std::string subject, Target target, Names regimes, bool drawn) : drawn_(drawn) {
  row_.subject = std::move(subject);
  row_.target = std::move(target);
  row_.relations_applied.resize(row_.target.op->relations.size());
  for (const std::string_view regime : regimes) {
    row_.regimes.push_back({regime, {}});
  }
}

void Tally::note_fields(const Trial& trial, std::uint64_t times) {
  if (trial.reply.status == Reply::Status::declined && !trial.reply.unusable) {
    const bool first = row_.declined == 0;
    row_.declined += times;
    row_.decline_reason =
        first ? trial.reply.message : std::min(row_.decline_reason, trial.reply.message);
  }

  const bool answered =
      trial.verdict.outcome == Outcome::passed || trial.verdict.outcome == Outcome::excused;
  for (std::size_t field = 0; field < ops::max_fields; ++field) {
    row_.fields_due |= answered && trial.truth.out.slots[field].present ? 1U << field : 0;
    row_.fields_given |= trial.reply.out.slots[field].present ? 1U << field : 0;
  }
}

void Tally::note_built_in(Example example, std::uint64_t times) {
  Verdict& verdict = example.trial.verdict;
  const BuiltInError error = verdict.built_in->error;
  verdict.fault = verdict.built_in->fault;

  // Rank by the effect: one with a unit first, then the largest. Joining shards uses this rank too.
  const Deviation deviation = effect_of(row_.target, example.trial);
  example.complexity = (deviation.unit == Unit::none ? 1ULL << 32 : 0) +
                       ~std::bit_cast<std::uint32_t>(static_cast<float>(deviation.share));

  const BuiltInRemark one{{row_.subject, row_.target, 0, example, example, {}}, error};
  BuiltInRemark& remark = built_ins_.try_emplace(one.key(), one).first->second;
  remark.cases.count += times;
  remark.note(error);

  Example& worst = remark.cases.worst;
  if (std::pair(-verdict.error.absolute, example.order) <
      std::pair(-worst.trial.verdict.error.absolute, worst.order)) {
    worst = example;
  }
  Example& shown = remark.cases.smallest;
  if (std::pair(example.complexity, example.order) < std::pair(shown.complexity, shown.order)) {
    shown = std::move(example);
  }
}

void Tally::add(Trial trial, std::size_t regime, std::uint64_t order, std::string_view origin,
                std::uint64_t times) {
  const Verdict& verdict = trial.verdict;
  row_.counts[verdict.outcome] += times;
  row_.input_classes[trial.truth.input.id] += times;
  row_.regimes[regime].counts[verdict.outcome] += times;
  row_.worst = {std::max(row_.worst.ulps, verdict.error.ulps),
                std::max(row_.worst.absolute, verdict.error.absolute)};
  for (std::size_t i = 0; i < row_.relations_applied.size(); ++i) {
    row_.relations_applied[i] += (verdict.relations_applied >> i & 1U) * times;
  }
  note_fields(trial, times);
  if (verdict.outcome == Outcome::skipped) {
    row_.skips[verdict.skip] += times;
  }
  if (trial.reply.unusable) {
    remark(Topic::unusable_reply, order, trial.reply.message);
  } else if (trial.reply.status == Reply::Status::answered && !trial.reply.message.empty()) {
    remark(Topic::stray_key, order, trial.reply.message);
  }
  if (verdict.built_in) {
    note_built_in({trial, std::string(origin), order}, times);
  }
  if (!verdict.fault) {
    return;
  }

  const Deviation deviation = deviation_of(row_.target, trial);
  const bool everyday_size = extremeness_of(*row_.target.op, trial.in) == 1;
  const std::uint64_t size = rank_as_example(row_.target, trial.in, deviation, everyday_size);

  Finding& finding = findings_[key_of(trial)];
  const bool first = finding.count == 0;
  finding.count += times;
  finding.everyday += drawn_ && regime == 0 && deviation.is_visible() && everyday_size ? times : 0;

  if (first ||
      std::pair(size, order) < std::pair(finding.smallest.complexity, finding.smallest.order)) {
    finding.smallest = {trial, std::string(origin), order, size};
  }
  if (first || std::pair(-verdict.error.absolute, order) <
                   std::pair(-finding.worst.trial.verdict.error.absolute, finding.worst.order)) {
    finding.worst = {std::move(trial), std::string(origin), order, size};
  }
}

void Tally::remark(Topic topic, std::uint64_t order, std::string text) {
  row_.remarks[topic].add(order, std::move(text));
}

bool Tally::crashed_or_hung() const {
  return std::ranges::any_of(findings_, [](const auto& entry) {
    return entry.second.smallest.trial.reply.status != Reply::Status::answered;
  });
}

std::vector<BuiltInRemark> Tally::built_ins() const {
  std::vector<BuiltInRemark> remarks;
  remarks.reserve(built_ins_.size());
  for (const auto& entry : built_ins_) {
    remarks.push_back(entry.second);
  }
  return remarks;
}

std::vector<Finding> Tally::findings() const {
  std::vector<Finding> findings;
  for (const auto& entry : findings_) {
    Finding& finding = findings.emplace_back(entry.second);
    finding.subject = row_.subject;
    finding.target = row_.target;
  }
  return findings;
}

}  // namespace plumbline::engine
