#include "prove/solver/path_condition.hpp"

#include <algorithm>

namespace plumbline::prove {
namespace {

/// The elimination gives up beyond this many inequalities.
constexpr std::size_t most_rows = 300;

/// A polynomial that is at least 0.
using Row = Coefficients;

/// sign * (form - bound)
Row row_of(const Coefficients& form, int sign, const Int& bound) {
  Row row = form;
  row[{}] = -bound;
  for (auto& entry : row) {
    entry.second *= sign;
  }
  return row;
}

/// The sum of positive multiples of the two that lacks `monomial`. Monomials are integers, so the
/// constant may be rounded down when the rest is divided by its common factor.
Row combined(const Row& positive, const Row& negative, const Monomial& monomial) {
  Row row;
  for (const auto& [key, coefficient] : positive) {
    row[key] = coefficient * -negative.at(monomial);
  }
  for (const auto& [key, coefficient] : negative) {
    row[key] += coefficient * positive.at(monomial);
  }
  std::erase_if(row, [](const auto& entry) { return entry.second == 0 && !entry.first.empty(); });

  Int factor = 0;
  for (const auto& [key, coefficient] : row) {
    factor = key.empty() ? factor : gcd(factor, abs(coefficient));
  }
  for (auto& entry : row) {
    entry.second = factor == 0 ? entry.second : floor_quotient(entry.second, factor);
  }
  return row;
}

/// The one whose elimination makes the fewest rows. Empty if only constants are left.
Monomial cheapest_monomial(const std::set<Row>& rows) {
  std::map<Monomial, std::array<std::size_t, 2>> signs;
  for (const Row& row : rows) {
    for (const auto& [monomial, coefficient] : row) {
      ++signs[monomial][coefficient > 0 ? 1 : 0];
    }
  }
  signs.erase(Monomial());
  const auto cheapest = std::min_element(signs.begin(), signs.end(), [](auto& a, auto& b) {
    return a.second[0] * a.second[1] < b.second[0] * b.second[1];
  });
  return cheapest == signs.end() ? Monomial() : cheapest->first;
}

/// Fourier-Motzkin elimination. Every row has a constant, even if that is 0.
bool is_infeasible(std::set<Row> rows, std::uint64_t& work) {
  for (Monomial next; !(next = cheapest_monomial(rows)).empty();) {
    std::vector<Row> positive, negative;
    for (auto row = rows.begin(); row != rows.end();) {
      work += row->size();
      if (const auto found = row->find(next); found == row->end()) {
        ++row;
      } else {
        std::vector<Row>& side = found->second > 0 ? positive : negative;
        side.push_back(std::move(rows.extract(row++).value()));
      }
    }
    if (rows.size() + positive.size() * negative.size() > most_rows) {
      return false;
    }

    for (const Row& one : positive) {
      for (const Row& other : negative) {
        work += 4 * (one.size() + other.size());
        Row row = combined(one, other, next);
        if (row.size() > 1) {
          rows.insert(std::move(row));
        } else if (row.begin()->second < 0) {
          return true;
        }
      }
    }
  }
  return false;
}

}  // namespace

bool Constraint::holds_for(const Int& value) const {
  switch (relation) {
    case Relation::at_least:
      return value >= bound;
    case Relation::at_most:
      return value <= bound;
    default:
      return (value == bound) == (relation == Relation::equal);
  }
}

void PathCondition::Known::trim() {
  const auto is_hole = [this](const Int& x) {
    return std::count(holes.begin(), holes.end(), x) != 0;
  };
  while (low && is_hole(*low)) {
    ++*low;
  }
  while (high && is_hole(*high)) {
    --*high;
  }
}

const PathCondition::Known* PathCondition::find(const Term& term) const {
  const auto found = std::find_if(known_.begin(), known_.end(),
                                  [&](const Known& known) { return known.form == term.form; });
  return found == known_.end() ? nullptr : &*found;
}

void PathCondition::add(const Constraint& constraint) {
  using enum Constraint::Relation;
  const Term& term = *constraint.term;
  const Known* found = find(term);
  Known& known =
      found != nullptr ? known_[found - known_.data()] : known_.emplace_back(Known{term.form});

  // The term is at its bound where the form is this over the scale.
  const Int scaled = constraint.bound * term.polynomial->denominator - term.offset;
  const Int above = ceiling_quotient(scaled, term.scale);
  const Int below = floor_quotient(scaled, term.scale);
  const bool rises = term.scale > 0;
  if (constraint.relation == equal || constraint.relation == (rises ? at_least : at_most)) {
    known.low = std::max(known.low.value_or(above), above);
  }
  if (constraint.relation == equal || constraint.relation == (rises ? at_most : at_least)) {
    known.high = std::min(known.high.value_or(below), below);
  }
  if (constraint.relation == unequal && above == below) {
    known.holes.push_back(above);
  }
  known.trim();
  add_for_dividend(term);
}

/// A guard such as x >> 47 == 0 bounds x.
void PathCondition::add_for_dividend(const Term& term) {
  if (term.op != Operator::floor) {
    for (const Term* part : {term.left.term, term.right.term}) {
      if (part != nullptr && part->form == term.form) {
        return add_for_dividend(*part);
      }
    }
    return;
  }

  const Interval range = narrowed(term, term.range);
  const Int& divisor = term.right.constant;
  if (range.low > term.range.low) {
    add({term.left.term, Constraint::Relation::at_least, range.low * divisor});
  }
  if (range.high < term.range.high) {
    add({term.left.term, Constraint::Relation::at_most, (range.high + 1) * divisor - 1});
  }
}

Interval PathCondition::narrowed(const Term& term, Interval range) const {
  const Known* known = find(term);
  if (known == nullptr) {
    return range;
  }

  const Int& denominator = term.polynomial->denominator;
  const auto scaled = [&](const Int& form) { return term.scale * form + term.offset; };
  if (const auto& least = term.scale > 0 ? known->low : known->high) {
    range.low = std::max(range.low, ceiling_quotient(scaled(*least), denominator));
  }
  if (const auto& most = term.scale > 0 ? known->high : known->low) {
    range.high = std::min(range.high, floor_quotient(scaled(*most), denominator));
  }

  const auto is_hole = [&](const Int& x) {
    return std::any_of(known->holes.begin(), known->holes.end(),
                       [&](const Int& hole) { return scaled(hole) == x * denominator; });
  };
  while (is_hole(range.low)) {
    ++range.low;
  }
  while (is_hole(range.high)) {
    --range.high;
  }
  return range;
}

bool PathCondition::rules_out_zero(const Term& term) const {
  return term.offset % term.scale != 0 || narrowed(term, intersection(term.range, {0, 0})).empty();
}

bool PathCondition::is_unsatisfiable(std::uint64_t& work) const {
  std::set<Row> rows;
  for (const Known& known : known_) {
    if (known.low) {
      rows.insert(row_of(*known.form, 1, *known.low));
    }
    if (known.high) {
      rows.insert(row_of(*known.form, -1, *known.high));
    }
  }
  if (is_infeasible(rows, work)) {
    return true;
  }

  // For a constraint x != k, the others may rule out both x < k and x > k.
  const auto is_infeasible_with = [&](Row row) {
    std::set<Row> more = rows;
    more.insert(std::move(row));
    return is_infeasible(std::move(more), work);
  };
  for (const Known& known : known_) {
    if (!known.low && !known.high && known.holes.size() == 1 &&
        is_infeasible_with(row_of(*known.form, 1, known.holes[0] + 1)) &&
        is_infeasible_with(row_of(*known.form, -1, known.holes[0] - 1))) {
      return true;
    }
  }
  return false;
}

}  // namespace plumbline::prove
