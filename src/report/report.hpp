// Results in the forms that people and programs read.
#pragma once

#include <span>
#include <string>

#include "check/judge/result.hpp"
#include "format/json.hpp"
#include "report/view.hpp"

namespace plumbline::report {

inline constexpr int format_version = 1;

format::Json result_json(const check::Result& result);

/// The worst problems, what was not tested, and the verdict. `verbose` gives every finding, those
/// that the baseline knows too, and the tables.
std::string terminal_report(const View& view, bool verbose = false);
std::string terminal_report(const check::Result& result, bool verbose = false);

/// One page that needs no other file, with pictures of the findings. It stays under 3 MB.
std::string html_report(const View& view);

/// For a job summary or a comment: it stays under 60,000 bytes.
std::string markdown_report(const View& view);

/// A test for each function, which fails if the function has a new or worse finding.
std::string junit_report(const View& view);

/// SARIF 2.1.0. It reads the subjects' source files, where they are at hand, for line numbers.
std::string sarif_report(const View& view);

/// An operation's fields, guarantee, regimes and checks.
std::string describe(const check::Operation& op);

}  // namespace plumbline::report
