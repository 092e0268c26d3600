// The least and the greatest value of a term, on one path and for inputs within a box.
//
// The bound is exact for a polynomial that is linear in each variable, such as a cross product. For
// any other it is safe, but may be too wide, and the proved range is then too low.
#pragma once

#include "prove/solver/path_condition.hpp"

namespace plumbline::prove {

/// An interval for each input.
using Box = std::vector<Interval>;

/// Bounds polynomials from the intervals of their variables alone, with a cache, since many paths
/// ask for the same bounds.
class BernsteinBounds {
 public:
  /// `ranges` are those of the term's `powers`. Empty if the polynomial has too many variables.
  std::optional<Interval> bound(const Term& term, const Box& ranges);

  /// A count of the arithmetic that has been done with it, and with the Bounds that use it.
  std::uint64_t work = 0;

 private:
  std::map<std::pair<std::uint32_t, std::vector<Int>>, Interval> known_;
};

/// Each bound holds for every input in the box that takes the path. It keeps references to its
/// arguments.
class Bounds {
 public:
  /// `quick` follows only the way in which a term was computed. `sharp` uses its polynomial too.
  enum class Effort : bool { quick, sharp };

  Bounds(const Algebra& algebra, const Box& box, const PathCondition& condition,
         BernsteinBounds& bernstein, Effort effort)
      : algebra_(algebra),
        box_(box),
        condition_(condition),
        bernstein_(bernstein),
        effort_(effort) {}

  Interval of(const Expr& value);

  /// Whether the terms that were asked for have shown that no such input exists.
  [[nodiscard]] bool is_empty() const { return is_empty_; }

 private:
  Interval as_computed(const Term& term);
  Interval as_polynomial(const Term& term);

  const Algebra& algebra_;
  const Box& box_;
  const PathCondition& condition_;
  BernsteinBounds& bernstein_;
  Effort effort_;
  std::unordered_map<const Term*, Interval> known_;
  bool is_empty_ = false;
};

}  // namespace plumbline::prove
