// Lists of rings, such as a polygon's holes, which need not have one length. C++17.
#pragma once

#include <plumbline/ops/fields.hpp>

namespace plumbline::ops {

template <class T>
using Rings = std::vector<std::vector<Vec2<T>>>;

/// Private. Visits rings as two fields: all their corners, and then how many each ring has. Only
/// files show the two as one nested list, so the rest of the tool deals in lists of one width.
template <class T, class Visit>
void visit_rings(Visit& field, std::string_view name, std::optional<Rings<T>>& rings) {
  std::optional<std::vector<Vec2<T>>> corners;
  std::optional<std::vector<int>> sizes;
  if (rings) {
    corners.emplace();
    sizes.emplace();
    for (const auto& ring : *rings) {
      corners->insert(corners->end(), ring.begin(), ring.end());
      sizes->push_back(static_cast<int>(ring.size()));
    }
  }

  field(name, Role::point, corners);
  field("ring_sizes", Role::ring_sizes, sizes);
  if (rings || !corners || !sizes) {
    return;
  }

  // The visitor has filled an empty struct.
  rings.emplace();
  auto next = corners->begin();
  for (const int size : *sizes) {
    const auto first = next;
    next += size < 0 || size > corners->end() - next ? 0 : size;
    rings->emplace_back(first, next);
  }
}

}  // namespace plumbline::ops
