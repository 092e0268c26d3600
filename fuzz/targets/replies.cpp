// The bytes are all that a subject says: its greeting, then replies in lines or in frames. They are
// either refused with a message, or can be judged under both contracts and written out.

#include "check/draw/generate.hpp"
#include "check/judge/judge.hpp"
#include "check/model/errors.hpp"
#include "format/cases.hpp"
#include "fuzz/targets/require.hpp"
#include "properties/catalog.hpp"
#include "subjects/process/protocol.hpp"

namespace {

using namespace plumbline;
using namespace check;

/// As the reply to a case that need not have the shapes which it assumes.
void judge(const Target& target, const Reply& reply, std::uint64_t id) {
  const Generator generator(*target.op, target.type, default_stable_world);
  const Record in = generator.draw((id - 1) % generator.regimes().size(), 1, id);
  const Truth truth = target.op->truth(target.type, in);
  for (const ContractKind standard : {ContractKind::exact, ContractKind::stable}) {
    Contract contract;
    contract.kind = standard;
    const Verdict verdict = judge_reply({target, in, truth, reply, true}, contract);
    fuzz::require(verdict.fault.has_value() == (verdict.outcome == Outcome::failed),
                  "just the failures have a fault");
  }
  std::ignore = format::write_reply(target, reply).dump();
}

/// The functions of the greeting answer in turn.
void converse(std::string_view bytes) {
  const std::optional<std::string_view> line = subjects::take_line(bytes);
  const subjects::Greeting greeting =
      subjects::read_greeting(line.value_or(""), properties::catalog());
  const std::vector<Target>& targets = greeting.info.targets;

  for (std::uint64_t id = 1; !targets.empty(); ++id) {
    const Target& target = targets[(id - 1) % targets.size()];
    const std::size_t before = bytes.size();
    const std::optional<Reply> reply = subjects::Dialogue(greeting, target).take_reply(bytes, id);
    if (!reply) {
      return;
    }
    fuzz::require(bytes.size() < before, "a reply takes some bytes");
    judge(target, *reply, id);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    converse({reinterpret_cast<const char*>(data), size});
  } catch (const InputError&) {
    // A refusal is a right answer too.
  }
  return 0;
}
