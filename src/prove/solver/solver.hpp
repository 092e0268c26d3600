// From the obligations on a function's paths to the largest range in which they all hold.
#pragma once

#include "prove/interpreter/paths.hpp"
#include "prove/solver/bounds.hpp"

namespace plumbline::prove {

/// A size M stands for all inputs whose coordinates are in [-M, M], and in their own ranges.
class Solver {
 public:
  using Obligations = std::vector<const Obligation*>;

  /// It keeps a reference to the paths.
  explicit Solver(const Paths& paths) : paths_(paths) {}

  /// The size that takes in every input, and the least that takes in any.
  [[nodiscard]] Int full_size() const;
  [[nodiscard]] Int least_size() const;

  [[nodiscard]] Box box_of(const Int& size) const;

  /// The largest size up to `most` at which bounds show that they all hold, or -1.
  Int bounded_size(const Obligations& obligations, Int most);

  /// The same, starting from a size that is known to hold. It tries harder, by splitting the box.
  Int refined_size(Obligations obligations, Int known, const Int& most);

  /// Those that bounds do not show to hold.
  Obligations in_doubt_at(const Obligations& obligations, const Int& size);

  /// A bound on the obligation's value, on its path.
  Interval bound_at(const Obligation& obligation, const Int& size);

  /// The part of the box to which the obligation's path keeps each input.
  Box narrowed(const Obligation& obligation, Box box);

 private:
  struct KnownPath {
    std::vector<Constraint> constraints;
    PathCondition condition{};
  };

  [[nodiscard]] KnownPath path_of(const Obligation& obligation) const;
  bool holds_in(const Obligation& obligation, const KnownPath& path, const Box& box);
  bool holds_on_any_path(const Obligation& obligation, const Int& size);
  bool follows_from_its_path(const Obligation& obligation, const KnownPath& path);
  bool holds_at(const Obligation& obligation, const Int& size);
  bool holds_in_each_part(const Obligation& obligation, const Int& size);

  const Paths& paths_;
  BernsteinBounds bernstein_;

  /// For each value and range, the largest size at which it is known to hold on any path, and the
  /// least at which that could not be shown.
  std::map<std::tuple<std::uint32_t, Int, Int>, std::pair<Int, std::optional<Int>>> on_any_path_;

  std::map<const Obligation*, bool> follows_;
  std::uint64_t elimination_work_ = 0;
  std::uint64_t last_work_ = 0;
};

Solver::Obligations addresses_of(const std::vector<Obligation>& obligations);

}  // namespace plumbline::prove
