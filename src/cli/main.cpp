// The grammar of the command line. CLI11 is slow to compile, so only this file sees it.

#include <CLI/CLI.hpp>
#include <iostream>
#include <plumbline/float_state.hpp>

#include "check/model/errors.hpp"
#include "cli/commands.hpp"
#include "cli/complete.hpp"
#include "cli/twins.hpp"
#include "properties/catalog.hpp"
#include "report/text.hpp"

namespace plumbline::cli {
namespace {

using Command = ExitStatus (*)(const Arguments&);

using Examples = std::initializer_list<const char*>;

std::string listed(Examples examples) {
  std::string text = "Examples:";
  for (const char* example : examples) {
    text.append("\n  plumbline ").append(example);
  }
  return text;
}

std::string first_steps() {
  return listed(
      {"scan engine.hpp", "audit textbook --op segment_test_2d", "audit mine.cpp", "fuzz --help"});
}

class Grammar {
 public:
  explicit Grammar(check::Catalog catalog) {
    arguments_.catalog = std::move(catalog);
    app_.set_version_flag("--version", "plumbline " PLUMBLINE_VERSION);
    app_.require_subcommand(0, 1);
    app_.footer(
        first_steps() +
        "\n\nExit status: 0 clean, 1 findings, 2 bad usage or input, 3 the run itself failed.");

    add_scan();
    add_audit();
    add_eval();
    add_fuzz();
    add_equiv();
    add_rig();
    add_generate();
    add_merge();
    add_report();
    add_ops();
  }

  ExitStatus run(int argc, char** argv) {
    if (argc > 1 && argv[1] == std::string_view("--complete")) {
      return complete(syntax_of(app_), {argv + 2, argv + argc});
    }
    if (argc > 1 && argv[1] == std::string_view("--twin")) {
      return build_twin({argv + 2, argv + argc}, arguments_);
    }

    try {
      app_.parse(static_cast<int>(take_program(argv, argv + argc) - argv), argv);
    } catch (const CLI::CallForVersion& request) {
      // Standard output has the version alone, for scripts.
      app_.exit(request);
      std::cerr << first_steps() << '\n';
      return clean;
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return clean;
    } catch (const CLI::ExtrasError&) {
      refuse_extras();
    } catch (const CLI::ParseError& error) {
      throw check::InputError(error.what());
    }

    if (chosen_ == nullptr) {
      std::cerr << app_.help();
      return bad_input;
    }
    if (const FloatState state = float_state(); !state.ok() || state.flushes()) {
      throw std::runtime_error(
          "this process flushes subnormals or does not round to nearest, so no verdict could be "
          "trusted. Was the tool, or a library that it loads, linked with -ffast-math?");
    }
    note_given(*app_.get_subcommands().front());
    return chosen_(arguments_);
  }

 private:
  static Syntax syntax_of(const CLI::App& app) {
    Syntax syntax{app.get_name(), app.get_description(), {}, {}};
    for (const CLI::Option* option : app.get_options()) {
      syntax.options.push_back(
          {option->get_name(), option->get_items_expected_max() == 0 ? "" : option->get_type_name(),
           option->get_description()});
    }
    for (const CLI::App* command : app.get_subcommands({})) {
      syntax.commands.push_back(syntax_of(*command));
    }
    return syntax;
  }

  /// Takes the words after `--`, and returns the end of our own.
  char** take_program(char** begin, char** end) {
    char** mark = std::find(begin, end, std::string_view("--"));
    if (mark != end && mark + 1 == end) {
      throw check::InputError("expected a program after --");
    }
    arguments_.program.assign(mark == end ? end : mark + 1, end);
    return mark;
  }

  void note_given(const CLI::App& app) {
    arguments_.command = app.get_name();
    for (const CLI::Option* option : app.get_options()) {
      for (const std::string& value : option->results()) {
        if (option->nonpositional()) {
          arguments_.given.emplace_back(option->get_name(), option->get_expected() == 0
                                                                ? std::nullopt
                                                                : std::optional(value));
        }
      }
    }
  }

  void add_timeout(CLI::App& app) {
    option(app, "--timeout", "SECONDS", arguments_.timeout,
           "For one case in a subject's process; default 2");
  }

  void add_subjects(CLI::App& app, const std::string& names,
                    const char* programs = ", or at the end: -- PROGRAM ARG...") {
    const bool takes_shaders = app.get_name() != "fuzz";
    app.add_option(
        "subject", arguments_.subjects,
        names + (takes_shaders ? ", a C++, GLSL or HLSL file" : ", a C++ file") + programs);
    add_timeout(app);
    if (takes_shaders) {
      add_shader_options(app);
    }
    if (app.get_name() != "equiv" && app.get_name() != "rig") {
      option(app, "--exact-from", "FILE", arguments_.exact_from,
             "The C++ source of the exact run, for a program, a shader or another language");
    }
  }

