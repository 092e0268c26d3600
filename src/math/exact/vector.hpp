// Vectors over any stage's numbers. An operation's result type follows from its operands, because
// the plain stage keeps its error bound in the type.
#pragma once

#include <cstddef>

namespace plumbline::exact {

template <class N>
struct V2 {
  N x, y;
};

template <class N>
struct V3 {
  N x, y, z;

  const N& operator[](std::size_t axis) const {
    if (axis == 0) {
      return x;
    }
    return axis == 1 ? y : z;
  }
};

template <class N>
V2(N, N) -> V2<N>;

template <class N>
V3(N, N, N) -> V3<N>;

template <class A, class B>
auto operator+(const V2<A>& a, const V2<B>& b) {
  return V2{a.x + b.x, a.y + b.y};
}

template <class A, class B>
auto operator-(const V2<A>& a, const V2<B>& b) {
  return V2{a.x - b.x, a.y - b.y};
}

template <class A, class B>
auto operator*(const V2<A>& v, const B& factor) {
  return V2{v.x * factor, v.y * factor};
}

template <class A, class B>
auto cross(const V2<A>& a, const V2<B>& b) {
  return a.x * b.y - a.y * b.x;
}

template <class A, class B>
auto operator+(const V3<A>& a, const V3<B>& b) {
  return V3{a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class A, class B>
auto operator-(const V3<A>& a, const V3<B>& b) {
  return V3{a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class A, class B>
auto operator*(const V3<A>& v, const B& factor) {
  return V3{v.x * factor, v.y * factor, v.z * factor};
}

template <class A, class B>
auto dot(const V3<A>& a, const V3<B>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// a . b + c, where the terms may cancel. A stage can overload it with a more careful sum.
template <class N>
auto dot_plus(const V3<N>& a, const V3<N>& b, const N& c) {
  return dot(a, b) + c;
}

template <class A, class B>
auto cross(const V3<A>& a, const V3<B>& b) {
  return V3{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

}  // namespace plumbline::exact
