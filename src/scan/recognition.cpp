#include "scan/recognition.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "check/judge/judge.hpp"
#include "scan/known.hpp"

namespace plumbline::scan {
namespace {

using check::Number;
using check::Operation;

/// A deliberate approximation is still the same operation.
constexpr Number easy_tolerance = 1e-3L;

/// The shares of easy cases, and for a suggested operation of all cases, that must pass.
constexpr double share_of_a_match = 0.9;
constexpr double share_if_named = 0.15;

/// Chance, or a zero that any formula gives, does not make this many answers agree.
constexpr std::size_t least_agreeing = 4;

struct Candidate {
  Wiring wiring;
  std::vector<Outcome> answers{};

  /// The numbers other than zero, and the decisions, that are plainly right.
  std::size_t agreeing = 0, decided = 0;

  double easy_share = 0, whole_share = 0;

  [[nodiscard]] bool is_match() const { return easy_share >= share_of_a_match; }
  [[nodiscard]] auto rank() const {
    return std::tuple(is_match(), wiring.outputs.size(), easy_share + whole_share);
  }
};

bool agrees(const Numbers& got, std::span<const check::Expected> right, bool either_sign) {
  if (got.size() != right.size()) {
    return false;
  }

  Number size = 0;
  std::array<Number, 2> errors{};
  for (std::size_t i = 0; i < got.size(); ++i) {
    size = std::max(size, std::fabs(right[i].nearest));
    errors[0] += std::fabs(got[i] - right[i].nearest);
    errors[1] += std::fabs(got[i] + right[i].nearest);
  }
  return size > easy_tolerance && (errors[0] <= easy_tolerance * size ||
                                   (either_sign && errors[1] <= easy_tolerance * size));
}

bool is_taken(const Wire& wire, const std::vector<Wire>& others) {
  return std::any_of(others.begin(), others.end(), [&](const Wire& other) {
    return other.part == wire.part && (!wire.is_component || other.steps == wire.steps);
  });
}

/// One function against one operation.
class Comparison {
 public:
  Comparison(const Function& function, const Known& known, const Library& library)
      : function_(function),
        known_(known),
        library_(library),
        op_(library.catalog.find(known.op)),
        inputs_(function.inputs()),
        is_named_(suggests(function, known, library.prefix)) {}

  std::optional<Candidate> best() {
    const bool has_angles = std::any_of(op_.inputs.begin(), op_.inputs.end(), is_three_angles) ||
                            std::any_of(op_.outputs.begin(), op_.outputs.end(), is_three_angles);
    for (const bool split : {false, true}) {
      if (!split || has_angles) {
        try_ports(split);
      }
    }

    add_named_normal();

    std::optional<Candidate> best;
    for (Candidate& candidate : candidates_) {
      judge(candidate);
      const bool is_suggested = is_named_ && candidate.agreeing >= least_agreeing &&
                                candidate.whole_share >= share_if_named;
      if ((candidate.is_match() || is_suggested) && (!best || candidate.rank() > best->rank())) {
        best = candidate;
      }
    }
    return best;
  }

 private:
  static bool is_three_angles(const check::Field& field) {
    return field.role == check::Role::angle && field.rank == 1;
  }

  /// What a field of any length must have to fit the function's largest input.
  [[nodiscard]] std::size_t size_for_lists() const {
    const check::Field& first = op_.inputs.front();
    std::size_t count = 0;
    for (const Part* part : inputs_) {
      count = std::max(count, part->count);
    }
    return first.rank == 0 || is_list(first) || first.sizes[0].min == first.sizes[0].max ? 0
           : first.rank == 1                                                             ? count
           : count == 9                                                                  ? 3
                                                                                         : 4;
  }

  void try_ports(bool split) {
    const std::size_t size = size_for_lists();
    output_ports_ = ports_of(op_.outputs, size, split);
    input_ports_ = ports_of(op_.inputs, size, split);
    std::erase_if(input_ports_,
                  [this](const Port& port) { return op_.inputs[port.field].optional; });
    if (known_.choices == 0) {
      try_differences(size);
    } else {
      input_ports_.pop_back();
    }
    for (int choice = 0; choice < known_.choices; ++choice) {
      tried_.clear();
      try_differences(size, choice);
    }

    for (const Form& form :
         known_.other_forms != nullptr ? known_.other_forms() : std::vector<Form>()) {
      input_ports_.clear();
      for (const View& view : form) {
        input_ports_.push_back({view.field, view.sort, 0, view.count, false, view});
      }
      tried_.clear();
      try_differences(size);
    }
  }

