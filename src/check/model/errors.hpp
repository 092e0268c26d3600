// The two ways a run can end without a verdict.
#pragma once

#include <stdexcept>

namespace plumbline::check {

/// Bad arguments or a bad file. The message names the cause. Exit status 2.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The run itself failed, or checked nothing. Exit status 3.
struct RunError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace plumbline::check
