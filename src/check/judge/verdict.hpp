// The verdict on one reply: its outcome, the size of its error, and its fault if it failed.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "check/model/device.hpp"
#include "check/model/operation.hpp"

namespace plumbline::check {

enum class Outcome : std::uint8_t { passed, excused, failed, skipped, undecided };
inline constexpr std::size_t outcome_count = 5;

/// Why a case was skipped.
enum class Skip : std::uint8_t {
  declined,
  degenerate,
  precondition,
  overflow,
  no_output,
  unusable,
  no_oracle,
  no_value
};
inline constexpr std::size_t skip_count = 8;

enum class FaultClass : std::uint8_t {
  wrong_decision,  ///< A wrong kind, sign, hit or count.
  boundary,        ///< The same, where no rounding can excuse it.
  inaccurate,      ///< A number beyond its bound or allowance.
  non_finite,      ///< NaN or infinity where there is an answer.
  invariant,       ///< A broken invariant or relation, or a mismatched convention.
  crash,
  hang,
};

inline Names outcome_names() {
  static constexpr std::array<std::string_view, outcome_count> names{"passed", "excused", "failed",
                                                                     "skipped", "undecided"};
  return names;
}

inline Names skip_names() {
  static constexpr std::array<std::string_view, skip_count> names{
      "declined",  "degenerate", "precondition", "overflow",
      "no_output", "unusable",   "no_oracle",    "no_value"};
  return names;
}

inline Names fault_class_names() {
  static constexpr auto names = std::to_array<std::string_view>(
      {"wrong_decision", "boundary", "inaccurate", "non_finite", "invariant", "crash", "hang"});
  return names;
}

inline std::string_view name_of(FaultClass fault_class) {
  return fault_class_names()[static_cast<std::size_t>(fault_class)];
}

/// The size of a numeric error. `absolute` is in the output's own units.
struct Error {
  Number ulps = 0;
  Number absolute = 0;
};

inline Error worse_error(Error a, Error b) {
  return {std::max(a.ulps, b.ulps), std::max(a.absolute, b.absolute)};
}

/// A further call that a relation made, and its reply.
struct RelatedCall {
  Case asked;
  Record got;
};

/// The check of a fault on a user's case that breaks a precondition.
inline constexpr std::string_view drifted_check = "drifted";

/// The check of a fault that is none under another convention.
inline constexpr std::string_view convention_check = "convention";

struct Fault {
  /// A decision's field, `value`, `reply`, `drifted`, or the name of an invariant or a relation.
  std::string_view check;
  FaultClass fault_class;

  /// In plain words, to follow the subject's name.
  std::string symptom;

  /// The output that is plainly wrong, if there is one, and the error its contract allowed.
  std::optional<std::size_t> field{};
  Number allowed = 0;

  std::vector<RelatedCall> related{};

  /// Where the code's own exact answer is what is wrong: the one that it should have been.
  std::shared_ptr<const Truth> instead{};
};

/// The fault of a reply that would have passed with accurate built-ins.
struct BuiltInFault {
  Fault fault;
  BuiltInError error;
};

struct Verdict {
  Outcome outcome = Outcome::passed;
  Error error;
  std::optional<Fault> fault;

  /// A bit for each of the operation's relations that applied.
  std::uint32_t relations_applied = 0;

  Skip skip = Skip::no_output;

  std::shared_ptr<const BuiltInFault> built_in{};
};

}  // namespace plumbline::check
