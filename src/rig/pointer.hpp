// The JSON pointers of KHR_animation_pointer that move a node or morph its mesh.
#pragma once

#include <optional>
#include <string_view>

#include "rig/model.hpp"

namespace plumbline::rig {

/// What a channel animates. Its indices are not yet checked.
struct Property {
  int node;
  Path path;

  /// Set if it is the weight of one morph target, and not of them all.
  int morph_target = none;
};

/// For /nodes/N/ and then translation, rotation, scale, weights or weights/K. Empty for any other.
std::optional<Property> node_property(std::string_view pointer);

}  // namespace plumbline::rig
