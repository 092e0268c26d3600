// The SIMD kernel for a point in a short ring. The lanes are four edges, and no branch depends on
// a coordinate.

namespace plumbline::simd::PLUMBLINE_TARGET {

/// Counts the edges that a ray from a point toward +x crosses, by the rule of point_in_polygon.cpp.
/// If the point is surely on one side of every edge's line, then it is on no edge and all is
/// finite.
class RayParity {
 public:
  /// A difference from a coordinate that is zero or above 2^-900 is no subnormal, which a processor
  /// might flush. The sign test allows for products that underflow, but not for their factors.
  template <class T>
  explicit RayParity(Vec2<T> p) : p_{splat(p.x), splat(p.y)} {
    RangeScan<900> range{splat(1), splat(1)};
    range.add(to_lanes(p).x);
    sure_ = range.within();
  }

  void add(const Vec2<Pack>& from, const Vec2<Pack>& to, Mask counted) {
    using Unpaired = Stage<float, 2>;
    auto side = orientation(Unpaired::lift(from), Unpaired::lift(to), Unpaired::lift(p_));
    const Mask ends_above = below(p_.y, to.y);
    const Mask straddles = below(p_.y, from.y) ^ ends_above;
    odd_ ^= counted & straddles & (below(side.high, splat(0)) ^ ends_above);
    sure_ &= surely_nonzero_unguarded(side);
  }

  [[nodiscard]] bool sure() const { return all(sure_); }
  [[nodiscard]] unsigned crossings() const {
    return static_cast<unsigned>(std::popcount(static_cast<unsigned>(bits_of(odd_))));
  }

 private:
  Vec2<Pack> p_;
  Mask sure_{};
  Mask odd_{};
};

/// Four corners in a row, with the middle two exchanged, which takes the fewest shuffles.
template <class T>
Vec2<Pack> four_corners(const Vec2<T>* first) {
  Numbers<T> front;
  Numbers<T> back;
  std::memcpy(&front, first, sizeof front);
  std::memcpy(&back, first + 2, sizeof back);
  return {__builtin_shufflevector(widened(front), widened(back), 0, 4, 2, 6),
          __builtin_shufflevector(widened(front), widened(back), 1, 5, 3, 7)};
}

template <class T>
Vec2<Pack> four_corners(const Vec2<T>& a, const Vec2<T>& b, const Vec2<T>& c, const Vec2<T>& d) {
  return {widened(Numbers<T>{a.x, b.x, c.x, d.x}), widened(Numbers<T>{a.y, b.y, c.y, d.y})};
}

/// For three corners or more. `inside` or `outside`, or else `invalid` for a doubt.
template <class T>
PLUMBLINE_FLATTEN Kind locate_in_ring(const Vec2<T>* ring, std::size_t size, Vec2<T> p) {
  RayParity ray(p);
  std::size_t first = 0;
  for (; first + 4 < size; first += 4) {
    ray.add(four_corners(ring + first), four_corners(ring + first + 1), everywhere());
  }

  // The last four edges go on round the ring, where they have been counted before.
  const auto at = [=](std::size_t i) -> auto& {
    return ring[first + i < size ? first + i : first + i - size];
  };
  ray.add(four_corners(at(0), at(1), at(2), at(3)), four_corners(at(1), at(2), at(3), at(4)),
          Mask{0, 1, 2, 3} < static_cast<std::int64_t>(size - first));

  static constexpr std::array kinds{Kind::outside, Kind::inside};
  return ray.sure() ? kinds[ray.crossings() % 2] : Kind::invalid;
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
