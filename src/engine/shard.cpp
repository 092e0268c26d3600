#include "engine/shard.hpp"

#include <algorithm>
#include <tuple>

#include "engine/shrink/simplify.hpp"
#include "engine/summary/finalize.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

void add_regimes(Row& sum, const Row& row) {
  for (const RegimeCounts& regime : row.regimes) {
    const auto same = std::ranges::find(sum.regimes, regime.name, &RegimeCounts::name);
    if (same == sum.regimes.end()) {
      sum.regimes.push_back(regime);
    } else {
      same->counts += regime.counts;
    }
  }
}

/// A branch is unreached if no shard reached it. A shard that traced nothing has no say.
void add_unreached(Row& sum, const Row& row) {
  if (!sum.unreached) {
    sum.unreached = row.unreached;
  } else if (row.unreached) {
    std::erase_if(*sum.unreached, [&other = *row.unreached](const std::string& branch) {
      return std::find(other.begin(), other.end(), branch) == other.end();
    });
  }
}

void add(Row& sum, const Row& row) {
  sum.counts += row.counts;
  sum.worst = {std::max(sum.worst.ulps, row.worst.ulps),
               std::max(sum.worst.absolute, row.worst.absolute)};
  add_regimes(sum, row);
  add_unreached(sum, row);
  sum.learned = sum.learned.empty() ? row.learned : sum.learned;
  for (const auto& [name, count] : row.input_classes) {
    sum.input_classes[name] += count;
  }
  sum.relations_applied.resize(
      std::max(sum.relations_applied.size(), row.relations_applied.size()));
  for (std::size_t i = 0; i < row.relations_applied.size(); ++i) {
    sum.relations_applied[i] += row.relations_applied[i];
  }

  sum.fields_due |= row.fields_due;
  sum.fields_given |= row.fields_given;
  if (row.declined != 0 && (sum.declined == 0 || row.decline_reason < sum.decline_reason)) {
    sum.decline_reason = row.decline_reason;
  }
  sum.declined += row.declined;
  for (const auto& [reason, count] : row.skips) {
    sum.skips[reason] += count;
  }
  for (const auto& [topic, remarks] : row.remarks) {
    sum.remarks[topic] += remarks;
  }
  sum.convention = std::max(sum.convention, row.convention);

  // Searches of one function start from one corpus, so their edges overlap.
  if (row.search) {
    const SearchCounts before = sum.search.value_or(SearchCounts());
    sum.search = {before.executions + row.search->executions,
                  std::max(before.edges, row.search->edges),
                  std::max(before.corpus, row.search->corpus)};
  }
}

void add(Finding& sum, const Finding& finding) {
  const auto simplicity = [&](const Example& e) {
    return std::tuple(e.complexity, e.order, complexity(e.trial.in, sum.target.type));
  };
  const auto worst_first = [](const Example& e) {
    return std::pair(-e.trial.verdict.error.absolute, e.order);
  };

  sum.count += finding.count;
  sum.everyday += finding.everyday;
  if (simplicity(finding.smallest) < simplicity(sum.smallest)) {
    sum.smallest = finding.smallest;
    sum.cause = finding.cause;
  }
  if (worst_first(finding.worst) < worst_first(sum.worst)) {
    sum.worst = finding.worst;
  }
  if (sum.standing == Standing::known) {
    sum.standing = finding.standing;
  }
}

void add(BuiltInRemark& sum, const BuiltInRemark& remark) {
  add(sum.cases, remark.cases);
  sum.note(remark.largest);
}

void add(CaseChanges& sum, const CaseChanges& changes) {
  sum.fingerprint += changes.fingerprint;
  sum.outputs |= changes.outputs;
  sum.differing += changes.differing;
  sum.other_replies += changes.other_replies;
  sum.newly_unanswered += changes.newly_unanswered;
  sum.newly_answered += changes.newly_answered;
  for (const auto& [key, counts] : named_change_counts) {
    for (const auto& [name, count] : changes.*counts) {
      (sum.*counts)[name] += count;
    }
  }
  for (const Finding& finding : changes.regressions) {
    const auto same = std::ranges::find(sum.regressions, finding.id(), &Finding::id);
    if (same == sum.regressions.end()) {
      sum.regressions.push_back(finding);
    } else {
      add(*same, finding);
    }
  }
}

/// One item for each key, which is the sum of the shards' items with that key.
template <class Item, class KeyOf>
std::vector<Item> sums(std::span<const Result> shards, std::vector<Item> Result::*list,
                       const KeyOf& key_of) {
  std::vector<Item> items;
  std::map<std::string, std::size_t> places;
  for (const Result& shard : shards) {
    for (const Item& item : shard.*list) {
      if (const auto [place, fresh] = places.emplace(key_of(item), items.size()); fresh) {
        items.push_back(item);
      } else {
        add(items[place->second], item);
      }
    }
  }
  return items;
}

void add_new(std::vector<std::string>& all, const std::vector<std::string>& more) {
  for (const std::string& sentence : more) {
    if (std::find(all.begin(), all.end(), sentence) == all.end()) {
      all.push_back(sentence);
    }
  }
}

}  // namespace

Range Shard::part_of(Range whole) const {
  const std::uint64_t size = whole.end - whole.first;
  const auto start = [&](std::uint64_t before) {
    return whole.first + size / count * before + std::min(before, size % count);
  };
  return {start(index - 1), start(index)};
}

Result join(std::span<const Result> shards) {
  Result result;
  result.seed = shards.front().seed;
  result.subjects = shards.front().subjects;
  result.chosen = shards.front().chosen;
  result.filters = shards.front().filters;

  const auto function = [](const auto& item) { return item.subject + '\n' + name_of(item.target); };
  result.rows = sums(shards, &Result::rows, function);
  result.changes = sums(shards, &Result::changes, function);
  result.findings = sums(shards, &Result::findings, [](const Finding& f) { return f.id(); });
  result.built_ins = sums(shards, &Result::built_ins, std::mem_fn(&BuiltInRemark::key));
  for (const Result& shard : shards) {
    add_new(result.notes, shard.notes);
    add_new(result.troubles, shard.troubles);
  }

  std::sort(result.troubles.begin(), result.troubles.end());
  put_in_order(result);
  return result;
}

}  // namespace plumbline::engine
