#include "subjects/in_process.hpp"

#include <algorithm>
#include <stdexcept>

#include "subjects/textbook/textbook.hpp"

namespace plumbline::subjects {

using namespace check;

namespace {

Reply reply_of(const InProcess::Function& function, const Record& in) {
  try {
    return {Reply::Status::answered, function(in), {}};
  } catch (const Declined& declined) {
    return {Reply::Status::declined, {}, declined.why};
  }
}

}  // namespace

InProcess::InProcess(const std::string& name, Catalog catalog, std::string version)
    : catalog_(std::move(catalog)) {
  info_.name = name;
  info_.version = std::move(version);
  info_.arguments = {name};
}

void InProcess::bind(std::string_view op, Type type, Function function, const std::string& name) {
  const Target target{&catalog_.find(op), type, name};
  if (offers(target)) {
    throw std::logic_error(info_.name + " binds " + name_of(target) + " twice");
  }
  info_.targets.push_back(target);
  bindings_.push_back({std::move(function)});
}

void InProcess::rebind(std::string_view op, Type type, Function function) {
  bindings_.at(place_of({&catalog_.find(op), type, {}})) = {std::move(function)};
}

std::size_t InProcess::place_of(const Target& target) const {
  return static_cast<std::size_t>(std::find(info_.targets.begin(), info_.targets.end(), target) -
                                  info_.targets.begin());
}

Sweep InProcess::sweep(const Target& target) const { return bindings_.at(place_of(target)).sweep; }

std::vector<Reply> InProcess::run(const Target& target, std::span<const Record> inputs) {
  const Function& function = bindings_.at(place_of(target)).function;

  std::vector<Reply> replies;
  replies.reserve(inputs.size());
  for (const Record& in : inputs) {
    replies.push_back(reply_of(function, in));
  }
  return replies;
}

Reply InProcess::run_one(const Target& target, const Record& in) {
  return reply_of(bindings_.at(place_of(target)).function, in);
}

InProcess textbook(const Catalog& catalog) {
  InProcess subject("textbook", catalog);
  published::bind_geometry(subject);
  published::bind_integers(subject);
  published::bind_transforms(subject);
  published::bind_animation(subject);
  published::bind_skinning(subject);
  return subject;
}

InProcess oracle_subject(const Catalog& catalog) {
  InProcess subject("oracle", catalog);
  for (const Operation& op : catalog.operations()) {
    for (const Type type : op.types) {
      subject.bind(op.name, type, [&op, type](const Record& in) {
        const Truth truth = op.truth(type, in);
        if (!has_any_field(truth.out)) {
          throw Declined{"there is no single right answer for " + std::string(truth.input.phrase)};
        }
        return truth.nearest();
      });
    }
  }
  return subject;
}

}  // namespace plumbline::subjects
