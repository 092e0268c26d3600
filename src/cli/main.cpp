// Parses the command line by grammar.hpp, and runs the command. CLI11 is slow to compile, so only
// this file sees it.

#include <CLI/CLI.hpp>
#include <iostream>
#include <plumbline/float_state.hpp>
#include <sstream>

#include "check/model/errors.hpp"
#include "cli/arguments.hpp"
#include "cli/complete.hpp"
#include "cli/exact_builds.hpp"
#include "cli/grammar.hpp"
#include "properties/catalog.hpp"
#include "report/text.hpp"

namespace plumbline::cli {
namespace {

std::string listed(const std::vector<std::string>& examples) {
  std::string text = "Examples:";
  for (const std::string& example : examples) {
    text.append("\n  plumbline ").append(example);
  }
  return text;
}

std::string first_steps() {
  return listed(
      {"scan engine.hpp", "audit textbook --op segment_test_2d", "audit mine.cpp", "fuzz --help"});
}

constexpr const char* common_rules = R"(
An option shown with ... may be repeated. All but --define also take a list, as in --type f32,f64.
A count may be written as 1e6. Operations, types and regimes may be named in any letter case.

Exit status: 0 clean, 1 findings, 2 bad usage or input, 3 the run failed or checked nothing.)";

/// In lines that fit the right column of --help. CLI11 before 2.5 does not wrap them.
std::string wrapped(const std::string& help) {
  constexpr std::size_t width = 64;
  std::istringstream words(help);
  std::string text;
  words >> text;
  std::size_t column = text.size();
  for (std::string word; words >> word;) {
    const bool fits = column + 1 + word.size() <= width;
    text.append(fits ? " " : "\n").append(word);
    column = (fits ? column + 1 : 0) + word.size();
  }
  return text;
}

class Parser {
 public:
  explicit Parser(check::Catalog catalog) {
    arguments_.catalog = std::move(catalog);
    app_.set_version_flag("--version", "plumbline " PLUMBLINE_VERSION);
    app_.require_subcommand(0, 1);
    app_.footer(first_steps() + "\n" + common_rules);
    for (const Command& command : commands()) {
      add(command);
    }
  }

  ExitStatus run(int argc, char** argv) {
    if (argc > 1 && argv[1] == std::string_view("--complete")) {
      return complete({argv + 2, argv + argc});
    }
    if (argc > 1 && argv[1] == std::string_view("--exact-build")) {
      return make_exact_build({argv + 2, argv + argc}, arguments_);
    }

    try {
      app_.parse(static_cast<int>(take_program(argv, argv + argc) - argv), argv);
    } catch (const CLI::CallForVersion& request) {
      // Standard output has the version alone, for scripts.
      app_.exit(request);
      std::cerr << first_steps() << '\n';
      return clean;
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return clean;
    } catch (const CLI::ExtrasError&) {
      refuse_extras();
    } catch (const CLI::ParseError& error) {
      throw check::InputError(error.what());
    }

    if (chosen_ == nullptr) {
      std::cerr << app_.help();
      return bad_input;
    }
    if (const FloatState state = float_state(); !state.ok() || state.flushes()) {
      throw std::runtime_error(
          "this process flushes subnormals or does not round to nearest, so no verdict could be "
          "trusted. Was the tool, or a library that it loads, linked with -ffast-math?");
    }
    note_given(*app_.get_subcommands().front());
    return chosen_->run(arguments_);
  }

 private:
  void add(const Command& command) {
    CLI::App& app = *app_.add_subcommand(command.name, command.summary);
    app.footer(command.details + (command.details.empty() ? "" : "\n\n") +
               listed(command.examples));
    app.callback([this, &command] { chosen_ = &command; });
    names_.emplace_back(command.name);

    for (const OptionGroup& group : command.groups) {
      for (const Option& option : group.options) {
        CLI::Option* added = std::visit(
            [&](auto member) { return add(app, option, arguments_.*member); }, option.into);
        added->description(wrapped(option.help))->type_name(option.value)->group(group.heading);
        added->required(option.name == "file");
        for (const std::string& other : option.needs) {
          added->needs(other);
        }
        for (const std::string& other : option.excludes) {
          added->excludes(other);
        }
      }
    }
  }

  static CLI::Option* add(CLI::App& app, const Option& option, bool& into) {
    return app.add_flag(option.name, into);
  }

  static CLI::Option* add(CLI::App& app, const Option& option, std::string& into) {
    return app.add_option(option.name, into);
  }

  static CLI::Option* add(CLI::App& app, const Option& option, std::optional<std::string>& into) {
    const auto set = [&into](const std::string& text) { into = text; };
    return app.add_option_function<std::string>(option.name, set)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  }

  static CLI::Option* add(CLI::App& app, const Option& option, std::vector<std::string>& into) {
    CLI::Option* added = app.add_option(option.name, into);
    if (added->nonpositional()) {
      added->allow_extra_args(false)->delimiter(option.splits_at_commas ? ',' : '\0');
    }
    return added;
  }

  /// Takes the words after `--`, and returns the end of our own.
  char** take_program(char** begin, char** end) {
    char** mark = std::find(begin, end, std::string_view("--"));
    if (mark != end && mark + 1 == end) {
      throw check::InputError("expected a program after --");
    }
    arguments_.program.assign(mark == end ? end : mark + 1, end);
    return mark;
  }

  void note_given(const CLI::App& app) {
    arguments_.command = app.get_name();
    for (const CLI::Option* option : app.get_options()) {
      for (const std::string& value : option->results()) {
        if (option->nonpositional()) {
          arguments_.given.emplace_back(option->get_name(), option->get_expected() == 0
                                                                ? std::nullopt
                                                                : std::optional(value));
        }
      }
    }
  }

  [[noreturn]] void refuse_extras() {
    const std::string extra = app_.remaining(true).front();
    if (app_.get_subcommands().empty()) {
      check::look_up(extra, names_, "command");
    } else if (extra.starts_with('-')) {
      std::vector<std::string> known;
      for (const CLI::Option* option : app_.get_subcommands().front()->get_options()) {
        known.push_back(option->get_name());
      }
      check::look_up(extra.substr(0, extra.find('=')),
                     std::vector<std::string_view>(known.begin(), known.end()), "option");
    }
    throw check::InputError("unexpected argument " + check::quote(extra) + "; see --help");
  }

  CLI::App app_{"Finds where geometry code is wrong in floating point.", "plumbline"};
  Arguments arguments_;
  const Command* chosen_ = nullptr;
  std::vector<std::string_view> names_;
};

ExitStatus complain(const std::exception& error, ExitStatus status) {
  std::cerr << "plumbline: " << report::printable(error.what()) << '\n';
  return status;
}

}  // namespace
}  // namespace plumbline::cli

int main(int argc, char** argv) {
  using namespace plumbline;
  std::ios::sync_with_stdio(false);

  try {
    return cli::Parser(properties::catalog()).run(argc, argv);
  } catch (const check::InputError& error) {
    return cli::complain(error, cli::bad_input);
  } catch (const std::exception& error) {
    return cli::complain(error, cli::run_failed);
  }
}
