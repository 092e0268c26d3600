#include "shader/device/float_behaviour.hpp"

#include "check/model/errors.hpp"

namespace plumbline::shader {

Spirv compiled_float_test(const Glslang& glslang) {
  return glslang.compiled(R"(#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) readonly buffer In { vec2 cells[]; };
layout(std430, binding = 1) buffer Out { vec2 results[]; };
void main() {
  results[0].x = cells[0].x * cells[1].x;
  results[1].x = cells[2].x * cells[3].x + cells[4].x;
  float a = cells[5].x;
  results[2].x = (a + cells[6].x) - a;
})");
}

check::Device tested_device(Runners& runners, const Spirv& float_test) {
  // Each result is zero if every step is rounded by itself, but for the first, which is subnormal.
  constexpr std::array numbers{0x1p-100L, 0x1p-30L, 1 + 0x1p-13L, 1 - 0x1p-13L,
                               -1.0L,     0x1p30L,  1.0L};
  Cells input(numbers.size());
  std::ranges::transform(numbers, input.begin(), [](auto x) { return cell_of(x, Scalar::f32); });

  check::Device device = runners.device();
  try {
    const Cells results = runners.dispatch(float_test, 1, input, 3);
    device.flushes_subnormals = number_in(results[0], Scalar::f32) == 0;
    device.fuses = number_in(results[1], Scalar::f32) != 0;
    device.reorders = number_in(results[2], Scalar::f32) != 0;
  } catch (const DeviceLoss& loss) {
    throw check::RunError("cannot run shaders on " + device.name + ": " + loss.what());
  }
  return device;
}

}  // namespace plumbline::shader
