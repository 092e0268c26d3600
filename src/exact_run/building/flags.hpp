// Adapts the flags of the user's ordinary build, which may be g++'s, for the exact build and for a
// proof.
#pragma once

#include <initializer_list>
#include <string_view>

#include "subjects/compiling/compile.hpp"

namespace plumbline::exact_run {

bool has_prefix(std::string_view word, std::initializer_list<std::string_view> prefixes);

/// Without warnings, debug information and instrumentation, which leave the code as it is, and
/// without precompiled headers, which fit one build only.
subjects::Words that_shape_the_code(const subjects::Words& flags);

/// A clang that is older than a standard knows it by its draft's name: -std=c++2b for -std=c++23.
std::string by_draft_name(const std::string& flag);

/// The flags that make clang write unoptimised bitcode with line tables.
subjects::Words bitcode_flags();

/// `flags`, and those that a proof needs in addition.
subjects::Words with_proof_flags(subjects::Words flags);

/// The words of the ordinary build's link, without those that an exact build cannot have.
subjects::Words for_linking_an_exact_build(subjects::Words words);

/// What an exact build is linked with, last. The first is the runtime's archive.
subjects::Words exact_build_libraries();

}  // namespace plumbline::exact_run
