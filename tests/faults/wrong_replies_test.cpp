// `stable` must catch wrong replies, for the whole catalog.
//
// A mistake spoils the exact answer of one operation and type, for one class of input. It gives
// garbage in one output, the opposite sign, another kind, an empty list, two outputs in each
// other's place, or the answer for another convention or a reversed direction. It is caught if one
// case of the default audit fails. A change under 2^-12, or one that `exact` accepts, does not
// count as a mistake.
//
// The counts are printed by: faults_test --gtest_filter='*WrongReplies*' --gtest_output=json

#include <cmath>
#include <iostream>
#include <map>

#include "check/judge/compare.hpp"
#include "check/judge/preconditions.hpp"
#include "check/model/scene.hpp"
#include "tests/support.hpp"

namespace plumbline::testing {
namespace {

/// Spoils `out`, the exact answer for `in`.
using Spoil = std::function<void(const Record& in, Record& out)>;

struct Mistake {
  std::string name;
  Spoil spoil;
};

std::span<Number> field_of(Record& out, std::size_t field) {
  return std::span(out.numbers).subspan(out.slots[field].offset, out.slots[field].count);
}

/// Changes each number of a field, given its place there.
Spoil each_number(std::size_t field, const std::function<Number(Number, std::size_t)>& change) {
  return [=](const Record&, Record& out) {
    const std::span<Number> numbers = field_of(out, field);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      numbers[i] = change(numbers[i], i);
    }
  };
}

Spoil set_to(std::size_t field, Number value) {
  return each_number(field, [value](Number, std::size_t) { return value; });
}

/// Keeps so many items of a list, and nothing of the fields after it but the sizes of no rings.
Spoil cut_to(const Field& output, std::size_t field, std::uint32_t most_items) {
  return [=](const Record&, Record& out) {
    check::Slot& slot = out.slots[field];
    if (slot.sizes[0] > most_items) {
      slot.count = slot.count / slot.sizes[0] * most_items;
      slot.sizes[0] = most_items;
      out.numbers.resize(slot.offset + slot.count);
      std::fill(out.slots.begin() + static_cast<std::ptrdiff_t>(field) + 1, out.slots.end(),
                Slot());
      out.slots[field + 1] = output.rings ? Slot{slot.offset, 0, {}, true} : Slot();
    }
  };
}

void add_indices(const Operation& op, std::size_t field, std::vector<Mistake>& all) {
  const std::string name(op.outputs[field].name);
  all.push_back({"empties " + name, cut_to(op.outputs[field], field, 0)});
  all.push_back({"keeps one of " + name, cut_to(op.outputs[field], field, 1)});
  all.push_back({"counts from 1 in " + name,
                 each_number(field, [](Number x, std::size_t) { return x + 1; })});
  all.push_back({"a fan for " + name,
                 each_number(field, [](Number x, std::size_t i) { return i % 3 == 0 ? 0 : x; })});
}

void add_decisions(const Operation& op, std::size_t field, std::vector<Mistake>& all) {
  const Field& output = op.outputs[field];
  if (output.role == Role::integer && output.rank != 0) {
    add_indices(op, field, all);
  }
  for (std::size_t kind = 0; output.role == Role::kind && kind < kind_names().size(); ++kind) {
    if (op.can_give(static_cast<Kind>(kind))) {
      all.push_back(
          {"says " + std::string(kind_names()[kind]), set_to(field, static_cast<Number>(kind))});
    }
  }
  for (const int value : {-1, 0, 1}) {
    if (output.role == Role::sign || (output.role == Role::flag && value >= 0)) {
      all.push_back({"says " + std::to_string(value), set_to(field, value)});
    }
  }
}

void add_numbers(const Operation& op, std::size_t field, std::vector<Mistake>& all) {
  const Field& output = op.outputs[field];
  const std::string name(output.name);
  all.push_back({"garbage in " + name, each_number(field, [](Number x, std::size_t i) {
                   return 9 + static_cast<Number>(i) + 3 * x;
                 })});

  // The negative of a quaternion is the same turn, so it gets the opposite turn.
  const bool turn = output.role == Role::rotation || output.role == Role::quaternion;
  all.push_back({"sign of " + name, each_number(field, [turn](Number x, std::size_t i) {
                   return turn && i == 3 ? x : 0 - x;
                 })});

  if (output.rank != 0 && output.sizes[0].min == 0) {
    all.push_back({"empties " + name, cut_to(output, field, 0)});
  }

  for (std::size_t other = 0; other < field; ++other) {
    if (op.outputs[other].role == output.role) {
      all.push_back(
          {std::string(op.outputs[other].name) + " for " + name, [=](const Record&, Record& out) {
             if (out.slots[other].count == out.slots[field].count) {
               const std::span<Number> first = field_of(out, other);
               std::swap_ranges(first.begin(), first.end(), field_of(out, field).begin());
             }
           }});
    }
  }
}

/// The wrong branch is the answer under another convention, or with one input turned round.
void add_branches(const Target& target, std::vector<Mistake>& all) {
  const Operation& op = *target.op;
  for (const Convention& convention : op.conventions) {
    all.push_back(
        {"follows " + std::string(convention.name), [=, &op](const Record& in, Record& out) {
           out = op.truth(target.type, in, convention.bit).nearest();
         }});
  }
  for (std::size_t field = 0; field < op.inputs.size(); ++field) {
    const Role role = op.inputs[field].role;
    if (role == Role::direction || role == Role::axis || role == Role::angle) {
      all.push_back({"reverses " + std::string(op.inputs[field].name), [=](Record in, Record& out) {
                       each_number(field, [](Number x, std::size_t) { return -x; })(in, in);
                       out = ours().run_one(target, in).out;
                     }});
    }
  }
}

std::vector<Mistake> mistakes_of(const Target& target) {
  const Operation& op = *target.op;
  std::vector<Mistake> all;
  for (std::size_t field = 0; field < op.outputs.size(); ++field) {
    (is_decision(op.outputs[field]) ? add_decisions : add_numbers)(op, field, all);
  }
  add_branches(target, all);
  return all;
}

/// Replies that no input has: a NaN, a kind that the operation lacks, a number outside its range,
/// or a rotation or an axis that is 1% too long.
std::vector<Mistake> impossible_replies(const Operation& op) {
  std::vector<Mistake> all;
  for (std::size_t field = 0; field < op.outputs.size(); ++field) {
    const Field& output = op.outputs[field];
    const auto add = [&](const std::string& what, Spoil spoil) {
      all.push_back({what + " in " + std::string(output.name), std::move(spoil)});
    };

    for (std::size_t kind = 0; output.role == Role::kind && kind < kind_names().size(); ++kind) {
      if (!op.can_give(static_cast<Kind>(kind))) {
        add(std::string(kind_names()[kind]), set_to(field, static_cast<Number>(kind)));
      }
    }
    if (!is_decision(output)) {
      add("NaN", set_to(field, std::numeric_limits<Number>::quiet_NaN()));
    }
    if (output.role == Role::integer && output.rank != 0) {
      add("-1", set_to(field, -1));
    }
    if (output.role == Role::sign) {
      add("2", set_to(field, 2));
    }
    if (output.role == Role::rotation || output.role == Role::rotation_matrix ||
        output.role == Role::axis) {
      add("1% too much", each_number(field, [](Number x, std::size_t) { return x * 1.01L; }));
    }

    // Every operation on a ray has its parameters from 0 up, unless it declares otherwise.
    if (std::isfinite(output.range.low) ||
        (!op.conventions.empty() && output.role == Role::parameter)) {
      add("-0.001", set_to(field, -0.001L));
    }
    if (std::isfinite(output.range.high)) {
      add("too much", set_to(field, output.range.high + 0.001L));
    }
  }
  return all;
}

class WrongReplies : public ::testing::TestWithParam<Target> {
 protected:
  /// The cases of a default audit that `stable` judges, as far as `most`.
  std::vector<Trial> right_trials(std::uint64_t most) {
    const std::uint64_t count = std::min(most, engine::default_cases / op_.cost / 3);
    std::vector<Trial> trials =
        Judge(ours(), target_, stable_contract).try_all(first_stable_cases(target_, count));
    std::erase_if(trials,
                  [](const Trial& trial) { return trial.verdict.outcome == Outcome::skipped; });
    return trials;
  }

