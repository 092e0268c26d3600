// Measures how the right answer responds when the input moves within its rounding.
//
// Each input number moves by the ulp of the largest number in its group (groups.hpp), down and up.
// A group that is all zero stays. All the positions of a case share one ulp: with one for each
// point, the plain orientation test would be blamed whenever its first point is far from the other
// two.
#pragma once

#include <optional>
#include <vector>

#include "check/model/groups.hpp"
#include "check/model/operation.hpp"

namespace plumbline::check {

/// How far each input number may move, in ulps, to find another decision or the far side of a jump.
inline constexpr Number nearby_ulps = 4;

/// The numbers of an answer, in the groups that are judged together. Its points are one group.
std::vector<Group> output_groups(const Operation& op, const Record& right);

/// The ulp of a group's largest number, or of the terms that it is made from: for a distance its
/// points, and for the last row of an inverse the rows above.
Number output_ulp(const Target& target, const std::vector<Group>& groups, std::size_t place,
                  const Record& right);

/// Each question costs about two oracle calls for every input number, so nothing is computed until
/// asked.
class Sensitivity {
 public:
  Sensitivity(const Target& target, const Record& in, const Truth& truth)
      : target_(target), in_(in), truth_(truth) {}

  struct Changes {
    /// For each output group, the sum over the inputs of the larger change by a one-ulp move. A
    /// jump adds nothing, nor does a move that removes the answer.
    std::vector<Number> sums;

    /// Whether some move met a jump, a kink or the end of the answer.
    bool broken = false;
  };

  [[nodiscard]] Changes changes(const std::vector<Group>& outputs) const;

  /// A lower bound on the sums of `changes`, from one move of all the numbers. It is zero where the
  /// input is so short, or the oracle so quick, that it would save nothing.
  [[nodiscard]] std::vector<Number> least_changes(const std::vector<Group>& outputs) const;

  /// The size of the terms that these outputs are made from, in a scene like this one.
  [[nodiscard]] Number usual_size(const Group& output) const;

  /// Whether, in one of the lists, each quantity is within `nearby_ulps` times the sum of its
  /// one-ulp changes of zero.
  [[nodiscard]] bool nearly_vanish(const std::function<Margins(const Record&)>& margins) const;

  /// Whether one of the operation's singularities nearly vanishes.
  [[nodiscard]] bool is_nearly_singular() const;

  /// Each move down and then up, by this many ulps.
  [[nodiscard]] std::vector<Record> neighbours(Number ulps) const;

  using Visit = std::function<bool(const Record& in, const Truth& truth)>;

  /// Calls `visit` on inputs whose numbers are at most `nearby_ulps` away, until it says true.
  bool any_nearby(const Visit& visit) const;

  /// The same, with one number moved as far as all of them may move together. To first order, what
  /// this does not find is not nearby.
  bool any_within_reach(const Visit& visit) const;

 private:
  struct Step {
    std::uint32_t place;
    Number ulp;
  };

  /// The numbers that move at one time: a single one, unless the input is long.
  using Move = std::vector<Step>;

  [[nodiscard]] const std::vector<Move>& moves() const;
  [[nodiscard]] Move joint_move(std::size_t round) const;
  [[nodiscard]] Record moved(const Move& move, Number ulps) const;

  /// How each output number changes. Empty if there is then no answer of the same shape.
  [[nodiscard]] std::optional<std::vector<Number>> response(const Truth& after) const;

  /// `sides` are the truths after the move down and up.
  void add_change(const Move& move, std::span<const Truth> sides, const std::vector<Group>& outputs,
                  Changes& changes) const;

  /// Over each move down and up, and then this many moves of all the numbers.
  bool any_moved(Number ulps, std::size_t joint_rounds, const Visit& visit) const;

  const Target& target_;
  const Record& in_;
  const Truth& truth_;
  mutable std::optional<std::vector<Move>> moves_;
};

}  // namespace plumbline::check
