// Loads a model's bytes from a GLB chunk, a data URI or a file. Everything here throws InputError.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace plumbline::rig {

struct Chunks {
  std::string_view json, binary;
};

/// A file that is not GLB is all JSON.
Chunks chunks_of(std::string_view bytes);

class Buffers {
 public:
  /// It reads no file outside `folder`, and none at all without one.
  Buffers(std::string_view binary_chunk, std::optional<std::filesystem::path> folder)
      : binary_chunk_(binary_chunk), folder_(std::move(folder)) {}

  /// The first `length` bytes of buffer `index`. glTF lets the data be longer.
  std::string load(std::size_t index, const std::string& uri, std::size_t length);

 private:
  [[nodiscard]] std::optional<std::filesystem::path> inside_folder(const std::string& name) const;
  std::string read_file(const std::string& uri, std::size_t length);

  std::string_view binary_chunk_;
  std::optional<std::filesystem::path> folder_;
  std::set<std::filesystem::path> read_;
  std::size_t bytes_reread_ = 0;
};

}  // namespace plumbline::rig
