#include "equiv/grid/grouper.hpp"

#include <algorithm>
#include <cmath>

#include "check/model/errors.hpp"
#include "format/cases.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;

Sweep sweep_in(const Subject& subject, const Target& target) {
  const auto* sweepable = dynamic_cast<const Sweepable*>(&subject);
  return sweepable == nullptr ? Sweep() : sweepable->sweep(target);
}

std::int16_t decision_in(const Reply& reply) {
  switch (reply.status) {
    case Reply::Status::declined:
      return RowReplies::declined;
    case Reply::Status::crashed:
      return RowReplies::crashed;
    case Reply::Status::hung:
      return RowReplies::hung;
    default:
      // No right decision is this far from zero.
      constexpr Number far = RowReplies::left_out - 1;
      return reply.out.slots[0].present ? std::fmax(-far, std::fmin(reply.out.numbers[0], far))
                                        : Number{RowReplies::left_out};
  }
}

/// One output of a reply, in the units of the integer version.
std::vector<Number> in_integer_units(const Target& target, const Record& out, std::size_t field,
                                     Number unit) {
  const bool is_whole = is_integer(type_of(target.op->outputs[field], target.type));
  std::vector<Number> numbers;
  for (const Number x : numbers_of(out, field)) {
    numbers.push_back(is_whole ? x : x / unit);
  }
  return numbers;
}

Meeting meeting_in(const Record& out) {
  Meeting meeting{};
  for (std::size_t i = 0; i < Meeting::fields.size(); ++i) {
    const std::size_t field = Meeting::fields[i];
    if (out.slots[field].present) {
      const bool second = i > 0 && Meeting::fields[i - 1] == field;
      meeting.present |= 1U << field;
      meeting.numbers[i] = numbers_of(out, field)[second ? 1 : 0];
    }
  }
  return meeting;
}

}  // namespace

ReplyGrouper::ReplyGrouper(const Function& function, const InputSet& input_set, Number unit)
    : function_(function),
      target_(function.target),
      set_(input_set),
      reference_(has_fast_reference(*target_.op)
                     ? std::make_optional<FastReference>(target_, input_set, unit)
                     : std::nullopt),
      sweep_(reference_ ? sweep_in(*function.subject, target_) : Sweep()),
      has_numbers_(reference_ && target_.op->outputs.size() > 1),
      unit_(unit),
      in_(input_at(*target_.op, input_set.values, 0)),
      model_(in_.numbers.size()) {
  for (const Number value : input_set.values) {
    values_.push_back(value * unit);
  }
}

void ReplyGrouper::check_rows(Rows rows) {
  ask(rows);
  const std::size_t count = row_replies_.decisions.size();
  outcomes_.assign(count, Outcome::passed);
  clean_ = reference_.has_value();
  if (!reference_) {
    for (std::size_t place = 0; place < count; ++place) {
      outcomes_[place] = check_by_oracle(place);
    }
    return;
  }

  situations_.resize(count);
  reference_->situations(rows, situations_.data());
  const std::int16_t* decisions = row_replies_.decisions.data();
  const Situation* situations = situations_.data();
  const Meeting* meetings = has_numbers_ ? row_replies_.meetings.data() : nullptr;
  for (std::size_t place = 0; place < count; ++place) {
    const Situation situation = situations[place];
    if (decisions[place] == reference_->decision(situation) && plain_[situation] != nullptr &&
        (meetings == nullptr || meetings[place].present == 0)) {
      ++plain_[situation]->count;
    } else {
      outcomes_[place] = check_one(place);
      clean_ = clean_ && outcomes_[place] == Outcome::passed;
    }
  }
}

bool ReplyGrouper::differs_from(const ReplyGrouper& other, std::size_t place) const {
  if (reference_) {
    const std::int16_t ours = row_replies_.decisions[place];
    const std::int16_t theirs = other.row_replies_.decisions[place];
    return ours != theirs && ours != RowReplies::left_out && theirs != RowReplies::left_out;
  }

  const Reply& ours = replies_[place];
  const Reply& theirs = other.replies_[place];
  if (ours.status != Reply::Status::answered || theirs.status != Reply::Status::answered) {
    return ours.status != theirs.status;
  }
  for (std::size_t field = 0; field < target_.op->outputs.size(); ++field) {
    if (in_integer_units(target_, ours.out, field, unit_) !=
        in_integer_units(other.target_, theirs.out, field, other.unit_)) {
      return true;
    }
  }
  return false;
}

std::vector<Group> ReplyGrouper::take_groups() {
  for (auto& entry : groups_) {
    ungrouped_.push_back(std::move(entry.second));
  }
  return std::move(ungrouped_);
}

void ReplyGrouper::ask(Rows rows) {
  const std::size_t row_size = row_size_of(values_.size(), *target_.op);
  const std::size_t count = rows.count * row_size;
  first_index_ = rows.first * row_size;
  row_replies_.decisions.resize(count);
  row_replies_.meetings.resize(has_numbers_ ? count : 0);
  if (sweep_) {
    return sweep_(values_, rows, row_replies_);
  }

  std::vector<Record> inputs;
  inputs.reserve(count);
  for (std::size_t place = 0; place < count; ++place) {
    if (reference_) {
      go_to(place);
    }
    inputs.push_back(reference_ ? in_ : input_at(*target_.op, values_, first_index_ + place));
  }

  replies_ = function_.subject->run(target_, inputs);
  for (std::size_t place = 0; reference_ && place < count; ++place) {
    row_replies_.decisions[place] = decision_in(replies_[place]);
    if (has_numbers_) {
      row_replies_.meetings[place] = meeting_in(replies_[place].out);
    }
  }
}

