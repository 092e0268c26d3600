// The functions of shader_subject.cpp, for shader.py.
#include <plumbline/quaternions.glsl>

float plumbline_orient_2d(vec2 a, vec2 b, vec2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

vec4 plumbline_quat_multiply(vec4 a, vec4 b) {
  return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

vec4 plumbline_transform_3d(mat4 matrix, vec4 v) { return matrix * v; }

vec4 plumbline_quat_slerp(vec4 a, vec4 b, float t) {
#ifdef BUILT_INS
  if (dot(a, b) < 0.0) b = -b;
  if (dot(a, b) > 0.9995) return normalize(mix(a, b, t));
  float arc = acos(dot(a, b));
  return (a * sin((1.0 - t) * arc) + b * sin(t * arc)) / sin(arc);
#else
  return pl_quat_slerp(a, b, t);
#endif
}

vec3 plumbline_skin_vertex(vec3 position, vec3 normal, vec4 tangent, int joints[], float weights[],
                           mat4 palette[], mat4 object_to_world) {
  vec4 sum = vec4(0.0);
  for (int i = 0; i < joints.length(); ++i) sum += weights[i] * (palette[joints[i]] * vec4(position, 1.0));
  return (object_to_world * vec4(sum.xyz, 1.0)).xyz;
}
