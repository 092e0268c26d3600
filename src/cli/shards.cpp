#include "cli/shards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iostream>

#include "check/model/errors.hpp"
#include "cli/baselines.hpp"
#include "format/files.hpp"
#include "format/members.hpp"
#include "format/serialize.hpp"
#include "report/report.hpp"
#include "shader/subject.hpp"
#include "subjects/compiling/compile.hpp"
#include "subjects/process/definitions.hpp"

namespace plumbline::cli {
namespace {

using namespace check;
using namespace format;

constexpr std::size_t max_result_bytes = std::size_t{256} << 20;

/// One spelling for each value, so that shards with --cases 1e3 and --cases 1000 agree.
std::string canonical(const std::string& value) {
  double number = 0;
  const char* end = value.data() + value.size();
  const bool is_number = std::from_chars(value.data(), end, number).ptr == end && !value.empty();
  return is_number ? fmt::format("{}", number) : lower_case(value);
}

std::string hash_of_file(const std::string& path) {
  std::string text = contents_of(path);
  std::erase(text, '\r');
  return fmt::format("{:016x}", stable_hash(text));
}

/// As text, so that a tool which sorts the keys of a result changes nothing.
Json build_of(const SubjectInfo& subject) {
  std::string text = report::subject_json(subject).dump();
  std::erase(text, '"');
  return Json::of(text);
}

/// All that the shards of one run must agree in.
Json identity_of(const Result& result, const Arguments& arguments, const Supplement& supplement) {
  Json run = Json::object();
  run.add("command", Json::of(arguments.command))
      .add("version", Json::of(PLUMBLINE_VERSION))
      .add("--seed", Json::of(std::to_string(result.seed)))
      .add("subjects",
           array_of(result.subjects, [](const SubjectInfo& info) { return Json::of(info.name); }))
      .add("builds", array_of(result.subjects, build_of))
      .add("program", array_of(arguments.program, Json::of));
  for (const std::string& subject : arguments.subjects) {
    // A scan's binding has the paths of its machine.
    if ((subjects::is_cpp_file(subject) || shader::is_shader_file(subject)) && !arguments.scanned) {
      slot(run, "contents of " + subject) = Json::of(hash_of_file(subject));
    }
  }

  for (const Operation& op : arguments.catalog.operations()) {
    if (op.defined_as) {
      slot(run, "the definition of " + std::string(op.name)) =
          Json::of(fmt::format("{:016x}", stable_hash(op.defined_as->whole)));
    }
  }

  for (const auto& [option, value] : arguments.given) {
    if (!is_local(option) && option != "--seed") {
      Json& values = slot(run, option);
      values = Json::of(values.text + (values.text.empty() ? "" : ",") +
                        canonical(value.value_or("on")));
    }
  }
  for (const auto& [name, value] : supplement.identity) {
    slot(run, name) = Json::of(value);
  }
  return run;
}

std::uint64_t index_of(const ResultFile& file) { return count_at(file.shard(), "index"); }
std::uint64_t count_of(const ResultFile& file) { return count_at(file.shard(), "count"); }

void check_form(const ResultFile& file) {
  if (file.json.find("shard") == nullptr) {
    throw InputError(file.name + " is no shard; run with --shard I/N and --json");
  }
  format::with_error_prefix(file.name + ": shard", [&] {
    object_at(file.shard(), "run");
    object_at(file.shard(), "state");
    if (index_of(file) == 0 || index_of(file) > count_of(file) ||
        count_of(file) > engine::most_shards) {
      throw InputError("index: out of range");
    }
  });
}

void check_same_run(const ResultFile& first, const ResultFile& other) {
  const auto refuse = [&](const std::string& what, const std::string& a, const std::string& b) {
    throw InputError(
        fmt::format("{} and {} are shards of different runs: {} is {} in one and {} in "
                    "the other",
                    first.name, other.name, what, a, b));
  };
  if (count_of(first) != count_of(other)) {
    refuse("the number of shards", std::to_string(count_of(first)),
           std::to_string(count_of(other)));
  }

  const auto value = [](const ResultFile& file, const std::string& key) {
    const Json* found = member(file.shard(), "run").find(key);
    return found == nullptr ? "not given" : found->dump();
  };
  for (const ResultFile* file : {&first, &other}) {
    for (const std::string& key : member(file->shard(), "run").keys) {
      if (value(first, key) != value(other, key)) {
        refuse(key, value(first, key), value(other, key));
      }
    }
  }
}

void check_complete(const std::vector<ResultFile>& shards) {
  const std::uint64_t count = count_of(shards.front());
  if (shards.size() < count) {
    std::size_t first = 0;
    while (first < shards.size() && index_of(shards[first]) == first + 1) {
      ++first;
    }
    const std::uint64_t more = count - shards.size() - 1;
    throw RunError(fmt::format("shard {}/{} is missing{}", first + 1, count,
                               more == 0 ? "" : fmt::format(", and {} more", more)));
  }
  for (const ResultFile& shard : shards) {
    if (is_set(member(shard.shard(), "state"), "interrupted")) {
      throw RunError(fmt::format("{}: shard {}/{} was interrupted; run it again", shard.name,
                                 index_of(shard), count));
    }
  }
}

}  // namespace

bool is_local(std::string_view option) {
  constexpr auto local = std::to_array<std::string_view>(
      {"--shard", "--hosts", "--jobs", "--verbose", "--corpus", "--baseline", "--write"});
  return std::find(local.begin(), local.end(), option) != local.end() || is_output(option);
}

Json shard_json(const Result& result, const Arguments& arguments, const Supplement& supplement) {
  const engine::Shard shard = shard_of(arguments);
  Result state = supplement.unfinalized != nullptr ? *supplement.unfinalized : result;
  state.subjects = result.subjects;
  state.troubles = result.troubles;
  state.interrupted = result.interrupted;

  Json object = supplement.for_merge;
  if (supplement.replays) {
    object.add("replays", replays_json(*supplement.replays));
  }
  return object.add("index", Json::count(shard.index))
      .add("count", Json::count(shard.count))
      .add("run", identity_of(result, arguments, supplement))
      .add("defines", subjects::write_definitions(arguments.catalog))
      .add("state", serialize_result(state));
}

ResultFile read_result(const std::string& path) {
  const std::string name = path == "-" ? "standard input" : path;
  std::ifstream file = path == "-" ? std::ifstream() : open_file(path);
  return format::with_error_prefix(name, [&] {
    JsonStream stream(path == "-" ? std::cin : file, max_result_bytes);
    ResultFile result{name, stream.next().value_or(Json())};
    report::report_of(result.json);
    if (stream.next()) {
      throw InputError("there is more than one result; keep each in a file of its own");
    }
    return result;
  });
}

void check_shards(std::vector<ResultFile>& shards) {
  for (const ResultFile& shard : shards) {
    check_form(shard);
    check_same_run(shards.front(), shard);
  }

  std::stable_sort(shards.begin(), shards.end(), [](const ResultFile& a, const ResultFile& b) {
    return index_of(a) < index_of(b);
  });
  for (std::size_t i = 1; i < shards.size(); ++i) {
    if (index_of(shards[i - 1]) == index_of(shards[i])) {
      throw InputError(fmt::format("shard {}/{} is given twice: {} and {}", index_of(shards[i]),
                                   count_of(shards[i]), shards[i - 1].name, shards[i].name));
    }
  }
  check_complete(shards);
}

}  // namespace plumbline::cli
