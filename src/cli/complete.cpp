#include "cli/complete.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "check/draw/generate.hpp"
#include "check/model/type.hpp"
#include "cli/output.hpp"
#include "properties/catalog.hpp"
#include "subjects/libraries.hpp"
#include "subjects/own.hpp"

namespace plumbline::cli {
namespace {

struct Offer {
  bool files = false;

  /// Each with its help.
  std::map<std::string, std::string, std::less<>> words;

  void add(std::string_view word, std::string_view help = "") { words.emplace(word, help); }
};

template <class Item>
const Item* named(const std::vector<Item>& items, std::string_view name) {
  const auto found =
      std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.name == name; });
  return found == items.end() ? nullptr : &*found;
}

Offer values_of(const Syntax::Option& option) {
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

  // In a value such as MIN:MAX|full, the words in lower case stand for themselves.
  std::istringstream choices(option.value);
  for (std::string choice; std::getline(choices, choice, '|');) {
    if (choice.front() >= 'a' && choice.front() <= 'z') {
      offer.add(choice);
    }
  }
  return offer;
}

Offer positionals_of(const Syntax& command) {
  Offer offer;
  for (const Syntax& inner : command.commands) {
    offer.add(inner.name, inner.help);
  }

  const bool has_subjects = named(command.options, "subject") != nullptr;
  offer.files = has_subjects || named(command.options, "file") != nullptr;
  if (has_subjects) {
    for (const auto& own :
         command.name == "eval" ? subjects::own_subjects : subjects::own_suspects) {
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

Offer options_of(const Syntax& command) {
  Offer offer;
  for (const Syntax::Option& option : command.options) {
    if (option.name.starts_with('-')) {
      offer.add(option.name, option.help);
    }
  }
  return offer;
}

Offer offer_after(const Syntax& program, const std::vector<std::string>& words,
                  std::string_view typed) {
  const Syntax* command = words.empty() ? &program : named(program.commands, words.front());
  if (command == nullptr) {
    return {};
  }
  if (std::find(words.begin(), words.end(), "--") != words.end()) {
    return {true, {}};
  }

  if (!words.empty() && words.back().starts_with('-')) {
    const Syntax::Option* option = named(command->options, words.back());
    if (option != nullptr && !option->value.empty()) {
      return values_of(*option);
    }
  }
  return typed.starts_with('-') ? options_of(*command) : positionals_of(*command);
}

}  // namespace

ExitStatus complete(const Syntax& program, std::vector<std::string> words) {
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
  const Offer offer = offer_after(program, words, rest);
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
