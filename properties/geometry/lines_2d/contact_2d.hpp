// How two lines, rays or segments meet in the plane, and the inputs that make that hard.
#pragma once

#include "properties/family.hpp"
#include "properties/geometry/fit.hpp"

namespace plumbline::properties {

inline constexpr InputClass crossing{"crossing", "a crossing"};
inline constexpr InputClass apart{"apart", "a pair that lies apart"};
inline constexpr InputClass shared_endpoint{"shared_endpoint", "a shared endpoint"};
inline constexpr InputClass t_junction{"t_junction", "a T-junction"};
inline constexpr InputClass parallel{"parallel", "a parallel pair"};
inline constexpr InputClass coincident{"coincident", "a coincident pair"};
inline constexpr InputClass overlap{"overlap", "a collinear overlap"};
inline constexpr InputClass end_to_end{"end_to_end", "a collinear pair that touches end to end"};
inline constexpr InputClass collinear_apart{"collinear_apart", "a collinear pair with a gap"};
inline constexpr InputClass zero_length{"zero_length", "a segment of zero length"};

/// `s` and `t` belong to the first shared point along line 1. The last is at `s_end`, if any.
struct Contact {
  InputClass input;
  Kind kind;
  Ratio s{}, t{}, s_end{};
};

/// For rays and segments.
Contact first_contact(const ParametricLine<2>& one, const ParametricLine<2>& two);

Number cross_of(const ParametricLine<2>& one, const ParametricLine<2>& two);

/// For rays and segments.
Margins contact_margins(const ParametricLine<2>& one, const ParametricLine<2>& two, Kind claimed);

Margins line_margins(const ParametricLine<2>& one, const ParametricLine<2>& two, Kind claimed);

/// An overlap starts at the first shared point along line 1, and ends at the last.
Measured spans_overlap(const ParametricLine<2>& one, const ParametricLine<2>& two,
                       const ops::SegmentIntersectionOut<Number>& got, const Precision& precision);

using Intersection = Answer<ops::Intersection2dOut<Expected>>;

Intersection line_intersection(const ParametricLine<2>& one, const ParametricLine<2>& two,
                               const Precision& precision);

/// Both parameters name the same point, and that is the reply's.
template <class Out>
Measured on_both(const ParametricLine<2>& one, const ParametricLine<2>& two, const Out& got,
                 const Precision& precision) {
  Fit fit(precision);
  fit.on_line(one, got.point, got.s);
  fit.on_line(two, got.point, got.t);
  if (is_integer(precision.type())) {
    return fit.residual();
  }

  if (got.s && got.t) {
    fit.add(size_of(one.at(*got.s) - two.at(*got.t)), 0);
  } else if (!got.point && (got.s || got.t)) {
    fit.on_line(got.s ? two : one, got.s ? one.at(*got.s) : two.at(*got.t));
  }
  return fit.residual();
}

using Segments = ops::Segments2dIn<Number>;
using Lines = ops::Lines2dIn<Number>;

/// Pairs of segments. `reaches` is their class as segments.
std::span<const Family<Segments>> segment_families();

/// Pairs of lines. `reaches` is their class as lines.
std::span<const Family<Lines>> line_families();

/// Small integers, or segments that share an endpoint and are called a miss.
bool segments_on_boundary(const Record& in, const Record& got);

/// The same, or a point that is said to miss a segment with which its cross product is a plain 0.
bool segments_are_unrounded(const Segments& in, bool called_a_miss, bool whole);

}  // namespace plumbline::properties
