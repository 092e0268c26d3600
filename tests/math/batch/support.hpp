// What the tests of the batch calls share.
#pragma once

#include <plumbline/batch.hpp>
#include <random>

#include "math/batch/simd.hpp"
#include "tests/math/support.hpp"

namespace plumbline::testing {

template <class Test>
void on_each_simd(const Test& test) {
  for (const batch::Simd simd : batch::runnable_simd()) {
    SCOPED_TRACE(name_of(simd));
    const batch::ForcedSimd forced(simd);
    test();
  }
}

template <class T>
struct Dice {
  T number() { return static_cast<T>(std::uniform_real_distribution<double>(-1, 1)(engine)); }
  Vec3<T> vec3() { return {number(), number(), number()}; }
  Vec4<T> vec4() { return {number(), number(), number(), number()}; }

  Mat4<T> bone() {
    const Vec3<T> axis = vec3();
    const Quat<T> turn = quat_from_axis_angle(axis, number()).q;
    return affine_compose_3d<T>(vec3(), {1, T(1.25), T(0.8)}, turn);
  }

  std::mt19937_64 engine;
};

}  // namespace plumbline::testing
