#include "scan/recognition/recognition.hpp"

#include <algorithm>
#include <set>

#include "scan/recognition/hints.hpp"

namespace plumbline::scan {
namespace {

using check::Operation;

/// A function whose name says what it is need pass only this share of all cases, so that one that
/// is partly wrong is bound too.
constexpr double share_if_named = 0.15;

/// Chance, or a zero that any formula gives, does not make this many answers agree.
constexpr std::size_t least_agreeing = 4;

bool is_taken(const Pairing& pairing, const std::vector<Pairing>& others) {
  return std::ranges::any_of(others, [&](const Pairing& other) {
    return other.part == pairing.part && (!pairing.is_component || other.steps == pairing.steps);
  });
}

/// The search for the best mapping of one function to one operation.
class MappingSearch {
 public:
  MappingSearch(const Function& function, const Hints& hints, const Library& library)
      : function_(function),
        hints_(hints),
        library_(library),
        op_(library.catalog.find(hints.op)),
        scorer_(function, op_, library),
        inputs_(function.inputs()),
        is_named_(suggests(function, hints, library.prefix)) {}

  std::optional<Candidate> best() {
    try_slices(false);
    if (has_euler_angles(op_)) {
      try_slices(true);
    }
    add_named_normal();

    std::optional<Candidate> best;
    for (Candidate& candidate : candidates_) {
      scorer_.judge(candidate);
      const bool is_suggested = is_named_ && candidate.agreeing >= least_agreeing &&
                                candidate.whole_share >= share_if_named;
      if ((candidate.is_match() || is_suggested) && (!best || candidate.rank() > best->rank())) {
        best = candidate;
      }
    }
    return best;
  }

 private:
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

  void try_slices(bool split) {
    const std::size_t size = size_for_lists();
    output_slices_ = slices_of(op_.outputs, size, split);
    input_slices_ = slices_of(op_.inputs, size, split);
    std::erase_if(input_slices_,
                  [this](const Slice& slice) { return op_.inputs[slice.field].optional; });
    if (hints_.choices == 0) {
      try_differences(size);
    } else {
      input_slices_.pop_back();
    }
    for (int choice = 0; choice < hints_.choices; ++choice) {
      tried_.clear();
      try_differences(size, choice);
    }

    for (const InputForm& form :
         hints_.other_forms != nullptr ? hints_.other_forms() : std::vector<InputForm>()) {
      input_slices_.clear();
      for (const DerivedInput& derived : form) {
        input_slices_.push_back({derived.field, derived.sort, 0, derived.count, false, derived});
      }
      tried_.clear();
      try_differences(size);
    }
  }

  void try_differences(std::size_t size, std::optional<int> choice = {}) {
    if (input_slices_.size() != inputs_.size() || size > op_.inputs.front().sizes[0].max) {
      return;
    }

    for (unsigned bits = 0; bits <= all_differences; ++bits) {
      Mapping mapping{&op_, size};
      mapping.hints = &hints_;
      mapping.choice = choice;
      differences_ = bits ^ (library_.by_columns ? transposed_matrices : 0U);
      map_inputs(mapping);
    }
  }

  /// Tries each order of the arguments, starting with the order in which they stand.
  void map_inputs(Mapping& mapping) {
    if (mapping.inputs.size() == input_slices_.size()) {
      return try_inputs(mapping);
    }

    const Slice& slice = input_slices_[mapping.inputs.size()];
    for (const Part* part : parts_for_next(mapping)) {
      const std::optional<Steps> steps = input_steps(op_, slice, *part, differences_);
      if (steps && !is_taken({slice, part}, mapping.inputs)) {
        mapping.inputs.push_back({slice, part, *steps});
        map_inputs(mapping);
        mapping.inputs.pop_back();
      }
    }
  }

  /// The second shape of a pair has its parts in the order of the first.
  [[nodiscard]] std::span<const Part* const> parts_for_next(const Mapping& mapping) const {
    const std::span<const Part* const> all(inputs_);
    const std::size_t half = all.size() / 2;
    if (!hints_.is_of_a_pair || mapping.inputs.size() < half) {
      return hints_.is_of_a_pair ? all.first(half) : all;
    }
    const auto counterpart =
        std::find(all.begin(), all.end(), mapping.inputs[mapping.inputs.size() - half].part);
    return all.subspan(static_cast<std::size_t>(counterpart - all.begin()) + half, 1);
  }

  void try_inputs(const Mapping& mapping) {
    // Most differences change nothing for this function.
    std::vector<std::vector<Pairing>> choices;
    std::vector<const void*> key;
    const auto add_to_key = [&key](const Pairing& pairing) {
      key.push_back(pairing.part);
      key.insert(key.end(), pairing.steps.begin(), pairing.steps.end());
    };
    std::for_each(mapping.inputs.begin(), mapping.inputs.end(), add_to_key);
    for (const Slice& slice : output_slices_) {
      std::vector<Pairing>& pairings = choices.emplace_back();
      for (const Part* part : function_.outputs()) {
        for (const Pairing& pairing : output_pairings(op_, slice, *part, differences_)) {
          add_to_key(pairings.emplace_back(pairing));
        }
      }
    }
    const bool has_output =
        std::ranges::any_of(choices, [](const auto& pairings) { return !pairings.empty(); }) ||
        (function_.returned_flag() != nullptr && casts_a_ray(op_)) ||
        (function_.status() != nullptr && output_slices_.empty());
    if (!has_output || !tried_.insert(key).second) {
      return;
    }

    const Examples& cases = scorer_.examples(mapping);
    Candidate candidate{mapping,
                        scorer_.answers_for(mapping, is_named_ ? cases.inputs.size() : cases.easy)};
    if (hints_.together.empty() && !hints_.has_many_answers) {
      map_best_outputs(candidate, choices);
    } else {
      map_all_outputs(candidate, choices);
    }
  }

