// incircle_2d and insphere_3d.

#include "math/kernels/circumspheres.hpp"

#include <plumbline/collision.hpp>

#include "math/convert.hpp"
#include "math/exact/predicates.hpp"

namespace plumbline {

using convert::in_double;
using exact::decide;

template <class T, class>
PLUMBLINE_FLATTEN int incircle_2d(Vec2<T> a, Vec2<T> b, Vec2<T> c, Vec2<T> d) noexcept {
  return decide<kernels::Incircle2d, double>(in_double(a), in_double(b), in_double(c),
                                             in_double(d));
}

template <class T, class, class>
PLUMBLINE_FLATTEN int incircle_2d(Vec2<T> a, Vec2<T> b, Vec2<T> c, Vec2<T> d) noexcept {
  if constexpr (std::numeric_limits<T>::digits <= std::numeric_limits<double>::digits) {
    return incircle_2d(in_double(a), in_double(b), in_double(c), in_double(d));
  } else {
    // The least T has no negative in T, so it takes one bit more than T has.
    exact::FixedStage<8 * sizeof(T) + 1> stage;
    return kernels::Incircle2d::run(stage, a, b, c, d);
  }
}

template <class T, class>
PLUMBLINE_FLATTEN int insphere_3d(Vec3<T> a, Vec3<T> b, Vec3<T> c, Vec3<T> d, Vec3<T> e) noexcept {
  return decide<kernels::Insphere3d, double>(in_double(a), in_double(b), in_double(c), in_double(d),
                                             in_double(e));
}

#define PLUMBLINE_INSTANTIATE(T) \
  template int incircle_2d(Vec2<T>, Vec2<T>, Vec2<T>, Vec2<T>) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)
PLUMBLINE_INSTANTIATE(std::int32_t)
PLUMBLINE_INSTANTIATE(std::int64_t)

template int insphere_3d(Vec3<float>, Vec3<float>, Vec3<float>, Vec3<float>, Vec3<float>) noexcept;
template int insphere_3d(Vec3<double>, Vec3<double>, Vec3<double>, Vec3<double>,
                         Vec3<double>) noexcept;

}  // namespace plumbline
