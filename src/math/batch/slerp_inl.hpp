// A block of slerps, in lanes of doubles.

namespace plumbline::simd::PLUMBLINE_TARGET {

/// As in blocks_inl.hpp. One slerp is a long chain of steps that wait for each other. In three
/// short passes, the processor can work on several vectors at once.
template <class T, class Shares>
PLUMBLINE_FLATTEN PLUMBLINE_NOINLINE std::uint64_t fill_block(std::size_t first, std::size_t end,
                                                              QuatResult<T>* results,
                                                              std::span<const Quat<T>> from,
                                                              std::span<const Quat<T>> to,
                                                              Shares t) {
  std::array<Arc<T>, block_size / lane_count> arcs;
  std::array<Pack, block_size / lane_count> angles;
  const std::size_t count = (end - first) / lane_count;

  std::uint64_t left = 0;
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t i = first + k * lane_count;
    Quat<Pack> a = take(from, i);
    Quat<Pack> b = take(to, i);
    SlerpCheck check(a, b, take(t, i));
    arcs[k] = Arc<T>(a, b, check.sense);
    left |= std::uint64_t{bits_of(~check.ordinary)} << (i - first);
  }
  for (std::size_t k = 0; k < count; ++k) {
    angles[k] = take(t, first + k * lane_count) * arcs[k].angle();
  }
  for (std::size_t k = 0; k < count; ++k) {
    write_turns(results + first + k * lane_count, arcs[k].at(sine_cosine<T>(angles[k])));
  }
  return left;
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
