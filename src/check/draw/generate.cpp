#include "check/draw/generate.hpp"

#include <algorithm>
#include <cmath>

#include "check/draw/default_regimes.hpp"
#include "check/draw/world.hpp"
#include "check/model/polygon.hpp"
#include "check/model/whole_numbers.hpp"
#include "oracle/scaling.hpp"

namespace plumbline::check {
namespace {

/// One case in this many of an exact degeneracy is in small whole numbers, where no rounding can
/// excuse a wrong decision.
constexpr int whole_share = 4;

/// The draws that a case may take to come out whole, or to fit into the world.
constexpr std::uint64_t most_draws = 16;

/// If none of those draws has simple polygons, the first regime is drawn from, up to this many in
/// all.
constexpr std::uint64_t most_polygon_draws = 256;

bool is_from_roles(const Regime& regime) { return !regime.from_code; }

/// Those that come from the code are last.
std::vector<Regime> regimes_for(const Operation& op) {
  std::vector<Regime> regimes;
  std::copy_if(op.regimes.begin(), op.regimes.end(), std::back_inserter(regimes), is_from_roles);
  if (regimes.empty()) {
    regimes = default_regimes(op.inputs);
  }
  std::remove_copy_if(op.regimes.begin(), op.regimes.end(), std::back_inserter(regimes),
                      is_from_roles);
  return regimes;
}

}  // namespace

Generator::Generator(const Operation& op, Type type, World world)
    : op_(op),
      type_(type),
      world_(world),
      regimes_(regimes_for(op)),
      bases_(
          static_cast<std::size_t>(std::count_if(regimes_.begin(), regimes_.end(), is_from_roles))),
      stresses_(stresses_for(op, type, world)) {
  for (const Regime& regime : regimes_) {
    names_.push_back(regime.name);
  }
  for (const Stress& stress : stresses_) {
    names_.push_back(stress.name);
  }
}

std::optional<Record> Generator::in_whole_numbers(const Regime& regime,
                                                  std::uint64_t stream) const {
  Draw draw(type_, world_, ~stream);
  const bool wanted = regime.reaches && &regime != &regimes_.front() && !is_integer(type_) &&
                      is_decision(op_.outputs.front()) && draw.one_in(whole_share);
  if (!wanted) {
    return std::nullopt;
  }

  // Elimination divides, and is exact only on the very smallest numbers.
  draw.use_whole_numbers(draw.pick({1, 4}));
  for (std::uint64_t tries = 0; tries < most_draws; ++tries) {
    Record in = regime.build(draw);
    if (as_small_integers(op_.inputs, in) && op_.truth(type_, in).input.id == regime.reaches->id) {
      return in;
    }
  }
  return std::nullopt;
}

Record Generator::draw(std::size_t regime, std::uint64_t seed, std::uint64_t index) const {
  const std::uint64_t name = stable_hash(op_.name) + static_cast<std::uint64_t>(type_);
  const std::uint64_t stream =
      (name + seed * 0xd1342543de82ef95) * 0xaf251af3b0f025b5 + index * 0xda942042e4dd58b5;

  // In a very narrow world, some regimes never fit.
  Record in;
  for (std::uint64_t i = 0; i < most_polygon_draws; ++i) {
    in = attempt(i < most_draws ? regime : 0, stream ^ i << 56);
    if ((i + 1 >= most_draws || rules_broken(op_, type_, world_, in) == 0) &&
        has_simple_polygons(op_.inputs, in)) {
      break;
    }
  }
  return in;
}

Record Generator::attempt(std::size_t regime, std::uint64_t stream) const {
  Draw draw(type_, world_, stream);
  const std::size_t own = regimes_.size();
  const Regime& base = regimes_[regime < own ? regime : draw.index(bases_)];
  if (base.from_code) {
    return Scene(op_.inputs, base.build(draw)).rounded(type_);
  }
  std::optional<Record> whole = regime < own ? in_whole_numbers(base, stream) : std::nullopt;
  Scene scene(op_.inputs, whole ? *whole : base.build(draw));

  // The grids stay in small integers, which are the easiest to read.
  if (!is_integer(type_) && (whole || !small_integers(scene.record())) && draw.one_in(2)) {
    scene.scale(oracle::scaled(1.0L, draw.integer(-6, 10)));
  }
  if (regime >= own) {
    stresses_[regime - own].apply(scene, draw);
  }
  if (!world_.is_full()) {
    fit_into_world(op_, type_, world_, scene);
  }

  // Scaling must not overflow by accident; infinities are the business of one regime.
  const Number lowest = lowest_of(type_);
  const Number largest = largest_of(type_);
  for (std::size_t i = 0; i < scene.record().numbers.size(); ++i) {
    if ((scene[i] < lowest || scene[i] > largest) && std::isfinite(scene[i])) {
      scene[i] = std::clamp(scene[i], lowest, largest);
    }
  }
  return std::move(scene).rounded(type_);
}

}  // namespace plumbline::check
