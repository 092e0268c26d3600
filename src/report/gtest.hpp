// A finding as a GoogleTest case.
#pragma once

#include <string>

#include "check/judge/result.hpp"

namespace plumbline::report {

/// Where one output is plainly wrong, the test calls `under_test`, the user's function from Op::In
/// to Op::Out, and needs only <plumbline/ops.hpp>. Otherwise it runs the replay command.
/// That of `recorded` holds the wrong reply and can never pass, so then there is no test.
std::string gtest_case(const check::Finding& finding);

}  // namespace plumbline::report