  /// Each output goes to the part that has its right value most often. One candidate is kept.
  void map_best_outputs(Candidate candidate, const std::vector<std::vector<Pairing>>& choices) {
    std::vector<Pairing>& outputs = candidate.mapping.outputs;
    for (const std::vector<Pairing>& pairings : choices) {
      const Pairing* best = nullptr;
      std::size_t most = least_agreeing - 1;
      for (const Pairing& pairing : pairings) {
        if (const std::size_t count = scorer_.count_agreeing(candidate, pairing);
            count > most && !is_taken(pairing, outputs)) {
          best = &pairing;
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
        function_.outputs().size() >
        (function_.returned_flag() != nullptr || output_slices_.empty() ? 1 : 0);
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
    std::vector<Pairing>& outputs = candidate.mapping.outputs;
    const Slice& slice = output_slices_.back();
    for (const Part* part : function_.outputs()) {
      if (!outputs.empty() && outputs.back().slice.field != slice.field &&
          part->count == slice.count && has_any(part->words, "n nor norm normal") &&
          !is_taken({slice, part}, outputs)) {
        outputs.push_back({slice, part});
        return candidates_.push_back(candidate);
      }
    }
  }

  /// Right answers may differ here, so each way to map them is left for the judge.
  void map_all_outputs(Candidate& candidate, const std::vector<std::vector<Pairing>>& choices) {
    std::vector<Pairing>& outputs = candidate.mapping.outputs;
    const bool has_no_more =
        hints_.has_many_answers && outputs.size() == function_.outputs().size();
    if (outputs.size() == choices.size() || has_no_more) {
      Candidate whole = candidate;
      whole.agreeing = hints_.has_many_answers ? least_agreeing : 0;
      for (const Pairing& pairing : outputs) {
        whole.agreeing += scorer_.count_agreeing(whole, pairing);
      }
      if (whole.agreeing >= least_agreeing) {
        choose_refusal(candidates_.emplace_back(std::move(whole)));
      }
      return;
    }

    for (const Pairing& pairing : choices[outputs.size()]) {
      if (!is_taken(pairing, outputs)) {
        outputs.push_back(pairing);
        map_all_outputs(candidate, choices);
        outputs.pop_back();
      }
    }
  }

  void choose_refusal(Candidate& candidate) const {
    Mapping& mapping = candidate.mapping;
    const bool has_t = casts_a_ray(op_) && !mapping.outputs.empty() &&
                       mapping.outputs.front().slice.field == op_.main_output->field;
    mapping.takes_a_line = has_t && (!is_of_a_ray() || gives_both_crossings(mapping));
    mapping.flag = op_.has_kind() ? function_.status() : nullptr;
    mapping.refusal =
        mapping.flag != nullptr && !mapping.counts() ? Refusal::by_flag : Refusal::never;
    candidate.decided = scorer_.count_decided(candidate);
    candidate.agreeing += output_slices_.empty() ? candidate.decided : 0;
    if (!has_t || mapping.flag != nullptr) {
      return;
    }

    for (const Refusal refusal : {Refusal::by_largest, Refusal::by_negative}) {
      Candidate other = candidate;
      other.mapping.refusal = refusal;
      other.decided = scorer_.count_decided(other);
      if (other.decided > candidate.decided) {
        candidate = std::move(other);
      }
    }
  }

  /// A solid's test with a second number gives where the line leaves, and the caller chooses.
  [[nodiscard]] bool gives_both_crossings(const Mapping& mapping) const {
    const std::vector<const Part*> outputs = function_.outputs();
    return std::ranges::count(output_slices_, Sort::scalar, &Slice::sort) == 1 &&
           !mapping.outputs.front().is_along &&
           std::ranges::count(outputs, Sort::scalar, &Part::sort) == 2;
  }

  [[nodiscard]] bool is_of_a_ray() const {
    const auto is_line = [](const Part* part) { return has_any(part->outer_words, "line"); };
    return has_any(function_.words, "ray*") ||
           !(has_any(function_.words, "line") || std::ranges::any_of(inputs_, is_line));
  }

  const Function& function_;
  const Hints& hints_;
  const Library& library_;
  const Operation& op_;
  Scorer scorer_;
  std::vector<const Part*> inputs_;
  bool is_named_;

  std::vector<Slice> input_slices_, output_slices_;
  unsigned differences_ = 0;
  std::set<std::vector<const void*>> tried_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::optional<Mapping> recognised(const Function& function, const Library& library) {
  if (std::ranges::any_of(function.parts, [&](const Part& part) {
        return part.is_real() && !part.is_indices() && part.real != function.type();
      })) {
    return std::nullopt;
  }

  std::optional<Candidate> best;
  for (const Hints& hints : recognisable_operations()) {
    std::optional<Candidate> candidate =
        rules_out(function, hints) ? std::nullopt : MappingSearch(function, hints, library).best();
    if (candidate && (!best || candidate->rank() > best->rank())) {
      best = std::move(candidate);
    }
  }
  return best ? std::optional(best->mapping) : std::nullopt;
}

}  // namespace plumbline::scan
