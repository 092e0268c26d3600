// Private: how a subject meets the runtime that `plumbline fuzz` links it with.
#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <plumbline/ops/record.hpp>
#include <string>

/// libFuzzer has a main of its own, and the runtime calls this one from it.
int plumbline_fuzzed_main();

#ifdef PLUMBLINE_FUZZED
#if defined(_GLIBCXX_DEBUG) || !_GLIBCXX_USE_CXX11_ABI
#error \
    "fuzzing shares containers with the tool, so it needs plain libstdc++, without _GLIBCXX_DEBUG"
#endif
#define PLUMBLINE_MAIN plumbline_fuzzed_main
#else
#define PLUMBLINE_MAIN main
#endif

namespace plumbline::sdk {

/// Adds the frame of a reply. `place` is the function's place in the greeting.
using Answer = std::function<void(std::uint32_t place, const ops::Record& in, std::string& reply)>;

/// False if the program was started as an ordinary subject.
bool is_searching();

/// Hands the subject over. The search writes its reports to `channel`.
void search(const std::string& greeting, std::FILE* channel, Answer answer);

}  // namespace plumbline::sdk
