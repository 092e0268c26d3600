#include "rig/gltf/buffers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cctype>
#include <charconv>
#include <fstream>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"
#include "format/syntax.hpp"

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

/// With each escape such as %20 decoded.
std::string unescaped(std::string_view uri) {
  std::string name;
  while (!uri.empty()) {
    unsigned char byte = 0;
    const bool escaped = uri.size() >= 3 && uri[0] == '%' &&
                         std::from_chars(&uri[1], uri.data() + 3, byte, 16).ptr == uri.data() + 3;
    name += escaped ? static_cast<char>(byte) : uri[0];
    uri.remove_prefix(escaped ? 3 : 1);
  }
  return name;
}

/// For a message: how the file starts, if that is text where numbers should be.
std::string text_in(const fs::path& path) {
  constexpr std::size_t longest_shown = 60;
  std::string start(longest_shown, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  const auto is_text = [](unsigned char c) { return std::isprint(c) != 0 || std::isspace(c) != 0; };
  return std::all_of(start.begin(), start.end(), is_text)
             ? "; expected binary data, found text that starts with " + format::quoted_start(start)
             : "";
}

/// The bytes of a data URI. `name` is its buffer's.
std::string embedded_in(std::string_view uri, const std::string& name) {
  if (!uri.starts_with("data:application/octet-stream;base64,") &&
      !uri.starts_with("data:application/gltf-buffer;base64,")) {
    throw InputError(name + " has a data URI of an unknown type");
  }

  namespace iterators = boost::archive::iterators;
  using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  std::string digits = unescaped(uri.substr(uri.find(',') + 1));

  // Padding ends the data. So does a stray character, and the buffer is then too short.
  const auto is_digit = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '+' || c == '/';
  };
  digits.erase(std::find_if_not(digits.begin(), digits.end(), is_digit), digits.end());

  std::string bytes(digits.size() * 6 / 8, '\0');
  std::copy_n(Decoder(digits.data()), bytes.size(), bytes.begin());
  return bytes;
}

}  // namespace

Chunks chunks_of(std::string_view bytes) {
  return bytes.starts_with(glb_magic) ? split_glb(bytes) : Chunks{bytes, {}};
}

std::string Buffers::load(std::size_t index, const std::string& uri, std::size_t length) {
  const std::string name = fmt::format("buffer {}", index);
  if (length == 0 || (uri.empty() && index > 0)) {
    throw InputError(name + (length == 0 ? " is empty" : " has no uri"));
  }
  if (!uri.empty() && !uri.starts_with("data:")) {
    return read_file(uri, length);
  }

  std::string bytes = uri.empty() ? std::string(binary_chunk_) : embedded_in(uri, name);
  if (bytes.size() < length) {
    throw InputError(
        fmt::format("{} has {} bytes, but its byteLength is {}", name, bytes.size(), length));
  }
  bytes.resize(length);
  return bytes;
}

/// With links followed, so that one cannot lead outside either.
std::optional<fs::path> Buffers::inside_folder(const std::string& name) const {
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

std::string Buffers::read_file(const std::string& uri, std::size_t length) {
  const std::string label = "the buffer " + check::quote(uri);
  const std::optional<fs::path> path = inside_folder(unescaped(uri));
  if (!path) {
    throw InputError(label + " is outside the model's folder");
  }

  // This fails for anything but a regular file.
  std::error_code error;
  const std::uintmax_t size = fs::file_size(*path, error);
  if (error) {
    throw InputError(label + " cannot be read: " + error.message());
  }
  if (size < length) {
    throw InputError(
        fmt::format("{} has {} bytes instead of {}{}", label, size, length, text_in(*path)));
  }

  bytes_reread_ += read_.insert(*path).second ? 0 : length;
  if (bytes_reread_ > most_bytes_reread) {
    throw InputError(label + " is listed so often that it would fill the memory");
  }

  std::string data(length, '\0');
  std::ifstream stream(*path, std::ios::binary);
  if (!stream.read(data.data(), std::ssize(data))) {
    throw InputError(label + " cannot be read");
  }
  return data;
}

}  // namespace plumbline::rig
