// A predicate says the same of floats and of the doubles that hold them. So widening the floats
// lets one compiled kernel serve both types.
#pragma once

#include <plumbline/types.hpp>

namespace plumbline::kernels {

template <class T>
Vec2<double> in_double(const Vec2<T>& v) {
  return {static_cast<double>(v.x), static_cast<double>(v.y)};
}

template <class T>
Vec3<double> in_double(const Vec3<T>& v) {
  return {v.x, v.y, v.z};
}

}  // namespace plumbline::kernels
