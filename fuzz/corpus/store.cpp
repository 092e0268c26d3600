#include "fuzz/corpus/store.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <iterator>

#include "check/model/errors.hpp"
#include "format/cases.hpp"
#include "format/files.hpp"
#include "fuzz/mutation/bytes.hpp"
#include "os/files.hpp"

namespace plumbline::fuzz {
namespace {

namespace fs = std::filesystem;
using namespace check;

constexpr std::string_view unfinished = ".tmp";

/// Subjects choose their own names, which may hold anything.
std::string as_file_name(std::string_view name) {
  constexpr std::size_t longest = 60;
  std::string plain(name.substr(0, longest));
  std::replace_if(
      plain.begin(), plain.end(), [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; },
      '_');
  return plain == name ? plain : plain + "-" + std::to_string(stable_hash(name));
}

void read_cases(const fs::path& file, const Target& target, const Catalog& catalog,
                StoredCases& stored) {
  // Another process may have replaced it since the folder was listed.
  std::ifstream input(file, std::ios::binary);
  try {
    format::CaseReader reader(input, file, catalog);
    while (std::optional<format::StoredCase> next = reader.next()) {
      if (is_for(next->content.target, target)) {
        stored.items.push_back({std::move(next->content.in), file});
      }
    }
  } catch (const InputError& error) {
    stored.damage.emplace_back(error.what());
  }
}

}  // namespace

std::vector<std::uint8_t> bytes_in(const fs::path& file) {
  const std::string contents = format::contents_of(file);
  return {contents.begin(), contents.end()};
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error || !os::is_writable(path)) {
    throw InputError(path.string() + ": cannot write: " +
                     (error ? error.message() : std::generic_category().message(errno)));
  }
}

FunctionStore::FunctionStore(fs::path path, Target target, const Catalog& catalog)
    : path_(std::move(path)), target_(std::move(target)), catalog_(catalog) {
  make_folder(path_);
}

fs::path FunctionStore::path_of(const fs::path& root, std::string_view subject,
                                const Target& target) {
  const std::string function = target.function.empty() ? "" : "." + as_file_name(target.function);
  const Operation& op = *target.op;
  const std::string layout =
      op.defined_as
          ? "-" + std::to_string(stable_hash(format::layout_of(op.inputs)) % 1'000'000'000)
          : "";
  return root / as_file_name(subject) /
         (std::string(op.name) + layout + function + "." + std::string(name_of(target.type)));
}

std::vector<fs::path> FunctionStore::files(std::string_view start) const {
  std::vector<fs::path> found;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(start) && !name.ends_with(unfinished)) {
      found.push_back(entry.path());
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

StoredCases FunctionStore::read(std::string_view start) const {
  StoredCases stored{{}, files(start), {}};
  for (const fs::path& file : stored.files) {
    if (start != prefix::artifact) {
      read_cases(file, target_, catalog_, stored);
    } else if (std::optional<Record> in = decode(bytes_in(file), target_)) {
      stored.items.push_back({std::move(*in), file});
    }
  }
  return stored;
}

std::string FunctionStore::text_of(std::span<const Record> cases, std::string_view note) const {
  std::string text;
  for (const Record& in : cases) {
    format::Json line = format::write_case(target_, in);
    if (!note.empty()) {
      line.add("note", format::Json::of(note));
    }
    text += line.dump() + "\n";
  }
  return text;
}

void FunctionStore::write(const std::string& name, std::span<const Record> cases,
                          std::string_view note) const {
  format::replace_file(path_ / (name + ".jsonl"), text_of(cases, note));
}

void FunctionStore::replace(std::vector<fs::path>& files, std::string_view start,
                            std::span<const Record> cases) const {
  const std::string text = text_of(cases, "");
  const fs::path next = path_ / (std::string(start) + std::to_string(stable_hash(text)) + ".jsonl");
  if (!text.empty()) {
    format::replace_file(next, text);
  }

  std::error_code ignored;
  for (const fs::path& file : files) {
    if (file != next) {
      fs::remove(file, ignored);
    }
  }
  files.assign(text.empty() ? 0 : 1, next);
}

void FunctionStore::remove_unfinished() const {
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours(1);
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    if (entry.path().extension() == unfinished && entry.last_write_time(error) < long_ago) {
      fs::remove(entry, error);
    }
  }
}

}  // namespace plumbline::fuzz
