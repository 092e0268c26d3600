// `plumbline fuzz`: searches for failing cases with libFuzzer.
#include "check/model/errors.hpp"
#include "cli/baselines.hpp"
#include "cli/causes.hpp"
#include "cli/commands/commands.hpp"
#include "cli/finish.hpp"
#include "cli/hosts.hpp"
#include "cli/output.hpp"
#include "cli/sanitize.hpp"
#include "cli/subjects.hpp"
#include "cli/terminal.hpp"
#include "engine/summary/finalize.hpp"
#include "exact_run/running/exact_build.hpp"
#include "fuzz/campaign/campaign.hpp"
#include "fuzz/campaign/regressions.hpp"
#include "fuzz/corpus/store.hpp"
#include "os/interrupt.hpp"
#include "report/text.hpp"

namespace plumbline::cli {
namespace {

using check::InputError;

constexpr os::Seconds default_time{60};
constexpr os::Seconds longest_time = std::chrono::days(366);

os::Seconds time_of(const Arguments& arguments) {
  if (!arguments.time) {
    return default_time;
  }

  const double seconds = real_number(*arguments.time).value_or(-1);
  if (!(seconds >= 0 && seconds <= longest_time.count())) {
    throw InputError("--time: expected a number of seconds from 0 to a year's, found " +
                     check::quote(*arguments.time));
  }
  return os::Seconds(seconds);
}

std::filesystem::path root_of(const Arguments& arguments) {
  if (arguments.corpus == "") {
    throw InputError("--corpus: expected a folder's name");
  }
  return arguments.corpus.value_or("fuzz-corpus");
}

fuzz::Campaign campaign_of(const Arguments& arguments) {
  fuzz::Campaign campaign{audit_options_of(arguments), root_of(arguments), time_of(arguments)};
  campaign.options.shard = shard_of(arguments);
  campaign.seeds = fuzz::seed_cases(campaign.options.selection, campaign.root);
  if (arguments.input) {
    format::CaseReader reader(*arguments.input, arguments.catalog, warn);
    while (std::optional<format::StoredCase> stored = reader.next()) {
      campaign.given.push_back(std::move(*stored));
    }
  }
  return campaign;
}

check::Result run(std::span<const fuzz::FuzzedSubject> fuzzed, fuzz::Campaign campaign) {
  Progress progress;
  campaign.options.stopped = os::interrupted;
  campaign.options.progress = progress.callback();

  // Ctrl-C is the usual end of a long search, and the report should have what that found.
  std::optional<os::IgnoredInterrupts> ignored_interrupts;
  campaign.search_ended = [&] { ignored_interrupts.emplace(); };
  return fuzz::run_campaign(fuzzed, campaign);
}

}  // namespace

ExitStatus fuzz_subjects(const Arguments& given) {
  Arguments arguments = given;
  if (arguments.promote) {
    print(report::printable(fuzz::promote(root_of(arguments), *arguments.promote)) + "\n");
    return clean;
  }

  check_sanitizable(arguments);
  contract_of(arguments, {});
  timeout_of(arguments);
  Arguments early = before_opening(arguments);
  if (may_define(arguments)) {
    early.input.reset();
  }
  fuzz::Campaign campaign = campaign_of(early);
  check_destinations(arguments);
  check_explainable(arguments);
  engine::Baseline baseline = baseline_of(arguments);
  fuzz::make_folder(campaign.root);
  if (arguments.hosts) {
    return run_on_hosts(arguments, {1, campaign.root});
  }

  os::catch_interrupts();
  const auto subjects = open_subjects(arguments);
  if (may_define(arguments)) {
    campaign = campaign_of(arguments);
  }
  if (arguments.catalog.names().size() > given.catalog.names().size()) {
    baseline = baseline_of(arguments);
  }
  const auto sanitized = sanitized_builds(subjects, arguments);
  const std::vector<engine::TestedSubject> tested_subjects = with_contracts(subjects, arguments);
  std::vector<fuzz::FuzzedSubject> fuzzed;
  fuzzed.reserve(tested_subjects.size());
  for (std::size_t i = 0; i < tested_subjects.size(); ++i) {
    const auto exact_build = arguments.exact_builds.find(subjects[i]->info().name);
    fuzzed.push_back(
        {tested_subjects[i], sanitized[i].get(),
         exact_build == arguments.exact_builds.end() ? "" : exact_build->second->path()});
  }

  check::Result raw = run(fuzzed, std::move(campaign));
  check::Result result = engine::finalized(raw);
  Supplement supplement;
  supplement.unfinalized = &raw;

  // A search dwells on failures, so its rates do not compare with a baseline's.
  compare_with_baseline(baseline, tested_subjects, false, arguments, result, supplement);
  return finish_run(std::move(result), subjects, arguments, supplement);
}

}  // namespace plumbline::cli
