// The files that a campaign keeps for one function, in CORPUS/SUBJECT/OP.TYPE.
//
// They are JSON Lines of ordinary cases. Each appears whole or not at all, and an old one is
// removed only once its successor is there, so a run may be killed at any moment. Most are named
// for their contents, so processes need no lock, and two copies of a folder are merged by copying
// one over the other. Besides those below, unconfirmed.jsonl has the latest failures that did not
// replay.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "check/model/operation.hpp"

namespace plumbline::fuzz {

/// The start of a file's name says what it holds.
namespace prefix {
/// The minimised corpus. Processes that run side by side leave one each, and the next run joins
/// them.
inline constexpr std::string_view inputs = "inputs-";
/// Failures that a search saw, and that no replay has confirmed yet.
inline constexpr std::string_view suspects = "suspects-";
/// The smallest and the worst case of a finding. The rest of the name is its id. It stays after a
/// fix, and is still replayed.
inline constexpr std::string_view finding = "finding-";
/// libFuzzer's artifacts, which are bytes. The rest starts with "crash", "timeout" or "oom".
inline constexpr std::string_view artifact = "artifact-";
}  // namespace prefix

/// What the files with one prefix hold.
struct StoredCases {
  struct Item {
    check::Record in;
    std::filesystem::path file;
  };

  std::vector<Item> items;
  std::vector<std::filesystem::path> files;

  /// Why some file could be read only in part.
  std::vector<std::string> damage;
};

class FunctionStore {
 public:
  /// Calls `make_folder`. The catalog has the target's operation, and must outlive this.
  FunctionStore(std::filesystem::path path, check::Target target, const check::Catalog& catalog);

  /// Where a campaign under `root` keeps this function. A subject's own operation gets another
  /// folder when its inputs change, since the old cases no longer fit.
  static std::filesystem::path path_of(const std::filesystem::path& root, std::string_view subject,
                                       const check::Target& target);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const check::Catalog& catalog() const { return catalog_; }

  /// In the order of the files' names.
  [[nodiscard]] std::vector<std::filesystem::path> files(std::string_view start) const;
  [[nodiscard]] StoredCases read(std::string_view start) const;

  /// Writes the cases to a new file, unless there are none, and then removes `files`. Afterwards
  /// `files` lists the new file.
  void replace(std::vector<std::filesystem::path>& files, std::string_view start,
               std::span<const check::Record> cases) const;

  void write(const std::string& name, std::span<const check::Record> cases,
             std::string_view note) const;

  /// Removes the unfinished files of runs that were killed long ago.
  void remove_unfinished() const;

 private:
  [[nodiscard]] std::string text_of(std::span<const check::Record> cases,
                                    std::string_view note) const;

  std::filesystem::path path_;
  check::Target target_;
  const check::Catalog& catalog_;
};

/// What a run says once a write to a folder has thrown format::NoRoom.
inline constexpr std::string_view full_disk =
    "The disk that holds the corpus is full, so the search ended early and its latest cases were "
    "not saved. Free some space, or choose another --corpus.";

/// Does nothing if it is there. Throws InputError if it cannot be written to.
void make_folder(const std::filesystem::path& path);

/// The whole file, or nothing if it is gone.
std::vector<std::uint8_t> bytes_in(const std::filesystem::path& file);

}  // namespace plumbline::fuzz
