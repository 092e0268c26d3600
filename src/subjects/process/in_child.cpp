#include "subjects/process/in_child.hpp"

#include <algorithm>

#include "check/model/errors.hpp"

namespace plumbline::subjects {
namespace {

using namespace check;

/// Single cases may lose this many times as many processes, since shrinking each of a function's
/// findings loses some.
constexpr double single_case_factor = 8;

double weight_of(const Reply& loss, Seconds timeout) {
  // Even the longest timeout leaves a second chance.
  return loss.status == Reply::Status::hung
             ? std::clamp(most_losses * (timeout / hang_allowance), 1.0, most_losses / 2)
             : 1;
}

}  // namespace

InChild::InChild(Program program, std::vector<std::string> arguments, const Catalog& catalog)
    : program_(std::move(program)) {
  idle_.push_back(std::make_unique<Worker>(program_, catalog));
  catalog_ = idle_.back()->greeting().catalog;
  info_ = idle_.back()->greeting().info;
  info_.arguments = std::move(arguments);
}

InChild::~InChild() {
  for (const auto& worker : idle_) {
    worker->dismiss();
  }
}

std::vector<Reply> InChild::run(const Target& target, std::span<const Record> inputs) {
  const Budget budget{target, inputs.size() == 1};
  std::vector<Reply> replies;
  replies.reserve(inputs.size());

  try {
    while (replies.size() < inputs.size() && !program_.stopped() && may_run(budget)) {
      run_until_loss(budget, inputs, replies);
    }
  } catch (const RunError& error) {
    if (!program_.stopped()) {
      note("start", info_.name + " did not start again, so cases were skipped: " + error.what());
    }
    const std::lock_guard lock(mutex_);
    can_start_ = false;
  }

  if (replies.size() < inputs.size()) {
    const char* why = program_.stopped() ? "interrupted" : given_up;
    replies.resize(inputs.size(), {Reply::Status::declined, {}, why});
  }
  return replies;
}

std::vector<Reply> InChild::run_to_first_loss(const Target& target,
                                              std::span<const Record> inputs) {
  std::vector<Reply> replies;
  run_until_loss({target, false}, inputs, replies);
  return replies;
}

void InChild::run_until_loss(const Budget& budget, std::span<const Record> inputs,
                             std::vector<Reply>& replies) {
  std::unique_ptr<Worker> worker = borrow();
  const bool fresh = worker->fresh();
  const std::size_t first = replies.size();

  const std::optional<Reply> loss = worker->ask(budget.target, inputs.subspan(first), replies);
  if (!loss) {
    return give_back(std::move(worker));
  }
  worker.reset();
  if (loss->status == Reply::Status::declined) {
    return;
  }

  const bool was_alone = fresh && replies.size() == first;
  replies.push_back(was_alone ? *loss : retry_alone(budget.target, inputs[replies.size()], *loss));
  charge(budget, weight_of(*loss, program_.timeout));
}

Reply InChild::retry_alone(const Target& target, const Record& in, const Reply& loss) {
  std::unique_ptr<Worker> worker = start();
  std::vector<Reply> replies;
  if (std::optional<Reply> again = worker->ask(target, {&in, 1}, replies)) {
    return std::move(*again);
  }

  note(name_of(target) + " unconfirmed",
       info_.name + " " + name_of(target) +
           " failed on a case that it then answered in a new process. It " + loss.message);
  give_back(std::move(worker));
  return std::move(replies.front());
}

std::unique_ptr<Worker> InChild::start() {
  auto worker = std::make_unique<Worker>(program_, catalog_);
  if (worker->greeting().info.targets != info_.targets) {
    throw RunError("its greeting has changed");
  }
  return worker;
}

std::unique_ptr<Worker> InChild::borrow() {
  {
    const std::lock_guard lock(mutex_);
    if (!idle_.empty()) {
      std::unique_ptr<Worker> worker = std::move(idle_.back());
      idle_.pop_back();
      return worker;
    }
  }
  return start();
}

void InChild::give_back(std::unique_ptr<Worker> worker) {
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(worker));
}

bool InChild::may_run(const Budget& budget) {
  const std::lock_guard lock(mutex_);
  if (!can_start_ || losses_.empty()) {
    return can_start_;
  }

  const std::string name = name_of(budget.target);
  if (losses_[{name, budget.single}] < most_losses * (budget.single ? single_case_factor : 1)) {
    return true;
  }
  troubles_.try_emplace(name, info_.name + " " + name +
                                  " had to be restarted too often, so the rest of its cases were "
                                  "skipped.");
  return false;
}

void InChild::charge(const Budget& budget, double losses) {
  const std::lock_guard lock(mutex_);
  losses_[{name_of(budget.target), budget.single}] += losses;
}

void InChild::note(const std::string& topic, const std::string& sentence) {
  const std::lock_guard lock(mutex_);
  troubles_.try_emplace(topic, sentence);
}

std::vector<std::string> InChild::troubles() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> sentences;
  sentences.reserve(troubles_.size());
  for (const auto& entry : troubles_) {
    sentences.push_back(entry.second);
  }
  return sentences;
}

}  // namespace plumbline::subjects
