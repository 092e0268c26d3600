#include "shader/frontend/harness.hpp"

#include <fmt/format.h>

#include "shader/device/buffer_layout.hpp"
#include "shader/frontend/lists.hpp"

namespace plumbline::shader {
namespace {

// Bindings 2 and 3 are the same two buffers, seen as doubles.
constexpr std::string_view glsl_start = R"(
  precision highp float; precision highp int;
  layout(local_size_x = {group}) in;
  layout(std430, binding = 0) readonly buffer plb_In {{ int plb_in[]; }};
  layout(std430, binding = 1) buffer plb_Out {{ int plb_out[]; }};
  vec4 plb_gl_Position; float plb_gl_PointSize;
  int plb_gl_VertexIndex, plb_gl_VertexID, plb_gl_InstanceIndex, plb_gl_InstanceID;)";

constexpr std::string_view glsl_doubles = R"(
  layout(std430, binding = 2) readonly buffer plb_In64 { double plb_in64[]; };
  layout(std430, binding = 3) buffer plb_Out64 { double plb_out64[]; };)";

constexpr std::string_view hlsl_start = R"(
  [[vk::binding(0)]] StructuredBuffer<int> plb_in;
  [[vk::binding(1)]] RWStructuredBuffer<int> plb_out;)";

constexpr std::string_view hlsl_doubles = R"(
  [[vk::binding(2)]] StructuredBuffer<double> plb_in64;
  [[vk::binding(3)]] RWStructuredBuffer<double> plb_out64;)";

constexpr std::string_view shared_start = R"(
  struct {list} {{ int first; int numbers; }};
  {global} int plb_passes, plb_most_passes, plb_calls, plb_code, plb_log, plb_corrections;
  {global} bool plb_declined, plb_kind_only;
  int plb_int(int at) {{ return plb_in[2 * at]; }}
  bool plb_pass() {{ return ++plb_passes <= plb_most_passes; }}
  void plumbline_kind_only() {{ plb_kind_only = true; }}
  void plumbline_decline() {{ plb_declined = true; }})";

// spirv/trace_built_ins.cpp puts a call of this after each built-in.
constexpr std::string_view trace_function = R"(
{global} {vector} plb_a{bits}, plb_b{bits}, plb_value{bits};
void plb_trace{bits}() {{
  if (plb_calls < plb_int({most_calls})) {{
    int at = plb_log + {logged} * plb_calls;
    plb_out[2 * at] = plb_code;
    {log}
    at = plb_corrections + {correction} * plb_calls;
    if (plb_int(at) != 0) {{ plb_value{bits} = {corrected}; }}
  }}
  ++plb_calls;
}}
)";

// Once lavapipe has cut a loop short, it gives every later loop one pass. The last loop shows that.
constexpr std::string_view main_function = R"(
{head} {{
  int plb_case = int({id}.x);
  if (plb_case >= plb_int({count})) {{ return; }}
  int plb_from = {header} + plb_case * {in_cells};
  int plb_to = plb_case * ({out_cells} + {logged} * plb_int({most_calls}));
  plb_log = plb_to + {out_cells};
  plb_corrections = plb_int({corrections}) + plb_case * {correction} * plb_int({most_calls});
  plb_most_passes = plb_int({most_passes});
  if (plb_most_passes < 0) {{ {keep_traces} }}
{call}
  int plb_seen = 0;
  for (int plb_i = 0; plb_i < plb_int({three}); ++plb_i) {{ plb_seen = 2 * plb_seen + 1; }}
  plb_out[2 * plb_to + 2] = plb_calls;
  plb_out[2 * plb_to] = plb_passes > plb_most_passes ? {endless}
                      : plb_seen != 7 ? {cut_short} : plb_declined ? {declined}
                      : plb_kind_only ? {kind_only} : {answered};
}}
)";

class Harness {
 public:
  Harness(const Binding& binding, Language language)
      : binding_(binding), language_(language), is_glsl_(language == Language::glsl) {}

