// A program that calls each function on any numbers, so that its behaviour can be studied before
// it is bound.
#pragma once

#include "scan/flags.hpp"
#include "scan/function.hpp"
#include "subjects/in_child.hpp"

namespace plumbline::scan {

/// The numbers after a call. Empty if it threw, failed an assertion, crashed or hung.
using Outcome = std::optional<Numbers>;

class Probe {
 public:
  /// Leaves out the functions that are not safe to call, that compute nothing, or whose call does
  /// not compile, and drops from `build` the sources that cannot be used. Throws RunError.
  Probe(std::vector<Function>& functions, Build& build, const Reader& reader);

  /// `function` is one of those given. Its parts may have become shorter, but not moved.
  /// Safe among threads.
  [[nodiscard]] std::vector<Outcome> call(const Function& function,
                                          std::span<const Numbers> inputs) const;

  /// How a call with these numbers fails, such as "it crashes".
  [[nodiscard]] std::string failure_of(const Function& function, const Numbers& input) const;

 private:
  [[nodiscard]] std::vector<check::Reply> ask(const Function& function,
                                              std::span<const Numbers> inputs) const;

  const std::vector<Function>& functions_;
  std::unique_ptr<subjects::InChild> program_;
};

/// Keeps generated source in the cache, under a name that follows from it, and returns the path.
std::string cached_source(const std::string& stem, const std::string& text);

}  // namespace plumbline::scan
