// The order of a k-DOP's slabs. The math has its own table, which this one is there to check.
#pragma once

#include <vector>

#include "check/model/vectors.hpp"

namespace plumbline::check {

/// The directions of a k-DOP's slabs. Empty unless k is 6, 14, 18 or 26.
inline std::vector<V3> slab_directions(long k) {
  if (k != 6 && k != 14 && k != 18 && k != 26) {
    return {};
  }

  std::vector<V3> directions{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  if (k == 14 || k == 26) {
    directions.insert(directions.end(), {{1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}});
  }
  if (k == 18 || k == 26) {
    directions.insert(directions.end(),
                      {{1, 1, 0}, {1, -1, 0}, {1, 0, 1}, {1, 0, -1}, {0, 1, 1}, {0, 1, -1}});
  }
  return directions;
}

}  // namespace plumbline::check
