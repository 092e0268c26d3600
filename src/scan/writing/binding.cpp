#include "scan/writing/binding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "check/model/names.hpp"
#include "report/text.hpp"
#include "scan/probing/samples.hpp"
#include "scan/writing/calls.hpp"
#include "scan/writing/helpers.hpp"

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

bool has_any_length(const check::Field& field) {
  return field.rank > 0 && field.sizes[0].min != field.sizes[0].max && !is_list(field);
}

std::string input_of(const Mapping& mapping, const Pairing& pairing) {
  const check::Field& field = mapping.op->inputs[pairing.slice.field];
  std::string code = "in." + std::string(field.name);
  if (pairing.slice.derived) {
    const std::size_t next = std::min(pairing.slice.field + 1, mapping.op->inputs.size() - 1);
    code = fmt::format(fmt::runtime(pairing.slice.derived->code), code,
                       "in." + std::string(mapping.op->inputs[next].name));
  } else if (pairing.slice.is_partial) {
    code += field.rank == 2 ? fmt::format("[{}]", pairing.slice.first / pairing.slice.count)
                            : fmt::format(".{}", "xyz"[pairing.slice.first]);
  } else if (has_any_length(field)) {
    code = field.rank == 2 ? fmt::format("pl::from_rows<{}>({})", mapping.size, code)
                           : fmt::format("pl::from_list<{}>({})", our_type(*pairing.part), code);
  }
  return converted(code, pairing.steps);
}

