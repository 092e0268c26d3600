#include "equiv/functions.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <tuple>

#include "engine/cores.hpp"
#include "engine/shrink/shrink.hpp"
#include "format/records.hpp"
#include "subjects/process/in_child.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;

/// Declines the inputs that the shrinker may not use: those off the steps, or beyond the limit.
class Confined : public Subject {
 public:
  Confined(Subject& subject, Number step, Number limit)
      : subject_(subject), step_(step), limit_(limit) {}

  [[nodiscard]] const SubjectInfo& info() const override { return subject_.info(); }

  std::vector<Reply> run(const Target& target, std::span<const Record> inputs) override {
    const auto allowed = [this](Number x) {
      return std::fabs(x) <= limit_ && std::fmod(x, step_) == 0 && (x != 0 || !std::signbit(x));
    };

    std::vector<Reply> replies;
    for (const Record& in : inputs) {
      replies.push_back(std::all_of(in.numbers.begin(), in.numbers.end(), allowed) &&
                                has_plain_shape(*target.op, in)
                            ? subject_.run_one(target, in)
                            : Reply{Reply::Status::declined, {}, {}});
    }
    return replies;
  }

 private:
  Subject& subject_;
  Number step_, limit_;
};

/// With `against`, each float version follows its integer versions.
std::vector<Function> with_float_versions(const std::vector<Function>& chosen,
                                          const Options& options) {
  std::vector<Function> functions;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    functions.push_back(chosen[i]);
    const Function counterpart = chosen[i].in(options.against.value_or(Type::f32));
    const bool last = i + 1 == chosen.size() || chosen[i + 1].subject != counterpart.subject ||
                      chosen[i + 1].in(counterpart.target.type).target != counterpart.target;
    if (options.against && last) {
      functions.push_back(counterpart);
    }
  }
  return functions;
}

}  // namespace

Function Function::in(Type type) const {
  const auto shape_of = [](const Operation& op) { return format::layout_of(op.inputs); };
  for (const Target& offered : subject->info().targets) {
    if (target.op->defined_as && offered.type == type &&
        offered.op->name == std::string(target.op->name) + sdk::float_suffix &&
        shape_of(*offered.op) == shape_of(*target.op)) {
      return {subject, offered};
    }
  }
  return {subject, {target.op, type, target.function}};
}

std::vector<Function> chosen_functions(Subjects subjects, const Options& options,
                                       std::vector<std::string>& notes) {
  std::vector<Function> functions;
  for (Subject* subject : subjects) {
    std::vector<Target> targets = subject->info().targets;
    std::sort(targets.begin(), targets.end(), [](const Target& a, const Target& b) {
      return std::tie(a.op->place, a.function, a.type) < std::tie(b.op->place, b.function, b.type);
    });
    std::erase_if(targets, [&](const Target& target) {
      return !takes(*target.op) || !options.run.selection.includes(*target.op, target.type);
    });
    if (targets.empty()) {
      notes.push_back(subject->info().name + " has no function of a chosen operation and type.");
    }

    for (const Target& target : targets) {
      const Function function{subject, target};
      if (const Target counterpart = function.in(options.against.value_or(target.type)).target;
          subject->offers(counterpart)) {
        functions.push_back(function);
      } else {
        notes.push_back(function.owner() + " has no " + name_of(counterpart) + ", so its " +
                        std::string(name_of(target.type)) + " version was not checked.");
      }
    }
  }
  return functions;
}

Trial judged(const Function& function, Record in, Reply reply) {
  Trial trial = Judge(*function.subject, function.target).judged(std::move(in), std::move(reply));

  // A right answer is the rounded one, and has no error here.
  trial.verdict.error = trial.verdict.fault ? trial.verdict.error : Error{};
  return trial;
}

bool was_not_asked(const Reply& reply) {
  return reply.status == Reply::Status::declined && reply.message == subjects::given_up;
}

Trial shrunk(const Function& function, Trial failure, Number step, Number limit) {
  Confined confined(*function.subject, step, limit);
  return engine::shrink(Judge(confined, function.target), std::move(failure));
}

void add_to_result(const Function& function, Row row, std::vector<Finding> findings,
                   Result& result) {
  if (row.counts.cases() != 0) {
    row.relations_applied.clear();
    result.rows.push_back(std::move(row));
  }
  for (Finding& finding : findings) {
    finding.replay = replay_arguments(function.subject->info(), Contract{});

    // An own function has no guarantees to be held to. Its default contract is the right one.
    if (function.target.op->defined_as) {
      const auto option = std::ranges::find(finding.replay, "--contract");
      finding.replay.erase(option, option + 2);
    }
    result.findings.push_back(std::move(finding));
  }
}

Result finished(Result result, Subjects subjects, const Options& options) {
  result.seed = options.run.seed;
  for (const Subject* subject : subjects) {
    result.subjects.push_back(subject->info());
  }
  return result;
}

Run examine_each(Subjects subjects, const Options& options, std::string_view step,
                 const Examine& examine) {
  Run run;
  const std::vector<Function> functions =
      with_float_versions(chosen_functions(subjects, options, run.result.notes), options);
  for (const Function& function : functions) {
    require_room(2, function.target.type, options.scale);
    run.summaries.push_back({function.owner(), function.target, options.scale});
  }

  std::mutex mutex;
  std::uint64_t done = 0;
  const auto advance = [&](std::size_t inputs) {
    const std::lock_guard lock(mutex);
    options.run.progress(step, done += inputs, 0);
  };

  engine::Cores(options.run.jobs, options.run.stopped).each(functions.size(), [&](std::uint64_t i) {
    if (options.run.shard.value_or(engine::Shard()).owns(i)) {
      Result own;
      examine(functions[i], options, run.summaries[i], own, advance);

      const std::lock_guard lock(mutex);
      std::ranges::move(own.rows, std::back_inserter(run.result.rows));
      std::ranges::move(own.findings, std::back_inserter(run.result.findings));
    }
  });

  run.result = finished(std::move(run.result), subjects, options);
  return run;
}

}  // namespace plumbline::equiv