  void add_shader_options(CLI::App& app) {
    option(app, "--device", "gpu|cpu|lavapipe|swiftshader|NAME", arguments_.device,
           "What runs the shaders; default a GPU if there is one");
    repeatable(app, "--include", "DIR", arguments_.includes, "Where a shader's #include looks");
    app.add_option("--define", arguments_.defines, "A macro for the shaders")
        ->type_name("NAME[=VALUE]")
        ->allow_extra_args(false);
    if (app.get_name() == "audit" || app.get_name() == "rig") {
      app.add_flag(std::string(check::strict_built_ins_option), arguments_.strict_built_ins,
                   "Also fail where only a shader's inaccurate built-in is to blame");
    }
  }

  CLI::App& command(const char* name, const char* summary, Command function, Examples examples) {
    CLI::App& app = *app_.add_subcommand(name, summary);
    app.footer(listed(examples));
    app.callback([this, function] { chosen_ = function; });
    names_.emplace_back(name);
    return app;
  }

  static void option(CLI::App& app, const char* name, const char* value,
                     std::optional<std::string>& into, const char* help) {
    app.add_option_function<std::string>(
           name, [&into](const std::string& text) { into = text; }, help)
        ->type_name(value)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  }

  static void repeatable(CLI::App& app, const char* name, const char* value,
                         std::vector<std::string>& into, const char* help) {
    app.add_option(name, into, help)->type_name(value)->allow_extra_args(false)->delimiter(',');
  }

  void add_choice(CLI::App& app) {
    repeatable(app, "--op", "GLOB", arguments_.ops, "Only these operations");
    repeatable(app, "--type", "T", arguments_.types, "Only these types: f32, f64, i32, i64");
  }

  void add_drawing(CLI::App& app) {
    add_choice(app);
    repeatable(app, "--regime", "GLOB", arguments_.regimes, "Only these regimes");
    option(app, "--cases", "N", arguments_.cases, "Cases for each operation and type");
    option(app, "--seed", "N", arguments_.seed, "Chooses the cases; default 1");
    add_world(app);
  }

  void add_world(CLI::App& app) {
    option(app, "--world", "MIN:MAX|full", arguments_.world,
           "The smallest feature and the largest coordinate");
  }

  /// For every command that ends in `deliver`.
  void add_outputs(CLI::App& app) {
    option(app, "--json", "FILE", arguments_.json, "Write the result here; - is standard output");
    option(app, "--html", "FILE", arguments_.html, "The same, as one page with pictures");
    option(app, "--markdown", "FILE", arguments_.markdown, "The same, as a summary in Markdown");
    option(app, "--junit", "FILE", arguments_.junit, "The same, as JUnit XML");
    option(app, "--sarif", "FILE", arguments_.sarif, "The same, as SARIF for code scanning");
  }

  /// See shards.hpp.
  void add_sharding(CLI::App& app) {
    option(app, "--shard", "I/N", arguments_.shard, "Do one slice of the work, for merge");
    option(app, "--hosts", "LIST", arguments_.hosts,
           "Share the work among these SSH logins; : is this machine");
  }

  /// For the commands that hunt for findings.
  void add_judging(CLI::App& app) {
    option(app, "--contract", "exact|stable", arguments_.contract,
           "Default: exact for plumbline and for integers, else stable");
    option(app, "--tolerance", "X", arguments_.tolerance, "An absolute error that you accept");
    app.add_flag("--degenerate", arguments_.degenerate,
                 "Also send input such as a zero direction; the reply must be finite");
    option(app, "--baseline", "FILE", arguments_.baseline,
           "Known findings; only new or worse ones fail");
    app.add_flag("--update-baseline", arguments_.update_baseline,
                 "Write this run's findings to the baseline");
    app.add_flag("--explain", arguments_.explain, "Name the line behind each finding; needs clang");
    app.add_flag("--verbose", arguments_.verbose, "Show every finding, and the tables");
    option(app, "--jobs", "N", arguments_.jobs, "Cores to use; default all");
    add_sharding(app);
    add_outputs(app);
  }

  void add_audit() {
    CLI::App& app = command("audit", "Judge subjects against the oracle.", audit,
                            {"audit textbook --op 'segment_*' --type f32",
                             "audit mine.cpp --baseline known.json --update-baseline",
                             "audit mine.cpp --input cases.jsonl",
                             "audit mine.glsl --device lavapipe", "audit -- python3 mine.py"});
    add_subjects(app, "plumbline (the default), batch, textbook, recorded, a library such as glm");
    add_auditing(app);
  }

