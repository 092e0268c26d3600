#include "check/model/errors.hpp"
#include "cli/offline.hpp"
#include "cli/output.hpp"

namespace plumbline::cli {
namespace {

using namespace check;
using format::Json;

constexpr std::uint64_t default_count = 100;

/// Cases that are of no use are drawn again. A regime may have nothing else, hence a limit.
constexpr std::uint64_t draws_for_each_case = 20;

/// Empty if it has no single right answer.
std::string solved_line(const Case& drawn, Json members, const Json& note) {
  const auto& [target, in] = drawn;
  const Record out = target.op->truth(target.type, in).nearest();
  if (out.numbers.empty()) {
    return {};
  }
  return format::write_case(target, in, format::Digits::exact, std::move(members))
             .add("out", format::write_record(out, target.op->outputs, target.type))
             .add("note", note)
             .dump() +
         "\n";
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
                                      : solved_line(drawn, id, note);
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

ExitStatus generate(const Arguments& arguments) {
  const engine::AuditOptions options = audit_options_of(arguments);

  // The default is that of someone else's code, or with right answers, that of our own math.
  const Contract contract = contract_of(
      arguments, arguments.offline ? SubjectInfo() : SubjectInfo{.arguments = {"plumbline"}});

  std::uint64_t written = 0;
  if (arguments.input) {
    rewrite_cases(arguments, contract, options.selection, written);
  } else {
    for (const Operation& op : arguments.catalog.operations()) {
      for (const Type type : op.types) {
        if (options.selection.includes(op, type)) {
          write_cases({&op, type, {}}, contract, arguments.offline, options, written);
        }
      }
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
