// A program that calls each function on any numbers, so that its behaviour can be studied before
// it is bound.
#pragma once

#include "scan/function.hpp"
#include "scan/reading/flags.hpp"
#include "subjects/process/in_child.hpp"

namespace plumbline::scan {

/// The numbers after a call. Empty if it threw, failed an assertion, crashed or hung.
using CallResult = std::optional<Numbers>;

class Probe {
 public:
  /// Leaves out the functions that are not safe to call, that compute nothing, or whose call does
  /// not compile, and drops from `build` the sources that cannot be used. Throws RunError.
  Probe(std::vector<Function>& functions, Build& build, const Reader& reader);

  /// `function` is one of those given. Its parts may have become shorter, but not moved.
  /// Threads may call different functions at once.
  [[nodiscard]] std::vector<CallResult> call(const Function& function,
                                             std::span<const Numbers> inputs) const;

  /// "it crashes" or "it hangs" once a call has done so, and else empty. The function is then
  /// called no more.
  [[nodiscard]] const std::string& failure_of(const Function& function) const;

 private:
  [[nodiscard]] std::size_t place_of(const Function& function) const;

  const std::vector<Function>& functions_;
  mutable Words failures_;
  std::unique_ptr<subjects::InChild> program_;
};

}  // namespace plumbline::scan
