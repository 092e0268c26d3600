// Functions in each form that a scan must reach, leave out or recognise. A line that a finding must
// name says "fault".
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string>

namespace game {

template <class T>
struct Vector {
  T x, y, z;

  [[nodiscard]] T dot(const Vector& other) const { return x * other.x + y * other.y + z * other.z; }
  [[nodiscard]] T length() const { return std::sqrt(dot(*this)); }
  [[nodiscard]] Vector operator*(T factor) const { return {x * factor, y * factor, z * factor}; }
  [[nodiscard]] Vector operator-(const Vector& b) const { return {x - b.x, y - b.y, z - b.z}; }
  [[nodiscard]] Vector normalized() const { return *this * (1 / length()); }
  static Vector between(const Vector& a, const Vector& b, T t) { return a - (a - b) * t; }
};
using Vec3 = Vector<float>;

inline Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline float triple(Vec3 a, Vec3 b, Vec3 c) { return cross(a, b).dot(c); }
inline float ratio(float a, float b) { return a / b; }

template <class V>
float angle_between(const V& a, const V& b) {
  return std::acos(std::clamp(a.dot(b) / (a.length() * b.length()), -1.0F, 1.0F));  // fault
}

/// Its fault is the same line.
inline float double_angle(Vec3 a, Vec3 b) { return 2 * angle_between(a, b); }

inline float sound_angle(Vec3 a, Vec3 b) { return std::atan2(cross(a, b).length(), a.dot(b)); }
inline float sound_sine(Vec3 a, Vec3 b) { return cross(a.normalized(), b.normalized()).length(); }

/// Nothing but its behaviour says that `k` has unit length.
inline Vec3 mirrored(Vec3 v, Vec3 k) { return v - k * (2 * v.dot(k)); }

/// Its names do not say that `e` is a length, and `f` a fraction.
inline Vec3 shrunk(Vec3 a, Vec3 b, float e, float f) {
  return (a - b).length() == 0 ? a : a - (a - b).normalized() * (e * f * (1 - f));
}

inline Vec3 closest_on_segment(Vec3 p, Vec3 a, Vec3 b) {
  const float squared = (b - a).dot(b - a);
  if (squared < 1e-4F) {  // fault
    return a;
  }
  return Vec3::between(a, b, std::clamp((p - a).dot(b - a) / squared, 0.0F, 1.0F));
}

/// The three numbers are padded, and private.
class alignas(16) Simd3 {
 public:
  explicit Simd3(float all) : lanes_{all, all, all, 0} {}
  [[nodiscard]] float length() const {
    const Lanes squares = lanes_ * lanes_;
    return std::sqrt(squares[0] + squares[1] + squares[2]);
  }

