#include "explain/vote.hpp"

#include <algorithm>

namespace plumbline::explain {
namespace {

using exact_run::SourceLine;

constexpr std::size_t most_leaders = 3;

/// A line is shown only if it has this share of the first line's votes.
constexpr double least_share = 0.125;

check::Cause::Line line_with(const SourceLine& line, std::string detail) {
  return {line.file, line.line, line.text(), std::move(detail)};
}

}  // namespace

bool is_in_subject(const exact_run::Site& site) {
  const auto is_under = [&](std::string_view folder) {
    return site.shown.file.find(folder) != std::string::npos;
  };
  return site.shown.line != 0 && !is_under("include/plumbline/sdk") && !is_under("/include/c++/");
}

void Vote::add(Suspects suspects, bool is_shown) {
  std::erase_if(suspects, [this](const Suspect& suspect) {
    return !(suspect.weight > 0) || !is_in_subject(build_.site(suspect.site));
  });
  std::ranges::stable_sort(suspects,
                           [](const Suspect& a, const Suspect& b) { return a.weight > b.weight; });

  ++cases_;
  abstentions_ += suspects.empty() ? 1 : 0;

  double total = 0;
  for (const Suspect& suspect : suspects) {
    total += suspect.weight;
  }
  for (Suspect& suspect : suspects) {
    suspect.detail += is_shown ? "" : " (in another failing case)";
    Tally& tally =
        tallies_.try_emplace(build_.site(suspect.site).shown, Tally{0, 0, suspect}).first->second;
    tally.votes += suspect.weight / total;
    tally.as_threshold += suspect.is_threshold ? suspect.weight / total : 0;
  }
}

std::vector<SourceLine> Vote::leaders() const {
  if (2 * abstentions_ > cases_) {
    return {};
  }

  std::vector<SourceLine> ranked;
  ranked.reserve(tallies_.size());
  for (const auto& entry : tallies_) {
    ranked.push_back(entry.first);
  }

  const auto votes = [this](const SourceLine& line) { return tallies_.at(line).votes; };
  std::ranges::stable_sort(
      ranked, [&](const SourceLine& a, const SourceLine& b) { return votes(a) > votes(b); });
  ranked.resize(std::min(ranked.size(), most_leaders));
  while (!ranked.empty() && votes(ranked.back()) < least_share * votes(ranked.front())) {
    ranked.pop_back();
  }
  return ranked;
}

std::vector<check::Cause::Line> Vote::lines() const {
  const std::vector<SourceLine> ranked = leaders();
  std::vector<check::Cause::Line> all;
  for (const SourceLine& line : ranked) {
    const Suspect& example = tallies_.at(line).example;
    all.push_back(line_with(line, example.detail));

    const SourceLine& inner = build_.site(example.site).inner;
    if (all.size() == 1 && std::find(ranked.begin(), ranked.end(), inner) == ranked.end()) {
      all.push_back(line_with(inner, "is the helper where that happens"));
    }
  }
  return all;
}

bool Vote::blames_a_threshold() const {
  const std::vector<SourceLine> ranked = leaders();
  return !ranked.empty() &&
         2 * tallies_.at(ranked.front()).as_threshold > tallies_.at(ranked.front()).votes;
}

}  // namespace plumbline::explain
