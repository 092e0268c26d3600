// Private: the names of kinds and types in files, each in the order of its enumeration. C++17.
#pragma once

#include <iterator>
#include <plumbline/types.hpp>
#include <string_view>

namespace plumbline::ops {

inline constexpr std::string_view kind_names[]{
    "invalid",       "out_of_range", "ok",        "none",       "point",       "overlap",
    "line",          "plane",        "parallel",  "coincident", "degenerate",  "skew",
    "intersecting",  "bounded",      "unbounded", "empty",      "at_infinity", "singular",
    "bad_hierarchy", "collapsed",    "reached",   "too_far",    "too_close",   "not_converged",
    "coplanar",      "hit",          "sheared",   "inside",     "outside",     "boundary",
    "one",           "two",          "all",       "apart",      "touching"};
static_assert(std::size(kind_names) == static_cast<std::size_t>(Kind::touching) + 1);

inline constexpr std::string_view type_names[]{"f32", "f64", "i32", "i64"};

}  // namespace plumbline::ops
