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
    return first.rank == 0 || first.sizes[0].min == first.sizes[0].max ? 0
           : first.rank == 1                                           ? count
           : count == 9                                                ? 3
                                                                       : 4;
  }

  void try_ports(bool split) {
    const std::size_t size = size_for_lists();
    input_ports_ = ports_of(op_.inputs, size, split);
    std::erase_if(input_ports_,
                  [this](const Port& port) { return op_.inputs[port.field].optional; });
    output_ports_ = ports_of(op_.outputs, size, split);
    if (input_ports_.size() != inputs_.size() || size > op_.inputs.front().sizes[0].max) {
      return;
    }

    for (unsigned bits = 0; bits <= all_differences; ++bits) {
      Wiring wiring{&op_, size};
      wiring.has_pole = known_.has_pole;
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
    for (const Part* part : inputs_) {
      const auto is_taken = [part](const Wire& wire) { return wire.part == part; };
      const std::optional<Steps> steps = input_steps(op_, port, *part, differences_);
      if (steps && std::none_of(wiring.inputs.begin(), wiring.inputs.end(), is_taken)) {
        wiring.inputs.push_back({port, part, *steps});
        wire_inputs(wiring);
        wiring.inputs.pop_back();
      }
    }
  }

  [[nodiscard]] const Examples& examples(const Wiring& wiring) const {
    return library_.cases.of(op_, function_.type(), wiring.size);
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
                            (function_.verdict() != nullptr && !op_.conventions.empty());
    if (!has_output || !tried_.insert(key).second) {
      return;
    }

    const Examples& cases = examples(wiring);
    Candidate candidate{wiring, answers_for(wiring, is_named_ ? cases.inputs.size() : cases.easy)};
    if (known_.together.empty()) {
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
                              right.subspan(wire.port.first, wire.port.count),
                              wire.port.sort == Sort::quaternion)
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
        const auto is_taken = [&](const Wire& other) { return other.part == wire.part; };
        if (const std::size_t count = count_agreeing(candidate, wire);
            count > most && std::none_of(outputs.begin(), outputs.end(), is_taken)) {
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
    const bool gives_numbers =
        function_.outputs().size() > (function_.verdict() != nullptr ? 1 : 0);
    // With no t, a hit behind the origin of a line could not be told from one on the ray.
    const bool is_other_test = !op_.conventions.empty() && outputs.empty() && !is_of_a_ray();
    if ((!outputs.empty() || !gives_numbers) && !is_other_test &&
        (candidates_.empty() || score(candidate) > score(candidates_.front()))) {
      candidates_ = {std::move(candidate)};
    }
  }

  /// Right answers may differ here, so each way to wire them is left for the judge.
  void wire_all_outputs(Candidate& candidate, const std::vector<std::vector<Wire>>& choices) {
    std::vector<Wire>& outputs = candidate.wiring.outputs;
    if (outputs.size() == choices.size()) {
      Candidate whole = candidate;
      for (const Wire& wire : outputs) {
        whole.agreeing += count_agreeing(whole, wire);
      }
      if (whole.agreeing >= least_agreeing) {
        choose_refusal(candidates_.emplace_back(std::move(whole)));
      }
      return;
    }

    for (const Wire& wire : choices[outputs.size()]) {
      if (std::none_of(outputs.begin(), outputs.end(),
                       [&](const Wire& w) { return w.part == wire.part; })) {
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
    const bool has_t = !op_.conventions.empty() && !wiring.outputs.empty() &&
                       wiring.outputs.front().port.field == op_.main_output->field;
    wiring.takes_a_line = has_t && (!is_of_a_ray() || gives_both_crossings(wiring));
    wiring.flag = op_.has_kind() ? flag_of_function() : nullptr;
    wiring.refusal = wiring.flag != nullptr ? Refusal::by_flag : Refusal::never;
    candidate.decided = count_decided(candidate);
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

  /// C has functions that return an int for a bool.
  [[nodiscard]] const Part* flag_of_function() const {
    const Part& last = function_.parts.back();
    const bool returns_int = last.sort == Sort::integer && last.path.empty() &&
                             function_.values[last.value].use == Value::Use::result;
    return returns_int ? &last : function_.verdict();
  }

  /// A solid's test with a second number gives where the line leaves, and the caller chooses.
  [[nodiscard]] bool gives_both_crossings(const Wiring& wiring) const {
    const std::vector<const Part*> outputs = function_.outputs();
    return output_ports_.size() == 1 && !wiring.outputs.front().is_along &&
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

  /// Under the convention that suits it best. One that gives up the edges would hide a leak.
  void judge(Candidate& candidate) const {
    if (!op_.conventions.empty()) {
      candidate.answers = answers_for(candidate.wiring, examples(candidate.wiring).inputs.size());
    }
    std::tie(candidate.easy_share, candidate.whole_share) = shares(candidate, 0);

    for (const check::Convention& convention : op_.conventions) {
      if (convention.rivals == convention.bit || convention.symptom.empty()) {
        continue;
      }
      if (const auto [easy, whole] = shares(candidate, convention.bit);
          easy >= share_of_a_match && whole > candidate.whole_share) {
        candidate.wiring.conventions = convention.bit;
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
        return part.is_real() && part.real != function.type();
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
