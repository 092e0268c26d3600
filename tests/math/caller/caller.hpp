// A user's code that calls each compiled function which does not allocate. The build compiles it
// once for each namespace below, each time with other flags.
#pragma once

#include <array>

#include "tests/math/record.hpp"

namespace plumbline::testing {

/// Every call reads the first number.
template <class T>
using Arguments = std::array<T, 18>;

namespace strict {
template <class T>
void call_everything(const Arguments<T>& x, Record& out);
}

namespace cxx17 {
template <class T>
void call_everything(const Arguments<T>& x, Record& out);
}

namespace fast_o0 {
template <class T>
void call_everything(const Arguments<T>& x, Record& out);
}

namespace fast_o2 {
template <class T>
void call_everything(const Arguments<T>& x, Record& out);
}

}  // namespace plumbline::testing
