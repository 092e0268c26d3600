// Plumbline's math library.
//
// Guarantees, as each function names them:
// - Rounded: for all finite input the kind is exact and every number is the exact answer rounded to
//   nearest, ties to even. A zero is +0.
// - Bounded: the error is within the named constant of <plumbline/bounds.hpp>.
//
// A function with a `kind` gives `invalid` for input that is not finite, `out_of_range` where a
// result would round to infinity, and never a NaN. One without is plain arithmetic and follows the
// IEEE rules, but a predicate says 0 or false for input that is not finite. Nothing throws on
// numbers or keeps state, and only polytope_corners and kdop_corners allocate.
//
// Rounded results have the same bits on every compiler and processor. Bounded ones may differ in
// their last bits. Angles are in radians, and types.hpp has the other conventions.
//
// A call needs up to 384 KB of stack. That fits a thread on macOS (512 KB) or Windows (1 MB), but
// not a small fibre. The most is for skinning doubles in exact integers.
//
// The thread must round to nearest, which float_state() checks. It may flush subnormals to zero
// (FTZ, DAZ), as linking with -ffast-math makes it do. The guarantees then hold for all input that
// has no subnormal, with these changes:
// - A number that would be subnormal may come back as zero. For a bounded number, that is one whose
//   true value is subnormal or within its bound of being so.
// - quat_multiply, quat_rotate, transform_2d and transform_3d are inline, and run in the caller's
//   mode. Add 17 times the least normal number to their bounds. Their batch calls need no addition.
// A subnormal input then has no guarantee: the processor reads it as zero in only some steps.
//
// A single call on ordinary input does not read or change that mode. Some calls near the ends of
// the range turn flushing off, and back on before they return. The batch calls, fabrik,
// skin_palette and the functions of polytope.hpp always do, which costs some tens of nanoseconds.
#pragma once

#include <plumbline/animation.hpp>
#include <plumbline/batch.hpp>
#include <plumbline/bounds.hpp>
#include <plumbline/closest.hpp>
#include <plumbline/collision.hpp>
#include <plumbline/directions.hpp>
#include <plumbline/float_state.hpp>
#include <plumbline/geometry_2d.hpp>
#include <plumbline/geometry_3d.hpp>
#include <plumbline/joints.hpp>
#include <plumbline/operators.hpp>
#include <plumbline/polygons.hpp>
#include <plumbline/polytope.hpp>
#include <plumbline/quadrics.hpp>
#include <plumbline/quaternion.hpp>
#include <plumbline/rays.hpp>
#include <plumbline/skinning.hpp>
#include <plumbline/transform.hpp>
#include <plumbline/types.hpp>
