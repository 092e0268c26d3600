#include "exact_run/learned/learned.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "check/draw/default_regimes.hpp"
#include "check/model/roles.hpp"
#include "check/model/scene.hpp"
#include "exact_run/judging/nearby.hpp"
#include "exact_run/judging/not_finite.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;

constexpr std::size_t sample_count = 384;

/// Nothing is learned from a function that gives nearly all samples one answer, such as "no hit".
constexpr std::size_t least_other_answers = 32;

/// A rule is learned if the samples keep it to the first share, and broken beyond the second.
constexpr Number kept_within = 1e-4L;
constexpr Number broken_beyond = 1e-3L;

/// A limit of a range must be approached this closely, or it may be an accident of the samples.
constexpr Number approached = 0.97L;

constexpr std::string_view unit_check = "unit";
constexpr std::string_view range_check = "range";

bool is_informative(const Samples& samples) {
  std::map<std::vector<Number>, std::size_t> counts;
  std::size_t commonest = 0;
  for (const Truth& truth : samples.truths) {
    commonest = std::max(commonest, ++counts[truth.nearest().numbers]);
  }
  return samples.truths.size() - commonest >= least_other_answers;
}

Number dot_of(std::span<const Number> a, std::span<const Number> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), Number{0});
}

/// Of the rows of the linear part.
Number distance_from_orthonormal(std::span<const Number> matrix) {
  const std::size_t stride = matrix.size() == 9 ? 3 : 4;
  Number worst = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const Number product = dot_of(matrix.subspan(i * stride, 3), matrix.subspan(j * stride, 3));
      worst = std::max(worst, std::fabs(product - (i == j ? 1 : 0)));
    }
  }
  return worst;
}

/// A zero vector is how safe code says that there is no direction. No quaternion says so.
Number distance_from_unit(std::span<const Number> vector, bool may_be_zero) {
  const Number length = std::sqrt(dot_of(vector, vector));
  return length == 0 && vector.size() < 4 && may_be_zero ? 0 : std::fabs(length - 1);
}

}  // namespace

Names learned_check_names() {
  static constexpr std::array names{symmetry_checks[0], symmetry_checks[1], symmetry_checks[2],
                                    unit_check,         range_check,        special_nan_check};
  return names;
}

Samples Learned::draw_samples(std::string_view regime) {
  const Operation& op = function_.op();
  std::vector<Record> inputs;
  for (const Regime& candidate : default_regimes(op.inputs)) {
    for (std::size_t i = 0; candidate.name == regime && i < sample_count; ++i) {
      Draw draw(function_.target.type, default_stable_world, i + 1);
      Record in = function_.as_a_case(candidate.build(draw));
      if (fits_roles(op.inputs, function_.target.type, in)) {
        inputs.push_back(std::move(in));
      }
    }
  }

  inputs = function_.assumed_among(std::move(inputs));
  std::vector<Run> runs = function_.build->run(function_.oracle(), inputs);
  Samples samples;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    Truth truth = truth_of(std::move(runs[i]));
    if (has_answer(truth)) {
      returns_infinity_ = returns_infinity_ || !all_finite(truth.nearest().numbers);
      bound_infinities(function_.target.type, truth);
      samples.inputs.push_back(std::move(inputs[i]));
      samples.truths.push_back(std::move(truth));
    }
  }
  return samples;
}

Learned::Learned(const ExactFunction& function) : function_(function) {
  const Conditions& conditions = function.conditions;
  const Samples ordinary = draw_samples("random");
  const bool learns =
      !conditions.has_reference && conditions.ensures.empty() && is_informative(ordinary);

  const Samples none;
  const Samples mixed = learns ? draw_samples("mixed_sizes") : none;
  usual_branches_ = branches_of(learns ? ordinary.inputs : none.inputs);
  symmetries_ = learns ? learn_symmetries(function, ordinary) : symmetries_;
  for (std::size_t field = 0; field < function.op().outputs.size(); ++field) {
    const Field& output = function.op().outputs[field];
    if (rank_of(output.role) != 0) {
      learn_unit(field, learns ? ordinary : none);
    } else if (learns && !is_decision(output) && !conditions.without.contains(range_check)) {
      learn_range(field, ordinary, mixed);
    }
  }
}

Number Learned::worst_excess(const Rule& rule, const Record& in, const Record& out) const {
  const std::span<const Number> numbers = numbers_of(out, rule.field);
  const std::size_t width = width_of(function_.op().outputs[rule.field], out.slots[rule.field]);
  Number worst = 0;
  for (std::size_t first = 0; first < numbers.size(); first += width) {
    worst = std::max(worst, rule.excess(numbers.subspan(first, width), in));
  }
  return worst;
}

std::size_t Learned::count_breaking(const Rule& rule, const Samples& samples) const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < samples.inputs.size(); ++i) {
    count +=
        worst_excess(rule, samples.inputs[i], samples.truths[i].nearest()) > kept_within ? 1 : 0;
  }
  return count;
}

