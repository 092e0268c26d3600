// Gathers a result's findings into its problems.
#pragma once

#include "report/view.hpp"

namespace plumbline::report {

/// In the order of each one's first finding.
std::vector<ProblemView> problems_of(const View& view);

/// The problem that these findings make, which are places in the view and in its order.
ProblemView problem_view(const View& view, std::vector<std::size_t> findings);

/// Such as "fails 601 of 2741 cases (22%)". `judged` is 0 if it is not known.
std::string rate_text(std::uint64_t count, std::uint64_t judged);

}  // namespace plumbline::report
