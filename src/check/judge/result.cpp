#include "check/judge/result.hpp"

#include <algorithm>
#include <numeric>

namespace plumbline::check {

Names topic_names() {
  static constexpr std::array<std::string_view, topic_count> names{
      "unusable_reply", "stray_key", "broken_precondition", "excused_expected", "no_neighbours"};
  return names;
}

void Remarks::add(std::uint64_t order, std::string text) {
  *this += {1, {{order, std::move(text)}}};
}

Remarks& Remarks::operator+=(const Remarks& other) {
  count += other.count;
  first.insert(other.first.begin(), other.first.end());
  while (first.size() > most_kept) {
    first.erase(std::prev(first.end()));
  }
  return *this;
}

Counts& Counts::operator+=(const Counts& other) {
  for (std::size_t i = 0; i < outcome_count; ++i) {
    by_outcome[i] += other.by_outcome[i];
  }
  return *this;
}

std::uint64_t Counts::cases() const {
  return std::accumulate(by_outcome.begin(), by_outcome.end(), std::uint64_t{0});
}

std::uint64_t Counts::judged() const {
  return cases() - (*this)[Outcome::skipped] - (*this)[Outcome::undecided];
}

std::size_t Result::failing() const {
  return losses.size() + static_cast<std::size_t>(std::count_if(
                             findings.begin(), findings.end(), [](const Finding& finding) {
                               return finding.standing != Standing::known;
                             }));
}

Counts Result::total() const {
  Counts total;
  for (const Row& row : rows) {
    total += row.counts;
  }
  return total;
}

}  // namespace plumbline::check
