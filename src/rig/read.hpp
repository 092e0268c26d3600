// Reads a .gltf or .glb file, and validates all that it takes from it.
//
// Images, materials and scenes are never read, so errors in them go unreported, and extensions for
// them are accepted. Any other required extension, such as Draco or meshopt, is refused.
#pragma once

#include <filesystem>
#include <string_view>

#include "rig/model.hpp"

namespace plumbline::rig {

/// Throws InputError, with the path, the part of the model and the cause.
Model read_model(const std::string& path);

/// Buffer files must be inside `folder`. Throws InputError.
Model parse_model(std::string_view bytes, const std::optional<std::filesystem::path>& folder = {});

}  // namespace plumbline::rig
