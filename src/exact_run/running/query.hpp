// What the tool asks of an exact build, and what it gets back.
#pragma once

#include <plumbline/sdk/exact_build.hpp>
#include <string>
#include <vector>

#include "check/model/operation.hpp"
#include "exact_build/messages.hpp"
#include "exact_run/running/source_line.hpp"

namespace plumbline::exact_run {

using check::Number;
using check::Record;
using exact_build::SiteId;
using exact_build::Status;

/// Where an operation is in the source.
struct Site {
  /// The line to blame, and the operation's own line. They differ inside a small helper such as
  /// `dot`, whose caller is blamed.
  SourceLine shown, inner;
  std::uint32_t inner_column = 0;
};

/// Which code to run, and how.
struct Query {
  /// It is matched by its names and type, so its operation may be a copy.
  check::Target target;

  std::uint32_t part = sdk::function_part;
  exact_build::Mode mode = exact_build::Mode::exact;
  bool wants_decisions = false;

  /// Whether the branches that it takes count as reached.
  bool counts_branches = false;

  exact_build::Forced forced{};

  /// In a rounded run, these compute in double. Ascending.
  std::vector<SiteId> promoted{};

  /// Whether the run only searches for cases. Its crashes and endless loops then do not count
  /// against the runs that judge.
  bool is_search = false;
};

/// What the exact build gave for one input.
struct Run {
  exact_build::Report report;

  /// The function's outputs, or the one number of an `assume` or an `ensure`.
  check::BasicRecord<check::Expected> out;

  std::vector<exact_build::Decision> decisions;

  /// In a traced run: every step, and the one that made each number of `out`.
  std::vector<exact_build::Step> steps;
  std::vector<std::uint32_t> steps_of_out;

  /// How the process ended, if it did.
  std::string message;

  [[nodiscard]] bool answered() const { return report.status == Status::answered; }
};

}  // namespace plumbline::exact_run
