// What makes an input like those of a real scene.
#pragma once

#include "check/model/scene.hpp"

namespace plumbline::check {

/// Everyday lengths. With a metre for a unit, they are from a centimetre to a kilometre.
inline constexpr Number least_everyday_size = 1e-2;
inline constexpr Number largest_everyday_size = 1e3;

/// How wide the scene is, wherever it lies. 0 if it has no lengths.
Number span_of(const Scene& scene);

/// The factor by which the input's sizes are outside the everyday ones, or 1.
Number oddness_of(const Operation& op, const Record& in);

/// The parts that have shrunk to nothing: zero vectors, lengths, angles and limits, and points that
/// repeat another.
std::size_t collapsed_parts(const Operation& op, const Record& in);

}  // namespace plumbline::check
