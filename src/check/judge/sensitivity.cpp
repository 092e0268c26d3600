#include "check/judge/sensitivity.hpp"

#include <algorithm>
#include <cmath>

#include "check/model/scene.hpp"

namespace plumbline::check {
namespace {

/// A longer input moves several numbers at once, so that the time grows only as the oracle's does.
constexpr std::size_t most_moves = 192;

/// A request to another process takes about as long as this many moves do.
constexpr std::size_t few_moves = 12;

/// How many times all the numbers move together, each up or down by chance.
constexpr std::size_t joint_moves = 8;

/// Over this part of a move, a slope gives an eighth of the change and a square root 0.35 of it.
/// What keeps more than `jump_share` is a jump.
constexpr Number short_move = 0.125L;
constexpr Number jump_share = 0.75L;

/// An oracle in another process is asked about all the inputs at once. One in this process is asked
/// for no more than is needed, and the copies of a long input then need not all be held.
std::size_t at_a_time(const Target& target, std::size_t all) {
  return target.op->answers ? all : 1;
}

Number sign_by_chance(std::size_t place, std::size_t round) {
  const std::uint64_t mixed = (place + 1) * 0x9e3779b97f4a7c15 + round * 0xd1342543de82ef95;
  return ((mixed ^ mixed >> 31) * 0xbf58476d1ce4e5b9) >> 63 == 0 ? 1 : -1;
}

/// Elimination may add the last row of a projective matrix to the others. So the last row shares
/// its rounding with the linear part and with the translation, even where those are zero.
void share_within_columns(std::span<Number, 4> sizes) {
  sizes[0] = sizes[2] = std::max(sizes[0], sizes[2]);
  sizes[1] = sizes[3] = std::max(sizes[1], sizes[3]);
}

/// For each group, the number whose ulp it moves by. All positions share the largest coordinate.
std::vector<Number> sizes_of(const std::vector<Group>& groups, std::span<const Field> fields,
                             const Record& in) {
  std::vector<Number> sizes;
  sizes.reserve(groups.size());
  Number farthest = 0;
  for (const Group& group : groups) {
    sizes.push_back(group.largest(in.numbers));
    farthest = group.quantity == Quantity::position ? std::max(farthest, sizes.back()) : farthest;
  }

  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (groups[i].quantity == Quantity::position) {
      sizes[i] = farthest;
    } else if (groups[i].quantity == Quantity::inverse_length &&
               fields[groups[i].field].role == Role::matrix) {
      share_within_columns(std::span(sizes).subspan(i - 2).first<4>());
    }
  }
  return sizes;
}

/// Whether the two responses to a move down and up are those of a straight line, more or less.
bool is_straight(const Group& group, std::span<const Number> down, std::span<const Number> up,
                 Number ulp) {
  const Number bend = (group.largest(down) + group.largest(up)) / 4 + ulp;
  return std::all_of(group.members.begin(), group.members.end(), [&](std::uint32_t member) {
    return std::fabs(down[member] + up[member]) <= bend;
  });
}

Number largest_exact(const Group& group, const Truth& truth) {
  Number largest = 0;
  for (const std::uint32_t member : group.members) {
    largest = std::max(largest, std::fabs(truth.out.numbers[member].nearest));
  }
  return largest;
}

bool all_within(const std::vector<Number>& values, const std::vector<Number>& changes) {
  return std::equal(values.begin(), values.end(), changes.begin(), [](Number value, Number change) {
    return std::fabs(value) <= nearby_ulps * change;
  });
}

}  // namespace

std::vector<Group> output_groups(const Operation& op, const Record& right) {
  std::vector<Group> groups;
  Group places{0, Quantity::position, {}};
  std::vector<bool> grouped(right.numbers.size());

  for (Group& group : groups_of(op.outputs, right)) {
    for (const std::uint32_t member : group.members) {
      grouped[member] = true;
    }
    if (group.quantity == Quantity::position) {
      places.field = places.members.empty() ? group.field : places.field;
      places.members.insert(places.members.end(), group.members.begin(), group.members.end());
    } else {
      groups.push_back(std::move(group));
    }
  }
  if (!places.members.empty()) {
    groups.insert(groups.begin(), std::move(places));
  }

  // An affine last row never moves as an input, but as an output it still has to be right.
  for (std::size_t field = 0; field < op.outputs.size(); ++field) {
    Group rest{field, Quantity::parameter, {}};
    const Slot& slot = right.slots[field];
    for (std::uint32_t i = slot.offset; i < slot.offset + slot.count; ++i) {
      if (!grouped[i] && !is_decision(op.outputs[field])) {
        rest.members.push_back(i);
      }
    }
    if (!rest.members.empty()) {
      groups.push_back(std::move(rest));
    }
  }
  return groups;
}

