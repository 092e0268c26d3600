// `plumbline report`: renders a stored result again.
#include "report/report.hpp"

#include "cli/commands/commands.hpp"
#include "cli/shards.hpp"

namespace plumbline::cli {

ExitStatus report_again(const Arguments& arguments) {
  check_destinations(arguments);
  const ResultFile file = read_result(arguments.file);
  return write_reports(file.json, arguments,
                       report::terminal_report(report::report_of(file.json), arguments.verbose));
}

}  // namespace plumbline::cli
