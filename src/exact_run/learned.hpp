// What a function's exact answers keep to on ordinary input, and so are held to on hard input.
// This is the only check of code that is wrong in real arithmetic too, short of a specification.
#pragma once

#include "exact_run/symmetries.hpp"

namespace plumbline::exact_run {

/// The names that `.without` takes.
check::Names learned_check_names();

class Learned {
 public:
  /// The same code always learns the same, whatever the run's seed.
  explicit Learned(const Code& code);

  /// Fails the cases among those that passed where the reply breaks a rule.
  void check(std::span<const Hearing> hearings, Number tolerance,
             std::span<Verdict> verdicts) const;

  [[nodiscard]] std::vector<std::string> phrases() const;

  /// Whether the code returns an infinity as a value, as it may for "no hit".
  [[nodiscard]] bool returns_infinity() const { return returns_infinity_; }

 private:
  /// A rule that each value of one output keeps.
  struct Rule {
    std::string_view check;
    std::size_t field;
    std::string phrase;

    /// How far the value is from keeping it, as a share of what is usual for such a number.
    std::function<Number(std::span<const Number> value, const Record& in)> excess;

    /// Whether the user has stated it, by the role in `gives`.
    bool declared = false;
  };

  Samples draw_samples(std::string_view regime);
  [[nodiscard]] Number worst_excess(const Rule& rule, const Record& in, const Record& out) const;
  [[nodiscard]] std::size_t count_breaking(const Rule& rule, const Samples& samples) const;

  void learn_unit(std::size_t field, const Samples& ordinary);
  void learn_range(std::size_t field, const Samples& ordinary, const Samples& mixed);

  /// A comparison, and the sign of its margin.
  using Branch = std::pair<SiteId, int>;
  [[nodiscard]] std::set<Branch> branches_of(std::span<const Record> inputs) const;

  /// The usual formula may well leave a range on input unlike the samples, as a sine does.
  [[nodiscard]] bool takes_unusual_branch(const Record& in) const;

  const Code& code_;
  std::set<Branch> usual_branches_;
  std::vector<Symmetry> symmetries_;
  std::vector<Rule> rules_;
  bool returns_infinity_ = false;
};

}  // namespace plumbline::exact_run
