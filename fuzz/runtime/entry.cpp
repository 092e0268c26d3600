#include "fuzz/runtime/entry.hpp"

#include <cstdlib>
#include <plumbline/sdk/fuzzing.hpp>

#include "fuzz/runtime/search.hpp"
#include "os/files.hpp"

// The names below are the linker's and the sanitizers'.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

extern std::uint8_t __start___sancov_cntrs[], __stop___sancov_cntrs[];
void __sanitizer_set_report_fd(void* descriptor);

/// No replay could confirm a leak. The oracle allocates all the time, so keep that cheap.
const char* __asan_default_options() {
  return "detect_leaks=0:malloc_context_size=0:quarantine_size_mb=1:"
         "thread_local_quarantine_size_kb=64:report_error_type=1";
}

const char* __ubsan_default_options() { return "report_error_type=1"; }

/// A finding shows the last words of its process, and these are the ones that say what happened.
void __sanitizer_report_error_summary(const char* summary) {
  constexpr std::string_view label = "SUMMARY: ";
  std::string_view text = summary;
  text.remove_prefix(text.starts_with(label) ? label.size() : 0);
  text.remove_suffix(text.ends_with(" in ") ? 4 : 0);
  std::fprintf(stderr, "%.*s\n", static_cast<int>(text.size()), text.data());
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace plumbline::fuzz {
namespace {

struct Process {
  std::string request, folder, exact_build;
  check::Catalog catalog;
  std::unique_ptr<check::Subject> subject;
  std::FILE* channel = nullptr;
  std::optional<Search> search;
};

/// Never destroyed: libFuzzer still reports while the subject exits.
Process& process() {
  static Process& state = *new Process;
  return state;
}

/// Whoever sets the sanitizers' options wants their whole reports, as with
/// ASAN_OPTIONS=log_path=report.
void keep_only_summaries() {
  if (std::getenv("ASAN_OPTIONS") == nullptr) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __sanitizer_set_report_fd(reinterpret_cast<void*>(os::open_null_device()));
  }
}

/// A fault of the runtime must not leave an artifact, which would blame the subject.
template <class Step>
auto or_fail(const Step& step) {
  try {
    return step();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    std::_Exit(EXIT_FAILURE);
  }
}

void start(std::span<char*> arguments) {
  Process& state = process();
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(request_option)) {
      state.request = argument.substr(request_option.size());
    } else if (argument.starts_with(folder_option)) {
      state.folder = argument.substr(folder_option.size());
    } else if (argument.starts_with(exact_build_option)) {
      state.exact_build = argument.substr(exact_build_option.size());
    }
  }

  keep_only_summaries();
  const int status = plumbline_fuzzed_main();
  if (!state.subject) {
    std::exit(status);
  }
  state.search.emplace(read_request(state.request, state.catalog), state.folder, *state.subject,
                       state.catalog, std::span(__start___sancov_cntrs, __stop___sancov_cntrs),
                       state.channel);
}

}  // namespace

void search_in(std::unique_ptr<check::Subject> subject, check::Catalog catalog,
               std::FILE* channel) {
  process().catalog = std::move(catalog);
  process().subject = std::move(subject);
  process().channel = channel;
}

const std::string& exact_build_path() { return process().exact_build; }

}  // namespace plumbline::fuzz

bool plumbline::sdk::is_searching() { return !fuzz::process().request.empty(); }

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  using namespace plumbline::fuzz;
  or_fail([&] { start({*argv, *argv + *argc}); });
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plumbline::fuzz;
  if (!or_fail([&] { return process().search->test({data, size}); })) {
    std::_Exit(EXIT_SUCCESS);
  }
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  using namespace plumbline::fuzz;
  return or_fail([&] { return process().search->mutate(data, size, max_size, seed); });
}
