// One running process of a subject: starts it, sends it cases, and tells a reply from a crash or a
// hang. One thread uses it at a time.
#pragma once

#include <functional>

#include "os/child.hpp"
#include "subjects/process/protocol.hpp"

namespace plumbline::subjects {

using os::Seconds;

inline constexpr Seconds default_timeout{2};

/// How to start a subject, and how long to wait for it.
struct Program {
  std::vector<std::string> command;

  /// For one case. Silence for longer than this is a hang.
  Seconds timeout = default_timeout;

  /// For the greeting, unless `timeout` is longer.
  Seconds start_timeout{10};

  /// Once this is true, nothing more is waited for.
  std::function<bool()> stopped = [] { return false; };
};

class Worker {
 public:
  /// Starts the program and reads its greeting. Throws RunError.
  Worker(const Program& program, const check::Catalog& catalog);

  [[nodiscard]] const Greeting& greeting() const { return greeting_; }

  /// Whether it has not been sent a case yet.
  [[nodiscard]] bool fresh() const { return sent_ == 0; }

  /// Adds to `replies` in order. If the process crashes, hangs or breaks the protocol, this returns
  /// that as the reply to the next case, and the worker cannot be used again.
  std::optional<check::Reply> ask(const check::Target& target,
                                  std::span<const check::Record> inputs,
                                  std::vector<check::Reply>& replies);

  /// Lets the program end by itself, so that it can write a profile or a coverage file.
  void dismiss();

 private:
  /// Takes whole messages from the front of the bytes, and returns how many are still to come.
  using Take = std::function<std::size_t(std::string_view& bytes)>;

  std::optional<check::Reply> exchange(std::string_view unsent, Seconds timeout, const Take& take);
  [[nodiscard]] check::Reply failure(check::Reply::Status status, const std::string& what) const;

  const Program& program_;
  os::Child child_;
  Greeting greeting_;
  std::string received_;
  std::uint64_t sent_ = 0;
};

}  // namespace plumbline::subjects
