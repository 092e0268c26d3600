// The description of one check of a model. catalog.hpp lists them all.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace plumbline::rig {

/// The steps of skinning, in the order that an engine takes them.
enum class Stage : std::uint8_t { inverse_binds, bones, palette, weights, blend, world, frames };

inline constexpr std::array<std::string_view, 7> stage_names{
    "inverse binds", "global bones",   "palette",           "weights",
    "blend",         "model to world", "normal and tangent"};

/// A fault fails the run. A remark is about something that glTF allows, but that may not be meant.
enum class Severity : std::uint8_t { fault, remark };

/// What a check counts, each only once however many poses show it. A joint is an entry of a skin,
/// so a node that two skins list is two joints.
enum class Counted : std::uint8_t { node, joint, key, vertex };

enum class Quantity : std::uint8_t { number, index, length, degrees, share };

/// A number that a check measures. It is unused if it has no name. The JSON result calls these
/// `figures`.
struct Metric {
  std::string_view name{};
  Quantity quantity = Quantity::number;

  /// The value that stands for no change, which a summary leaves out.
  std::optional<double> neutral{};
};

/// The page draws the model twice, to show what a fault does. This says what the two differ in.
/// Other faults of weights and bones are repaired in both.
///
/// | Damage    | With the fault                         | Without it                            |
/// |-----------|----------------------------------------|---------------------------------------|
/// | vertices  | The stored weights and position        | The usable weights, scaled to sum 1   |
/// | bones     | The stored inverse bind and transforms | Bound again at rest, or the bind pose |
/// | rotations | Quaternions not normalised             | Quaternions normalised                |
/// | rest_pose | The rest pose                          | The bind pose                         |
/// | blend     | The blend                              | The heaviest joint alone              |
enum class Damage : std::uint8_t { not_drawn, vertices, bones, rotations, rest_pose, blend };

inline constexpr std::array<std::string_view, 6> damage_names{"",          "vertices",  "bones",
                                                              "rotations", "rest_pose", "blend"};

inline constexpr std::size_t most_values = 2;

struct Check {
  /// Finding ids depend on it, so it must never change.
  std::string_view name;
  Stage stage;
  Severity severity;
  Counted counts;
  Damage damage;
  std::string_view symptom, fix;

  /// The size says which place is worst. The values only describe it.
  Metric size{};
  std::array<Metric, most_values> values{};
};

}  // namespace plumbline::rig
