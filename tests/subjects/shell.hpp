// Runs commands as a user would, each test in an empty folder with the tool on its PATH.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "format/json.hpp"
#include "report/text.hpp"

namespace plumbline::tests {

using testing::HasSubstr;
using testing::Not;

struct Ran {
  int status;
  std::string out, err;

  [[nodiscard]] format::Json json() const {
    std::istringstream text(out);
    return format::JsonStream(text).next().value();
  }
};

/// Throws, which fails the test, if there is no such key.
inline const format::Json& at(const format::Json& object, std::string_view key) {
  const format::Json* value = object.find(key);
  if (value == nullptr) {
    throw std::out_of_range("no " + std::string(key) + " in " + object.dump());
  }
  return *value;
}

/// A count in the first row of a result.
inline int count_of(const format::Json& result, std::string_view name) {
  return std::stoi(at(at(result, "results").items.at(0), name).text);
}

class InFolder : public testing::Test {
 protected:
  InFolder() {
    // The space is there to catch a path that is split into words.
    std::string pattern = std::filesystem::temp_directory_path() / "plumbline test XXXXXX";
    folder = mkdtemp(pattern.data());
  }
  ~InFolder() override { std::filesystem::remove_all(folder); }

  void write(const std::string& name, const std::string& text) const {
    std::ofstream(folder / name) << text;
  }

  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder / name).rdbuf();
    return text.str();
  }

  /// In `script`, $SDK is the SDK's folder.
  [[nodiscard]] Ran shell(const std::string& script) const {
    const std::string command =
        "cd " + report::shell_word(folder.string()) + " && unset CXX CXXFLAGS LDFLAGS && " +
        "export XDG_CACHE_HOME=\"$PWD/cache\" PYTHONDONTWRITEBYTECODE=1 PATH=" +
        report::shell_word(PLUMBLINE_BIN_DIR) +
        ":\"$PATH\" SDK=" + report::shell_word(PLUMBLINE_SOURCE_DIR "/src/sdk") + " && { " +
        script + "\n} >stdout 2>stderr </dev/null";
    const int status = std::system(command.c_str());
    return {WEXITSTATUS(status), read("stdout"), read("stderr")};
  }

  std::filesystem::path folder;
};

}  // namespace plumbline::tests
