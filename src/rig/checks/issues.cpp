#include "rig/checks/issues.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "check/model/names.hpp"

namespace plumbline::rig {
namespace {

/// False if it was marked before.
bool mark(std::vector<bool>& marks, std::size_t index) {
  marks.resize(std::max(marks.size(), index + 1));
  const bool fresh = !marks[index];
  marks[index] = true;
  return fresh;
}

}  // namespace

std::string label(std::string_view noun, int index, const std::string& name) {
  return fmt::format("{} {}{}", noun, index, name.empty() ? "" : " " + check::quote(name));
}

std::string describe(const Model& model, const Place& place) {
  std::string text;
  if (place.vertex) {
    const int mesh = model.instances[place.vertex->instance].mesh;
    text += fmt::format("{} primitive {} vertex {}, ", label("mesh", mesh, model.meshes[mesh].name),
                        place.vertex->primitive, place.vertex->index);
  }
  if (place.skin != none) {
    text += fmt::format("skin {}, ", place.skin);
  }
  if (place.node != none) {
    text += label(place.skin == none ? "node" : "joint at node", place.node,
                  model.nodes[place.node].name) +
            ", ";
  }

  const int animation = place.moment.animation;
  if (animation == none) {
    return text + "rest pose";
  }
  return fmt::format("{}{} at {:.6g} s", text,
                     label("animation", animation, model.animations[animation].name),
                     place.moment.time);
}

void WorstList::offer(std::uint64_t identity, const AffectedPlace& affected) {
  // A NaN comes of a fault that is reported for itself.
  const Rank rank{std::isnan(affected.size) ? 0 : -affected.size, offers_++};
  if (kept_.size() == most_listed && rank > kept_.rbegin()->first) {
    return;
  }

  const auto [known, fresh] = ranks_.try_emplace(identity, rank);
  if (rank > known->second) {
    return;
  }
  if (!fresh) {
    kept_.erase(std::exchange(known->second, rank));
  }
  kept_.try_emplace(rank, identity, affected);

  if (kept_.size() > most_listed) {
    ranks_.erase(kept_.rbegin()->second.first);
    kept_.erase(std::prev(kept_.end()));
  }
}

std::vector<AffectedPlace> WorstList::in_order() const {
  std::vector<AffectedPlace> list;
  list.reserve(kept_.size());
  for (const auto& entry : kept_) {
    list.push_back(entry.second.second);
  }
  return list;
}

void IssueLog::note(const Check& check, const Place& place, double size, MetricValues values) {
  const bool by_vertex = check.counts == Counted::vertex;
  auto& [issue, worst] = entries_[{check.stage, check.severity, check.name,
                                   by_vertex ? model_.instances[place.vertex->instance].mesh : none,
                                   by_vertex ? place.vertex->primitive : 0}];
  issue.check = &check;
  for (std::size_t i = 0; i < most_values; ++i) {
    issue.values[i].add(values[i]);
  }

  // Joints and keys need no pose, so none is noted twice.
  const bool noted_once = check.counts == Counted::joint || check.counts == Counted::key;
  const std::size_t index = by_vertex ? place.vertex->index : static_cast<std::size_t>(place.node);
  worst.offer(noted_once ? issue.count : index, {place, size, values});
  if (mark(issue.counted, index) || noted_once) {
    ++issue.count;
  }
}

std::vector<Issue> IssueLog::issues() const {
  std::vector<Issue> all;
  all.reserve(entries_.size());
  for (const auto& entry : entries_) {
    Issue& issue = all.emplace_back(entry.second.issue);
    issue.affected = entry.second.worst.in_order();
    issue.place = issue.affected.front().place;
    issue.size = std::isnan(issue.affected.front().size) ? 0 : issue.affected.front().size;
  }
  return all;
}

}  // namespace plumbline::rig
