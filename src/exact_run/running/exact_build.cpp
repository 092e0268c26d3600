#include "exact_run/running/exact_build.hpp"

#include <plumbline/sdk/frames.hpp>
#include <sstream>

#include "check/model/errors.hpp"
#include "check/model/stop.hpp"
#include "exact_run/running/encoding.hpp"
#include "format/members.hpp"
#include "subjects/process/records.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;
using Clock = std::chrono::steady_clock;

/// An exact build stops a long run by itself, so this limit is for code that was not rewritten.
constexpr os::Seconds least_patience{20};

/// A function is no longer run once its failed runs have cost this much. A crash costs 1, and takes
/// about 5 ms.
constexpr unsigned most_failure_cost = 400;

unsigned cost_of_failure(Status status) {
  switch (status) {
    case Status::crashed:
    case Status::imprecise:
      return 1;
    case Status::too_many_numbers:
    case Status::too_much_work:
      return most_failure_cost / 10;
    case Status::hung:
      return most_failure_cost;
    default:
      return 0;
  }
}

}  // namespace

class ExactBuild::Process {
 public:
  explicit Process(const subjects::Program& program) : program_(program), child_(program.command) {
    const auto take_opening = [this](std::string_view& bytes) {
      const std::size_t end = bytes.find('\n');
      std::string_view rest = bytes.substr(std::min(end, bytes.size() - 1) + 1);
      std::uint32_t size = 0;
      if (end == std::string_view::npos || !sdk::take(rest, size) || rest.size() < size) {
        return false;
      }
      greeting = bytes.substr(0, end);
      table = rest.substr(0, size);
      bytes = rest.substr(size);
      return true;
    };
    if (const std::optional<Run> lost = exchange({}, take_opening)) {
      throw RunError("the exact build did not start: it " + lost->message);
    }
  }

  /// Sends `unsent`, and calls `take` on what has come back. That removes the whole messages, and
  /// says whether it has all that it needs. If the process dies or hangs first, returns a run that
  /// says so.
  template <class Take>
  std::optional<Run> exchange(std::string_view unsent, const Take& take) {
    const os::Seconds patience = std::max(least_patience, program_.timeout);
    for (Clock::time_point latest = Clock::now(); !program_.stopped();) {
      const std::size_t before = received_.size();
      const bool alive = child_.pump(unsent, received_);
      latest = received_.size() != before ? Clock::now() : latest;

      std::string_view bytes = received_;
      const bool done = take(bytes);
      received_.erase(0, received_.size() - bytes.size());
      if (done) {
        return std::nullopt;
      }
      if (!alive) {
        const std::string words = child_.last_words();
        return failed_run(Status::crashed, child_.ending().value_or("ended") +
                                               (words.empty() ? "" : "; its last words: " + words));
      }
      if (Clock::now() - latest > patience) {
        return failed_run(Status::hung, "did not end");
      }
    }
    return failed_run(Status::interrupted, "was interrupted");
  }

  std::string greeting, table;

 private:
  static Run failed_run(Status status, std::string message) {
    Run run;
    run.report.status = status;
    run.message = std::move(message);
    return run;
  }

  const subjects::Program& program_;
  os::Child child_;
  std::string received_;
};

ExactBuild::ExactBuild(subjects::Program program) : program_(std::move(program)) {
  const Process& first = *idle_.emplace_back(std::make_unique<Process>(program_));
  std::istringstream line(first.greeting);
  greeting_ = format::JsonStream(line).next().value_or(format::Json());
  sites_ = sites_in(first.table);

  const format::Json& ops = format::object_at(greeting_, "ops");
  for (std::size_t i = 0; i < ops.keys.size(); ++i) {
    for (const format::Json& type : ops.items[i].items) {
      places_.emplace(ops.keys[i] + " " + type.text, places_.size());
    }
  }
}

ExactBuild::~ExactBuild() = default;

bool ExactBuild::offers(const Target& target) const { return places_.contains(name_of(target)); }

ExactBuild::CostKey ExactBuild::cost_key(const Query& query) const {
  return {places_.at(name_of(query.target)), query.part, query.is_search};
}

bool ExactBuild::has_given_up(const Query& query) const {
  const std::lock_guard lock(mutex_);
  const auto found = failure_costs_.find(cost_key(query));
  return found != failure_costs_.end() && found->second >= most_failure_cost;
}

const Site& ExactBuild::site(SiteId id) const {
  static const Site nowhere;
  return id < sites_.size() ? sites_[id] : nowhere;
}

std::set<std::uint32_t> ExactBuild::sides_taken(const Target& target) const {
  const std::lock_guard lock(mutex_);
  const auto found = sides_taken_.find(places_.at(name_of(target)));
  return found == sides_taken_.end() ? std::set<std::uint32_t>() : found->second;
}

