"""From a user's files to functions that run: types, lists, real stages, and the messages for slips."""

import json
import sys
import unittest

from shaders import SOUND, ShaderTest
from tool import ROOT

sys.path.insert(0, str(ROOT / "tests/docs"))
import hero

SKIN_STAGE = """#version 310 es
#pragma once
precision mediump float;
layout(location = 0) in highp vec3 a_position;
layout(location = 1) in highp vec4 a_joints, a_weights;
layout(set = 0, binding = 0) uniform Scene { highp mat4 model; highp vec3 wind; } scene;
layout(std430, binding = 1) readonly buffer Skin { highp mat4 bones[]; } skin;
layout(binding = 2) uniform sampler2D albedo;
out gl_PerVertex { vec4 gl_Position; };
float for_fragments(vec2 uv) { if (dFdx(uv.x) > 1.0) discard; return texture(albedo, uv).r; }
void main() {
  highp mat4 blend = mat4(0.0);
  for (int i = 0; i < 4; ++i) blend += a_weights[i] * skin.bones[int(a_joints[i])];
  gl_Position = scene.model * blend * vec4(a_position + scene.wind, 1.0);
}
"""

SKIN_BINDING = """#include "skin.vert"
#include "skin.vert"
vec3 plumbline_skin_vertex(highp vec3 p, highp vec3 n, highp vec4 t, vec4 joints, highp vec4 weights,
                           mat4 palette[], highp mat4 world) {
  a_position = p; a_joints = joints; a_weights = weights; skin.bones = palette; scene.model = world;
  main();
  return gl_Position.xyz;
}
"""

HLSL_SKIN = """
typedef float4 Weights;
static const int most = 12;
cbuffer Object : register(b0) { float4x4 model : packoffset(c0); };
StructuredBuffer<float4x4> bones : register(t0);
Texture2D<float4> albedo : register(t1);
float4 shade(float2 uv : TEXCOORD0) : SV_Target { return ddx(albedo.Load(int3(uv, 0))); }
float3 plumbline_skin_vertex(float3 p, float3 n, float4 t, uint joints[most], float weights[most],
                             StructuredBuffer<float4x4> palette, float4x4 world) {
  bones = palette; model = world;
  float4 sum = 0;
  [unroll] for (int i = 0; i < most; ++i) sum += weights[i] * mul(bones[joints[i]], float4(p, 1));
  return mul(model, float4(sum.xyz, 1)).xyz;
}
"""

OWN = """#include <cmath>
#include <plumbline/sdk.hpp>
using namespace plumbline::roles;
struct Point { float x, y; };
PLUMBLINE_SUBJECT(own) {
  own.check("gap", [](Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }, point("a"), point("b"));
}
"""

MULTIPLY = """
VEC plumbline_quat_multiply(VEC a, VEC b) {
  return VEC(a.w * b.xyz + b.w * a.xyz + a.yzx * b.zxy - a.zxy * b.yzx,
             a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);
}
"""


