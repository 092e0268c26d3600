// Which failures still count when a function's roles are a scan's guesses. These are excused, where
// "a small move" is one of the input by 8 ulps:
//
// - The answer keeps half of its digits, measured against itself or against how it varies among
//   scenes of that size. Example: a determinant that cancels to nearly zero.
// - The error is at most 16 times what a small move does. Example: a very thin triangle's normal.
// - A small move costs half of the digits, and the leading digit is right. Example: a look-at whose
//   `up` is nearly along the view.
// - A small move changes the leading digit, or a yes or no.
// - The reply is NaN, and a small move costs half of the digits. A NaN for a function's only
//   direction or rotation still counts.
// - A matrix among the inputs is singular or nearly so.
// - Only an index is wrong, and the numbers beside it are right, as at a tie.
// - It is 0 / 0 in a function of plain numbers, such as a remap from an empty range.
// - A function that only says yes or no breaks a learned rule about moving or swapping.
#pragma once

#include "exact_run/exact_function.hpp"

namespace plumbline::exact_run {

bool counts_despite_guessed_roles(const ExactFunction& function, const Submission& submission,
                                  const check::Fault& fault);

}  // namespace plumbline::exact_run
