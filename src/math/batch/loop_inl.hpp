// Runs a SIMD kernel over spans, a vector at a time.

namespace plumbline::simd::PLUMBLINE_TARGET {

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
  PLUMBLINE_UNROLL(16)
  for (std::size_t i = 0; i < Count; ++i) {
    hn::StoreU(finished<T>(answer.numbers[i]), Numbers<T>(), numbers[i].data());
  }

  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    results[lane].kind = static_cast<Kind>(kinds[lane]);
    PLUMBLINE_UNROLL(16)
    for (std::size_t i = 0; i < Count; ++i) {
      set_number<Count>(results[lane], i, numbers[i][lane]);
    }
  }
}

template <class Kernel, class T, class... Inputs>
auto attempt(const Inputs&... inputs) {
  return Filter<Kernel>::template run<T>(Filter<Kernel>::guess(inputs...), inputs...);
}

/// Fills `results` from `first` up to `end`, which are whole vectors apart.
template <class Call, class Result, class... Inputs>
void fill(std::size_t first, std::size_t end, std::span<Result> results, Inputs... inputs) {
  using T = typename Call::Scalar;
  for (; first < end; first += lane_count) {
    auto answer = attempt<typename Call::Kernel, T>(load(inputs, first)...);
    store<T>(answer, &results[first]);

    for (unsigned hard = bits_of(~answer.sure); hard != 0; hard &= hard - 1) {
      const std::size_t i = first + static_cast<std::size_t>(std::countr_zero(hard));
      results[i] = Call::single(i, inputs...);
    }
  }
}

// AVX2 takes two shuffles to put a coordinate of four points in order, and one to give it for
// points 0, 2, 1 and 3. A prefilter takes that order, and its hits are sorted at no cost.

template <class T>
Vec2<Pack> load_unsorted(std::span<const Vec2<T>> all, std::size_t first) {
  if constexpr (lane_count == 4) {
    const Pack front = widened(hn::LoadU(Numbers<T>(), &all[first].x));
    const Pack back = widened(hn::LoadU(Numbers<T>(), &all[first + 2].x));
    return {hn::InterleaveLower(Doubles(), front, back),
            hn::InterleaveUpper(Doubles(), front, back)};
  } else {
    return load(all, first);
  }
}

template <class T>
Vec2<Pack> load_unsorted(const Vec2<T>& one, std::size_t first) {
  return load(one, first);
}

template <class T>
void store_unsorted(const Hits& answer, std::uint8_t* hits) {
  if constexpr (lane_count == 4) {
    // The four shifted copies do not overlap, and take bits 0 to 3 to bits 0, 16, 8 and 24.
    constexpr std::uint32_t shifts = 1U | 1U << 15U | 1U << 6U | 1U << 21U;
    const std::uint32_t bytes = (bits_of(answer.hit) * shifts) & 0x01010101U;
    std::memcpy(hits, &bytes, sizeof bytes);
  } else {
    store<T>(answer, hits);
  }
}

/// As `fill`, but only while a prefilter decides every lane. Returns where it stopped. Out of line,
/// with no call in it, it keeps its numbers in registers.
template <class Call, class Result, class... Inputs>
PLUMBLINE_FLATTEN PLUMBLINE_NOINLINE std::size_t fill_by_prefilter(std::size_t first,
                                                                   std::size_t end,
                                                                   std::span<Result> results,
                                                                   Inputs... inputs) {
  for (; first < end; first += lane_count) {
    auto answer = Filter<typename Call::Kernel>::prefilter(load_unsorted(inputs, first)...);
    if (!all(answer.sure)) {
      break;
    }
    store_unsorted<typename Call::Scalar>(answer, &results[first]);
  }
  return first;
}

/// Hard input comes in runs, so this many go without a prefilter after one has failed.
inline constexpr std::size_t hard_run = 32 * lane_count;

/// Fills whole vectors' worth of `results`, and says how many that is.
template <class Call, class Result, class... Inputs>
PLUMBLINE_FLATTEN std::size_t loop(std::span<Result> results, Inputs... inputs) {
  const std::size_t end = results.size() - results.size() % lane_count;
  if constexpr (requires { &Filter<typename Call::Kernel>::prefilter; }) {
    for (std::size_t first = 0; first < end; first += hard_run) {
      first = fill_by_prefilter<Call>(first, end, results, inputs...);
      fill<Call>(first, std::min(first + hard_run, end), results, inputs...);
    }
  } else {
    fill<Call>(0, end, results, inputs...);
  }
  return end;
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
