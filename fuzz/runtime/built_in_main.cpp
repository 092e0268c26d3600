// Compiled by `plumbline fuzz`, with PLUMBLINE_BUILT_IN_SUBJECT set to the function that makes the
// subject.

#include <plumbline/sdk/fuzzing.hpp>

#include "fuzz/runtime/entry.hpp"
#include "properties/catalog.hpp"
#include "subjects/in_process.hpp"

int plumbline_fuzzed_main() {
  using namespace plumbline;
  return fuzz::serve_or_search(std::make_unique<subjects::InProcess>(
      subjects::PLUMBLINE_BUILT_IN_SUBJECT(properties::catalog())));
}
