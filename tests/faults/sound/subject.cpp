// The usual good algorithms, in plain float and double. `stable` must find nothing in them.

#include <plumbline/sdk.hpp>

#include "closest.hpp"
#include "collision.hpp"
#include "directions.hpp"
#include "geometry.hpp"
#include "motion.hpp"
#include "polygons.hpp"
#include "quadrics.hpp"
#include "rays.hpp"
#include "regions.hpp"

PLUMBLINE_SUBJECT(sound) {
  plumbline::sound::bind_geometry<float>(sound);
  plumbline::sound::bind_geometry<double>(sound);
  plumbline::sound::bind_rays<float>(sound);
  plumbline::sound::bind_rays<double>(sound);
  plumbline::sound::bind_motion<float>(sound);
  plumbline::sound::bind_motion<double>(sound);
  plumbline::sound::bind_collision<float>(sound);
  plumbline::sound::bind_collision<double>(sound);
  plumbline::sound::bind_polygons<float>(sound);
  plumbline::sound::bind_polygons<double>(sound);
  plumbline::sound::bind_closest<float>(sound);
  plumbline::sound::bind_closest<double>(sound);
  plumbline::sound::bind_directions<float>(sound);
  plumbline::sound::bind_directions<double>(sound);
  plumbline::sound::bind_quadrics<float>(sound);
  plumbline::sound::bind_quadrics<double>(sound);
  plumbline::sound::bind_regions<float>(sound);
  plumbline::sound::bind_regions<double>(sound);
}