void ReplyGrouper::go_to(std::size_t place) {
  const std::size_t side = values_.size();
  const auto set = [&](std::size_t from, std::size_t to, std::uint64_t digits) {
    for (std::size_t i = to; i-- > from; digits /= side) {
      in_.numbers[i] = values_[digits % side];
      model_[i] = set_.model[digits % side];
    }
  };

  const std::uint64_t row = (first_index_ + place) / (side * side);
  if (row_ != row) {
    row_ = row;
    set(0, model_.size() - 2, row);
  }
  set(model_.size() - 2, model_.size(), first_index_ + place);
}

Outcome ReplyGrouper::check_by_oracle(std::size_t place) {
  if (was_not_asked(replies_[place])) {
    return Outcome::skipped;
  }

  Trial trial = try_at(place);
  const Outcome outcome = trial.verdict.outcome;
  const Number error = trial.verdict.error.absolute;

  const std::string verdict{static_cast<char>(outcome), static_cast<char>(trial.verdict.skip)};
  Group& group = groups_[stable_hash(verdict + std::string(trial.truth.input.id) +
                                     (trial.verdict.fault ? key_of(trial) : ""))];
  if (group.count++ == 0 || error > group.error) {
    group = {std::move(trial), group.count == 1 ? first_index_ + place : group.index, group.count,
             error};
  }
  return outcome;
}

Outcome ReplyGrouper::check_one(std::size_t place) {
  if (!sweep_ && was_not_asked(replies_[place])) {
    return Outcome::skipped;
  }

  const std::uint64_t index = first_index_ + place;
  const std::optional<Difference> difference = difference_at(place);
  if (!difference) {
    ungrouped_.push_back({try_at(place), index, 1});
    return ungrouped_.back().trial.verdict.outcome;
  }

  Group& group = groups_[difference->key];
  if (group.count++ == 0 || difference->error > group.error) {
    group = {try_at(place), index, group.count, difference->error};
    const Trial& trial = group.trial;
    if (trial.truth.out.numbers[0].nearest != reference_->decision(situations_[place]) ||
        trial.verdict.fault.has_value() != difference->wrong) {
      throw RunError("a fault of Plumbline: its fast reference and its oracle disagree on " +
                     format::write_case(target_, trial.in).dump());
    }
    if (trial.verdict.outcome == Outcome::passed && trial.reply.out.numbers.size() == 1 &&
        trial.reply.out.slots[0].present) {
      plain_[situations_[place]] = &group;
    }
  }
  return group.trial.verdict.outcome;
}

/// Empty if only the oracle can tell.
std::optional<ReplyGrouper::Difference> ReplyGrouper::difference_at(std::size_t place) {
  const Situation situation = situations_[place];
  const std::int16_t decision = row_replies_.decisions[place];
  const std::uint32_t given = has_numbers_ ? row_replies_.meetings[place].present : 0;
  Difference difference{std::uint64_t{static_cast<std::uint16_t>(decision)} << 16 | given << 8 |
                        situation};

  if (decision > RowReplies::left_out) {
    // A group is counted under one reason for skipping it.
    const bool unusable = !sweep_ && replies_[place].unusable;
    difference.key |= std::uint64_t{unusable} << 63;
    difference.wrong = decision != RowReplies::declined;
    return difference;
  }

  if (decision != RowReplies::left_out && decision != reference_->decision(situation)) {
    go_to(place);
    decision_only_.numbers[0] = decision;
    difference.key |= target_.op->on_boundary(in_, decision_only_) ? 1U << 7 : 0;
    difference.wrong = true;
    return difference;
  }

  const std::uint32_t due = reference_->numbers_due(situation);
  if (given != 0 && due != 0) {
    if (!set_.even || (given & ~due) != 0) {
      return std::nullopt;
    }
    go_to(place);
    compare_numbers(row_replies_.meetings[place], difference);
  }
  return difference;
}

void ReplyGrouper::compare_numbers(const Meeting& got, Difference& difference) const {
  const Meeting right = reference_->meeting(model_);
  for (std::size_t i = 0; i < Meeting::fields.size(); ++i) {
    const Number& number = got.numbers[i];
    if ((got.present >> Meeting::fields[i] & 1U) == 0 ||
        (number == right.numbers[i] && (number != 0 || !std::signbit(number)))) {
      continue;
    }

    // Two bits for each number: -0, not finite, or another value.
    const std::uint64_t how = number == right.numbers[i] ? 1 : (std::isfinite(number) ? 3 : 2);
    difference.key |= how << (32 + 2 * i);
    difference.wrong = true;
    difference.error = std::fmax(difference.error, std::fabs(number - right.numbers[i]));
  }
}

Trial ReplyGrouper::try_at(std::size_t place) {
  Record in = input_at(*target_.op, values_, first_index_ + place);
  Reply reply = sweep_ ? function_.subject->run_one(target_, in) : replies_[place];
  return judged(function_, std::move(in), std::move(reply));
}

}  // namespace plumbline::equiv
