#include "check/errors.hpp"
#include "cli/output.hpp"
#include "cli/subjects.hpp"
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

  const auto subjects = open_subjects(arguments);
  std::vector<engine::Entrant> entrants;
  entrants.reserve(subjects.size());
  for (const auto& subject : subjects) {
    entrants.push_back({subject.get(), contract});
  }
  return deliver(run(entrants, options, reader ? &*reader : nullptr), arguments);
}

}  // namespace plumbline::cli
