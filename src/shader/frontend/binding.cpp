#include "shader/frontend/binding.hpp"

#include <fmt/format.h>

#include "check/model/errors.hpp"
#include "check/model/roles.hpp"

namespace plumbline::shader {
namespace {

using namespace check;

std::string names_of(std::span<const Field> fields) {
  std::vector<std::string_view> names(fields.size());
  std::ranges::transform(fields, names.begin(), &Field::name);
  return check::join(names, ", ");
}

/// The longest name wins, and what follows it names one of several functions.
Target target_called(std::string_view name, const Catalog& catalog) {
  Target target{nullptr, Type::f32, {}};
  for (const Operation& op : catalog.operations()) {
    const std::string_view rest = name.substr(std::min(op.name.size(), name.size()));
    if (name.starts_with(op.name) && (rest.empty() || (rest.size() > 1 && rest.front() == '_')) &&
        (target.op == nullptr || op.name.size() > target.op->name.size())) {
      target = {&op, Type::f32, std::string(rest.substr(rest.empty() ? 0 : 1))};
    }
  }
  if (target.op == nullptr) {
    throw InputError(fmt::format(
        "there is no operation {}; the nearest is {}. One of your own needs --exact-from FILE.cpp",
        quote(name), nearest_name(name, catalog.names())));
  }
  return target;
}

bool holds_integers(const Field& field) { return is_integer(type_of(field, Type::f32)); }

/// A last underscore avoids a keyword, such as HLSL's `point`, or an input of the same name.
std::string field_name(const Variable& variable) {
  return variable.name.substr(0, variable.name.size() - (variable.name.ends_with('_') ? 1 : 0));
}

bool is_count_of(const Variable& count, const Variable& list) {
  const bool is_int = count.type.scalar == Scalar::i32 || count.type.scalar == Scalar::u32;
  return count.name == field_name(list) + "_count" && is_int && count.type.rank == 0 &&
         count.array_size == 0 && !count.is_buffer;
}

/// A port for each variable, but for those that count the one before them.
template <class Name>
std::vector<Port> ports_among(std::span<const Variable> variables, const Name& name) {
  std::vector<Port> ports;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (i != 0 && is_count_of(variables[i], variables[i - 1])) {
      if (variables[i].is_in != variables[i - 1].is_in ||
          variables[i].is_out != variables[i - 1].is_out) {
        throw InputError(variables[i].name + " must be in or out, as its list is");
      }
      ports.back().count = name(i);
    } else {
      ports.push_back({0, variables[i], name(i)});
    }
  }
  return ports;
}

std::string shape_text(const Field& field) {
  std::vector<std::string> levels;
  for (const auto [min, max] : std::span(field.sizes).first(field.rank)) {
    levels.push_back(min == max || max <= 4 ? std::to_string(max) : "a list of");
  }
  if (rank_of(field.role) == 2) {
    return field.rank == 2 ? fmt::format("a {0}x{0} matrix", levels.back())
                           : fmt::format("a list of {0}x{0} matrices", levels.back());
  }
  if (field.rank == 2) {
    return fmt::format("{} vectors of {} numbers", levels[0], levels[1]);
  }
  return field.rank == 0 ? "one number" : levels[0] + " numbers";
}

void check_shape(const Port& port, const Field& field) {
  const std::vector<std::uint32_t> sizes = port.sizes();
  bool fits =
      sizes.size() == field.rank && (port.variable.type.rank == 2) == (rank_of(field.role) == 2);
  for (std::size_t level = 0; fits && level < sizes.size(); ++level) {
    const bool may_be_shorter = level == 0 && !port.count.empty();
    fits = sizes[level] == 0 || (sizes[level] >= field.sizes[level].min &&
                                 (may_be_shorter || sizes[level] <= field.sizes[level].max));
  }
  if (!fits) {
    throw InputError(fmt::format("{} stands for {}, which is {}",
                                 port.variable.name.empty() ? "the result" : port.variable.name,
                                 field.name, shape_text(field)));
  }
}

/// An optional input is taken by a parameter of its name, or if the function takes them all.
void bind_inputs(Binding& binding, std::vector<Port> ports) {
  const std::vector<Field>& fields = binding.target.op->inputs;
  const bool has_weights = std::ranges::count(fields, Role::weight, &Field::role) != 0;

  std::size_t wanted = 0;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    const bool is_named =
        wanted < ports.size() && field_name(ports[wanted].variable) == fields[field].name;
    if (!fields[field].optional || is_named || ports.size() == fields.size()) {
      if (wanted < ports.size()) {
        ports[wanted].field = field;

        // A further influence with no weight changes nothing.
        ports[wanted].is_padded = has_weights && fields[field].sizes[0].min == 0;
      }
      ++wanted;
    }
  }
  if (wanted != ports.size()) {
    throw InputError(fmt::format("it takes {} inputs, but those of {} are: {}", ports.size(),
                                 binding.target.op->name, names_of(fields)));
  }

  for (const Port& port : ports) {
    check_shape(port, fields[port.field]);
  }
  binding.inputs = std::move(ports);
}

