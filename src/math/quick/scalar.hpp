// The quick stage with one lane, in front of the exact stages. It needs a fused multiply-add, so on
// x86 it is compiled for that extension, and runs if the processor has it.
#pragma once

#include "math/exact/stages.hpp"
#include "math/quick/prelude.hpp"

namespace plumbline::quick {

inline bool is_available() {
#if defined(FP_FAST_FMA) || defined(__aarch64__)
  return true;
#elif defined(__x86_64__)
  return static_cast<bool>(__builtin_cpu_supports("fma"));
#else
  return false;
#endif
}

template <class Kernel, class T, class... Inputs>
[[gnu::noinline]] auto by_exact_stages(const Inputs&... inputs) {
  return exact::staged<Kernel, T>(inputs...).result;
}

}  // namespace plumbline::quick

#if defined(__x86_64__) && defined(__clang__)
#pragma clang attribute push(__attribute__((target("fma"))), apply_to = function)
#elif defined(__x86_64__)
#pragma GCC push_options
#pragma GCC target("fma")
#endif

// clang-format off
#define PLUMBLINE_LANES one_lane
#include "math/quick/one_lane_inl.hpp"
#include "math/quick/kernels_inl.hpp"
#undef PLUMBLINE_LANES
// clang-format on

namespace plumbline::quick::one_lane {

template <class Kernel, class T, class... Inputs>
[[gnu::flatten]] auto attempt(const Inputs&... inputs) {
  return Quick<Kernel>::template run<T>(to_lanes(inputs)...);
}

template <class Result, class T, std::size_t... Index>
Result to_result(const Answer<sizeof...(Index)>& answer, std::index_sequence<Index...> /*all*/) {
  Result result{};
  result.kind = static_cast<Kind>(first_of(answer.kind));
  (set_number<sizeof...(Index)>(result, Index,
                                exact::plus_zero(static_cast<T>(first_of(answer.numbers[Index])))),
   ...);
  return result;
}

template <class Kernel, class T, class Result, class... Inputs>
[[gnu::flatten]] Result answer(const Inputs&... inputs) {
  const auto quick = attempt<Kernel, T>(inputs...);
  if (!all(quick.sure)) [[unlikely]] {
    return by_exact_stages<Kernel, T>(inputs...);
  }
  if constexpr (std::is_same_v<Result, bool>) {
    return all(quick.hit);
  } else {
    constexpr std::size_t count = std::tuple_size_v<decltype(quick.numbers)>;
    return to_result<Result, T>(quick, std::make_index_sequence<count>());
  }
}

}  // namespace plumbline::quick::one_lane

#if defined(__x86_64__) && defined(__clang__)
#pragma clang attribute pop
#elif defined(__x86_64__)
#pragma GCC pop_options
#endif

namespace plumbline::quick {

/// The kernel's result, from the cheapest stage that is sure of it.
template <class Kernel, class T, class... Inputs>
auto answer(const Inputs&... inputs) {
  using Result = decltype(by_exact_stages<Kernel, T>(inputs...));
  return is_available() ? one_lane::answer<Kernel, T, Result>(inputs...)
                        : by_exact_stages<Kernel, T>(inputs...);
}

}  // namespace plumbline::quick
