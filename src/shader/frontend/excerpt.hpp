// Cuts out the part of a user's source that one bound function needs, and rewrites it to run in a
// compute shader.
#pragma once

#include <set>

#include "shader/frontend/signature.hpp"

namespace plumbline::shader {

struct Excerpt {
  /// On the lines that they have in the source.
  Tokens tokens;

  /// The types of the items that it reads from buffers.
  std::set<ValueType> item_types;
};

/// Functions that `bound` does not reach are left out, since they may be of another stage. Each
/// loop gets a limit. Throws RunError.
Excerpt excerpt_for(const Item& bound, std::span<const Item> items, const Source& source);

}  // namespace plumbline::shader
