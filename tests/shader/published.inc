// The formulas of src/subjects/textbook, faults included, in what GLSL and HLSL have in common.

float2 perp(float2 v) { return float2(-v.y, v.x); }
float det(float3 a, float3 b, float3 c) { return dot(a, cross(b, c)); }

// The result is (d, e, f), where s = d / f and t = e / f.
float3 antonio(float2 p1, float2 p2, float2 q1, float2 q2) {
  float2 a = q2 - q1;
  float2 b = p2 - p1;
  float2 c = p1 - q1;
  return float3(dot(c, perp(a)), dot(c, perp(b)), dot(a, perp(b)));
}
bool rejects(float x, float f) { return f > 0 ? x < 0 || x > f : x > 0 || x < f; }
bool meets(float3 x) { return x.z != 0 && !rejects(x.x, x.z) && !rejects(x.y, x.z); }

float plumbline_orient_2d(float2 a, float2 b, float2 c) { return dot(c - a, perp(b - a)); }
float plumbline_orient_3d(float3 a, float3 b, float3 c, float3 d) { return det(b - a, c - a, d - a); }
bool plumbline_segment_test_2d(float2 p1, float2 p2, float2 q1, float2 q2) {
  return meets(antonio(p1, p2, q1, q2));
}

struct Crossing { int kind; float s, t; float2 point_; };

Crossing plumbline_line_intersect_points_2d(float2 p1, float2 p2, float2 q1, float2 q2) {
  float3 terms = antonio(p1, p2, q1, q2);
  Crossing c;
  c.kind = terms.z == 0 ? PLUMBLINE_COINCIDENT : PLUMBLINE_POINT;
  c.s = terms.x / terms.z;
  c.t = terms.y / terms.z;
  c.point_ = p1 + c.s * (p2 - p1);
  return c;
}

Crossing plumbline_segment_intersect_2d(float2 p1, float2 p2, float2 q1, float2 q2) {
  Crossing c = plumbline_line_intersect_points_2d(p1, p2, q1, q2);
  c.kind = meets(antonio(p1, p2, q1, q2)) ? PLUMBLINE_POINT : PLUMBLINE_NONE;
  return c;
}

Crossing plumbline_line_intersect_2d(float2 o1, float2 d1, float2 o2, float2 d2) {
  Crossing c;
  c.kind = dot(d1, perp(d2)) == 0 ? PLUMBLINE_PARALLEL : PLUMBLINE_POINT;
  c.s = dot(o2 - o1, perp(d2)) / dot(d1, perp(d2));
  c.t = dot(o1 - o2, perp(d1)) / dot(d2, perp(d1));
  c.point_ = o1 + c.s * d1;
  return c;
}

Crossing plumbline_ray_intersect_2d(float2 o1, float2 d1, float2 o2, float2 d2, float s_max,
                                    int s_max_count, float t_max, int t_max_count) {
  Crossing c = plumbline_line_intersect_2d(o1, d1, o2, d2);
  bool within = c.s >= 0 && (s_max_count == 0 || c.s <= s_max) &&
                c.t >= 0 && (t_max_count == 0 || c.t <= t_max);
  c.kind = c.kind == PLUMBLINE_POINT && within ? PLUMBLINE_POINT : PLUMBLINE_NONE;
  return c;
}

struct Closest { int kind; float s, t; float3 point1, point2; float distance_; };

Closest closest(float3 o1, float3 d1, float3 o2, float3 d2, bool clamped) {
  float3 normal = cross(d1, d2);
  Closest c;
  c.s = det(o2 - o1, d2, normal) / dot(normal, normal);
  c.t = det(o2 - o1, d1, normal) / dot(normal, normal);
  c.kind = dot(o2 - o1, normal) == 0 ? PLUMBLINE_INTERSECTING : PLUMBLINE_SKEW;
  if (clamped) {
    c.s = c.s < 0 ? 0 : c.s > 1 ? 1 : c.s;
    c.t = c.t < 0 ? 0 : c.t > 1 ? 1 : c.t;
    c.kind = PLUMBLINE_OK;
  }
  if (normal.x == 0 && normal.y == 0 && normal.z == 0) {
    c.kind = PLUMBLINE_PARALLEL;
    plumbline_kind_only();
  }
  c.point1 = o1 + c.s * d1;
  c.point2 = o2 + c.t * d2;
  c.distance_ = length(c.point2 - c.point1);
  return c;
}
Closest plumbline_line_closest_3d(float3 o1, float3 d1, float3 o2, float3 d2) {
  return closest(o1, d1, o2, d2, false);
}
Closest plumbline_segment_closest_3d(float3 p1, float3 p2, float3 q1, float3 q2) {
  return closest(p1, p2 - p1, q1, q2 - q1, true);
}