void Learned::learn_unit(std::size_t field, const Samples& ordinary) {
  const Field& output = function_.op().outputs[field];
  const bool is_matrix = rank_of(output.role) == 2;
  const std::uint32_t size = output.sizes[output.rank - 1].max;
  const bool declared = output.role == Role::axis || output.role == Role::rotation ||
                        output.role == Role::rotation_matrix;
  if ((!declared && function_.conditions.without.contains(unit_check)) || size < 2 || size > 4) {
    return;
  }
  const bool is_plane = output.role == Role::plane;
  const std::string name(output.name);
  Rule rule{unit_check, field,
            is_matrix ? "keeps " + name + " orthonormal" : "gives " + name + " unit length",
            [=](std::span<const Number> value, const Record&) {
              return is_matrix ? distance_from_orthonormal(value)
                               : distance_from_unit(is_plane ? value.first(3) : value, !declared);
            }};
  rule.declared = declared;

  const auto has_value = [field](const Truth& truth) {
    const auto numbers = numbers_of(truth.out, field);
    return std::ranges::any_of(numbers, [](const Expected& x) { return x.nearest != 0; });
  };
  const auto seen = static_cast<std::size_t>(std::ranges::count_if(ordinary.truths, has_value));
  if (rule.declared ||
      (seen >= least_other_answers && count_breaking(rule, ordinary) <= seen / 128)) {
    rules_.push_back(std::move(rule));
  }
}

void Learned::learn_range(std::size_t field, const Samples& ordinary, const Samples& mixed) {
  // A range means something only if the size of the samples does not set it.
  const auto scaling = std::ranges::find_if(
      symmetries_, [](const Symmetry& s) { return s.kind() == InputChange::Kind::scaling; });
  const Operation& op = function_.op();
  if (scaling == symmetries_.end() && Scene(op.inputs, ordinary.inputs.front()).extent() != 0) {
    return;
  }
  const Number degree = scaling == symmetries_.end() ? 0 : scaling->degree_of(field);

  Interval seen{0, 0};
  for (const Truth& truth : ordinary.truths) {
    for (const Expected& x : numbers_of(truth.out, field)) {
      seen = {std::min(seen.low, x.nearest), std::max(seen.high, x.nearest)};
    }
  }

  const auto try_limit = [&](Number limit, Number sense, const std::string& words) {
    const Number largest = largest_of(function_.target.type);
    Rule rule{range_check, field, "keeps " + std::string(op.outputs[field].name) + " " + words,
              [=, &op](std::span<const Number> value, const Record& in) -> Number {
                // -1 and the largest value stand for "no answer".
                const Number beyond = sense * (value[0] - limit);
                if (beyond <= 0 || value[0] == -1 || std::fabs(value[0]) == largest) {
                  return 0;
                }
                const Number extent = Scene(op.inputs, in).extent();
                return degree == 0 || extent == 0 ? beyond : beyond / std::pow(extent, degree);
              }};
    if (count_breaking(rule, ordinary) + count_breaking(rule, mixed) == 0) {
      rules_.push_back(std::move(rule));
    }
  };

  if (seen.low == 0 && seen.high > 0) {
    try_limit(0, -1, "from being negative");
  }
  for (const auto& [limit, name] : {std::pair{1.0L, "1"}, {std::numbers::pi_v<Number>, "pi"}}) {
    if (degree == 0 && seen.high >= approached * limit && seen.high <= limit + kept_within) {
      try_limit(limit, 1, std::string("at most ") + name);
    }
    if (degree == 0 && -seen.low >= approached * limit && -seen.low <= limit + kept_within) {
      try_limit(-limit, -1, std::string("at least -") + name);
    }
  }
}

std::set<Learned::Branch> Learned::branches_of(std::span<const Record> inputs) const {
  Query query{function_.target};
  query.wants_decisions = true;
  std::set<Branch> branches;
  for (const Run& run : function_.build->run(query, inputs)) {
    for (const exact_build::Decision& decision : run.decisions) {
      branches.emplace(decision.site, decision.margin > 0 ? 1 : decision.margin < 0 ? -1 : 0);
    }
  }
  return branches;
}

bool Learned::takes_unusual_branch(const Record& in) const {
  const std::set<Branch> taken = branches_of({&in, 1});
  return !std::includes(usual_branches_.begin(), usual_branches_.end(), taken.begin(), taken.end());
}

void Learned::check(std::span<const Submission> submissions, Number tolerance,
                    std::span<Verdict> verdicts) const {
  for (const Symmetry& symmetry : symmetries_) {
    symmetry.check(submissions, tolerance, verdicts);
  }

  for (std::size_t i = 0; i < submissions.size(); ++i) {
    const Submission& submission = submissions[i];
    for (auto rule = rules_.begin(); rule != rules_.end() && !verdicts[i].fault; ++rule) {
      const Number excess = worst_excess(*rule, submission.in, submission.reply.out);
      const Number limit = std::max(broken_beyond, tolerance);

      // A learned rule fails only if the exact answer breaks it too. `stable` judges the rounding.
      if (verdicts[i].outcome != Outcome::skipped && excess > limit &&
          (rule->declared ||
           worst_excess(*rule, submission.in, submission.truth.nearest()) > limit) &&
          (rule->check != range_check || takes_unusual_branch(submission.in)) &&
          !is_barely_assumed(function_, submission.in)) {
        const std::string symptom =
            rule->declared
                ? "does not always do what its role says, which is that it " + rule->phrase
                : rule->phrase + " on ordinary input, and not here";
        verdicts[i] = {Outcome::failed,
                       {excess / epsilon_of(function_.target.type), excess},
                       Fault{rule->check, FaultClass::invariant, symptom}};
      }
    }
  }
}

std::vector<std::string> Learned::phrases() const {
  std::vector<std::string> all;
  all.reserve(symmetries_.size() + rules_.size());
  for (const Symmetry& symmetry : symmetries_) {
    all.push_back(symmetry.phrase());
  }
  for (const Rule& rule : rules_) {
    if (!rule.declared) {
      all.push_back(rule.phrase);
    }
  }
  return all;
}

}  // namespace plumbline::exact_run
