// A subject with an exact orient_2d, which misbehaves as $MODE says when a and b are one point.

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <plumbline/math.hpp>
#include <plumbline/sdk.hpp>
#include <stdexcept>

namespace {

[[noreturn]] void hang() {
  while (true) {
    pause();
  }
}

/// Leaves its own id and its grandchild's in the file `pids`.
void start_grandchild() {
  const pid_t grandchild = fork();
  if (grandchild == 0) {
    std::signal(SIGTERM, SIG_IGN);
    hang();
  }
  std::ofstream("pids", std::ios::app) << getpid() << ' ' << grandchild << '\n';
}

void misbehave(std::string_view mode) {
  if (mode.starts_with("forks")) {
    start_grandchild();
  }

  if (mode.ends_with("aborts")) {
    std::fputs("the \x1b[2Jpoints are equal\n", stderr);
    std::abort();
  } else if (mode.ends_with("hangs")) {
    hang();
  } else if (mode == "exits") {
    std::_Exit(0);
  } else if (mode == "throws") {
    throw std::domain_error("no direction");
  } else if (mode == "prints") {
    std::puts("{\"id\":1,\"out\":{}}");
    std::fflush(stdout);
  } else if (mode == "floods") {
    std::fputs(std::string(1 << 20, 'x').c_str(), stderr);
  } else if (mode == "scribbles") {
    std::fputs("this is not a frame", plumbline::sdk::channel().replies);
  }
}

}  // namespace

PLUMBLINE_SUBJECT(unruly) {
  const char* chosen = std::getenv("MODE");
  const std::string mode = chosen == nullptr ? "" : chosen;

  unruly.bind<plumbline::ops::Orient2d, double>([mode, calls = 0](auto in) mutable {
    if (mode == "tires" && ++calls == 50) {
      std::abort();
    }
    if (mode == "dawdles") {
      usleep(20'000);
    }
    if (in.a.x == in.b.x && in.a.y == in.b.y) {
      misbehave(mode);
    }
    return plumbline::orient_2d(in.a, in.b, in.c);
  });
}
