// Any bytes are either refused with a message, or give cases that are written and read back
// unchanged, and that the oracle can judge.

#include "format/cases.hpp"

#include <sstream>

#include "check/judge/judge.hpp"
#include "check/model/errors.hpp"
#include "fuzz/targets/require.hpp"
#include "properties/catalog.hpp"

namespace {

using namespace plumbline;
using namespace check;

/// A large polytope would take the oracle seconds.
constexpr std::size_t most_judged_numbers = 100;

std::optional<format::StoredCase> next_case(format::CaseReader& reader) {
  try {
    return reader.next();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void read_back(const Case& content, format::Digits digits) {
  std::istringstream text(format::write_case(content.target, content.in, digits).dump());
  const Case again = format::CaseReader(text, "again", properties::catalog()).next()->content;
  fuzz::require(
      again.target == content.target && format::write_case(again.target, again.in).dump() ==
                                            format::write_case(content.target, content.in).dump(),
      "a case reads back the same");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::istringstream text(std::string(data, data + size));
  format::CaseReader reader(text, "input", properties::catalog());

  while (const std::optional<format::StoredCase> stored = next_case(reader)) {
    read_back(stored->content, format::Digits::exact);
    read_back(stored->content, format::Digits::brief);

    const auto& [target, in] = stored->content;
    if (in.numbers.size() <= most_judged_numbers) {
      const Truth truth = target.op->truth(target.type, in);
      const Reply reply{Reply::Status::answered, stored->expected.value_or(Record()), {}};
      judge_reply({target, in, truth, reply, true}, {});
    }
  }
  return 0;
}
