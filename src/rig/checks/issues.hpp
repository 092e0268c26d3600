// An issue is a fault or a remark of the model, with the places where it occurs. IssueLog gathers
// them from the checks, in memory that does not grow with the number of poses.
#pragma once

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>

#include "rig/checks/check.hpp"
#include "rig/posing/pose.hpp"

namespace plumbline::rig {

struct VertexPlace {
  int instance;
  std::size_t primitive, index;
};

/// Where in the model, and in which pose.
struct Place {
  Moment moment{};
  int node = none;
  std::optional<VertexPlace> vertex{};

  /// Set only if the issue concerns one skin.
  int skin = none;

  /// The node's place among the joints of that skin.
  int joint = none;
};

/// Such as: node 3 "Elbow"
std::string label(std::string_view noun, int index, const std::string& name);

/// Such as: mesh 0 "Body" primitive 0 vertex 7, node 3 "Elbow", animation 1 "Walk" at 0.5 s
std::string describe(const Model& model, const Place& place);

/// The most places that an issue keeps, however many it counts.
inline constexpr std::size_t most_listed = 1000;

using MetricValues = std::array<double, most_values>;

/// One vertex, node, joint or key that a check counts, in the pose where it is worst.
struct AffectedPlace {
  Place place;
  double size;
  MetricValues values;
};

/// It is empty until it has a number other than NaN.
struct Range {
  double least = std::numeric_limits<double>::infinity();
  double greatest = -std::numeric_limits<double>::infinity();

  void add(double x) {
    least = std::min(least, x);
    greatest = std::max(greatest, x);
  }

  [[nodiscard]] bool empty() const { return least > greatest; }
};

/// All that one check saw: on one primitive if it counts vertices, and else in the whole model.
struct Issue {
  const Check* check = nullptr;
  std::uint64_t count = 0;

  /// The worst place, and the check's `size` metric there.
  Place place;
  double size = 0;

  std::array<Range, most_values> values;

  /// The vertices or nodes that make up the count.
  std::vector<bool> counted;

  /// The worst `most_listed`, from the worst down. Equals are in the order that they were seen.
  std::vector<AffectedPlace> affected;

  [[nodiscard]] bool counts(std::size_t index) const {
    return index < counted.size() && counted[index];
  }
};

/// Keeps the worst `most_listed` of many things, each of which may be offered many times.
class WorstList {
 public:
  void offer(std::uint64_t identity, const AffectedPlace& affected);

  [[nodiscard]] std::vector<AffectedPlace> in_order() const;

 private:
  /// Minus the size, and then the number of the offer.
  using Rank = std::pair<double, std::uint64_t>;

  std::map<Rank, std::pair<std::uint64_t, AffectedPlace>> kept_;
  std::map<std::uint64_t, Rank> ranks_;
  std::uint64_t offers_ = 0;
};

class IssueLog {
 public:
  explicit IssueLog(const Model& model) : model_(model) {}

  void note(const Check& check, const Place& place, double size = 0, MetricValues values = {});

  /// By stage, with faults before remarks.
  [[nodiscard]] std::vector<Issue> issues() const;

 private:
  struct Entry {
    Issue issue;
    WorstList worst;
  };

  const Model& model_;
  std::map<std::tuple<Stage, Severity, std::string_view, int, std::size_t>, Entry> entries_;
};

}  // namespace plumbline::rig
