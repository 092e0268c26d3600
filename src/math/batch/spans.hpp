// An input of a batch call is a span, or one value that stands for every element.
#pragma once

#include <span>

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

}  // namespace plumbline::batch
