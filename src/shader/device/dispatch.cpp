#include "shader/device/dispatch.hpp"

namespace plumbline::shader {

Dispatch::Dispatch(Runners& runners, const Function& function,
                   std::span<const check::Record* const> cases, std::uint32_t most_calls,
                   std::span<const Cell> corrections)
    : port_cells_(cells_of(function.binding.outputs)),
      log_cells_(std::size_t{most_calls} * logged_call_cells) {
  Cells input = packed(function.binding, cases);
  input[most_iterations_cell] = function.most_iterations;
  input[most_calls_cell] = most_calls;
  input[corrections_cell] = input.size();
  input[three_cell] = 3;
  input.insert(input.end(), corrections.begin(), corrections.end());

  output_ = runners.dispatch(most_calls == 0 ? function.module : *function.traced, cases.size(),
                             input, cases.size() * (status_cells + port_cells_ + log_cells_));
}

CaseOutput Dispatch::operator[](std::size_t place) const {
  const std::size_t size = status_cells + port_cells_ + log_cells_;
  const std::span cells = std::span(output_).subspan(place * size, size);
  return {static_cast<Status>(cells[0]), static_cast<std::uint32_t>(cells[1]),
          cells.subspan(status_cells, port_cells_), cells.last(log_cells_)};
}

}  // namespace plumbline::shader
