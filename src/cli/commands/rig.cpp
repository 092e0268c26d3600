// `plumbline rig`: checks a skinned model, and audits subjects on its vertices.
#include <fmt/format.h>

#include <set>

#include "check/model/errors.hpp"
#include "cli/commands/commands.hpp"
#include "cli/finish.hpp"
#include "cli/output.hpp"
#include "cli/subjects.hpp"
#include "cli/terminal.hpp"
#include "format/files.hpp"
#include "format/members.hpp"
#include "os/interrupt.hpp"
#include "report/text.hpp"
#include "rig/cases.hpp"
#include "rig/read.hpp"
#include "rig/report.hpp"

namespace plumbline::cli {
namespace {

void check_outputs(const Arguments& arguments) {
  if (arguments.save == "-") {
    throw check::InputError("--save: - is in use; choose a file of its own");
  }
  check_destinations(arguments);
}

/// The chosen types in which some subject skins.
std::vector<check::Type> types_of(std::span<const engine::TestedSubject> tested_subjects,
                                  const engine::Selection& selection) {
  std::set<check::Type> types;
  for (const engine::TestedSubject& tested : tested_subjects) {
    for (const check::Target& target : tested.subject->info().targets) {
      if (target.op->name == "skin_vertex" && selection.includes(*target.op, target.type)) {
        types.insert(target.type);
      }
    }
  }
  if (types.empty()) {
    throw check::RunError("nothing was checked: no subject offers skin_vertex in a chosen type");
  }
  return {types.begin(), types.end()};
}

void note_sampling(const rig::VertexSampler& sampler, check::Result& result) {
  if (sampler.population() == 0) {
    result.notes.emplace_back("The model has no skinned vertex, so no subject was checked.");
  } else if (sampler.samples() < sampler.population()) {
    result.notes.push_back(fmt::format(
        "Subjects were checked on a sample of {} of the {} vertex poses, and on the vertex of each "
        "fault and remark; --cases sets the size. The stage checks saw them all.",
        sampler.samples(), sampler.population()));
  }
  if (sampler.left_out() > 0) {
    result.notes.push_back(fmt::format(
        "{} cases were not put to the subjects, because a fault of the model makes them invalid.",
        sampler.left_out()));
  }
}

/// A report shows a shrunk case, which is no longer any vertex of the model.
void note_failing_vertices(check::Result& result) {
  std::set<std::string> subjects;
  for (const check::Finding& finding : result.findings) {
    if (subjects.insert(finding.subject).second) {
      result.notes.push_back(fmt::format("In the model, finding {} of {} is worst at {}.",
                                         finding.id(), finding.subject, finding.worst.origin));
    }
  }
}

}  // namespace

ExitStatus check_rig(const Arguments& given) {
  Arguments arguments = given;
  engine::AuditOptions options = audit_options_of(arguments);
  check_outputs(arguments);
  const rig::Model model = rig::read_model(arguments.file);

  const auto subjects = open_subjects(arguments);
  const std::vector<engine::TestedSubject> tested_subjects = with_contracts(subjects, arguments);
  const std::vector<check::Type> types = types_of(tested_subjects, options.selection);

  std::optional<Progress> progress(std::in_place);
  const rig::Inspection inspection = rig::inspect(
      model,
      [&](std::uint64_t done, std::uint64_t total) { progress->show("posing", done, total); });

  rig::VertexSampler sampler(model, inspection, types, options.cases.value_or(rig::default_samples),
                             options.seed);
  options.progress = [&](std::string_view step, std::uint64_t done, std::uint64_t total) {
    const std::uint64_t expected = std::max(done, sampler.most_cases() * tested_subjects.size());
    progress->show(step, done, total == 0 ? expected : total);
  };

  // Until here there is no result to keep, and a signal ends the tool at once.
  os::catch_interrupts();
  options.stopped = os::interrupted;
  check::Result result = engine::audit(
      tested_subjects, [&] { return os::interrupted() ? std::nullopt : sampler.next(); }, options);
  progress.reset();
  note_failing_vertices(result);
  note_sampling(sampler, result);

  // With no cases there is no report on the subjects, which is what prints the notes.
  std::string verdict;
  for (const std::string& note : rig::notes_on(model, inspection)) {
    result.notes.push_back(note);
    verdict += sampler.population() == 0 ? report::printable(note) + "\n" : "";
  }
  verdict += rig::verdict_of(inspection);

  if (arguments.save) {
    format::replace_file(*arguments.save, rig::saved_cases(model, inspection, result));
  }
  const auto add_model = [&](format::Json& json) {
    rig::add_to_result(model, inspection, arguments.json || arguments.html, json);
    format::slot(json, "rig").add("file", format::Json::of(arguments.file));
  };
  return finish_run(std::move(result), subjects, arguments,
                    {rig::stage_report(model, inspection, arguments.verbose), verdict, add_model,
                     inspection.count(rig::Severity::fault) > 0, sampler.population() > 0});
}

}  // namespace plumbline::cli
