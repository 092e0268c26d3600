// fuzz_trial: how many executions the fuzzer takes to its first failure, starting from nothing.
// It measures the search, and is no part of the tool. docs/fuzzing.md describes it.

#include <cstdlib>
#include <iostream>

#include "format/cases.hpp"
#include "fuzz/campaign/process.hpp"
#include "fuzz/campaign/program.hpp"
#include "os/files.hpp"
#include "os/self.hpp"
#include "properties/catalog.hpp"
#include "subjects/own.hpp"

namespace {

using namespace plumbline;
using namespace check;
using format::Json;
namespace fs = std::filesystem;

constexpr const char* usage =
    "usage: fuzz_trial build plumbline|batch|textbook|FILE.cpp|FOLDER\n"
    "       fuzz_trial run PROGRAM OP[/FUNCTION] TYPE exact|stable guided|raw SEED EXECUTIONS";

std::string build(const std::string& subject) {
  if (subjects::is_cpp_file(subject)) {
    return fuzz::bound_program(subject, {}, {}, {});
  }
  if (fs::is_directory(fs::path(subject) / "math")) {
    return fuzz::own_program("plumbline", {}, subject);
  }
  return fuzz::own_program(subjects::find_own(subject, subjects::own_suspects).name, {});
}

fuzz::Job job_of(std::span<const std::string> words) {
  const std::size_t slash = words[0].find('/');
  fuzz::Job job;
  job.target = {&properties::catalog().find(words[0].substr(0, slash)),
                static_cast<Type>(look_up(words[1], type_names(), "type")),
                slash == std::string::npos ? "" : words[0].substr(slash + 1)};
  job.contract.standard = static_cast<Standard>(look_up(words[2], standard_names(), "contract"));
  job.raw_bytes = look_up(words[3], std::array<std::string_view, 2>{"guided", "raw"}, "mode") == 1;
  job.seed = std::stoull(words[4]);
  job.executions = std::stoull(words[5]);
  job.until_failure = true;
  return job;
}

Json run(const std::string& program, const fuzz::Job& job) {
  // libFuzzer learns from comparisons, those of addresses too. With these fixed, a trial repeats.
  os::fix_addresses();

  const os::ScratchFolder scratch("fuzz_trial");

  // A hang must not be a loaded machine's doing.
  const fuzz::Ending ending = fuzz::run_process(
      {{program}, os::Seconds(20)}, {scratch.path(), job.target, properties::catalog()}, job);
  if (!ending.report.finished && !ending.crashed) {
    throw std::runtime_error("the search " + ending.cause);
  }

  const Result& result = ending.report.result;
  const Row& row = result.rows.at(0);
  Json object = Json::object();
  if (!result.findings.empty()) {
    object.add("check", Json::of(result.findings[0].fault().check))
        .add("case", format::write_case(job.target, result.findings[0].smallest.trial.in));
  }
  return object.add("found", Json::flag(ending.crashed || !result.findings.empty()))
      .add("executions", Json::count(row.search->executions))
      .add("judged", Json::count(row.counts.judged()))
      .add("edges", Json::count(row.search->edges))
      .add("symptom", Json::of(!result.findings.empty() ? result.findings[0].fault().symptom
                               : ending.crashed         ? "crashes or hangs"
                                                        : ""));
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  try {
    if (words.size() == 2 && words[0] == "build") {
      std::cout << build(words[1]) << '\n';
    } else if (words.size() == 8 && words[0] == "run") {
      std::cout << run(words[1], job_of(std::span(words).subspan(2))).dump() << '\n';
    } else {
      throw std::invalid_argument(usage);
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
