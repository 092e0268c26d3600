// The random values that regimes build their cases from.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <vector>

#include "check/model/type.hpp"
#include "check/model/vectors.hpp"

namespace plumbline::check {

/// The smallest feature and the largest coordinate of a scene. It limits lengths only.
struct World {
  Number min = 0;
  Number max = std::numeric_limits<Number>::infinity();

  [[nodiscard]] bool is_full() const { return min == 0; }
};

/// Floating-point scenes are built near size 1, and scaled afterwards.
class Draw {
 public:
  Draw(Type type, World world, std::uint64_t seed);

  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] const World& world() const { return world_; }

  /// From here on, coordinates and factors are integers up to `reach`, and reals are quarters.
  void use_whole_numbers(int reach) { reach_ = reach; }

  /// From `low` to `high`, both included.
  int integer(int low, int high);
  std::size_t index(std::size_t count) { return next() % count; }
  bool one_in(int n) { return integer(1, n) == 1; }
  Number sign() { return one_in(2) ? 1 : -1; }

  template <class X>
  X pick(std::initializer_list<X> options) {
    return options.begin()[index(options.size())];
  }

  template <class Range>
  void shuffle(Range& range) {
    for (std::size_t i = range.size(); i > 1; --i) {
      std::swap(range[i - 1], range[index(i)]);
    }
  }

  /// Uniform, and not rounded to the type.
  Number real(Number low, Number high);

  /// Of either sign, with a size anywhere from 1/4 down to just below the type's epsilon.
  Number slight();

  /// A value of the type with all its digits in use.
  Number coordinate();
  V2 point2() { return {coordinate(), coordinate()}; }
  V3 point3() { return {coordinate(), coordinate(), coordinate()}; }

  /// A value on this case's lattice. Sums of lattice values with small factors are exact.
  Number lattice() { return on_lattice(lattice_bits_); }
  V2 lattice2() { return {lattice(), lattice()}; }
  V3 lattice3() { return {lattice(), lattice(), lattice()}; }

  /// Lattice vectors that are not zero.
  V2 step2();
  V3 step3();

  /// A vector, not zero, with so few digits that a dot product of two is on a lattice as well.
  V3 coarse3();

  /// An integer from -4 to 4.
  Number small() { return integer(-small_reach(), small_reach()); }
  V2 small2() { return {small(), small()}; }
  V3 small3() { return {small(), small(), small()}; }

  /// A small integer that is not zero.
  Number factor() { return sign() * integer(1, small_reach()); }

  /// Plus or minus a coordinate axis.
  V3 axis();

  V3 unit3();
  Q rotation();

  /// `x` as a value of the type, moved by 1 to 4 ulps.
  Number nudged(Number x);

  /// A multiple of a quarter turn, or an angle just beside one.
  Number special_angle();

  /// Of either sign, and as large as the world allows.
  Number huge_angle();

  [[nodiscard]] Number round(Number x) const { return round_to(type_, x); }
  [[nodiscard]] V3 round(V3 v) const { return {round(v.x), round(v.y), round(v.z)}; }
  [[nodiscard]] Q round(Q q) const { return {round(q.x), round(q.y), round(q.z), round(q.w)}; }

 private:
  std::uint64_t next();
  Number on_lattice(int bits);
  [[nodiscard]] int small_reach() const { return reach_ == 0 ? 4 : reach_; }

  Type type_;
  World world_;
  std::uint64_t state_;
  int lattice_bits_;
  int reach_ = 0;
};

}  // namespace plumbline::check
