// The entry points of the program that `plumbline fuzz` builds. With no arguments it is an ordinary
// subject, under the sanitizers. With a search request it is a libFuzzer process.
#pragma once

#include <cstdio>
#include <memory>

#include "check/model/subject.hpp"

namespace plumbline::fuzz {

/// The search starts once plumbline_fuzzed_main has returned. It writes its reports to `channel`.
/// The catalog has the subject's operations.
void search_in(std::unique_ptr<check::Subject> subject, check::Catalog catalog, std::FILE* channel);

/// The path of the subject's exact build, as the campaign gave it, or empty.
const std::string& exact_build_path();

/// The whole of plumbline_fuzzed_main, for a built-in subject.
int serve_or_search(std::unique_ptr<check::Subject> subject);

}  // namespace plumbline::fuzz
