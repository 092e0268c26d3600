#include "check/model/polygon.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "oracle/exact.hpp"

namespace plumbline::check {
namespace {

/// The sign of the turn from `a` through `b` to `c`.
int turn_at(V2 a, V2 b, V2 c) { return sign_of_cross(a, b, a, c); }

/// Whether the edge from `b` to `c` runs back along the one from `a` to `b`, or one has no length.
bool doubles_back(V2 a, V2 b, V2 c) { return dot(b - a, c - b) <= 0 && turn_at(a, b, c) == 0; }

struct PolygonEdge {
  V2 left, right;
  std::size_t place;
};

/// The edges overlap in x.
bool edges_meet(const PolygonEdge& p, const PolygonEdge& q) {
  return std::min(p.left.y, p.right.y) <= std::max(q.left.y, q.right.y) &&
         std::min(q.left.y, q.right.y) <= std::max(p.left.y, p.right.y) &&
         turn_at(p.left, p.right, q.left) * turn_at(p.left, p.right, q.right) <= 0 &&
         turn_at(q.left, q.right, p.left) * turn_at(q.left, q.right, p.right) <= 0;
}

}  // namespace

int sign_of_cross(V2 a, V2 b, V2 c, V2 d) {
  const Number left = (b.x - a.x) * (d.y - c.y);
  const Number right = (b.y - a.y) * (d.x - c.x);

  // Each product has three roundings of 2^-64. A product of doubles cannot underflow here.
  if (std::fabs(left - right) >= 0x1p-60L * (std::fabs(left) + std::fabs(right))) {
    return (left > right ? 1 : 0) - (left < right ? 1 : 0);
  }
  if (a == c && b == d) {
    return 0;
  }
  const auto from = [](Number start, Number end) { return oracle::Exact(end) - start; };
  return (from(a.x, b.x) * from(c.y, d.y) - from(a.y, b.y) * from(c.x, d.x)).sign();
}

bool is_simple_polygon(std::span<const Number> corners) {
  const std::size_t count = corners.size() / 2;
  if (count < 3 || !all_finite(corners)) {
    return false;
  }
  const auto corner = [&](std::size_t i) {
    return V2{corners[i % count * 2], corners[i % count * 2 + 1]};
  };

  std::vector<PolygonEdge> edges;
  edges.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    const V2 a = corner(i);
    const V2 b = corner(i + 1);
    if (doubles_back(a, b, corner(i + 2))) {
      return false;
    }
    edges.push_back(a.x <= b.x ? PolygonEdge{a, b, i} : PolygonEdge{b, a, i});
  }

  std::sort(edges.begin(), edges.end(),
            [](const PolygonEdge& p, const PolygonEdge& q) { return p.left.x < q.left.x; });
  for (auto p = edges.begin(); p != edges.end(); ++p) {
    for (auto q = p + 1; q != edges.end() && q->left.x <= p->right.x; ++q) {
      const std::size_t apart = std::max(p->place, q->place) - std::min(p->place, q->place);
      if (apart != 1 && apart != count - 1 && edges_meet(*p, *q)) {
        return false;
      }
    }
  }
  return true;
}

bool has_simple_polygons(std::span<const Field> fields, const Record& in) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].polygon && !is_simple_polygon(numbers_of(in, i))) {
      return false;
    }
  }
  return true;
}

bool has_whole_rings(std::span<const Field> fields, const Record& record) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].rings) {
      const std::span<const Number> sizes = numbers_of(record, i + 1);
      if (record.slots[i].present != record.slots[i + 1].present ||
          std::any_of(sizes.begin(), sizes.end(), [](Number size) { return size < 0; }) ||
          2 * std::accumulate(sizes.begin(), sizes.end(), 0.0L) != record.slots[i].count) {
        return false;
      }
    }
  }
  return true;
}

std::vector<Number> ring_sizes_without(std::span<const Number> sizes, Number first, Number count) {
  std::vector<Number> left;
  Number start = 0;
  for (const Number size : sizes) {
    const Number taken =
        std::max(0.0L, std::min(start + size, first + count) - std::max(start, first));
    if (taken < size) {
      left.push_back(size - taken);
    }
    start += size;
  }
  return left;
}

}  // namespace plumbline::check
