// Makes the calls that take the most stack, on a thread that has only as much as math.hpp names.
// If that is too little, the program crashes. An argument gives another size, in KB.

#include <pthread.h>

#include <array>
#include <cstdlib>
#include <plumbline/math.hpp>
#include <vector>

namespace {

using namespace plumbline;

constexpr std::size_t promised_kilobytes = 384;

/// Numbers this far apart leave only the last stage, at its full width.
constexpr double huge = 0x1p1000;
constexpr double tiny = 0x1p-1000;
constexpr Mat4<double> spread{{{huge, 0, 0, 0}, {0, tiny, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

/// The batch call keeps its bones on the stack while the single call, the deepest of all, runs.
bool skins() {
  constexpr std::size_t count = 8;
  const std::vector<Vec3<double>> positions(count, {tiny, huge, 1});
  const std::vector<Vec3<double>> normals(count, {0, 0, 1});
  const std::vector<Vec4<double>> tangents(count, {1, 0, 0, 1});
  const std::vector<int> joints(count, 0);
  const std::vector<double> weights(count, tiny);

  std::vector<SkinnedVertex<double>> results(count);
  return batch::skin_vertex(positions, normals, tangents, joints, weights, std::array{spread},
                            identity<double, 4>(), results) == Kind::ok &&
         results.front().kind == Kind::ok;
}

bool finds_closest_points() {
  const Vec3<double> a{huge, tiny, 1};
  const Vec3<double> b{1, huge, tiny};
  const Vec3<double> c{tiny, 1, huge};
  return segment_closest_3d(a, b, c, {}).kind == Kind::ok &&
         line_closest_3d(a, b, c, a).kind == Kind::skew;
}

bool meets_round_shapes() {
  const Vec3<double> o{4 * huge, tiny, 1};
  const Vec3<double> d{-1, tiny, tiny};
  const Vec3<double> a{tiny, -huge, 1};
  const Vec3<double> b{1, huge, tiny};
  return ray_capsule_3d(o, d, a, b, huge).kind == Kind::hit &&
         ray_cylinder_3d<double>(o, {-tiny, 0, 0}, a, b, huge).kind == Kind::out_of_range &&
         circle_circle_2d<double>({tiny, 1}, huge, {huge, tiny}, huge).kind == Kind::two;
}

void* make_calls(void* all_right) {
  *static_cast<bool*>(all_right) = skins() && finds_closest_points() && meets_round_shapes() &&
                                   matrix_inverse(spread).kind == Kind::ok &&
                                   affine_decompose_3d(spread).kind == Kind::ok;
  return nullptr;
}

}  // namespace

int main(int argc, char** argv) {
  const std::size_t kilobytes = argc > 1 ? std::strtoul(argv[1], nullptr, 10) : promised_kilobytes;

  // One frame can be larger than the usual guard of one page, and would step over it.
  constexpr std::size_t guard_bytes = 1 << 20;

  pthread_attr_t attributes;
  pthread_t thread;
  bool all_right = false;
  const bool ran = pthread_attr_init(&attributes) == 0 &&
                   pthread_attr_setstacksize(&attributes, kilobytes * 1024) == 0 &&
                   pthread_attr_setguardsize(&attributes, guard_bytes) == 0 &&
                   pthread_create(&thread, &attributes, make_calls, &all_right) == 0 &&
                   pthread_join(thread, nullptr) == 0;
  return ran && all_right ? 0 : 1;
}
