#include "exact_run/own_operations.hpp"

#include <algorithm>
#include <sstream>

#include "check/draw/random_input.hpp"
#include "check/judge/code_judge.hpp"
#include "check/model/errors.hpp"
#include "check/model/roles.hpp"
#include "exact_run/own_function.hpp"
#include "format/members.hpp"
#include "subjects/process/definitions.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;
using format::Json;

/// A list has about this many times the numbers of another case.
constexpr unsigned list_cost = 4;

Conditions conditions_in(const Json& json) {
  Conditions conditions{format::is_set(json, "reference"), format::is_set(json, "assume"), {}, {}};
  for (const Json& ensure : format::items_at(json, "ensure")) {
    conditions.ensures.push_back({format::text_at(ensure, "name"), format::is_set(ensure, "bool")});
  }
  for (const std::string& name : format::texts_at(json, "without")) {
    conditions.without.emplace(
        learned_check_names()[look_up(name, learned_check_names(), "learned check")]);
  }
  return conditions;
}

/// The branches that the function's cases so far have taken one way only, a sentence each.
std::vector<std::string> unreached_branches(const ExactFunction& function) {
  // A helper's branch has a site for each caller, and any of them may take its other side.
  std::map<std::pair<SourceLine, std::uint32_t>, std::set<bool>> conditions;
  for (const std::uint32_t side : function.build->sides_taken(function.target)) {
    const Site& site = function.build->site(side / 2);
    conditions[{site.inner, site.inner_column}].insert(side % 2 != 0);
  }

  std::vector<std::string> sentences;
  for (const auto& [place, seen] : conditions) {
    // The compiler's own branches, such as those of destructors, are at a closing brace.
    const SourceLine& line = place.first;
    const std::string text = seen.size() == 1 && line.line != 0 ? line.text() : "}";
    if (text != "}" && text != "};") {
      sentences.push_back(line.name() + ":" + std::to_string(place.second) + "  " + text);
    }
  }
  return sentences;
}

/// An operation's functions, one for each type.
class OwnFunctions : public CodeJudge {
 public:
  OwnFunctions(const Json& definition, const std::shared_ptr<ExactBuild>& exact_build)
      : shape_(subjects::operation_in(definition)) {
    Conditions conditions = conditions_in(format::object_at(definition, "code"));
    conditions.is_lenient = format::is_set(exact_build->greeting(), "lenient") &&
                            !conditions.has_reference && conditions.ensures.empty();
    for (const Type type : shape_.types) {
      if (const Target target{&shape_, type, {}}; exact_build->offers(target)) {
        functions_.try_emplace(type, ExactFunction{exact_build, target, conditions});
      }
    }
    std::erase_if(shape_.types, [this](Type type) { return !functions_.contains(type); });

    const auto is_list = [](const Field& field) { return field.rank > rank_of(field.role); };
    shape_.cost = std::ranges::any_of(shape_.inputs, is_list) ? list_cost : 1;

    // The exact run tells where rounding had no part in a decision.
    shape_.unrounded = [](const Record&, const Record&, bool, Conventions) { return false; };
  }

  [[nodiscard]] const Operation& shape() const { return shape_; }

  OwnFunction& of(Type type) { return functions_.at(type); }

  std::vector<Verdict> judge(std::span<const Submission> submissions, Number tolerance) override {
    return of(submissions.front().target.type).judge(submissions, tolerance);
  }

  void describe(Row& row) override {
    OwnFunction& own = of(row.target.type);
    row.unreached = unreached_branches(own.function());
    row.learned = own.learned().phrases();
  }

  std::vector<std::string> troubles(Type type) override { return of(type).troubles(); }

 private:
  Operation shape_;
  std::map<Type, OwnFunction> functions_;
};

Operation own_operation(const Json& definition, const std::shared_ptr<ExactBuild>& exact_build) {
  const auto functions = std::make_shared<OwnFunctions>(definition, exact_build);
  Operation op = functions->shape();
  op.code = functions;
  op.answers = [functions](Type type, std::span<const Record> inputs, Asked asked) {
    return functions->of(type).answers(inputs, asked);
  };

  const auto at_an_edge = [functions](Draw& draw) {
    if (std::optional<Record> in = functions->of(draw.type()).edges().draw(draw)) {
      return std::move(*in);
    }
    return RandomInput(functions->shape().inputs, draw, usual_lengths).record();
  };
  op.regimes.push_back({"branch_edge", std::nullopt, at_an_edge, true});
  return op;
}

}  // namespace

void add_own_operations(Catalog& catalog, const std::shared_ptr<ExactBuild>& exact_build) {
  for (const Json& definition : format::items_at(exact_build->greeting(), "defines")) {
    // An exact build does not see integers overflow, so the prover is their oracle.
    if (format::is_set(format::object_at(definition, "code"), "integers")) {
      continue;
    }
    try {
      catalog.add(own_operation(definition, exact_build));
    } catch (const InputError& error) {
      throw InputError("check " + quote(format::optional_text(definition, "name")) + ": " +
                       error.what());
    }
  }
}

bool lacks_its_exact_build(const Operation& op) {
  if (!op.defined_as || op.code || op.has_type(Type::i32)) {
    return false;
  }
  std::istringstream text(op.defined_as->whole);
  return format::JsonStream(text).next().value().find("code") != nullptr;
}

}  // namespace plumbline::exact_run
