// Wrong formulas, which only a reference can show.
#pragma once

#include "vectors.hpp"

namespace pairs {

/// The mean of the corners is not the center of mass. Neither the sum nor the divisor has weights.
inline Vec2 balance_point_fragile(const Path& outline) {
  Vec2 sum{0, 0};
  for (const Vec2 corner : outline) {
    sum = sum + corner;  // blame balance_point: formula
  }
  return sum / float(outline.size());  // blame balance_point: formula
}

inline Vec2 balance_point_sound(const Path& outline) {
  const DVec2 first = widened(outline.front());
  DVec2 moment{0, 0};
  double mass = 0;
  for (std::size_t i = 2; i < outline.size(); ++i) {
    const DVec2 u = widened(outline[i - 1]) - first;
    const DVec2 v = widened(outline[i]) - first;
    moment = moment + (u + v) * cross(u, v);
    mass += cross(u, v);
  }
  return narrowed(first + moment / (3 * mass));
}

inline Vec2 balance_point_reference(const Path& outline) {
  Vec2 moment{0, 0};
  float mass = 0;
  Vec2 last = outline.back();
  for (const Vec2 next : outline) {
    moment = moment + (last + next) * cross(last, next);
    mass += cross(last, next);
    last = next;
  }
  return moment / (3 * mass);
}

/// A normal, after its model is stretched along y. It must shrink where the model grows.
inline Vec3 stretched_normal_fragile(Vec3 n, float stretch) {
  const Vec3 moved{n.x, n.y * stretch, n.z};  // blame stretched_normal: formula
  return normalized(moved);
}

inline Vec3 stretched_normal_sound(Vec3 n, float stretch) {
  const Vec3 moved{n.x * stretch, n.y, n.z * stretch};
  return normalized(moved);
}

/// The volume of a truncated cone, whose mean section is not the mean of its ends.
inline double bucket_fragile(double bottom, double top, double height) {
  const double section = pi * (bottom * bottom + top * top) / 2;  // blame bucket: formula
  return section * height;
}

inline double bucket_sound(double bottom, double top, double height) {
  const double middle = (bottom + top) / 2;
  const double section = pi * (bottom * bottom + 4 * middle * middle + top * top) / 6;
  return section * height;
}

/// It is right only for a normal of unit length.
inline Vec3 bounce_fragile(Vec3 velocity, Vec3 normal) {
  const float approach = dot(velocity, normal) / norm(normal);
  return velocity - normal * (2 * approach);  // blame bounce: formula
}

inline Vec3 bounce_sound(Vec3 velocity, Vec3 normal) {
  const float approach = dot(velocity, normal) / dot(normal, normal);
  return velocity - normal * (2 * approach);
}

inline void bind_formulas(plumbline::Bindings& mine) {
  for (const auto& [name, f] : PAIR(balance_point)) {
    mine.check(name, f, polygon("outline")).reference(balance_point_reference);
  }
  for (const auto& [name, f] : PAIR(stretched_normal)) {
    mine.check(name, f, unit("n"), number("stretch", 0.25, 4)).reference([](Vec3 n, float stretch) {
      return normalized(Vec3{n.x, n.y / stretch, n.z});
    });
  }
  for (const auto& [name, f] : PAIR(bucket)) {
    mine.check(name, f, length("bottom"), length("top"), length("height"))
        .reference([](double bottom, double top, double height) {
          return pi * height * (bottom * bottom + bottom * top + top * top) / 3;
        });
  }
  for (const auto& [name, f] : PAIR(bounce)) {
    mine.check(name, f, offset("velocity"), direction("normal")).reference([](Vec3 v, Vec3 normal) {
      const Vec3 n = normalized(normal);
      return v - n * (2 * dot(v, n));
    });
  }
}

}  // namespace pairs
