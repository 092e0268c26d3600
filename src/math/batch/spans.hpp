// An input of a batch call is a span, or one value that stands for every element.
#pragma once

#include <array>
#include <plumbline/types.hpp>
#include <span>

#include "math/subnormals.hpp"

namespace plumbline::batch {

template <class X>
const X& element(std::span<const X> all, std::size_t i) {
  return all[i];
}

template <class X>
const X& element(const X& one, std::size_t /*i*/) {
  return one;
}

template <class X>
bool has_size(std::span<const X> all, std::size_t size) {
  return all.size() == size;
}

template <class X>
bool has_size(const X& /*one*/, std::size_t /*size*/) {
  return true;
}

/// Fills whole vectors' worth of the results, and says how many that is.
template <class Result, class... Inputs>
using VectorLoop = std::size_t (*)(std::span<Result>, Inputs...);

/// `SingleCall` takes what `in_vectors` leaves, which is all if that is null.
template <auto SingleCall, class Loop, class Result, class... Inputs>
Kind fill_each(Loop in_vectors, std::span<Result> results, Inputs... inputs) {
  const std::size_t done = in_vectors != nullptr ? in_vectors(results, inputs...) : 0;
  for (std::size_t i = done; i < results.size(); ++i) {
    results[i] = SingleCall(element(inputs, i)...);
  }
  return Kind::ok;
}

/// A whole batch call. The remainder keeps subnormals too, or a result would depend on its place.
template <auto SingleCall, class Loop, class Result, class... Inputs>
Kind fill_all(Loop in_vectors, std::span<Result> results, Inputs... inputs) {
  if (!(has_size(inputs, results.size()) && ...)) {
    return Kind::invalid;
  }
  return with_subnormals(fill_each<SingleCall, Loop, Result, Inputs...>, in_vectors, results,
                         inputs...);
}

template <class Result, std::size_t Count>
constexpr std::array<Result, Count> all_of_kind(Kind kind) {
  std::array<Result, Count> results{};
  for (Result& result : results) {
    result.kind = kind;
  }
  return results;
}

}  // namespace plumbline::batch