 private:
  using Lanes = float __attribute__((vector_size(16)));
  Lanes lanes_;
};

/// Its constructor leaves the fourth number unset, and its comparison reads that too.
struct Padded3 {
  Padded3() {}
  float v[4];
  bool operator==(const Padded3& b) const { return std::equal(v, v + 4, b.v); }
};

// Arrays and pointers, as C has them.
inline void add_arrays(float a[3], float b[3], float sum[3]) {
  for (int i = 0; i < 3; ++i) {
    sum[i] = a[i] + b[i];
  }
}
inline void halve(float* v) {
  v[0] /= 2;
  v[1] /= 2;
}
inline bool coincide(const float* a, const float* b) {
  return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}
inline float perimeter(const Vec3* corners, int count) {
  float sum = 0;
  for (int i = 0; i < count; ++i) {
    sum += (corners[i] - corners[(i + 1) % count]).length();
  }
  return sum;
}

inline float height_of(const float* xyz, int npts) {
  float top = xyz[3 * (npts - 1) + 1];
  for (int i = 0; i < npts; ++i) {
    top = std::max(top, xyz[3 * i + 1]);
  }
  return top;
}
inline float strided(const float* v, int step) { return v[0] * v[step]; }

struct Box {
  Vec3 min, max;
  [[nodiscard]] float width() const { return std::sqrt((max.x - min.x) * (max.y - min.y)); }
};

/// The sum is there to round.
inline float fraction_of(float t) { return t - ((t + 12582912.0F) - 12582912.0F); }

inline Vec3 divided(Vec3 a, Vec3 b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }

inline double in_double(double radius, double angle) { return radius * std::sin(angle); }

struct Point {
  float x, y;
};

inline float shoelace(Point a, Point b, Point c) {
  return (a.x * b.y - b.x * a.y + b.x * c.y - c.x * b.y + c.x * a.y - a.x * c.y) / 2;  // fault
}

inline Vec3 any_perpendicular(Vec3 normal) { return cross(normal, {0, 1, 0}).normalized(); }

/// No epsilon is used.
inline bool beyond_near_plane(float depth, float limit) { return depth * 2 > limit; }

// These agree with a built-in operation on easy cases, and are something else.
inline bool cross_properly(Point p, Point q, Point r, Point s) {
  const auto side = [](Point a, Point b, Point c) {
    return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
  };
  return side(p, q, r) * side(p, q, s) < 0 && side(r, s, p) * side(r, s, q) < 0;
}
inline bool line_meets_sphere(Vec3 origin, Vec3 direction, Vec3 center, float radius) {
  return cross(center - origin, direction).length() <= radius;
}

// Built-in operations, under other conventions.
struct Quaternion {
  float w, x, y, z;
};

inline Quaternion turn_of(float degrees, Vec3 axis) {
  const double half = degrees * (std::acos(-1.0) / 360);
  const Vec3 v = axis * static_cast<float>(std::sin(half));
  return {static_cast<float>(std::cos(half)), v.x, v.y, v.z};
}

inline Quaternion from_rotation_vector(Vec3 v) {
  const float angle = v.length();
  const Vec3 part = v * (std::sin(angle / 2) / angle);  // fault
  return {std::cos(angle / 2), part.x, part.y, part.z};
}

/// Its name is all that makes it a product: the last term has the wrong sign.
inline Quaternion quat_multiply(Quaternion a, Quaternion b) {
  return {
      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
      a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x - a.z * b.w};
}

struct Ray {
  Vec3 direction, origin;
};

inline std::optional<float> pick(float radius, Vec3 center, const Ray& ray) {
  const Vec3 m = ray.origin - center;
  const float b = m.dot(ray.direction);
  const float discriminant = b * b - (m.dot(m) - radius * radius);  // fault
  const float t = -b - std::sqrt(std::max(discriminant, 0.0F));
  return discriminant < 0 || t < 0 ? std::nullopt : std::optional(t);
}

// Refusals, which are no findings.
inline float checked_root(float x) {
  assert(x >= 0);
  return std::sqrt(x * 4);
}
inline float strict_root(float x) {
  if (x < 0) {
    throw std::domain_error("negative");
  }
  return std::sqrt(x);
}

// Left out.
inline bool same(float a, float b, float tolerance) { return std::fabs(a - b) < tolerance; }
inline float x_of(Vec3 v) { return v.x; }
inline float named(const std::string& name, float x) { return x * static_cast<float>(name.size()); }
inline float noisy(float x) { return x * static_cast<float>(std::rand()); }
inline float counted(float x) {
  static int calls = 0;
  return x * static_cast<float>(++calls);
}
inline float crashing(float x) {
  float* volatile nowhere = nullptr;
  return x * *nowhere;
}
inline float never_valid(float x) {
  assert(x > 100);
  return x * x;
}
float elsewhere(float x);

struct Trace {
  ~Trace() { std::fclose(std::fopen("scan_did_io", "w")); }
};
inline float traced(float x) {
  const Trace trace;
  return x * x;
}

inline float (*hook)(float) = traced;
inline float hooked(float x) { return hook(x) * x; }

inline float hidden(float x) {
#ifndef PLUMBLINE_EXACT_BUILD
  std::fclose(std::fopen("scan_did_io", "w"));
#endif
  return x * x;
}

// A global is no obstacle to those who only read it.
inline float units = 2;
inline float set_units(float x) { return units = x * x; }
inline float in_units(float x) { return x * units; }

}  // namespace game

inline float scan(float x) { return x + x; }