  /// All that the user's code may refer to, on one line.
  [[nodiscard]] std::string start(const std::set<ValueType>& item_types) const {
    std::string text = is_glsl_ ? fmt::format(glsl_start, fmt::arg("group", cases_in_group))
                                : std::string(hlsl_start);
    const auto is_double = [](ValueType type) { return type.scalar == Scalar::f64; };
    if (has_doubles() || std::ranges::any_of(item_types, is_double)) {
      text += is_glsl_ ? glsl_doubles : hlsl_doubles;
    }
    text += fmt::format(shared_start, fmt::arg("list", list_type), fmt::arg("global", global()));

    for (const ValueType type : item_types) {
      text += fmt::format(
          "{0} {1}({2} l, int i) {{ int at = i >= 0 && i < l.numbers / {3} ? l.first + i * {3} : "
          "0; return {4}; }}",
          spelled(type), item_reader(type, language_), list_type, type.width(), load(type, "at"));
    }
    std::ranges::replace(text, '\n', ' ');
    return text;
  }

  [[nodiscard]] std::string end() const {
    return (is_glsl_ ? "precision highp float; precision highp int;" : "") + trace(Scalar::f32) +
           (has_doubles() ? trace(Scalar::f64) : "") + entry_point();
  }

 private:
  [[nodiscard]] std::string spelled(ValueType type) const { return spelling_of(type, language_); }
  [[nodiscard]] const char* global() const { return is_glsl_ ? "" : "static"; }

  [[nodiscard]] bool has_doubles() const {
    const auto is_double = [](const Port& p) { return p.variable.type.scalar == Scalar::f64; };
    return std::ranges::any_of(binding_.inputs, is_double) ||
           std::ranges::any_of(binding_.outputs, is_double);
  }

  /// Cells hold a matrix row by row, and GLSL counts its columns first.
  [[nodiscard]] std::uint32_t cell_of_element(ValueType type, std::uint32_t element) const {
    return type.rank == 2 && is_glsl_ ? element % type.side * type.side + element / type.side
                                      : element;
  }

  /// An expression for the value whose cells start at `at`.
  [[nodiscard]] std::string load(ValueType type, const std::string& at) const {
    std::string parts;
    for (std::uint32_t element = 0; element < type.width(); ++element) {
      const std::string cell = fmt::format("{} + {}", at, cell_of_element(type, element));
      parts += element == 0 ? "" : ", ";
      if (type.scalar == Scalar::f64) {
        parts += fmt::format("plb_in64[{}]", cell);
      } else {
        const std::string convert = type.scalar != Scalar::f32 ? spelled({type.scalar})
                                    : is_glsl_                 ? "intBitsToFloat"
                                                               : "asfloat";
        parts += fmt::format("{}(plb_int({}))", convert, cell);
      }
    }
    return type.rank == 0 ? parts : fmt::format("{}({})", spelled(type), parts);
  }

  /// Statements that write `value` to the cells from `at` on.
  [[nodiscard]] std::string store(ValueType type, const std::string& at,
                                  const std::string& value) const {
    std::string text;
    for (std::uint32_t element = 0; element < type.width(); ++element) {
      const std::string cell = fmt::format("{} + {}", at, cell_of_element(type, element));
      std::string part = value;
      part += type.rank == 2 ? fmt::format("[{}]", element / type.side) : "";
      part += type.rank != 0 ? fmt::format("[{}]", element % type.side) : "";
      const char* convert = type.scalar != Scalar::f32 ? "int"
                            : is_glsl_                 ? "floatBitsToInt"
                                                       : "asint";
      text += type.scalar == Scalar::f64
                  ? fmt::format("plb_out64[{}] = {}; ", cell, part)
                  : fmt::format("plb_out[2 * ({})] = {}({}); ", cell, convert, part);
    }
    return text;
  }

  [[nodiscard]] std::string load_port(const Port& port, std::uint32_t offset) const {
    const Variable& variable = port.variable;
    const std::string at = fmt::format("plb_from + {}", offset + 1);
    std::string text =
        port.count.empty() ? "" : fmt::format("{} = plb_int({} - 1);\n", port.count, at);
    if (variable.is_buffer) {
      return text + fmt::format("{0}.first = plb_int({1}); {0}.numbers = plb_int({1} + 1);\n",
                                port.expression, at);
    }
    return text + for_each_value(port, at, [&](const std::string& value, const std::string& cell) {
             return fmt::format("{} = {};", value, load(variable.type, cell));
           });
  }

  [[nodiscard]] std::string store_port(const Port& port, std::uint32_t offset) const {
    const std::string at = fmt::format("plb_to + {}", offset + 1);
    return (port.count.empty() ? "" : store({Scalar::i32}, at + " - 1", port.count)) +
           for_each_value(port, at, [&](const std::string& value, const std::string& cell) {
             return store(port.variable.type, cell, value);
           });
  }

