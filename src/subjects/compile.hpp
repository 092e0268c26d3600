// From a user's C++ file to a program, by way of a cache.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace plumbline::subjects {

bool is_cpp_file(std::string_view name);

/// The path of the program that $CXX makes of `source` with $CXXFLAGS and $LDFLAGS. The compiler's
/// messages go to standard error.
///
/// Throws InputError if the file or a variable cannot be read, and RunError if it does not compile
/// or if `stopped` comes true.
std::string compiled(const std::string& source, const std::function<bool()>& stopped);

}  // namespace plumbline::subjects
