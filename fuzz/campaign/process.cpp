#include "fuzz/campaign/process.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace plumbline::fuzz {
namespace {

using os::Seconds;

/// Two lists of the longest length, of 4x4 matrices of doubles, with room to spare.
constexpr int longest_input = 16384;

/// How long a process may outlast its time before it counts as stuck.
constexpr Seconds grace{120};

/// libFuzzer's limit also covers the oracle, and counts whole seconds.
long timeout_of(const subjects::Program& program) {
  return std::lround(std::min(std::ceil(program.timeout.count()), 1e6));
}

std::vector<std::string> command_of(const subjects::Program& program, const FunctionStore& store,
                                    const SearchRequest& request) {
  // Names for a stack trace take longer to find than a restart. A seed of 0 would mean the time.
  // `env` would take a program with = in its path for one more variable.
  return {"/bin/sh",
          "-c",
          R"(ASAN_OPTIONS=symbolize=0 exec "$0" "$@")",
          program.command.front(),
          std::string(request_option) + write_request(request),
          std::string(folder_option) + store.path().string(),
          std::string(exact_build_option) + request.exact_build,
          "-artifact_prefix=" + (store.path() / prefix::artifact).string(),
          "-seed=" + std::to_string(request.seed % INT32_MAX + 1),
          "-timeout=" + std::to_string(timeout_of(program)),
          "-max_len=" + std::to_string(longest_input),
          "-report_slow_units=" + std::to_string(INT32_MAX),
          "-detect_leaks=0",
          "-handle_xfsz=0",
          "-verbosity=0",
          "-print_funcs=0",
          "-print_final_stats=1"};
}

/// libFuzzer's own count, which it prints as it dies.
std::uint64_t executions_in(const std::string& last_words) {
  constexpr std::string_view label = "stat::number_of_executed_units:";
  const std::size_t at = last_words.rfind(label);
  return at == std::string::npos ? 0 : std::strtoull(&last_words[at + label.size()], nullptr, 10);
}

/// Keeps only the last whole line, and what follows it.
void drop_old_lines(std::string& text) {
  const std::size_t end = text.rfind('\n');
  const std::size_t before = end == std::string::npos || end == 0 ? end : text.rfind('\n', end - 1);
  text.erase(0, before == std::string::npos ? 0 : before + 1);
}

}  // namespace

ProcessOutcome run_process(const subjects::Program& program, const FunctionStore& store,
                           const SearchRequest& request) {
  const std::vector<std::filesystem::path> old_artifacts = store.files(prefix::artifact);
  const Seconds limit =
      Seconds(static_cast<double>(request.milliseconds) / 1000) + 2 * program.timeout + grace;
  const auto start = std::chrono::steady_clock::now();

  os::Child child(command_of(program, store, request));
  std::string reports;
  for (std::string_view nothing; !program.stopped() && child.pump(nothing, reports) &&
                                 std::chrono::steady_clock::now() - start < limit;) {
    drop_old_lines(reports);
  }

  ProcessOutcome outcome;
  drop_old_lines(reports);
  if (const std::size_t end = reports.find('\n'); end != std::string::npos) {
    outcome.report = read_report(std::string_view(reports).substr(0, end), store.catalog());
  }
  if (outcome.report.finished) {
    return outcome;
  }

  for (check::Row& row : outcome.report.result.rows) {
    row.search->executions = std::max(row.search->executions, executions_in(child.last_words()));
  }
  const std::vector<std::filesystem::path> artifacts = store.files(prefix::artifact);
  outcome.crashed = !std::includes(old_artifacts.begin(), old_artifacts.end(), artifacts.begin(),
                                   artifacts.end());
  outcome.cause = child.ending().value_or("got stuck") +
                  (child.last_words().empty() ? "" : "; its last words: " + child.last_words());
  return outcome;
}

}  // namespace plumbline::fuzz
