// Binds the GLSL that comes with the tool. `plumbline audit sound.glsl` finds nothing.
#include <plumbline/quaternions.glsl>
#include <plumbline/rays.glsl>
#include <plumbline/skinning.glsl>

vec4 plumbline_quat_from_axis_angle(vec3 axis, float angle) {
  return pl_quat_from_axis_angle(axis, angle);
}
vec4 plumbline_quat_slerp(vec4 a, vec4 b, float t) { return pl_quat_slerp(a, b, t); }
vec4 plumbline_quat_between(vec3 a, vec3 b) { return pl_quat_between(a, b); }

bool plumbline_ray_triangle_3d(vec3 o, vec3 d, vec3 a, vec3 b, vec3 c,
                               out float t, out float u, out float v) {
  return pl_ray_triangle_3d(o, d, a, b, c, t, u, v);
}
bool plumbline_ray_box_3d(vec3 o, vec3 d, vec3 low, vec3 high, out float t_enter, out float t_exit) {
  return pl_ray_box_3d(o, d, low, high, t_enter, t_exit);
}
bool plumbline_ray_sphere_3d(vec3 o, vec3 d, vec3 center, float radius, out float t) {
  return pl_ray_sphere_3d(o, d, center, radius, t);
}

PlVertex plumbline_skin_vertex(vec3 position, vec3 normal, vec4 tangent, int joints[],
                               float weights[], mat4 palette[], mat4 object_to_world) {
  mat4 blend = mat4(0.0);
  for (int i = 0; i < joints.length(); ++i) blend += weights[i] * palette[joints[i]];
  return pl_skin_vertex(position, normal, tangent, blend, object_to_world);
}
