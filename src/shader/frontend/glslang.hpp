// Runs glslang as a program, and caches what it gives.
#pragma once

#include <functional>

#include "shader/frontend/source.hpp"
#include "shader/spirv/module.hpp"

namespace plumbline::shader {

/// Its functions throw RunError, with the user's line for an error in the source. Threads may
/// share it.
class Glslang {
 public:
  explicit Glslang(std::function<bool()> stopped);

  /// Each line keeps its number.
  [[nodiscard]] std::string preprocessed(const Source& source) const;

  /// `text` has the lines of `source`. An error in any other line is put on `line`.
  [[nodiscard]] Spirv compiled(const std::string& text, const Source& source,
                               std::size_t line) const;

  /// For GLSL of our own.
  [[nodiscard]] Spirv compiled(const std::string& text) const;

 private:
  using Refuse = std::function<void(std::size_t line, const std::string& complaint)>;

  [[nodiscard]] std::string run(const std::string& text, Language language, bool only_preprocess,
                                const Refuse& refuse) const;

  std::function<bool()> stopped_;
  std::string program_, version_;
};

}  // namespace plumbline::shader
