// From a user's C++ file to a program, by way of a cache.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::subjects {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second);

/// An environment variable, split as a shell would, quotes included, but with no command run.
Words words_in(const char* name);

/// What every file that uses the SDK is compiled with.
Words sdk_flags();

bool is_cpp_file(std::string_view name);

/// The path of the program that $CXX makes of `source` with $CXXFLAGS and $LDFLAGS. The compiler's
/// messages go to standard error.
///
/// Throws InputError if the file or a variable cannot be read, and RunError if it does not compile
/// or if `stopped` comes true.
std::string compiled(const std::string& source, const std::function<bool()>& stopped);

/// The same for whatever `compiler... source -o FILE link...` makes, which may be an object file.
std::string built(const std::string& source, const Words& compiler, const Words& link,
                  const std::function<bool()>& stopped);

}  // namespace plumbline::subjects
