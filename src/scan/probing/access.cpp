#include "scan/probing/access.hpp"

#include <algorithm>

#include "scan/probing/samples.hpp"
#include "scan/reading/parts.hpp"
#include "scan/reading/signatures.hpp"

namespace plumbline::scan {
namespace {

/// A ray test writes its result only for a hit, which about one sample in twenty is.
constexpr std::size_t samples_a_family = 96;

class Accesses {
 public:
  Accesses(const Function& function, const Probe& probe)
      : function_(function),
        probe_(probe),
        inputs_(all_samples(0)),
        others_(all_samples(1)),
        results_(probe.call(function, inputs_)) {}

  [[nodiscard]] bool is_always_refused() const {
    return std::ranges::none_of(results_, &CallResult::has_value);
  }

  [[nodiscard]] bool repeats() const { return !differs(inputs_); }

  [[nodiscard]] bool writes(std::size_t first, std::size_t count) const {
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      if (results_[i] && !std::equal(&inputs_[i][first], &inputs_[i][first] + count,
                                     &(*results_[i])[first], is_same_number)) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool reads(std::size_t first, std::size_t count) const {
    std::vector<Numbers> changed = inputs_;
    for (std::size_t i = 0; i < changed.size(); ++i) {
      std::copy_n(&others_[i][first], count, &changed[i][first]);
    }
    return differs(changed);
  }

 private:
  [[nodiscard]] std::vector<Numbers> all_samples(std::uint64_t seed) const {
    std::vector<Numbers> samples = samples_for(function_, Family::safe, samples_a_family, seed);
    for (const Family family : {Family::loose, Family::alike}) {
      for (Numbers& sample : samples_for(function_, family, samples_a_family, seed)) {
        samples.push_back(std::move(sample));
      }
    }
    return samples;
  }

  /// A number that both calls left as it was is no difference.
  [[nodiscard]] bool differs(const std::vector<Numbers>& inputs) const {
    const std::vector<CallResult> results = probe_.call(function_, inputs);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      for (std::size_t k = 0; results[i] && results_[i] && k < inputs[i].size(); ++k) {
        const check::Number before = (*results_[i])[k];
        const check::Number now = (*results[i])[k];
        if (!is_same_number(before, now) && (before != inputs_[i][k] || now != inputs[i][k])) {
          return true;
        }
      }
    }
    return false;
  }

  const Function& function_;
  const Probe& probe_;
  std::vector<Numbers> inputs_, others_;
  std::vector<CallResult> results_;
};

void shorten_reals(Part& part, bool is_counted, const Accesses& accesses) {
  while (part.count > 1 && !accesses.writes(part.at + part.count - 1, 1) &&
         !accesses.reads(part.at + part.count - 1, 1)) {
    --part.count;
  }

  // Code in the ground plane passes over the last y or z.
  if (is_counted && part.count > counted_items && part.count <= 3 * counted_items) {
    part.count = part.count <= 2 * counted_items ? 2 * counted_items : 3 * counted_items;
    part.sort = Sort::points;
    return;
  }

  // An affine function passes over the last row or column of its matrix.
  part.count = part.count > 9 && part.count < 16 ? 16 : part.count;
  part.sort = is_counted && part.count >= counted_items ? Sort::numbers
                                                        : sort_of_array(part.count, part.words);
}

/// The items of the array that the function does not reach are dropped.
void shorten_items(Function& function, std::size_t place) {
  Value& value = function.values[place];
  const auto item_of = [](const Part& part) {
    return static_cast<std::size_t>(part.path[1] - '0');
  };
  value.items = 1;
  for (const Part& part : function.parts) {
    if (part.value == place && (part.is_input || part.is_output)) {
      value.items = std::max(value.items, item_of(part) + 1);
    }
  }

  std::erase_if(function.parts, [&](const Part& part) {
    return part.value == place && item_of(part) >= value.items;
  });
  for (Part& part : function.parts) {
    if (part.value == place && value.items == 1) {
      part.path.erase(0, std::string_view("[0]").size());
    }
  }
}

/// Whether the function may reach past the room that an array has: it used all of that room, or it
/// takes an integer that may be a count or an index.
bool has_unknown_length(const Function& function) {
  const auto is_array = [](const Value& value) { return value.items > 1; };
  const auto is_index = [](const Part& part) {
    return part.is_input && part.sort == Sort::integer;
  };
  return std::ranges::count(function.values, items_behind_a_pointer, &Value::items) > 0 ||
         std::ranges::count(function.parts, reals_behind_a_pointer, &Part::count) > 0 ||
         (std::ranges::any_of(function.values, is_array) &&
          std::ranges::any_of(function.parts, is_index));
}

void settle_part(Part& part, Value& value, bool is_counted, const Accesses& accesses) {
  if (value.items == reals_behind_a_pointer) {
    shorten_reals(part, is_counted, accesses);
  }
  const bool is_read = part.is_input && accesses.reads(part.at, part.count);
  const bool is_written = accesses.writes(part.at, part.count);
  const bool is_first_item = value.items != items_behind_a_pointer || part.path.starts_with("[0]");

  // The samples may have missed the one branch that uses it.
  const bool seems_output = value.is_mutable && has_any(part.words, "out* dest* dst result res");
  const bool is_unseen = !is_read && !is_written && is_first_item;
  part.is_output = is_written || (is_unseen && seems_output);
  part.is_input = is_read || (part.is_input && is_unseen && !seems_output);

  // One real that is only written needs no array. Any other pointer keeps its room, so that a
  // read which the samples missed finds zeros.
  if (value.items == reals_behind_a_pointer && part.count == 1 && !part.is_input) {
    value.items = 1;
  }
}

}  // namespace

void settle_access(Function& function, const Probe& probe) {
  const Accesses accesses(function, probe);
  if (accesses.is_always_refused()) {
    function.left_out = "it throws or fails an assertion on easy input";
    return;
  }
  if (!accesses.repeats()) {
    function.left_out = "it gives different answers to the same input";
    return;
  }

  const bool is_counted =
      std::ranges::any_of(function.values, [](const Value& v) { return !v.constant.empty(); });
  Function settled = function;
  for (Part& part : settled.parts) {
    Value& value = settled.values[part.value];
    if (value.use != Value::Use::result && (value.is_mutable || value.is_pointer)) {
      settle_part(part, value, is_counted, accesses);
    }
  }
  for (std::size_t i = 0; i < settled.values.size(); ++i) {
    if (settled.values[i].items == items_behind_a_pointer) {
      shorten_items(settled, i);
    }
  }
  if (has_unknown_length(settled)) {
    settled.left_out = "it takes an array of unknown length";
  }
  if (settled.outputs().empty() || settled.inputs().empty()) {
    settled.left_out = "it gives no result";
  }
  function = std::move(settled);
}

}  // namespace plumbline::scan