  void try_differences(std::size_t size, std::optional<int> choice = {}) {
    if (input_ports_.size() != inputs_.size() || size > op_.inputs.front().sizes[0].max) {
      return;
    }

    for (unsigned bits = 0; bits <= all_differences; ++bits) {
      Wiring wiring{&op_, size};
      wiring.known = &known_;
      wiring.choice = choice;
      differences_ = bits ^ (library_.by_columns ? transposed_matrices : 0U);
      wire_inputs(wiring);
    }
  }

  /// Tries each order of the arguments, starting with the order in which they stand.
  void wire_inputs(Wiring& wiring) {
    if (wiring.inputs.size() == input_ports_.size()) {
      return try_inputs(wiring);
    }

    const Port& port = input_ports_[wiring.inputs.size()];
    for (const Part* part : parts_for_next(wiring)) {
      const std::optional<Steps> steps = input_steps(op_, port, *part, differences_);
      if (steps && !is_taken({port, part}, wiring.inputs)) {
        wiring.inputs.push_back({port, part, *steps});
        wire_inputs(wiring);
        wiring.inputs.pop_back();
      }
    }
  }

  /// The second shape of a pair has its parts in the order of the first.
  [[nodiscard]] std::span<const Part* const> parts_for_next(const Wiring& wiring) const {
    const std::span<const Part* const> all(inputs_);
    const std::size_t half = all.size() / 2;
    if (!known_.is_of_a_pair || wiring.inputs.size() < half) {
      return known_.is_of_a_pair ? all.first(half) : all;
    }
    const auto twin =
        std::find(all.begin(), all.end(), wiring.inputs[wiring.inputs.size() - half].part);
    return all.subspan(static_cast<std::size_t>(twin - all.begin()) + half, 1);
  }

  [[nodiscard]] const Examples& examples(const Wiring& wiring) const {
    return library_.cases.of(op_, function_.type(), wiring.size, wiring.choice);
  }

  [[nodiscard]] std::vector<Outcome> answers_for(const Wiring& wiring, std::size_t count) const {
    std::vector<Numbers> inputs;
    for (const check::Record& in : std::span(examples(wiring).inputs).first(count)) {
      inputs.push_back(input_for(wiring, function_, in));
    }
    return library_.probe.call(function_, inputs);
  }

  void try_inputs(const Wiring& wiring) {
    // Most differences change nothing for this function.
    std::vector<std::vector<Wire>> choices;
    std::vector<const void*> key;
    const auto add_to_key = [&key](const Wire& wire) {
      key.push_back(wire.part);
      key.insert(key.end(), wire.steps.begin(), wire.steps.end());
    };
    std::for_each(wiring.inputs.begin(), wiring.inputs.end(), add_to_key);
    for (const Port& port : output_ports_) {
      std::vector<Wire>& wires = choices.emplace_back();
      for (const Part* part : function_.outputs()) {
        for (const Wire& wire : output_wires(op_, port, *part, differences_)) {
          add_to_key(wires.emplace_back(wire));
        }
      }
    }
    const bool has_output = std::any_of(choices.begin(), choices.end(),
                                        [](const auto& wires) { return !wires.empty(); }) ||
                            (function_.verdict() != nullptr && casts_a_ray(op_)) ||
                            (function_.status() != nullptr && output_ports_.empty());
    if (!has_output || !tried_.insert(key).second) {
      return;
    }

    const Examples& cases = examples(wiring);
    Candidate candidate{wiring, answers_for(wiring, is_named_ ? cases.inputs.size() : cases.easy)};
    if (known_.together.empty() && !known_.has_many_answers) {
      wire_best_outputs(candidate, choices);
    } else {
      wire_all_outputs(candidate, choices);
    }
  }

  [[nodiscard]] std::size_t count_agreeing(const Candidate& candidate, const Wire& wire) const {
    const Examples& cases = examples(candidate.wiring);
    std::size_t count = 0;
    for (std::size_t i = 0; i < candidate.answers.size(); ++i) {
      const auto right = check::numbers_of(cases.truths[i].out, wire.port.field);
      count += candidate.answers[i] && !right.empty() &&
                       agrees(output_of(wire, cases.inputs[i], *candidate.answers[i]),
                              piece_of(wire.port, right), wire.port.sort == Sort::quaternion)
                   ? 1
                   : 0;
    }
    return count;
  }

