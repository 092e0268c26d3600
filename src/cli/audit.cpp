#include <algorithm>
#include <filesystem>

#include "check/errors.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "cli/subjects.hpp"
#include "engine/baseline.hpp"
#include "format/files.hpp"
#include "properties/catalog.hpp"

namespace plumbline::cli {
namespace {

/// An interruption may cut a line short, which is no fault of the input.
std::optional<format::StoredCase> next_case(format::CaseReader& reader) {
  try {
    return interrupted() ? std::nullopt : reader.next();
  } catch (const check::InputError&) {
    if (interrupted()) {
      return std::nullopt;
    }
    throw;
  }
}

check::Result run(std::span<const engine::Entrant> entrants, engine::AuditOptions options,
                  format::CaseReader* reader) {
  Progress progress;
  options.stopped = interrupted;
  options.progress = [&](std::string_view step, std::uint64_t done, std::uint64_t total) {
    progress.show(step, done, total);
  };
  return reader == nullptr ? engine::audit(entrants, options)
                           : engine::audit(
                                 entrants, [&] { return next_case(*reader); }, options);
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

/// A baseline made from one run would lack the faults that one run often misses, and the next seed
/// would report them as new. So it is made from several.
void add_rare_findings(std::span<const engine::Entrant> entrants, engine::AuditOptions options,
                       check::Result& result) {
  constexpr int further_seeds = 7;
  for (int i = 0; i < further_seeds && !result.findings.empty() && !interrupted(); ++i) {
    options.seed += 0x9e3779b97f4a7c15;
    for (check::Finding& found : run(entrants, options, nullptr).findings) {
      const auto same = [id = found.id()](const check::Finding& other) { return other.id() == id; };
      if (std::none_of(result.findings.begin(), result.findings.end(), same)) {
        result.findings.push_back(std::move(found));
      }
    }
  }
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

  catch_interrupts();
  const auto subjects = open_subjects(arguments);
  const std::vector<engine::Entrant> entrants = entrants_of(subjects, arguments);

  check::Result result = run(entrants, options, reader ? &*reader : nullptr);
  if (arguments.update_baseline && !reader) {
    add_rare_findings(entrants, options, result);
  }
  baseline.apply(result, entrants, !reader && arguments.regimes.empty());
  if (arguments.update_baseline && result.total().judged() != 0 && !interrupted()) {
    accept_findings(baseline, *arguments.baseline, result);
  }
  return conclude(std::move(result), subjects, arguments);
}

}  // namespace plumbline::cli
