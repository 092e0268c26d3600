// Writes a finding as a GoogleTest case, for the user to copy.
#pragma once

#include <string>

#include "check/judge/result.hpp"

namespace plumbline::report {

/// A whole file that compiles as it stands, with the flags of the subject's file. Several can be
/// pasted into one. A test that runs the replay needs `plumbline` on the PATH.
///
/// | Subject | One output is plainly wrong or not finite | Otherwise |
/// |---|---|---|
/// | A C++ file | The test includes it, and calls what it binds. | It runs the replay. |
/// | `recorded` | It declares `under_test_OP`, for the user to define. | No test |
/// | Any other | It runs the replay. | It runs the replay. |
std::string gtest_case(const check::Finding& finding);

}  // namespace plumbline::report