  void add_scan() {
    CLI::App& app =
        command("scan", "Audit the functions of C or C++ headers, with no binding.", scan_headers,
                {"scan engine.hpp", "scan engine.hpp --only 'meets_*' --write checks.cpp"});
    app.add_option("file", arguments_.files, "Headers; scanning runs their functions")->required();
    repeatable(app, "--only", "GLOB", arguments_.only, "Only the functions with these names");
    option(app, "--write", "FILE", arguments_.write, "Save the binding, for audit and fuzz");
    add_timeout(app);
    add_auditing(app);
  }

  void add_auditing(CLI::App& app) {
    add_drawing(app);
    option(app, "--input", "FILE", arguments_.input, "Your own cases instead; - is standard input");
    app.add_flag("--strict-expected", arguments_.strict_expected,
                 "Never excuse a case that comes with its right answer")
        ->needs("--input");
    app.add_flag("--sanitize", arguments_.sanitize, "Build subjects with clang's sanitizers");
    add_ubsan(app)->excludes("--sanitize");
    add_judging(app);
  }

  void add_fuzz() {
    CLI::App& app =
        command("fuzz", "Hunt with libFuzzer, under the sanitizers.", fuzz_subjects,
                {"fuzz mine.cpp --time 600 --corpus fuzz-corpus", "fuzz mine.cpp --time 0"});
    add_subjects(app, "plumbline (the default), batch, textbook, a C++ library such as glm", "");
    add_choice(app);
    option(app, "--time", "SECONDS", arguments_.time,
           "For the search; default 60, and 0 only replays");
    option(app, "--corpus", "DIR", arguments_.corpus,
           "Where its state is kept; default fuzz-corpus");
    option(app, "--seed", "N", arguments_.seed, "Chooses the mutations; default 1");
    add_world(app);
    option(app, "--input", "FILE", arguments_.input, "Your own cases, to replay and to start from");
    option(app, "--promote", "ID", arguments_.promote, "Only add this finding to corpus/");
    add_judging(app);
  }

  void add_eval() {
    CLI::App& app = command("eval", "Print a subject's reply to each case.", eval,
                            {"eval oracle --input cases.jsonl", "eval mine.cpp < cases.jsonl"});
    add_subjects(app, "plumbline (the default), textbook, oracle, a library such as glm");
    add_choice(app);
    option(app, "--input", "FILE", arguments_.input, "The cases; default standard input");
  }

  CLI::Option* add_ubsan(CLI::App& app) {
    return app.add_flag("--ubsan", arguments_.ubsan,
                        "Build a C++ subject so that it stops at an overflow");
  }

  void add_equiv() {
    CLI::App& app =
        command("equiv", "Check integer code on whole grids, or prove its safe range.", check_equiv,
                {"equiv textbook --op segment_test_2d --prove",
                 "equiv textbook --op segment_test_2d --find-range",
                 "equiv textbook --op orient_2d --grid 6 --against f32"});
    add_subjects(app, "plumbline (the default), textbook");
    repeatable(app, "--op", "GLOB", arguments_.ops, "Only these operations");
    repeatable(app, "--type", "T", arguments_.types, "Default i32 and i64; f32 and f64 work too");
    option(app, "--grid", "N", arguments_.grid, "Every input on an N by N grid; default 4");
    option(app, "--against", "f32|f64", arguments_.against, "Compare with this float version");
    app.add_flag("--prove", arguments_.prove, "Prove the largest safe coordinate; needs clang");
    app.add_flag("--find-range", arguments_.find_range, "Search for that coordinate instead");
    option(app, "--cases", "N", arguments_.cases, "Random cases of a search; default 50000");
    option(app, "--seed", "N", arguments_.seed, "Chooses those cases; default 1");
    option(app, "--fraction-bits", "N", arguments_.fraction_bits, "For fixed point: 16 in Q16.16");
    option(app, "--step", "X", arguments_.step, "Only coordinates that are multiples of this");
    option(app, "--baseline", "FILE", arguments_.baseline, "Known ranges; fail if one shrinks");
    app.add_flag("--update-baseline", arguments_.update_baseline,
                 "Write this run's ranges to the baseline");
    add_ubsan(app);
    app.add_flag("--verbose", arguments_.verbose,
                 "Show each set's counts, and each finding's test");
    option(app, "--jobs", "N", arguments_.jobs, "Cores to use; default all");
    add_sharding(app);
    add_outputs(app);
  }

