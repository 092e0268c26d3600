// Lets a function take a list of any length, although neither language can pass a part of a buffer.
// An array with no size becomes a handle to its case's part, and each subscript becomes a call that
// reads the buffer.
#pragma once

#include "shader/frontend/globals.hpp"

namespace plumbline::shader {

inline constexpr std::string_view list_type = "plb_List";

/// The name of the function that reads an item of this type.
std::string item_reader(ValueType type, Language language);

/// Rewrites the function's own buffer parameters and its uses of the `global` ones. It adds the
/// types of the items that it reads to `read`.
void rewrite_lists(Item& function, Buffers global, const Declarations& declarations,
                   Language language, std::set<ValueType>& read);

}  // namespace plumbline::shader
