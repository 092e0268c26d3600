// Sound functions of about 50 operations each, checked as a user would check theirs.

#include <algorithm>
#include <cmath>
#include <optional>
#include <plumbline/sdk.hpp>

namespace {

struct V {
  float x, y, z;
};

struct Turn {
  float x, y, z, w;
};

V operator+(V a, V b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
V operator-(V a, V b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
V operator*(V a, float s) { return {a.x * s, a.y * s, a.z * s}; }
float dot(V a, V b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
V cross(V a, V b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
V mix(V a, V b, float t) { return a + (b - a) * t; }

/// 54 operations, and no branch.
V curve(V a, V b, V c, V d, float t) {
  const V middle = mix(b, c, t);
  return mix(mix(mix(a, b, t), middle, t), mix(middle, mix(c, d, t), t), t);
}

/// 45 operations, on an input that the exact run must first make unit.
V swing(V p, V pivot, Turn q, V shift, float scale) {
  const V arm = (p - pivot) * scale;
  const V axis{q.x, q.y, q.z};
  const V twice = cross(axis, arm) * 2;
  return pivot + shift + arm + twice * q.w + cross(axis, twice) * 1;
}

/// 45 operations and 4 comparisons, so that the learned checks have several paths to try.
V push_from_capsule(V p, V a, V b, float radius) {
  const V axis = b - a;
  const float square = dot(axis, axis);
  const float along = square == 0 ? 0 : std::clamp(dot(p - a, axis) / square, 0.0F, 1.0F);
  const V away = p - mix(a, b, along);
  const float distance = std::sqrt(dot(away, away));
  const float depth = std::max(radius - distance, 0.0F);
  return p + away * (depth / (distance + radius + depth));
}

}  // namespace

PLUMBLINE_SUBJECT(own) {
  using namespace plumbline::roles;
  own.check("curve", curve, point("a"), point("b"), point("c"), point("d"), parameter("t"));
  own.check("swing", swing, point("p"), point("pivot"), rotation("q"), offset("shift"),
            number("scale", 0.5, 2));
  own.check("push", push_from_capsule, point("p"), point("a"), point("b"), length("radius"))
      .without("special_nan");
}
