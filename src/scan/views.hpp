// Other usual ways to pass an operation's input, such as a box by its centre and half its size.
#pragma once

#include "check/model/operation.hpp"
#include "scan/function.hpp"

namespace plumbline::scan {

/// A value that is worked out from the field at `field` and those after it. It is here twice: on
/// numbers, to try it, and as the code that the binding gets, with {0} for that field and {1} for
/// the next.
struct View {
  Sort sort;
  std::size_t count;
  std::string_view code;
  Numbers (*of)(const check::Record& in, std::size_t field);
  std::size_t field = 0;
};

/// Stands for all of an operation's input.
using Form = std::vector<View>;

std::vector<Form> triangle_box_forms();
std::vector<Form> box_box_forms();

}  // namespace plumbline::scan