  /// Each output goes to the part that has its right value most often. One candidate is kept.
  void wire_best_outputs(Candidate candidate, const std::vector<std::vector<Wire>>& choices) {
    std::vector<Wire>& outputs = candidate.wiring.outputs;
    for (const std::vector<Wire>& wires : choices) {
      const Wire* best = nullptr;
      std::size_t most = least_agreeing - 1;
      for (const Wire& wire : wires) {
        if (const std::size_t count = count_agreeing(candidate, wire);
            count > most && !is_taken(wire, outputs)) {
          best = &wire;
          most = count;
        }
      }
      if (best != nullptr) {
        outputs.push_back(*best);
        candidate.agreeing += most;
      }
    }

    choose_refusal(candidate);
    const auto score = [](const Candidate& c) { return c.agreeing + c.decided; };
    const bool gives_numbers = function_.outputs().size() >
                               (function_.verdict() != nullptr || output_ports_.empty() ? 1 : 0);
    // With no t, a hit behind the origin of a line could not be told from one on the ray.
    const bool is_other_test = casts_a_ray(op_) && outputs.empty() && !is_of_a_ray();
    if ((!outputs.empty() || !gives_numbers) && !is_other_test &&
        (candidates_.empty() || score(candidate) > score(candidates_.front()))) {
      candidates_ = {std::move(candidate)};
    }
  }

  /// A hit may have many right normals, so no agreement shows one. Its name does.
  void add_named_normal() {
    if (candidates_.empty() || !casts_a_ray(op_)) {
      return;
    }

    Candidate candidate = candidates_.front();
    std::vector<Wire>& outputs = candidate.wiring.outputs;
    const Port& port = output_ports_.back();
    for (const Part* part : function_.outputs()) {
      if (!outputs.empty() && outputs.back().port.field != port.field &&
          part->count == port.count && has_any(part->words, "n nor norm normal") &&
          !is_taken({port, part}, outputs)) {
        outputs.push_back({port, part});
        return candidates_.push_back(candidate);
      }
    }
  }

  /// Right answers may differ here, so each way to wire them is left for the judge.
  void wire_all_outputs(Candidate& candidate, const std::vector<std::vector<Wire>>& choices) {
    std::vector<Wire>& outputs = candidate.wiring.outputs;
    const bool has_no_more =
        known_.has_many_answers && outputs.size() == function_.outputs().size();
    if (outputs.size() == choices.size() || has_no_more) {
      Candidate whole = candidate;
      whole.agreeing = known_.has_many_answers ? least_agreeing : 0;
      for (const Wire& wire : outputs) {
        whole.agreeing += count_agreeing(whole, wire);
      }
      if (whole.agreeing >= least_agreeing) {
        choose_refusal(candidates_.emplace_back(std::move(whole)));
      }
      return;
    }

    for (const Wire& wire : choices[outputs.size()]) {
      if (!is_taken(wire, outputs)) {
        outputs.push_back(wire);
        wire_all_outputs(candidate, choices);
        outputs.pop_back();
      }
    }
  }

  [[nodiscard]] std::size_t count_decided(const Candidate& candidate) const {
    const Examples& cases = examples(candidate.wiring);
    std::size_t count = 0;
    for (std::size_t i = 0; i < candidate.answers.size(); ++i) {
      const check::Reply reply = reply_of(candidate.wiring, cases.inputs[i], candidate.answers[i]);
      const auto got = check::numbers_of(reply.out, 0);
      const auto right = check::numbers_of(cases.truths[i].out, 0);
      count += check::is_decision(op_.outputs.front()) && !got.empty() && !right.empty() &&
                       got.front() == right.front().nearest
                   ? 1
                   : 0;
    }
    return count;
  }

  void choose_refusal(Candidate& candidate) const {
    Wiring& wiring = candidate.wiring;
    const bool has_t = casts_a_ray(op_) && !wiring.outputs.empty() &&
                       wiring.outputs.front().port.field == op_.main_output->field;
    wiring.takes_a_line = has_t && (!is_of_a_ray() || gives_both_crossings(wiring));
    wiring.flag = op_.has_kind() ? function_.status() : nullptr;
    wiring.refusal = wiring.flag != nullptr && !wiring.counts() ? Refusal::by_flag : Refusal::never;
    candidate.decided = count_decided(candidate);
    candidate.agreeing += output_ports_.empty() ? candidate.decided : 0;
    if (!has_t || wiring.flag != nullptr) {
      return;
    }

    for (const Refusal refusal : {Refusal::by_largest, Refusal::by_negative}) {
      Candidate other = candidate;
      other.wiring.refusal = refusal;
      other.decided = count_decided(other);
      if (other.decided > candidate.decided) {
        candidate = std::move(other);
      }
    }
  }

