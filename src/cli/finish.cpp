#include "cli/finish.hpp"

#include <algorithm>

#include "check/judge/code_judge.hpp"
#include "cli/causes.hpp"
#include "engine/pictures/picture_data.hpp"
#include "engine/summary/finalize.hpp"
#include "exact_run/own_operations.hpp"
#include "format/members.hpp"
#include "os/interrupt.hpp"
#include "prove/own_operations.hpp"
#include "report/text.hpp"

namespace plumbline::cli {
namespace {

using namespace check;

/// Says why an own function's right answers could not be found, if that is so.
void add_oracle_troubles(const Row& row, const Arguments& arguments, Result& result,
                         Supplement& supplement) {
  if (prove::is_own_integer(*row.target.op) && !row.target.op->answer) {
    result.troubles.push_back(
        name_of(row.target) +
        " has no right answers without its source. Name its C++ file as the subject.");
  }
  if (exact_run::lacks_its_exact_build(*row.target.op)) {
    result.troubles.push_back(
        name_of(row.target) +
        " has no exact answers without its source. Add --exact-from FILE.cpp.");
  }
  if (!row.target.op->code) {
    return;
  }

  for (const std::string& trouble : row.target.op->code->troubles(row.target.type)) {
    // A trouble fails the run. In a scan nobody chose this one function, so it is only a note.
    const auto exact_build = arguments.exact_builds.find(row.subject);
    const bool is_lenient = exact_build != arguments.exact_builds.end() &&
                            format::is_set(exact_build->second->greeting(), "lenient");
    report::add_once(is_lenient ? result.notes : result.troubles, trouble);
    if (is_lenient && supplement.unfinalized != nullptr) {
      report::add_once(supplement.unfinalized->notes, trouble);
    }
  }
}

}  // namespace

ExitStatus finish_run(Result result, std::span<const std::unique_ptr<Subject>> opened,
                      const Arguments& arguments, Supplement supplement) {
  result.subjects.clear();
  for (const auto& subject : opened) {
    const std::vector<std::string> troubles = subject->troubles();
    result.troubles.insert(result.troubles.end(), troubles.begin(), troubles.end());
    result.subjects.push_back(subject->info());
  }
  for (const Row& row : result.rows) {
    add_oracle_troubles(row, arguments, result, supplement);
  }
  std::ranges::sort(result.troubles);

  // A baseline may have added findings.
  engine::put_in_order(result);

  // Only now, since the cases that it tries must not add to the troubles.
  add_causes(result, opened, arguments, supplement);

  result.interrupted = os::interrupted();
  if (result.interrupted) {
    // A stored case that never ran has not been fixed.
    result.fixed.clear();
  }

  supplement.add_picture_data = [&](format::Json& json) {
    // Ctrl-C is the usual end of a long search, whose report should still have its pictures.
    const std::optional<os::IgnoredInterrupts> ignored_interrupts =
        arguments.command == "fuzz" ? std::make_optional<os::IgnoredInterrupts>() : std::nullopt;
    engine::Cores cores(audit_options_of(arguments).jobs, os::interrupted);
    engine::add_picture_data(opened, result, cores, json);
  };
  return report_result(result, arguments, supplement);
}

}  // namespace plumbline::cli
