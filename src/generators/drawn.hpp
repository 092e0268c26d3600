// What a case of the public generators is, for our own tests, which choose operations at run time.
#pragma once

#include <plumbline/generators/source.hpp>

#include "check/model/operation.hpp"

namespace plumbline::generators::detail {

struct Drawn {
  SourcePtr source;
  std::size_t regime;
  check::Record in;
};

}  // namespace plumbline::generators::detail