  Record spoiled_reply(const Mistake& mistake, const Record& in) {
    Record out = ours().run_one(target_, in).out;
    mistake.spoil(in, out);
    for (Number& x : out.numbers) {
      x = round_to(target_.type, x);
    }
    return out;
  }

  /// The mistake is made in every case of the trial's class, also those that a relation asks.
  Outcome outcome_of(const Mistake& mistake, const Trial& trial) {
    subjects::InProcess subject("mistake", catalog());
    subject.bind(op_.name, target_.type, [&](const Record& in) {
      return target_.truth(in).input.id == trial.truth.input.id ? spoiled_reply(mistake, in)
                                                                : ours().run_one(target_, in).out;
    });

    // A search for undeclared conventions would take long, and could only rename the fault.
    return Judge(subject, target_, stable_contract).as_declared().try_one(trial.in).verdict.outcome;
  }

  /// Whether the reply is still a right one by our own guarantees, to within rounding.
  bool is_harmless(const Mistake& mistake, const Trial& trial) {
    const Record out = spoiled_reply(mistake, trial.in);
    const std::vector<Number>& right = trial.reply.out.numbers;
    const Number rounding = 0x1p-12L * Scene(op_.inputs, trial.in).extent();
    const auto same = [&](Number a, Number b) {
      return std::fabs(a - b) <= std::min(0x1p-12L, rounding == 0 ? 1 : rounding);
    };
    const Reply reply{Reply::Status::answered, out, {}};
    return std::equal(out.numbers.begin(), out.numbers.end(), right.begin(), right.end(), same) ||
           !judge_reply({target_, trial.in, trial.truth, reply, false}, exact_contract).fault;
  }

