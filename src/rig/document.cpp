#include "rig/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <fstream>
#include <set>

#include "check/errors.hpp"
#include "check/names.hpp"
#include "rig/schema.hpp"

namespace plumbline::rig {
namespace {

namespace fs = std::filesystem;
using check::InputError;

constexpr std::string_view glb_magic = "glTF";
constexpr std::string_view json_tag = "JSON";
constexpr std::string_view binary_tag{"BIN\0", 4};
constexpr std::size_t file_header = 12;
constexpr std::size_t chunk_header = 8;

/// Several buffers may name one file, and each gets a copy.
constexpr std::size_t most_bytes_reread = std::size_t{256} << 20;

struct Chunks {
  std::string_view json, binary;
};

std::size_t word_at(std::string_view bytes, std::size_t offset) {
  std::size_t word = 0;
  for (std::size_t i = 4; i-- > 0;) {
    word = word << 8 | static_cast<unsigned char>(bytes[offset + i]);
  }
  return word;
}

Chunks split_glb(std::string_view bytes) {
  if (bytes.size() >= file_header && word_at(bytes, 4) != 2) {
    throw InputError(fmt::format("GLB version {} is not supported; only 2 is", word_at(bytes, 4)));
  }
  if (bytes.size() < file_header || word_at(bytes, 8) > bytes.size() ||
      word_at(bytes, 8) < file_header) {
    throw InputError(fmt::format("the GLB header does not fit the file's {} bytes", bytes.size()));
  }

  Chunks chunks;
  std::string_view rest = bytes.substr(file_header, word_at(bytes, 8) - file_header);
  for (int index = 0; index < 2 && !rest.empty(); ++index) {
    if (rest.size() < chunk_header || word_at(rest, 0) > rest.size() - chunk_header) {
      throw InputError(fmt::format("GLB chunk {} runs past the end of the file", index));
    }
    const std::string_view data = rest.substr(chunk_header, word_at(rest, 0));
    if (rest.substr(4, 4) == (index == 0 ? json_tag : binary_tag)) {
      (index == 0 ? chunks.json : chunks.binary) = data;
    }
    rest.remove_prefix(chunk_header + data.size());
  }

  if (chunks.json.empty()) {
    throw InputError("the GLB file does not start with a JSON chunk");
  }
  return chunks;
}

std::string word(std::size_t value) {
  return {static_cast<char>(value), static_cast<char>(value >> 8), static_cast<char>(value >> 16),
          static_cast<char>(value >> 24)};
}

/// tinygltf takes a binary chunk in no other way.
std::string join_glb(Chunks chunks) {
  std::string glb = std::string(glb_magic) + word(2) + word(0);
  const auto add = [&](std::string_view tag, std::string_view data, char filler) {
    const std::size_t padding = (4 - data.size() % 4) % 4;
    glb.append(word(data.size() + padding)).append(tag).append(data).append(padding, filler);
  };

  add(json_tag, chunks.json, ' ');
  if (!chunks.binary.empty()) {
    add(binary_tag, chunks.binary, '\0');
  }
  if (glb.size() > UINT_MAX) {
    throw InputError("the model is larger than 4 GiB");
  }
  return glb.replace(8, 4, word(glb.size()));
}

/// Gives tinygltf each buffer file in turn.
class BufferFiles {
 public:
  BufferFiles(std::optional<fs::path> folder, std::vector<BufferFile> files)
      : folder_(std::move(folder)), files_(std::move(files)) {}

  tinygltf::FsCallbacks callbacks() {
    return {[](const std::string&, void*) { return true; },
            [](const std::string& path, void*) { return path; },
            [](std::vector<unsigned char>* out, std::string*, const std::string& path, void* self) {
              *out = static_cast<BufferFiles*>(self)->read_next(path);
              return true;
            },
            nullptr, this};
  }

 private:
  /// With links followed, so that one cannot lead outside either.
  [[nodiscard]] std::optional<fs::path> inside_folder(const std::string& name) const {
    if (!folder_ || name.find("://") != std::string::npos || name.find('\0') != std::string::npos) {
      return std::nullopt;
    }

    std::error_code folder_error;
    std::error_code path_error;
    const fs::path folder = fs::canonical(*folder_, folder_error);
    const fs::path path = fs::weakly_canonical(folder / name, path_error);
    const bool inside =
        std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
    return inside && !folder_error && !path_error ? std::optional(path) : std::nullopt;
  }

  std::vector<unsigned char> read_next(const std::string& name) {
    const BufferFile& file = files_.at(next_++);
    const std::string label = "the buffer " + check::quote(file.uri);
    const std::optional<fs::path> path = inside_folder(name);
    if (!path) {
      throw InputError(label + " is outside the model's folder");
    }

    // This fails for anything but a regular file.
    std::error_code error;
    const std::uintmax_t size = fs::file_size(*path, error);
    if (error) {
      throw InputError(label + " cannot be read: " + error.message());
    }
    if (size < file.bytes) {
      throw InputError(fmt::format("{} has {} bytes instead of {}", label, size, file.bytes));
    }

    bytes_reread_ += read_.insert(*path).second ? 0 : file.bytes;
    if (bytes_reread_ > most_bytes_reread) {
      throw InputError(label + " is listed so often that it would fill the memory");
    }

    std::vector<unsigned char> data(file.bytes);
    std::ifstream stream(*path, std::ios::binary);
    if (!stream.read(reinterpret_cast<char*>(data.data()), std::ssize(data))) {
      throw InputError(label + " cannot be read");
    }
    return data;
  }

  std::optional<fs::path> folder_;
  std::vector<BufferFile> files_;
  std::size_t next_ = 0;
  std::set<fs::path> read_;
  std::size_t bytes_reread_ = 0;
};

/// A message of tinygltf's may hold a whole data URI.
std::string first_line(const std::string& message) {
  constexpr std::size_t longest = 200;
  return message.empty() ? "not a valid glTF file"
                         : message.substr(0, std::min(message.find('\n'), longest));
}

}  // namespace

tinygltf::Model load_document(std::string_view bytes, const std::optional<fs::path>& folder) {
  const Chunks chunks = bytes.starts_with(glb_magic) ? split_glb(bytes) : Chunks{bytes, {}};
  CheckedJson json = check_json(chunks.json);
  const std::string glb = join_glb({json.text, chunks.binary});

  BufferFiles files(folder, std::move(json.files));
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(files.callbacks());

  // It may leave out what it cannot parse, and succeed with an error.
  tinygltf::Model document;
  std::string error;
  std::string warning;
  if (!loader.LoadBinaryFromMemory(&document, &error, &warning,
                                   reinterpret_cast<const unsigned char*>(glb.data()),
                                   static_cast<unsigned>(glb.size())) ||
      !error.empty()) {
    throw InputError(first_line(error));
  }
  return document;
}

}  // namespace plumbline::rig
