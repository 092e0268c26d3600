// What the campaign asks of one fuzzing process, and what it hears back. The format is private.
#pragma once

#include <cstdint>
#include <string>

#include "check/judge/result.hpp"

namespace plumbline::fuzz {

/// libFuzzer leaves alone any argument that starts with two dashes. The folder and the exact build
/// have arguments of their own because a path need not be UTF-8.
inline constexpr std::string_view request_option = "--request=";
inline constexpr std::string_view folder_option = "--folder=";
inline constexpr std::string_view exact_build_option = "--exact-build=";

struct SearchRequest {
  check::Target target;
  check::Contract contract;
  std::uint64_t seed = 0;

  /// The search ends at whichever of these limits it reaches first.
  std::uint64_t milliseconds = UINT64_MAX;
  std::uint64_t executions = UINT64_MAX;
  bool until_failure = false;

  /// Plain libFuzzer, for comparison: no regimes, no mutator and no extra counters.
  bool raw_bytes = false;

  /// The path of the subject's exact build, if it has one. It is not in the request's line.
  std::string exact_build{};
};

/// All that a process has done so far. It sends several, since a crash may end it at any time.
struct SearchReport {
  /// One row, and the failures, which are neither confirmed nor shrunk.
  check::Result result;
  bool finished = false;
};

/// Each is one line, without its end. The readers throw InputError.
std::string write_request(const SearchRequest& request);
std::string write_report(const SearchReport& report);
SearchRequest read_request(std::string_view line, const check::Catalog& catalog);
SearchReport read_report(std::string_view line, const check::Catalog& catalog);

}  // namespace plumbline::fuzz
