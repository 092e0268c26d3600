// `plumbline eval`: prints a subject's reply to each case.
#include "check/model/errors.hpp"
#include "cli/commands/commands.hpp"
#include "cli/subjects.hpp"
#include "cli/terminal.hpp"

namespace plumbline::cli {
namespace {

using namespace check;

Reply reply_to(Subject& subject, const Case& asked) {
  const Target* offered = engine::function_for(subject.info(), asked.target);
  if (offered == nullptr) {
    return {Reply::Status::declined, {}, subject.info().name + " has no " + name_of(asked.target)};
  }
  return subject.run_one(*offered, asked.in);
}

}  // namespace

ExitStatus eval(const Arguments& given) {
  Arguments arguments = given;
  engine::Selection selection = selection_of(before_opening(arguments));
  format::CaseReader reader(arguments.input.value_or("-"), arguments.catalog, warn);
  const auto subjects = open_subjects(arguments);
  selection = selection_of(arguments);
  if (subjects.size() != 1) {
    throw InputError("eval takes one subject");
  }

  bool any = false;
  while (const std::optional<format::StoredCase> stored = reader.next()) {
    const Target& target = stored->content.target;
    if (!selection.includes(*target.op, target.type)) {
      continue;
    }

    format::Json line = format::Json::object();
    if (stored->id) {
      line.add("id", *stored->id);
    }
    print(format::write_reply(target, reply_to(*subjects.front(), stored->content), line).dump() +
          "\n");
    any = true;
  }

  if (!any) {
    throw RunError(reader.name() + " has no cases to evaluate");
  }
  return clean;
}

}  // namespace plumbline::cli
