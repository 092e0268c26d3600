#include "check/model/errors.hpp"
#include "cli/output.hpp"
#include "properties/catalog.hpp"

namespace plumbline::cli {
namespace {

using namespace check;
using format::Json;

constexpr std::uint64_t default_count = 100;

/// Cases with no single right answer are drawn again. A regime may have nothing else, hence a
/// limit.
constexpr std::uint64_t draws_for_each_case = 20;

void write_cases(const Target& target, const World& world, const engine::AuditOptions& options,
                 std::uint64_t& written) {
  const Generator generator(*target.op, target.type, world);
  const std::vector<std::size_t> regimes = options.selection.regimes_of(generator);
  const std::uint64_t wanted = regimes.empty() ? 0 : options.cases.value_or(default_count);
  const std::uint64_t last = written + wanted;

  for (std::uint64_t index = 0; written < last && index < wanted * draws_for_each_case; ++index) {
    const std::size_t regime = regimes[index % regimes.size()];
    const Record in = generator.draw(regime, options.seed, index);
    const Record out = target.op->truth(target.type, in).nearest();
    if (out.numbers.empty()) {
      continue;
    }

    Json line = format::write_case(target, in, format::Digits::exact,
                                   Json::object().add("id", Json::count(++written)));
    line.add("out", format::write_record(out, target.op->outputs, target.type))
        .add("note", Json::of(generator.regimes()[regime]));
    print(line.dump() + "\n");
  }
}

}  // namespace

ExitStatus generate(const Arguments& arguments) {
  const engine::AuditOptions options = audit_options_of(arguments);
  const Contract contract = contract_of(arguments, {.arguments = {"plumbline"}});

  std::uint64_t written = 0;
  for (const Operation& op : properties::catalog().operations()) {
    for (const Type type : op.types) {
      if (options.selection.includes(op, type)) {
        write_cases({&op, type, {}}, contract.world(), options, written);
      }
    }
  }

  if (written == 0) {
    throw RunError(
        "there are no cases with a right answer for that choice of operations, types and regimes");
  }
  return clean;
}

}  // namespace plumbline::cli
