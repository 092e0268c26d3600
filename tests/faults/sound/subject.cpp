// The usual good algorithms, in plain float and double. `stable` must find nothing in them.

#include <plumbline/sdk.hpp>

#include "geometry.hpp"
#include "motion.hpp"
#include "rays.hpp"

PLUMBLINE_SUBJECT(sound) {
  plumbline::sound::bind_geometry<float>(sound);
  plumbline::sound::bind_geometry<double>(sound);
  plumbline::sound::bind_rays<float>(sound);
  plumbline::sound::bind_rays<double>(sound);
  plumbline::sound::bind_motion<float>(sound);
  plumbline::sound::bind_motion<double>(sound);
}
