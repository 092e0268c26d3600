#include "prove/own_operations.hpp"

#include <cmath>
#include <limits>

#include "check/model/errors.hpp"
#include "exact_run/exact_function.hpp"
#include "format/members.hpp"

namespace plumbline::prove {
namespace {

using namespace check;

format::Json conditions_of(const Operation& op) {
  const format::Json definition = format::first_object(op.defined_as ? op.defined_as->whole : "");
  const format::Json* code = definition.find("code");
  return code != nullptr ? *code : format::Json::object();
}

Truth truth_of(const ConcreteRun& run) {
  if (run.status == ConcreteRun::Status::not_assumed) {
    return {exact_run::not_assumed, {}, Demand::nothing};
  }
  if (run.status != ConcreteRun::Status::answered) {
    return {valid_input, {}, Demand::unknown};
  }

  // With no numbers, the invariant below fails every reply.
  if (!run.fits) {
    return {valid_input, {}, Demand::any_answer};
  }
  Truth truth{valid_input, {{run.out.numbers.begin(), run.out.numbers.end()}, run.out.slots}};
  for (Expected& number : truth.out.numbers) {
    if (run.has_quotient && number.nearest != std::floor(number.nearest)) {
      number.ulps = 1;
      number.ulp = std::fabs(number.nearest) * std::numeric_limits<float>::epsilon();
    }
  }
  return truth;
}

}  // namespace

bool is_own_integer(const Operation& op) { return op.defined_as && op.has_type(Type::i32); }

bool has_reference(const Operation& op) { return format::is_set(conditions_of(op), "reference"); }

bool has_assumption(const Operation& op) { return format::is_set(conditions_of(op), "assume"); }

Operation with_oracle(Operation op, const std::shared_ptr<const Prover>& prover) {
  if (!format::items_at(conditions_of(op), "ensure").empty()) {
    throw InputError("check " + quote(op.name) +
                     ": a function of integers takes no `ensure`; give it a `reference`");
  }

  op.guarantee = Guarantee::bounded;
  op.answer = [shape = std::make_shared<const Operation>(op), prover,
               by_reference = has_reference(op)](const Record& in, const Precision& precision,
                                                 Conventions) {
    const Target target{shape.get(), precision.type(), {}};
    Truth truth = without_oracle(*shape, target.type, in);
    return truth.demand == Demand::unknown
               ? truth_of(prover->run_unbounded({target, by_reference}, in))
               : truth;
  };

  const auto excess = [](const Evidence& evidence) {
    const bool has_answer = std::ranges::any_of(evidence.right.slots, &Slot::present);
    return has_answer ? std::nullopt : std::optional(Residual{1, 1, 0});
  };
  op.invariants = {
      {"overflow", "has a result that does not fit its type", Strength::universal, excess}};
  op.relations.clear();
  op.remedies = {{{},
                  "Compute in a wider type, or keep to a smaller range. plumbline equiv --prove "
                  "names the line and the range."}};
  return op;
}

}  // namespace plumbline::prove
