#include "report/result/gtest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "check/judge/compare.hpp"
#include "format/cases.hpp"
#include "format/numbers.hpp"
#include "report/result/replay.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace check;

/// Anything larger, written to three digits, is past the range of a double.
constexpr Number largest_tolerance = 1.79e308L;

std::string cpp_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || byte >= 0x7F) {
      result += fmt::format("\\{:03o}", byte);
    } else {
      result.append(c == '"' || c == '\\' ? 1 : 0, '\\') += c;
    }
  }
  return result + '"';
}

std::string_view cpp_type(Type type) {
  constexpr std::array<std::string_view, 4> names{"float", "double", "std::int32_t",
                                                  "std::int64_t"};
  return names[static_cast<std::size_t>(type)];
}

std::string literal(Number x, const Field& field, Type case_type) {
  const Type type = type_of(field, case_type);
  if (field.role == Role::kind) {
    return fmt::format("plumbline::Kind::{}", kind_names()[static_cast<std::size_t>(x)]);
  }
  if (field.role == Role::flag) {
    return x != 0 ? "true" : "false";
  }
  if (!std::isfinite(x)) {
    return std::isnan(x) ? "NAN" : std::string(x < 0 ? "-" : "") + "INFINITY";
  }

  std::string text = format::write_short_number(x, type).text;
  if (is_integer(type)) {
    return x == INT64_MIN ? "INT64_MIN" : text;
  }
  return text + (text.find_first_of(".e") == std::string::npos ? ".0" : "") +
         (type == Type::f32 ? "F" : "");
}

/// What a level of a field is in the operation's struct.
enum class Level : std::uint8_t { list, array, matrix, row, components, plane };

Level level_of(const Field& field, std::size_t level) {
  const bool matrix = field.role == Role::transform || field.role == Role::rotation_matrix;
  if (field.sizes[level].min != field.sizes[level].max) {
    return Level::list;
  }
  if (level + 1 < field.rank) {
    return matrix ? Level::matrix : Level::array;
  }
  if (matrix) {
    return Level::row;
  }
  return field.role == Role::plane ? Level::plane : Level::components;
}

std::string initialiser(const Number*& next, const Field& field, const check::Slot& slot,
                        std::size_t level, Type type) {
  if (level == field.rank) {
    return literal(*next++, field, type);
  }

  const Level kind = level_of(field, level);
  std::string parts = kind == Level::plane ? "{" : "";
  for (std::uint32_t i = 0; i < slot.sizes[level]; ++i) {
    parts += (i == 0 ? "" : ", ") + initialiser(next, field, slot, level + 1, type);
    parts += kind == Level::plane && i == 2 ? "}" : "";
  }
  return kind == Level::matrix || kind == Level::array ? "{{" + parts + "}}" : "{" + parts + "}";
}

/// The expression for one of an output's numbers.
std::string element(const Operation& op, const Field& field, const check::Slot& slot,
                    std::size_t index) {
  if (op.defined_as) {
    return fmt::format("out.at({})", index);
  }

  std::string path;
  for (std::size_t level = field.rank; level-- > 0; index /= slot.sizes[level]) {
    const std::size_t i = index % slot.sizes[level];
    const Level kind = level_of(field, level);
    path.insert(0, kind == Level::components
                       ? fmt::format(".{}", "xyzw"[i])
                       : fmt::format("{}{}", kind == Level::matrix ? ".rows" : "",
                                     kind == Level::list ? fmt::format(".at({})", i)
                                                         : fmt::format("[{}]", i)));
  }
  return fmt::format("out.{}.value(){}", field.name, path);
}

std::string value_checks(const Finding& finding, std::size_t index) {
  const Field& field = finding.target.op->outputs[index];
  const Trial& trial = finding.smallest.trial;
  const check::Slot& slot = trial.truth.out.slots[index];
  const auto expected = numbers_of(trial.truth.out, index);
  const auto right = [&](std::size_t i) {
    return literal(expected[i].nearest, field, finding.target.type);
  };

  std::string text;
  const bool turn = field.role == Role::rotation || field.role == Role::quaternion;
  if (turn) {
    const auto by_size = [](const Expected& a, const Expected& b) {
      return std::fabs(a.nearest) < std::fabs(b.nearest);
    };
    const auto i = static_cast<std::size_t>(
        std::max_element(expected.begin(), expected.end(), by_size) - expected.begin());
    text += fmt::format("  const int sign = {} * {} < 0 ? -1 : 1;  // q and -q turn alike.\n",
                        element(*finding.target.op, field, slot, i), right(i));
  }

  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Number allowed = std::min(
        std::max(finding.fault().allowed, expected[i].ulps * expected[i].ulp), largest_tolerance);
    const std::string got = (turn ? "sign * " : "") + element(*finding.target.op, field, slot, i);
    text += allowed == 0
                ? fmt::format("  EXPECT_EQ({}, {});\n", got, right(i))
                : fmt::format("  EXPECT_NEAR({}, {}, {});\n", got, right(i), size_text(allowed));
  }
  return text;
}

