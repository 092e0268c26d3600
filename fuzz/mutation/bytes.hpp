// A case as a fuzzer's input. The bytes are the values, so that changing one bit changes one bit.
//
// Four bytes of the hash of the operation's name and one for the type; then for each field a byte
// for whether it is present, if it is optional, a byte for each length that may vary, and its
// numbers, little-endian. An index or a count takes one byte, or four if its range needs them.
// Bytes that are missing read as zero.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "check/model/operation.hpp"

namespace plumbline::fuzz {

/// Longer lists would slow the search more than they widen it.
inline constexpr std::uint32_t longest_list = 48;

/// Empty if the fields do not fit together. An unknown hash still picks some operation.
std::optional<check::Case> decode(std::span<const std::uint8_t> bytes,
                                  const check::Catalog& catalog);

/// The same for a search of one function, which ignores the five bytes that name it.
std::optional<check::Record> decode(std::span<const std::uint8_t> bytes,
                                    const check::Target& target);

/// Empty if a list is too long or an integer does not fit its byte.
std::vector<std::uint8_t> encode(const check::Case& content);

}  // namespace plumbline::fuzz
