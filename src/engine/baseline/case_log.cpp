#include "engine/baseline/case_log.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "check/judge/contract_rules.hpp"
#include "engine/baseline/case_records.hpp"
#include "engine/baseline/regressions.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

/// Another compiler changes the last bits of many replies, so the first few cases show it.
constexpr std::size_t sampled_replies = 128;

/// A case has clearly regressed only if its error is this many times what the contract allows.
constexpr Number clear_margin = 4;

constexpr std::array<std::string_view, 1> recorded_cases{"recorded"};

/// The last step of SplitMix64. Records store these hashes, so a change makes them all unusable.
std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) + 0x9e3779b97f4a7c15;
  hash = (hash ^ hash >> 30) * 0xbf58476d1ce4e5b9;
  hash = (hash ^ hash >> 27) * 0x94d049bb133111eb;
  return hash ^ hash >> 31;
}

/// Processors differ in the bits of a NaN, and optimisers in the sign of a zero.
std::uint64_t mixed(std::uint64_t hash, const Record& record) {
  for (const Number x : record.numbers) {
    hash =
        mixed(hash, std::isnan(x) ? 1 : std::bit_cast<std::uint64_t>(static_cast<double>(x + 0)));
  }
  for (const Slot& slot : record.slots) {
    hash = slot.present ? mixed(hash, slot.count) : hash + 1;
  }
  return hash;
}

/// The class of an own operation's case depends on the code, which the record must outlive.
std::uint64_t hash_of_case(const Operation& op, const Trial& trial, std::uint64_t place) {
  return mixed(mixed(stable_hash(op.code ? "" : trial.truth.input.id), place), trial.in);
}

char letter_of(const Reply& reply) {
  return static_cast<char>('a' + mixed(0, reply.out) % ('z' - 'a' + 1));
}

CaseMark mark_of(const Verdict& verdict) {
  if (verdict.outcome == Outcome::skipped && is_unanswered(verdict.skip)) {
    return CaseMark::unanswered;
  }
  return verdict.fault ? CaseMark::failed : CaseMark::accepted;
}

std::uint32_t outputs_of(const Trial& trial) {
  std::uint32_t outputs = 0;
  for (std::size_t field = 0; field < ops::max_fields; ++field) {
    outputs |= trial.reply.out.slots[field].present && trial.truth.out.slots[field].present
                   ? 1U << field
                   : 0;
  }
  return trial.verdict.outcome == Outcome::passed || trial.verdict.fault ? outputs : 0;
}

/// Each compiler and driver has its own choice of what to fuse or to reorder.
std::string arithmetic_of(const SubjectInfo& subject) {
  if (subject.device) {
    return subject.device->name + ", " + subject.device->driver;
  }
  const std::optional<Build>& build = subject.build;
  if (!build || !(build->fused_multiply_add || build->fast_math || build->flush_to_zero)) {
    return {};
  }
  return build->compiler + (build->fused_multiply_add ? ", fused multiply-add" : "") +
         (build->fast_math ? ", fast-math" : "") + (build->flush_to_zero ? ", flush-to-zero" : "");
}

/// A fault with no error to measure, such as a wrong decision or a NaN, is always clear.
bool is_clear_failure(const Error& error, const Contract& contract) {
  const Number allowed_ulps = contract.kind == ContractKind::stable ? allowance : 1;
  const bool slight = error.ulps <= clear_margin * allowed_ulps ||
                      error.absolute <= clear_margin * contract.tolerance;
  return error.absolute == 0 || !slight;
}

}  // namespace

CaseLog::CaseLog(const Judge& judge, const CaseRecord* before)
    : judge_(judge),
      before_(before),
      changes_{judge.subject().name, judge.target()},
      regressions_(judge.subject().name, judge.target(), recorded_cases) {
  now_.terms = judging_terms(judge.contract());
  now_.arithmetic = arithmetic_of(judge.subject());
  changes_.other_arithmetic = before != nullptr && before->arithmetic != now_.arithmetic;
}

void CaseLog::add(const Trial& trial, std::uint64_t place, std::string_view origin) {
  if (place >= most_recorded) {
    return;
  }
  if (before_ != nullptr && place < before_->marks.size()) {
    compare(trial, place, origin);
  }

  now_.fingerprint += hash_of_case(*judge_.target().op, trial, place);
  now_.outputs |= outputs_of(trial);
  set_mark(place, mark_of(trial.verdict), place < sampled_replies ? letter_of(trial.reply) : 'a');
  if (trial.verdict.fault) {
    Number& worst = now_.worst[key_of(trial)];
    worst = std::max(worst, trial.verdict.error.absolute);
  }
}

void CaseLog::leave_out(std::uint64_t place) {
  if (place < most_recorded) {
    set_mark(place, CaseMark::accepted, 'a');
  }
}

void CaseLog::set_mark(std::uint64_t place, CaseMark mark, char reply) {
  now_.marks.resize(std::max<std::size_t>(now_.marks.size(), place + 1));
  now_.marks[place] = mark;
  if (place < sampled_replies) {
    now_.replies.resize(std::max<std::size_t>(now_.replies.size(), place + 1));
    now_.replies[place] = reply;
  }
}

/// A clear failure of a case that passed. If the case failed before, it needs a symptom that no
/// recorded case had, or 16 times the largest recorded error of that symptom.
bool CaseLog::is_regression(const Trial& trial, CaseMark was) const {
  if (!is_clear_failure(trial.verdict.error, judge_.contract())) {
    return false;
  }
  const auto known = before_->worst.find(key_of(trial));
  return was != CaseMark::failed || known == before_->worst.end() ||
         trial.verdict.error.absolute > error_growth * known->second;
}

void CaseLog::compare(const Trial& trial, std::uint64_t place, std::string_view origin) {
  const CaseMark was = before_->marks[place];
  const CaseMark is = mark_of(trial.verdict);
  changes_.fingerprint += hash_of_case(*judge_.target().op, trial, place);
  changes_.outputs |= outputs_of(trial);
  changes_.differing += is != was ? 1 : 0;

  if (is == CaseMark::failed && is_regression(trial, was)) {
    regressions_.add(trial, 0, place, origin);
    ++changes_.regime_regressions[std::string(origin)];
  }
  if (was == CaseMark::failed && (is == CaseMark::accepted || changes_.other_arithmetic)) {
    ++changes_.noise[std::string(trial.truth.input.id)];
    ++changes_.regime_noise[std::string(origin)];
  }
  if (is != was) {
    changes_.newly_unanswered += is == CaseMark::unanswered ? 1 : 0;
    changes_.newly_answered += was == CaseMark::unanswered ? 1 : 0;
  }
  if (was == CaseMark::accepted && trial.verdict.outcome == Outcome::passed &&
      place < before_->replies.size()) {
    changes_.other_replies += before_->replies[place] != letter_of(trial.reply) ? 1 : 0;
  }
}

std::optional<CaseChanges> CaseLog::changes() const {
  if (before_ == nullptr) {
    return std::nullopt;
  }
  CaseChanges changes = changes_;
  changes.regressions = regressions_.findings();
  for (Finding& finding : changes.regressions) {
    finding.replay = replay_arguments(judge_.subject(), judge_.contract());
  }
  return changes;
}

}  // namespace plumbline::engine
