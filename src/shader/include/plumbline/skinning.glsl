// Linear blend skinning that survives scaled, mirrored and collapsed bones.
#ifndef PLUMBLINE_SKINNING_GLSL
#define PLUMBLINE_SKINNING_GLSL

#include "directions.glsl"

struct PlVertex {
  vec3 position, normal, tangent, bitangent;
};

// `blend` is the sum of weight * palette[joint], and the weights need not sum to 1. `tangent.w` is
// the handedness. The frame is always orthonormal: where the blend flattens the surface to a line
// or a point, it is one of the frames that fit.
PlVertex pl_skin_vertex(vec3 position, vec3 normal, vec4 tangent, mat4 blend,
                        mat4 object_to_world) {
  PlVertex skinned;
  vec4 blended = blend * vec4(position, 1.0);
  skinned.position = (object_to_world * vec4(blended.xyz / blended.w, 1.0)).xyz;

  // The normal is perpendicular to where two directions of the surface go. That needs no inverse.
  mat3 linear = mat3(object_to_world) * mat3(blend);
  vec3 up = pl_direction(normal);
  vec3 along = pl_across(tangent.xyz, up);
  vec3 u = linear * along;
  vec3 v = linear * cross(up, along);

  // Starting from the longer one keeps the digits when the other has collapsed.
  bool is_u_longer = pl_largest(u) >= pl_largest(v);
  vec3 first = pl_direction(is_u_longer ? u : v);
  if (first == vec3(0.0)) first = along;
  vec3 facing = cross(first, pl_across(is_u_longer ? v : -u, first));

  // A mirror turns that product over, and reverses the bitangent.
  float side = dot(facing, linear * up) < 0.0 ? -1.0 : 1.0;
  skinned.normal = side * facing;
  skinned.tangent = pl_across(linear * tangent.xyz, facing);
  skinned.bitangent = cross(facing, skinned.tangent) * (tangent.w < 0.0 ? -1.0 : 1.0);
  return skinned;
}

#endif
