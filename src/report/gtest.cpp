#include "report/gtest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "format/numbers.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace check;

/// Anything larger, written to three digits, is past the range of a double.
constexpr Number largest_tolerance = 1.79e308L;

std::string camel_case(std::string_view name) {
  const auto in_word = [&](std::size_t i) {
    return std::isalnum(static_cast<unsigned char>(name[i])) != 0;
  };
  std::string result;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (in_word(i)) {
      result += i == 0 || !in_word(i - 1) ? static_cast<char>(std::toupper(name[i])) : name[i];
    }
  }
  return result;
}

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
std::string element(const Field& field, const check::Slot& slot, std::size_t index) {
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
                        element(field, slot, i), right(i));
  }

  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Number allowed = std::min(
        std::max(finding.fault().allowed, expected[i].ulps * expected[i].ulp), largest_tolerance);
    const std::string got = (turn ? "sign * " : "") + element(field, slot, i);
    text += allowed == 0
                ? fmt::format("  EXPECT_EQ({}, {});\n", got, right(i))
                : fmt::format("  EXPECT_NEAR({}, {}, {});\n", got, right(i), size_text(allowed));
  }
  return text;
}

std::string checks(const Finding& finding, std::size_t index) {
  const Field& field = finding.target.op->outputs[index];
  const Truth& truth = finding.smallest.trial.truth;
  if (finding.fault().fault_class == FaultClass::inaccurate) {
    return value_checks(finding, index);
  }
  if (!is_decision(field)) {
    return fmt::format("  EXPECT_EQ(out.{}.value().size(), {}U);\n", field.name,
                       truth.out.slots[index].sizes[0]);
  }
  return fmt::format(
      "  EXPECT_EQ(out.{}, {});\n", field.name,
      literal(numbers_of(truth.out, index).front().nearest, field, finding.target.type));
}

std::string direct_body(const Finding& finding, std::size_t output) {
  const Operation& op = *finding.target.op;
  const Record& in = finding.smallest.trial.in;
  const std::string_view type = cpp_type(finding.target.type);

  std::string text = fmt::format("  using Op = plumbline::ops::{};\n  Op::In<{}> in;\n",
                                 camel_case(op.name), type);
  for (std::size_t i = 0; i < op.inputs.size(); ++i) {
    const Number* next = in.numbers.data() + in.slots[i].offset;
    if (in.slots[i].present) {
      text += fmt::format("  in.{}{} = {};\n", op.inputs[i].name,
                          op.inputs[i].optional ? ".emplace()" : "",
                          initialiser(next, op.inputs[i], in.slots[i], 0, finding.target.type));
    }
  }
  return text + fmt::format("  const Op::Out<{}> out{{under_test(in)}};\n", type) +
         checks(finding, output);
}

}  // namespace

std::string gtest_case(const Finding& finding) {
  // A subject's own operation has no structs to fill, so its test runs the replay.
  const std::optional<std::size_t> output =
      finding.target.op->defined_as ? std::nullopt : finding.fault().field;
  if (!output && finding.replay.front() == recorded_subject) {
    return {};
  }
  const std::string body = output ? direct_body(finding, *output)
                                  : fmt::format("  EXPECT_EQ(std::system({}), 0);\n",
                                                cpp_string(replay_command(finding)));
  return fmt::format("TEST({}, {}{}) {{\n{}}}\n", camel_case(finding.target.op->name),
                     camel_case(finding.smallest.trial.truth.input.id), finding.id(), body);
}

}  // namespace plumbline::report
