// The part of libFuzzer's interface that a custom mutator needs. It installs no header for it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace plumbline::fuzz {

/// Puts `mutated` in place of the input, and returns the new size. If it is empty or too long,
/// libFuzzer mutates the bytes instead.
inline std::size_t replace_input(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                 std::span<const std::uint8_t> mutated) {
  if (mutated.empty() || mutated.size() > max_size) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  std::copy(mutated.begin(), mutated.end(), data);
  return mutated.size();
}

}  // namespace plumbline::fuzz
