// Maps the subject's decision and the right one over the floats next to a failing case.
#include <algorithm>
#include <cmath>

#include "check/judge/compare.hpp"
#include "check/judge/contract_rules.hpp"
#include "check/judge/preconditions.hpp"
#include "check/model/groups.hpp"
#include "engine/pictures/measurements.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"

namespace plumbline::engine {
namespace {

using namespace check;
using namespace format;

class DecisionMap {
 public:
  DecisionMap(Subject& subject, const Row& row, const Finding& finding)
      : subject_(subject),
        row_(row),
        op_(*row.target.op),
        in_(finding.smallest.trial.in),
        field_(*finding.fault().field),
        radius_(op_.cost <= 8 ? 8 : 4) {}

  Json measure() {
    const std::vector<Axis> axes = most_influential(movable_numbers());
    if (axes.size() < 2) {
      return {};
    }

    Json got = Json::array();
    Json exact = Json::array();
    Json wrong = Json::array();
    for (int y = -radius_; y <= radius_; ++y) {
      std::vector<Record> inputs;
      for (int x = -radius_; x <= radius_; ++x) {
        inputs.push_back(moved(moved(in_, axes[0], x), axes[1], y));
      }
      for (Json* rows : {&got, &exact, &wrong}) {
        rows->items.push_back(Json::of(""));
      }
      for (const Cell& cell : ask(inputs)) {
        got.items.back().text += cell.got;
        exact.items.back().text += cell.exact;
        wrong.items.back().text += cell.wrong ? 'x' : '.';
      }
    }
    return Json::object()
        .add("x", axis_json(axes[0]))
        .add("y", axis_json(axes[1]))
        .add("answers", array_of(answers_, Json::of))
        .add("got", std::move(got))
        .add("exact", std::move(exact))
        .add("wrong", std::move(wrong));
  }

 private:
  struct Axis {
    std::size_t field, group;
    std::uint32_t member;
    Number step;
  };

  /// Letters that stand for `answers_`, or a dot for none.
  struct Cell {
    char got = '.', exact = '.';
    bool wrong = false;
  };

  /// The floats next to 0 would show only underflow, so a 0 moves by the ulp of its group.
  [[nodiscard]] std::vector<Axis> movable_numbers() const {
    const std::vector<Group> groups = groups_of(op_.inputs, in_);
    Number scene = 0;
    for (const Group& group : groups) {
      scene = std::max(scene, group.largest(in_.numbers));
    }

    std::vector<Axis> axes;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      const Type type = type_of(op_.inputs[groups[i].field], row_.target.type);
      for (const std::uint32_t member : groups[i].members) {
        const std::array sizes{in_.numbers[member], groups[i].largest(in_.numbers), scene, 1.0L};
        const Number size = *std::ranges::find_if(sizes, [](Number x) { return x; });
        axes.push_back({groups[i].field, i, member, ulp_of(type, size)});
      }
    }
    return axes;
  }

  /// Past the end of the type's range, the number becomes a NaN.
  [[nodiscard]] Record moved(Record in, const Axis& axis, int steps) const {
    const Type type = type_of(op_.inputs[axis.field], row_.target.type);
    Number& x = in.numbers[axis.member];
    if (x == 0 || is_integer(type)) {
      x = steps == 0 ? x : x + steps * axis.step;
    } else {
      for (int i = 0; i < std::abs(steps); ++i) {
        x = type == Type::f32 ? std::nextafter(static_cast<float>(x), steps * HUGE_VALF)
                              : std::nextafter(static_cast<double>(x), steps * HUGE_VAL);
      }
    }
    x = x < lowest_of(type) || x > largest_of(type) ? NAN : x;
    return in;
  }

