// The batch transforms against the single calls, on every instruction set.

#include "tests/math/batch/support.hpp"

namespace plumbline::testing {
namespace {

SCALAR_SUITE(BatchTransform);

/// Every length up to two of the widest vectors and more, which also gives every alignment.
template <class Vector, class Single, class Batch>
void expect_same_bits(const std::vector<Vector>& all, Single single, Batch in_batch) {
  std::vector<Vector> expected(all.size());
  std::transform(all.begin(), all.end(), expected.begin(), single);

  on_each_simd([&] {
    for (std::size_t first = 0; first <= all.size(); ++first) {
      std::vector<Vector> got = expected;
      std::fill(got.data() + first, got.data() + got.size(), Vector{});
      EXPECT_EQ(in_batch(std::span(all).subspan(first), std::span(got).subspan(first)), Kind::ok);
      ASSERT_EQ(record(got).bits(), record(expected).bits());
    }

    std::vector<Vector> in_place = all;
    EXPECT_EQ(in_batch(in_place, in_place), Kind::ok);
    EXPECT_EQ(record(in_place).bits(), record(expected).bits());
    EXPECT_EQ(in_batch(all, std::span(in_place).subspan(1)), Kind::invalid);

    const std::span front = std::span(in_place).first(all.size() - 1);
    const std::span back = std::span(in_place).subspan(1);
    EXPECT_EQ(in_batch(front, back), Kind::invalid);
    EXPECT_EQ(in_batch(back, front), Kind::invalid);
    EXPECT_EQ(record(in_place).bits(), record(expected).bits());
  });
}

TYPED_TEST(BatchTransform, GivesTheBitsOfTheSingleCall) {
  using T = TypeParam;
  Dice<T> dice;
  Mat3<T> flat{};
  Mat4<T> full{};
  for (std::size_t i = 0; i < 16; ++i) {
    flat.rows[i / 4 % 3][i % 3] = dice.number();
    full.rows[i / 4][i % 4] = dice.number();
  }

  std::vector<Vec3<T>> threes{{-0.0, -0.0, -0.0}, {least<T>, 0, 0}, {infinity<T>, 1, 1}};
  std::vector<Vec4<T>> fours{{-0.0, -0.0, -0.0, -0.0}, {least<T>, 0, 0, 0}, {infinity<T>, 1, 1, 1}};
  while (threes.size() < 40) {
    threes.push_back(dice.vec3());
    fours.push_back(dice.vec4());
  }

  expect_same_bits(
      threes, [&](Vec3<T> v) { return transform_2d(flat, v); },
      [&](auto&&... spans) { return batch::transform_2d(flat, spans...); });
  expect_same_bits(
      fours, [&](Vec4<T> v) { return transform_3d(full, v); },
      [&](auto&&... spans) { return batch::transform_3d(full, spans...); });
}

}  // namespace
}  // namespace plumbline::testing
