// The ways in which the analysis gives up, and the limits that bound its time and memory.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>

namespace plumbline::prove {

/// Thrown where one path does something that the interpreter has no model of. `what` follows "it",
/// as in "it has assembly code". The function is still proved on a range that avoids the path.
struct Unsupported {
  std::string what;
};

/// Thrown where the whole analysis has passed one of its limits. `what` is as above.
struct TooLarge {
  std::string what;
};

inline std::string more_than(std::uint64_t limit, const char* things) {
  return "more than " + std::to_string(limit) + " " + things;
}

// Past any of these, a function is not proved. A step is one instruction.
inline constexpr std::size_t most_paths = 20'000;
inline constexpr std::size_t most_branches_on_a_path = 300;
inline constexpr std::uint64_t most_steps_on_a_path = 500'000;
inline constexpr std::uint64_t most_steps_of_setup = 3'000'000;
inline constexpr std::uint64_t most_steps = 100'000'000;
inline constexpr std::size_t most_bytes_on_a_path = 4 << 20;
inline constexpr std::size_t most_nested_calls = 200;
inline constexpr std::size_t most_obligations = 300'000;
inline constexpr std::size_t most_monomials = 1'000'000;

/// Work on this many bytes counts as a step, so that the limits on steps bound the time too.
inline constexpr std::size_t bytes_in_a_step = 16;

/// The counts above are reached long before this on any usual machine, so that a result does not
/// depend on the machine's speed.
inline constexpr std::chrono::seconds most_time{120};

}  // namespace plumbline::prove
