// Checks a glTF file's JSON before tinygltf sees it, which would take a field of the wrong type as
// absent, and cut a large index to 32 bits.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::rig {

struct BufferFile {
  std::string uri;
  std::size_t bytes;
};

struct CheckedJson {
  /// Without images, materials and all else that skinning does not need.
  std::string text;

  /// The buffers that are not inside the model, in order.
  std::vector<BufferFile> files;
};

/// Throws InputError, with the place in the JSON.
CheckedJson check_json(std::string_view text);

}  // namespace plumbline::rig
