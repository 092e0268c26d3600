#include "check/judge/undeclared_conventions.hpp"

#include <algorithm>
#include <map>

#include "check/draw/generate.hpp"
#include "check/judge/compare.hpp"
#include "check/model/whole_numbers.hpp"

namespace plumbline::check {
namespace {

constexpr World easy_world{0.1, 100};
constexpr Contract easy_contract{ContractKind::stable, true, easy_world};
constexpr std::uint64_t cases_of_a_regime = 192;

/// A convention must explain this many failures, and this many for each case that speaks against
/// it.
constexpr int least_explained = 4;

struct EasyCase {
  Record in;
  Reply reply;
  bool random;

  /// As it was drawn. A degeneracy that survives a unit direction owes nothing to rounding either.
  bool whole;
};

/// Plain random input, which is the first regime, and the exact degeneracies.
std::vector<EasyCase> easy_cases_of(Subject& subject, const Target& target) {
  const std::vector<Regime>& regimes = target.op->regimes;
  const Generator generator(*target.op, target.type, easy_world);
  const Judge judge = Judge(subject, target, easy_contract).as_declared();

  std::vector<EasyCase> cases;
  for (std::size_t regime = 0; regime < regimes.size(); ++regime) {
    std::vector<Record> inputs;
    for (std::uint64_t i = 0; (regime == 0 || regimes[regime].reaches) && i < cases_of_a_regime;
         ++i) {
      inputs.push_back(generator.draw(regime, 0, regime * cases_of_a_regime + i));
    }
    auto drawn = inputs.begin();
    for (Trial& trial : judge.try_all(inputs)) {
      const bool whole = as_small_integers(target.op->inputs, *drawn++).has_value();
      if (trial.verdict.fault && trial.reply.status != Reply::Status::answered) {
        return {};
      }
      if (trial.verdict.outcome != Outcome::skipped) {
        cases.push_back({std::move(trial.in), std::move(trial.reply), regime == 0, whole});
      }
    }
  }
  return cases;
}

bool fails(const Target& target, const EasyCase& easy, bool is_external) {
  const Truth truth = target.truth(easy.in);
  return judge_reply({target, easy.in, truth, easy.reply, is_external}, easy_contract)
      .fault.has_value();
}

/// Whether the function follows the convention that `with` has and `without` lacks. Only cases
/// whose answer the convention changes count, and it must hold in each of their classes. Rounding
/// may excuse either decision on most input; on whole numbers, the default decision counts against
/// it.
bool explains(const Target& without, const Target& with, std::span<const EasyCase> cases,
              bool is_external) {
  int explained = 0;
  std::map<std::string_view, int> balance;
  for (const EasyCase& easy : cases) {
    const Truth ours = without.truth(easy.in);
    const Truth other = with.truth(easy.in);
    if (ours.nearest().numbers == other.nearest().numbers) {
      continue;
    }

    const bool decides_as_we_do =
        easy.whole && wrong_decision(*with.op, other, easy.reply.out, is_external);
    if (decides_as_we_do || fails(with, easy, is_external)) {
      balance[ours.input.id] -= least_explained;
    } else if (fails(without, easy, is_external)) {
      ++balance[ours.input.id];
      ++explained;
    }
  }
  return explained >= least_explained &&
         std::all_of(balance.begin(), balance.end(),
                     [](const auto& sum) { return sum.second >= 0; });
}

}  // namespace

Conventions undeclared_conventions(Subject& subject, const Target& target) {
  const bool is_external = subject.info().is_external;
  const std::vector<EasyCase> cases = easy_cases_of(subject, target);

  Target likely = target;
  for (const Convention& convention : target.op->conventions) {
    Target tried = likely;
    tried.conventions |= convention.bit;
    if ((likely.conventions & convention.rivals) == 0 && !convention.symptom.empty() &&
        explains(likely, tried, cases, is_external)) {
      likely = tried;
    }
  }

  // A function that misses everything is not one-sided.
  const bool sound = std::none_of(cases.begin(), cases.end(), [&](const EasyCase& easy) {
    return easy.random && fails(likely, easy, is_external);
  });
  return sound ? likely.conventions & ~target.conventions : 0;
}

std::string describe_undeclared(const Operation& op, Conventions undeclared) {
  std::vector<std::string_view> symptoms;
  for (const Convention& convention : op.conventions) {
    if (convention.in(undeclared)) {
      symptoms.push_back(convention.symptom);
    }
  }
  return join(symptoms, ", and ") + "; if that is meant, declare the convention " +
         join(convention_names(op, undeclared), " and ");
}

}  // namespace plumbline::check
