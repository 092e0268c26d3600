// What report_of calls to read each part of a JSON result. Each throws InputError.
#pragma once

#include "report/content/content.hpp"

namespace plumbline::report {

/// Of a row or a finding. Such as "quat_between/rotation f32".
std::string name_in(const format::Json& object);

/// Of a row, or of one of its regimes.
check::Counts counts_in(const format::Json& object);

ReportRow report_row(const format::Json& object);

/// Gathers the findings into problems, in the order of Report::problems.
std::vector<ReportProblem> problems_of(const Report& report);

std::vector<std::string> notes_of(const format::Json& result);

/// For a member of a result's `built_ins`.
std::string built_in_remark(const format::Json& remark);

}  // namespace plumbline::report
