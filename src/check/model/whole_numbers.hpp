// Recognises input in small whole numbers, at any power-of-two scale. Plain arithmetic makes no
// rounding error on it, so rounding cannot excuse a wrong decision.
#pragma once

#include <optional>
#include <span>

#include "check/model/type.hpp"

namespace plumbline::check {

/// Whether every number is an integer up to 64, for which the textbook's products are exact.
bool small_integers(const Record& record);

/// The same scene in small integers, if powers of two take it there: one for all its lengths, and
/// one for each thing whose size is free, such as a direction.
std::optional<Record> as_small_integers(std::span<const Field> fields, const Record& in);

}  // namespace plumbline::check
