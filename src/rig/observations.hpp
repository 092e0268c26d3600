// Gathers what the checks see, in memory that does not grow with the number of poses.
#pragma once

#include <limits>
#include <map>
#include <tuple>

#include "rig/checks.hpp"
#include "rig/pose.hpp"

namespace plumbline::rig {

struct VertexPlace {
  int instance;
  std::size_t primitive, index;
};

struct Place {
  Moment moment{};
  int node = none;
  std::optional<VertexPlace> vertex{};

  /// Set where the matter is one skin's alone.
  int skin = none;
};

/// Such as: mesh 0 "Body" primitive 0 vertex 7, node 3 "Elbow", animation 1 "Walk" at 0.5 s
std::string describe(const Model& model, const Place& place);

/// All that one check saw: on one primitive if it counts vertices, and else in the whole model.
struct Observation {
  const Check* check = nullptr;
  std::uint64_t count = 0;

  /// Of the worst example.
  Place place;
  double size = 0;

  double least_value = std::numeric_limits<double>::infinity();
  double greatest_value = -std::numeric_limits<double>::infinity();

  /// The vertices or nodes that make up the count.
  std::vector<bool> counted;
};

class Log {
 public:
  explicit Log(const Model& model) : model_(model) {}

  void note(const Check& check, const Place& place, double size = 0, double value = 0);

  /// By stage, with faults before remarks.
  [[nodiscard]] std::vector<Observation> observations() const;

 private:
  const Model& model_;
  std::map<std::tuple<Stage, Severity, std::string_view, int, std::size_t>, Observation> entries_;
};

}  // namespace plumbline::rig
