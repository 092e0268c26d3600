#include "report/report.hpp"

#include "cli/shards.hpp"

namespace plumbline::cli {

ExitStatus report_again(const Arguments& arguments) {
  check_destinations(arguments);
  const ResultFile file = read_result(arguments.files.front());
  return publish(file.json, arguments,
                 report::terminal_report(report::view_of(file.json), arguments.verbose));
}

}  // namespace plumbline::cli
