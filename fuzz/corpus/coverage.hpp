// Keeps the cases of a search that add coverage, and minimises them. Coverage is the subject's
// edges, and the features of feedback.hpp.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "check/model/type.hpp"
#include "fuzz/corpus/feedback.hpp"

namespace plumbline::fuzz {

/// What one function's corpus may hold, however long it is fuzzed. That is about half a megabyte.
inline constexpr std::size_t most_inputs = 1000;
inline constexpr std::size_t most_numbers = 25'000;

class Corpus {
 public:
  /// `counters` has the times that the case took each edge of the subject. Keeps the case if it is
  /// the first to take an edge about that often, or to show one of the features.
  void offer(const check::Record& in, std::span<const std::uint8_t> counters,
             std::span<const Feature> features);

  /// The cases kept so far, before minimising.
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  [[nodiscard]] std::size_t edges() const { return edges_; }

  /// Fewer cases that show the same, and then those of `untried`, up to the limits. Where they
  /// force a choice, edges come before features.
  [[nodiscard]] std::vector<check::Record> minimised(std::span<const check::Record> untried) const;

 private:
  struct Entry {
    check::Record in;
    std::vector<std::uint32_t> marks;
  };

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> marks_;
  std::vector<bool> seen_;
  std::size_t edges_ = 0;
};

}  // namespace plumbline::fuzz
