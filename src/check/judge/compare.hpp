// Compares a reply with the truth: where they differ, and by how much. What that means is up to a
// contract.
#pragma once

#include <optional>
#include <vector>

#include "check/judge/verdict.hpp"
#include "check/model/groups.hpp"

namespace plumbline::check {

/// The first output field whose decision or shape differs from the truth's.
std::optional<std::size_t> wrong_decision(const Operation& op, const Truth& truth,
                                          const Record& got, bool is_external);

/// The wrong decision in plain words.
std::string describe_decision(const Operation& op, const Truth& truth, const Record& got,
                              std::size_t field);

/// `got` with the sign of each rotation chosen to suit the truth, since q and -q turn alike. With
/// `any_quaternion`, a product or a normalised quaternion counts as a rotation too.
Record aligned(const Operation& op, const Truth& truth, Record got, bool any_quaternion);

/// Whether the reply's own kind is one that has no numbers.
bool says_no_numbers(const Operation& op, const Record& got);

/// |got - truth|, not counting the oracle's radius.
Number distance(Number got, const Expected& expected);

/// Whether the right answer has numbers, even if they are not unique.
bool has_numbers(const Operation& op, const Truth& truth);

/// Whether the reply and the truth both have this field.
bool in_both(const Truth& truth, const Record& got, std::size_t field);

}  // namespace plumbline::check