  /// The two numbers that do most to change the right answer, and then the subject's. Those of one
  /// point are preferred, since their map is a picture of the plane.
  std::vector<Axis> most_influential(const std::vector<Axis>& axes) {
    std::vector<int> scores;
    const Cell centre = ask({in_}).front();
    for (const Axis& axis : axes) {
      int score = in_.numbers[axis.member] != 0 ? 1 : 0;
      for (const Cell& cell : ask({moved(in_, axis, -radius_), moved(in_, axis, radius_)})) {
        if (cell.exact != '.') {
          score += (cell.exact != centre.exact ? 8 : 0) + (cell.got != centre.got ? 4 : 0);
        }
      }
      scores.push_back(score);
    }
    answers_.clear();

    std::vector<Axis> best;
    int most = -1;
    for (std::size_t j = 0; j < axes.size(); ++j) {
      for (std::size_t i = 0; i < j; ++i) {
        const int score = (scores[i] + scores[j] + 1) * (axes[i].group == axes[j].group ? 3 : 1);
        if (score > most) {
          most = score;
          best = {axes[i], axes[j]};
        }
      }
    }
    return best;
  }

  std::vector<Cell> ask(const std::vector<Record>& inputs) {
    std::vector<std::size_t> places;
    std::vector<Record> asked;
    std::vector<Truth> truths;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      Truth truth = row_.target.truth(inputs[i]);
      if (all_finite(inputs[i].numbers) && truth.demand != Demand::nothing &&
          (row_.contract.kind == ContractKind::exact || is_usual_input(op_, truth))) {
        places.push_back(i);
        asked.push_back(inputs[i]);
        truths.push_back(std::move(truth));
      }
    }

    std::vector<Cell> cells(inputs.size());
    const auto replies = asked.empty() ? std::vector<Reply>() : subject_.run(row_.target, asked);
    for (std::size_t i = 0; i < replies.size(); ++i) {
      require_alive(replies[i]);
      const Record& got = replies[i].out;
      cells[places[i]] = {
          letter_of(got), letter_of(truths[i].nearest()),
          wrong_decision(op_, truths[i], got, subject_.info().is_external) == field_};
    }
    return cells;
  }

  char letter_of(const Record& out) {
    if (!out.slots[field_].present) {
      return '.';
    }

    const std::string answer = answer_in(out);
    const auto place = std::find(answers_.begin(), answers_.end(), answer) - answers_.begin();
    if (place > 'z' - 'a') {
      return '.';
    }
    if (place == std::ssize(answers_)) {
      answers_.push_back(answer);
    }
    return static_cast<char>('a' + place);
  }

  [[nodiscard]] std::string answer_in(const Record& out) const {
    const Field& field = op_.outputs[field_];
    const std::string name(field.name);
    if (!is_decision(field)) {
      return name + ": " + std::to_string(out.slots[field_].sizes[0]);
    }

    const auto decision = static_cast<int>(numbers_of(out, field_).front());
    if (field.role == Role::kind) {
      return std::string(name_of(static_cast<Kind>(decision)));
    }
    return field.role == Role::flag ? (decision != 0 ? name : "no " + name)
                                    : name + " " + std::to_string(decision);
  }

  [[nodiscard]] Json axis_json(const Axis& axis) const {
    const Field& field = op_.inputs[axis.field];
    const check::Slot& slot = in_.slots[axis.field];
    std::string indices;
    std::uint32_t rest = axis.member - slot.offset;
    for (std::size_t level = field.rank; level-- > 0; rest /= slot.sizes[level]) {
      indices.insert(0, "[" + std::to_string(rest % slot.sizes[level]) + "]");
    }

    const Type type = type_of(field, row_.target.type);
    return Json::object()
        .add("name", Json::of(std::string(field.name) + indices))
        .add("at", write_short_number(in_.numbers[axis.member], type))
        .add("step", write_short_number(axis.step, type));
  }

  Subject& subject_;
  const Row& row_;
  const Operation& op_;
  const Record& in_;
  std::size_t field_;
  int radius_;
  std::vector<std::string> answers_;
};

}  // namespace

Json neighbours_json(Subject& subject, const Row& row, const Finding& finding) {
  return DecisionMap(subject, row, finding).measure();
}

}  // namespace plumbline::engine