/// The value of an output field, from all its pairings. Empty if it has none.
std::string field_value(const Mapping& mapping, std::size_t place, const Function& function,
                        const Call& call) {
  const check::Field& field = mapping.op->outputs[place];
  const std::string scalar = scalar_type(function.type());
  Words pieces;
  for (const Pairing& pairing : mapping.outputs) {
    if (pairing.slice.field == place) {
      const std::string code =
          converted(call.outputs[function.place_of(pairing.part)], pairing.steps);
      pieces.push_back(field.rings        ? fmt::format("pl::rings_of({})", code)
                       : pairing.is_along ? fmt::format("pl::along({}, in.o, in.d)", code)
                       : pairing.slice.sort == Sort::integer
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

/// The condition under which the function has given no answer. Empty if it always gives one.
std::string refusal_of(const Mapping& mapping, const Function& function, const Call& call) {
  if (mapping.refusal == Refusal::by_flag || mapping.refusal == Refusal::never) {
    return mapping.refusal == Refusal::never ? ""
                                             : "!" + call.outputs[function.place_of(mapping.flag)];
  }
  const std::string t = field_value(mapping, mapping.outputs.front().slice.field, function, call);
  return mapping.refusal == Refusal::by_negative
             ? t + " < 0"
             : fmt::format("{} >= (std::numeric_limits<{}>::max)()", t,
                           scalar_type(function.type()));
}

/// Statements that set the reply's kind from the length of its list, once that has been set.
Words counting_statements(const Mapping& mapping, const Function& function, const Call& call) {
  const auto kind = [&](std::size_t count) {
    return fmt::format("pl::Kind::{}", check::name_of(mapping.hints->kinds[count].value()));
  };
  const std::string status =
      mapping.flag == nullptr ? "" : call.outputs[function.place_of(mapping.flag)];
  if (mapping.outputs.empty()) {
    return {fmt::format("out.kind = {} ? {} : {};", status, kind(1), kind(0))};
  }

  const std::string list =
      "out." + std::string(mapping.op->outputs[mapping.outputs.front().slice.field].name);
  const bool is_signed = mapping.flag != nullptr && mapping.flag->sort == Sort::integer;
  return {fmt::format("if ({}{}->size() > 2) return pl::decline(\"it gives another count\"), out;",
                      is_signed ? status + " < 0 || " : "", list),
          fmt::format("if ({}->empty()) return decltype(out){{{}}};", list, kind(0)),
          fmt::format("out.kind = {}->size() == 1 ? {} : {};", list, kind(1), kind(2))};
}

/// Statements that decline the input which the function has no way to take.
Words declining_statements(const Mapping& mapping, const Function& function) {
  Words conditions;
  if (mapping.size != 0) {
    conditions.push_back(
        fmt::format("in.{}.size() != {}", mapping.op->inputs.front().name, mapping.size));
  }
  if (mapping.choice) {
    conditions.push_back(
        fmt::format("in.{} != {}", mapping.op->inputs.back().name, *mapping.choice));
  }
  for (const check::Field& field : mapping.op->inputs) {
    if (field.rings) {
      conditions.push_back(fmt::format("in.{0} && !in.{0}->empty()", field.name));
    }
  }
  for (const Pairing& pairing : mapping.inputs) {
    if (pairing.slice.derived && pairing.slice.derived->is_computed) {
      conditions.push_back(fmt::format("!pl::is_finite<{}>({})", scalar_type(function.type()),
                                       input_of(mapping, pairing)));
    }

    // A list may be too long for the type of its count.
    for (const Value& count : function.values) {
      if (count.length_of == pairing.part->value) {
        conditions.push_back(fmt::format("std::size_t(static_cast<{1}>({0}.size())) != {0}.size()",
                                         input_of(mapping, pairing), count.spelling));
      }
    }
  }

  Words statements;
  for (const std::string& condition : conditions) {
    statements.push_back(
        fmt::format("if ({}) return pl::decline(\"it takes another shape\"), out;", condition));
  }
  return statements;
}

Words reply_statements(const Mapping& mapping, const Function& function, const Call& call) {
  const check::Operation& op = *mapping.op;
  Words statements;
  if (const std::string refused = refusal_of(mapping, function, call); !refused.empty()) {
    statements.push_back(fmt::format(
        mapping.can_miss() ? fmt::runtime("if ({}) return decltype(out){{pl::Kind::none}};")
                           : fmt::runtime("if ({}) pl::decline(\"it refuses this input\");"),
        refused));
    if (const std::optional<Kind> kind = mapping.kind_of_an_answer()) {
      statements.push_back(fmt::format("out.kind = pl::Kind::{};", check::name_of(*kind)));
    }
  }

  for (std::size_t field = 0; field < op.outputs.size(); ++field) {
    if (const std::string value = field_value(mapping, field, function, call); !value.empty()) {
      statements.push_back(fmt::format("out.{} = {};", op.outputs[field].name, value));
    }
  }
  if (mapping.counts()) {
    statements = statements + counting_statements(mapping, function, call);
  }
  if (mapping.takes_a_line) {
    statements.push_back(
        fmt::format("if (*out.{} < 0) pl::decline(\"it takes a line, not a ray\");",
                    op.outputs[op.main_output->field].name));
  }
  if (mapping.hints->has_pole && mapping.refusal == Refusal::never) {
    statements.push_back(
        fmt::format("if (!pl::is_finite<{}>({})) pl::decline(\"it is at a pole\");",
                    scalar_type(function.type()),
                    call.outputs[function.place_of(mapping.outputs.front().part)]));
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
    if (outputs.size() == 1 || part == function.returned_flag()) {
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

std::string bind_of(const Function& function, const std::string& label, const Mapping& mapping) {
  const std::string op = "pl::ops::" + check::camel_case(mapping.op->name);
  const std::string scalar = scalar_type(function.type());
  Words inputs(function.parts.size());
  for (const Pairing& pairing : mapping.inputs) {
    inputs[function.place_of(pairing.part)] = input_of(mapping, pairing);
  }

  Words statements =
      Words{fmt::format("{}::Out<{}> out;", op, scalar)} + declining_statements(mapping, function);
  const Call call = call_of(function, inputs);
  statements = statements + call.statements + reply_statements(mapping, function, call) +
               Words{"return out;"};

  std::string text =
      heading_of(function) +
      fmt::format(
          "  scan.bind<{0}, {1}>(\n      +[](const {0}::In<{1}>& in) {2},\n      \"{3}\");\n", op,
          scalar, block_of(statements), label);
  for (const std::string_view name : check::convention_names(*mapping.op, mapping.conventions)) {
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
