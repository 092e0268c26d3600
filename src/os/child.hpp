// A program that we started, its three streams, and everything that it starts in turn.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace plumbline::os {

using Seconds = std::chrono::duration<double>;

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

/// The child gets a process group of its own, which is killed when this object dies, or when our
/// process does for any reason.
class Child {
 public:
  enum class Errors : std::uint8_t { kept, shown, with_output };

  /// Looks the program up on the PATH, with no shell. Throws RunError if it cannot start.
  explicit Child(const std::vector<std::string>& command, Errors errors = Errors::kept);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Waits briefly for any stream to be ready, then writes what fits of `unsent` and adds what has
  /// come to `received`. False once the child has ended and all its output is read.
  bool pump(std::string_view& unsent, std::string& received);

  /// Closes its input, and gives it `patience` to end by itself.
  void finish(Seconds patience);

  [[nodiscard]] bool succeeded() const;

  /// Such as "exited with status 1". Empty while it runs.
  [[nodiscard]] std::optional<std::string> ending() const;

  /// The end of what it wrote to standard error, on one line.
  [[nodiscard]] std::string last_words() const;

 private:
  void read_errors();
  void kill_group();

  pid_t group_ = 0;
  pid_t pid_ = 0;
  Descriptor lifeline_, input_, output_, errors_;

  /// With a reader of our own, writing to a dead child cannot raise SIGPIPE.
  Descriptor input_reader_;

  std::string error_tail_;
};

}  // namespace plumbline::os
