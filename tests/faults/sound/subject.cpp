// The usual good algorithms, in plain float and double. `stable` must find nothing in them.
//
// Some published forms have true findings, so these differ from them:
//
//   watertight ray test   loses digits of t on a sliver; here its edge functions use fma
//   closest segments      the normal equations fail when nearly parallel; here no angle is squared
//   monotone chain        a turn about the oldest point can lose an edge; here about the middle one
//   incircle, insphere    cofactors cancel for three close points; here Bareiss's elimination
//   crossing test         leaks between neighbours; here each edge's ends are put in order of y
//   three_planes_points   unscaled rows cost the small ones their digits; here they are scaled
//
// Build it without contraction. With fused multiply-add, a * b - b * a is no longer zero, so the
// plain orientation test fails for equal points, and the published watertight test leaks.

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