Number output_ulp(const Target& target, const std::vector<Group>& groups, std::size_t place,
                  const Record& right) {
  const Group& group = groups[place];
  const Field& field = target.op->outputs[group.field];
  const bool last_row =
      group.quantity == Quantity::parameter || group.quantity == Quantity::inverse_length;
  Number size = group.largest(right.numbers);
  for (const Group& other : groups) {
    const bool its_points = field.role == Role::length && other.quantity == Quantity::position;
    const bool its_matrix = field.role == Role::matrix && last_row && other.field == group.field &&
                            other.quantity == Quantity::factor;
    size = its_points || its_matrix ? std::max(size, other.largest(right.numbers)) : size;
  }
  return ulp_of(type_of(field, target.type), size);
}

const std::vector<Sensitivity::Move>& Sensitivity::moves() const {
  if (moves_) {
    return *moves_;
  }

  const std::vector<Group> groups = groups_of(target_.op->inputs, in_);
  const std::vector<Number> sizes = sizes_of(groups, target_.op->inputs, in_);
  std::vector<Move>& moves = moves_.emplace();
  std::size_t count = 0;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (std::size_t k = 0; sizes[i] != 0 && k < groups[i].members.size(); ++k) {
      const std::uint32_t place = groups[i].members[k];
      const Number ulp = ulp_of(target_.type, sizes[i]);
      if (count < most_moves) {
        moves.push_back({{place, ulp}});
      } else {
        moves[count % most_moves].push_back({place, ulp * sign_by_chance(place, 0)});
      }
      ++count;
    }
  }
  return moves;
}

Sensitivity::Move Sensitivity::joint_move(std::size_t round) const {
  Move all;
  for (const Move& move : moves()) {
    for (const Step& step : move) {
      all.push_back({step.place, step.ulp * sign_by_chance(step.place, round)});
    }
  }
  return all;
}

Record Sensitivity::moved(const Move& move, Number ulps) const {
  Record in = in_;
  for (const Step& step : move) {
    in.numbers[step.place] += ulps * step.ulp;
  }
  return in;
}

std::vector<Record> Sensitivity::neighbours(Number ulps) const {
  std::vector<Record> inputs;
  inputs.reserve(2 * moves().size());
  for (const Move& move : moves()) {
    inputs.push_back(moved(move, -ulps));
    inputs.push_back(moved(move, ulps));
  }
  return inputs;
}

std::optional<std::vector<Number>> Sensitivity::response(const Truth& after) const {
  if (!have_same_shape(truth_.out, after.out)) {
    return std::nullopt;
  }

  std::vector<Number> changes(truth_.out.numbers.size());
  for (std::size_t field = 0; field < target_.op->outputs.size(); ++field) {
    const auto old = numbers_of(truth_.out, field);
    const auto now = numbers_of(after.out, field);

    // A rotation that only changes its sign has not moved.
    Number agreement = 0;
    for (std::size_t i = 0; target_.op->outputs[field].role == Role::rotation && i < old.size();
         ++i) {
      agreement += old[i].nearest * now[i].nearest;
    }
    const Number sign = agreement < 0 ? -1 : 1;
    for (std::size_t i = 0; i < old.size(); ++i) {
      changes[truth_.out.slots[field].offset + i] =
          (sign * now[i].nearest - old[i].nearest) + (sign * now[i].remainder - old[i].remainder);
    }
  }
  return changes;
}

void Sensitivity::add_change(const Move& move, std::span<const Truth> sides,
                             const std::vector<Group>& outputs, Changes& changes) const {
  const auto down = response(sides[0]);
  const auto up = response(sides[1]);
  const bool straight =
      down && up && std::all_of(outputs.begin(), outputs.end(), [&](const Group& group) {
        return is_straight(group, *down, *up, ulp_of(target_.type, largest_exact(group, truth_)));
      });
  changes.broken = changes.broken || !straight;

  std::vector<Number> larger(outputs.size());
  const auto add_side = [&](const std::optional<std::vector<Number>>& whole, Number sense) {
    const auto after_short_move = [&] {
      const Record in = moved(move, sense * short_move);
      return response(target_.truths({&in, 1}, Asked::nearby).front());
    };
    const auto part = whole && !straight ? after_short_move() : whole;
    for (std::size_t i = 0; whole && part && i < outputs.size(); ++i) {
      const Number change = outputs[i].largest(*whole);
      const Number start = outputs[i].largest(*part);
      if (straight || start <= jump_share * change) {
        larger[i] = std::max(larger[i], std::min(change, start / short_move));
      }
    }
  };
  add_side(down, -1);
  add_side(up, 1);
  std::transform(larger.begin(), larger.end(), changes.sums.begin(), changes.sums.begin(),
                 std::plus());
}

