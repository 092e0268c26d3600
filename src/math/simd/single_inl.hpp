// Runs a SIMD kernel on one input.

namespace plumbline::simd::PLUMBLINE_TARGET {

/// The sum turns -0 into +0.
template <class T>
T first_of(Pack x) {
  return (narrowed<T>(x) + Numbers<T>{})[0];
}

template <class T, class Result, std::size_t Count, std::size_t... Index>
void store(const Answer<Count>& answer, Result& result, std::index_sequence<Index...> /*all*/) {
  const auto kind = static_cast<Kind>(answer.kind[0]);
  if constexpr (std::is_same_v<T, float> && sizeof(Result) <= sizeof(Floats) &&
                std::endian::native == std::endian::little) {
    // This result is returned in registers. Stored a field at a time, it would stall that load.
    const Floats all{std::bit_cast<float>(static_cast<std::uint32_t>(kind)),
                     first_of<T>(answer.numbers[Index])...};
    std::memcpy(&result, &all, sizeof result);
  } else {
    result.kind = kind;
    (set_number<Count>(result, Index, first_of<T>(answer.numbers[Index])), ...);
  }
}

template <class T, class Result, std::size_t Count>
void store(const Answer<Count>& answer, Result& result) {
  store<T>(answer, result, std::make_index_sequence<Count>());
}

template <class Kernel, class T, class Result, class... Inputs>
void answer_with(Hints hints, Result& result, const Inputs&... inputs) {
  auto found = Filter<Kernel>::template run<T>(hints, to_lanes(inputs)...);
  if (all(found.sure)) [[likely]] {
    store<T>(found, result);
  } else {
    write_exact_result<Kernel, T>(result, inputs...);
  }
}

/// Out of line, so that other input does not pay for its branches and registers.
template <class Kernel, class T, class Result, class... Inputs>
PLUMBLINE_FLATTEN PLUMBLINE_NOINLINE void answer_special(Hints hints, Result& result,
                                                         const Inputs&... inputs) {
  answer_with<Kernel, T>(hints, result, inputs...);
}

template <class Kernel, class T, class Result, class... Inputs>
PLUMBLINE_FLATTEN void answer(Result& result, const Inputs&... inputs) {
  Hints hints = Filter<Kernel>::guess(to_lanes(inputs)...);
  if (hints.on_grid || hints.aligned) {
    answer_special<Kernel, T>(hints, result, inputs...);
  } else {
    answer_with<Kernel, T>({}, result, inputs...);
  }
}

/// For the tests, which hold the SIMD filter to the input that it is meant for.
template <class Kernel, class T, class... Inputs>
bool is_sure(const Inputs&... inputs) {
  const Hints hints = Filter<Kernel>::guess(to_lanes(inputs)...);
  return all(Filter<Kernel>::template run<T>(hints, to_lanes(inputs)...).sure);
}

/// Here the lanes are the four endpoints, each against the other segment.
template <class T>
PLUMBLINE_FLATTEN bool segment_test(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) noexcept {
  const Pack x = widened(Numbers<T>{p1.x, p2.x, q1.x, q2.x});
  const Pack y = widened(Numbers<T>{p1.y, p2.y, q1.y, q2.y});
  Vec2<Pack> from{picked<2, 2, 0, 0>(x), picked<2, 2, 0, 0>(y)};
  Vec2<Pack> to{picked<3, 3, 1, 1>(x), picked<3, 3, 1, 1>(y)};

  using Unpaired = Stage<float, 2>;
  auto end = Unpaired::lift(Vec2<Pack>{x, y});
  const auto way_to = [&end](const Vec2<Pack>& point) {
    auto way = Unpaired::lift(point) - end;
    if constexpr (std::is_same_v<T, double>) {
      way.x.magnitude += splat(exact::least_difference);
      way.y.magnitude += splat(exact::least_difference);
    }
    return way;
  };
  auto side = cross(way_to(from), way_to(to));
  if (all(surely_nonzero_unguarded(side))) [[likely]] {
    // Looked up, not branched on: no predictor can guess these signs.
    constexpr unsigned both_straddle = 1U << 0b0101 | 1U << 0b0110 | 1U << 0b1001 | 1U << 0b1010;
    return (both_straddle >> bits_of(below(side.high, splat(0))) & 1U) != 0;
  }

  const Mask shared = ((x == from.x) & (y == from.y)) | ((x == to.x) & (y == to.y));
  if (any(shared) && all(at_most(side.magnitude, splat(DBL_MAX)))) {
    return true;
  }
  return exact_result<kernels::SegmentTest2d, T>(p1, p2, q1, q2);
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
