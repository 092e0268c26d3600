// One operation of a traced run, in words.
#pragma once

#include <string>

#include "twin/messages.hpp"

namespace plumbline::explain {

/// The shortest text that gives the same number in a type of this many bits.
std::string number_text(long double x, int digits);

/// Such as "9000000 - 9000001", "acos(1)" or "3e-07 < 1e-06".
std::string operation_text(const twin::Step& step);

/// The same with its result, such as "0 / 0 gives NaN" or "1 < 1 is false".
std::string result_text(const twin::Step& step);

/// How the step loses digits. It turns out an error 2^`gain` times the one that it takes in.
std::string loss_text(const twin::Step& step, double gain);

}  // namespace plumbline::explain
