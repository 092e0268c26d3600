// Quaternions, matrices and composed transforms must turn alike.
#pragma once

#include "properties/rotations/rotations.hpp"

namespace plumbline::properties {

Holds quaternion_survives_matrix(const ops::RotationIn<Number>& in,
                                 const ops::RotationMatrixOut<Number>& out, Caller& caller);

/// Where the matrix is a rotation, to rounding.
Holds matrix_survives_quaternion(const ops::RotationMatrixIn<Number>& in,
                                 const ops::QuatOut<Number>& out, Caller& caller);

Holds matrix_turns_like_quaternion(const ops::RotationIn<Number>& in,
                                   const ops::RotationMatrixOut<Number>& out, Caller& caller);

/// Where `b` has unit length: multiplies by it again and again, renormalising each time.
Holds chain_stays_unit(const ops::ProductIn<Number>& in, const ops::ProductOut<Number>& out,
                       Caller& caller);

/// The matrix moves a point as scaling, then quat_rotate, then translating does.
Holds composes_in_order(const ops::Compose3dIn<Number>& in, const ops::Transform3dOut<Number>& out,
                        Caller& caller);

}  // namespace plumbline::properties
