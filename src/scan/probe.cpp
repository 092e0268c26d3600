#include "scan/probe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "check/model/errors.hpp"
#include "format/files.hpp"
#include "format/members.hpp"
#include "scan/calls.hpp"
#include "scan/effects.hpp"
#include "scan/helpers.hpp"

namespace plumbline::scan {
namespace {

using subjects::operator+;

constexpr std::string_view call_prefix = "plumbline_call_";

std::string call_name(std::size_t place) { return fmt::format("{}{}", call_prefix, place); }

/// The line directive lets the compiler's complaints be traced to the function.
std::string wrapper_of(const Function& function, std::size_t place) {
  Words inputs;
  for (const Part& part : function.parts) {
    inputs.push_back(part.is_real()
                         ? fmt::format("pl::read<{}, {}>(in + {})", our_type(part),
                                       scalar_type(part.real), part.at)
                         : fmt::format("static_cast<{}>(in[{}])", our_type(part), part.at));
  }

  Call call = call_of(function, inputs);
  for (std::size_t i = 0; i < function.parts.size(); ++i) {
    if (const Part& part = function.parts[i]; part.is_output) {
      call.statements.push_back(part.is_real()
                                    ? fmt::format("pl::write<{}>({}, out + {});",
                                                  scalar_type(part.real), call.outputs[i], part.at)
                                    : fmt::format("out[{}] = {};", part.at, call.outputs[i]));
    }
  }
  return fmt::format(
      "#line 1 \"{0}\"\nextern \"C\" void {0}(const double* in, double* out) {{ {1} }}\n",
      call_name(place), fmt::join(call.statements, " "));
}

/// Without `serves`, it is only the calls.
std::string probe_source(const std::vector<Function>& functions, const Build& build, bool serves) {
  std::string code, table;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (functions[i].left_out.empty()) {
      code += wrapper_of(functions[i], i);
      table += fmt::format("{{\"{0}\", {0}}},", call_name(i));
    }
  }

  const std::string subject = R"(#line 1 "plumbline_probe"
PLUMBLINE_SUBJECT(plumbline_probe) {
  plumbline_probe.be_lenient();
  const std::pair<const char*, void (*)(const double*, double*)> calls[]{)" +
                              table + R"(};
  for (const auto& entry : calls) {
    plumbline_probe.check(entry.first, [call = entry.second](const std::vector<double>& in) {
      std::vector<double> out = in;
      call(in.data(), out.data());
      return out;
    }, pl::list(pl::number("numbers"), 0, 1000));
  }
}
)";
  const std::string opening =
      serves ? "#include <plumbline/sdk.hpp>\n"
             : "#include <array>\n#include <cstring>\n#include <utility>\n"
               "#include <plumbline/types.hpp>\nnamespace plumbline::roles {}\n";
  return cached_source(
      "probe", opening + build.includes() + helpers_for(code) + code + (serves ? subject : ""));
}

/// Leaves out the functions that the compiler names. Throws RunError if it names none.
void drop_rejected(std::vector<Function>& functions, const Words& command, const Reader& reader) {
  os::Child child(command + Words{"-fsyntax-only", "-w"}, os::Child::Errors::with_output);
  std::string messages;
  for (std::string_view nothing; child.pump(nothing, messages) && !reader.stopped()();) {
  }

  bool found = false;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (functions[i].left_out.empty() && messages.find(call_name(i) + ":") != std::string::npos) {
      functions[i].left_out = "a plain call of it does not compile";
      found = true;
    }
  }
  if (!found) {
    const std::size_t start = messages.rfind('\n', messages.find("error")) + 1;
    throw check::RunError(messages.empty()
                              ? "the headers and their sources did not link; see the messages above"
                              : "the headers do not compile: " +
                                    messages.substr(start, messages.find('\n', start) - start));
  }
}

bool is_any_left(const std::vector<Function>& functions) {
  return std::any_of(functions.begin(), functions.end(),
                     [](const Function& function) { return function.left_out.empty(); });
}

/// The IR of a source file.
struct Bitcode {
  std::string source, path;
};

/// That of the calls, and then that of the other sources that compile.
std::vector<Bitcode> bitcode_for(std::vector<Function>& functions, Build& build,
                                 const Reader& reader) {
  while (true) {
    const std::string source = probe_source(functions, build, false);
    exact_run::TwinRecipe recipe = exact_run::recipe_for(source, {}, build.link_flags());
    recipe.compile_flags = build.compile_flags() + recipe.compile_flags;
    const auto files = reader.compiler().bitcode_of(exact_run::sources_of(recipe));
    if (!files.front()) {
      drop_rejected(functions,
                    subjects::clang_command() + subjects::sdk_flags() +
                        reader.compiler().accepted_among(recipe.compile_flags) +
                        Words{"-ferror-limit=0", source},
                    reader);
      continue;
    }

    std::vector<Bitcode> bitcode;
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (files[i]) {
        bitcode.push_back({recipe.sources[i], *files[i]});
      } else if (std::erase(build.sources, recipe.sources[i]) == 0) {
        throw check::RunError("clang did not compile " + recipe.sources[i] + ", which scan needs");
      }
    }
    return bitcode;
  }
}

