// Other usual ways to pass an operation's input, such as a box by its centre and half its size.
#pragma once

#include "check/model/operation.hpp"
#include "scan/function.hpp"

namespace plumbline::scan {

/// An argument that is worked out from the operation's input `field`, and perhaps the next. `of`
/// does that on numbers, to try it. `code` does it in the binding, with {0} and {1} for those
/// fields.
struct DerivedInput {
  Sort sort;
  std::size_t count;
  std::string_view code;
  Numbers (*of)(const check::Record& in, std::size_t field);
  std::size_t field = 0;

  /// False for the field itself. A computed value may overflow, and the case is then declined.
  bool is_computed = true;
};

/// One way to pass all of an operation's input.
using InputForm = std::vector<DerivedInput>;

std::vector<InputForm> triangle_box_forms();
std::vector<InputForm> box_box_forms();

}  // namespace plumbline::scan
