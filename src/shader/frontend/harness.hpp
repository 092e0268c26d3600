// Writes the compute shader that calls one bound function for each case of a batch.
#pragma once

#include "shader/frontend/binding.hpp"
#include "shader/frontend/excerpt.hpp"

namespace plumbline::shader {

/// The user's lines keep their numbers. The buffers are laid out as in buffer_layout.hpp.
std::string harness_text(const Binding& binding, Excerpt excerpt, Language language);

}  // namespace plumbline::shader
