#include "cli/sanitize.hpp"

#include "check/model/errors.hpp"
#include "cli/subjects.hpp"
#include "cli/terminal.hpp"
#include "fuzz/campaign/program.hpp"
#include "os/interrupt.hpp"
#include "shader/subject.hpp"
#include "subjects/libraries.hpp"

namespace plumbline::cli {
namespace {

using namespace check;

[[noreturn]] void refuse(const std::string& what) {
  throw InputError("fuzzing and --sanitize need C++ source that uses the SDK, and " + what +
                   " is not. Use plumbline audit with more --cases instead");
}

std::vector<std::string> programs_for(const std::string& name, const SubjectInfo& ordinary,
                                      const Arguments& arguments) {
  Progress progress;
  const fuzz::BuildOptions build_options{audit_options_of(arguments).jobs, os::interrupted,
                                         [&](std::size_t done, std::size_t total) {
                                           progress.show("compiling with clang", done, total);
                                         }};
  if (!ordinary.is_external) {
    return {fuzz::built_in_program(ordinary.name, build_options)};
  }
  if (const subjects::Library* library = subjects::find_library(name)) {
    std::vector<std::string> programs;
    for (const subjects::Flags& flags : subjects::builds_of(*library, os::interrupted)) {
      programs.push_back(
          fuzz::sdk_program(library->source(), flags.compile, flags.link, build_options));
    }
    return programs;
  }
  if (!ordinary.build) {
    refuse(name);
  }
  return {fuzz::sdk_program(name, {}, {}, build_options)};
}

}  // namespace

void check_sanitizable(const Arguments& arguments) {
  if (!arguments.program.empty()) {
    refuse("a program after --");
  }
  for (const std::string& name : arguments.subjects) {
    if (lower_case(name) == "oracle") {
      refuse("the oracle");
    }
    if (shader::is_shader_file(name)) {
      refuse("the shader " + name);
    }
    if (const subjects::Library* library = subjects::find_library(name);
        library != nullptr && !library->is_cpp()) {
      refuse("the JavaScript library " + name);
    }
  }
}

std::vector<std::unique_ptr<fuzz::Sanitized>> sanitized_builds(
    std::span<const std::unique_ptr<Subject>> opened, const Arguments& arguments) {
  std::vector<std::unique_ptr<fuzz::Sanitized>> builds;
  for (std::size_t i = 0; i < opened.size(); ++i) {
    SubjectInfo ordinary = opened[i]->info();
    if (!ordinary.is_external) {
      // A built-in subject is compiled and run as a process only here, so its replay needs these.
      const std::vector<std::string> settings = process_settings(arguments, true);
      ordinary.arguments.insert(ordinary.arguments.end(), settings.begin(), settings.end());
    }
    const std::string name = arguments.subjects.empty() ? ordinary.name : arguments.subjects[i];

    std::vector<subjects::Program> programs;
    for (const std::string& path : programs_for(name, ordinary, arguments)) {
      programs.push_back(
          {.command = {path}, .timeout = timeout_of(arguments), .stopped = os::interrupted});
    }
    builds.push_back(std::make_unique<fuzz::Sanitized>(ordinary, programs, arguments.catalog));
  }
  return builds;
}

}  // namespace plumbline::cli
