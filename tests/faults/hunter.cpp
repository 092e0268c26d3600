// Searches whatever math it is linked with. campaign.py links it with each planted fault.
//
// Started by fuzz_benchmark, it is the fuzzer. Otherwise it reads "METHOD OP TYPE SEED EFFORT" and
// says after how many cases that method first fails. EFFORT is divided by the operation's cost.

#include <cstdlib>
#include <iostream>
#include <plumbline/sdk/fuzzing.hpp>

#include "engine/audit.hpp"
#include "fuzz/runtime/entry.hpp"
#include "math/batch/simd.hpp"
#include "properties/catalog.hpp"
#include "subjects/in_process.hpp"
#include "tests/properties/generator.hpp"

namespace plumbline::testing {
namespace {

using format::Json;

class Hunt {
 public:
  Hunt(Subject& subject, const Target& target, std::uint64_t seed, std::uint64_t budget)
      : subject_(subject), judge_(subject, target), seed_(seed), budget_(budget) {}

  /// The first regime of every operation is plain random input.
  void uniform() { draw_from(1); }

  /// The audit goes on after a failure, so the place of the first is found here, and then checked.
  void audit() {
    draw_from(generator().regimes().size());
    if (failure_ && (!audit_fails(cases_) || audit_fails(cases_ - 1))) {
      throw std::logic_error("the audit no longer draws its cases in this order");
    }
  }

  void rapidcheck() {
    rc::detail::TestParams parameters;
    parameters.seed = seed_;
    parameters.maxSuccess = static_cast<int>(budget_);
    parameters.disableShrinking = true;

    const rc::Gen<Case> cases = cases_of(judge_.target());
    rc::detail::checkTestable([&] { return passes((*cases).in); }, rc::detail::TestMetadata(),
                              parameters);
  }

  [[nodiscard]] Json outcome() const {
    Json object = Json::object();
    object.add("found", Json::flag(failure_.has_value()))
        .add("executions", Json::count(cases_))
        .add("budget", Json::count(budget_));
    if (failure_ && failure_->verdict.fault) {
      object.add("check", Json::of(failure_->verdict.fault->check))
          .add("case", format::write_case(judge_.target(), failure_->in));
    }
    return object;
  }

 private:
  [[nodiscard]] Generator generator() const {
    return {*judge_.target().op, judge_.target().type, {}};
  }

  bool passes(Record in) {
    if (!failure_) {
      ++cases_;
      if (Trial trial = judge_.try_one(std::move(in)); trial.verdict.fault) {
        failure_ = std::move(trial);
      }
    }
    return !failure_;
  }

  void draw_from(std::size_t regimes) {
    const Generator source = generator();
    while (cases_ < budget_ && passes(source.draw(cases_ % regimes, seed_, cases_))) {
    }
  }

  [[nodiscard]] bool audit_fails(std::uint64_t cases) const {
    const Target& target = judge_.target();
    engine::AuditOptions options;
    options.selection = {properties::catalog(),
                         {std::string(target.op->name)},
                         {std::string(name_of(target.type))},
                         {}};
    options.cases = cases;
    options.seed = seed_;
    options.jobs = 1;
    return !engine::audit(std::array{engine::TestedSubject{&subject_, {}}}, options)
                .findings.empty();
  }

  Subject& subject_;
  Judge judge_;
  std::uint64_t seed_, budget_;
  std::uint64_t cases_ = 0;
  std::optional<Trial> failure_;
};

void hunt_in(Subject& subject) {
  std::string method;
  std::string op;
  std::string type;
  std::uint64_t seed = 0;
  std::uint64_t effort = 0;
  std::cin >> method >> op >> type >> seed >> effort;

  constexpr std::array<std::string_view, 3> names{"uniform", "rapidcheck", "audit"};
  constexpr std::array methods{&Hunt::uniform, &Hunt::rapidcheck, &Hunt::audit};
  const Target target{
      &properties::catalog().find(op), static_cast<Type>(look_up(type, type_names(), "type")), {}};
  Hunt hunt(subject, target, seed, effort / target.op->cost);
  (hunt.*methods[look_up(method, names, "method")])();
  std::cout << hunt.outcome().dump() << '\n';
}

/// The batch calls on the best instruction set, without the functions' names, like our own math.
subjects::InProcess best_batch_calls() {
  static subjects::InProcess all = subjects::batch_calls(properties::catalog());
  subjects::InProcess best("batch", properties::catalog());
  for (const Target& target : all.info().targets) {
    if (target.function == name_of(batch::chosen_simd())) {
      best.bind(target.op->name, target.type,
                [target](const Record& in) { return all.run_one(target, in).out; });
    }
  }
  return best;
}

}  // namespace
}  // namespace plumbline::testing

int plumbline_fuzzed_main() {
  using namespace plumbline;
  auto subject = std::make_unique<subjects::InProcess>(
      std::getenv("PLUMBLINE_HUNT_BATCH") != nullptr ? testing::best_batch_calls()
                                                     : subjects::ours(properties::catalog()));
  if (sdk::is_searching()) {
    return fuzz::serve_or_search(std::move(subject));
  }
  testing::hunt_in(*subject);
  return 0;
}