Type case_type(const Binding& binding) {
  const Operation& op = *binding.target.op;
  std::optional<Scalar> scalar;
  for (const Port& port : binding.inputs) {
    const Scalar own = port.variable.type.scalar;
    if (!holds_integers(op.inputs[port.field]) && std::exchange(scalar, own).value_or(own) != own) {
      throw InputError("its inputs must be all float, all double or all int");
    }
  }
  if (!scalar) {
    return op.types.front();
  }

  const Type type = scalar == Scalar::f32   ? Type::f32
                    : scalar == Scalar::f64 ? Type::f64
                                            : Type::i32;
  if (!op.has_type(type) || scalar == Scalar::u32 || scalar == Scalar::boolean) {
    throw InputError(
        fmt::format("{} has no version for {}", op.name, spelling_of({*scalar}, Language::glsl)));
  }
  return type;
}

bool is_bound(const Binding& binding, std::size_t field) {
  return std::ranges::count(binding.outputs, field, &Port::field) != 0;
}

void bind_output(Binding& binding, Port port, std::size_t field) {
  const Field& output = binding.target.op->outputs[field];
  if (is_bound(binding, field)) {
    throw InputError(fmt::format("it gives {} twice", output.name));
  }
  if (port.variable.is_buffer) {
    throw InputError(fmt::format("give the output {0} a size, and follow it with out int {0}_count",
                                 port.variable.name));
  }
  port.field = field;
  check_shape(port, output);
  binding.outputs.push_back(std::move(port));
}

void bind_named_output(Binding& binding, const Port& port) {
  const Operation& op = *binding.target.op;
  const auto field = std::ranges::find(op.outputs, field_name(port.variable), &Field::name);
  if (field == op.outputs.end()) {
    throw InputError(fmt::format("{} is no output; those of {} are: {}", port.variable.name,
                                 op.name, names_of(op.outputs)));
  }
  bind_output(binding, port, static_cast<std::size_t>(field - op.outputs.begin()));
}

/// The output that a bare result stands for.
std::optional<std::size_t> main_field(const Operation& op) {
  const std::size_t first = op.has_kind() ? 1 : 0;
  if (op.main_output) {
    return op.main_output->field;
  }
  const bool is_plain = first < op.outputs.size() &&
                        (op.defined_as != nullptr || op.outputs[first].role == Role::point);
  return is_plain ? std::optional(first) : std::nullopt;
}

void choose_kinds(Binding& binding) {
  const Operation& op = *binding.target.op;
  if (op.kinds_with_numbers.empty()) {
    binding.if_true = op.kinds_without_numbers[0];
    binding.if_false = op.kinds_without_numbers[1];
  } else if (op.main_output && op.main_output->kind) {
    binding.if_true = op.main_output->kind;
  } else if (op.has_numbers(Kind::ok)) {
    binding.if_true = Kind::ok;
  }
}

void bind_bare_result(Binding& binding, Port port) {
  const Operation& op = *binding.target.op;
  const std::optional<std::size_t> main = main_field(op);
  const bool is_bool = port.variable.type == ValueType{Scalar::boolean};
  const bool wants_flag = main && op.outputs[*main].role == Role::flag;

  if (is_bool && op.has_kind() && (!wants_flag || is_bound(binding, *main))) {
    choose_kinds(binding);
    return bind_output(binding, std::move(port), 0);
  }
  if (!main || op.outputs[*main].role == Role::kind || (is_bool && !wants_flag)) {
    throw InputError(fmt::format("its {} stands for no output of {}. Use out parameters: {}",
                                 binding.signature.result_type, op.name, names_of(op.outputs)));
  }
  bind_output(binding, std::move(port), *main);
}

void bind_ports(Binding& binding) {
  const Signature& signature = binding.signature;
  const std::vector<Port> parameters = ports_among(signature.parameters, argument_name);
  std::vector<Port> inputs;
  std::ranges::copy_if(parameters, std::back_inserter(inputs),
                       [](const Port& port) { return port.variable.is_in; });
  bind_inputs(binding, std::move(inputs));
  binding.target.type = case_type(binding);

  for (const Port& port : parameters) {
    if (port.variable.is_out) {
      bind_named_output(binding, port);
    }
  }
  const auto member = [&](std::size_t i) {
    const std::string& name = signature.results[i].name;
    return std::string(result_name) + (name.empty() ? "" : ".") + name;
  };
  for (const Port& port : ports_among(signature.results, member)) {
    port.variable.name.empty() ? bind_bare_result(binding, port) : bind_named_output(binding, port);
  }

  if (binding.outputs.empty()) {
    throw InputError("it gives none of the outputs: " + names_of(binding.target.op->outputs));
  }
  std::ranges::sort(binding.outputs, {}, &Port::field);
}

}  // namespace

std::vector<std::uint32_t> Port::sizes() const {
  std::vector<std::uint32_t> levels(variable.type.rank, variable.type.side);
  if (variable.is_buffer || variable.array_size != 0) {
    levels.insert(levels.begin(), variable.array_size);
  }
  return levels;
}

std::string argument_name(std::size_t place) { return fmt::format("plb_argument{}", place); }

Binding binding_of(Signature signature, const Catalog& catalog, const Source& source) {
  Binding binding{{}, std::move(signature)};
  const std::string& name = binding.signature.name;
  try {
    binding.target = target_called(std::string_view(name).substr(binding_prefix.size()), catalog);
    bind_ports(binding);
  } catch (const InputError& error) {
    source.refuse(binding.signature.line, name + ": " + error.what());
  }
  return binding;
}

}  // namespace plumbline::shader