  void add_rig() {
    CLI::App& app = command(
        "rig", "Check a skinned glTF model, stage by stage.", check_rig,
        {"rig hero.glb", "rig hero.glb skin.glsl", "rig hero.glb textbook --save vertices.jsonl"});
    app.add_option("file", arguments_.model, "A .gltf or .glb file")->required();
    add_subjects(app, "Whose skinning to check: plumbline (the default), textbook");
    repeatable(app, "--type", "T", arguments_.types, "Only these types: f32, f64");
    option(app, "--cases", "N", arguments_.cases, "Vertex poses for the subjects; default 10000");
    option(app, "--seed", "N", arguments_.seed, "Chooses the sample; default 1");
    option(app, "--contract", "exact|stable", arguments_.contract, "What subjects are held to");
    option(app, "--tolerance", "X", arguments_.tolerance, "An absolute error that you accept");
    option(app, "--jobs", "N", arguments_.jobs, "Cores to use; default all");
    add_outputs(app);
    option(app, "--save", "FILE", arguments_.save, "Write each finding here as a skin_vertex case");
    app.add_flag("--verbose", arguments_.verbose,
                 "List each bad vertex and joint, and every regime");
  }

  void add_generate() {
    CLI::App& app = command(
        "generate", "Write hard cases, with their right answers or for another machine.", generate,
        {"generate --op orient_2d --type f64 --cases 1000 > hard.jsonl",
         "generate --op segment_test_2d --regime nudged",
         "generate --offline --op 'segment_*' > questions.jsonl"});
    add_subjects(app, "Only what this offers or defines: textbook, a library such as glm");
    add_drawing(app);
    app.add_flag("--offline", arguments_.offline, "For a subject to answer; see audit recorded");
    option(app, "--contract", "exact|stable", arguments_.contract,
           "Default: exact for integers, else stable");
    app.add_flag("--degenerate", arguments_.degenerate, "Also input such as a zero direction");
    option(app, "--input", "FILE", arguments_.input, "Your own cases instead; - is standard input");
    for (const char* name : {"--contract", "--degenerate", "--input"}) {
      app.get_option(name)->needs("--offline");
    }
    app.get_option("--input")->excludes("--cases", "--regime");
  }

  void add_ops() {
    CLI::App& app = command("ops", "List operations with their fields, regimes and guarantees.",
                            list_ops, {"ops --op 'quat_*'", "ops --type i32", "ops mine.cpp"});
    add_subjects(app, "Only what this offers or defines: textbook, a library such as glm");
    add_choice(app);
  }

  void add_merge() {
    CLI::App& app =
        command("merge", "Join the JSON results of shards.", merge,
                {"merge shard-*.json", "merge shard-*.json --json result.json --junit result.xml"});
    app.add_option("file", arguments_.files, "Every shard's result")->required();
    option(app, "--baseline", "FILE", arguments_.baseline,
           "Known findings; default: those that the shards were given");
    app.add_flag("--verbose", arguments_.verbose, "Show every finding, and the tables");
    add_outputs(app);
  }

  void add_report() {
    CLI::App& app =
        command("report", "Render a JSON result again in another form.", report_again,
                {"report result.json --html report.html", "report result.json --markdown -",
                 "report result.json --sarif result.sarif"});
    app.add_option("file", arguments_.files, "A result; - is standard input")
        ->required()
        ->expected(1)
        ->allow_extra_args(false);
    app.add_flag("--verbose", arguments_.verbose, "Show every finding, and the tables");
    add_outputs(app);
  }

  [[noreturn]] void refuse_extras() {
    const std::string extra = app_.remaining(true).front();
    if (app_.get_subcommands().empty()) {
      check::look_up(extra, names_, "command");
    } else if (extra.starts_with('-')) {
      std::vector<std::string> known;
      for (const CLI::Option* option : app_.get_subcommands().front()->get_options()) {
        known.push_back(option->get_name());
      }
      check::look_up(extra.substr(0, extra.find('=')),
                     std::vector<std::string_view>(known.begin(), known.end()), "option");
    }
    throw check::InputError("unexpected argument " + check::quote(extra) + "; see --help");
  }

  CLI::App app_{"Finds where geometry code is wrong in floating point.", "plumbline"};
  Arguments arguments_;
  Command chosen_ = nullptr;
  std::vector<std::string_view> names_;
};

ExitStatus complain(const std::exception& error, ExitStatus status) {
  std::cerr << "plumbline: " << report::printable(error.what()) << '\n';
  return status;
}

}  // namespace
}  // namespace plumbline::cli

int main(int argc, char** argv) {
  using namespace plumbline;
  std::ios::sync_with_stdio(false);

  try {
    return cli::Grammar(properties::catalog()).run(argc, argv);
  } catch (const check::InputError& error) {
    return cli::complain(error, cli::bad_input);
  } catch (const std::exception& error) {
    return cli::complain(error, cli::run_failed);
  }
}