class Binding(ShaderTest):
    def test_floats_doubles_and_integers_in_both_languages(self):
        for name, single, double, whole in (("mine.glsl", "vec4", "dvec4", "ivec2"),
                                            ("mine.hlsl", "float4", "double4", "int2")):
            text = MULTIPLY.replace("VEC", single) + MULTIPLY.replace("VEC", double) + (
                f"int plumbline_orient_2d({whole} a, {whole} b, {whole} c) {{"
                "  b -= a; c -= a; return b.x * c.y - b.y * c.x; }")
            result = self.shader(1, text, name=name)
            self.assert_all_judged(result, 3)
            self.assertEqual({(row["type"], row["failed"] > 0) for row in result["results"]},
                             {("f32", False), ("f64", False), ("i32", True)})

    def test_a_matrix_acts_on_column_vectors(self):
        case = {"op": "transform_2d", "type": "f32", "in": {"matrix": [[1, 2, 3], [4, 5, 6], [7, 8, 9]], "v": [1, 0, 0]}}
        for name, text in (("m.glsl", "vec3 plumbline_transform_2d(mat3 m, vec3 v) { return m * v; }"),
                           ("m.hlsl", "float3 plumbline_transform_2d(float3x3 m, float3 v) { return mul(m, v); }")):
            reply = self.tool(0, "eval", self.write(name, text), stdin=json.dumps(case)).stdout
            self.assertEqual(json.loads(reply)["out"]["v"], [1, 4, 7])

    def test_a_whole_vertex_stage_as_windows_saves_it(self):
        self.write("stages/skin.vert", b"\xef\xbb\xbf// \xe9t\xe9\r\n" + SKIN_STAGE.replace("\n", "\r\n").encode())
        result = self.shader(0, SKIN_BINDING, "--include", "stages", name="my skin.glsl")
        self.assertGreater(result["results"][0]["passed"], 150)
        self.assertRegex(" ".join(result["not_tested"]), r"my skin skin_vertex f32 declined \d+ cases: .*room for only 4")

    def test_hlsl_with_its_buffers(self):
        self.assert_all_judged(self.shader(0, HLSL_SKIN, name="mine.hlsl"), 1)

    def test_large_arrays_are_copied_whole_and_start_at_zero(self):
        text = """uniform Skin { vec3 wind; mat4 bones[100]; vec4 spare[2][40]; } skin;
                  bool is_affine(mat4 all[100], int i) { return all[i][3][3] == 1.0; }
                  vec3 plumbline_skin_vertex(vec3 p, vec3 n, vec4 t, int joints[12], float weights[12],
                                             mat4 palette[100], mat4 world) {
                    skin.bones = palette;
                    vec4 sum = skin.spare[1][joints[0]];
                    for (int i = 0; i < 12; ++i) {
                      bool counts = weights[i] > 0.0 && is_affine(skin.bones, joints[i]);
                      if (counts) sum += weights[i] * (skin.bones[joints[i]] * vec4(p + skin.wind, 1.0));
                    }
                    return (world * vec4(sum.xyz, 1.0)).xyz;
                  }"""
        self.assert_all_judged(self.shader(0, text), 1)

    def test_rig_puts_a_models_vertices_to_a_shader(self):
        self.write("hero.glb", hero.glb())
        result = json.loads(self.tool(1, "rig", "hero.glb", SOUND, "--json", "-").stdout)
        self.assertEqual({finding["subject"] for finding in result["findings"]}, {"model"})
        self.assertGreater(result["results"][0]["passed"], 0)

    def test_an_operation_of_the_users_own(self):
        text = """float plumbline_gap(vec2 a, vec2 b) { return distance(a, b); }
                  float plumbline_gap_expanded(vec2 a, vec2 b) {
                    return sqrt(abs(dot(a, a) - 2.0 * dot(a, b) + dot(b, b))); }"""
        self.assertIn("--exact-from", self.refusal(text))
        result = self.shader(1, text, "--exact-from", self.write("own.cpp", OWN))
        self.assertEqual({finding["function"] for finding in result["findings"]}, {"expanded"})
        self.assert_replays(result["findings"][0])

    def test_comments_end_where_the_compiler_ends_them(self):
        text = """#define SQUARE(x) /* one
                    two */ ((x) * (x))
                  float plume_of(float x) { return x; }
                  vec3 plumbline_normalize_3d(vec3 v) {
                    // C:\\shaders\\
                    v = -v;
                    return v / sqrt(SQUARE(v.x) + SQUARE(v.y) + SQUARE(v.z));
                  }"""
        self.assert_all_judged(self.shader(0, text, cases=50), 1)
        self.assertIn("mine.glsl:7: ", self.refusal(text.replace("v.z", "w.z")))

    def test_macros_and_conventions(self):
        text = """#include <plumbline/rays.glsl>
                  #if DECLARED
                  #pragma plumbline(ray_box_3d, inside_exit)
                  #endif
                  bool plumbline_ray_box_3d(vec3 o, vec3 d, vec3 low, vec3 high, out float t_enter) {
                    float t_exit;
                    bool hit = pl_ray_box_3d(o, d, low, high, t_enter, t_exit);
                    if (all(greaterThanEqual(o, low)) && all(lessThanEqual(o, high)) && t_enter == 0.0) t_enter = t_exit;
                    return hit;
                  }"""
        options = ("--regime", "random,from_inside")
        finding, = self.shader(1, text, *options, "--define", "DECLARED=0")["findings"]
        self.assertIn("inside_exit", finding["symptom"])
        self.assertEqual(self.shader(0, text, *options, "--define", "DECLARED")["results"][0]["conventions"], ["inside_exit"])