format::Json reach_in(const std::vector<Bitcode>& bitcode, const Reader& reader) {
  Words words{"reach", std::string(call_prefix)};
  for (const Bitcode& file : bitcode) {
    words.push_back(file.path);
  }
  return reader.ask(words);
}

/// The functions that are safe to call. None is if a static constructor is not.
std::ptrdiff_t count_safe(const format::Json& reach) {
  const std::vector<format::Json>& all = format::member(reach, "functions").items;
  const auto is_safe = [](const format::Json& own) { return hazard_of(own).empty(); };
  return is_safe(format::member(reach, "start")) ? std::count_if(all.begin(), all.end(), is_safe)
                                                 : -1;
}

/// A source that was only found by its name is dropped if it makes no function safe to call.
format::Json reach_with_needed_sources(std::vector<Function>& functions, Build& build,
                                       const Reader& reader) {
  std::vector<Bitcode> bitcode = bitcode_for(functions, build, reader);
  format::Json reach = reach_in(bitcode, reader);
  for (const std::string& source : Words(build.sources)) {
    std::vector<Bitcode> fewer = bitcode;
    std::erase_if(fewer, [&](const Bitcode& file) { return file.source == source; });
    if (format::Json without = reach_in(fewer, reader); count_safe(without) >= count_safe(reach)) {
      reach = std::move(without);
      bitcode = std::move(fewer);
      std::erase(build.sources, source);
    }
  }
  return reach;
}

void leave_out_hazards(std::vector<Function>& functions, Build& build, const Reader& reader) {
  const format::Json reach = reach_with_needed_sources(functions, build, reader);
  const std::string at_start = hazard_of(format::member(reach, "start"));
  if (!at_start.empty()) {
    throw check::InputError("a static constructor would run with any function, and " + at_start);
  }

  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (Function& function = functions[i]; function.left_out.empty()) {
      const format::Json& own = format::member(format::member(reach, "functions"), call_name(i));
      function.left_out = hazard_of(own);
      if (function.left_out.empty() && !computes(own)) {
        function.left_out = "it only moves numbers";
      }
    }
  }
}

/// Empty if no function is left.
std::string built_probe(std::vector<Function>& functions, const Build& build,
                        const Reader& reader) {
  const Words compiler = subjects::compiler_command(build.compile_flags()) + Words{"-O0", "-w"};
  const Words link = build.link_flags() + subjects::words_in("LDFLAGS");
  while (is_any_left(functions)) {
    const std::string source = probe_source(functions, build, true);
    try {
      return subjects::built(source, compiler, link, reader.stopped(), os::Child::Errors::kept);
    } catch (const check::RunError&) {
      if (reader.stopped()()) {
        throw;
      }
      if (subjects::output_of(compiler + Words{source, "-fsyntax-only"}, reader.stopped(),
                              os::Child::Errors::kept)) {
        // This time the linker's messages are shown.
        return subjects::built(source, compiler, link, reader.stopped());
      }
      drop_rejected(functions, compiler + Words{source}, reader);
    }
  }
  return {};
}

}  // namespace

std::string cached_source(const std::string& stem, const std::string& text) {
  const std::string path =
      subjects::cache_folder() / fmt::format("{}_{:016x}.cpp", stem, check::stable_hash(text));
  format::replace_file(path, text);
  return path;
}

Probe::Probe(std::vector<Function>& functions, Build& build, const Reader& reader)
    : functions_(functions), losses_(functions.size()) {
  leave_out_hazards(functions, build, reader);
  if (const std::string path = built_probe(functions, build, reader); !path.empty()) {
    subjects::Program program{{path}};
    program.stopped = reader.stopped();
    program_ = std::make_unique<subjects::InChild>(std::move(program), Words(), check::Catalog());
  }
}

std::size_t Probe::place_of(const Function& function) const {
  return static_cast<std::size_t>(&function - functions_.data());
}

const std::string& Probe::loss_of(const Function& function) const {
  return losses_[place_of(function)];
}

std::vector<Outcome> Probe::call(const Function& function, std::span<const Numbers> inputs) const {
  std::vector<check::Record> records;
  for (const Numbers& numbers : inputs) {
    const auto count = static_cast<std::uint32_t>(numbers.size());
    records.push_back({numbers, {check::Slot{0, count, {count}, true}}});
  }

  const check::Target target{
      &program_->catalog().find(call_name(place_of(function))), check::Type::f64, {}};
  std::string& loss = losses_[place_of(function)];
  std::vector<Outcome> outcomes;
  for (check::Reply& reply :
       loss.empty() ? program_->run_to_first_loss(target, records) : std::vector<check::Reply>()) {
    using Status = check::Reply::Status;
    outcomes.push_back(reply.status == Status::answered ? Outcome(std::move(reply.out.numbers))
                                                        : std::nullopt);
    loss = reply.status == Status::hung      ? "it hangs"
           : reply.status == Status::crashed ? "it crashes"
                                             : "";
  }
  outcomes.resize(inputs.size());
  return outcomes;
}

}  // namespace plumbline::scan
