#include <algorithm>

#include "cli/output.hpp"
#include "report/report.hpp"

namespace plumbline::cli {

ExitStatus list_ops(const Arguments& arguments) {
  const engine::Selection selection = selection_of(arguments);

  std::string text;
  for (const check::Operation& op : arguments.catalog.operations()) {
    if (std::any_of(op.types.begin(), op.types.end(),
                    [&](check::Type type) { return selection.includes(op, type); })) {
      text += (text.empty() ? "" : "\n") + report::describe(op);
    }
  }
  print(text);
  return clean;
}

}  // namespace plumbline::cli
