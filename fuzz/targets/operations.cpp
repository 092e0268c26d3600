// The libFuzzer target for every operation. It aborts on a finding, after printing it as a case.
// PLUMBLINE_FUZZ_SUBJECT=textbook turns it on the published formulas instead of our math, and
// =batch on the batch calls, each case on every instruction set.

#include <cstdio>
#include <cstdlib>

#include "check/judge/judge.hpp"
#include "format/cases.hpp"
#include "fuzz/corpus/feedback.hpp"
#include "fuzz/mutation/bytes.hpp"
#include "fuzz/mutation/libfuzzer.hpp"
#include "fuzz/mutation/mutator.hpp"
#include "properties/catalog.hpp"
#include "subjects/built_in.hpp"

namespace {

using namespace plumbline;

check::Subject& subject() {
  const auto chosen = [] {
    const char* name = std::getenv("PLUMBLINE_FUZZ_SUBJECT");
    return subjects::find_built_in_subject(name == nullptr ? "plumbline" : name,
                                           subjects::built_in_subjects_to_test)
        .make(properties::catalog());
  };
  static subjects::InProcess instance = chosen();
  return instance;
}

/// The bytes name an operation and a type, for which the subject may have several functions.
std::vector<check::Target> functions_for(const std::optional<check::Case>& content) {
  std::vector<check::Target> targets = subject().info().targets;
  std::erase_if(targets, [&](const check::Target& offered) {
    return !content || !check::is_for(content->target, offered);
  });
  return targets;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::feed_back({});
  const std::optional<check::Case> content = fuzz::decode({data, size}, properties::catalog());
  for (const check::Target& target : functions_for(content)) {
    const check::Trial trial = check::Judge(subject(), target).try_one(content->in);
    if (trial.verdict.fault) {
      std::fprintf(stderr, "finding: %s\n%s\n", trial.verdict.fault->symptom.c_str(),
                   format::write_case(target, trial.in).dump().c_str());
      std::abort();
    }
    fuzz::feed_back(fuzz::features_of(target, trial));
  }
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  const std::optional<check::Case> content = fuzz::decode({data, size}, properties::catalog());

  // Now and then it starts on another function, which a change of bytes would seldom name.
  constexpr unsigned hop = 32;
  const std::vector<check::Target>& targets = subject().info().targets;
  const bool stays = !functions_for(content).empty() && seed % hop != 0;
  const fuzz::Mutator mutator(stays ? content->target : targets[seed / hop % targets.size()], {});
  return fuzz::replace_input(data, size, max_size, mutator.mutated({data, size}, seed));
}
