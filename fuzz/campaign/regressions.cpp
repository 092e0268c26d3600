#include "fuzz/campaign/regressions.hpp"

#include "check/model/errors.hpp"
#include "format/files.hpp"
#include "format/members.hpp"
#include "fuzz/corpus/store.hpp"
#include "fuzz/mutation/bytes.hpp"
#include "properties/catalog.hpp"
#include "subjects/compiling/installation.hpp"

namespace plumbline::fuzz {
namespace {

namespace fs = std::filesystem;
using namespace check;
using format::Json;
using format::StoredCase;

/// Beyond this, a file is no input of a fuzzer.
constexpr std::uintmax_t largest_input = 1 << 16;

fs::path file_of(const fs::path& folder, const Operation& op) {
  return folder / (std::string(op.name) + ".jsonl");
}

void add_cases(std::vector<StoredCase>& cases, const fs::path& file) {
  if (fs::exists(file)) {
    format::CaseReader reader(file, properties::catalog());
    while (std::optional<StoredCase> stored = reader.next()) {
      cases.push_back(std::move(*stored));
    }
  }
}

/// libFuzzer and `fuzz_seeds` name their files by a hash.
bool is_raw_input(const fs::directory_entry& entry) {
  return entry.is_regular_file() && entry.file_size() <= largest_input &&
         entry.path().filename().string().find_first_not_of("0123456789abcdef") ==
             std::string::npos;
}

fs::path find_finding(const fs::path& root, const std::string& id) {
  const std::string name = std::string(prefix::finding) + lower_case(id) + ".jsonl";
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root, missing)) {
    if (entry.path().filename() == name) {
      return entry.path();
    }
  }
  throw InputError("--promote: " + root.string() + " has no finding with the id " + quote(id) +
                   "; give the --corpus of the run that found it");
}

/// The regression cases are for every subject, and so only of operations that all of them know.
void require_built_in(const fs::path& source) {
  const std::string op =
      format::optional_text(format::first_object(format::contents_of(source)), "op");
  const Names known = properties::catalog().names();
  if (!op.empty() && std::count(known.begin(), known.end(), op) == 0) {
    throw InputError("--promote: " + quote(op) +
                     " is a subject's own operation, and corpus/ holds only built-in ones. Keep " +
                     source.string() + ", and give it to audit or fuzz as --input");
  }
}

/// With one more line, in the style of those that are there.
std::string with_line(std::string text, const std::string& line, const fs::path& file) {
  const std::size_t start = text.find_first_of("[{");
  if (start != std::string::npos && text[start] == '[') {
    throw InputError(file.string() + " is a JSON array; --promote adds only to JSON Lines");
  }
  const std::string end = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  return text + (text.empty() || text.ends_with('\n') ? "" : end) + line + end;
}

}  // namespace

std::vector<StoredCase> seed_cases(const engine::Selection& selection, const fs::path& root) {
  const fs::path own = subjects::source_folder() / regression_folder;
  std::error_code missing;
  std::vector<StoredCase> cases;
  for (const Operation& op : properties::catalog().operations()) {
    const auto selected = [&](Type type) { return selection.includes(op, type); };
    if (std::any_of(op.types.begin(), op.types.end(), selected)) {
      add_cases(cases, file_of(regression_folder, op));
      if (!fs::equivalent(own, regression_folder, missing)) {
        add_cases(cases, file_of(own, op));
      }
    }
  }

  for (const fs::directory_entry& entry : fs::directory_iterator(root, missing)) {
    if (is_raw_input(entry)) {
      if (std::optional<Case> content = decode(bytes_in(entry), properties::catalog())) {
        cases.push_back({std::move(*content), {}, {}, entry.path()});
      }
    }
  }
  return cases;
}

std::string promote(const fs::path& root, const std::string& id) {
  const fs::path source = find_finding(root, id);
  require_built_in(source);
  std::vector<StoredCase> found;
  add_cases(found, source);
  if (found.empty()) {
    throw InputError(source.string() + " has no case");
  }

  // A regression case is for every function of its operation.
  const Case& content = found.front().content;
  const Target target{content.target.op, content.target.type, {}};
  Json line = format::write_case(target, content.in);

  const fs::path file = file_of(regression_folder, *target.op);
  std::vector<StoredCase> present;
  add_cases(present, file);
  for (const StoredCase& stored : present) {
    if (format::write_case(stored.content.target, stored.content.in).dump() == line.dump()) {
      return file.string() + " has that case already.";
    }
  }

  const Truth truth = target.op->truth(target.type, content.in);
  if (!truth.out.numbers.empty()) {
    line.add("out", format::write_record(truth.nearest(), target.op->outputs, target.type));
  }
  line.add("note", Json::of("found by fuzzing: " + std::string(truth.input.phrase)));

  std::error_code reported_below;
  fs::create_directories(regression_folder, reported_below);
  format::replace_file(file, with_line(format::contents_of(file), line.dump(), file));
  return "Added the case to " + file.string() + ".";
}

}  // namespace plumbline::fuzz
