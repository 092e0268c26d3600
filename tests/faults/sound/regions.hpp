// A triangulation by ear clipping, and booleans by upright slabs.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <plumbline/sdk.hpp>
#include <vector>

namespace plumbline::sound {
namespace regions {

/// The sign of a turn. Where the plain determinant is in doubt, its six products are summed with
/// no loss: one wrong sign can make ear clipping cover a whole bay.
template <class T>
int turn(Vec2<T> a, Vec2<T> b, Vec2<T> c) {
  const T left = (b.x - a.x) * (c.y - a.y);
  const T right = (b.y - a.y) * (c.x - a.x);
  T leading = left - right;
  if (std::fabs(leading) <
      2 * std::numeric_limits<T>::epsilon() * (std::fabs(left) + std::fabs(right))) {
    // In double, where no product of two floats underflows.
    std::array<double, 12> parts{};
    std::size_t count = 0;
    for (const auto& [x, y] : std::array<std::array<double, 2>, 6>{
             {{a.x, b.y}, {-a.y, b.x}, {b.x, c.y}, {-b.y, c.x}, {c.x, a.y}, {-c.y, a.x}}}) {
      for (double carry : {std::fma(x, y, -(x * y)), x * y}) {
        for (std::size_t i = 0; i < count; ++i) {
          const double sum = carry + parts[i];
          const double taken = sum - carry;
          parts[i] = (carry - (sum - taken)) + (parts[i] - taken);
          carry = sum;
        }
        parts[count++] = carry;
      }
    }
    leading = 0;
    for (const double part : parts) {
      leading = part == 0 ? leading : (part > 0 ? 1 : -1);
    }
  }
  return (leading > 0 ? 1 : 0) - (leading < 0 ? 1 : 0);
}

template <class T>
class EarClipper {
 public:
  explicit EarClipper(const ops::PolygonWithHolesIn<T>& in) {
    add_ring(in.polygon, 1);
    for (const auto& hole : in.holes.value_or(ops::Rings<T>())) {
      add_ring(hole, -1);
    }
  }

  std::vector<std::array<int, 3>> triangles() {
    if (any_touch()) {
      decline("rings touch");
      return {};
    }
    while (rings_.size() > 1 && add_bridge()) {
    }

    std::vector<std::array<int, 3>> ears;
    Ring& ring = rings_.front();
    for (std::size_t i = 0, misses = 0; ring.size() > 2 && misses < ring.size();) {
      ++misses;
      i = (i + 1) % ring.size();
      const std::array ear{before(ring, i), ring[i], after(ring, i)};
      if (is_ear(ear)) {
        if (is_worth_drawing(ear)) {
          ears.push_back({ear[0].index, ear[1].index, ear[2].index});
        }
        ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
        misses = 0;
      }
    }
    return ears;
  }

 private:
  struct Corner : Vec2<T> {
    int index;
  };
  using Ring = std::vector<Corner>;

  static bool same(Corner p, Corner q) { return p.x == q.x && p.y == q.y; }
  static Corner after(const Ring& ring, std::size_t i) { return ring[(i + 1) % ring.size()]; }
  static Corner before(const Ring& ring, std::size_t i) { return after(ring, i + ring.size() - 2); }

  static bool is_between(Corner p, Corner a, Corner b) {
    return std::min(a.x, b.x) <= p.x && p.x <= std::max(a.x, b.x) && std::min(a.y, b.y) <= p.y &&
           p.y <= std::max(a.y, b.y) && turn<T>(a, b, p) == 0;
  }

  /// Many triangulators drop a triangle whose area rounds to zero.
  static bool is_worth_drawing(const std::array<Corner, 3>& ear) {
    const auto [a, b, c] = ear;
    return (b.x - a.x) * (c.y - a.y) != (b.y - a.y) * (c.x - a.x);
  }

  void add_ring(const std::vector<Vec2<T>>& points, int sense) {
    Ring ring;
    for (const Vec2<T> point : points) {
      ring.push_back({point, corners_++});
    }
    ring.erase(std::unique(ring.begin(), ring.end(), same), ring.end());
    if (same(ring.front(), ring.back())) {
      ring.pop_back();
    }

    std::rotate(
        ring.begin(),
        std::min_element(ring.begin(), ring.end(),
                         [](Corner p, Corner q) { return p.x < q.x || (p.x == q.x && p.y < q.y); }),
        ring.end());
    if (turn<T>(ring.back(), ring[0], ring[1]) != sense) {
      std::reverse(ring.begin(), ring.end());
    }
    rings_.push_back(ring);
  }

  template <class Test>
  [[nodiscard]] bool any_edge(const Test& test) const {
    for (const Ring& ring : rings_) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        if (test(ring[i], after(ring, i))) {
          return true;
        }
      }
    }
    return false;
  }

  [[nodiscard]] bool any_touch() const {
    return rings_.size() > 1 && any_edge([&](Corner p, Corner) {
             return any_edge([&](Corner a, Corner b) {
               return p.index != a.index && p.index != b.index && is_between(p, a, b);
             });
           });
  }

  /// Whether the way from a corner to `to` starts on the inner side.
  static bool leads_inward(const Ring& ring, std::size_t i, Corner to) {
    const bool left_of_first = turn<T>(before(ring, i), ring[i], to) > 0;
    const bool left_of_second = turn<T>(ring[i], after(ring, i), to) > 0;
    return turn<T>(before(ring, i), ring[i], after(ring, i)) > 0 ? left_of_first && left_of_second
                                                                 : left_of_first || left_of_second;
  }

