#include "engine/summary/finalize.hpp"

#include <algorithm>
#include <tuple>

#include "check/judge/harm.hpp"
#include "engine/summary/not_tested.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

auto place_of(const Result& result, const std::string& subject, const Target& target) {
  const auto found = std::ranges::find(result.subjects, subject, &SubjectInfo::name);
  return std::tuple(found - result.subjects.begin(), target.op->place, target.function,
                    target.type);
}

/// Wrong answers in the user's own file come last.
auto rank_of(const Result& result, const Finding& finding) {
  return std::tuple(finding.replay.empty(), -harm_of(finding, cases_judged(result, finding)).score,
                    place_of(result, finding.subject, finding.target),
                    key_of(finding.smallest.trial));
}

/// One line about a convention says more than all the findings that it causes.
void fold(const Row& row, std::vector<Finding>& findings) {
  const auto others = std::stable_partition(findings.begin(), findings.end(), [&](const auto& f) {
    return f.subject == row.subject && f.target == row.target;
  });
  const auto answered = [](const Finding& f) {
    return f.smallest.trial.reply.status == Reply::Status::answered;
  };
  if (others == findings.begin() || !std::all_of(findings.begin(), others, answered)) {
    return;
  }

  std::sort(findings.begin(), others, [](const Finding& a, const Finding& b) {
    return std::pair(b.count, key_of(a.smallest.trial)) <
           std::pair(a.count, key_of(b.smallest.trial));
  });
  findings.erase(findings.begin() + 1, others);
  findings.front().count = row.counts[Outcome::failed];
  findings.front().convention = row.convention;
}

}  // namespace

void fold_conventions(Result& result) {
  for (const Row& row : result.rows) {
    if (!row.convention.empty()) {
      fold(row, result.findings);
    }
  }
}

void put_in_order(Result& result) {
  std::sort(result.rows.begin(), result.rows.end(), [&](const Row& a, const Row& b) {
    return place_of(result, a.subject, a.target) < place_of(result, b.subject, b.target);
  });

  std::ranges::sort(result.built_ins, {}, [&](const BuiltInRemark& remark) {
    const Finding& cases = remark.cases;
    return std::tuple(place_of(result, cases.subject, cases.target), ~cases.count, remark.key());
  });

  std::multimap<decltype(rank_of(result, result.findings.front())), Finding> ranked;
  for (Finding& finding : result.findings) {
    auto rank = rank_of(result, finding);
    ranked.emplace(std::move(rank), std::move(finding));
  }
  std::transform(ranked.begin(), ranked.end(), result.findings.begin(),
                 [](auto& entry) { return std::move(entry.second); });
}

Result finalized(Result result) {
  fold_conventions(result);
  for (Finding& finding : result.findings) {
    if (!finding.convention.empty()) {
      finding.smallest.trial.verdict.fault = {convention_check, FaultClass::invariant,
                                              std::string(finding.convention)};
      finding.cause.reset();
    }
  }
  put_in_order(result);

  std::vector<std::string> gaps;
  for (const SubjectInfo& subject : result.subjects) {
    note_subject_and_rows(subject, result.rows, gaps);
  }
  result.notes.insert(result.notes.begin(), gaps.begin(), gaps.end());
  return result;
}

}  // namespace plumbline::engine
