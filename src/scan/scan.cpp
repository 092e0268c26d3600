#include "scan/scan.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "check/model/errors.hpp"
#include "engine/cores.hpp"
#include "format/members.hpp"
#include "os/shell.hpp"
#include "scan/probing/access.hpp"
#include "scan/reading/lists.hpp"
#include "scan/reading/signatures.hpp"
#include "scan/recognition/hints.hpp"
#include "scan/recognition/recognition.hpp"
#include "scan/writing/binding.hpp"
#include "scan/writing/calls.hpp"

namespace plumbline::scan {
namespace {

using format::Json;

/// Room for a number after it, within the limit on an operation's name.
constexpr std::size_t longest_name = 90;

Json declarations_in(Build& build, const Options& options, const Reader& reader) {
  while (true) {
    const Words flags = reader.compiler().accepted_among(
        build.compile_flags() + subjects::words_in("CXXFLAGS") +
        subjects::compiling_flags_among(subjects::words_in("LDFLAGS")));
    const std::string opening = "#include <cmath>\n#include <cstdint>\n#include <cstring>\n";
    Json answer =
        reader.ask(Words{"functions", scalar_type(options.scalar), opening + build.includes()} +
                   build.headers + Words{"--"} + subjects::sdk_flags() + flags);
    const std::string error = format::optional_text(answer, "error");
    if (error.empty()) {
      return answer;
    }
    if (!add_missing_folder(error, build)) {
      throw check::InputError(error +
                              ". The headers must compile as C++. Put their flags in $CXXFLAGS, "
                              "with -include FILE for a header that must come first");
    }
  }
}

bool is_chosen(const Function& function, const Words& globs) {
  const std::string bare = function.name.substr(function.name.rfind(':') + 1);
  return globs.empty() || std::ranges::any_of(globs, [&](const std::string& glob) {
           return os::matches_glob(glob, bare) || os::matches_glob(glob, function.name) ||
                  os::matches_glob(glob, function.qualified);
         });
}

void require_some(const std::vector<Function>& functions, const Words& globs) {
  if (functions.empty()) {
    throw check::InputError(
        "the headers themselves declare no function; name those that they include");
  }

  std::vector<std::string_view> names;
  names.reserve(functions.size());
  for (const Function& function : functions) {
    names.push_back(function.name);
  }
  for (const std::string& glob : globs) {
    if (std::ranges::none_of(
            functions, [&](const Function& function) { return is_chosen(function, {glob}); })) {
      throw check::InputError("--only: no function matches " + check::quote(glob) +
                              "; the nearest is " + std::string(check::nearest_name(glob, names)));
    }
  }
}

/// Such as "Vec3_times" for Vec3::operator*.
std::string identifier_of(const Function& function) {
  constexpr auto signs = std::to_array<std::pair<char, std::string_view>>({{'+', "plus"},
                                                                           {'-', "minus"},
                                                                           {'*', "times"},
                                                                           {'/', "over"},
                                                                           {'%', "mod"},
                                                                           {'^', "hat"},
                                                                           {'=', "equal"},
                                                                           {'!', "not"},
                                                                           {'<', "less"},
                                                                           {'>', "greater"},
                                                                           {'(', "call"},
                                                                           {'[', "at"}});
  std::string spelled;
  for (const char c : function.name) {
    const auto sign = std::ranges::find_if(signs, [c](const auto& s) { return s.first == c; });
    spelled += sign == signs.end() ? std::string(1, c) : "_" + std::string(sign->second);
  }
  return identifier_from(spelled).substr(0, longest_name);
}

bool fits_a_record(const Function& function) {
  return function.inputs().size() <= ops::max_fields &&
         function.outputs().size() <= ops::max_fields;
}

/// Returns whether it is a built-in operation. If so, the function's own name in `entry.op` becomes
/// the label of the binding.
bool bind_if_recognised(const Function& function, const Library& library, Entry& entry) {
  const std::optional<Mapping> mapping = recognised(function, library);
  if (mapping) {
    entry.left_out.clear();
    entry.label = std::exchange(entry.op, mapping->op->name);
    entry.code = bind_of(function, entry.label, *mapping);
  }
  return mapping.has_value();
}

void check_as_its_own(const Function& function, const Library& library, Entry& entry) {
  if (compares_with_a_tolerance(function)) {
    entry.left_out = "it compares with a tolerance";
  } else if (!fits_a_record(function)) {
    entry.left_out = "it has more than 8 inputs or outputs";
  } else {
    const std::vector<Traits> traits = traits_of(function, library.probe, library.by_columns);
    entry.code = check_of(function, entry.op, roles_of(function, traits), library.by_columns);
  }
}

/// Drops the functions that --only leaves out, and appends the second readings of the others.
void keep_chosen(std::vector<Function>& functions, std::span<const Json> declarations,
                 const Words& globs) {
  std::vector<Function> chosen, second_readings;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (is_chosen(functions[i], globs)) {
      if (std::optional<Function> second = with_lists(functions[i], declarations[i])) {
        second->reading_of = chosen.size();
        second_readings.push_back(std::move(*second));
      }
      chosen.push_back(std::move(functions[i]));
    }
  }
  functions = std::move(chosen);
  functions.insert(functions.end(), second_readings.begin(), second_readings.end());
}

/// Calls `visit` with the place of each function that is not left out.
template <class Visit>
void each_function(std::span<const Function> functions, std::string_view step,
                   const Options& options, const Visit& visit) {
  std::mutex mutex;
  std::uint64_t done = 0;
  engine::Cores(options.jobs, options.stopped).each(functions.size(), [&](std::uint64_t i) {
    if (functions[i].left_out.empty()) {
      visit(i);
    }
    const std::lock_guard lock(mutex);
    options.progress(step, ++done, functions.size());
  });
  if (options.stopped()) {
    throw check::RunError("interrupted");
  }
}

/// Gives each entry its code, or the reason why it is left out. `functions` has one for each entry,
/// and then the second readings. A second reading counts only if it is a built-in operation.
void fill_entries(std::vector<Entry>& entries, std::vector<Function>& functions, const Probe& probe,
                  const check::Catalog& catalog, const Words& prefix, const Options& options) {
  std::atomic<int> votes = 0;
  const auto firsts = std::span(functions).first(entries.size());
  const auto seconds = std::span(functions).subspan(firsts.size());
  each_function(firsts, "trying the functions", options, [&](std::size_t i) {
    settle_access(functions[i], probe);
    votes += functions[i].left_out.empty() ? vote_for_columns(functions[i], probe) : 0;
  });

  EasyCases cases;
  const Library library{catalog, probe, cases, prefix, votes >= 0};
  each_function(firsts, "guessing the roles", options, [&](std::size_t i) {
    if (!bind_if_recognised(functions[i], library, entries[i])) {
      check_as_its_own(functions[i], library, entries[i]);
    }
  });
  each_function(seconds, "trying lists", options, [&](std::size_t i) {
    if (Entry& entry = entries[*seconds[i].reading_of]; entry.label.empty()) {
      bind_if_recognised(seconds[i], library, entry);
    }
  });
  for (std::size_t i = 0; i < firsts.size(); ++i) {
    Entry& entry = entries[i];
    if (const std::string& failure = probe.failure_of(functions[i]);
        !failure.empty() && entry.label.empty()) {
      entry = {entry.function, entry.file, entry.line, {}, {}, failure + " on easy input"};
    } else if (entry.code.empty()) {
      entry.op.clear();
      entry.left_out += functions[i].left_out;
    }
  }
}

}  // namespace

