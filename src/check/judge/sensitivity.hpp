// How the right answer responds when one input number moves by an ulp or a few.
#pragma once

#include <optional>
#include <vector>

#include "check/model/groups.hpp"
#include "check/model/operation.hpp"

namespace plumbline::check {

/// The numbers of an answer, in the groups that are judged together. Output points and their
/// distance are one group.
std::vector<Group> output_groups(const Operation& op, const Record& right);

/// Each question costs two oracle calls for every input number, so nothing is computed until asked.
/// An ulp is one of the largest number in the moved number's group, and all-zero groups stay.
class Sensitivity {
 public:
  Sensitivity(const Target& target, const Record& in, const Truth& truth)
      : op_(*target.op), type_(target.type), in_(in), truth_(truth) {}

  struct Changes {
    /// For each output group, the sum over the inputs of the larger change by a one-ulp move.
    std::vector<Number> sums;

    /// Whether some move left no answer to compare with. Such a move adds nothing.
    bool answer_removed = false;
  };

  [[nodiscard]] Changes changes(const std::vector<Group>& outputs) const;

  /// Whether some move of 4 ulps changes the decision in this output field.
  [[nodiscard]] bool decision_is_fragile(std::size_t field) const;

  /// Whether one of the quantities is within 4 times the sum of its one-ulp changes of zero.
  [[nodiscard]] bool nearly_vanishes(
      const std::function<std::vector<Number>(const Record&)>& quantities) const;

 private:
  /// Calls `visit` with the input moved down and up, for each number in turn, until it says true.
  template <class Visit>
  bool for_each_move(int ulps, const Visit& visit) const;

  const Operation& op_;
  Type type_;
  const Record& in_;
  const Truth& truth_;
};

}  // namespace plumbline::check
