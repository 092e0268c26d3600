#include "scan/binding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/text.hpp"
#include "scan/calls.hpp"
#include "scan/helpers.hpp"
#include "scan/samples.hpp"

namespace plumbline::scan {
namespace {

constexpr std::size_t line_width = 100;

/// With commas, on lines of their own if one would be too long.
std::string listed(const Words& items, std::size_t column, std::size_t indent) {
  std::string text;
  for (const std::string& item : items) {
    if (!text.empty()) {
      const bool wraps = column + item.size() + 5 > line_width;
      text += wraps ? ",\n" + std::string(indent, ' ') : ", ";
      column = wraps ? indent : column + 2;
    }
    text += item;
    column += item.size();
  }
  return text;
}

std::string block_of(const Words& statements) {
  return fmt::format("{{\n        {}\n      }}", fmt::join(statements, "\n        "));
}

std::string heading_of(const Function& function) {
  return fmt::format("  // {}, at {}:{}\n", function.name,
                     report::printable(std::filesystem::path(function.file).filename().string()),
                     function.line);
}

Steps layout_steps(const Part& part, bool by_columns, bool is_input) {
  if (part.sort == Sort::matrix && by_columns) {
    return {&conversions::transposed};
  }
  return part.sort == Sort::quaternion && part.w_first.value_or(false)
             ? Steps{is_input ? &conversions::w_first : &conversions::w_last}
             : Steps();
}

std::string struct_name(const check::Operation& op) {
  std::string name = "pl::ops::";
  for (std::size_t i = 0; i < op.name.size(); ++i) {
    const bool starts = i == 0 || op.name[i - 1] == '_';
    if (op.name[i] != '_') {
      name += starts ? static_cast<char>(std::toupper(op.name[i])) : op.name[i];
    }
  }
  return name;
}

bool has_any_length(const check::Field& field) {
  return field.rank > 0 && field.sizes[0].min != field.sizes[0].max && !is_list(field);
}

std::string input_of(const Wiring& wiring, const Wire& wire) {
  const check::Field& field = wiring.op->inputs[wire.port.field];
  std::string code = "in." + std::string(field.name);
  if (wire.port.view) {
    const std::size_t next = std::min(wire.port.field + 1, wiring.op->inputs.size() - 1);
    code = fmt::format(fmt::runtime(wire.port.view->code), code,
                       "in." + std::string(wiring.op->inputs[next].name));
  } else if (wire.port.is_piece) {
    code += field.rank == 2 ? fmt::format("[{}]", wire.port.first / wire.port.count)
                            : fmt::format(".{}", "xyz"[wire.port.first]);
  } else if (has_any_length(field)) {
    code = field.rank == 2 ? fmt::format("pl::from_rows<{}>({})", wiring.size, code)
                           : fmt::format("pl::from_list<{}>({})", our_type(*wire.part), code);
  }
  return converted(code, wire.steps);
}

/// The value of an output field, from all its wires. Empty if it has none.
std::string field_value(const Wiring& wiring, std::size_t place, const Function& function,
                        const Call& call) {
  const check::Field& field = wiring.op->outputs[place];
  const std::string scalar = scalar_type(function.type());
  Words pieces;
  for (const Wire& wire : wiring.outputs) {
    if (wire.port.field == place) {
      const std::string code = converted(call.outputs[function.place_of(wire.part)], wire.steps);
      pieces.push_back(field.rings     ? fmt::format("pl::rings_of({})", code)
                       : wire.is_along ? fmt::format("pl::along({}, in.o, in.d)", code)
                       : wire.port.sort == Sort::integer
                           ? fmt::format("({0} > 0) - ({0} < 0)", code)
                       : !has_any_length(field) ? code
                       : field.rank == 2        ? fmt::format("pl::to_rows({})", code)
                                                : fmt::format("pl::to_list<{}>({})", scalar, code));
    }
  }
  return pieces.size() > 1 ? fmt::format("pl::Vec3<{}>{{{}}}", scalar, fmt::join(pieces, ", "))
         : pieces.empty()  ? ""
                           : pieces.front();
}

/// Empty if the function never refuses.
std::string refusal_of(const Wiring& wiring, const Function& function, const Call& call) {
  if (wiring.refusal == Refusal::by_flag || wiring.refusal == Refusal::never) {
    return wiring.refusal == Refusal::never ? ""
                                            : "!" + call.outputs[function.place_of(wiring.flag)];
  }
  const std::string t = field_value(wiring, wiring.outputs.front().port.field, function, call);
  return wiring.refusal == Refusal::by_negative
             ? t + " < 0"
             : fmt::format("{} >= (std::numeric_limits<{}>::max)()", t,
                           scalar_type(function.type()));
}

/// They follow those that set the list.
Words counting_statements(const Wiring& wiring, const Function& function, const Call& call) {
  const auto kind = [&](std::size_t count) {
    return fmt::format("pl::Kind::{}", check::name_of(wiring.known->kinds[count].value()));
  };
  const std::string status =
      wiring.flag == nullptr ? "" : call.outputs[function.place_of(wiring.flag)];
  if (wiring.outputs.empty()) {
    return {fmt::format("out.kind = {} ? {} : {};", status, kind(1), kind(0))};
  }

  const std::string list =
      "out." + std::string(wiring.op->outputs[wiring.outputs.front().port.field].name);
  const bool is_signed = wiring.flag != nullptr && wiring.flag->sort == Sort::integer;
  return {fmt::format("if ({}{}->size() > 2) return pl::decline(\"it gives another count\"), out;",
                      is_signed ? status + " < 0 || " : "", list),
          fmt::format("if ({}->empty()) return decltype(out){{{}}};", list, kind(0)),
          fmt::format("out.kind = {}->size() == 1 ? {} : {};", list, kind(1), kind(2))};
}

/// They decline the input that the function has no way to take.
Words guards_of(const Wiring& wiring, const Function& function) {
  Words conditions;
  if (wiring.size != 0) {
    conditions.push_back(
        fmt::format("in.{}.size() != {}", wiring.op->inputs.front().name, wiring.size));
  }
  if (wiring.choice) {
    conditions.push_back(fmt::format("in.{} != {}", wiring.op->inputs.back().name, *wiring.choice));
  }
  for (const check::Field& field : wiring.op->inputs) {
    if (field.rings) {
      conditions.push_back(fmt::format("in.{0} && !in.{0}->empty()", field.name));
    }
  }
  for (const Wire& wire : wiring.inputs) {
    if (wire.port.view && wire.port.view->code.starts_with("pl::")) {
      conditions.push_back(fmt::format("!pl::is_finite<{}>({})", scalar_type(function.type()),
                                       input_of(wiring, wire)));
    }

    // A list may be too long for the type of its count.
    const std::string length = ">(" + function.values[wire.part->value].name + ".size())";
    for (const Value& count : function.values) {
      if (count.constant.ends_with(length)) {
        conditions.push_back(fmt::format("std::size_t(static_cast<{1}>({0}.size())) != {0}.size()",
                                         input_of(wiring, wire), count.spelling));
      }
    }
  }

  Words guards;
  for (const std::string& condition : conditions) {
    guards.push_back(
        fmt::format("if ({}) return pl::decline(\"it takes another shape\"), out;", condition));
  }
  return guards;
}

Words reply_statements(const Wiring& wiring, const Function& function, const Call& call) {
  const check::Operation& op = *wiring.op;
  Words statements;
  if (const std::string refused = refusal_of(wiring, function, call); !refused.empty()) {
    statements.push_back(fmt::format(
        wiring.can_miss() ? fmt::runtime("if ({}) return decltype(out){{pl::Kind::none}};")
                          : fmt::runtime("if ({}) pl::decline(\"it refuses this input\");"),
        refused));
    if (const std::optional<Kind> kind = wiring.kind_of_an_answer()) {
      statements.push_back(fmt::format("out.kind = pl::Kind::{};", check::name_of(*kind)));
    }
  }

  for (std::size_t field = 0; field < op.outputs.size(); ++field) {
    if (const std::string value = field_value(wiring, field, function, call); !value.empty()) {
      statements.push_back(fmt::format("out.{} = {};", op.outputs[field].name, value));
    }
  }
  if (wiring.counts()) {
    statements = statements + counting_statements(wiring, function, call);
  }
  if (wiring.takes_a_line) {
    statements.push_back(
        fmt::format("if (*out.{} < 0) pl::decline(\"it takes a line, not a ray\");",
                    op.outputs[op.main_output->field].name));
  }
  if (wiring.known->has_pole && wiring.refusal == Refusal::never) {
    statements.push_back(
        fmt::format("if (!pl::is_finite<{}>({})) pl::decline(\"it is at a pole\");",
                    scalar_type(function.type()),
                    call.outputs[function.place_of(wiring.outputs.front().part)]));
  }
  return statements;
}

std::string variable_line(const char* name, const Words& words) {
  Words quoted(words.size());
  std::transform(words.begin(), words.end(), quoted.begin(), report::shell_word);
  return words.empty() ? ""
                       : fmt::format("//     {}={}\n", name,
                                     report::shell_word(fmt::format("{}", fmt::join(quoted, " "))));
}

}  // namespace

std::string check_of(const Function& function, const std::string& op,
                     const std::vector<GuessedRole>& roles, bool by_columns) {
  Words parameters, role_codes, output_names, statements, inputs(function.parts.size());
  for (const Part* part : function.inputs()) {
    const GuessedRole& role = roles[role_codes.size()];
    Part drawn = *part;
    drawn.count = role.is_embedded ? 9 : part->count;
    parameters.push_back(our_type(drawn) + " " + part->name);
    role_codes.push_back(role.code);
    inputs[function.place_of(part)] =
        converted(role.is_embedded ? converted(part->name, {&conversions::embedded}) : part->name,
                  layout_steps(*part, by_columns, true));
  }
  for (const auto& [low, high] : ordered_pairs(function)) {
    statements.push_back(fmt::format("pl::sort({}, {});", low->name, high->name));
  }

  const Call call = call_of(function, inputs);
  statements = statements + call.statements;
  const std::vector<const Part*> outputs = function.outputs();
  std::string returned;
  for (const Part* part : outputs) {
    const std::string value =
        converted(call.outputs[function.place_of(part)], layout_steps(*part, by_columns, false));
    if (outputs.size() == 1 || part == function.verdict()) {
      returned = "return " + value + ";";
    } else {
      parameters.push_back(fmt::format("{}& out_{}", our_type(*part), part->name));
      statements.push_back(fmt::format("out_{} = {};", part->name, value));
      output_names.push_back(fmt::format("pl::output(\"{}\")", part->name));
    }
  }
  statements = statements + (returned.empty() ? Words() : Words{returned});

  // As a plain function, it shares the SDK's code with all others of its signature.
  return heading_of(function) +
         fmt::format(
             "  scan.check(\"{}\",\n      +[]({}) {},\n      {}){};\n", op,
             listed(parameters, 10, 10), block_of(statements), listed(role_codes, 6, 6),
             output_names.empty() ? "" : "\n      .gives(" + listed(output_names, 13, 13) + ")");
}

std::string bind_of(const Function& function, const std::string& label, const Wiring& wiring) {
  const std::string op = struct_name(*wiring.op);
  const std::string scalar = scalar_type(function.type());
  Words inputs(function.parts.size());
  for (const Wire& wire : wiring.inputs) {
    inputs[function.place_of(wire.part)] = input_of(wiring, wire);
  }

  Words statements =
      Words{fmt::format("{}::Out<{}> out;", op, scalar)} + guards_of(wiring, function);
  const Call call = call_of(function, inputs);
  statements = statements + call.statements + reply_statements(wiring, function, call) +
               Words{"return out;"};

  std::string text =
      heading_of(function) +
      fmt::format(
          "  scan.bind<{0}, {1}>(\n      +[](const {0}::In<{1}>& in) {2},\n      \"{3}\");\n", op,
          scalar, block_of(statements), label);
  for (const std::string_view name : check::convention_names(*wiring.op, wiring.conventions)) {
    text += fmt::format("  scan.convention<{}>(\"{}\", \"{}\");\n", op, name, label);
  }
  return text;
}

std::string binding_file(const std::string& subject, const Words& entries, const Build& build,
                         const std::filesystem::path& folder) {
  const std::string code = fmt::format("{}", fmt::join(entries, "\n"));
  const std::string variables =
      variable_line("CXXFLAGS", build.compile_flags() + subjects::words_in("CXXFLAGS")) +
      variable_line("LDFLAGS", build.link_flags() + subjects::words_in("LDFLAGS"));
  return fmt::format(
      R"(// Written by `plumbline scan`, for `plumbline audit` and `plumbline fuzz`. Each role is a guess, so
// correct those that are wrong.
{}
#include <cmath>
#include <cstring>
#include <plumbline/sdk.hpp>

{}
{}
PLUMBLINE_SUBJECT({}) {{
  pl::Bindings& scan = {};
  scan.assume_unit();

  // Once the roles are right, remove this line to see small errors and failed assertions too.
  scan.be_lenient();

{}}}
)",
      variables.empty()
          ? ""
          : "//\n// It needs these variables:\n//\n" + report::printable_lines(variables),
      build.includes(folder), helpers_for(code), subject, subject, code);
}

}  // namespace plumbline::scan
