// How cases and replies lie in the two buffers of a dispatch. Each number has an 8-byte cell.
//
// Input:   16 zeros | header | each case's ports | the items of buffers | each case's corrections
// Output:  for each case: status | number of built-in calls | ports | the log of those calls
//
// A port (see binding.hpp) is its length, and then its numbers; or for a buffer, where its numbers
// start and how many there are.
#pragma once

#include "check/model/subject.hpp"
#include "shader/frontend/binding.hpp"

namespace plumbline::shader {

using Cell = std::uint64_t;
using Cells = std::vector<Cell>;

inline constexpr std::uint32_t cases_in_group = 32;

/// The cells before these are zeros, which a read beyond the end of a list gives.
enum HeaderCell : std::uint32_t {
  case_count_cell = 16,
  most_iterations_cell,
  most_calls_cell,
  corrections_cell,
  three_cell,  ///< A 3 that the driver cannot fold, for the harness's last loop
  header_cells
};

enum class Status : std::uint8_t { not_run, answered, kind_only, declined, endless, cut_short };

/// The status and the number of calls.
inline constexpr std::uint32_t status_cells = 2;

/// The built-in's code, then four numbers each for its two arguments and its value.
inline constexpr std::uint32_t logged_call_cells = 13;

/// Whether to use it, then four numbers.
inline constexpr std::uint32_t correction_cells = 5;

Cell cell_of(check::Number x, Scalar scalar);
check::Number number_in(Cell cell, Scalar scalar);

std::uint32_t cells_of(const Port& port);
std::uint32_t cells_of(std::span<const Port> ports);

/// Why the function cannot take this case, or empty.
std::string why_it_does_not_fit(const Binding& binding, const check::Record& in);

/// The input buffer for cases that fit, with only their number in its header.
Cells packed(const Binding& binding, std::span<const check::Record* const> cases);

/// From the cells of the output ports, for the status `answered` or `kind_only`.
check::Reply reply_in(const Binding& binding, Status status, std::span<const Cell> cells);

}  // namespace plumbline::shader
