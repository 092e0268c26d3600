#include "check/model/operation.hpp"

#include <algorithm>
#include <cmath>

#include "check/model/errors.hpp"
#include "check/model/polygon.hpp"
#include "check/model/roles.hpp"
#include "check/model/stop.hpp"
#include "check/model/whole_numbers.hpp"

namespace plumbline::check {
namespace {

/// An answer with roots or trigonometry is computed again with twice the bits, until each number is
/// known to 1/256 of an ulp.
constexpr long first_bits = 128;
constexpr long most_bits = 8192;

Truth only_decision(InputClass input, Number decision) {
  Truth truth{input, {{decision}, {}}};
  truth.out.slots[0] = {0, 1, {}, true};
  return truth;
}

Truth only_kind(InputClass input, Kind kind) {
  return only_decision(input, static_cast<int>(kind));
}

bool sharp_enough(const Truth& truth) {
  return std::all_of(truth.out.numbers.begin(), truth.out.numbers.end(),
                     [](const Expected& x) { return x.radius <= 0x1p-8L * x.ulp; });
}

std::optional<MainOutput> sole_output(const Operation& op) {
  if (op.outputs.size() != (op.has_kind() ? 2 : 1)) {
    return std::nullopt;
  }
  return MainOutput{op.outputs.size() - 1};
}

}  // namespace

Truth without_oracle(const Operation& op, Type type, const Record& in) {
  if (!all_finite(in.numbers)) {
    return {not_finite_input, {}, Demand::nothing};
  }
  return fits_roles(op.inputs, type, in) ? Truth{valid_input, {}, Demand::unknown}
                                         : Truth{outside_roles, {}, Demand::nothing};
}

Record Truth::nearest() const {
  Record record{{}, out.slots};
  record.numbers.reserve(out.numbers.size());
  for (const Expected& number : out.numbers) {
    record.numbers.push_back(number.nearest);
  }
  return record;
}

bool Operation::has_type(Type type) const {
  return std::find(types.begin(), types.end(), type) != types.end();
}

bool Operation::is_unique(InputClass input) const {
  return !by_certificate && std::none_of(not_unique.begin(), not_unique.end(),
                                         [&](InputClass other) { return other.id == input.id; });
}

bool Operation::can_give(Kind kind) const {
  return kind == Kind::invalid || kind == Kind::out_of_range || has_numbers(kind) ||
         std::count(kinds_without_numbers.begin(), kinds_without_numbers.end(), kind) != 0;
}

bool Operation::has_numbers(Kind kind) const {
  return std::count(kinds_with_numbers.begin(), kinds_with_numbers.end(), kind) != 0;
}

std::vector<Number> Operation::borders(const Record& in) const {
  std::vector<Number> quantities = singularity(in);
  for (const std::vector<Number>& more : margins(in, Kind::none, 0)) {
    quantities.insert(quantities.end(), more.begin(), more.end());
  }
  return quantities;
}

Truth Operation::truth(Type type, const Record& in, Conventions followed) const {
  stop_if_asked();
  if (answers) {
    return std::move(answers(type, {&in, 1}, Asked::as_a_case).front());
  }
  if (!answer) {
    return without_oracle(*this, type, in);
  }
  if (!all_finite(in.numbers)) {
    if (has_kind()) {
      return only_kind(not_finite_input, Kind::invalid);
    }
    if (by_certificate) {
      return {not_finite_input, {}, Demand::nothing};
    }
    return is_decision(outputs.front()) ? only_decision(not_finite_input, 0)
                                        : Truth{not_finite_input, {}, Demand::not_finite};
  }

  Truth result = answer(in, Precision(type, first_bits), followed);
  for (long bits = 2 * first_bits; bits <= most_bits && !sharp_enough(result); bits *= 2) {
    result = answer(in, Precision(type, bits), followed);
  }

  const auto infinite = [](const Expected& x) { return std::isinf(x.nearest); };
  if (std::any_of(result.out.numbers.begin(), result.out.numbers.end(), infinite)) {
    return has_kind() ? only_kind(result_overflows, Kind::out_of_range)
                      : Truth{result_overflows, {}, Demand::nothing};
  }
  return result;
}

std::vector<Truth> Operation::truths(Type type, std::span<const Record> cases, Conventions followed,
                                     Asked asked) const {
  if (answers) {
    return answers(type, cases, asked);
  }

  std::vector<Truth> all;
  all.reserve(cases.size());
  for (const Record& in : cases) {
    all.push_back(truth(type, in, followed));
  }
  return all;
}

Catalog::Catalog(std::vector<Operation> operations) {
  for (Operation& op : operations) {
    add(std::move(op));
  }
}

void Catalog::add(Operation op) {
  if (std::count(names_.begin(), names_.end(), op.name) != 0) {
    throw InputError("there is already an operation of this name; choose another");
  }
  op.place = owned_.size();
  const Operation& added = *owned_.emplace_back(std::make_shared<Operation>(std::move(op)));
  operations_.emplace_back(added);
  names_.push_back(added.name);
}

const Operation& Catalog::find(std::string_view name) const {
  return operations_[look_up(name, names_, "operation")];
}

std::string name_of(const Target& target) {
  return std::string(target.op->name) + (target.function.empty() ? "" : "/" + target.function) +
         " " + std::string(name_of(target.type));
}

bool is_for(const Target& asked, const Target& offered) {
  return asked.op == offered.op && asked.type == offered.type &&
         (asked.function.empty() || offered.function.empty() || asked.function == offered.function);
}

Operation operation_with(std::string_view name, std::string_view summary, std::vector<Field> inputs,
                         std::vector<Field> outputs, std::optional<MainOutput> main_output) {
  Operation op;
  op.name = name;
  op.summary = summary;
  op.inputs = std::move(inputs);
  op.outputs = std::move(outputs);
  op.malformed = [fields = op.inputs](const Record& in) {
    return std::string_view(
        has_whole_rings(fields, in) ? "" : "ring_sizes: do not add up to the corners");
  };
  op.on_boundary = [](const Record& in, const Record&) { return small_integers(in); };
  op.main_output = main_output ? main_output : sole_output(op);

  if (op.has_kind()) {
    op.kinds_with_numbers = {main_output ? main_output->kind.value_or(Kind::ok) : Kind::ok};
    op.kinds_without_numbers = {Kind::degenerate};
  }
  for (Field& output : op.outputs) {
    output.range.low = output.role == Role::length ? 0 : output.range.low;
  }
  return op;
}

std::vector<std::string_view> convention_names(const Operation& op, Conventions followed) {
  std::vector<std::string_view> names;
  for (const Convention& convention : op.conventions) {
    if (convention.in(followed)) {
      names.push_back(convention.name);
    }
  }
  return names;
}

Conventions with_convention(const Operation& op, Conventions followed, std::string_view name) {
  const std::vector<std::string_view> known = convention_names(op, ~Conventions{0});
  const auto place = std::find(known.begin(), known.end(), lower_case(name));
  if (place == known.end()) {
    throw InputError(std::string(op.name) + " has no convention " + quote(name) +
                     (known.empty() ? ", nor any other" : "; use one of " + join(known, ", ")));
  }

  const Convention& added = op.conventions[static_cast<std::size_t>(place - known.begin())];
  if (const Conventions rival = followed & added.rivals & ~added.bit; rival != 0) {
    throw InputError(std::string(op.name) + " cannot follow both " +
                     join(convention_names(op, rival | added.bit), " and "));
  }
  return followed | added.bit;
}

void set_range(Operation& op, std::string_view field, Interval range) {
  for (std::vector<Field>* fields : {&op.inputs, &op.outputs}) {
    for (Field& candidate : *fields) {
      candidate.range = candidate.name == field ? range : candidate.range;
    }
  }
}

ErrorUnit error_unit_along(const Operation& op, std::string_view output, std::string_view from,
                           std::string_view to) {
  const auto place = [](const std::vector<Field>& fields, std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(fields, name, &Field::name) - fields.begin());
  };
  const auto size = [steps = place(op.outputs, output), start = place(op.inputs, from),
                     end = place(op.inputs, to), has_end = !to.empty()](const Evidence& seen) {
    Number square = 0;
    for (std::size_t i = 0; i < seen.in.slots[start].count; ++i) {
      const Number part =
          numbers_of(seen.in, start)[i] - (has_end ? numbers_of(seen.in, end)[i] : 0);
      square += part * part;
    }
    const auto got = numbers_of(seen.got, steps);
    const auto right = numbers_of(seen.right, steps);
    return got.empty() || right.empty() ? 0 : std::fabs(got[0] - right[0]) * std::sqrt(square);
  };
  return {output, Unit::world, size};
}

}  // namespace plumbline::check
