#include "cli/complete.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "check/draw/generate.hpp"
#include "check/model/type.hpp"
#include "cli/grammar.hpp"
#include "cli/terminal.hpp"
#include "properties/catalog.hpp"
#include "subjects/built_in.hpp"
#include "subjects/libraries.hpp"

namespace plumbline::cli {
namespace {

struct Offer {
  bool files = false;

  /// Each with its help.
  std::map<std::string, std::string, std::less<>> words;

  void add(std::string_view word, std::string_view help = "") { words.emplace(word, help); }
};

Offer values_of(const Option& option) {
  Offer offer;
  offer.files = option.value == "FILE" || option.value == "DIR";

  for (const check::Operation& op : properties::catalog().operations()) {
    if (option.name == "--op") {
      offer.add(op.name, op.summary);
    } else if (option.name == "--type") {
      for (const check::Type type : op.types) {
        offer.add(check::name_of(type));
      }
    } else if (option.name == "--regime") {
      const check::Generator generator(op, check::Type::f64, {});
      for (const std::string_view regime : generator.regimes()) {
        offer.add(regime);
      }
    }
  }

  std::istringstream choices(option.value);
  for (std::string choice; std::getline(choices, choice, '|');) {
    if (choice.front() >= 'a' && choice.front() <= 'z') {
      offer.add(choice);
    }
  }
  return offer;
}

Offer positionals_of(const Command& command) {
  Offer offer;
  const bool has_subjects = command.find("subject") != nullptr;
  offer.files = has_subjects || command.find("file") != nullptr;
  if (has_subjects) {
    for (const auto& own : command.name == "eval" ? subjects::built_in_subjects
                                                  : subjects::built_in_subjects_to_test) {
      offer.add(own.name, own.summary);
    }
    for (const subjects::Library& library : subjects::libraries()) {
      if (library.is_cpp() || command.name != "fuzz") {
        offer.add(library.name, library.package);
      }
    }
  }
  return offer;
}

constexpr std::string_view help_of_help = "Print this help message and exit";

Offer options_of(const Command& command) {
  Offer offer;
  offer.add("--help", help_of_help);
  for (const OptionGroup& group : command.groups) {
    for (const Option& option : group.options) {
      if (option.name.starts_with('-')) {
        offer.add(option.name, option.help.substr(0, option.help.find(". ")));
      }
    }
  }
  return offer;
}

Offer first_words(std::string_view typed) {
  if (typed.starts_with('-')) {
    return {false, {{"--help", std::string(help_of_help)}, {"--version", "Print the version"}}};
  }
  Offer offer;
  for (const Command& command : commands()) {
    offer.add(command.name, command.summary);
  }
  return offer;
}

Offer offer_after(const std::vector<std::string>& words, std::string_view typed) {
  if (words.empty()) {
    return first_words(typed);
  }
  const auto command = std::ranges::find(commands(), words.front(), &Command::name);
  if (command == commands().end()) {
    return {};
  }
  if (std::ranges::count(words, "--") != 0) {
    return {true, {}};
  }

  const Option* option = words.back().starts_with('-') ? command->find(words.back()) : nullptr;
  if (option != nullptr && !option->value.empty()) {
    return values_of(*option);
  }
  return typed.starts_with('-') ? options_of(*command) : positionals_of(*command);
}

}  // namespace

ExitStatus complete(std::vector<std::string> words) {
  std::string typed;
  if (!words.empty()) {
    typed = std::move(words.back());
    words.pop_back();
  }

  // What comes before the value in --op=a,b is kept.
  std::size_t start = 0;
  if (typed.starts_with("--") && typed.find('=') != std::string::npos) {
    start = typed.find('=') + 1;
    words.push_back(typed.substr(0, start - 1));
  }
  start = std::max(start, typed.rfind(',') + 1);

  const std::string_view rest = std::string_view(typed).substr(start);
  const Offer offer = offer_after(words, rest);
  std::string text = offer.files ? "files\n" : "words\n";
  for (const auto& [word, help] : offer.words) {
    if (word.starts_with(rest)) {
      text.append(typed, 0, start).append(word).append("\t").append(help).append("\n");
    }
  }
  print(text);
  return clean;
}

}  // namespace plumbline::cli
