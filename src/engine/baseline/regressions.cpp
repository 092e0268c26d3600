#include "engine/baseline/regressions.hpp"

#include <algorithm>
#include <cmath>

namespace plumbline::engine {
namespace {

using namespace check;

constexpr double rate_growth = 2;
constexpr double standard_deviations = 6;

/// Other roundings change many of the 128 sampled replies. A new branch may change a few too.
constexpr std::uint64_t few_replies = 4;

/// The allowed error already covers what rounding does to a sensitive case. A stable formula stays
/// within it, and one whose known errors are mild stays within this many times it.
constexpr Number gross_margin = 0x1p14;

/// Whether even one such error is too large for a reordered sum to explain. Fused multiply-add or
/// fast-math could explain it.
bool is_gross(const Finding& regression, const CaseChanges& changes, const Error& known) {
  const Verdict& worst = regression.worst.trial.verdict;
  return !changes.other_arithmetic && worst.fault &&
         worst.fault->fault_class == FaultClass::inaccurate && known.ulps <= mild_ulps &&
         worst.error.ulps > std::max(gross_margin, worst_error_growth * known.ulps) &&
         worst.error.absolute >
             std::max(gross_margin * worst.fault->allowed, worst_error_growth * known.absolute);
}

std::string_view input_class_of(const Finding& finding) {
  return finding.smallest.trial.truth.input.id;
}

std::uint64_t count_of(const std::map<std::string, std::uint64_t>& counts, std::string_view name) {
  const auto found = counts.find(std::string(name));
  return found == counts.end() ? 0 : found->second;
}

/// A function has more regimes than classes of input, and so more chances of luck. A regime
/// therefore needs twice the cases.
bool has_got_worse(const std::string& regime, const CaseChanges& changes) {
  return is_more_frequent(count_of(changes.regime_regressions, regime) / 2,
                          static_cast<double>(count_of(changes.regime_noise, regime)));
}

/// Whether luck cannot explain it. That is always so for a crash or a hang. A wrong decision on
/// input that needs no rounding counts as if the function rounded as before.
bool is_real(const Finding& regression, const CaseChanges& changes) {
  if (regression.smallest.trial.reply.status != Reply::Status::answered) {
    return true;
  }

  std::uint64_t worse = 0;
  for (const Finding& other : changes.regressions) {
    worse += input_class_of(other) == input_class_of(regression) ? other.count : 0;
  }
  const bool needs_no_rounding = regression.fault().fault_class == FaultClass::boundary;
  return exceeds_noise(worse, count_of(changes.noise, input_class_of(regression)),
                       rounds_as_before(changes) || needs_no_rounding) ||
         has_got_worse(regression.smallest.origin, changes) ||
         has_got_worse(regression.worst.origin, changes);
}

}  // namespace

bool is_more_frequent(std::uint64_t count, double usual) {
  const double most = rate_growth * usual;
  return static_cast<double>(count) > most + standard_deviations * std::sqrt(most + 1);
}

bool exceeds_noise(std::uint64_t worse, std::uint64_t better, bool same_rounding) {
  return same_rounding && better == 0 ? worse != 0
                                      : is_more_frequent(worse, static_cast<double>(better));
}

bool rounds_as_before(const CaseChanges& changes) {
  return changes.other_replies <= few_replies && !changes.other_arithmetic;
}

const CaseChanges* changes_since(const CaseRecord* record, const Result& result, const Row& row) {
  const auto found = std::ranges::find_if(result.changes, [&](const auto& c) {
    return c.subject == row.subject && c.target == row.target;
  });
  const bool same_cases = record != nullptr && found != result.changes.end() &&
                          found->fingerprint == record->fingerprint;
  return same_cases ? &*found : nullptr;
}

std::vector<Finding> real_regressions(const CaseChanges& changes, const Error& known) {
  std::vector<Finding> real;
  for (const Finding& regression : changes.regressions) {
    if (is_real(regression, changes)) {
      real.push_back(regression);
    } else if (is_gross(regression, changes, known)) {
      real.push_back(regression);
      real.back().smallest = regression.worst;
      real.back().cause.reset();
    }
  }
  std::sort(real.begin(), real.end(), [](const Finding& a, const Finding& b) {
    return key_of(a.smallest.trial) < key_of(b.smallest.trial);
  });
  return real;
}

void note_unused_records(const CaseRecords& records, Result& result) {
  std::size_t without = 0;
  std::size_t of_other_cases = 0;
  std::size_t of_other_arithmetic = 0;
  for (const Row& row : result.rows) {
    const CaseRecord* record = records.of(row);
    const CaseChanges* changes = changes_since(record, result, row);
    without += record == nullptr && row.counts.judged() != 0 ? 1 : 0;
    of_other_cases += record != nullptr && !record->marks.empty() && changes == nullptr ? 1 : 0;
    of_other_arithmetic += changes != nullptr && changes->other_arithmetic ? 1 : 0;
  }

  const auto functions = [](std::size_t count) {
    return std::to_string(count) + (count == 1 ? " function" : " functions");
  };
  if (without != 0) {
    result.notes.push_back("The baseline has no record of which cases passed for " +
                           functions(without) + ". --update-baseline would make it sharper.");
  }
  if (of_other_cases != 0) {
    result.notes.push_back(
        "The baseline's record of which cases passed was not used for " +
        functions(of_other_cases) +
        ", since the cases, the options or plumbline's rules differ. If this is your usual run, "
        "--update-baseline would make it sharper.");
  }
  if (of_other_arithmetic != 0) {
    result.notes.push_back(
        "The baseline is of a build with other arithmetic, such as fused multiply-add, for " +
        functions(of_other_arithmetic) + ". A baseline for this build would be sharper.");
  }
}

}  // namespace plumbline::engine