std::string Scan::binding(const std::filesystem::path& folder) const {
  Words codes;
  for (const Entry& entry : entries) {
    if (!entry.code.empty()) {
      codes.push_back(entry.code);
    }
  }
  return binding_file(subject, codes, build, folder);
}

Scan scanned(const Options& options, const check::Catalog& catalog) {
  options.progress("reading the headers", 0, 0);
  const Reader reader(options.stopped);
  Scan scan{{}, build_for(options.headers, reader), {}};
  scan.subject =
      identifier_from(std::filesystem::path(options.headers.front()).filename().string());

  const Json declarations = declarations_in(scan.build, options, reader);
  std::vector<Function> functions;
  for (const Json& declaration : format::items_at(declarations, "functions")) {
    functions.push_back(function_from(declaration));
  }
  require_some(functions, options.only);

  // Names are given before any function is dropped, so that --only changes no finding's id.
  Words taken(catalog.names().begin(), catalog.names().end());
  const Words prefix = common_prefix(functions);
  for (const Function& function : functions) {
    const std::string op = unused_name(identifier_of(function), taken);
    if (is_chosen(function, options.only)) {
      scan.entries.push_back({function.name, function.file, function.line, op});
    }
  }
  keep_chosen(functions, format::items_at(declarations, "functions"), options.only);

  options.progress("compiling the calls", 0, 0);
  const Probe probe(functions, scan.build, reader);
  fill_entries(scan.entries, functions, probe, catalog, prefix, options);
  return scan;
}

}  // namespace plumbline::scan
