// Turns a shader's uniforms, attributes, buffers and varyings into plain global variables. So each
// case has its own, and a binding can set and read them.
#pragma once

#include <map>
#include <set>

#include "shader/frontend/signature.hpp"

namespace plumbline::shader {

/// The element type of each buffer, by its name.
using Buffers = std::map<std::string, ValueType>;

/// Whether the declaration is of something that the pipeline would provide or receive.
bool is_interface(const Item& item, Language language);

/// The names by which code can refer to such a declaration.
std::set<std::string> names_in_interface(const Item& item);

/// Adds the buffers in it to `buffers`. Throws RunError for a texture.
Tokens as_plain_globals(const Item& item, const Source& source, const Declarations& declarations,
                        Buffers& buffers);

}  // namespace plumbline::shader
