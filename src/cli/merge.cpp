#include <algorithm>

#include "check/errors.hpp"
#include "cli/baselines.hpp"
#include "cli/equiv.hpp"
#include "cli/shards.hpp"
#include "cli/subjects.hpp"
#include "engine/settle.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"
#include "format/state.hpp"
#include "properties/catalog.hpp"

namespace plumbline::cli {
namespace {

using namespace check;
using namespace format;

enum class Join : std::uint8_t { sum, least, greatest };

/// How to join the numbers that a command adds to a result or to its rows and findings, by key and
/// at any depth of objects. Any other member is taken from the first shard that has it.
constexpr auto field_rules = std::to_array<std::pair<std::string_view, Join>>({
    {"executions", Join::sum},
});

void join_field(std::string_view key, Json& joint, const Json& value) {
  const auto* const rule = std::find_if(field_rules.begin(), field_rules.end(),
                                        [&](const auto& entry) { return entry.first == key; });
  if (joint.kind == Json::Kind::null) {
    joint = value;
  } else if (joint.kind == Json::Kind::object) {
    for (std::size_t i = 0; i < value.keys.size(); ++i) {
      join_field(value.keys[i], slot(joint, value.keys[i]), value.items[i]);
    }
  } else if (rule != field_rules.end() && value.kind != Json::Kind::null) {
    // As long doubles, which hold any 64-bit integer.
    const Number a = std::strtold(joint.text.c_str(), nullptr);
    const Number b = std::strtold(value.text.c_str(), nullptr);
    if (rule->second == Join::sum) {
      joint = write_number(a + b, a + b == round_to(Type::i64, a + b) ? Type::i64 : Type::f64);
    } else if (rule->second == Join::least ? b < a : b > a) {
      joint = value;
    }
  }
}

/// Gives `joint` the members that only its parts have.
void carry_fields(const std::vector<const Json*>& parts, Json& joint) {
  // These depend on the example that was chosen, or on the run being a part.
  constexpr auto own = std::to_array<std::string_view>({"shard", "error", "demand", "related"});

  const std::vector<std::string> usual = joint.keys;
  for (const Json* part : parts) {
    for (std::size_t i = 0; i < part->keys.size(); ++i) {
      const std::string& key = part->keys[i];
      if (std::count(usual.begin(), usual.end(), key) + std::count(own.begin(), own.end(), key) ==
          0) {
        join_field(key, slot(joint, key), part->items[i]);
      }
    }
  }
}

void carry_all_fields(const std::vector<ResultFile>& shards, Json& result) {
  const auto key_of = [](const Json& item) {
    std::string key;
    for (const char* name : {"id", "subject", "op", "function", "type"}) {
      key += optional_text(item, name) + '\n';
    }
    return key;
  };
  for (const char* list : {"results", "findings"}) {
    std::map<std::string, std::vector<const Json*>> parts;
    for (const ResultFile& shard : shards) {
      for (const Json& item : items_at(shard.json, list)) {
        parts[key_of(item)].push_back(&item);
      }
    }
    for (Json& item : slot(result, list).items) {
      carry_fields(parts[key_of(item)], item);
    }
  }

  std::vector<const Json*> wholes(shards.size());
  std::transform(shards.begin(), shards.end(), wholes.begin(),
                 [](const ResultFile& shard) { return &shard.json; });
  carry_fields(wholes, result);
}

/// Only the subjects that come with the tool. A result file is data, and starts no program.
std::vector<std::string> built_in(const std::vector<SubjectInfo>& subjects) {
  std::vector<std::string> names;
  for (const SubjectInfo& subject : subjects) {
    const std::vector<std::string>& words = subject.arguments;
    if (!words.empty() && words.back() == subject.name &&
        std::count(words.begin(), words.end(), "--") == 0 &&
        subject.name.find_first_of("./") == std::string::npos) {
      names.push_back(subject.name);
    }
  }
  return names;
}

std::vector<engine::Replay> replay_here(const engine::Baseline& baseline, Arguments arguments,
                                        Result& result) {
  if (!arguments.hosts) {
    arguments.subjects = built_in(result.subjects);
    if (arguments.subjects.size() < result.subjects.size()) {
      result.notes.emplace_back(
          "The baseline's stored cases were not replayed on your own code, so no entry of it is "
          "listed as fixed, and no grown error as worse. Give the shards --baseline too.");
    }
    if (arguments.subjects.empty()) {
      return {};
    }
  }
  const auto subjects = open_subjects(arguments);
  return baseline.replay(result, entrants_of(subjects, arguments));
}

/// The one given to `merge`, or else the one that the shards were given.
void apply_baseline(const std::vector<ResultFile>& shards, const Arguments& arguments,
                    bool whole_run, Result& result) {
  std::optional<ReplayedBaseline> stored = stored_baseline(shards);
  if (arguments.baseline) {
    engine::Baseline given = baseline_of(arguments);
    if (!stored || stored->baseline.text() != given.text()) {
      std::vector<engine::Replay> replays = replay_here(given, arguments, result);
      stored = {std::move(given), std::move(replays)};
    }
  }
  if (stored) {
    stored->baseline.compare(result, stored->replays, whole_run);
  }
}

Result state_of(const ResultFile& shard) {
  try {
    return read_state(member(member(shard.json, "shard"), "state"), properties::catalog());
  } catch (const InputError& error) {
    throw InputError(shard.name + ": shard: " + error.what());
  }
}

}  // namespace

ExitStatus merge_shards(std::vector<ResultFile> shards, const Arguments& arguments) {
  check_shards(shards);
  std::vector<Result> states(shards.size());
  std::transform(shards.begin(), shards.end(), states.begin(), state_of);
  Result result = engine::join(states);

  const Json& run = member(member(shards.front().json, "shard"), "run");
  if (optional_text(run, "command") == "equiv") {
    return deliver_merged_equiv(shards, std::move(result), arguments);
  }
  const bool audited = optional_text(run, "command") == "audit";
  if (audited || optional_text(run, "command") == "fuzz") {
    result = engine::settled(std::move(result));
  }
  apply_baseline(shards, arguments,
                 audited && run.find("--input") == nullptr && run.find("--regime") == nullptr,
                 result);

  Supplement supplement;
  supplement.add_to_json = [&](Json& json) { carry_all_fields(shards, json); };
  return deliver(result, arguments, supplement);
}

ExitStatus merge(const Arguments& arguments) {
  check_destinations(arguments);
  std::vector<ResultFile> shards(arguments.files.size());
  std::transform(arguments.files.begin(), arguments.files.end(), shards.begin(), read_result);
  return merge_shards(std::move(shards), arguments);
}

}  // namespace plumbline::cli
