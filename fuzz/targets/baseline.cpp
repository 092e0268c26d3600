// Any bytes are either refused with a message, or give a baseline that can be applied to a result,
// and that is written and read back unchanged.

#include "engine/baseline/baseline.hpp"

#include <sstream>

#include "check/model/errors.hpp"
#include "fuzz/targets/require.hpp"
#include "properties/catalog.hpp"
#include "subjects/in_process.hpp"

namespace {

using namespace plumbline;
using namespace check;

engine::Baseline read(const std::string& text) {
  std::istringstream file(text);
  return {file, "input", properties::catalog()};
}

/// As if each of the subject's functions had passed one case.
Result clean_result(const SubjectInfo& subject) {
  Result result;
  for (const Target& target : subject.targets) {
    Row& row = result.rows.emplace_back();
    row.subject = subject.name;
    row.target = target;
    row.counts[Outcome::passed] = 1;
  }
  return result;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  engine::Baseline baseline;
  try {
    baseline = read({data, data + size});
  } catch (const InputError&) {
    return 0;
  }

  const std::string text = baseline.text();
  fuzz::require(read(text).text() == text, "a baseline reads back the same");

  static subjects::InProcess textbook = subjects::textbook(properties::catalog());
  Result result = clean_result(textbook.info());
  baseline.compare(result,
                   baseline.replay(result, std::array{engine::TestedSubject{&textbook, {}}}), true);
  read(baseline.updated(result));
  return 0;
}
