#include "prove/solver/solver.hpp"

#include <algorithm>

namespace plumbline::prove {
namespace {

// Past these amounts of work, the solver keeps the range that it has. A unit takes about 30 ns.
constexpr std::uint64_t most_elimination_work = 30'000'000;
constexpr std::uint64_t most_splitting_work = 40'000'000;

/// The boxes that are tried for one obligation at one size.
constexpr int most_parts = 600;

/// The largest size below `fails` for which `holds` is true, given that it is for `known`.
template <class Holds>
Int bisected(Int known, Int fails, const Holds& holds) {
  while (known + 1 < fails) {
    // A limit is mostly far below the type's, so the number of its digits is found first.
    const bool is_far = fails > 4 * known + 8;
    const Int middle = is_far ? power_of_two((signed_bits(known) + signed_bits(fails)) / 2 - 1)
                              : floor_quotient(known + fails, 2);
    const Int size = std::clamp<Int>(middle, known + 1, fails - 1);
    (holds(size) ? known : fails) = size;
  }
  return known;
}

}  // namespace

Solver::Obligations addresses_of(const std::vector<Obligation>& obligations) {
  Solver::Obligations addresses(obligations.size());
  std::ranges::transform(obligations, addresses.begin(), [](const Obligation& x) { return &x; });
  return addresses;
}

Int Solver::full_size() const {
  Int size = 0;
  for (const Term* input : paths_.algebra.inputs()) {
    size = std::max(size, input->range.magnitude());
  }
  return size;
}

Int Solver::least_size() const {
  Int size = 0;
  for (const Term* input : paths_.algebra.inputs()) {
    size = std::max({size, input->range.low, Int(-input->range.high)});
  }
  return size;
}

Box Solver::box_of(const Int& size) const {
  Box box;
  for (const Term* input : paths_.algebra.inputs()) {
    box.push_back(intersection(input->range, {-size, size}));
  }
  return box;
}

Solver::KnownPath Solver::path_of(const Obligation& obligation) const {
  KnownPath path{paths_.constraints_at(obligation.node)};
  for (const Constraint& constraint : path.constraints) {
    path.condition.add(constraint);
  }
  return path;
}

/// Either the value is in range, or no input of the box takes the path.
bool Solver::holds_in(const Obligation& obligation, const KnownPath& path, const Box& box) {
  if (std::ranges::any_of(box, &Interval::empty)) {
    return true;
  }
  for (const Bounds::Effort effort : {Bounds::Effort::quick, Bounds::Effort::sharp}) {
    Bounds bounds(paths_.algebra, box, path.condition, bernstein_, effort);
    if (obligation.allowed.holds(bounds.of(obligation.value))) {
      return true;
    }
    for (auto constraint = path.constraints.rbegin();
         constraint != path.constraints.rend() && !bounds.is_empty(); ++constraint) {
      bounds.of(Expr(constraint->term));
    }
    if (bounds.is_empty()) {
      return true;
    }
  }
  return false;
}

bool Solver::holds_on_any_path(const Obligation& obligation, const Int& size) {
  if (obligation.value.is_constant()) {
    return false;
  }
  const Interval& allowed = obligation.allowed;
  auto& [holds, fails] =
      on_any_path_
          .try_emplace({obligation.value.term->id, allowed.low, allowed.high}, -1, std::nullopt)
          .first->second;
  if (size > holds && (!fails || size < *fails)) {
    if (holds_in(obligation, {}, box_of(size))) {
      holds = size;
    } else {
      fails = size;
    }
  }
  return size <= holds;
}

/// Whether it holds at any size, as x <= 100 does after x <= y and y <= 100.
bool Solver::follows_from_its_path(const Obligation& obligation, const KnownPath& path) {
  const auto [entry, is_new] = follows_.try_emplace(&obligation, false);
  if (!is_new || path.constraints.empty() || elimination_work_ > most_elimination_work) {
    return entry->second;
  }
  if (obligation.value.is_constant()) {
    return entry->second = path.condition.is_unsatisfiable(elimination_work_);
  }

  const Term* term = obligation.value.term;
  const auto is_ruled_out = [&](const Constraint& failure) {
    PathCondition condition = path.condition;
    condition.add(failure);
    return condition.narrowed(*term, term->range).empty() ||
           condition.is_unsatisfiable(elimination_work_);
  };
  return entry->second =
             is_ruled_out({term, Constraint::Relation::at_most, obligation.allowed.low - 1}) &&
             is_ruled_out({term, Constraint::Relation::at_least, obligation.allowed.high + 1});
}

bool Solver::holds_at(const Obligation& obligation, const Int& size) {
  if (size < least_size() || holds_on_any_path(obligation, size)) {
    return true;
  }
  paths_.watch();
  const KnownPath path = path_of(obligation);
  return (!path.constraints.empty() && holds_in(obligation, path, box_of(size))) ||
         follows_from_its_path(obligation, path);
}

Int Solver::bounded_size(const Obligations& obligations, Int most) {
  for (const Obligation* obligation : obligations) {
    const auto holds = [&](const Int& size) { return holds_at(*obligation, size); };
    if (!holds(most)) {
      most = bisected(-1, most, holds);
    }
  }
  return most;
}

Solver::Obligations Solver::in_doubt_at(const Obligations& obligations, const Int& size) {
  Obligations open;
  std::ranges::copy_if(obligations, std::back_inserter(open),
                       [&](const Obligation* obligation) { return !holds_at(*obligation, size); });
  return open;
}

Interval Solver::bound_at(const Obligation& obligation, const Int& size) {
  const KnownPath path = path_of(obligation);
  const Box box = box_of(size);
  return Bounds(paths_.algebra, box, path.condition, bernstein_, Bounds::Effort::sharp)
      .of(obligation.value);
}

Box Solver::narrowed(const Obligation& obligation, Box box) {
  const KnownPath path = path_of(obligation);
  for (std::size_t i = 0; i < box.size(); ++i) {
    box[i] = path.condition.narrowed(*paths_.algebra.inputs()[i], box[i]);
  }
  return box;
}

/// Halves the box along its longest side that matters, until bounds decide each part.
bool Solver::holds_in_each_part(const Obligation& obligation, const Int& size) {
  const KnownPath path = path_of(obligation);
  std::vector<bool> matters(paths_.algebra.inputs().size());
  mark_inputs(obligation.value, matters);
  for (const Constraint& constraint : path.constraints) {
    mark_inputs(Expr(constraint.term), matters);
  }

  std::vector<Box> open{narrowed(obligation, box_of(size))};
  for (int parts = 0; !open.empty(); ++parts) {
    if (parts > most_parts || bernstein_.work > last_work_) {
      return false;
    }
    Box box = std::move(open.back());
    open.pop_back();
    if (holds_in(obligation, path, box)) {
      continue;
    }

    std::optional<std::size_t> longest;
    const auto length = [&](std::size_t i) { return box[i].high - box[i].low; };
    for (std::size_t i = 0; i < box.size(); ++i) {
      longest = matters[i] && length(i) > (longest ? length(*longest) : 0) ? i : longest;
    }
    if (!longest) {
      return false;
    }
    const Int middle = floor_quotient(box[*longest].low + box[*longest].high, 2);
    open.push_back(box);
    open.back()[*longest].high = middle;
    box[*longest].low = middle + 1;
    open.push_back(std::move(box));
  }
  return true;
}

Int Solver::refined_size(Obligations obligations, Int known, const Int& most) {
  last_work_ = bernstein_.work + most_splitting_work;
  const auto all_hold = [&](const Int& size) {
    const auto failed = std::ranges::find_if(obligations, [&](const Obligation* obligation) {
      return bernstein_.work > last_work_ ||
             (!holds_at(*obligation, size) && !holds_in_each_part(*obligation, size));
    });
    if (failed == obligations.end()) {
      return true;
    }

    // It is the likeliest to fail at the next size too.
    std::rotate(obligations.begin(), failed, failed + 1);
    return false;
  };
  if (known >= most || !all_hold(known + 1)) {
    return known;
  }
  return all_hold(most) ? most : bisected(known + 1, most, all_hold);
}

}  // namespace plumbline::prove
