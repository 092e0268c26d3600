// Reads and adds to the regression cases: the folder `corpus` of the tool and of the user's
// project, which has a file for each operation. Every campaign replays them, and starts from them.
#pragma once

#include <filesystem>
#include <vector>

#include "engine/selection.hpp"
#include "format/cases.hpp"

namespace plumbline::fuzz {

inline constexpr std::string_view regression_folder = "corpus";

/// The tool's own regression cases, those of the current folder, and any inputs of
/// `fuzz_operations` that lie directly in `root`. Throws InputError.
std::vector<format::StoredCase> seed_cases(const engine::Selection& selection,
                                           const std::filesystem::path& root);

/// Adds the smallest case of a finding that is stored under `root` to the current folder's
/// regression cases, with its right answer. Returns a sentence on what it did. Throws InputError.
std::string promote(const std::filesystem::path& root, const std::string& id);

}  // namespace plumbline::fuzz
