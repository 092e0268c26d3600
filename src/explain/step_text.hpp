// Describes one operation of a traced run in words.
#pragma once

#include <string>

#include "exact_build/messages.hpp"

namespace plumbline::explain {

/// The shortest text that gives the same number in a type of this many bits.
std::string number_text(long double x, int digits);

/// Such as "0 / 0 gives NaN" or "1 < 1 is false".
std::string result_text(const exact_build::Step& step);

/// How the step loses digits. Its result's relative error is 2^`gain` times its operand's.
std::string loss_text(const exact_build::Step& step, double gain);

}  // namespace plumbline::explain
