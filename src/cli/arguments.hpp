// The command line as it was typed, and the functions that check and convert its values.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "check/judge/contract.hpp"
#include "engine/audit.hpp"

namespace plumbline::exact_run {
class ExactBuild;
}

namespace plumbline::cli {

enum ExitStatus : int { clean = 0, findings = 1, bad_input = 2, run_failed = 3 };

/// As typed. The functions below check them, and throw InputError.
struct Arguments {
  /// The operations that the options, the cases and the subjects may name.
  check::Catalog catalog;

  /// The exact builds that opening the subjects has started, by the subjects' names.
  std::map<std::string, std::shared_ptr<exact_run::ExactBuild>> exact_builds;

  /// The model of `rig`, or the result that `report` reads.
  std::string file;
  std::optional<std::string> save;
  std::vector<std::string> subjects, ops, types, regimes;
  std::optional<std::string> cases, seed, jobs, input, contract, world, json;
  std::optional<std::string> tolerance, baseline, exact_from;
  bool update_baseline = false;
  bool verbose = false;
  bool explain = false;
  bool degenerate = false;
  bool strict_expected = false;
  bool offline = false;

  std::optional<std::string> grid, against, fraction_bits, step;
  bool find_range = false;
  bool prove = false;
  bool ubsan = false;

  /// For shaders.
  std::optional<std::string> device;
  std::vector<std::string> includes, defines;
  bool strict_built_ins = false;

  /// The words after `--`.
  std::vector<std::string> program;
  std::optional<std::string> timeout;

  std::optional<std::string> html, markdown, junit, sarif, shard, hosts;

  std::optional<std::string> time, corpus, promote;
  bool sanitize = false;

  /// The results that `merge` reads, or the headers that `scan` does.
  std::vector<std::string> files;

  std::vector<std::string> only;
  std::optional<std::string> write;

  /// What a scan has made of each function, for its result.
  std::optional<format::Json> scanned;

  /// The command, and each of its options that was given, with the value unless it is a flag.
  std::string command;
  std::vector<std::pair<std::string, std::optional<std::string>>> given;
};

std::uint64_t whole_number(std::string_view option, const std::string& text, std::uint64_t least,
                           std::uint64_t most);

/// Empty unless all of the text is a number.
std::optional<double> real_number(std::string_view text);

std::chrono::duration<double> timeout_of(const Arguments& arguments);

engine::Selection selection_of(const Arguments& arguments);

/// The whole run, without --shard.
engine::Shard shard_of(const Arguments& arguments);

engine::AuditOptions audit_options_of(const Arguments& arguments);

/// Unless the user chose, our own math is held to `exact` and all other code to `stable`.
check::Contract contract_of(const Arguments& arguments, const check::SubjectInfo& subject);

}  // namespace plumbline::cli
