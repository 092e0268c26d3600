// --help is the reference for options, so each text states the default and any limit.
#include "cli/grammar.hpp"

#include <algorithm>

#include "cli/commands/commands.hpp"

namespace plumbline::cli {
namespace {

using A = Arguments;

/// An option that several commands have, in this command's words.
Option reworded(Option option, std::string help) {
  option.help = std::move(help);
  return option;
}

Option needing(Option option, std::string other) {
  option.needs = {std::move(other)};
  return option;
}

Option subject_option(std::string help) {
  return {"subject", "NAME", &A::subjects, std::move(help)};
}
Option cases_option(std::string help) { return {"--cases", "N", &A::cases, std::move(help)}; }
Option verbose_option(std::string help) { return {"--verbose", "", &A::verbose, std::move(help)}; }

const std::string other_subjects =
    "a library such as glm, or a C++, GLSL or HLSL file. A program goes last, as -- PROGRAM ARG...";

const Option op_option{"--op", "GLOB", &A::ops,
                       "Only these operations. `plumbline ops` lists them."};
const Option type_option{"--type", "T", &A::types, "Only these types: f32, f64, i32, i64."};
const Option regime_option{
    "--regime", "GLOB", &A::regimes,
    "Only these regimes, which are families of input. `plumbline ops` lists them."};
const Option seed_option{"--seed", "N", &A::seed, "Chooses the cases. Default: 1."};
const Option world_option{"--world", "MIN:MAX|full", &A::world,
                          "The smallest feature and the largest coordinate. Default: 1e-4:1e5 "
                          "under stable, and under exact the type's full range."};
const Option input_option{"--input", "FILE", &A::input,
                          "Run your own cases instead of drawn ones. It is JSON Lines, and - is "
                          "standard input. It does not go with --cases or --regime."};

const Option contract_option{
    "--contract", "exact|stable", &A::contract,
    "How replies are judged. exact demands the guarantees of our own library. stable excuses what "
    "rounding the input explains. Default: exact for our math and for integers, else stable."};
const Option tolerance_option{
    "--tolerance", "X", &A::tolerance,
    "An absolute error that you accept in any number. It excuses no wrong decision. Default: 0."};
const Option degenerate_option{
    "--degenerate", "", &A::degenerate,
    "Under stable, also send input such as a zero direction. Any finite reply or refusal passes."};
const Option baseline_option{
    "--baseline", "FILE", &A::baseline,
    "Known findings. The run then fails only on what is new, worse or missing."};
const Option update_option{
    "--update-baseline", "", &A::update_baseline,
    "Write this run's findings to the baseline. It keeps your reasons, and the entries of "
    "functions that did not run. It does not go with --shard or --hosts."};

const Option timeout_option{"--timeout", "SECONDS", &A::timeout,
                            "How long a subject's process may take for one case. Default: 2. It "
                            "has 10 to start, or this if it is longer."};
const Option exact_from_option{
    "--exact-from", "FILE", &A::exact_from,
    "The C++ source for the exact run. Your own operations and --explain need it if the subject is "
    "a finished program, a shader or in another language."};
const Option sanitize_option{
    "--sanitize", "", &A::sanitize,
    "Run clang's build of each C++ subject under the sanitizers, as fuzz does."};
const Option ubsan_option{
    "--ubsan", "", &A::ubsan,
    "Build a C++ file with UBSan, so that it stops at an integer overflow and names the line."};
const Option jobs_option{"--jobs", "N", &A::jobs, "Cores to use. Default: all."};

OptionGroup shaders(bool judged) {
  OptionGroup group{
      "Shaders",
      {{"--device", "gpu|cpu|lavapipe|swiftshader|NAME", &A::device,
        "What runs the shaders. NAME is a part of the name of a device or its driver, and a wrong "
        "one lists them. $VK_ICD_FILENAMES names any other driver. Default: a GPU if there is "
        "one."},
       {"--include", "DIR", &A::includes,
        "Where #include looks, after the folders of the including file and of the subject."},
       {"--define",
        "NAME[=VALUE]",
        &A::defines,
        "A macro. PLUMBLINE is always defined.",
        {},
        {},
        false}}};
  if (judged) {
    group.options.push_back({std::string(check::strict_built_ins_option), "", &A::strict_built_ins,
                             "Also fail where only an inaccurate built-in, such as acos, is to "
                             "blame. Without this, that is a remark."});
  }
  return group;
}

OptionGroup judging() {
  return {"Judging",
          {contract_option,
           tolerance_option,
           degenerate_option,
           baseline_option,
           update_option,
           {"--explain", "", &A::explain,
            "Give each finding its cause and its line. It needs clang and the subject's C++ "
            "source. Your own operations and scan always do this."}}};
}

/// shards.hpp says what a command with these must do.
OptionGroup running(const std::string& how_work_is_shared) {
  return {"Running",
          {jobs_option,
           {"--shard", "I/N", &A::shard,
            "Do slice I of N, for merge to join. Give it --json. N is at most 100000. " +
                how_work_is_shared},
           {"--hosts", "LIST", &A::hosts,
            "Share the work among these SSH logins, and merge the result. Separate them by commas "
            "or lines; : is this machine. It needs GNU parallel here, and on each host this "
            "version of plumbline and your files. $PARALLEL_SSH replaces the ssh command."}}};
}

OptionGroup reports(
    std::string verbose =
        "Show every finding with a test to copy, known findings too, and the tables of counts.") {
  return {
      "Reports (a FILE of - is printed in place of the usual report)",
      {verbose_option(std::move(verbose)),
       {"--json", "FILE", &A::json, "Write the whole result, which report and merge read."},
       {"--html", "FILE", &A::html, "Write one page with pictures."},
       {"--markdown", "FILE", &A::markdown,
        "Write a summary that fits a comment: at most 60000 bytes."},
       {"--junit", "FILE", &A::junit, "Write JUnit XML, with a test for each function and type."},
       {"--sarif", "FILE", &A::sarif,
        "Write SARIF for code scanning, with a result for each problem. Run from your repository's "
        "root, since its paths are relative."}}};
}

OptionGroup audited_cases(const Option& type, std::string cases) {
  return {"Cases",
          {op_option,
           type,
           regime_option,
           cases_option(std::move(cases)),
           seed_option,
           world_option,
           input_option,
           {"--strict-expected",
            "",
            &A::strict_expected,
            "Never excuse or skip a case whose own `out` the oracle confirms.",
            {"--input"}}}};
}

Option ubsan_or_sanitize() {
  Option option = ubsan_option;
  option.excludes = {sanitize_option.name};
  return option;
}

Command scan_command() {
  return {"scan",
          "Audit the functions of C or C++ headers, with no binding.",
          scan_headers,
          {{"Functions",
            {{"file", "FILE", &A::files, "The headers. Scanning runs their functions."},
             {"--only", "GLOB", &A::only,
              "Only the functions with these names, such as slerp or 'Quat::*'."},
             {"--write", "FILE", &A::write,
              "Save the binding as a .cpp file, for audit and fuzz. A file that you have edited is "
              "not replaced."},
             timeout_option,
             sanitize_option,
             ubsan_or_sanitize()}},
           audited_cases(
               reworded(
                   type_option,
                   "Only these types. Templates are made for float, or with f64 alone for double."),
               "Cases for each function. Default: 5000."),
           judging(),
           running("Shards divide each function's cases."),
           reports("Show every finding, and every function that was left out.")},
          "It needs clang and libclang. $CXX, $CXXFLAGS and $LDFLAGS say how your code is built.",
          {"scan engine.hpp", "scan engine.hpp --only 'meets_*' --write checks.cpp"}};
}

Command audit_command() {
  return {"audit",
          "Judge subjects against the oracle.",
          audit,
          {{"Subjects",
            {subject_option("plumbline (our math, the default), batch (its batch calls), textbook "
                            "(the published formulas), recorded (the replies in --input), " +
                            other_subjects),
             timeout_option, exact_from_option, sanitize_option, ubsan_or_sanitize()}},
           audited_cases(type_option,
                         "Cases for each operation and type. Default: 60000 for a 2D predicate and "
                         "fewer for a costlier operation; under stable, a third of that."),
           judging(),
           shaders(true),
           running("Shards divide each function's cases."),
           reports()},
          "A C++ file is built with $CXX, $CXXFLAGS and $LDFLAGS. The result does not depend on "
          "--jobs.\n"
          "If there are findings, --update-baseline tries seven more seeds, so that rare ones are "
          "known too.",
          {"audit textbook --op 'segment_*' --type f32",
           "audit mine.cpp --baseline known.json --update-baseline",
           "audit mine.cpp --input cases.jsonl", "audit mine.glsl --device lavapipe",
           "audit -- python3 mine.py"}};
}

Command eval_command() {
  return {
      "eval",
      "Print a subject's reply to each case.",
      eval,
      {{"Subject",
        {subject_option(
             "One of: plumbline (the default), batch, textbook, oracle (the right answers), " +
             other_subjects),
         timeout_option, exact_from_option}},
       {"Cases",
        {op_option, type_option,
         reworded(input_option, "The cases, as JSON Lines. Default: standard input.")}},
       shaders(false)},
      "Each reply is one line of JSON, with the case's id and one of out, skip, crash and hang.",
      {"eval oracle --input cases.jsonl", "eval mine.cpp < cases.jsonl"}};
}

Command fuzz_command() {
  return {
      "fuzz",
      "Search with libFuzzer, under the sanitizers.",
      fuzz_subjects,
      {{"Subjects",
        {subject_option(
             "plumbline (the default), batch, textbook, a C++ library such as glm, or a C++ file."),
         timeout_option, exact_from_option}},
       {"Search",
        {op_option,
         type_option,
         {"--time", "SECONDS", &A::time,
          "How long to search, shared evenly among the functions. Compiling, replaying and "
          "shrinking come on top. Default: 60. With 0, it only replays the corpus."},
         {"--corpus", "DIR", &A::corpus,
          "Where cases and findings are kept between runs. Use one for each contract and world. "
          "Default: fuzz-corpus."},
         reworded(seed_option, "Chooses the mutations. Change it for each run. Default: 1."),
         world_option,
         reworded(input_option,
                  "Your own cases, to replay and to start from. Their `out` is not read."),
         {"--promote", "ID", &A::promote,
          "Instead of a run, add this finding's smallest case and its right answer to "
          "corpus/OP.jsonl in the current folder. For an operation of your own, keep the finding's "
          "file from the corpus instead, and give it as --input."}}},
       judging(),
       running("Shards take the functions in turn, and each searches for the whole --time."),
       reports()},
      "It needs clang. How far a search gets depends on the machine, so it does not repeat "
      "exactly.\n"
      "Ctrl-C ends the search and reports what it found. With --hosts, both ends need rsync.",
      {"fuzz mine.cpp --time 600 --corpus fuzz-corpus", "fuzz mine.cpp --time 0"}};
}

Command equiv_command() {
  return {"equiv",
          "Check integer code on whole grids, or prove its safe range.",
          check_equiv,
          {{"Subjects",
            {subject_option("plumbline (the default), textbook, " + other_subjects), timeout_option,
             ubsan_option}},
           {"Checks (choose one)",
            {{"--grid", "N", &A::grid,
              "Run every input whose coordinates are among N values: around 0, at each end of the "
              "type, and spread across it. This is the default, with 4. A grid has at most 2^53 "
              "inputs."},
             {"--prove", "", &A::prove,
              "Prove the largest coordinate at which nothing overflows. It reads the C or C++ "
              "source, and needs clang."},
             {"--find-range", "", &A::find_range,
              "Search for that coordinate by running larger and larger input. It needs no source, "
              "and proves nothing."}}},
           {"Cases",
            {reworded(op_option, "Only these operations, of those that have integer cases."),
             reworded(type_option,
                      "Only these types. Default: i32 and i64. A float type is checked on the "
                      "whole numbers that it holds."),
             {"--against", "f32|f64", &A::against,
              "Also check each function's float version, and compare the two."},
             cases_option("Random cases of a search. Default: 50000."),
             seed_option,
             {"--fraction-bits", "N", &A::fraction_bits,
              "The integers are fixed point, with N bits of fraction: 16 in Q16.16. Ranges are "
              "then shown in world units. At most 63."},
             {"--step", "X", &A::step,
              "Take only coordinates that are multiples of X world units. It does not go with "
              "--against."}}},
           {"Baseline",
            {reworded(baseline_option,
                      "Known ranges, for --prove or --find-range. The run fails if one shrinks. "
                      "With shards, give it to merge."),
             reworded(update_option, "Write this run's ranges to the baseline.")}},
           shaders(false),
           running("Shards divide a grid, or take whole functions for a range."),
           reports("Show the counts for each set of values, and a test to copy for each finding.")},
          "There is no tolerance: a decision must be exact, and a point the nearest on the grid.",
          {"equiv textbook --op segment_test_2d --prove",
           "equiv textbook --op segment_test_2d --find-range",
           "equiv textbook --op orient_2d --grid 6 --against f32"}};
}

Command rig_command() {
  return {
      "rig",
      "Check a skinned glTF model, stage by stage.",
      check_rig,
      {{"Subjects",
        {{"file", "FILE", &A::file, "A .gltf or .glb file."},
         subject_option(
             "Whose skinning to check on the model: plumbline (the default), batch, textbook, " +
             other_subjects),
         timeout_option,
         jobs_option}},
       {"Cases",
        {reworded(type_option, "Only these types: f32, f64."),
         cases_option(
             "How many posed vertices the subjects get, as an even sample, besides the vertex of "
             "each fault. The checks of the model itself see them all. Default: 10000."),
         reworded(seed_option, "Chooses that sample. Default: 1."),
         {"--save", "FILE", &A::save,
          "Write each finding as a skin_vertex case, for audit --input."}}},
       {"Judging", {contract_option, tolerance_option}},
       shaders(true),
       reports("List each bad vertex and joint, and the counts of every regime.")},
      "",
      {"rig hero.glb", "rig hero.glb skin.glsl", "rig hero.glb textbook --save vertices.jsonl"}};
}

OptionGroup listed_subjects() {
  return {"Subjects",
          {subject_option("Only the operations that these offer or define: textbook, " +
                          other_subjects),
           timeout_option, exact_from_option}};
}

Command generate_command() {
  return {"generate",
          "Write hard cases, with their right answers or for another machine.",
          generate,
          {listed_subjects(),
           {"Cases",
            {op_option, type_option, regime_option,
             cases_option("Cases for each operation and type. Default: 100."), seed_option,
             reworded(world_option,
                      "The smallest feature and the largest coordinate. Default: full, or as for "
                      "audit with --offline or an operation of your own.")}},
           {"For another machine",
            {{"--offline", "", &A::offline,
              "Write the cases that an audit would send, with no answers. Run your binding on them "
              "with --plumbline-answer, then judge its file with audit recorded."},
             needing(reworded(contract_option,
                              "The contract that the answers will be audited under. Default: exact "
                              "for integers, else stable."),
                     "--offline"),
             needing(reworded(degenerate_option,
                              "Also write input such as a zero direction. Give the audit of the "
                              "answers this option too."),
                     "--offline"),
             {"--input",
              "FILE",
              &A::input,
              "Write your own cases in this form; - is standard input. A warning names each that "
              "the contract does not judge.",
              {"--offline"},
              {"--cases", "--regime"}}}},
           shaders(false)},
          "Cases go to standard output, as JSON Lines. A right answer has the true numbers, "
          "rounded. A case\n"
          "with no single right answer is left out, except that a triangulation or the like gets "
          "an example,\n"
          "and an operation of your own gets every case that an audit would send.\n"
          "\n"
          "With --offline you may split or filter the lines. A ray near an edge follows about six "
          "lines for\n"
          "its neighbouring triangles, which test for leaks: keep them with it.",
          {"generate --op orient_2d --type f64 --cases 1000 > hard.jsonl",
           "generate --op segment_test_2d --regime nudged",
           "generate --offline --op 'segment_*' > questions.jsonl"}};
}

Command merge_command() {
  return {
      "merge",
      "Join the JSON results of shards.",
      merge,
      {{"Shards",
        {{"file", "FILE", &A::files, "Every shard's result, of at most 256 MiB each."},
         reworded(baseline_option,
                  "Known findings. Default: the baseline that the shards were given. That is "
                  "better, since merge cannot run its cases on your code.")}},
       reports()},
      "Take the verdict from merge: only it can tell that a case has regressed or a function is "
      "missing.\n"
      "It needs neither your code nor your input. The status is 3 if a shard is missing or was\n"
      "interrupted. It is 2 if one is given twice, or is of another version, seed, subject or "
      "options.",
      {"merge shard-*.json", "merge shard-*.json --json result.json --junit result.xml"}};
}

Command report_command() {
  return {"report",
          "Render a JSON result again in another form.",
          report_again,
          {{"Result",
            {{"file", "FILE", &A::file,
              "A result of --json, of at most 256 MiB; - is standard input."}}},
           reports()},
          "It exits with the status of the run that wrote the result.",
          {"report result.json --html report.html", "report result.json --markdown -",
           "report result.json --sarif result.sarif"}};
}

Command ops_command() {
  return {"ops",
          "List operations with their fields, regimes and guarantees.",
          list_ops,
          {listed_subjects(),
           {"Operations", {reworded(op_option, "Only these operations."), type_option}},
           shaders(false)},
          R"(The rows of an operation:
  guarantee    What our library promises, and --contract exact demands. With "rounded", every
               decision is exact and every number correctly rounded. "bounded" gives the error.
  in, out      The fields in order, with their shapes. p[3] has 3 numbers, points[n][2] is a list,
               and an input with ? may be left out.
  roles        What each input of your own operation is, which decides how it is drawn.
  kinds        The values of the output `kind`. It is "invalid" for input that is not finite, and
               "out_of_range" if a result would overflow.
  conventions  Other definitions of the answer that your function may declare.
  regimes      The families of input that an audit draws from, for --regime.
  invariants   Rules that each reply must meet.
  relations    Rules across several calls, such as the same answer for a scaled scene.

A quaternion is [x,y,z,w]. A plane is [nx,ny,nz,d], with n.x + d = 0. A matrix is an array of rows,
and acts on column vectors. Angles are radians.)",
          {"ops --op 'quat_*'", "ops --type i32", "ops mine.cpp"}};
}

}  // namespace

const Option* Command::find(std::string_view option) const {
  for (const OptionGroup& group : groups) {
    if (const auto found = std::ranges::find(group.options, option, &Option::name);
        found != group.options.end()) {
      return &*found;
    }
  }
  return nullptr;
}

const std::vector<Command>& commands() {
  static const std::vector<Command> all{
      scan_command(), audit_command(),    eval_command(),  fuzz_command(),   equiv_command(),
      rig_command(),  generate_command(), merge_command(), report_command(), ops_command()};
  return all;
}

}  // namespace plumbline::cli
