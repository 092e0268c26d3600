#include "fuzz/mutation/degeneracies.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "check/judge/preconditions.hpp"
#include "fuzz/mutation/picking.hpp"

namespace plumbline::fuzz {
namespace {

using namespace check;

/// Mostly one that keeps a sum of short numbers exact.
Number any_parameter(Draw& draw) {
  return draw.one_in(3) ? draw.real(-1, 2) : draw.integer(-4, 8) / 4.0L;
}

/// One component of the vector from `origin` to a point. Any other tuple is a vector already.
Number step_to(const Tuple& tuple, const Tuple& origin, std::size_t i) {
  return tuple.numbers[i] - (tuple.role == Role::point ? origin.numbers[i] : 0);
}

/// Replaces one tuple by origin + s first + t second, where those are three other tuples.
void combine(EditedCase& edit, Number s, Number t) {
  const auto [to, origin, first, second] = some_tuples(edit);
  const bool from_origin = to.role == Role::point || origin.role != Role::point;
  for (std::size_t i = 0; i < to.numbers.size(); ++i) {
    to.numbers[i] = (from_origin ? origin.numbers[i] : 0) + s * step_to(first, origin, i) +
                    t * step_to(second, origin, i);
  }
}

/// The oracle's answer. Empty for input, such as a NaN, on which `borders` must not be called.
std::optional<Record> usual_answer(EditedCase& edit) {
  const Operation& op = *edit.target.op;
  const Truth truth = op.truth(edit.target.type, edit.scene.rounded(edit.target.type));
  return is_usual_input(op, truth) ? std::optional(truth.nearest()) : std::nullopt;
}

}  // namespace

void put_on_line(EditedCase& edit) { combine(edit, any_parameter(edit.draw), 0); }

void put_in_plane(EditedCase& edit) {
  const Number s = any_parameter(edit.draw);
  combine(edit, s, any_parameter(edit.draw));
}

void make_perpendicular(EditedCase& edit) {
  const std::array tuples = some_tuples(edit);
  const std::span<Number> to = tuples[0].numbers;
  const std::size_t width = tuples[0].role == Role::plane ? 3 : to.size();

  const std::size_t i = edit.draw.index(width);
  const std::size_t j = (i + 1) % width;
  const std::array turned{-tuples[1].numbers[j], tuples[1].numbers[i]};
  std::fill_n(to.begin(), width, 0);
  to[i] = turned[0];
  to[j] = turned[1];
}

void lay_plane_through_point(EditedCase& edit) {
  std::vector<Tuple> tuples = shuffled_tuples(edit);
  const auto first_of = [&](Role role) {
    return std::find_if(tuples.begin(), tuples.end(),
                        [role](const Tuple& tuple) { return tuple.role == role; });
  };

  const auto plane = first_of(Role::plane);
  const auto point = first_of(Role::point);
  if (plane != tuples.end() && point != tuples.end()) {
    const std::span<Number> n = plane->numbers;
    n[3] = -(n[0] * point->numbers[0] + n[1] * point->numbers[1] + n[2] * point->numbers[2]);
  }
}

void cancel(EditedCase& edit) {
  const Type type = edit.target.type;
  const std::optional<Record> answer = usual_answer(edit);
  const auto measure = [&] { return edit.target.op->borders(edit.scene.rounded(type)); };
  const std::vector<Number> before = answer ? measure() : std::vector<Number>();
  if (before.empty()) {
    return;
  }

  const Group& group = any_group(edit);
  Number& x = any_member(edit, group);
  const Number start = x = round_to(type, x);
  x = round_to(type, start - std::copysign(edit.scene.largest(group) / 16, start));

  const std::vector<Number> after = measure();
  const std::size_t i = edit.draw.index(before.size());
  const Number step = i < after.size() ? (x - start) * before[i] / (before[i] - after[i]) : 0;
  x = std::isfinite(step) ? start + step : start;
}

void use_answer(EditedCase& edit) {
  const std::vector<Field>& outputs = edit.target.op->outputs;
  const std::size_t field = edit.draw.index(outputs.size());
  const std::optional<Record> answer =
      outputs[field].role == Role::point ? usual_answer(edit) : std::nullopt;
  if (!answer) {
    return;
  }

  const std::span<const Number> point = numbers_of(*answer, field);
  const Tuple to = some_tuples(edit)[0];
  const bool replace = to.role == Role::point && edit.draw.one_in(2);
  std::array<Number, 3> offset{};
  for (std::size_t i = 0; i < std::min(point.size(), offset.size()); ++i) {
    if (!replace) {
      offset[i] = -point[i];
    } else if (i < to.numbers.size()) {
      to.numbers[i] = point[i];
    }
  }
  edit.scene.translate(offset);
}

}  // namespace plumbline::fuzz
