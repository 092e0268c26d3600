// Turns a run's result into what people and programs read.
//
// | Step                                                               | Folder   |
// |--------------------------------------------------------------------|----------|
// | Write the JSON result, with each finding's problem, fix and replay | result/  |
// | Read a JSON result, fresh or stored, into a Report                 | content/ |
// | Render that for the terminal, or as Markdown, JUnit or SARIF       | formats/ |
// | Render it as a page with pictures                                  | html/    |
//
// Names, notes and messages from the user or the user's code stay plain text in every form.
// text.hpp has the escapes.
#pragma once

#include <string>

#include "check/judge/result.hpp"
#include "format/json.hpp"
#include "report/content/content.hpp"

namespace plumbline::report {

inline constexpr int format_version = 1;

format::Json result_json(const check::Result& result);

/// A member of the result's `subjects`.
format::Json subject_json(const check::SubjectInfo& subject);

/// The worst problems, what was not tested, and the verdict. `verbose` gives every finding, those
/// that the baseline knows too, and the tables.
std::string terminal_report(const Report& report, bool verbose = false);
std::string terminal_report(const check::Result& result, bool verbose = false);

/// One page that needs no other file, with pictures of the findings. It stays under 3 MB.
std::string html_report(const Report& report);

/// For a job summary or a comment: it stays under 60,000 bytes.
std::string markdown_report(const Report& report);

/// A test for each function, which fails if the function has a new or worse finding.
std::string junit_report(const Report& report);

/// SARIF 2.1.0. It reads the subjects' source files, where they are at hand, for line numbers.
std::string sarif_report(const Report& report);

/// An operation's fields, guarantee, regimes and checks.
std::string describe(const check::Operation& op);

}  // namespace plumbline::report
