// The subjects that are built into the tool, by name.
#pragma once

#include <array>
#include <span>

#include "subjects/in_process.hpp"

namespace plumbline::subjects {

struct BuiltInSubject {
  std::string_view name, summary;
  InProcess (*make)(const check::Catalog&);
};

inline constexpr std::array<BuiltInSubject, 4> built_in_subjects{{
    {"plumbline", "Our math", ours},
    {"batch", "Our batch calls, on each instruction set", batch_calls},
    {"textbook", "The published formulas", textbook},
    {"oracle", "The right answers", oracle_subject},
}};

/// All but the oracle, which could only agree with itself.
inline constexpr std::span<const BuiltInSubject> built_in_subjects_to_test =
    std::span(built_in_subjects).first<3>();

/// Throws InputError if there is none. Its message also suggests from `other_names`, which the
/// caller has already compared with `name`.
inline const BuiltInSubject& find_built_in_subject(std::string_view name,
                                                   std::span<const BuiltInSubject> among,
                                                   std::vector<std::string_view> other_names = {}) {
  auto place = other_names.begin();
  for (const BuiltInSubject& subject : among) {
    place = other_names.insert(place, subject.name) + 1;
  }
  return among[check::look_up(name, other_names, "subject")];
}

}  // namespace plumbline::subjects