float3 point_on(float4 plane) { return -plane.w * plane.xyz; }
bool plumbline_plane_point(float4 plane, out float3 point_) { point_ = point_on(plane); return true; }

bool plumbline_three_planes_points(float3 n[3], float3 p[3], out float3 point_) {
  float volume = det(n[0], n[1], n[2]);
  point_ = (dot(p[0], n[0]) * cross(n[1], n[2]) + dot(p[1], n[1]) * cross(n[2], n[0]) +
            dot(p[2], n[2]) * cross(n[0], n[1])) / volume;
  return volume != 0;
}

bool corner_of(float4 a, float4 b, float4 c, out float3 corner) {
  float3 normals[3] = {a.xyz, b.xyz, c.xyz};
  float3 points[3] = {point_on(a), point_on(b), point_on(c)};
  return plumbline_three_planes_points(normals, points, corner);
}
bool plumbline_three_planes(float4 planes[3], out float3 point_) {
  return corner_of(planes[0], planes[1], planes[2], point_);
}

bool plumbline_quat_from_axis_angle(float3 axis, float angle, out float4 q) {
  float sine = sin(angle / 2);
  bool about_y = axis.x == 0 && axis.y > 0 && axis.z == 0;
  q = float4(about_y ? 0 : sine, about_y ? sine : 0, 0, cos(angle / 2));
  return true;
}

float3x3 plumbline_affine_compose_2d(float2 translation, float2 scale, float angle) {
  return FROM_ROWS(float3(scale.x * cos(angle), -scale.y * sin(angle), translation.x),
                   float3(scale.x * sin(angle), scale.y * cos(angle), translation.y),
                   float3(0, 0, 1));
}

float3 plumbline_transform_2d(float3x3 m, float3 v) { return MUL(m, v); }

float2 plumbline_perspective_divide_2d(float3 v, float min_w, int min_w_count, out int kind) {
  kind = abs(v.z) < (min_w_count == 0 ? 1e-6 : min_w) ? PLUMBLINE_AT_INFINITY : PLUMBLINE_POINT;
  return v.xy / v.z;
}

void plumbline_bezier_cubic(float p0[], float p1[], float p2[], float p3[], float t,
                            out float point_[3], out int point_count) {
  float u = 1 - t;
  for (point_count = 0; point_count < p0.length(); ++point_count) {
    int i = point_count;
    point_[i] = u * u * u * p0[i] + 3 * (u * u) * t * p1[i] + 3 * u * (t * t) * p2[i] +
                t * t * t * p3[i];
  }
}

void plumbline_skin_palette(float4x4 locals[], int parents[], float4x4 inverse_binds[],
                            out float4x4 palette[16], out int palette_count) {
  palette_count = locals.length();
  int count = min(palette_count, 16);
  for (int i = 0; i < count; ++i) palette[i] = ZERO4X4;
  for (int j = 0; j < count; ++j) {
    if (parents[j] < 0) palette[j] = locals[j];
    else palette[j] = MUL(palette[min(parents[j], 15)], locals[j]);
  }
  for (int k = 0; k < count; ++k) palette[k] = MUL(palette[k], inverse_binds[k]);
}

