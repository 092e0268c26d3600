#include "subjects/recorded.hpp"

#include <algorithm>

#include "check/model/errors.hpp"
#include "subjects/process/protocol.hpp"

namespace plumbline::subjects {
namespace {

using namespace check;

/// `program` says how the replies were made. A replay has no greeting, so the name stays ours.
SubjectInfo as_recorded(SubjectInfo program) {
  program.name = recorded_subject;
  program.arguments = {program.name};
  program.targets.clear();
  program.is_external = true;
  program.recorded = true;
  return program;
}

}  // namespace

Recorded::Recorded(const Catalog& catalog) : catalog_(catalog), info_(as_recorded({})) {}

void Recorded::learn(const format::CaseReader& reader,
                     const std::optional<format::StoredCase>& stored) {
  if (reader.frame().greeting != frame_.greeting) {
    try {
      const Greeting greeting = read_greeting(reader.frame().greeting, catalog_);
      if (greeting.catalog.names().size() > catalog_.names().size()) {
        throw InputError("it defines operations, so it must be the first line of the file");
      }
      program_ = greeting.info;
      SubjectInfo described = as_recorded(program_);
      described.targets = info_.targets;
      info_ = std::move(described);
    } catch (const InputError& error) {
      throw InputError(reader.name() + ": the greeting: " + error.what());
    }
  }
  frame_ = reader.frame();

  if (stored && !offers(stored->content.target)) {
    // A function's conventions are the greeting's, or else those of its first case.
    const Target& named = stored->content.target;
    const auto declared = std::find(program_.targets.begin(), program_.targets.end(), named);
    info_.targets.push_back(declared == program_.targets.end() ? named : *declared);
  }
}

std::vector<Target> Recorded::unbound() const {
  std::vector<Target> targets;
  for (const Operation& op : catalog_.operations()) {
    for (const Type type : op.types) {
      const auto fits = [&](const Target& bound) { return bound.op == &op && bound.type == type; };
      if (frame_.unbound != 0 &&
          std::none_of(program_.targets.begin(), program_.targets.end(), fits)) {
        targets.push_back({&op, type, {}});
      }
    }
  }
  return targets;
}

std::vector<std::string> Recorded::notes() const {
  if (frame_.unbound == 0) {
    return {};
  }
  return {program_.name + " had no function for " + std::to_string(frame_.unbound) +
          " of the cases that it was given, so those were not checked."};
}

std::vector<std::string> Recorded::troubles() const {
  if (!frame_.cut_short) {
    return {};
  }
  return {"The answers of " + program_.name +
          " end early, so the rest of its cases were not checked. To go on after a crash, run it "
          "with --plumbline-resume in place of --plumbline-answer."};
}

}  // namespace plumbline::subjects
