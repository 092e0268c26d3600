// `plumbline --complete WORD...`, which the shells' completion scripts call. They know nothing of
// the grammar themselves, so they cannot fall behind it.
#pragma once

#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace plumbline::cli {

struct Syntax {
  struct Option {
    /// A positional has no dashes, and a flag no `value`.
    std::string name, value, help;
  };

  std::string name, help;
  std::vector<Option> options;
  std::vector<Syntax> commands;
};

/// `words` follow the program's name, and end with the one that is being typed. The first line
/// printed is `files` if a path fits there, else `words`. Each other has a word, a tab and its
/// help.
ExitStatus complete(const Syntax& program, std::vector<std::string> words);

}  // namespace plumbline::cli
