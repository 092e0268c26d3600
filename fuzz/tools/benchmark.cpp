// Measures the search itself, and is no part of the tool. It starts from an empty corpus, stops at
// the first failure, and prints how many executions that took. The same arguments give the same
// count.

#include <cstdlib>
#include <iostream>

#include "format/cases.hpp"
#include "fuzz/campaign/process.hpp"
#include "fuzz/campaign/program.hpp"
#include "os/files.hpp"
#include "os/self.hpp"
#include "properties/catalog.hpp"
#include "subjects/built_in.hpp"

namespace {

using namespace plumbline;
using namespace check;
using format::Json;
namespace fs = std::filesystem;

constexpr const char* usage =
    "usage: fuzz_benchmark build plumbline|batch|textbook|FILE.cpp|FOLDER\n"
    "       fuzz_benchmark run PROGRAM OP[/FUNCTION] TYPE exact|stable guided|raw SEED EXECUTIONS\n"
    "`build` prints the path of a PROGRAM. FOLDER has a patched copy of src/math, as FOLDER/math.\n"
    "`run` gives up after EXECUTIONS. `raw` turns the regimes, the mutator and the extra counters "
    "off.";

std::string build(const std::string& subject) {
  if (subjects::is_cpp_file(subject)) {
    return fuzz::sdk_program(subject, {}, {}, {});
  }
  if (fs::is_directory(fs::path(subject) / "math")) {
    return fuzz::built_in_program("plumbline", {}, subject);
  }
  return fuzz::built_in_program(
      subjects::find_built_in_subject(subject, subjects::built_in_subjects_to_test).name, {});
}

fuzz::SearchRequest request_of(std::span<const std::string> words) {
  const std::size_t slash = words[0].find('/');
  fuzz::SearchRequest request;
  request.target = {&properties::catalog().find(words[0].substr(0, slash)),
                    static_cast<Type>(look_up(words[1], type_names(), "type")),
                    slash == std::string::npos ? "" : words[0].substr(slash + 1)};
  request.contract.kind =
      static_cast<ContractKind>(look_up(words[2], contract_names(), "contract"));
  request.raw_bytes =
      look_up(words[3], std::array<std::string_view, 2>{"guided", "raw"}, "mode") == 1;
  request.seed = std::stoull(words[4]);
  request.executions = std::stoull(words[5]);
  request.until_failure = true;
  return request;
}

Json run(const std::string& program, const fuzz::SearchRequest& request) {
  // libFuzzer learns from comparisons, those of addresses too. With these fixed, a run repeats.
  os::fix_addresses();

  const os::ScratchFolder scratch("fuzz_benchmark");

  // A hang must not be a loaded machine's doing.
  const fuzz::ProcessOutcome outcome =
      fuzz::run_process({{program}, os::Seconds(20)},
                        {scratch.path(), request.target, properties::catalog()}, request);
  if (!outcome.report.finished && !outcome.crashed) {
    throw std::runtime_error("the search " + outcome.cause);
  }

  const Result& result = outcome.report.result;
  const Row& row = result.rows.at(0);
  Json object = Json::object();
  if (!result.findings.empty()) {
    object.add("check", Json::of(result.findings[0].fault().check))
        .add("case", format::write_case(request.target, result.findings[0].smallest.trial.in));
  }
  return object.add("found", Json::flag(outcome.crashed || !result.findings.empty()))
      .add("executions", Json::count(row.search->executions))
      .add("judged", Json::count(row.counts.judged()))
      .add("edges", Json::count(row.search->edges))
      .add("symptom", Json::of(!result.findings.empty() ? result.findings[0].fault().symptom
                               : outcome.crashed        ? "crashes or hangs"
                                                        : ""));
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  try {
    if (words.size() == 2 && words[0] == "build") {
      std::cout << build(words[1]) << '\n';
    } else if (words.size() == 8 && words[0] == "run") {
      std::cout << run(words[1], request_of(std::span(words).subspan(2))).dump() << '\n';
    } else {
      throw std::invalid_argument(usage);
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
