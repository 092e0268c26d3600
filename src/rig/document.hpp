// From the bytes of a .gltf or .glb file to tinygltf's model, with its buffers loaded.
#pragma once

#include <tiny_gltf.h>

#include <filesystem>
#include <optional>
#include <string_view>

namespace plumbline::rig {

/// Reads no file outside `folder`, and none at all without one. Throws InputError.
tinygltf::Model load_document(std::string_view bytes,
                              const std::optional<std::filesystem::path>& folder);

}  // namespace plumbline::rig
