// What the server needs of the hooks: the branches taken, and the test for an escape. A number has
// escaped when code that was not rewritten has computed with it.
#pragma once

#include <cstdint>
#include <vector>

namespace plumbline::exact_build {

/// The sides of branches that one function has taken, each as twice its site plus the condition.
struct Branches {
  std::vector<bool> taken;
  std::vector<std::uint32_t> unreported;
};

/// Null while nobody asks.
extern Branches* watched_branches;

/// Stops the run if native arithmetic has met a box since the flag was last cleared.
void check_for_escape();

void clear_escape_flag();

}  // namespace plumbline::exact_build
