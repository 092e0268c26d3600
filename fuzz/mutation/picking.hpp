// Picks, at random, the part of a case that a mutation changes.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "fuzz/mutation/mutations.hpp"

namespace plumbline::fuzz {

/// The innermost array of a field: a point, a direction, a plane, or a row of a matrix.
struct Tuple {
  check::Role role;
  std::span<check::Number> numbers;
};

/// All of them, in random order.
std::vector<Tuple> shuffled_tuples(EditedCase& edit);

/// Any tuple, and three more of its width. One is repeated only if there are fewer than four.
std::array<Tuple, 4> some_tuples(EditedCase& edit);

const check::Group& any_group(EditedCase& edit);
check::Number& any_member(EditedCase& edit, const check::Group& group);
check::Number& any_number(EditedCase& edit);

}  // namespace plumbline::fuzz
