// Compiles a user's C++ file into a program, and keeps that in a cache.
//
// The command is `$CXX -std=gnu++17 -O2 $CXXFLAGS FILE $LDFLAGS`, with the SDK's include folders.
// So further sources and libraries go in $LDFLAGS, where a .c file is compiled as C++ unless `-x c`
// comes before it.
//
// The cache is under $XDG_CACHE_HOME/plumbline, or else ~/.cache/plumbline. A program is used again
// until its command, its preprocessed sources, or a file that the linker read has changed.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "os/child.hpp"

namespace plumbline::subjects {

/// A command, or part of one, already split as a shell would split it.
using Words = std::vector<std::string>;

/// Where built programs and generated sources are kept. Throws RunError if it cannot be written to.
std::filesystem::path cache_folder();

Words operator+(Words first, const Words& second);

/// As a shell would, quotes included, but with no command run. `what` names the text in a message.
Words split_words(std::string text, const std::string& what);

/// An environment variable, split in the same way.
Words words_in(const char* name);

/// What every file that uses the SDK is compiled with.
Words sdk_flags();

/// $CXX, or else c++.
Words cxx_command();

/// $CXX, the SDK's flags, `flags`, and $CXXFLAGS, which come last so that they win.
Words compiler_command(const Words& flags = {});

/// The flags in a link command that change how a source file is compiled, such as -DNAME.
Words compiling_flags_among(const Words& link);

/// $CXX if that is a clang, and else clang++.
Words clang_command();

/// What the command prints, or nothing if it fails. Throws RunError if it cannot start, or if
/// `stopped` comes true.
std::optional<std::string> output_of(const Words& command, const std::function<bool()>& stopped,
                                     os::Child::Errors errors = os::Child::Errors::shown);

bool is_cpp_file(std::string_view name);

/// The path of the program that $CXX makes of `source` with $CXXFLAGS, `flags` and $LDFLAGS. The
/// compiler's messages go to standard error.
///
/// Throws InputError if the file or a variable cannot be read, and RunError if it does not compile
/// or if `stopped` comes true.
std::string compiled(const std::string& source, const std::function<bool()>& stopped,
                     const Words& flags = {});

/// The same for whatever `compiler... source -o FILE libraries...` makes, which may be an object
/// file.
std::string built(const std::string& source, const Words& compiler, const Words& libraries,
                  const std::function<bool()>& stopped,
                  os::Child::Errors errors = os::Child::Errors::shown);

}  // namespace plumbline::subjects
