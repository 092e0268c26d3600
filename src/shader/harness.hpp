// Writes the compute shader that calls one bound function for each case of a batch.
#pragma once

#include "shader/binding.hpp"
#include "shader/unit.hpp"

namespace plumbline::shader {

/// The user's lines keep their numbers. The buffers are laid out as in cells.hpp.
std::string harness_text(const Binding& binding, Unit unit, Language language);

}  // namespace plumbline::shader
