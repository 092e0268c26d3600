// Runs rows of a set through one function, and judges the replies with few calls of the oracle.
//
// The fast reference puts the replies into groups that must get the same verdict. The oracle judges
// one case of each group in each chunk, and so checks the reference too. If an operation has no
// fast reference, the oracle judges every case.
#pragma once

#include <unordered_map>

#include "equiv/functions.hpp"
#include "equiv/grid/fast_reference.hpp"

namespace plumbline::equiv {

/// `count` cases, of which `trial` has the largest error, or else is the first.
struct Group {
  check::Trial trial;
  std::uint64_t index;
  std::uint64_t count = 0;
  Number error = 0;
};

/// For one thread. It keeps references to its arguments.
class ReplyGrouper {
 public:
  /// `unit` is what the subject receives for the integer 1.
  ReplyGrouper(const Function& function, const InputSet& set, Number unit);

  /// Throws RunError if the reference and the oracle disagree.
  void check_rows(check::Rows rows);

  /// For each input of the latest rows.
  [[nodiscard]] std::span<const check::Outcome> outcomes() const { return outcomes_; }

  /// Whether all of those passed.
  [[nodiscard]] bool clean() const { return clean_; }

  /// Whether another version of the function gave another reply to that input of the same rows.
  /// With a fast reference only the decisions are compared, and without one the whole answers.
  [[nodiscard]] bool differs_from(const ReplyGrouper& other, std::size_t place) const;

  /// Whether the subject is no longer being asked. The inputs that it missed are in no group.
  [[nodiscard]] bool given_up() const {
    return !replies_.empty() && was_not_asked(replies_.back());
  }

  /// Of all rows so far. It can be called only once.
  std::vector<Group> take_groups();

 private:
  /// How a reply differs from the reference. Cases with equal `key` get the same verdict.
  struct Difference {
    std::uint64_t key;
    bool wrong = false;
    Number error = 0;
  };

  void ask(check::Rows rows);
  void go_to(std::size_t place);

  check::Outcome check_by_oracle(std::size_t place);
  check::Outcome check_one(std::size_t place);
  std::optional<Difference> difference_at(std::size_t place);
  void compare_numbers(const check::Meeting& got, Difference& difference) const;
  check::Trial try_at(std::size_t place);

  const Function& function_;
  const check::Target& target_;
  const InputSet& set_;
  const std::optional<FastReference> reference_;
  const check::Sweep sweep_;
  const bool has_numbers_;
  const Number unit_;
  std::vector<Number> values_;

  // The latest rows. `replies_` is used only where there is no sweep, and `row_replies_` is filled
  // only where there is a fast reference.
  std::uint64_t first_index_ = 0;
  std::vector<check::Reply> replies_;
  check::RowReplies row_replies_;
  std::vector<Situation> situations_;
  std::vector<check::Outcome> outcomes_;
  bool clean_ = true;

  // The input that go_to chose, and its row.
  check::Record in_;
  std::vector<std::int64_t> model_;
  std::optional<std::uint64_t> row_;

  /// A reply of one decision, to pass to Operation::on_boundary.
  check::Record decision_only_{{0}, {check::Slot{0, 1, {}, true}}};

  std::unordered_map<std::uint64_t, Group> groups_;

  /// The cases that only the oracle could judge.
  std::vector<Group> ungrouped_;

  /// For each situation, the group of replies that are the right decision and nothing else.
  std::array<Group*, most_situations> plain_{};
};

/// Counts how the latest rows of two versions compare. `first` is the index of their first input.
/// Two replies differ if `differs_from` says so, or if only one is right.
void compare_versions(const ReplyGrouper& integer, const ReplyGrouper& floating, SetName set,
                      std::uint64_t first, CategoryCounts& counted);

}  // namespace plumbline::equiv
