// Private: all that the SDK needs of the operating system and of a particular compiler.
//
// It does not include <windows.h>, whose macros would reach the user's code. The tests run MinGW's
// build under Wine, and compile one for macOS. The branches for MSVC have not been tried.
#pragma once

#include <fcntl.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#ifdef _WIN32
#include <io.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the system's names.
struct _EXCEPTION_POINTERS;
using PlumblineCrashFilter = long(__stdcall*)(_EXCEPTION_POINTERS*);
extern "C" {
__declspec(dllimport) unsigned int __stdcall SetErrorMode(unsigned int mode);
__declspec(dllimport) PlumblineCrashFilter
    __stdcall SetUnhandledExceptionFilter(PlumblineCrashFilter filter);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
#else
#include <unistd.h>

#include <cfenv>
#include <csetjmp>
#include <csignal>
#endif

// PLUMBLINE_RUN_FIRST(function) calls it before the user's static constructors, which may print.
#if defined(__GNUC__) || defined(__clang__)
#define PLUMBLINE_RUN_FIRST(function) \
  __attribute__((constructor(101))) static void plumbline_run_first() { function(); }
#elif defined(_MSC_VER)
// The runtime calls what is in these sections in the order of their names. Users' code is in XCU.
#pragma section(".CRT$XCT", read)
#define PLUMBLINE_RUN_FIRST(function) \
  extern "C" __declspec(allocate(".CRT$XCT")) void (*const plumbline_run_first)() = function;
#else
#define PLUMBLINE_RUN_FIRST(function)
#endif

// PLUMBLINE_REFUSED(declaration, why) makes a call an error, with this message where that can be.
#ifdef __has_attribute
#if __has_attribute(unavailable)
#define PLUMBLINE_REFUSED(declaration, why) \
  __attribute__((unavailable(why))) declaration {}
#endif
#endif
#ifndef PLUMBLINE_REFUSED
#define PLUMBLINE_REFUSED(declaration, why) declaration = delete;
#endif

namespace plumbline::sdk {

/// The standard input and output that the program was started with. Either may be null.
struct Channel {
  std::FILE* cases;
  std::FILE* replies;
};

#ifdef _WIN32

/// In text mode, Windows would add to each byte 10, and end the input at a byte 26.
inline std::FILE* binary_copy(int stream, const char* mode) {
  const int copy = _dup(stream);
  return copy < 0 || _setmode(copy, _O_BINARY) < 0 ? nullptr : _fdopen(copy, mode);
}

/// `crash` starts with a pointer to a record, which starts with the code.
inline long __stdcall report_crash(_EXCEPTION_POINTERS* crash) {
  const unsigned long code = **reinterpret_cast<unsigned long**>(crash);
  std::fprintf(stderr, "Windows exception 0x%lX%s\n", code,
               code == 0xC0000005 ? ", an access violation" : "");
  std::fflush(stderr);

  constexpr long end_the_process = 1;
  return end_the_process;
}

/// A crash must end the process, where by default it would open a dialog or start a debugger.
inline void crash_without_dialogs() {
  constexpr unsigned int fail_critical_errors = 1;
  constexpr unsigned int no_fault_box = 2;
  SetErrorMode(fail_critical_errors | no_fault_box);
  SetUnhandledExceptionFilter(report_crash);
  _set_error_mode(_OUT_TO_STDERR);
#ifdef _MSC_VER
  _set_abort_behavior(0, _WRITE_ABORT_MSG | _CALL_REPORTFAULT);
#endif
}

inline Channel take_standard_streams() {
  crash_without_dialogs();
  const Channel channel{binary_copy(0, "rb"), binary_copy(1, "wb")};

#ifdef _MSC_VER
#pragma warning(suppress : 4996)
#endif
  const int nothing = _open("NUL", _O_RDONLY);
  _dup2(nothing, 0);
  _close(nothing);
  _dup2(2, 1);
  return channel;
}

inline bool is_terminal(std::FILE* file) { return _isatty(_fileno(file)) != 0; }

/// Here a failed assertion still ends the process.
template <class Call>
bool ends_without_assertion(const Call& call) {
  call();
  return true;
}

#else

/// Afterwards, what the user's code prints goes to standard error, and what it reads is empty.
inline Channel take_standard_streams() {
  const Channel channel{fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "rb"),
                        fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "wb")};

  const int nothing = open("/dev/null", O_RDONLY);
  dup2(nothing, STDIN_FILENO);
  close(nothing);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return channel;
}

inline bool is_terminal(std::FILE* file) { return isatty(fileno(file)) != 0; }

/// Null between calls.
inline sigjmp_buf* volatile after_assertion = nullptr;

/// An assertion ends in abort() or in a trap instruction.
inline void catch_assertions() {
  struct sigaction action {};
  action.sa_flags = SA_NODEFER;
  action.sa_handler = [](int number) {
    if (after_assertion != nullptr) {
      siglongjmp(*after_assertion, 1);
    }
    std::signal(number, SIG_DFL);
    std::raise(number);
  };
  for (const int number : {SIGABRT, SIGTRAP, SIGILL}) {
    sigaction(number, &action, nullptr);
  }
}

/// False if the call fails an assertion. What it had allocated is then lost.
template <class Call>
bool ends_without_assertion(const Call& call) {
  // A handler starts with the default modes, and a jump out of it keeps them.
  static const std::fenv_t modes = [] {
    catch_assertions();
    std::fenv_t now{};
    std::fegetenv(&now);
    return now;
  }();

  sigjmp_buf here;
  if (sigsetjmp(here, 0) != 0) {
    after_assertion = nullptr;
    std::fesetenv(&modes);
    return false;
  }
  after_assertion = &here;
  call();
  after_assertion = nullptr;
  return true;
}

#endif

inline std::string compiler_name() {
#if defined(__clang__)
  return __VERSION__;
#elif defined(__GNUC__)
  return "GCC " __VERSION__;
#elif defined(_MSC_VER)
  return "MSVC " + std::to_string(_MSC_FULL_VER);
#else
  return "an unknown compiler";
#endif
}

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
inline constexpr bool has_fast_math = true;
#else
inline constexpr bool has_fast_math = false;
#endif

}  // namespace plumbline::sdk
