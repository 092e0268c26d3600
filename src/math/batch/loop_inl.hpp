// Runs a quick kernel over spans, a vector at a time.

namespace plumbline::quick::PLUMBLINE_LANES {

template <class T>
void store(const Hits& answer, std::uint8_t* hits) {
  // The product copies the bits to every byte, of which the mask keeps bit i in byte i. The sum
  // carries that bit to the top of its byte.
  constexpr std::uint64_t ones = 0x0101010101010101;
  const std::uint64_t kept = (bits_of(answer.hit) * ones) & 0x8040201008040201;
  const std::uint64_t bytes = ((kept + 0x7f * ones) >> 7) & ones;
  static_assert(std::endian::native == std::endian::little && lane_count <= sizeof bytes);
  std::memcpy(hits, &bytes, lane_count);
}

template <class T, std::size_t Count, class Result>
void store(const Answer<Count>& answer, Result* results) {
  std::array<std::int32_t, lane_count> kinds;
  hn::StoreU(hn::DemoteTo(Numbers<std::int32_t>(), answer.kind), Numbers<std::int32_t>(),
             kinds.data());

  std::array<std::array<T, lane_count>, Count> numbers;
#pragma GCC unroll 16
  for (std::size_t i = 0; i < Count; ++i) {
    hn::StoreU(finished<T>(answer.numbers[i]), Numbers<T>(), numbers[i].data());
  }

  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    results[lane].kind = static_cast<Kind>(kinds[lane]);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Count; ++i) {
      set_number<Count>(results[lane], i, numbers[i][lane]);
    }
  }
}

template <class Kernel, class T, class... Inputs>
auto attempt(const Inputs&... inputs) {
  return Quick<Kernel>::template run<T>(Quick<Kernel>::guess(inputs...), inputs...);
}

/// Fills whole vectors' worth of `results`, and says how many that is.
template <class Call, class Result, class... Inputs>
[[gnu::flatten]] std::size_t loop(std::span<Result> results, Inputs... inputs) {
  using T = typename Call::Scalar;
  std::size_t first = 0;
  for (; first + lane_count <= results.size(); first += lane_count) {
    auto answer = attempt<typename Call::Kernel, T>(load(inputs, first)...);
    store<T>(answer, &results[first]);

    for (unsigned hard = bits_of(~answer.sure); hard != 0; hard &= hard - 1) {
      const std::size_t i = first + static_cast<std::size_t>(std::countr_zero(hard));
      results[i] = Call::single(i, inputs...);
    }
  }
  return first;
}

}  // namespace plumbline::quick::PLUMBLINE_LANES
