// The rules of a limited world, which bind drawn, mutated and shrunk cases alike.
//
// A world limits the size of the scene, of each shape in it, and of directions, scales and
// matrices. Angles, weights and parameters still come within an ulp of their special values, but
// keep to their fields' ranges, and none lies between 0 and epsilon squared.
#pragma once

#include <optional>

#include "check/draw/draw.hpp"
#include "check/model/scene.hpp"

namespace plumbline::check {

/// Scales by powers of two, so that a degeneracy stays exact. The largest coordinate comes first.
void fit_into_world(const Operation& op, Type type, const World& world, Scene& scene);

/// How many of a limited world's rules an input breaks.
int rules_broken(const Operation& op, Type type, const World& world, const Record& in);

}  // namespace plumbline::check
