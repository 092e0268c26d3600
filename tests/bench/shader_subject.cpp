// The functions of shader_subject.glsl, for shader.py.

#include <cmath>
#include <plumbline/operators.hpp>
#include <plumbline/sdk.hpp>

using namespace plumbline;

namespace {

Quat<float> slerp(const ops::SlerpIn<float>& in) {
  const Vec4<float> a{in.a.x, in.a.y, in.a.z, in.a.w};
  Vec4<float> b{in.b.x, in.b.y, in.b.z, in.b.w};
  b = dot(a, b) < 0 ? -b : b;

  const float arc = 2 * std::atan2(length(a - b), length(a + b));
  const Vec4<float> q = arc < 1e-4F
                            ? a * (1 - in.t) + b * in.t
                            : normalize(a * std::sin((1 - in.t) * arc) + b * std::sin(in.t * arc));
  return {q.x, q.y, q.z, q.w};
}

ops::SkinVertexOut<float> skin(const ops::SkinVertexIn<float>& in) {
  const Vec4<float> bind{in.position.x, in.position.y, in.position.z, 1};
  Vec4<float> sum{};
  for (std::size_t i = 0; i < in.joints.size(); ++i) {
    sum += in.weights[i] * (in.palette[in.joints[i]] * bind);
  }
  const Vec4<float> world = in.object_to_world * Vec4<float>{sum.x, sum.y, sum.z, 1};
  return {std::nullopt, Vec3<float>{world.x, world.y, world.z}};
}

}  // namespace

PLUMBLINE_SUBJECT(plain) {
  plain.bind<ops::Orient2d, float>([](auto in) {
    return (in.b.x - in.a.x) * (in.c.y - in.a.y) - (in.b.y - in.a.y) * (in.c.x - in.a.x);
  });
  plain.bind<ops::QuatMultiply, float>([](auto in) { return in.a * in.b; });
  plain.bind<ops::Transform3d, float>([](auto in) { return in.matrix * in.v; });
  plain.bind<ops::QuatSlerp, float>(slerp);
  plain.bind<ops::SkinVertex, float>(skin);
}
