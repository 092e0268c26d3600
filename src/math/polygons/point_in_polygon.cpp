// Point location counts the edges that a ray from the point toward +x crosses. A corner that is
// level with the ray counts as below it, as if the ray were raised by less than any distance.

#include <algorithm>
#include <array>
#include <bit>
#include <plumbline/polygons.hpp>

#include "math/compiler.hpp"
#include "math/exact/two_lanes.hpp"
#include "math/kernels/turns.hpp"
#include "math/simd/single.hpp"

namespace plumbline {
namespace {

using namespace exact;
using namespace kernels;

/// From this many corners on, a ring is taken in runs, most of which are passed over by their box.
/// Below it, to test every edge costs less than the branches that would pass over some.
constexpr std::size_t long_ring = 256;
constexpr std::size_t run_length = 32;

/// The edges that one word has bits for, with one to spare for the corner before them.
constexpr std::size_t edges_in_word = 62;

template <class T>
using Corners2d = std::span<const Vec2<T>>;

/// Looked up, not branched on: no predictor can guess it.
Kind kind_after(unsigned crossings) {
  static constexpr std::array kinds{Kind::outside, Kind::inside};
  return kinds[crossings % 2];
}

template <class T>
class RayCrossings {
 public:
  explicit RayCrossings(Vec2<T> p) : p_(p), finite_(is_finite_point(p)) {}

  void add_ring(Corners2d<T> ring) {
    const Vec2<T>* from = ring.empty() ? nullptr : &ring.back();
    const bool is_long = ring.size() >= long_ring;
    for (; is_long && ring.size() >= run_length; ring = ring.subspan(run_length)) {
      add_whole_run(*from, ring.template first<run_length>());
      from = &ring[run_length - 1];
    }
    while (!ring.empty()) {
      const Corners2d<T> run = ring.first(std::min(ring.size(), edges_in_word));
      add_edges(*from, run);
      from = &run.back();
      ring = ring.subspan(run.size());
    }
  }

  [[nodiscard]] Kind kind() const {
    if (!finite_) {
      return Kind::invalid;
    }
    if (on_edge_) {
      return Kind::boundary;
    }
    return kind_after(crossings_);
  }

 private:
  /// A sum that is finite has only finite terms. One that is not may only have overflowed.
  static bool is_finite_sum(TwoLanes<T> sum) { return is_finite_point(Vec2<T>{sum[0], sum[1]}); }

  /// A run whose box does not hold the point crosses the ray with its chord's parity.
  void add_whole_run(const Vec2<T>& from, std::span<const Vec2<T>, run_length> run) {
    TwoLanes<T> low = lanes_of(from);
    TwoLanes<T> high = low;
    TwoLanes<T> sum{};
    PLUMBLINE_UNROLL(8)
    for (std::size_t i = 0; i < run_length; i += 4) {
      const TwoLanes<T> a = lanes_of(run[i]);
      const TwoLanes<T> b = lanes_of(run[i + 1]);
      const TwoLanes<T> c = lanes_of(run[i + 2]);
      const TwoLanes<T> d = lanes_of(run[i + 3]);
      low = lesser(low, lesser(lesser(a, b), lesser(c, d)));
      high = greater(high, greater(greater(a, b), greater(c, d)));
      if constexpr (Scalar<T>) {
        sum = sum + ((a + b) + (c + d));
      }
    }

    const bool in_box = low[1] <= p_.y && p_.y <= high[1] && low[0] <= p_.x && p_.x <= high[0];
    if (in_box || !is_finite_sum(sum)) {
      add_edges(from, run);
    } else {
      const bool chord_straddles = (from.y > p_.y) != (run.back().y > p_.y);
      crossings_ += static_cast<unsigned>(chord_straddles) & static_cast<unsigned>(low[0] > p_.x);
    }
  }

