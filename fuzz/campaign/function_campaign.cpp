#include "fuzz/campaign/function_campaign.hpp"

#include <map>

#include "format/files.hpp"
#include "fuzz/campaign/process.hpp"
#include "fuzz/mutation/world.hpp"

namespace plumbline::fuzz {
namespace {

namespace fs = std::filesystem;
using namespace check;
using Clock = std::chrono::steady_clock;

constexpr std::string_view fuzzed = "a fuzzed case";
constexpr std::string_view slow = "a fuzzed case that was slow";

/// Crashes on one class of input are one finding, so a few of them are enough to replay.
constexpr std::size_t crashes_of_a_class = 3;
constexpr std::uint64_t crashes_between_prunings = 32;

bool is_timeout(const fs::path& file) {
  return file.filename().string().starts_with(std::string(prefix::artifact) + "timeout");
}

void add(Result& sum, const Result& more) { sum = engine::join(std::array{sum, more}); }

bool met_full_disk(const Result& result) {
  return std::count(result.troubles.begin(), result.troubles.end(), full_disk) != 0;
}

void add_cases(std::vector<KnownCase>& cases, const StoredCases& stored) {
  for (const StoredCases::Item& item : stored.items) {
    const bool is_finding = item.file.filename().string().starts_with(prefix::finding);
    cases.push_back({item.in, is_finding ? item.file.string()
                                         : std::string(is_timeout(item.file) ? slow : fuzzed)});
  }
}

}  // namespace

FunctionCampaign::FunctionCampaign(const FuzzedSubject& subject, const Target& target,
                                   fs::path root)
    : subject_(subject),
      target_(target),
      contract_(subject.ordinary.contract.for_type(target.type)),
      root_(std::move(root)),
      store_(FunctionStore::path_of(root_, subject.sanitized->info().name, target), target,
             subject.sanitized->catalog()) {}

std::string FunctionCampaign::name() const {
  return subject_.sanitized->info().name + " " + name_of(target_);
}

void FunctionCampaign::save(const std::function<void()>& write) {
  try {
    write();
  } catch (const format::NoRoom&) {
    if (!met_full_disk(judged_)) {
      judged_.troubles.emplace_back(full_disk);
    }
  }
}

StoredCases FunctionCampaign::pruned_artifacts() const {
  StoredCases all = store_.read(prefix::artifact);
  std::stable_sort(all.items.begin(), all.items.end(), [](const auto& a, const auto& b) {
    return a.in.numbers.size() < b.in.numbers.size();
  });

  StoredCases kept;
  std::map<std::pair<std::string_view, bool>, std::size_t> seen;
  for (const StoredCases::Item& item : all.items) {
    const Record in = admitted(target_, contract_.world(), item.in).value_or(item.in);
    const bool timeout = is_timeout(item.file);
    if (++seen[{target_.op->truth(target_.type, in).input.id, timeout}] <=
        (timeout ? 1 : crashes_of_a_class)) {
      kept.items.push_back({in, item.file});
      kept.files.push_back(item.file);
      std::erase(all.files, item.file);
    }
  }
  store_.replace(all.files, prefix::artifact, {});
  return kept;
}

StoredCases FunctionCampaign::suspects() const {
  StoredCases stored = store_.read(prefix::suspects);
  const StoredCases artifacts = pruned_artifacts();
  stored.items.insert(stored.items.end(), artifacts.items.begin(), artifacts.items.end());
  stored.files.insert(stored.files.end(), artifacts.files.begin(), artifacts.files.end());
  return stored;
}

Replay FunctionCampaign::judge(std::span<const KnownCase> cases, std::vector<fs::path> settled) {
  Replay replayed = fuzz::replay(subject_, target_, cases);
  add(judged_, replayed.result);

  // Once stopped, a subject declines its cases, and they would seem to pass.
  if (stopped()) {
    return {};
  }
  save([&] { store(replayed, settled); });
  return replayed;
}

void FunctionCampaign::store(const Replay& replayed, std::vector<fs::path>& settled) {
  for (const Finding& finding : judged_.findings) {
    store_.write(std::string(prefix::finding) + finding.id(),
                 std::array{finding.smallest.trial.in, finding.worst.trial.in},
                 finding.fault().symptom);
  }
  for (const Case& call : replayed.lost_calls) {
    const FunctionStore folder(
        FunctionStore::path_of(root_, subject_.sanitized->info().name, call.target), call.target,
        store_.catalog());
    std::vector<fs::path> none;
    folder.replace(none, prefix::suspects, {&call.in, 1});
    judged_.troubles.push_back(name() + " led to a call of " + name_of(call.target) +
                               " that crashed or hung. The next run replays it.");
  }
  store_.replace(settled, prefix::suspects, {});
}

void FunctionCampaign::replay(std::vector<KnownCase> known) {
  store_.remove_unfinished();
  const StoredCases left_over = suspects();
  for (const StoredCases& stored : {store_.read(prefix::finding), left_over}) {
    add_cases(known, stored);
    for (const std::string& damage : stored.damage) {
      judged_.troubles.push_back("A stored failure could not be replayed. " + damage);
    }
  }

  std::vector<fs::path> none;
  const std::vector<Record> survived = judge(known, left_over.files).survived;
  save([&] { store_.replace(none, prefix::inputs, survived); });
}

void FunctionCampaign::search(std::uint64_t seed, Clock::time_point deadline) {
  for (std::uint64_t starts = 1; !stopped(); ++starts) {
    const auto left =
        std::chrono::duration_cast<std::chrono::milliseconds>(deadline - Clock::now());
    SearchRequest request{target_, contract_, seed + starts,
                          static_cast<std::uint64_t>(std::max<std::int64_t>(left.count(), 0))};
    request.exact_build = subject_.exact_build;
    const ProcessOutcome outcome = run_process(program(), store_, request);

    const std::lock_guard lock(mutex_);
    has_searched_ = true;
    add(searched_, outcome.report.result);
    if (!outcome.report.finished && !outcome.crashed && !stopped()) {
      searched_.troubles.push_back("The search of " + name() +
                                   " ended early, and left no case to blame. It " + outcome.cause);
    }
    if (!outcome.crashed || Clock::now() >= deadline) {
      return;
    }
    if (starts % crashes_between_prunings == 0) {
      std::ignore = pruned_artifacts();
    }
  }
}

void FunctionCampaign::confirm() {
  const StoredCases stored = suspects();
  std::vector<KnownCase> cases;
  add_cases(cases, stored);
  if (met_full_disk(searched_)) {
    // These may not have reached the disk.
    for (const Finding& finding : searched_.findings) {
      cases.push_back({finding.smallest.trial.in, std::string(fuzzed)});
    }
  }

  // A case can be slow because the oracle or the machine is, and that is no fault of the subject.
  std::vector<Record> unconfirmed;
  for (KnownCase& known : judge(cases, stored.files).passed) {
    if (known.origin != slow) {
      unconfirmed.push_back(std::move(known.in));
    }
  }
  if (!unconfirmed.empty()) {
    save([&] { store_.write("unconfirmed", unconfirmed, ""); });
    judged_.troubles.push_back(name() +
                               " failed in the search on cases that it then passed alone, " +
                               "so it may keep state between calls. They are in " +
                               (store_.path() / "unconfirmed.jsonl").string() + ".");
  }
}

Result FunctionCampaign::result() const {
  Result searched = searched_;
  searched.findings.clear();
  Result sum = judged_;
  add(sum, searched);

  for (Finding& finding : sum.findings) {
    for (const Finding& seen : searched_.findings) {
      finding.count += seen.id() == finding.id() ? seen.count : 0;
    }
  }
  if (has_searched_ && searched.total().judged() == 0 && sum.findings.empty() && !stopped()) {
    sum.troubles.push_back("The search of " + name() + " checked no case.");
  }
  std::erase_if(sum.rows, [](const Row& row) { return row.counts.cases() == 0; });
  for (Row& row : sum.rows) {
    row.regimes.clear();
    row.search = row.search.value_or(SearchCounts());
    row.search->corpus = store_.read(prefix::inputs).items.size();
  }
  return sum;
}

}  // namespace plumbline::fuzz
