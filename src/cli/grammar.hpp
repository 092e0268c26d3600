// The commands and their options, as data. The parser, --help and the shells' completion all read
// it.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cli/arguments.hpp"

namespace plumbline::cli {

struct Option {
  /// A positional has no dashes. That called "file" is required.
  std::string name;

  /// What --help shows for the value, or empty for a flag. Completion offers paths for FILE and
  /// DIR, and the words in lower case of a choice such as MIN:MAX|full.
  std::string value;

  /// An option that goes into a vector may be repeated. Of any other, the last value counts.
  std::variant<bool Arguments::*, std::string Arguments::*, std::optional<std::string> Arguments::*,
               std::vector<std::string> Arguments::*>
      into;

  /// Completion shows its first sentence.
  std::string help;

  /// Options that come earlier in the command.
  std::vector<std::string> needs{}, excludes{};

  /// Whether a,b is two values of a repeatable option.
  bool splits_at_commas = true;
};

/// Options under one heading of --help.
struct OptionGroup {
  std::string heading;
  std::vector<Option> options;
};

struct Command {
  std::string name, summary;
  ExitStatus (*run)(const Arguments&);
  std::vector<OptionGroup> groups;

  /// For the end of --help. The tests run the examples.
  std::string details;
  std::vector<std::string> examples;

  /// Null if there is none.
  [[nodiscard]] const Option* find(std::string_view option) const;
};

const std::vector<Command>& commands();

}  // namespace plumbline::cli