  /// `statement` is given a value of the port and the place of its cells.
  template <class Statement>
  static std::string for_each_value(const Port& port, const std::string& at,
                                    const Statement& statement) {
    const Variable& variable = port.variable;
    if (variable.array_size == 0) {
      return statement(port.expression, at) + "\n";
    }
    return fmt::format("for (int plb_i = 0; plb_i < {}; ++plb_i) {{ {} }}\n", variable.array_size,
                       statement(port.expression + "[plb_i]",
                                 fmt::format("{} + plb_i * {}", at, variable.type.width())));
  }

  [[nodiscard]] std::string call() const {
    const Signature& signature = binding_.signature;
    std::string text, arguments;
    for (std::size_t i = 0; i < signature.parameters.size(); ++i) {
      const Variable& parameter = signature.parameters[i];
      text += fmt::format(
          "{} {}{};\n", parameter.is_buffer ? std::string(list_type) : spelled(parameter.type),
          argument_name(i),
          parameter.array_size == 0 ? "" : fmt::format("[{}]", parameter.array_size));
      arguments += (i == 0 ? "" : ", ") + argument_name(i);
    }

    std::uint32_t offset = 0;
    for (const Port& port : binding_.inputs) {
      text += load_port(port, std::exchange(offset, offset + cells_of(port)));
    }
    if (!signature.results.empty()) {
      text += fmt::format("{} {} = ", signature.result_type, result_name);
    }
    text += fmt::format("{}({});\n", signature.name, arguments);

    offset = status_cells;
    for (const Port& port : binding_.outputs) {
      text += store_port(port, std::exchange(offset, offset + cells_of(port)));
    }
    return text;
  }

  [[nodiscard]] std::string trace(Scalar scalar) const {
    using fmt::arg;
    const ValueType vector{scalar, 1, 4};
    const std::string bits = scalar == Scalar::f32 ? "32" : "64";
    const std::string log = store(vector, "at + 1", "plb_a" + bits) +
                            store(vector, "at + 5", "plb_b" + bits) +
                            store(vector, "at + 9", "plb_value" + bits);
    return fmt::format(trace_function, arg("global", global()), arg("vector", spelled(vector)),
                       arg("bits", bits), arg("most_calls", +most_calls_cell),
                       arg("logged", logged_call_cells), arg("correction", correction_cells),
                       arg("log", log), arg("corrected", load(vector, "at + 1")));
  }

  [[nodiscard]] std::string entry_point() const {
    using fmt::arg;
    const std::string head =
        is_glsl_ ? "void main()"
                 : fmt::format("[numthreads({}, 1, 1)] void main(uint3 id : SV_DispatchThreadID)",
                               cases_in_group);
    return fmt::format(
        main_function, arg("head", head), arg("id", is_glsl_ ? "gl_GlobalInvocationID" : "id"),
        arg("count", +case_count_cell), arg("most_passes", +most_iterations_cell),
        arg("most_calls", +most_calls_cell), arg("corrections", +corrections_cell),
        arg("three", +three_cell), arg("header", +header_cells),
        arg("in_cells", cells_of(binding_.inputs)),
        arg("out_cells", status_cells + cells_of(binding_.outputs)),
        arg("logged", logged_call_cells), arg("correction", correction_cells),
        arg("keep_traces", has_doubles() ? "plb_trace32(); plb_trace64();" : "plb_trace32();"),
        arg("call", call()), arg("answered", static_cast<int>(Status::answered)),
        arg("kind_only", static_cast<int>(Status::kind_only)),
        arg("declined", static_cast<int>(Status::declined)),
        arg("endless", static_cast<int>(Status::endless)),
        arg("cut_short", static_cast<int>(Status::cut_short)));
  }

  const Binding& binding_;
  Language language_;
  bool is_glsl_;
};

}  // namespace

std::string harness_text(const Binding& binding, Excerpt excerpt, Language language) {
  constexpr std::uint32_t free_line = 2;
  const Harness harness(binding, language);
  const auto users =
      std::ranges::find_if(excerpt.tokens, [](const Token& token) { return token.line != 1; });
  excerpt.tokens.insert(users, {harness.start(excerpt.item_types), free_line});
  return text_of(excerpt.tokens) + harness.end();
}

}  // namespace plumbline::shader
