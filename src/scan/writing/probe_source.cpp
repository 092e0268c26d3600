#include "scan/writing/probe_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "scan/writing/calls.hpp"
#include "scan/writing/helpers.hpp"
#include "scan/writing/storage.hpp"

namespace plumbline::scan {
namespace {

constexpr std::string_view table_declaration = R"(
struct PlumblineCall { const char* name; void (*function)(const double*, double*); };
extern "C" const PlumblineCall plumbline_table[];
)";

constexpr std::string_view server_code = R"(
#include <plumbline/sdk.hpp>
PLUMBLINE_SUBJECT(probe) {
  probe.be_lenient();
  for (const PlumblineCall* call = plumbline_table; call->name != nullptr; ++call) {
    probe.check(call->name, [call](const std::vector<double>& in) {
      std::vector<double> out = in;
      call->function(in.data(), out.data());
      return out;
    }, plumbline::roles::list(plumbline::roles::number("numbers"), 0, 1000));
  }
}
)";

std::string writing_of(const Part& part, const std::string& value) {
  const std::string number = part.is_indices() ? "int" : scalar_type(part.real);
  if (part.sort == Sort::list) {
    return fmt::format("pl::write_list<{}>({}, out + {}, {});", number, value, part.at,
                       part.count - 1);
  }
  return part.is_real() ? fmt::format("pl::write<{}>({}, out + {});", number, value, part.at)
                        : fmt::format("out[{}] = {};", part.at, value);
}

/// The line directive lets the compiler's complaints be traced to the function.
std::string wrapper_of(const Function& function, std::size_t place) {
  Words inputs;
  for (const Part& part : function.parts) {
    inputs.push_back(part.is_real()
                         ? fmt::format("pl::read{}<{}, {}>(in + {})",
                                       part.sort == Sort::list ? "_list" : "", our_type(part),
                                       scalar_type(part.real), part.at)
                         : fmt::format("static_cast<{}>(in[{}])", our_type(part), part.at));
  }

  Call call = call_of(function, inputs);
  for (std::size_t i = 0; i < function.parts.size(); ++i) {
    if (function.parts[i].is_output) {
      call.statements.push_back(writing_of(function.parts[i], call.outputs[i]));
    }
  }
  return fmt::format(
      "#line 1 \"{0}\"\nextern \"C\" void {0}(const double* in, double* out) {{ {1} }}\n",
      call_name(place), fmt::join(call.statements, " "));
}

}  // namespace

std::string call_name(std::size_t place) { return fmt::format("{}{}", call_prefix, place); }

std::string calls_source(const std::vector<Function>& functions, const Build& build) {
  std::string code, table;
  bool has_lists = false;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (functions[i].left_out.empty()) {
      code += wrapper_of(functions[i], i);
      has_lists = has_lists || functions[i].reading_of.has_value();
      table += fmt::format("{{\"{0}\", {0}}},", call_name(i));
    }
  }
  return cached_source(
      "probe",
      "#include <array>\n#include <cmath>\n#include <cstdint>\n#include <cstring>\n"
      "#include <plumbline/types.hpp>\n#include <utility>\n" +
          std::string(has_lists ? "#include <vector>\n" : "") + "namespace plumbline::roles {}\n" +
          build.includes() + helpers_for(code) + code + "#line 1 \"plumbline_table\"\n" +
          std::string(table_declaration) + "const PlumblineCall plumbline_table[]{" + table +
          "{}};\nextern \"C\" void plumbline_nothing() {}\n");
}

std::string server_source() {
  return cached_source("server", std::string(table_declaration) + std::string(server_code));
}

}  // namespace plumbline::scan