void plumbline_skin_vertex(inout float3 position, inout float3 normal, float4 bind_tangent,
                           int joints[], float weights[], float4x4 palette[],
                           float4x4 object_to_world, out float3 tangent, out float3 bitangent) {
  float4 model = float4(0, 0, 0, 0);
  float3x3 blended = LINEAR(ZERO4X4);
  for (int i = 0; i < joints.length(); ++i) {
    model += weights[i] * MUL(palette[joints[i]], float4(position, 1));
    blended += weights[i] * LINEAR(palette[joints[i]]);
  }
  position = MUL(object_to_world, model).xyz;

  float3x3 m = MUL(LINEAR(object_to_world), blended);
  float3 x = float3(AT(m, 0, 0), AT(m, 0, 1), AT(m, 0, 2));
  float3 y = float3(AT(m, 1, 0), AT(m, 1, 1), AT(m, 1, 2));
  float3 z = float3(AT(m, 2, 0), AT(m, 2, 1), AT(m, 2, 2));
  float volume = det(x, y, z);
  normal = normalize(float3(dot(cross(y, z) / volume, normal), dot(cross(z, x) / volume, normal),
                            dot(cross(x, y) / volume, normal)));

  float3 candidate = MUL(m, bind_tangent.xyz);
  tangent = normalize(candidate - normal * dot(normal, candidate));
  bitangent = cross(normal, tangent) * bind_tangent.w;
}

// A plane's own corners are not tested against it.
bool is_cut_off(float3 corner, float4 planes[26], int count, int i, int j, int k) {
  for (int other = 0; other < count; ++other) {
    bool is_own = other == i || other == j || other == k;
    if (!is_own && !(dot(planes[other].xyz, corner) + planes[other].w <= 0)) return true;
  }
  return false;
}

void plumbline_polytope_corners(float4 planes[26], int planes_count, out float3 corners[96],
                                out int corners_count) {
  corners_count = 0;
  for (int i = 0; i < planes_count; ++i) {
    for (int j = 0; j < i; ++j) {
      for (int k = 0; k < j; ++k) {
        float3 p;
        if (!corner_of(planes[i], planes[j], planes[k], p)) continue;
        if (any(isnan(p))) continue;
        if (is_cut_off(p, planes, planes_count, i, j, k)) continue;

        bool is_known = false;
        for (int n = 0; n < min(corners_count, 96); ++n) {
          is_known = is_known || (corners[n].x == p.x && corners[n].y == p.y && corners[n].z == p.z);
        }
        if (!is_known) corners[min(corners_count++, 95)] = p;
      }
    }
  }
}

void plumbline_kdop_corners(float low[], float high[], out float3 corners[96],
                            out int corners_count) {
  const float3 directions[13] = {
      float3(1, 0, 0), float3(0, 1, 0), float3(0, 0, 1), float3(1, 1, 1), float3(1, 1, -1),
      float3(1, -1, 1), float3(1, -1, -1), float3(1, 1, 0), float3(1, -1, 0), float3(1, 0, 1),
      float3(1, 0, -1), float3(0, 1, 1), float3(0, 1, -1)};
  float4 planes[26];
  int slabs = min(low.length(), 13);
  for (int i = 0; i < slabs; ++i) {
    float3 d = directions[slabs == 9 && i >= 3 ? i + 4 : i];
    planes[2 * i] = float4(d, -high[i]) / length(d);
    planes[2 * i + 1] = float4(-d, low[i]) / length(d);
  }
  plumbline_polytope_corners(planes, 2 * slabs, corners, corners_count);
}

// In space. The listing has no tolerance and no kind, and always makes every pass.
void plumbline_fabrik(inout float3 joints[32], inout int joints_count, float3 root, int root_count,
                      float lengths[], float3 target, int passes, float tolerance, bool closed_form,
                      int closed_form_count, out float error, out int iterations) {
  if (root_count != 0) joints[joints_count++] = root;
  float bones[32];
  int count = max(lengths.length(), joints_count - 1);
  if (count >= 32) { plumbline_decline(); return; }
  for (int i = 0; i < count; ++i) {
    bones[i] = i < lengths.length() ? lengths[i] : length(joints[i + 1] - joints[i]);
  }
  float3 start = joints[0];
  for (; joints_count <= count; ++joints_count) {
    joints[joints_count] = joints[joints_count - 1] + normalize(target - start) * bones[joints_count - 1];
  }

  for (iterations = 0; iterations < passes; ++iterations) {
    joints[count] = target;
    for (int j = count - 1; j >= 0; --j) {
      joints[j] = joints[j + 1] + normalize(joints[j] - joints[j + 1]) * bones[j];
    }
    joints[0] = start;
    for (int k = 0; k < count; ++k) {
      joints[k + 1] = joints[k] + normalize(joints[k + 1] - joints[k]) * bones[k];
    }
  }
  error = length(joints[count] - target);
}