Sensitivity::Changes Sensitivity::changes(const std::vector<Group>& outputs) const {
  Changes changes{std::vector<Number>(outputs.size())};
  const std::size_t step = at_a_time(target_, moves().size());
  for (std::size_t first = 0; first < moves().size(); first += step) {
    std::vector<Record> inputs;
    for (const Move& move : std::span(moves()).subspan(first, step)) {
      inputs.push_back(moved(move, -1));
      inputs.push_back(moved(move, 1));
    }
    const std::vector<Truth> truths = target_.truths(inputs, Asked::nearby);
    for (std::size_t i = 0; i < step; ++i) {
      add_change(moves()[first + i], std::span(truths).subspan(2 * i, 2), outputs, changes);
    }
  }

  // A zero or a clamped parameter that no move disturbs may still be computed as a difference.
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const bool clamped = std::isfinite(target_.op->outputs[outputs[i].field].range.high);
    if (changes.sums[i] == 0 && (clamped || largest_exact(outputs[i], truth_) == 0)) {
      changes.sums[i] = ulp_of(target_.type, usual_size(outputs[i]));
    }
  }
  return changes;
}

std::vector<Number> Sensitivity::least_changes(const std::vector<Group>& outputs) const {
  Changes changes{std::vector<Number>(outputs.size())};
  if (target_.op->answers && moves().size() > few_moves) {
    const Move all = joint_move(1);
    add_change(all, target_.truths(std::array{moved(all, -1), moved(all, 1)}, Asked::nearby),
               outputs, changes);
  }
  return changes.sums;
}

Number Sensitivity::usual_size(const Group& output) const {
  const Scene scene(target_.op->inputs, in_);
  const Field& field = target_.op->outputs[output.field];
  Number size = is_spatial(output.quantity) ? scene.extent() : 0;

  // Without an upper limit, a parameter counts the steps of a direction across the scene.
  if (field.role == Role::parameter) {
    size = 1;
    for (const Group& group : scene.groups()) {
      const Number step = group.quantity == Quantity::direction ? scene.largest(group) : 0;
      size = step != 0 && std::isinf(field.range.high) ? scene.extent() / step : size;
    }
  }

  // With one, it is a quotient of the scene's coordinates by the size of a shape.
  if (std::isfinite(field.range.high)) {
    for (const Number feature : target_.op->features(in_)) {
      size = feature == 0 ? size : std::max(size, scene.extent() / feature);
    }
  }

  // An output of the user's own code may be a length, whatever its role.
  size = target_.op->answers ? std::max({size, scene.extent(), Number{1}}) : size;
  size = std::max(size, largest_exact(output, truth_));
  return size == 0 ? 1 : size;
}

bool Sensitivity::nearly_vanish(const std::function<Margins(const Record&)>& margins) const {
  const Margins values = margins(in_);
  Margins sums = values;
  for (std::vector<Number>& list : sums) {
    std::fill(list.begin(), list.end(), 0);
  }

  const auto one_list_vanishes = [&] {
    return !std::equal(values.begin(), values.end(), sums.begin(), std::not_fn(all_within));
  };
  for (auto move = moves().begin(); !values.empty() && move != moves().end(); ++move) {
    if (one_list_vanishes()) {
      return true;
    }
    const Margins down = margins(moved(*move, -1));
    const Margins up = margins(moved(*move, 1));
    for (std::size_t list = 0; list < values.size(); ++list) {
      for (std::size_t i = 0; i < values[list].size(); ++i) {
        const Number value = values[list][i];
        sums[list][i] += std::max(std::fabs(down[list][i] - value), std::fabs(up[list][i] - value));
      }
    }
  }
  return one_list_vanishes();
}

bool Sensitivity::is_nearly_singular() const {
  return nearly_vanish([this](const Record& in) {
    Margins margins;
    for (const Number quantity : target_.op->singularity(in)) {
      margins.push_back({quantity});
    }
    return margins;
  });
}

bool Sensitivity::any_moved(Number ulps, std::size_t joint_rounds, const Visit& visit) const {
  const std::size_t singles = 2 * moves().size();
  const auto input = [&](std::size_t i) {
    return i < singles ? moved(moves()[i / 2], i % 2 == 0 ? -ulps : ulps)
                       : moved(joint_move(i - singles + 1), ulps);
  };

  const std::size_t step = at_a_time(target_, singles + joint_rounds);
  for (std::size_t first = 0; first < singles + joint_rounds; first += step) {
    std::vector<Record> some;
    for (std::size_t i = first; i < first + step; ++i) {
      some.push_back(input(i));
    }
    const std::vector<Truth> truths = target_.truths(some, Asked::nearby);
    if (!std::equal(some.begin(), some.end(), truths.begin(), std::not_fn(visit))) {
      return true;
    }
  }
  return false;
}

bool Sensitivity::any_nearby(const Visit& visit) const {
  return any_moved(nearby_ulps, joint_moves, visit);
}

bool Sensitivity::any_within_reach(const Visit& visit) const {
  return any_moved(nearby_ulps * static_cast<Number>(moves().size()), 0, visit);
}

}  // namespace plumbline::check
