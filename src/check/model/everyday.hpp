// How far an input is from those of an everyday scene. Findings are ranked by this, and the
// shrinker prefers everyday examples.
#pragma once

#include "check/model/scene.hpp"

namespace plumbline::check {

/// Everyday lengths. With a metre for a unit, they are from 8 mm to a kilometre.
inline constexpr Number least_everyday_size = 0x1p-7;
inline constexpr Number largest_everyday_size = 0x1p10;

/// How wide the scene is, wherever it lies. 0 if it has no lengths.
Number span_of(const Scene& scene);

/// The factor by which the input's sizes are outside the everyday ones, or 1.
Number extremeness_of(const Operation& op, const Record& in);

/// The parts that have shrunk to nothing: zero vectors, rows, lengths, angles, limits and counts,
/// and points that repeat another.
std::size_t collapsed_parts(const Operation& op, const Record& in);

}  // namespace plumbline::check
