// `plumbline ops`: describes operations.
#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/subjects.hpp"
#include "cli/terminal.hpp"
#include "report/report.hpp"

namespace plumbline::cli {

ExitStatus list_ops(const Arguments& given) {
  Arguments arguments = given;
  const Listing listing = listing_of(arguments);

  std::string text;
  for (const check::Operation& op : arguments.catalog.operations()) {
    check::Operation shown = op;
    std::erase_if(shown.types, [&](check::Type type) {
      return std::count(listing.targets.begin(), listing.targets.end(),
                        check::Target{&op, type, {}}) == 0;
    });
    if (!shown.types.empty()) {
      text += (text.empty() ? "" : "\n") + report::describe(listing.subjects.empty() ? op : shown);
    }
  }
  print(text);
  return clean;
}

}  // namespace plumbline::cli