std::string finiteness_checks(const Finding& finding, std::size_t index) {
  const Operation& op = *finding.target.op;
  const Record& got = finding.smallest.trial.reply.out;
  const auto numbers = numbers_of(got, index);
  const auto first = std::ranges::find_if(numbers, [](Number x) { return !std::isfinite(x); });
  const std::string number = element(op, op.outputs[index], got.slots[index],
                                     static_cast<std::size_t>(first - numbers.begin()));

  // A refusal has no numbers, and may be right.
  const std::string refused =
      op.defined_as ? "out.empty()" : fmt::format("!out.{}", op.outputs[index].name);
  return fmt::format("  EXPECT_TRUE({}std::isfinite({}));\n",
                     finding.smallest.trial.truth.out.slots[index].present ? "" : refused + " || ",
                     number);
}

std::string decision_checks(const Finding& finding, std::size_t index) {
  const Operation& op = *finding.target.op;
  const Field& field = op.outputs[index];
  const Trial& trial = finding.smallest.trial;
  const check::Slot& slot = trial.truth.out.slots[index];
  if (op.defined_as) {
    std::vector<std::string> numbers;
    for (const Expected& number : numbers_of(trial.truth.out, index)) {
      numbers.push_back(format::write_number(number.nearest, Type::f64).text);
    }
    return is_decision(field) ? fmt::format("  EXPECT_EQ(out, std::vector<double>({{{}}}));\n",
                                            fmt::join(numbers, ", "))
                              : fmt::format("  EXPECT_EQ(out.size(), {}U);\n", slot.count);
  }
  if (!is_decision(field)) {
    return fmt::format("  EXPECT_EQ(out.{}.value().size(), {}U);\n", field.name, slot.sizes[0]);
  }

  // A binding that returns a std::optional can only say `none` for a kind that has no numbers.
  const Number right = numbers_of(trial.truth.out, index).front().nearest;
  const std::string expected = literal(right, field, finding.target.type);
  const auto none = static_cast<Number>(Kind::none);
  if (field.role == Role::kind && !has_numbers(op, trial.truth) && right != none &&
      !says_no_numbers(op, trial.reply.out)) {
    return fmt::format("  EXPECT_TRUE(out.{0} == {1} || out.{0} == plumbline::Kind::none);\n",
                       field.name, expected);
  }
  return fmt::format("  EXPECT_EQ(out.{}, {});\n", field.name, expected);
}

std::string checks(const Finding& finding, std::size_t index) {
  switch (finding.fault().fault_class) {
    case FaultClass::inaccurate:
      return value_checks(finding, index);
    case FaultClass::non_finite:
      return finiteness_checks(finding, index);
    default:
      return decision_checks(finding, index);
  }
}

/// The output that a few lines of C++ can tell to be wrong, if there is one.
std::optional<std::size_t> output_to_check(const Finding& finding) {
  const Operation& op = *finding.target.op;
  std::optional<std::size_t> output = finding.fault().field;
  for (std::size_t i = 0; !output && i < op.outputs.size(); ++i) {
    if (finding.fault().fault_class == FaultClass::non_finite &&
        !all_finite(numbers_of(finding.smallest.trial.reply.out, i))) {
      output = i;
    }
  }
  const bool has_no_member = output && (op.outputs[*output].rings ||
                                        (op.defined_as && op.outputs[*output].role == Role::kind));
  return has_no_member ? std::nullopt : output;
}

std::string rings_initialiser(const Record& in, const Field& field, std::size_t index, Type type) {
  const Number* next = in.numbers.data() + in.slots[index].offset;
  std::vector<std::string> rings;
  for (const Number size : numbers_of(in, index + 1)) {
    rings.push_back(
        initialiser(next, field, {.sizes = {static_cast<std::uint32_t>(size), 2}}, 0, type));
  }
  return fmt::format("{{{}}}", fmt::join(rings, ", "));
}