std::string ExactBuild::obstacle(const Run& run) const {
  const SourceLine& line = site(run.report.site).inner;
  const std::string because = line.file.empty() ? ": " : ", because of " + line.name() + ": ";
  switch (run.report.status) {
    case Status::escaped:
      return because + "a number goes to code whose source was not given, or to assembly";
    case Status::bits_read:
      return because + "it computes with the bits of a float";
    case Status::stale:
      return because + "it keeps a number from one call to the next";
    case Status::other_type:
      return because + "it uses a type of float other than float, double and long double";
    case Status::threaded:
      return because + "it starts a thread";
    case Status::rounding_changed:
      return because + "it changes the rounding mode";
    case Status::too_many_numbers:
      return because + "one call makes more than " + std::to_string(exact_build::most_boxes) +
             " numbers, or more than fit in 128 MiB. A loop may never end without rounding";
    case Status::too_much_work:
      return because + "one call did not end within " + std::to_string(exact_build::most_work) +
             " steps";
    case Status::imprecise:
      return ": " + std::to_string(exact_build::most_bits) + " bits do not settle its answer";
    case Status::threw:
      return ": in exact arithmetic it throws an exception";
    default:
      return ": in exact arithmetic it " + run.message;
  }
}

std::unique_ptr<ExactBuild::Process> ExactBuild::borrow() {
  {
    const std::lock_guard lock(mutex_);
    if (!idle_.empty()) {
      std::unique_ptr<Process> process = std::move(idle_.back());
      idle_.pop_back();
      return process;
    }
  }
  return std::make_unique<Process>(program_);
}

/// Adds to `runs` in order, and stops short if the process is lost.
void ExactBuild::ask(const Query& query, exact_build::Request request,
                     std::span<const std::string> cases, std::vector<Run>& runs) {
  request.cases = static_cast<std::uint32_t>(cases.size());
  std::string bytes;
  sdk::put(bytes, request);
  for (const SiteId id : query.promoted) {
    sdk::put(bytes, id);
  }
  for (const std::string& records : cases) {
    sdk::put(bytes, static_cast<std::uint32_t>(records.size()));
    bytes += records;
  }

  const CostKey key = cost_key(query);
  const std::size_t wanted = runs.size() + cases.size();
  bool given_up = false;
  const auto charge = [&](const Run& run) {
    if (const unsigned cost = cost_of_failure(run.report.status); cost != 0) {
      const std::lock_guard lock(mutex_);
      first_failures_.emplace(key, run);
      given_up = (failure_costs_[key] += query.forced.count == 0 ? cost : 0) >= most_failure_cost;
    }
  };

  std::vector<std::uint32_t> sides;
  std::unique_ptr<Process> process = borrow();
  std::optional<Run> lost = process->exchange(bytes, [&](std::string_view& received) {
    while (take_run(received, request.mode == exact_build::Mode::traced, runs, sides)) {
      charge(runs.back());
    }
    return runs.size() == wanted || given_up;
  });
  if (lost && (request.one_by_one || lost->report.status != Status::crashed)) {
    charge(runs.emplace_back(std::move(*lost)));
  }

  const std::lock_guard lock(mutex_);
  sides_taken_[request.place].insert(sides.begin(), sides.end());
  if (!lost && runs.size() == wanted) {
    idle_.push_back(std::move(process));
  }
}

std::vector<Run> ExactBuild::run(const Query& query, std::span<const Record> inputs,
                                 std::span<const Record> replies) {
  const subjects::RecordCodec in_codec{query.target.op->inputs, query.target.type, true};
  const subjects::RecordCodec out_codec{query.target.op->outputs, query.target.type, true};
  std::vector<std::string> cases;
  cases.reserve(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    cases.push_back(in_codec.write(inputs[i]));
    cases.back() += replies.empty() ? "" : out_codec.write(replies[i]);
  }

  std::vector<Run> runs;
  runs.reserve(inputs.size());
  exact_build::Request request = request_for(query, places_.at(name_of(query.target)),
                                             format::is_set(greeting_, "assumes_unit"));
  for (; runs.size() < inputs.size(); request.one_by_one = true) {
    stop_if_asked();
    if (program_.stopped()) {
      runs.emplace_back().report.status = Status::interrupted;
    } else if (has_given_up(query)) {
      const std::lock_guard lock(mutex_);
      runs.resize(inputs.size(), first_failures_.at(cost_key(query)));
    } else {
      ask(query, request, std::span(cases).subspan(runs.size()), runs);
    }
  }
  return runs;
}

Run ExactBuild::run_one(const Query& query, const Record& in) {
  return std::move(run(query, {&in, 1}).front());
}

}  // namespace plumbline::exact_run
