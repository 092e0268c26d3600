// fuzz_seeds FOLDER [CASES.jsonl...]: writes a starting corpus for the fuzzer, from the given
// cases and one case of every regime.

#include <filesystem>
#include <iostream>

#include "check/draw/generate.hpp"
#include "format/cases.hpp"
#include "format/files.hpp"
#include "fuzz/mutation/bytes.hpp"
#include "properties/catalog.hpp"

namespace {

using namespace plumbline;

void write_seed(const std::filesystem::path& folder, const check::Case& content) {
  const std::vector<std::uint8_t> bytes = fuzz::encode(content);
  const std::string text(bytes.begin(), bytes.end());
  if (!text.empty()) {
    format::replace_file(folder / std::to_string(check::stable_hash(text)), text);
  }
}

void write_seeds(const std::filesystem::path& folder, std::span<char*> case_files) {
  std::filesystem::create_directories(folder);
  for (const char* path : case_files) {
    format::CaseReader reader(path, properties::catalog());
    while (const auto stored = reader.next()) {
      write_seed(folder, stored->content);
    }
  }

  for (const check::Operation& op : properties::catalog().operations()) {
    for (const check::Type type : op.types) {
      const check::Generator generator(op, type, {});
      for (std::size_t regime = 0; regime < generator.regimes().size(); ++regime) {
        write_seed(folder, {{&op, type, {}}, generator.draw(regime, 0, regime)});
      }
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc < 2) {
      throw std::invalid_argument("usage: fuzz_seeds FOLDER [CASES.jsonl...]");
    }
    write_seeds(argv[1], {argv + 2, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
