#include "rig/observations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "check/model/names.hpp"

namespace plumbline::rig {
namespace {

std::string label(std::string_view noun, int index, const std::string& name) {
  return fmt::format("{} {}{}", noun, index, name.empty() ? "" : " " + check::quote(name));
}

/// False if it was marked before.
bool mark(std::vector<bool>& marks, std::size_t index) {
  marks.resize(std::max(marks.size(), index + 1));
  const bool fresh = !marks[index];
  marks[index] = true;
  return fresh;
}

}  // namespace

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

void Log::note(const Check& check, const Place& place, double size, double value) {
  const bool by_vertex = check.unit == Unit::vertex;
  Observation& seen = entries_[{check.stage, check.severity, check.name,
                                by_vertex ? model_.instances[place.vertex->instance].mesh : none,
                                by_vertex ? place.vertex->primitive : 0}];

  // A NaN comes of a fault that is reported for itself.
  if (seen.count == 0 || size > seen.size) {
    seen.check = &check;
    seen.place = place;
    seen.size = std::isnan(size) ? 0 : size;
  }
  seen.least_value = std::min(seen.least_value, value);
  seen.greatest_value = std::max(seen.greatest_value, value);

  if (check.unit == Unit::key ||
      mark(seen.counted, by_vertex ? place.vertex->index : static_cast<std::size_t>(place.node))) {
    ++seen.count;
  }
}

std::vector<Observation> Log::observations() const {
  std::vector<Observation> all;
  all.reserve(entries_.size());
  for (const auto& entry : entries_) {
    all.push_back(entry.second);
  }
  return all;
}

}  // namespace plumbline::rig
