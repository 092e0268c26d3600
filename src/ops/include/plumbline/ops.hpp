// Every operation's input and output structs. Their `fields` methods are private. C++17.
#pragma once

// Bindings written for the first release may count on <cstring> and <limits>.
#include <cstring>
#include <limits>
#include <plumbline/ops/animation.hpp>
#include <plumbline/ops/closest.hpp>
#include <plumbline/ops/collision.hpp>
#include <plumbline/ops/directions.hpp>
#include <plumbline/ops/geometry_2d.hpp>
#include <plumbline/ops/geometry_3d.hpp>
#include <plumbline/ops/joints.hpp>
#include <plumbline/ops/polygons.hpp>
#include <plumbline/ops/quadrics.hpp>
#include <plumbline/ops/quaternion.hpp>
#include <plumbline/ops/rays.hpp>
#include <plumbline/ops/skinning.hpp>
#include <plumbline/ops/transform.hpp>
