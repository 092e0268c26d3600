#include <filesystem>

#include "check/errors.hpp"
#include "cli/output.hpp"
#include "cli/subjects.hpp"
#include "engine/baseline.hpp"
#include "format/files.hpp"
#include "properties/catalog.hpp"

namespace plumbline::cli {
namespace {

check::Result run(std::span<const engine::Entrant> entrants, engine::AuditOptions options,
                  format::CaseReader* reader) {
  Progress progress;
  options.progress = [&](std::string_view step, std::uint64_t done, std::uint64_t total) {
    progress.show(step, done, total);
  };
  return reader == nullptr ? engine::audit(entrants, options)
                           : engine::audit(
                                 entrants, [&] { return reader->next(); }, options);
}

engine::Baseline baseline_of(const Arguments& arguments) {
  if (arguments.update_baseline && !arguments.baseline) {
    throw check::InputError("--update-baseline needs --baseline FILE");
  }
  if (arguments.update_baseline) {
    format::check_writable(*arguments.baseline);
  }
  if (!arguments.baseline ||
      (arguments.update_baseline && !std::filesystem::exists(*arguments.baseline))) {
    return {};
  }

  std::ifstream file = format::open_file(*arguments.baseline);
  return {file, *arguments.baseline, properties::catalog()};
}

/// A wrong `out` in the user's own file is theirs to mend, so it still fails the run.
void accept_findings(const engine::Baseline& baseline, const std::string& path,
                     check::Result& result) {
  format::replace_file(path, baseline.updated(result));
  result.notes.push_back("Updated " + path + ".");
  for (check::Finding& finding : result.findings) {
    finding.standing = finding.replay.empty() ? finding.standing : check::Standing::known;
  }
}

}  // namespace

ExitStatus audit(const Arguments& arguments) {
  if (arguments.input && (arguments.cases || !arguments.regimes.empty())) {
    throw check::InputError(
        "--cases and --regime choose generated cases, so they do not go with --input");
  }

  const engine::AuditOptions options = audit_options_of(arguments);
  check_destinations(arguments);
  const engine::Baseline baseline = baseline_of(arguments);

  std::optional<format::CaseReader> reader;
  if (arguments.input) {
    reader.emplace(*arguments.input, properties::catalog());
  }

  const auto subjects = open_subjects(arguments);
  std::vector<engine::Entrant> entrants;
  entrants.reserve(subjects.size());
  for (const auto& subject : subjects) {
    entrants.push_back({subject.get(), contract_of(arguments, subject->info())});
  }

  check::Result result = run(entrants, options, reader ? &*reader : nullptr);
  baseline.apply(result, entrants, !reader && arguments.regimes.empty());
  if (arguments.update_baseline && result.total().judged() != 0) {
    accept_findings(baseline, *arguments.baseline, result);
  }
  return deliver(result, arguments);
}

}  // namespace plumbline::cli
