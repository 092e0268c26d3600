// Private: the interface between a subject and the runtime that `plumbline fuzz` links it with. It
// also chooses the subject's `main` for each kind of build.
#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <string_view>

/// libFuzzer has a main of its own, and the runtime calls this one from it.
int plumbline_fuzzed_main();

#ifdef PLUMBLINE_FUZZED
#if defined(_GLIBCXX_DEBUG) || !_GLIBCXX_USE_CXX11_ABI
#error \
    "fuzzing shares containers with the tool, so it needs plain libstdc++, without _GLIBCXX_DEBUG"
#endif
#define PLUMBLINE_MAIN plumbline_fuzzed_main()
#define PLUMBLINE_SERVE serve_or_search()
#elif defined(PLUMBLINE_EXACT_BUILD)
#define PLUMBLINE_MAIN main()
#define PLUMBLINE_SERVE serve_as_exact_build()
#else
#define PLUMBLINE_MAIN main(int argc, char** argv)
#define PLUMBLINE_SERVE run(argc, argv)
#endif

namespace plumbline::sdk {

/// From the frame of a case to that of its reply.
using Answer = std::function<std::string(std::string_view frame)>;

/// False if the program was started as an ordinary subject.
bool is_searching();

/// Hands the subject over. The search writes its reports to `channel`.
void search(const std::string& greeting, std::FILE* channel, Answer answer);

}  // namespace plumbline::sdk