  /// A solid's test with a second number gives where the line leaves, and the caller chooses.
  [[nodiscard]] bool gives_both_crossings(const Wiring& wiring) const {
    const std::vector<const Part*> outputs = function_.outputs();
    return std::ranges::count(output_ports_, Sort::scalar, &Port::sort) == 1 &&
           !wiring.outputs.front().is_along &&
           std::ranges::count(outputs, Sort::scalar, &Part::sort) == 2;
  }

  [[nodiscard]] bool is_of_a_ray() const {
    const auto is_line = [](const Part* part) { return has_any(part->outer_words, "line"); };
    return has_any(function_.words, "ray*") ||
           !(has_any(function_.words, "line") ||
             std::any_of(inputs_.begin(), inputs_.end(), is_line));
  }

  /// The shares of the easy cases and of all that pass.
  [[nodiscard]] std::pair<double, double> shares(const Candidate& candidate,
                                                 check::Conventions conventions) const {
    const Examples& cases = examples(candidate.wiring);
    const check::Target target{&op_, function_.type(), {}, conventions};
    check::Contract contract;
    contract.standard = check::Standard::stable;
    contract.tolerance = easy_tolerance;

    std::array<double, 2> passed{}, judged{};
    for (std::size_t i = 0; i < candidate.answers.size(); ++i) {
      const check::Record& in = cases.inputs[i];
      const check::Reply reply = reply_of(candidate.wiring, in, candidate.answers[i]);
      const check::Truth truth = conventions == 0 ? cases.truths[i] : target.truth(in);
      const check::Outcome outcome =
          check::judge_reply({target, in, truth, reply, true}, contract).outcome;
      for (std::size_t set = i < cases.easy ? 0 : 1; set < 2; ++set) {
        passed[set] += outcome == check::Outcome::passed ? 1 : 0;
        judged[set] +=
            outcome == check::Outcome::passed || outcome == check::Outcome::failed ? 1 : 0;
      }
    }
    const auto share = [&](std::size_t set) {
      return 2 * judged[0] < static_cast<double>(cases.easy) ? 0 : passed[set] / judged[set];
    };
    return {share(0), share(1)};
  }

  /// One that gives up the edges would hide a leak. An inward normal goes with any other.
  [[nodiscard]] std::vector<check::Conventions> conventions_to_try(const Wiring& wiring) const {
    std::vector<check::Conventions> sets;
    for (const check::Convention& convention : op_.conventions) {
      if (!(casts_a_ray(op_) && convention.rivals == convention.bit) &&
          !convention.symptom.empty()) {
        sets.push_back(convention.bit);
      }
    }

    const auto inward = std::ranges::find(op_.conventions, std::string_view("inward_normal"),
                                          &check::Convention::name);
    if (inward != op_.conventions.end() && !wiring.outputs.empty() &&
        wiring.outputs.back().port.field == output_ports_.back().field) {
      const std::vector<check::Conventions> others = sets;
      sets.push_back(inward->bit);
      for (const check::Conventions other : others) {
        sets.push_back(other | inward->bit);
      }
    }
    return sets;
  }

  /// Under the conventions that suit it best.
  void judge(Candidate& candidate) const {
    if (!op_.conventions.empty()) {
      candidate.answers = answers_for(candidate.wiring, examples(candidate.wiring).inputs.size());
    }
    std::tie(candidate.easy_share, candidate.whole_share) = shares(candidate, 0);

    for (const check::Conventions conventions : conventions_to_try(candidate.wiring)) {
      if (const auto [easy, whole] = shares(candidate, conventions);
          easy >= share_of_a_match && whole > candidate.whole_share) {
        candidate.wiring.conventions = conventions;
        candidate.easy_share = easy;
        candidate.whole_share = whole;
      }
    }
  }

  const Function& function_;
  const Known& known_;
  const Library& library_;
  const Operation& op_;
  std::vector<const Part*> inputs_;
  bool is_named_;

  std::vector<Port> input_ports_, output_ports_;
  unsigned differences_ = 0;
  std::set<std::vector<const void*>> tried_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::optional<Wiring> recognised(const Function& function, const Library& library) {
  if (std::any_of(function.parts.begin(), function.parts.end(), [&](const Part& part) {
        return part.is_real() && !part.is_indices() && part.real != function.type();
      })) {
    return std::nullopt;
  }

  std::optional<Candidate> best;
  for (const Known& known : known_operations()) {
    std::optional<Candidate> candidate =
        denies(function, known) ? std::nullopt : Comparison(function, known, library).best();
    if (candidate && (!best || candidate->rank() > best->rank())) {
      best = std::move(candidate);
    }
  }
  return best ? std::optional(best->wiring) : std::nullopt;
}

}  // namespace plumbline::scan
