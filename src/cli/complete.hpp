// `plumbline --complete WORD...`, which the shells' completion scripts call. They know nothing of
// the grammar themselves, so they cannot fall behind it.
#pragma once

#include <string>
#include <vector>

#include "cli/arguments.hpp"

namespace plumbline::cli {

/// `words` follow the program's name, and end with the one that is being typed. The first line
/// printed is `files` if a path fits there, else `words`. Each other has a word, a tab and its
/// help.
ExitStatus complete(std::vector<std::string> words);

}  // namespace plumbline::cli
