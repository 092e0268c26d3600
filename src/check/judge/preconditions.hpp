// The preconditions that most libraries put on their input. `stable` makes its cases meet them, and
// skips input that cannot, such as a zero direction, unless the contract asks for degenerate input.
#pragma once

#include "check/model/operation.hpp"

namespace plumbline::check {

/// Gives quaternions and axes unit length, and weights a sum of 1.
Record with_usual_preconditions(const Operation& op, Type type, Record in);

/// For a subject that assumes them: gives every direction, axis and normal unit length.
Record with_unit_directions(const Operation& op, Type type, Record in);

/// Whether `stable` has anything to say. Few libraries promise an answer for a zero direction.
bool is_usual_input(const Operation& op, const Truth& truth);

/// Such as "q is not of unit length: 0.92". Empty if there is none, and for degenerate input.
std::string broken_precondition(const Target& target, const Record& in, const Truth& truth);

}  // namespace plumbline::check
