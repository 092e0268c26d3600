// How much a finding matters: how likely a program is to meet its input, and how wrong the reply
// is. Reports rank findings by it, and give it as `harm`.
#pragma once

#include "check/judge/result.hpp"

namespace plumbline::check {

Names unit_names();

/// The least error that a player could see: a pixel in a thousand.
inline constexpr Number visible_share = 1e-3L;

/// How wrong one reply is.
struct Deviation {
  /// 0 for a fault that has no size, such as a wrong decision or a NaN.
  Number size = 0;
  Unit unit = Unit::none;

  /// Of the scene, of a radian, or of the right answer. It is 1 for a fault that has no size.
  Number share = 1;

  [[nodiscard]] bool is_visible() const { return share >= visible_share; }
};

/// Of a trial that failed.
Deviation deviation_of(const Target& target, const Trial& trial);

/// The same, but in degrees for any direction or rotation, even if mostly its length is wrong.
Deviation effect_of(const Target& target, const Trial& trial);

/// The input that it takes to see a finding.
enum class Exposure : std::uint8_t {
  everyday,         ///< Nothing about it is special.
  special,          ///< An exact coincidence, of which grids and snapped editors are full.
  near_degenerate,  ///< Close to such a coincidence.
  extreme_size,     ///< Very small, very large or very far away.
  unknown,          ///< The subject could not be asked about nearby input.
};

Names exposure_names();

/// A case that still fails when its numbers move by this share of the scene is nothing special.
inline constexpr Number everyday_clearance = 0.03L;

struct Harm {
  Exposure exposure;
  Deviation deviation;

  /// The share of its function's cases that fail so.
  Number rate;

  /// Larger is worse. It is above 1 just for a visible fault on everyday input.
  Number score;

  /// Whether plain input fails so often that the formula itself must be wrong.
  [[nodiscard]] bool is_widespread() const { return score > 1 && rate >= 0.05L; }
};

/// `judged` counts the checked cases of the finding's function.
Harm harm_of(const Finding& finding, std::uint64_t judged);

/// The checked cases of the finding's function, or 0 if it has no row.
std::uint64_t cases_judged(const Result& result, const Finding& finding);

}  // namespace plumbline::check
