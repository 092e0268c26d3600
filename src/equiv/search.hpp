// What the search for a safe range and the proof of one share.
#pragma once

#include "equiv/functions.hpp"

namespace plumbline::equiv {

/// Fills in the study of one function, and a result with its row and findings.
using Examine = std::function<void(const Function& function, Study& study, check::Result& result,
                                   const std::function<void(std::size_t inputs)>& advance)>;

/// Examines each chosen function and its float version, on all cores. `step` names the work.
Run examine_each(Subjects subjects, const Options& options, std::string_view step,
                 const Examine& examine);

/// Sets the study's range, and adds the row and the witness.
void search(const Function& function, const Options& options, Study& study, check::Result& result,
            const std::function<void(std::size_t inputs)>& advance);

}  // namespace plumbline::equiv
