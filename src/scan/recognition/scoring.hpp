// Measures how well a function answers a built-in operation's cases under one mapping.
#pragma once

#include "scan/probing/probe.hpp"
#include "scan/recognition/easy_cases.hpp"
#include "scan/recognition/mapping.hpp"

namespace plumbline::scan {

/// What the functions of one scan have in common.
struct Library {
  const check::Catalog& catalog;
  const Probe& probe;
  EasyCases& cases;

  /// The word that their names start with, if any.
  Words prefix;

  /// How most of them store their matrices.
  bool by_columns;
};

/// The share of the easy cases that a function must pass.
inline constexpr double share_of_a_match = 0.9;

/// A mapping, with the function's answers under it and their scores.
struct Candidate {
  Mapping mapping;
  std::vector<CallResult> answers{};

  /// The numbers other than zero, and the decisions, that are plainly right.
  std::size_t agreeing = 0, decided = 0;

  /// The shares of the easy cases, and of all cases, that pass.
  double easy_share = 0, whole_share = 0;

  [[nodiscard]] bool is_match() const { return easy_share >= share_of_a_match; }
  [[nodiscard]] auto rank() const {
    return std::tuple(is_match(), mapping.outputs.size(), easy_share + whole_share);
  }
};

class Scorer {
 public:
  Scorer(const Function& function, const check::Operation& op, const Library& library)
      : function_(function), op_(op), library_(library) {}

  [[nodiscard]] const Examples& examples(const Mapping& mapping) const;

  /// Calls the function on the first `count` examples.
  [[nodiscard]] std::vector<CallResult> answers_for(const Mapping& mapping,
                                                    std::size_t count) const;

  /// In how many answers this output is right and not zero.
  [[nodiscard]] std::size_t count_agreeing(const Candidate& candidate,
                                           const Pairing& pairing) const;

  /// In how many answers the decision, such as hit or miss, is right.
  [[nodiscard]] std::size_t count_decided(const Candidate& candidate) const;

  /// Sets the candidate's shares, under the operation's conventions that suit it best.
  void judge(Candidate& candidate) const;

 private:
  [[nodiscard]] std::pair<double, double> shares(const Candidate& candidate,
                                                 check::Conventions conventions) const;
  [[nodiscard]] std::vector<check::Conventions> conventions_to_try(const Mapping& mapping) const;

  const Function& function_;
  const check::Operation& op_;
  const Library& library_;
};

}  // namespace plumbline::scan
