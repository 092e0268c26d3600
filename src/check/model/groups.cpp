#include "check/model/groups.hpp"

#include <algorithm>
#include <cmath>

#include "check/model/roles.hpp"

namespace plumbline::check {
namespace {

class Grouper {
 public:
  Grouper(const Record& record, std::size_t field, std::vector<Group>& groups)
      : record_(record), slot_(record.slots[field]), field_(field), groups_(groups) {}

  void add(const Field& field) {
    const std::uint32_t width = field.rank == 0 ? 1 : slot_.sizes[field.rank - 1];
    const std::uint32_t item =
        field.separate_items ? static_cast<std::uint32_t>(width_of(field, slot_)) : slot_.count;
    switch (field.role) {
      case Role::point:
        return each_run(width, Quantity::position);
      case Role::vector:
        return each_run(width, Quantity::length);
      case Role::length:
        return each_run(1, Quantity::length);
      case Role::plane:
        block(Quantity::pure_direction, 0, slot_.count / 4, 3, 4);
        return block(Quantity::offset, 3, slot_.count / 4, 1, 4);
      case Role::homogeneous:
        block(Quantity::length, 0, 1, width - 1, 0);
        return block(Quantity::parameter, width - 1, 1, 1, 0);
      case Role::transform:
        return each_transform(width);
      case Role::matrix:
        return width == 4 ? each_transform(width) : whole(Quantity::factor);
      case Role::direction:
        return each_run(item, field.rank == 1 || field.separate_items ? Quantity::direction
                                                                      : Quantity::pure_direction);
      case Role::axis:
      case Role::quaternion:
        return each_run(item, Quantity::pure_direction);
      case Role::tangent:
        return block(Quantity::pure_direction, 0, 1, 3, 0);
      case Role::rotation:
      case Role::rotation_matrix:
        return each_run(item, Quantity::unit);
      case Role::scale:
      case Role::weight:
        return whole(Quantity::factor);
      case Role::angle:
        return whole(Quantity::angle);
      case Role::parameter:
      case Role::numbers:
      case Role::area:
        return whole(Quantity::parameter);
      case Role::integer:
      case Role::ring_sizes:
      case Role::sign:
      case Role::flag:
      case Role::kind:
        return;
    }
  }

 private:
  void block(Quantity quantity, std::uint32_t first, std::uint32_t rows, std::uint32_t columns,
             std::uint32_t stride) {
    Group& group = groups_.emplace_back();
    group.field = field_;
    group.quantity = quantity;
    for (std::uint32_t row = 0; row < rows; ++row) {
      for (std::uint32_t column = 0; column < columns; ++column) {
        group.members.push_back(slot_.offset + first + row * stride + column);
      }
    }
  }

  void whole(Quantity quantity) { each_run(slot_.count, quantity); }

  void each_run(std::uint32_t length, Quantity quantity) {
    for (std::uint32_t first = 0; first < slot_.count; first += length) {
      block(quantity, first, 1, length, 0);
    }
  }

  void each_transform(std::uint32_t size) {
    const std::uint32_t n = size - 1;
    for (std::uint32_t first = 0; first < slot_.count; first += size * size) {
      block(Quantity::factor, first, n, n, size);
      block(Quantity::length, first + n, n, 1, size);

      const std::uint32_t last_row = first + n * size;
      const auto row = std::span(record_.numbers).subspan(slot_.offset + last_row, size);
      if (row[n] != 1 || std::count(row.begin(), row.end(), 0.0L) != n) {
        block(Quantity::inverse_length, last_row, 1, n, 0);
        block(Quantity::parameter, last_row + n, 1, 1, 0);
      }
    }
  }

  const Record& record_;
  const Slot& slot_;
  std::size_t field_;
  std::vector<Group>& groups_;
};

}  // namespace

Number Group::largest(std::span<const Number> numbers) const {
  Number result = 0;
  for (const std::uint32_t member : members) {
    result = std::max(result, std::fabs(numbers[member]));
  }
  return result;
}

std::vector<Group> groups_of(std::span<const Field> fields, const Record& record) {
  std::vector<Group> groups;
  groups.reserve(fields.size() + 1);
  for (std::size_t field = 0; field < fields.size(); ++field) {
    if (record.slots[field].count != 0) {
      Grouper(record, field, groups).add(fields[field]);
    }
  }
  return groups;
}

}  // namespace plumbline::check
