// The narrowest gap between the shapes of a case, on which a hit or a miss turns.
#pragma once

#include "report/html/camera.hpp"

namespace plumbline::report::html {

/// The least of the scene's approaches, as the camera sees them. Empty if it has none.
std::optional<Gap> narrowest_gap(const Scene& scene, Camera camera);

/// Such as "q1 is 0.16 from segment p".
std::string gap_text(const Gap& gap);

}  // namespace plumbline::report::html
