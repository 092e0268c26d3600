#include "check/errors.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "cli/subjects.hpp"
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

}  // namespace

ExitStatus audit(const Arguments& arguments) {
  if (arguments.input && (arguments.cases || !arguments.regimes.empty())) {
    throw check::InputError(
        "--cases and --regime choose generated cases, so they do not go with --input");
  }

  const engine::AuditOptions options = audit_options_of(arguments);
  const check::Contract contract = contract_of(arguments);
  check_destinations(arguments);

  std::optional<format::CaseReader> reader;
  if (arguments.input) {
    reader.emplace(*arguments.input, properties::catalog());
  }

  catch_interrupts();
  const auto subjects = open_subjects(arguments);
  std::vector<engine::Entrant> entrants;
  entrants.reserve(subjects.size());
  for (const auto& subject : subjects) {
    entrants.push_back({subject.get(), contract});
  }
  return conclude(run(entrants, options, reader ? &*reader : nullptr), subjects, arguments);
}

}  // namespace plumbline::cli
