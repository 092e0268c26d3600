// `plumbline generate`: writes cases, with their right answers or for a subject to answer offline.
#include "check/model/errors.hpp"
#include "cli/commands/commands.hpp"
#include "cli/offline.hpp"
#include "cli/subjects.hpp"
#include "cli/terminal.hpp"

namespace plumbline::cli {
namespace {

using namespace check;
using format::Json;

constexpr std::uint64_t default_count = 100;

/// Cases that are of no use are drawn again. A regime may have nothing else, hence a limit.
constexpr std::uint64_t draws_for_each_case = 20;

/// Empty if it has no single right answer. A subject's own operation may have none for any case, so
/// it gets the cases that an audit would send, with or without one.
std::string solved_line(const Case& drawn, const Contract& contract, Json members,
                        const Json& note) {
  const Target& target = drawn.target;
  const std::optional<Record> in = target.op->defined_as ? as_sent(drawn, contract) : drawn.in;
  const Record out = in ? target.truth(*in).nearest() : Record();
  const bool solved = has_any_field(out);
  if (!in || (!solved && !target.op->defined_as)) {
    return {};
  }

  Json line = format::write_case(target, *in, format::Digits::exact, std::move(members));
  if (solved) {
    line.add("out", format::write_record(out, target.op->outputs, target.type));
  }
  return line.add("note", note).dump() + "\n";
}

void write_cases(const Target& target, const Contract& contract, bool offline,
                 const engine::AuditOptions& options, std::uint64_t& written) {
  const Generator generator(*target.op, target.type, contract.for_type(target.type).world());
  const std::vector<std::size_t> regimes = options.selection.regimes_of(generator);
  const std::uint64_t wanted = regimes.empty() ? 0 : options.cases.value_or(default_count);
  const std::uint64_t last = written + wanted;

  for (std::uint64_t index = 0; written < last && index < wanted * draws_for_each_case; ++index) {
    const std::size_t regime = regimes[index % regimes.size()];
    const Case drawn{target, generator.draw(regime, options.seed, index)};
    Json id = Json::object().add("id", Json::count(written + 1));
    const Json note = Json::of(generator.regimes()[regime]);
    const std::string lines = offline ? offline_lines(drawn, contract, id.add("note", note))
                                      : solved_line(drawn, contract, id, note);
    if (!lines.empty()) {
      print(lines);
      ++written;
    }
  }
}

/// The user's own cases, ready to be answered offline.
void rewrite_cases(const Arguments& arguments, Contract contract,
                   const engine::Selection& selection, std::uint64_t& written) {
  contract.as_given = true;
  format::CaseReader reader(*arguments.input, arguments.catalog, warn);
  while (const std::optional<format::StoredCase> stored = reader.next()) {
    if (!selection.includes(*stored->content.target.op, stored->content.target.type)) {
      continue;
    }

    Json members = stored->id ? Json::object().add("id", *stored->id) : Json::object();
    members.add("note", Json::of(stored->origin));
    const std::string lines = offline_lines(stored->content, contract, std::move(members));
    if (!lines.empty()) {
      print(lines);
      ++written;
    } else {
      warn(stored->origin + ": left out, since the contract does not judge such input");
    }
  }
}

}  // namespace

ExitStatus generate(const Arguments& given) {
  Arguments arguments = given;
  engine::AuditOptions options = audit_options_of(before_opening(arguments));

  // Cases for a subject to answer follow the contract of other people's code. Cases with right
  // answers follow that of our own math, whose world is the type's whole range.
  const Contract theirs = contract_of(arguments, {});
  const Contract ours = contract_of(arguments, {.arguments = {"plumbline"}});
  const Listing listing = listing_of(arguments);
  options.selection = selection_of(arguments);

  std::uint64_t written = 0;
  if (arguments.input) {
    rewrite_cases(arguments, theirs, options.selection, written);
  } else {
    for (const Target& target : listing.targets) {
      write_cases(target, arguments.offline || target.op->defined_as ? theirs : ours,
                  arguments.offline, options, written);
    }
  }

  if (written == 0) {
    throw RunError(std::string("there are no cases ") +
                   (arguments.offline ? "to answer" : "with a right answer") +
                   " for that choice of operations, types and regimes");
  }
  return clean;
}

}  // namespace plumbline::cli