std::string input_lines(const Finding& finding) {
  const Operation& op = *finding.target.op;
  const Record& in = finding.smallest.trial.in;
  std::string text = fmt::format("  using Op = plumbline::ops::{};\n  Op::In<{}> in;\n",
                                 check::camel_case(op.name), cpp_type(finding.target.type));
  for (std::size_t i = 0; i < op.inputs.size(); ++i) {
    const Number* next = in.numbers.data() + in.slots[i].offset;
    if (in.slots[i].present && op.inputs[i].role != Role::ring_sizes) {
      text += fmt::format(
          "  in.{}{} = {};\n", op.inputs[i].name, op.inputs[i].optional ? ".emplace()" : "",
          op.inputs[i].rings
              ? rings_initialiser(in, op.inputs[i], i, finding.target.type)
              : initialiser(next, op.inputs[i], in.slots[i], 0, finding.target.type));
    }
  }
  return text;
}

/// Sets `out` to the reply of the function that the subject's file has for the case.
std::string call_lines(const Finding& finding, std::size_t output) {
  const Target& target = finding.target;
  if (target.op->defined_as) {
    const format::Json in = format::write_record(finding.smallest.trial.in, target.op->inputs,
                                                 target.type, format::Digits::brief);
    return fmt::format("  const auto out = plumbline::call_checked<{}>(\n      {}, {}, {});\n",
                       cpp_type(target.type), cpp_string(target.op->name), cpp_string(in.dump()),
                       cpp_string(target.op->outputs[output].name));
  }
  return fmt::format("{}  const auto out = plumbline::call_bound<Op, {}>(in{});\n",
                     input_lines(finding), cpp_type(target.type),
                     target.function.empty() ? "" : ", " + cpp_string(target.function));
}

/// The subject's file, if it is C++ and its name can stand in an #include.
std::string includable_source(const Finding& finding) {
  const std::vector<std::string>& words = finding.replay;
  const auto options = std::ranges::find(words, "--contract");
  const auto file = std::find_if(words.begin(), options, [](const std::string& word) {
    return (word.ends_with(".cpp") || word.ends_with(".cc") || word.ends_with(".cxx")) &&
           word.find_first_of("=\"\\") == std::string::npos && printable(word) == word;
  });
  const bool is_only_the_exact_build = file != words.begin() && *std::prev(file) == "--exact-from";
  return file == options || is_only_the_exact_build ? "" : *file;
}

std::string test_text(const Finding& finding, std::string_view preamble, std::string_view body) {
  return fmt::format("#include <gtest/gtest.h>\n{}\nTEST({}, {}{}) {{\n{}}}\n", preamble,
                     check::camel_case(finding.target.op->name),
                     check::camel_case(finding.smallest.trial.truth.input.id), finding.id(), body);
}

std::string recorded_test(const Finding& finding, std::size_t output) {
  const std::string op = "plumbline::ops::" + check::camel_case(finding.target.op->name);
  const std::string_view type = cpp_type(finding.target.type);
  const std::string name = "under_test_" + std::string(finding.target.op->name);
  return test_text(finding,
                   fmt::format("#include <cmath>\n#include <plumbline/ops.hpp>\n\n"
                               "// Define this to call the function that was recorded.\n"
                               "{0}::Out<{1}> {2}({0}::In<{1}>);\n",
                               op, type, name),
                   fmt::format("{}  const auto out = {}(in);\n{}", input_lines(finding), name,
                               checks(finding, output)));
}

}  // namespace

std::string gtest_case(const Finding& finding) {
  const std::optional<std::size_t> output = output_to_check(finding);
  if (finding.replay.front() == recorded_subject) {
    // Its replay holds the wrong reply, and so could never pass.
    return output && !finding.target.op->defined_as ? recorded_test(finding, *output) : "";
  }

  const std::string source = includable_source(finding);
  if (!output || source.empty()) {
    return test_text(
        finding, "#include <cstdlib>\n",
        fmt::format("  EXPECT_EQ(std::system({}), 0);\n", cpp_string(replay_command(finding))));
  }
  return test_text(finding,
                   fmt::format("#ifndef PLUMBLINE_TESTING\n#include <plumbline/testing.hpp>\n"
                               "#include \"{}\"\n#endif\n",
                               source),
                   call_lines(finding, *output) + checks(finding, *output));
}

}  // namespace plumbline::report
