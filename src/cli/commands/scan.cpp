// `plumbline scan`: writes a binding for headers, and audits that file.

#include "scan/scan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "check/model/errors.hpp"
#include "cli/baselines.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "cli/subjects.hpp"
#include "cli/terminal.hpp"
#include "exact_run/running/exact_build.hpp"
#include "format/files.hpp"
#include "format/members.hpp"
#include "os/interrupt.hpp"
#include "os/self.hpp"
#include "report/scan.hpp"
#include "report/text.hpp"
#include "scan/writing/storage.hpp"

namespace plumbline::cli {
namespace {

/// A quarter of an audit's, since a header has many functions.
constexpr const char* cases_of_a_scan = "5000";

void put_before(const char* variable, subjects::Words words) {
  using subjects::operator+;
  if (!words.empty()) {
    words = words + subjects::words_in(variable);
    std::transform(words.begin(), words.end(), words.begin(), report::shell_word);
    os::set_variable(variable, fmt::format("{}", fmt::join(words, " ")));
  }
}

void check_scan_options(const Arguments& arguments) {
  if (const std::optional<std::string>& path = arguments.write) {
    if (!subjects::is_cpp_file(*path)) {
      throw check::InputError("--write: expected a file that ends in .cpp, found " +
                              check::quote(*path));
    }
    if (scan::has_been_edited(format::contents_of(*path))) {
      throw check::InputError("--write: " + *path +
                              " is not as a scan left it; remove it, or choose another file");
    }
  }

  contract_of(arguments, {});
  timeout_of(arguments);
  check_destinations(arguments);
}

scan::Scan scan_of(const Arguments& arguments) {
  const auto is_double = [](const std::string& type) { return check::is_same_name(type, "f64"); };
  const bool in_double =
      !arguments.types.empty() && std::ranges::all_of(arguments.types, is_double);

  Progress progress(Progress::Elsewhere::logged);
  return scan::scanned(
      {arguments.files, arguments.only, in_double ? check::Type::f64 : check::Type::f32,
       audit_options_of(before_opening(arguments)).jobs, os::interrupted, progress.callback()},
      arguments.catalog);
}

format::Json entry_json(const scan::Entry& entry) {
  using format::Json;
  Json object = Json::object()
                    .add("function", Json::of(entry.function))
                    .add("file", Json::of(exact_run::shown_path(entry.file)))
                    .add("line", Json::count(entry.line));
  if (entry.op.empty()) {
    return object.add("left_out", Json::of(entry.left_out));
  }
  object.add("op", Json::of(entry.op));
  return entry.label.empty() ? object : object.add("label", Json::of(entry.label));
}

}  // namespace

ExitStatus scan_headers(const Arguments& given) {
  check_scan_options(given);
  os::catch_interrupts();
  const scan::Scan scan = scan_of(given);

  Arguments arguments = given;
  arguments.scanned = format::array_of(scan.entries, entry_json);
  if (std::ranges::all_of(scan.entries,
                          [](const scan::Entry& entry) { return entry.op.empty(); })) {
    if (arguments.write) {
      warn("no function can be tried, so " + *arguments.write + " was not written");
    }
    return report_result({}, arguments);
  }

  if (arguments.write) {
    const auto folder =
        std::filesystem::absolute(*arguments.write).lexically_normal().parent_path();
    format::replace_file(*arguments.write, scan::with_hash(scan.binding(folder)));
  }
  arguments.subjects = {arguments.write ? *arguments.write
                                        : scan::cached_source(scan.subject, scan.binding())};
  arguments.write.reset();
  arguments.explain = true;
  if (!arguments.input && !arguments.cases) {
    arguments.cases = cases_of_a_scan;
  }

  // A call of a deprecated function is no reason to stop.
  using subjects::operator+;
  const bool is_strict = scan::has_any(subjects::words_in("CXXFLAGS"), "-Werror*");
  put_before("CXXFLAGS",
             scan.build.compile_flags() + (is_strict ? subjects::Words{"-w"} : subjects::Words()));
  put_before("LDFLAGS", scan.build.link_flags());
  Progress progress;
  progress.show("compiling the binding", 0, 0);
  return audit(arguments);
}

}  // namespace plumbline::cli
