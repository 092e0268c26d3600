// Runs a kernel of rays_rotations_inl.hpp over spans, a block of results at a time.

namespace plumbline::simd::PLUMBLINE_TARGET {

/// Gives a bit for each result from `first` to `end` that does not count. Out of line, with no call
/// in it, it keeps its numbers in registers.
template <class Result, class... Inputs>
PLUMBLINE_FLATTEN PLUMBLINE_NOINLINE std::uint64_t fill_block(std::size_t first, std::size_t end,
                                                              Result* results, Inputs... inputs) {
  std::uint64_t left = 0;
  for (std::size_t i = first; i < end; i += lane_count) {
    left |= std::uint64_t{bits_of(~fill_lanes(results + i, take(inputs, i)...))} << (i - first);
  }
  return left;
}

/// Fills whole vectors' worth of `results`, and says how many that is.
template <auto SingleCall, class Result, class... Inputs>
std::size_t fill_blocks(std::span<Result> results, Inputs... inputs) {
  const std::size_t end = results.size() - results.size() % lane_count;
  for (std::size_t first = 0; first < end; first += block_size) {
    std::uint64_t left =
        fill_block(first, std::min(first + block_size, end), results.data(), inputs...);
    for (; left != 0; left &= left - 1) {
      const std::size_t i = first + static_cast<std::size_t>(std::countr_zero(left));
      results[i] = SingleCall(batch::element(inputs, i)...);
    }
  }
  return end;
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