  [[nodiscard]] bool is_blocked(Corner p, Corner q) const {
    return any_edge([&](Corner a, Corner b) {
      return (!same(a, p) && !same(a, q) && is_between(a, p, q)) ||
             (turn<T>(p, q, a) * turn<T>(p, q, b) < 0 && turn<T>(a, b, p) * turn<T>(a, b, q) < 0);
    });
  }

  /// Joins some hole to the outline, by a way there and back.
  bool add_bridge() {
    Ring& outline = rings_.front();
    for (auto hole = rings_.begin() + 1; hole != rings_.end(); ++hole) {
      for (std::size_t pair = 0; pair < outline.size() * hole->size(); ++pair) {
        const std::size_t i = pair / hole->size();
        const std::size_t j = pair % hole->size();
        if (leads_inward(outline, i, (*hole)[j]) && !is_blocked(outline[i], (*hole)[j])) {
          std::rotate(hole->begin(), hole->begin() + static_cast<std::ptrdiff_t>(j), hole->end());
          hole->insert(hole->end(), {hole->front(), outline[i]});
          outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(i) + 1, hole->begin(),
                         hole->end());
          rings_.erase(hole);
          return true;
        }
      }
    }
    return false;
  }

  [[nodiscard]] bool is_ear(const std::array<Corner, 3>& ear) const {
    const Corner a = ear[0], b = ear[1], c = ear[2];
    return turn<T>(a, b, c) > 0 && !any_edge([&](Corner p, Corner) {
             return !same(p, a) && !same(p, b) && !same(p, c) && turn<T>(a, b, p) >= 0 &&
                    turn<T>(b, c, p) >= 0 && turn<T>(c, a, p) >= 0;
           });
  }

  std::vector<Ring> rings_;
  int corners_ = 0;
};

template <class T>
struct SlabEdge {
  Vec2<T> left, right;
  std::size_t polygon;

  [[nodiscard]] T at(T x) const {
    return left.y + (x - left.x) / (right.x - left.x) * (right.y - left.y);
  }
};

/// The x of every corner and crossing, in order.
template <class T>
std::vector<T> slab_borders(const std::vector<SlabEdge<T>>& edges) {
  std::vector<T> borders;
  for (const SlabEdge<T>& e : edges) {
    borders.insert(borders.end(), {e.left.x, e.right.x});
    for (const SlabEdge<T>& f : edges) {
      const T from = std::max(e.left.x, f.left.x);
      const T to = std::min(e.right.x, f.right.x);
      const T first = e.at(from) - f.at(from);
      const T last = e.at(to) - f.at(to);
      if (from < to && first < 0 && last > 0) {
        borders.push_back(from + first / (first - last) * (to - from));
      }
    }
  }
  std::sort(borders.begin(), borders.end());
  borders.erase(std::unique(borders.begin(), borders.end()), borders.end());
  return borders;
}

/// The pairs of edges that have the result between them in one slab.
template <class T>
std::vector<std::array<std::size_t, 2>> bands_in(const std::vector<SlabEdge<T>>& edges, T from,
                                                 T to, int operation) {
  std::vector<std::pair<T, std::size_t>> order;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (edges[i].left.x <= from && to <= edges[i].right.x) {
      order.emplace_back(edges[i].at(from) + edges[i].at(to), i);
    }
  }
  std::sort(order.begin(), order.end());

  std::vector<std::array<std::size_t, 2>> bands;
  std::array<bool, 2> in{};
  for (std::size_t i = 0; i + 1 < order.size(); ++i) {
    bool& toggled = in[edges[order[i].second].polygon];
    toggled = !toggled;
    if (operation == 1 ? in[0] || in[1] : in[0] && in[1] == (operation == 0)) {
      bands.push_back({order[i].second, order[i + 1].second});
    }
  }
  return bands;
}

/// A trapezoid for each run of slabs with the same band. A wrong order of two edges spoils only
/// the sliver between them, so nothing here needs to be exact.
template <class T>
ops::Rings<T> by_slabs(const ops::PolygonBooleanIn<T>& in) {
  std::vector<SlabEdge<T>> edges;
  for (const auto* ring : {&in.a, &in.b}) {
    for (std::size_t i = 0; i < ring->size(); ++i) {
      const Vec2<T> p = (*ring)[i];
      const Vec2<T> q = (*ring)[(i + 1) % ring->size()];
      if (p.x != q.x) {
        edges.push_back({p.x < q.x ? p : q, p.x < q.x ? q : p, ring == &in.a ? 0U : 1U});
      }
    }
  }

  ops::Rings<T> rings;
  std::map<std::array<std::size_t, 2>, std::size_t> open;
  const std::vector<T> borders = slab_borders(edges);
  for (std::size_t i = 1; i < borders.size(); ++i) {
    const T from = borders[i - 1];
    const T to = borders[i];
    for (const auto& band : bands_in(edges, from, to, in.operation)) {
      const SlabEdge<T>& lower = edges[band[0]];
      const SlabEdge<T>& upper = edges[band[1]];
      if (open.count(band) == 0 || rings[open[band]].back().x != from) {
        open[band] = rings.size();
        rings.push_back({{from, upper.at(from)}, {from, lower.at(from)}, {}, {}});
      }
      rings[open[band]][2] = {to, lower.at(to)};
      rings[open[band]][3] = {to, upper.at(to)};
    }
  }
  return rings;
}

}  // namespace regions

template <class T>
void bind_regions(Bindings& subject) {
  subject.bind<ops::TriangulatePolygon2d, T>(
      [](const auto& in) { return regions::EarClipper<T>(in).triangles(); });
  subject.bind<ops::PolygonBoolean2d, T>(regions::by_slabs<T>);
}

}  // namespace plumbline::sound
