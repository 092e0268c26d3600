// The libFuzzer target for every operation. It aborts on a finding, after printing it as a case.
// PLUMBLINE_FUZZ_SUBJECT=textbook turns it on the published formulas instead of our math.

#include <cstdio>
#include <cstdlib>

#include "check/judge.hpp"
#include "format/cases.hpp"
#include "fuzz/bytes.hpp"
#include "fuzz/feedback.hpp"
#include "fuzz/libfuzzer.hpp"
#include "fuzz/mutator.hpp"
#include "properties/catalog.hpp"
#include "subjects/in_process.hpp"

namespace {

using namespace plumbline;

check::Subject& subject() {
  const auto chosen = [] {
    const char* name = std::getenv("PLUMBLINE_FUZZ_SUBJECT");
    const std::array<std::string_view, 2> names{"plumbline", "textbook"};
    const bool ours = name == nullptr || check::look_up(name, names, "subject") == 0;
    return (ours ? subjects::ours : subjects::textbook)(properties::catalog());
  };
  static subjects::InProcess instance = chosen();
  return instance;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::feed_back({});
  const std::optional<check::Case> content = fuzz::decode({data, size}, properties::catalog());
  if (!content || !subject().offers(content->target)) {
    return 0;
  }

  const check::Trial trial = check::Judge(subject(), content->target).try_one(content->in);
  if (trial.verdict.fault) {
    std::fprintf(stderr, "finding: %s\n%s\n", trial.verdict.fault->symptom.c_str(),
                 format::write_case(content->target, trial.in).dump().c_str());
    std::abort();
  }
  fuzz::feed_back(fuzz::features_of(content->target, trial));
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  const std::optional<check::Case> content = fuzz::decode({data, size}, properties::catalog());

  // Now and then it starts on another function, which a change of bytes would seldom name.
  constexpr unsigned hop = 32;
  const std::vector<check::Target>& targets = subject().info().targets;
  const bool stays = content && subject().offers(content->target) && seed % hop != 0;
  const fuzz::Mutator mutator(stays ? content->target : targets[seed / hop % targets.size()], {});
  return fuzz::replace_input(data, size, max_size, mutator.mutated({data, size}, seed));
}
