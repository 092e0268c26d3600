// A finding: all the failures with the same subject, operation, function, type, check, class of
// fault and class of input. Its id is a hash of that key, and it keeps its simplest and its worst
// example.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "check/judge/judge.hpp"

namespace plumbline::check {

struct Example {
  Trial trial;

  /// Its regime, or its place in the user's file.
  std::string origin;

  /// Its place in the run, and how unusual and complex it was before it was shrunk. These decide
  /// which of two examples is kept.
  std::uint64_t order = 0;
  std::uint64_t complexity = 0;

  /// How far its numbers can move, as a share of the scene, and still fail alike. It is 0 at an
  /// exact degeneracy, and empty if the subject was not asked.
  std::optional<Number> clearance{};
};

/// Why a case fails, and where in the subject's source.
struct Cause {
  struct Line {
    std::string file;
    std::uint32_t line = 0;

    /// The source, and what happens there in this case.
    std::string text, detail;
  };

  std::string kind;

  /// The likeliest first.
  std::vector<Line> lines;

  /// A change that was tried, and made the failing cases pass.
  std::string cure;
};

/// How a finding compares with the baseline.
enum class Standing : std::uint8_t { fresh, known, worse };

Names standing_names();

struct Finding {
  std::string subject;
  Target target;
  std::uint64_t count = 0;
  Example smallest, worst;

  /// The arguments after `plumbline audit` that replay a case from standard input.
  std::vector<std::string> replay;

  Standing standing = Standing::fresh;

  /// Set if the function only follows another convention. It is then its one finding.
  std::string_view convention{};

  /// Set if a baseline has put a case that shows a regression in `smallest`. It says what changed.
  std::string regression{};

  /// Of the example `smallest`.
  std::optional<Cause> cause{};

  /// The failures that are plain to see on plain random input of everyday size.
  std::uint64_t everyday = 0;

  [[nodiscard]] const Fault& fault() const { return *smallest.trial.verdict.fault; }

  /// The `out` that the replayed case must have, if the replay depends on one.
  [[nodiscard]] std::optional<Record> replayed_out() const;

  /// A hash of the key.
  [[nodiscard]] std::string id() const;
};

/// The cases of one function that fail in one way, and only because of one built-in.
struct BuiltInRemark {
  /// What would have been their finding. It is not shrunk.
  Finding cases;

  BuiltInError largest;

  /// Remarks with the same key add up.
  [[nodiscard]] std::string key() const;
  void note(const BuiltInError& error);
};

/// A view of `name` that stays valid for the whole run. Results hold names as views, which mostly
/// point into the catalog.
std::string_view interned(const std::string& name);

std::vector<std::string> replay_arguments(const SubjectInfo& subject, const Contract& contract);

/// Twelve hexadecimal digits.
std::string id_of(std::span<const std::string_view> key);

/// The part of a finding's key that a failed trial decides.
std::string key_of(const Trial& trial);

}  // namespace plumbline::check
