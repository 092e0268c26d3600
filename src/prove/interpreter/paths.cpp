#include "prove/interpreter/paths.hpp"

#include <algorithm>

namespace plumbline::prove {
namespace {

/// An index or a shift count may depend on the input if it has no more values than this.
constexpr int most_values = 256;

}  // namespace

void Paths::explore(const std::function<void()>& run) {
  for (pending_ = {0}; !pending_.empty();) {
    if (++count_ > most_paths) {
      throw TooLarge{"has " + more_than(most_paths, "paths")};
    }
    watch_();
    start_path_to(pending_.back());
    pending_.pop_back();

    try {
      run();
    } catch (const Unsupported& unsupported) {
      obligations_.push_back({.violation = Violation::unsupported,
                              .site = site,
                              .what = unsupported.what,
                              .node = here_});
    } catch (const End&) {
    }
  }
}

void Paths::start_path_to(std::uint32_t node) {
  ahead_.clear();
  for (; node != 0; node = nodes_[node].parent) {
    ahead_.push_back(node);
  }
  here_ = 0;
  depth_ = 0;
  steps_before_ = steps_;
  condition_ = {};
  required_.clear();
  site = nullptr;
}

Interval Paths::range_here(const Expr& value) const {
  return value.is_constant() ? range_of(value)
                             : condition_.narrowed(*value.term, value.term->range);
}

std::uint32_t Paths::add_node(const Constraint& constraint) {
  if (nodes_.size() > most_obligations) {
    throw TooLarge{"has " + more_than(most_obligations, "conditions")};
  }
  nodes_.push_back({here_, constraint});
  return static_cast<std::uint32_t>(nodes_.size() - 1);
}

void Paths::enter(std::uint32_t node) {
  here_ = node;
  condition_.add(nodes_[node].constraint);
  if (!ahead_.empty()) {
    ahead_.pop_back();
  }
}

bool Paths::branch(const Constraint& yes, const Constraint& no) {
  if (++depth_ > most_branches_on_a_path) {
    throw Unsupported{"takes " +
                      more_than(most_branches_on_a_path, "branches that depend on the input")};
  }
  if (ahead_.empty()) {
    latest_branch = site;
    pending_.push_back(add_node(no));
  }
  enter(ahead_.empty() ? add_node(yes) : ahead_.back());
  return nodes_[here_].constraint.relation == yes.relation;
}

bool Paths::is_positive(const Expr& value) {
  if (value.is_constant()) {
    return value.constant > 0;
  }
  const Interval range = range_here(value);
  if (range.low > 0 || range.high <= 0) {
    return range.low > 0;
  }
  return branch({value.term, Constraint::Relation::at_least, 1},
                {value.term, Constraint::Relation::at_most, 0});
}

bool Paths::is_zero(const Expr& value) {
  if (value.is_constant() || condition_.rules_out_zero(*value.term)) {
    return value.is(0);
  }
  const Interval range = range_here(value);
  return range.low == range.high || branch({value.term, Constraint::Relation::equal, 0},
                                           {value.term, Constraint::Relation::unequal, 0});
}

Int Paths::value_of(const Expr& value, const char* what) {
  if (value.is_constant()) {
    return value.constant;
  }
  Interval range = range_here(value);
  if (range.high - range.low >= most_values) {
    throw Unsupported{what};
  }
  while (range.low < range.high) {
    const Int middle = floor_quotient(range.low + range.high, 2);
    range = is_less(middle, value) ? Interval{middle + 1, range.high} : Interval{range.low, middle};
  }
  return range.low;
}

void Paths::know_positive(const Expr& value) {
  if (!value.is_constant() && range_here(value).low <= 0) {
    enter(ahead_.empty() ? add_node({value.term, Constraint::Relation::at_least, 1})
                         : ahead_.back());
  }
}

void Paths::require(Obligation obligation) {
  const Expr& value = obligation.value;
  if (obligation.allowed.holds(range_here(value))) {
    return;
  }

  const auto [earlier, is_first] =
      required_.try_emplace({value.term, obligation.origin}, obligation.allowed);
  if (!is_first && !value.is_constant() && obligation.allowed.holds(earlier->second)) {
    return;
  }

  // The path that first came this way has noted it.
  const bool ends = value.is_constant();
  if (ahead_.empty()) {
    obligation.site = site;
    obligation.node = here_;
    obligations_.push_back(std::move(obligation));
  }
  if (obligations_.size() > most_obligations) {
    throw TooLarge{"has " + more_than(most_obligations, "values to bound")};
  }
  if (ends) {
    throw End{};
  }
}

void Paths::stop(Violation violation, std::string what) {
  require({.violation = violation, .what = std::move(what)});
  throw End{};
}

void Paths::note_operand(Obligation obligation) {
  if (ahead_.empty() && operands_.size() < most_obligations &&
      !obligation.allowed.holds(range_here(obligation.value))) {
    obligation.site = site;
    obligation.node = here_;
    operands_.push_back(std::move(obligation));
  }
}

void Paths::count_steps(std::uint64_t count) {
  steps_ += count;
  if (steps_ > most_steps) {
    throw TooLarge{"takes " + more_than(most_steps, "steps on all its paths")};
  }
  if (steps_ - steps_before_ > longest_path) {
    throw Unsupported{"takes " + more_than(longest_path, "steps")};
  }
}

std::vector<Constraint> Paths::constraints_at(std::uint32_t node) const {
  std::vector<Constraint> constraints;
  for (; node != 0; node = nodes_[node].parent) {
    constraints.push_back(nodes_[node].constraint);
  }
  std::reverse(constraints.begin(), constraints.end());
  return constraints;
}

}  // namespace plumbline::prove
