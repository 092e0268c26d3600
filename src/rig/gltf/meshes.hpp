// Reads the vertices of a glTF mesh. Everything here throws InputError, which calls the part
// `name`.
#pragma once

#include "rig/gltf/accessors.hpp"

namespace plumbline::rig {

/// Checks the indices of its accessors and vertices, whether it is skinned or not.
void check_mesh(const gltf::Document& document, Accessors& accessors, const gltf::Mesh& mesh,
                const std::string& name);

/// A primitive may have fewer than its mesh, and then stays still for the rest.
std::size_t morph_target_count(const gltf::Mesh& mesh);

/// Its mesh must have been checked. One with no positions has no vertices.
Primitive read_primitive(const gltf::Document& document, Accessors& accessors,
                         const gltf::Primitive& source, const std::string& name);

}  // namespace plumbline::rig
