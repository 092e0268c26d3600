#include "os/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>

#include "check/model/errors.hpp"
#include "os/spawn.hpp"

namespace plumbline::os {
namespace {

/// The longest that a timeout, an interruption or a silent death goes unnoticed.
constexpr int poll_milliseconds = 20;

constexpr std::size_t kept_error_bytes = 600;

struct Pipe {
  Descriptor reader, writer;
};

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw check::RunError("cannot make a pipe: " + std::generic_category().message(errno));
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor without_blocking(Descriptor end) {
  fcntl(end.number(), F_SETFL, O_NONBLOCK);
  return end;
}

/// Closes `from` at the end of its stream. False if nothing came.
bool read_into(std::string& text, Descriptor& from) {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(from.number(), buffer.data(), buffer.size());
  if (count > 0) {
    text.append(buffer.data(), static_cast<std::size_t>(count));
  } else if (count == 0) {
    from = Descriptor();
  }
  return count > 0;
}

/// It leaves the process unreaped, so that its id is not reused.
std::optional<siginfo_t> end_of(pid_t pid) {
  siginfo_t info{};
  waitid(P_PID, static_cast<id_t>(pid), &info, WEXITED | WNOHANG | WNOWAIT);
  return info.si_pid == 0 ? std::nullopt : std::optional(info);
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    close(number_);
  }
}

Child::Child(const std::vector<std::string>& command, Errors errors) {
  // Orphans come to us, so that kill_group can wait until they are gone too.
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  Pipe lifeline = make_pipe();
  Pipe input = make_pipe();
  Pipe output = make_pipe();
  Pipe error = make_pipe();
  const int error_stream = errors == Errors::shown  ? STDERR_FILENO
                           : errors == Errors::kept ? error.writer.number()
                                                    : output.writer.number();

  // The group's leader waits for the lifeline to close, which even SIGKILL does for us.
  group_ = spawn({"/bin/sh", "-c", "read line; kill -s KILL 0"},
                 {lifeline.reader.number(), error.writer.number(), error.writer.number()}, 0);
  try {
    pid_ = spawn(command, {input.reader.number(), output.writer.number(), error_stream}, group_);
  } catch (...) {
    kill_group();
    throw;
  }

  lifeline_ = std::move(lifeline.writer);
  input_reader_ = std::move(input.reader);
  input_ = without_blocking(std::move(input.writer));
  output_ = without_blocking(std::move(output.reader));
  errors_ = without_blocking(std::move(error.reader));
}

Child::~Child() {
  // It may have left the group.
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
  kill_group();
}

void Child::kill_group() {
  kill(-group_, SIGKILL);
  while (waitpid(-group_, nullptr, 0) > 0 || errno == EINTR) {
  }
}

bool Child::pump(std::string_view& unsent, std::string& received) {
  if (!unsent.empty()) {
    const ssize_t written = write(input_.number(), unsent.data(), unsent.size());
    unsent.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }

  // Once the output has closed, the exit is usually moments away.
  std::array<pollfd, 3> streams{{{output_.number(), POLLIN, 0},
                                 {errors_.number(), POLLIN, 0},
                                 {unsent.empty() ? -1 : input_.number(), POLLOUT, 0}}};
  poll(streams.data(), streams.size(), output_.number() < 0 ? 1 : poll_milliseconds);

  if (streams[1].revents != 0) {
    read_errors();
  }
  if (streams[0].revents != 0 && read_into(received, output_)) {
    return true;
  }

  // A grandchild may hold the output open, so its closing is no sign of the end.
  if (!end_of(pid_)) {
    return true;
  }
  read_errors();
  return read_into(received, output_);
}

void Child::read_errors() {
  read_into(error_tail_, errors_);
  error_tail_.erase(0, error_tail_.size() - std::min(error_tail_.size(), kept_error_bytes));
}

void Child::finish(Seconds patience) {
  input_ = Descriptor();
  const auto start = std::chrono::steady_clock::now();
  std::string_view nothing;
  for (std::string ignored;
       std::chrono::steady_clock::now() - start < patience && pump(nothing, ignored);) {
    ignored.clear();
  }
}

bool Child::succeeded() const {
  const std::optional<siginfo_t> end = end_of(pid_);
  return end && end->si_code == CLD_EXITED && end->si_status == 0;
}

std::optional<std::string> Child::ending() const {
  const std::optional<siginfo_t> end = end_of(pid_);
  if (!end) {
    return std::nullopt;
  }
  if (end->si_code == CLD_EXITED) {
    return "exited with status " + std::to_string(end->si_status);
  }
  return "died of signal " + std::to_string(end->si_status) + " (" + strsignal(end->si_status) +
         ")";
}

std::string Child::last_words() const {
  std::string words = error_tail_.substr(0, error_tail_.find_last_not_of(" \r\n") + 1);
  std::replace(words.begin(), words.end(), '\n', ' ');
  return words;
}

}  // namespace plumbline::os