  const Target& target_ = GetParam();
  const Operation& op_ = *target_.op;
};

/// With no turn, any axis is right. A ray that skims a face from outside may enter it anywhere.
bool gives_another_right_answer(const std::string& name) {
  return name == "quat_to_axis_angle, no_turn: sign of axis" ||
         name == "ray_box_3d, along_face: follows inside_exit";
}

TEST_P(WrongReplies, EachIsCaughtInEachClassOfInput) {
  const std::vector<Mistake> mistakes = mistakes_of(target_);
  std::map<std::string, bool> caught;
  for (const Trial& trial : right_trials(UINT64_MAX)) {
    for (const Mistake& mistake : mistakes) {
      const std::string name =
          std::string(op_.name) + ", " + std::string(trial.truth.input.id) + ": " + mistake.name;
      const auto known = caught.find(name);
      if ((known == caught.end() || !known->second) && !is_harmless(mistake, trial)) {
        caught[name] = outcome_of(mistake, trial) == Outcome::failed;
      }
    }
  }

  ASSERT_FALSE(caught.empty());
  std::size_t count = 0;
  for (const auto& [name, was_caught] : caught) {
    EXPECT_NE(was_caught, gives_another_right_answer(name)) << name;
    count += was_caught ? 1 : 0;
  }
  RecordProperty("caught", std::to_string(count));
}

TEST_P(WrongReplies, NoImpossibleReplyIsEverPassedOrExcused) {
  std::size_t count = 0;
  for (const Trial& trial : right_trials(600 / op_.cost + 40)) {
    for (const Mistake& mistake : impossible_replies(op_)) {
      const Reply reply{Reply::Status::answered, spoiled_reply(mistake, trial.in), {}};
      if (reply.out.numbers != trial.reply.out.numbers) {
        const Submission submission{target_, trial.in, trial.truth, reply, false};
        ASSERT_EQ(judge_reply(submission, stable_contract).outcome, Outcome::failed)
            << mistake.name << ": " << format::write_case(target_, trial.in).dump();
        ++count;
      }
    }
  }
  RecordProperty("impossible", std::to_string(count));
}

std::vector<Target> float_targets() {
  std::vector<Target> targets = all_targets();
  std::erase_if(targets, [](const Target& target) { return is_integer(target.type); });
  return targets;
}

INSTANTIATE_TEST_SUITE_P(All, WrongReplies, ::testing::ValuesIn(float_targets()), test_name);

}  // namespace
}  // namespace plumbline::testing
