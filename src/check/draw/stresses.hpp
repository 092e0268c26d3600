// A stress is a regime that changes a case of any other regime, so every operation gets them all:
//
//   nudged       moves up to three numbers by up to 4 ulps
//   far          moves the scene away from the origin
//   tiny, huge   scale the scene, or its directions, toward an end of the world
//   subnormal, mixed_scales, extreme, non_finite   the ends of the type; only in the full world
#pragma once

#include <string_view>
#include <vector>

#include "check/draw/draw.hpp"
#include "check/model/scene.hpp"

namespace plumbline::check {

struct Stress {
  std::string_view name;
  void (*apply)(Scene&, Draw&);
};

/// Those that suit the operation's fields, the type and the world.
std::vector<Stress> stresses_for(const Operation& op, Type type, const World& world);

}  // namespace plumbline::check