  /// The edges that reach the ray's level are first found as bits, since no predictor can guess
  /// them. Bit i is for the edge that ends at run[i].
  void add_edges(const Vec2<T>& from, Corners2d<T> run) {
    // The two halves of the run are read side by side. They share the middle of an odd one.
    const std::size_t second_half = run.size() / 2;
    const TwoLanes<T> ray{p_.y, p_.y};
    TwoLanes<Bits<T>> halves_above{};
    TwoLanes<Bits<T>> halves_below{};
    TwoLanes<T> sum{};
    for (std::size_t i = run.size() - second_half; i-- > 0;) {
      const TwoLanes<T> first = lanes_of(run[i]);
      const TwoLanes<T> second = lanes_of(run[second_half + i]);
      const TwoLanes<T> heights{first[1], second[1]};
      halves_above = with_bit(halves_above, heights, ray);
      halves_below = with_bit(halves_below, ray, heights);
      if constexpr (Scalar<T>) {
        sum = sum + (first + second);
      }
    }
    if (!is_finite_sum(sum)) [[unlikely]] {
      finite_ = finite_ && std::all_of(run.begin(), run.end(), is_finite_point<T>);
    }

    const std::uint64_t above = halves_above[0] | std::uint64_t{halves_above[1]} << second_half;
    const std::uint64_t below = halves_below[0] | std::uint64_t{halves_below[1]} << second_half;
    const std::uint64_t starts_above = 2 * above + static_cast<unsigned>(from.y > p_.y);
    const std::uint64_t starts_below = 2 * below + static_cast<unsigned>(from.y < p_.y);
    const std::uint64_t all = (std::uint64_t{1} << run.size()) - 1;
    std::uint64_t level = all & ~(above & starts_above) & ~(below & starts_below);
    for (; level != 0; level &= level - 1) {
      const auto end = static_cast<std::size_t>(std::countr_zero(level));
      add_level_edge(*(end == 0 ? &from : &run[end - 1]), run[end]);
    }
  }

  /// For an edge whose range of y holds the point's.
  void add_level_edge(Vec2<T> a, Vec2<T> b) {
    const int side = turn_sign(a, b, p_);
    if (side == 0) [[unlikely]] {
      on_edge_ = on_edge_ || (std::min(a.x, b.x) <= p_.x && p_.x <= std::max(a.x, b.x));
    } else {
      const int rise = static_cast<int>(b.y > p_.y) - static_cast<int>(a.y > p_.y);
      crossings_ += static_cast<unsigned>(side == rise);
    }
  }

  Vec2<T> p_;
  bool finite_;
  bool on_edge_ = false;
  unsigned crossings_ = 0;
};

template <class T>
PLUMBLINE_FLATTEN PLUMBLINE_NOINLINE Kind locate(Corners2d<T> polygon, Vec2<T> p,
                                                 std::span<const Corners2d<T>> holes) {
  RayCrossings<T> ray(p);
  for (std::size_t ring = 0; ring <= holes.size(); ++ring) {
    ray.add_ring(ring == 0 ? polygon : holes[ring - 1]);
  }
  return ray.kind();
}

/// `invalid` where the SIMD filter is in doubt, or is not for this ring.
template <Scalar T>
Kind locate_in_short_ring([[maybe_unused]] Corners2d<T> ring, [[maybe_unused]] Vec2<T> p) {
#ifdef PLUMBLINE_SIMD
  if (ring.size() >= 3 && ring.size() < long_ring && simd::is_available()) {
    // Many formats repeat the first corner, and an edge of no length would leave a doubt.
    const bool is_closed = ring.size() > 3 && same(ring.front(), ring.back());
    return simd::single::locate_in_ring(ring.data(), ring.size() - (is_closed ? 1 : 0), p);
  }
#endif
  return Kind::invalid;
}

}  // namespace

template <class T, class>
Kind point_in_polygon_2d(Given<std::span<const Vec2<T>>> polygon, Vec2<T> p,
                         Given<std::span<const std::span<const Vec2<T>>>> holes) noexcept {
  if constexpr (Scalar<T>) {
    if (holes.empty()) {
      if (const Kind kind = locate_in_short_ring(polygon, p); kind != Kind::invalid) [[likely]] {
        return kind;
      }
    }
  }
  return locate(polygon, p, holes);
}

template <class T, class>
Kind point_in_triangle_2d(Vec2<T> p, Vec2<T> a, Vec2<T> b, Vec2<T> c) noexcept {
  const std::array corners{a, b, c};
  return point_in_polygon_2d<T>(corners, p);
}

#define PLUMBLINE_INSTANTIATE(T)                              \
  template Kind point_in_polygon_2d<T>(Corners2d<T>, Vec2<T>, \
                                       std::span<const Corners2d<T>>) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)
PLUMBLINE_INSTANTIATE(std::int32_t)
PLUMBLINE_INSTANTIATE(std::int64_t)

template Kind point_in_triangle_2d(Vec2<float>, Vec2<float>, Vec2<float>, Vec2<float>) noexcept;
template Kind point_in_triangle_2d(Vec2<double>, Vec2<double>, Vec2<double>, Vec2<double>) noexcept;

}  // namespace plumbline
