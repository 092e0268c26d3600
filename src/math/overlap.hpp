// Whether two spans share memory.
#pragma once

#include <functional>
#include <span>

namespace plumbline {

template <class A, class B>
bool overlap(std::span<A> a, std::span<B> b) {
  const std::less<const void*> before;
  return before(a.data(), b.data() + b.size()) && before(b.data(), a.data() + a.size());
}

}  // namespace plumbline