class Messages(ShaderTest):
    def test_a_compile_error_is_at_the_users_line(self):
        for name, vector in (("mine.glsl", "vec3"), ("mine.hlsl", "float3")):
            self.write("engine.h", f"/* one\n two */\n#if 0\n#include \"absent.h\"\n#endif\n"
                                   f"{vector} unit({vector} v) {{\n  return v / lenght;\n}}\n")
            binding = f'#include "engine.h"\n{vector} plumbline_normalize_3d({vector} v) {{ return unit(v); }}\n'
            self.assertRegex(self.refusal(binding, name=name), r"^plumbline: engine.h:7: .*lenght")

    def test_each_slip_names_its_line_and_its_cause(self):
        for text, message in (
                ('#include "absent.glsl"', "2: cannot find absent.glsl"),
                ("vec4 plumbline_quat_slurp(vec4 a) { return a; }", "2: .*the nearest is quat_slerp"),
                ("vec4 plumbline_quat_slerp(vec4 a, vec4 b) { return a; }", "2: .*takes 2 inputs.*a, b, t"),
                ("vec4 plumbline_quat_slerp(vec3 a, vec4 b, float t) { return b; }", "2: .*a, which is 4 numbers"),
                ("vec4 plumbline_quat_slerp(vec4 a, vec4 b, double t) { return b; }", "2: .*all float"),
                ("void plumbline_normalize_3d(vec3 v, out vec3 unit) {}", "2: .*unit is no output.*kind, v"),
                ("void plumbline_normalize_3d(vec3 v) {}", "2: .*none of the outputs"),
                ("vec3 plumbline_normalize_3d(vec3 v) { return v; }\n" * 2, "3: .*bound twice"),
                ("const int n = 1\nvec3 plumbline_normalize_3d(vec3 v) { return v; }", "3: .*syntax error"),
                ("vec3 plumbline_normalize_3d(vec3 v) {\nreturn (v; }", "3: .*syntax error"),
                ("uniform sampler2D s;\nvec3 plumbline_normalize_3d(vec3 v) { return texture(s, v.xy).xyz; }", "2: .*texture"),
                ("#pragma plumbline(normalize_3d, one_sided)\nvec3 plumbline_normalize_3d(vec3 v) { return v; }", "2: .*convention"),
                *((f"vec3 {prefix}normalize_3d(vec3 v) {{ return v; }}\nvec2 plumbline_normalize_2d(vec2 v) {{ return v; }}",
                   "2: .*must start with plumbline_") for prefix in ("plumbine_", "plubmline_", "Plumbline_", "plumbline")),
                ("float f(float x) { return x; }", " it binds no operation")):
            with self.subTest(text):
                self.assertRegex(self.refusal("#version 450\n" + text + "\n"), "^plumbline: mine.glsl:" + message)

    def test_what_does_not_go_with_a_shader(self):
        self.assertIn("UTF-16", self.tool(2, "audit", self.write("wide.glsl", "void f();".encode("utf-16"))).stderr)
        self.assertIn("absent.glsl", self.tool(2, "audit", "absent.glsl").stderr)
        self.assertIn("needs a .glsl", self.tool(2, "audit", "textbook", "--device", "lavapipe").stderr)
        self.assertIn("the shader", self.tool(2, "fuzz", SOUND).stderr)


if __name__ == "__main__":
    unittest.main()
