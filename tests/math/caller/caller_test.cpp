// What a caller may rely on: no allocation, and results that its own flags cannot change.
#include "tests/math/caller/caller.hpp"

#include <cstdlib>
#include <new>

#include "tests/math/support.hpp"

namespace {

long allocations = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(std::max<std::size_t>(size, 1));
}

[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) {
    return memory;
  }
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }

// AddressSanitizer's array forms do not call the ones above.
void* operator new[](std::size_t size) { return operator new(size); }
void* operator new[](std::size_t size, const std::nothrow_t& tag) noexcept {
  return operator new(size, tag);
}
void operator delete[](void* memory) noexcept { operator delete(memory); }
void operator delete[](void* memory, std::size_t) noexcept { operator delete(memory); }

namespace plumbline::testing {
namespace {

SCALAR_SUITE(Caller);

/// By turns ordinary numbers, a small grid, and the whole range, which takes the last stage.
template <class T>
Arguments<T> draw(Random& random, int turn) {
  Arguments<T> x{};
  for (T& number : x) {
    const int exponent = random.between(std::ilogb(least<T>), std::ilogb(largest<T>));
    const double choices[] = {random.real(), 1.0 * random.between(-2, 2),
                              std::ldexp(random.real(), exponent)};
    number = static_cast<T>(choices[turn % 3]);
  }
  return x;
}

TYPED_TEST(Caller, OnlyTheCornerFunctionsAllocate) {
  using T = TypeParam;
  Random random;
  for (int i = 0; i < 150; ++i) {
    Record out;
    out.kinds.reserve(100);
    out.numbers.reserve(1000);

    const long before = allocations;
    strict::call_everything(draw<T>(random, i), out);
    ASSERT_EQ(allocations - before, 0) << "case " << i;
  }

  const long before = allocations;
  EXPECT_EQ(kdop_corners(std::array<T, 3>{}, std::array<T, 3>{}).kind, Kind::bounded);
  EXPECT_GT(allocations, before) << "the counter sees nothing";
}

TYPED_TEST(Caller, NoBatchCallAllocates) {
  using T = TypeParam;
  constexpr std::size_t size = 21;
  std::array<std::array<Vec2<T>, size>, 4> flat{};
  std::array<std::array<Vec3<T>, size>, 4> space{};
  std::array<std::array<Plane<T>, size>, 4> planes{};
  Random random;
  for (std::size_t i = 0; i < 4 * size; ++i) {
    const Arguments<T> x = draw<T>(random, static_cast<int>(i / 4));
    flat[i % 4][i / 4] = {x[0], x[1]};
    space[i % 4][i / 4] = {x[0], x[1], x[2]};
    planes[i % 4][i / 4] = {{x[0], x[1], x[2]}, x[3]};
  }

  std::array<std::uint8_t, size> hits{};
  std::array<SegmentIntersection<T>, size> shared{};
  std::array<Intersection2d<T>, size> crossings{};
  std::array<PointResult<Vec3<T>>, size> corners{};
  std::array<ClosestPoints<T>, size> closest{};

  const long before = allocations;
  const std::array kinds{
      batch::segment_test_2d(flat[0], flat[1], flat[2], flat[3], hits),
      batch::segment_test_2d(flat[0][0], flat[1][0], flat[2], flat[3], hits),
      batch::segment_intersect_2d(flat[0], flat[1], flat[2], flat[3], shared),
      batch::line_intersect_2d(flat[0], flat[1], flat[2], flat[3], crossings),
      batch::three_planes(planes[0], planes[1], planes[2], corners),
      batch::line_closest_3d(space[0], space[1], space[2], space[3], closest),
      batch::segment_closest_3d(space[0], space[1], space[2], space[3], closest)};
  EXPECT_EQ(allocations, before);
  EXPECT_EQ(std::count(kinds.begin(), kinds.end(), Kind::ok), std::ssize(kinds));
}

TYPED_TEST(Caller, NoMeshCallAllocates) {
  using T = TypeParam;
  constexpr std::size_t size = 21;
  std::array<Vec3<T>, size> points{};
  std::array<Vec4<T>, size> tangents{};
  std::array<T, size> weights{};
  Random random;
  for (std::size_t i = 0; i < size; ++i) {
    const Arguments<T> x = draw<T>(random, static_cast<int>(i));
    points[i] = {x[0], x[1], x[2]};
    tangents[i] = {x[3], x[4], x[5], 1};
    weights[i] = std::fabs(x[6]);
  }
  const std::array<int, size> joints{};
  const std::array palette{affine_compose_3d<T>({1, 2, 3}, {4, 5, 6}, {0, 0, 0, 1})};
  std::array<SkinnedVertex<T>, size> skinned{};

  const long before = allocations;
  const std::array kinds{
      batch::skin_vertex(points, points, tangents, joints, weights, palette, palette[0], skinned),
      batch::transform_2d(Mat3<T>{}, points, points),
      batch::transform_3d(palette[0], tangents, tangents)};
  EXPECT_EQ(allocations, before);
  EXPECT_EQ(std::count(kinds.begin(), kinds.end(), Kind::ok), std::ssize(kinds));
}

template <class T>
void call_integer_versions() {
  constexpr T l = std::numeric_limits<T>::min();
  constexpr T h = std::numeric_limits<T>::max();

  const long before = allocations;
  const int turn = orient_2d<T>({l, l}, {h, l}, {l, h});
  const int side = orient_3d<T>({l, l, l}, {h, h, l}, {l, h, h}, {h, l, h});
  const bool hit = segment_test_2d<T>({l, l}, {h, h - 7}, {l, h}, {h - 2, l});
  const Kind kind = segment_intersect_2d<T>({l, l}, {h, h - 7}, {l, h}, {h - 2, l}).kind;
  EXPECT_EQ(allocations, before);
  EXPECT_TRUE(turn == 1 && side == 1 && hit && kind == Kind::point);
}

TEST(IntegerCaller, NothingAllocates) {
  call_integer_versions<std::int32_t>();
  call_integer_versions<std::int64_t>();
}

TYPED_TEST(Caller, FastMathAndCxx17GetTheSameBits) {
  using T = TypeParam;
  Random random;
  for (int i = 0; i < 150; ++i) {
    const Arguments<T> x = draw<T>(random, i);
    Record right;
    strict::call_everything(x, right);

    for (const auto call :
         {fast_o0::call_everything<T>, fast_o2::call_everything<T>, cxx17::call_everything<T>}) {
      Record got;
      call(x, got);
      ASSERT_EQ(got.kinds, right.kinds) << "case " << i;
      ASSERT_EQ(got.bits(), right.bits()) << "case " << i;
    }
  }
}

TYPED_TEST(Caller, FastMathStillHearsOfNonFiniteInput) {
  using T = TypeParam;
  Random random;
  Record finite;
  strict::call_everything(draw<T>(random, 0), finite);
  ASSERT_FALSE(finite.kinds.empty());

  for (const auto call : {fast_o0::call_everything<T>, fast_o2::call_everything<T>}) {
    for (const T bad : {not_a_number<T>, infinity<T>}) {
      Arguments<T> x = draw<T>(random, 0);
      x[0] = bad;
      Record got;
      call(x, got);
      EXPECT_EQ(got.kinds, std::vector(finite.kinds.size(), Kind::invalid));
    }
  }
}

}  // namespace
}  // namespace plumbline::testing
