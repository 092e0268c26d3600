// Reads a glTF file's animations, with the channels of KHR_animation_pointer that move a node or
// morph its mesh.
#pragma once

#include <span>

#include "rig/gltf/accessors.hpp"

namespace plumbline::rig {

/// Adds `animations` and `unfollowed` to a model that has its nodes. `targets` counts the morph
/// targets of each mesh. Throws InputError.
void read_animations(const gltf::Document& document, Accessors& accessors,
                     std::span<const std::size_t> targets, Model& model);

}  // namespace plumbline::rig
