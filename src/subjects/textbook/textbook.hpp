// The published formulas, taken literally and faults included: Real-Time Rendering, 4th edition,
// sections 22.15 and 22.16, and a course's listings for transforms and animation. They are what an
// audit demonstrates on. Do not fix them.
#pragma once

#ifdef PLUMBLINE_EXACT_BUILD
#include "subjects/exact_build_bindings.hpp"
#else
#include "subjects/in_process.hpp"
#endif

namespace plumbline::subjects::published {

template <class T>
int sign(T x) {
  return static_cast<int>(x > 0) - static_cast<int>(x < 0);
}

/// The terms of Antonio's test of two segments, whose parameters are s = d / f and t = e / f.
template <class T>
struct Antonio {
  [[nodiscard]] bool hit() const {
    const auto rejects = [this](T x) { return f > 0 ? x < 0 || x > f : x > 0 || x < f; };
    return f != 0 && !rejects(d) && !rejects(e);
  }

  T d, e, f;
};

void bind_geometry(InProcess& subject);
void bind_integers(InProcess& subject);
void bind_transforms(InProcess& subject);
void bind_animation(InProcess& subject);
void bind_skinning(InProcess& subject);

}  // namespace plumbline::subjects::published
