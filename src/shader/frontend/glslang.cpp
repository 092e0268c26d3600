#include "shader/frontend/glslang.hpp"

#include <fmt/format.h>

#include <cstring>
#include <sstream>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"
#include "format/files.hpp"
#include "os/files.hpp"
#include "subjects/compiling/compile.hpp"

namespace plumbline::shader {
namespace {

using subjects::Words;

struct CompileError {
  std::size_t line = 0;
  std::string complaint;
};

/// From a line such as "ERROR: FILE:12: 'x' : undeclared identifier". The later errors mostly
/// follow from the first.
CompileError first_error(const std::string& messages, const std::string& file) {
  const std::string start = "ERROR: " + file + ":";
  const std::size_t located = messages.find(start);
  const std::size_t at = located != std::string::npos
                             ? located + start.size()
                             : std::min(messages.find("ERROR: "), messages.size());
  std::istringstream rest(messages.substr(at));

  CompileError error;
  if (located != std::string::npos) {
    (rest >> error.line).ignore();
  }
  std::getline(rest >> std::ws, error.complaint);
  for (const std::string_view idle : {"'' : ", "'#error' : "}) {
    error.complaint.erase(0, error.complaint.starts_with(idle) ? idle.size() : 0);
  }
  error.complaint.erase(0, error.complaint.find_first_not_of(' '));
  error.complaint.erase(error.complaint.find_last_not_of(' ') + 1);
  if (error.complaint.empty()) {
    error.complaint = "glslang failed, and said " + check::quote(messages);
  }
  return error;
}

/// All that a command prints, on either stream.
std::string messages_of(const Words& command, const std::function<bool()>& stopped) {
  os::Child child(command, os::Child::Errors::with_output);
  std::string messages;
  for (std::string_view nothing; !stopped() && child.pump(nothing, messages);) {
  }
  return messages;
}

Spirv words_of(const std::string& bytes) {
  Spirv words(bytes.size() / sizeof(std::uint32_t));
  std::memcpy(words.data(), bytes.data(), words.size() * sizeof(std::uint32_t));
  return words;
}

}  // namespace

Glslang::Glslang(std::function<bool()> stopped) : stopped_(std::move(stopped)) {
  // The program has had the second name since version 12.3.
  for (const char* program : {"glslangValidator", "glslang"}) {
    try {
      version_ = subjects::output_of({program, "--version"}, stopped_, os::Child::Errors::kept)
                     .value_or("");
    } catch (const check::RunError&) {
      if (stopped_()) {
        throw;
      }
    }
    if (!version_.empty()) {
      program_ = program;
      return;
    }
  }
  throw check::RunError(
      "shaders are compiled with glslang, which was not found. On Debian or Ubuntu: apt-get "
      "install glslang-tools libvulkan-dev mesa-vulkan-drivers");
}

std::string Glslang::run(const std::string& text, Language language, bool only_preprocess,
                         const Refuse& refuse) const {
  using subjects::operator+;
  Words options = only_preprocess ? Words{"-E"} : Words{"-V", "-Od"};
  options = options + (language == Language::hlsl ? Words{"-D", "-e", "main"} : Words());
  const std::uint64_t hash = check::stable_hash(
      version_ + check::join(std::vector<std::string_view>(options.begin(), options.end()), " ") +
      text);
  const std::string cached = subjects::cache_folder() / fmt::format("shader-{:016x}", hash);
  if (std::string known = format::contents_of(cached); !known.empty()) {
    return known;
  }

  const os::ScratchFolder scratch("plumbline-shader");
  const std::string file = scratch / "shader.comp";
  const std::string module = scratch / "shader.spv";
  format::replace_file(file, text);

  const Words command =
      Words{program_, file} + options + (only_preprocess ? Words() : Words{"-o", module});
  const std::optional<std::string> printed =
      subjects::output_of(command, stopped_, os::Child::Errors::kept);
  if (!printed) {
    const CompileError error = first_error(messages_of(command, stopped_), file);
    refuse(error.line, error.complaint);
  }

  std::string result = only_preprocess ? printed.value() : format::contents_of(module);
  format::replace_file(cached, result);
  return result;
}

std::string Glslang::preprocessed(const Source& source) const {
  return run(source.text(), source.language(), true,
             [&](std::size_t line, const std::string& what) { source.refuse(line, what); });
}

Spirv Glslang::compiled(const std::string& text, const Source& source, std::size_t line) const {
  const auto refuse = [&](std::size_t at, const std::string& what) {
    source.refuse(source.is_users(at) ? at : line, what);
  };
  return words_of(run(text, source.language(), false, refuse));
}

Spirv Glslang::compiled(const std::string& text) const {
  return words_of(run(text, Language::glsl, false, [](std::size_t, const std::string& what) {
    throw check::RunError("glslang did not compile a shader of the tool's own: " + what);
  }));
}

}  // namespace plumbline::shader
