#include "shader/device/buffer_layout.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "check/model/errors.hpp"
#include "subjects/process/protocol.hpp"

namespace plumbline::shader {
namespace {

using namespace check;

/// What the port's `count` is to hold.
std::uint32_t length_of(const Field& field, const Slot& slot) {
  return !slot.present ? 0 : field.rank == 0 ? 1 : slot.sizes[0];
}

std::string why_field_does_not_fit(const Port& port, const Field& field, const Slot& slot) {
  const Variable& variable = port.variable;
  if (!slot.present) {
    return variable.is_buffer || !port.count.empty() ? "" : fmt::format("it needs {}", field.name);
  }
  if (variable.type.rank != 0 && field.rank > 1 && slot.count != 0 &&
      slot.sizes[field.rank - 1] != variable.type.side) {
    return fmt::format("it takes {} only with {} columns", field.name, variable.type.side);
  }
  if (field.rank == 0 || variable.is_buffer) {
    return {};
  }

  const std::uint32_t room = variable.array_size != 0 ? variable.array_size : variable.type.side;
  if (port.is_padded || !port.count.empty()) {
    return slot.sizes[0] <= room ? "" : fmt::format("it has room for only {} {}", room, field.name);
  }
  return slot.sizes[0] == room ? ""
                               : fmt::format("it takes {} only with {} items", field.name, room);
}

/// Empty if the reply makes no claim about this field.
std::optional<Number> meaning_of(Number x, const Port& port, const Binding& binding) {
  const Field& field = binding.target.op->outputs[port.field];
  if (field.role == Role::sign) {
    return std::isnan(x) ? ops::not_a_sign : static_cast<int>(x > 0) - static_cast<int>(x < 0);
  }
  if (field.role == Role::flag) {
    return x != 0 ? 1 : 0;
  }
  if (field.role == Role::kind && port.variable.type.scalar == Scalar::boolean) {
    const std::optional<Kind> kind = x != 0 ? binding.if_true : binding.if_false;
    return kind ? std::optional<Number>(static_cast<int>(*kind)) : std::nullopt;
  }
  return round_to(type_of(field, binding.target.type), x);
}

/// False if the port has no room for as many items as its count says.
bool take_port(const Binding& binding, const Port& port, std::span<const Cell> cells, Record& out) {
  Slot& slot = out.slots[port.field];
  slot.count = cells_of(port) - 1;
  std::ranges::copy(port.sizes(), slot.sizes.begin());
  if (!port.count.empty()) {
    const std::uint32_t room = std::max(slot.sizes[0], 1U);
    const auto length = static_cast<std::uint32_t>(cells[0]);
    if (length > room) {
      slot.count = 0;
      return false;
    }
    slot.count = slot.count / room * length;
    slot.sizes[0] = std::min(slot.sizes[0], length);
  }

  slot.present = slot.count != 0 || binding.target.op->outputs[port.field].rank != 0;
  for (const Cell cell : cells.subspan(1, slot.count)) {
    if (const auto x = meaning_of(number_in(cell, port.variable.type.scalar), port, binding)) {
      out.numbers.push_back(*x);
    } else {
      slot = {};
    }
  }
  return true;
}

bool has_kind_without_numbers(const Operation& op, const Record& out) {
  return op.has_kind() && out.slots[0].present && out.numbers[0] >= 0 &&
         out.numbers[0] < static_cast<Number>(kind_names().size()) &&
         !op.has_numbers(static_cast<Kind>(out.numbers[0]));
}

}  // namespace

Cell cell_of(Number x, Scalar scalar) {
  switch (scalar) {
    case Scalar::f32:
      return std::bit_cast<std::uint32_t>(static_cast<float>(x));
    case Scalar::f64:
      return std::bit_cast<Cell>(static_cast<double>(x));
    default:
      return static_cast<std::uint32_t>(static_cast<std::int64_t>(x));
  }
}

Number number_in(Cell cell, Scalar scalar) {
  switch (scalar) {
    case Scalar::f32:
      return std::bit_cast<float>(static_cast<std::uint32_t>(cell));
    case Scalar::f64:
      return std::bit_cast<double>(cell);
    case Scalar::u32:
      return static_cast<std::uint32_t>(cell);
    default:
      return static_cast<std::int32_t>(cell);
  }
}

std::uint32_t cells_of(const Port& port) {
  const Variable& variable = port.variable;
  return 1 + (variable.is_buffer ? 2 : std::max(variable.array_size, 1U) * variable.type.width());
}

std::uint32_t cells_of(std::span<const Port> ports) {
  std::uint32_t sum = 0;
  for (const Port& port : ports) {
    sum += cells_of(port);
  }
  return sum;
}

std::string why_it_does_not_fit(const Binding& binding, const Record& in) {
  const std::vector<Field>& fields = binding.target.op->inputs;
  auto port = binding.inputs.begin();
  for (std::size_t field = 0; field < fields.size(); ++field) {
    if (port != binding.inputs.end() && port->field == field) {
      if (std::string why = why_field_does_not_fit(*port++, fields[field], in.slots[field]);
          !why.empty()) {
        return why;
      }
    } else if (in.slots[field].count != 0) {
      return fmt::format("it has no parameter {}", fields[field].name);
    }
  }
  return {};
}

Cells packed(const Binding& binding, std::span<const Record* const> cases) {
  Cells cells(header_cells + cases.size() * cells_of(binding.inputs));
  cells[case_count_cell] = cases.size();

  std::size_t at = header_cells;
  for (const Record* in : cases) {
    for (const Port& port : binding.inputs) {
      const std::span<const Number> numbers = numbers_of(*in, port.field);
      std::size_t next = at + 1;
      cells[at] = length_of(binding.target.op->inputs[port.field], in->slots[port.field]);
      if (port.variable.is_buffer) {
        next = cells[at + 1] = cells.size();
        cells[at + 2] = numbers.size();
        cells.resize(cells.size() + numbers.size());
      }
      for (const Number& x : numbers) {
        cells[next++] = cell_of(x, port.variable.type.scalar);
      }
      at += cells_of(port);
    }
  }
  return cells;
}

Reply reply_in(const Binding& binding, Status status, std::span<const Cell> cells) {
  const Operation& op = *binding.target.op;
  Reply reply;
  Record& out = reply.out;
  out.numbers.reserve(cells.size());

  // After a miss, the out parameters hold anything.
  for (const Port& port : binding.outputs) {
    const bool is_left_out =
        has_kind_without_numbers(op, out) || (status == Status::kind_only && out.slots[0].present);
    if (!is_left_out && !port.count.empty() && number_in(cells[0], Scalar::i32) < 0) {
      return {Reply::Status::crashed,
              {},
              fmt::format("{}_count is negative or was never set", port.variable.name)};
    }
    if (!is_left_out && !take_port(binding, port, cells, out)) {
      return {Reply::Status::declined,
              {},
              fmt::format("{0}_count is beyond the size of {0}", port.variable.name)};
    }
    cells = cells.subspan(cells_of(port));
  }
  for (std::size_t field = 1; field < op.outputs.size(); ++field) {
    out.slots[field].offset = out.slots[field - 1].offset + out.slots[field - 1].count;
  }

  try {
    subjects::check_output(out, op);
  } catch (const InputError& error) {
    return {Reply::Status::crashed, {}, error.what()};
  }
  return reply;
}

}  // namespace plumbline::shader
