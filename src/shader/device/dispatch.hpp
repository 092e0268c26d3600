// Runs a batch of cases through one compiled function, and gives access to the output of each.
#pragma once

#include "shader/device/runners.hpp"

namespace plumbline::shader {

struct Function {
  Binding binding;
  Spirv module;

  /// The same with its built-ins traced, if it calls any.
  std::optional<Spirv> traced;

  /// How often a case may go round its loops, all of them together.
  std::uint32_t most_iterations = 0;
};

/// What a dispatch left of one case.
struct CaseOutput {
  Status status;

  /// The calls of built-ins that it made. The log may have only the first of them.
  std::uint32_t calls;

  std::span<const Cell> ports, log;
};

class Dispatch {
 public:
  /// With `most_calls`, it runs the traced module. `corrections` then has that many for each case.
  /// Throws DeviceLoss.
  Dispatch(Runners& runners, const Function& function, std::span<const check::Record* const> cases,
           std::uint32_t most_calls = 0, std::span<const Cell> corrections = {});

  CaseOutput operator[](std::size_t place) const;

 private:
  std::size_t port_cells_, log_cells_;
  Cells output_;
};

}  // namespace plumbline::shader
