// The published formulas, taken literally and faults included: Real-Time Rendering, 4th edition,
// sections 22.15 and 22.16, and a course's listings for transforms and animation. They are what an
// audit demonstrates on. Do not fix them.
#pragma once

#include "subjects/in_process.hpp"

namespace plumbline::subjects::published {

void bind_geometry(InProcess& subject);
void bind_transforms(InProcess& subject);
void bind_animation(InProcess& subject);
void bind_skinning(InProcess& subject);

}  // namespace plumbline::subjects::published
