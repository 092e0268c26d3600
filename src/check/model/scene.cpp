#include "check/model/scene.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "oracle/scaling.hpp"

namespace plumbline::check {

Number factor_to(Number size, int exponent) {
  return size == 0 || !std::isfinite(size) ? 1
                                           : oracle::scaled(1.0L, exponent - 1 - std::ilogb(size));
}

Scene::Scene(std::span<const Field> fields, Record in)
    : fields_(fields), in_(std::move(in)), groups_(groups_of(fields, in_)) {}

Record Scene::rounded(Type type) const& { return Scene(*this).rounded(type); }

Record Scene::rounded(Type type) && {
  for (const Group& group : groups_) {
    for (const std::uint32_t member : group.members) {
      in_.numbers[member] = round_to(type, in_.numbers[member]);
    }
  }
  return std::move(in_);
}

Number Scene::extent() const {
  Number extent = 0;
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    const Number size = is_spatial(groups_[i].quantity) ? largest(groups_[i]) : 0;
    const Number normals = groups_[i].quantity == Quantity::offset ? largest(groups_[i - 1]) : 1;
    extent = std::max(extent, normals == 0 ? size : size / normals);
  }
  return extent;
}

Number Scene::smallest_feature() const {
  // Neighbours in the field list are the ends of a segment or a bone.
  std::vector<Number> features;
  const Group* previous = nullptr;
  for (const Group& group : groups_) {
    if (group.quantity == Quantity::length) {
      features.push_back(largest(group));
    } else if (group.quantity == Quantity::position) {
      Number distance = 0;
      const std::size_t shared_axes =
          previous == nullptr ? 0 : std::min(group.members.size(), previous->members.size());
      for (std::size_t i = 0; i < shared_axes; ++i) {
        const Number step = in_.numbers[group.members[i]] - in_.numbers[previous->members[i]];
        distance = std::max(distance, std::fabs(step));
      }
      features.push_back(distance);
      previous = &group;
    }
  }

  const Number widest = features.empty() ? 0 : *std::max_element(features.begin(), features.end());
  Number smallest = widest == 0 ? extent() : widest;
  for (const Number feature : features) {
    smallest = feature > widest / 256 ? std::min(smallest, feature) : smallest;
  }
  return smallest;
}

void Scene::scale(Number factor) {
  for (const Group& group : groups_) {
    if (is_spatial(group.quantity) || group.quantity == Quantity::direction) {
      scale(group, factor);
    } else if (group.quantity == Quantity::inverse_length) {
      scale(group, 1 / factor);
    }
  }
}

void Scene::scale(const Group& group, Number factor) {
  for (const std::uint32_t member : group.members) {
    in_.numbers[member] *= factor;
  }
}

void Scene::resize(const Group& group, Number factor) {
  for (const Group& other : groups_) {
    if (&other == &group || (other.field == group.field && other.quantity == Quantity::offset)) {
      scale(other, factor);
    }
  }
}

void Scene::translate(const std::array<Number, 3>& offset) {
  std::vector<Number>& numbers = in_.numbers;
  for (const Group& group : groups_) {
    const bool translation =
        group.quantity == Quantity::length && fields_[group.field].role == Role::transform;
    for (std::size_t i = 0; i < group.members.size(); ++i) {
      const std::uint32_t at = group.members[i];
      if (group.quantity == Quantity::position || translation) {
        numbers[at] += offset[i];
      } else if (group.quantity == Quantity::offset) {
        numbers[at] -=
            numbers[at - 3] * offset[0] + numbers[at - 2] * offset[1] + numbers[at - 1] * offset[2];
      }
    }
  }
}

}  // namespace plumbline::check
