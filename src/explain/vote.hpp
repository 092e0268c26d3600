// The vote among a finding's failing cases on which lines to blame.
#pragma once

#include "check/judge/result.hpp"
#include "exact_run/running/exact_build.hpp"

namespace plumbline::explain {

/// An operation that one failing case points at.
struct Suspect {
  exact_build::SiteId site;

  /// Relative to the other suspects of the same case.
  double weight;

  /// What happens there, with the case's operands.
  std::string detail;

  /// Whether the fault is a fixed constant of that operation.
  bool is_threshold = false;
};

using Suspects = std::vector<Suspect>;

/// Whether a site is in the subject's own source, and not in the SDK or the standard library.
bool is_in_subject(const exact_run::Site& site);

/// Each case has one vote, which its suspects share by weight.
class Vote {
 public:
  explicit Vote(const exact_run::ExactBuild& exact_build) : build_(exact_build) {}

  /// `is_shown` for the case that the finding shows, which comes first.
  void add(Suspects suspects, bool is_shown);

  /// The few lines that have a good share, the likeliest first. None if most cases abstain.
  [[nodiscard]] std::vector<exact_run::SourceLine> leaders() const;

  /// The same with their details, and after the first the line of the helper that it calls.
  [[nodiscard]] std::vector<check::Cause::Line> lines() const;

  [[nodiscard]] bool blames_a_threshold() const;

 private:
  struct Tally {
    double votes = 0;
    double as_threshold = 0;

    /// From the first case that named the line, its suspect of the greatest weight there.
    Suspect example;
  };

  const exact_run::ExactBuild& build_;
  std::map<exact_run::SourceLine, Tally> tallies_;
  std::size_t cases_ = 0, abstentions_ = 0;
};

}  // namespace plumbline::explain
