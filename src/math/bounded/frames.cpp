// The exact path of frames.hpp.

#include "math/bounded/frames.hpp"

#include "math/exact/arrays.hpp"
#include "math/exact/stages.hpp"

namespace plumbline::frames {
namespace {

struct FrameDirections {
  static constexpr int degree = 2;

  template <class Stage>
  static Frame run(Stage& stage, Vec3<double> from, Vec3<double> to, Vec3<double> side_from,
                   Vec3<double> side_to) {
    const auto aim = stage.lift(to) - stage.lift(from);
    const auto normal = cross(aim, stage.lift(side_to) - stage.lift(side_from));
    return {stage.direction(aim), stage.direction(normal)};
  }
};

}  // namespace

Triple unit_or_zero(Triple v) {
  if (is_zero(v)) {
    return v;
  }
  const auto [x, y, z] = exact::unit<double>(std::array{v.x, v.y, v.z});
  return {x, y, z};
}

Frame exact_frame(Vec3<double> from, Vec3<double> to, Vec3<double> side_from,
                  Vec3<double> side_to) {
  const Frame frame = exact::staged<FrameDirections, double>(from, to, side_from, side_to).result;
  return {unit_or_zero(frame.aim), unit_or_zero(frame.normal)};
}

}  // namespace plumbline::frames
