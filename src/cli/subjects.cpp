#include "cli/subjects.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "check/model/errors.hpp"
#include "cli/exact_builds.hpp"
#include "cli/provers.hpp"
#include "cli/sanitize.hpp"
#include "exact_run/own_operations.hpp"
#include "os/interrupt.hpp"
#include "os/shell.hpp"
#include "shader/subject.hpp"
#include "subjects/built_in.hpp"
#include "subjects/compiling/compile.hpp"
#include "subjects/composite.hpp"
#include "subjects/libraries.hpp"
#include "subjects/process/in_child.hpp"
#include "subjects/recorded.hpp"

namespace plumbline::cli {
namespace {

using namespace check;

bool is_shader_option(std::string_view option) {
  return option == "--device" || option == "--include" || option == "--define" ||
         option == strict_built_ins_option;
}

void check_shader_options(const Arguments& arguments) {
  for (const auto& [option, value] : arguments.given) {
    if (is_shader_option(option) &&
        std::ranges::none_of(arguments.subjects, shader::is_shader_file)) {
      throw InputError(option + " needs a .glsl or .hlsl file as the subject");
    }
  }
}

/// `words` chose it on the command line. `built` says whether the tool compiled it.
std::unique_ptr<Subject> open_program(std::vector<std::string> command,
                                      std::vector<std::string> words, bool built,
                                      const Arguments& arguments) {
  if (arguments.exact_from) {
    words.insert(words.begin(), {"--exact-from", *arguments.exact_from});
  }
  const std::vector<std::string> settings =
      process_settings(arguments, built || arguments.exact_from);
  words.insert(words.begin(), settings.begin(), settings.end());
  subjects::Program program{std::move(command), timeout_of(arguments)};
  program.stopped = os::interrupted;
  return std::make_unique<subjects::InChild>(std::move(program), std::move(words),
                                             arguments.catalog);
}

/// The same for a program that may have operations of its own. If so, it is opened again once
/// `find_exact_build` or the prover has given them an oracle. If it is `built`, its source is the
/// first word.
template <class FindExactBuild>
std::unique_ptr<Subject> open_with_exact_build(const std::vector<std::string>& command,
                                               const std::vector<std::string>& words, bool built,
                                               Arguments& arguments,
                                               const FindExactBuild& find_exact_build) {
  std::unique_ptr<Subject> subject = open_program(command, words, built, arguments);
  if (arguments.command == "eval") {
    return subject;
  }

  const std::optional<std::string> source = built ? words.front() : arguments.exact_from;
  const bool has_integers = source && add_integer_oracles(subject->info(), *source, arguments);
  const bool has_exact_build = needs_exact_build(subject->info(), arguments);
  if (has_exact_build) {
    const ExactBuildPointer exact_build = find_exact_build();
    exact_run::add_own_operations(arguments.catalog, exact_build);
    arguments.exact_builds[subject->info().name] = exact_build;
  }
  return has_integers || has_exact_build ? open_program(command, words, built, arguments)
                                         : std::move(subject);
}

/// UBSan is made to stop at each overflow. Otherwise it would name each line once, with no case.
std::unique_ptr<Subject> open_source(const std::string& source, Arguments& arguments) {
  using subjects::Words;
  exact_run::EarlyExactBuild exact_build(
      exact_run::recipe_for(source), os::interrupted,
      arguments.command != "eval" && runs_floats(arguments) && !arguments.exact_from &&
          (arguments.explain || exact_run::seems_to_check_functions(source)));
  const std::string program = subjects::compiled(
      source, os::interrupted,
      arguments.ubsan ? Words{"-fsanitize=undefined", "-fno-sanitize-recover=all"} : Words());
  return open_with_exact_build(
      {program}, arguments.ubsan ? Words{source, "--ubsan"} : Words{source}, true, arguments,
      [&] { return started_exact_build(exact_build.path(), arguments); });
}

std::unique_ptr<Subject> open_finished_program(Arguments& arguments) {
  std::vector<std::string> words = arguments.program;
  words.insert(words.begin(), "--");
  return open_with_exact_build(arguments.program, words, false, arguments, [&] {
    const std::string path = arguments.program.front() + std::string(exact_build_suffix);
    if (!std::filesystem::exists(path)) {
      throw InputError(arguments.program.front() +
                       " checks functions of its own, and their exact run needs its source. Add "
                       "--exact-from FILE.cpp, or build it with plumbline_add_audit");
    }
    exact_run::check_exact_build_of(arguments.program.front());
    return started_exact_build(path, arguments);
  });
}

std::unique_ptr<Subject> open_library(const subjects::Library& library,
                                      const Arguments& arguments) {
  std::vector<std::unique_ptr<Subject>> builds;
  for (subjects::Words& program : subjects::programs_of(library, os::interrupted)) {
    builds.push_back(
        open_program(std::move(program), {std::string(library.name)}, library.is_cpp(), arguments));
  }
  return builds.size() == 1 ? std::move(builds.front())
                            : std::make_unique<subjects::Composite>(std::move(builds));
}

/// The file's name, with its extension only if another subject has the same name without.
std::string shader_name(const std::filesystem::path& path, const Arguments& arguments) {
  const auto has_same_stem = [&](const std::filesystem::path& other) {
    return other.stem() == path.stem();
  };
  return std::ranges::count_if(arguments.subjects, has_same_stem) > 1 ? path.filename()
                                                                      : path.stem();
}

std::unique_ptr<Subject> open_shader(const std::string& path, const Arguments& arguments) {
  // Only the C++ of --exact-from is built with the variables.
  std::vector<std::string> words = process_settings(arguments, arguments.exact_from.has_value());
  for (const auto& [option, value] : arguments.given) {
    if (is_shader_option(option) || option == "--exact-from") {
      words.push_back(option);
      words.insert(words.end(), value ? 1 : 0, value.value_or(""));
    }
  }
  words.push_back(path);

  SubjectInfo info{shader_name(path, arguments), std::move(words)};
  info.strict_built_ins = arguments.strict_built_ins;
  const shader::Options options{{arguments.includes, arguments.defines},
                                arguments.device.value_or(""),
                                timeout_of(arguments),
                                os::interrupted};
  return shader::open(path, std::move(info), options, arguments.catalog);
}

std::unique_ptr<Subject> open_subject(const std::string& name, Arguments& arguments) {
  if (const subjects::Library* library = subjects::find_library(name)) {
    return open_library(*library, arguments);
  }
  if (lower_case(name) == recorded_subject) {
    if (arguments.command != "audit" || !arguments.input || arguments.sanitize) {
      throw InputError(
          "recorded replies are in a file; use: plumbline audit recorded --input FILE");
    }
    return std::make_unique<subjects::Recorded>(arguments.catalog);
  }
  if (subjects::is_cpp_file(name)) {
    return open_source(name, arguments);
  }
  if (shader::is_shader_file(name)) {
    return open_shader(name, arguments);
  }
  if (name.find_first_of("./") != std::string::npos) {
    throw InputError(quote(name) +
                     " is not a C++ file; put a program last, after --, and include a shader in a "
                     ".glsl or .hlsl file");
  }

  std::vector<std::string_view> names{recorded_subject};
  for (const subjects::Library& library : subjects::libraries()) {
    names.push_back(library.name);
  }
  return std::make_unique<subjects::InProcess>(
      subjects::find_built_in_subject(name, subjects::built_in_subjects, names)
          .make(arguments.catalog));
}

bool is_offered(std::span<const std::unique_ptr<Subject>> opened, const Target& target) {
  return std::ranges::any_of(opened, [&](const auto& subject) {
    return engine::function_for(subject->info(), target) != nullptr;
  });
}

}  // namespace

std::vector<std::string> process_settings(const Arguments& arguments, bool built) {
  std::vector<std::string> words;
  for (const char* name : os::build_variables) {
    if (const char* value = std::getenv(name); built && value != nullptr && *value != '\0') {
      words.push_back(std::string(name) + "=" + value);
    }
  }
  if (arguments.timeout) {
    words.insert(words.end(), {"--timeout", *arguments.timeout});
  }
  return words;
}

std::vector<std::unique_ptr<Subject>> open_subjects(Arguments& arguments) {
  // A bad value is refused before anything compiles, and even if no subject needs it.
  timeout_of(arguments);
  check_shader_options(arguments);
  if (arguments.sanitize) {
    check_sanitizable(arguments);
  }
  if (arguments.ubsan && std::ranges::none_of(arguments.subjects, subjects::is_cpp_file)) {
    throw InputError("--ubsan needs a C++ file as the subject, to build it with UBSan");
  }

  const ExactBuildPointer given_exact_build = open_exact_from(arguments);
  std::vector<std::unique_ptr<Subject>> opened;
  const auto add = [&](std::unique_ptr<Subject> subject) {
    if (given_exact_build) {
      arguments.exact_builds.try_emplace(subject->info().name, given_exact_build);
    }
    if (const auto* child = dynamic_cast<const subjects::InChild*>(subject.get())) {
      arguments.catalog = child->catalog();
    }
    opened.push_back(std::move(subject));
  };
  for (const std::string& name : arguments.subjects) {
    add(open_subject(name, arguments));
  }
  if (!arguments.program.empty()) {
    add(open_finished_program(arguments));
  }
  if (opened.empty()) {
    add(open_subject("plumbline", arguments));
  }

  if (arguments.sanitize) {
    std::vector<std::unique_ptr<fuzz::Sanitized>> builds = sanitized_builds(opened, arguments);
    std::move(builds.begin(), builds.end(), opened.begin());
  }

  // Rows and finding ids go by the name.
  for (auto subject = opened.begin(); subject != opened.end(); ++subject) {
    const std::string& name = (*subject)->info().name;
    if (std::any_of(opened.begin(), subject,
                    [&](const auto& other) { return other->info().name == name; })) {
      throw InputError("two subjects are called " + quote(name) + "; name each once");
    }
  }
  return opened;
}

bool may_define(const Arguments& arguments) {
  const auto is_users_own = [](const std::string& name) {
    return subjects::is_cpp_file(name) || is_same_name(name, recorded_subject);
  };
  return !arguments.program.empty() || arguments.exact_from || arguments.command == "scan" ||
         std::ranges::any_of(arguments.subjects, is_users_own);
}

Arguments before_opening(Arguments arguments) {
  if (may_define(arguments)) {
    arguments.ops.clear();
    arguments.regimes.clear();
  }
  return arguments;
}

Listing listing_of(Arguments& arguments) {
  Listing listing;
  if (!arguments.subjects.empty() || !arguments.program.empty()) {
    listing.subjects = open_subjects(arguments);
  }

  const engine::Selection selection = selection_of(arguments);
  for (const Operation& op : arguments.catalog.operations()) {
    for (const Type type : op.types) {
      const Target target{&op, type, {}};
      if (selection.includes(op, type) &&
          (listing.subjects.empty() || is_offered(listing.subjects, target))) {
        listing.targets.push_back(target);
      }
    }
  }
  return listing;
}

void add_ours_beside_libraries(std::vector<std::unique_ptr<Subject>>& opened,
                               const Arguments& arguments) {
  const std::vector<std::string>& named = arguments.subjects;
  const auto is_ours = [](const auto& subject) { return subject->info().name == "plumbline"; };
  if (std::ranges::count_if(named, subjects::find_library) < 2 ||
      std::ranges::any_of(opened, is_ours)) {
    return;
  }

  std::vector<std::unique_ptr<Subject>> whole;
  whole.push_back(std::make_unique<subjects::InProcess>(subjects::ours(arguments.catalog)));
  auto ours = std::make_unique<subjects::Composite>(std::move(whole));
  ours->withdraw([&](const Target& target) { return !is_offered(opened, target); });
  opened.insert(opened.begin(), std::move(ours));
}

void require_guarantees(const engine::TestedSubject& tested, const Target& target) {
  if (target.op->code && tested.contract.kind == ContractKind::exact &&
      tested.subject->offers(target)) {
    throw InputError("--contract exact holds code to the guarantees of our own library, and " +
                     std::string(target.op->name) + " has none; leave it out with --op");
  }
}

std::vector<engine::TestedSubject> with_contracts(std::span<const std::unique_ptr<Subject>> opened,
                                                  const Arguments& arguments) {
  std::vector<engine::TestedSubject> tested_subjects;
  tested_subjects.reserve(opened.size());
  for (const auto& subject : opened) {
    tested_subjects.push_back({subject.get(), contract_of(arguments, subject->info())});
    for (const Target& target : subject->info().targets) {
      // Given cases are checked as they come, since they may all be of other operations.
      if (!tested_subjects.back().contract.as_given &&
          selection_of(arguments).includes(*target.op, target.type)) {
        require_guarantees(tested_subjects.back(), target);
      }
    }
  }
  return tested_subjects;
}

}  // namespace plumbline::cli
