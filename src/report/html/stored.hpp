// Checks on the measurements that a result stores for its pictures.
#pragma once

#include <cmath>

#include "check/model/errors.hpp"
#include "format/numbers.hpp"
#include "report/html/svg.hpp"

namespace plumbline::report::html {

inline void require(bool condition) {
  if (!condition) {
    throw InputError("a picture's data is malformed");
  }
}

inline Number finite_number(const format::Json& value) {
  const Number x = format::read_number(value, Type::f64);
  require(std::isfinite(x));
  return x;
}

}  // namespace plumbline::report::html
