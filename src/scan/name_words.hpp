// Splits C++ names into English words, matches those, and makes new identifiers.
#pragma once

#include <string>
#include <string_view>

#include "subjects/compiling/compile.hpp"

namespace plumbline::scan {

using subjects::Words;
using subjects::operator+;

/// In lower case: "inRayOrigin2" and "in_ray_origin_2" give in, ray, origin and 2.
Words words_of(std::string_view name);

/// `wanted` is words with spaces between. One that ends in * stands for all that start so.
bool has_any(const Words& words, std::string_view wanted);

/// Letters, digits and single underscores.
std::string identifier_from(std::string_view text);

/// `name`, or the first of name_2, name_3 and so on that `taken` lacks in any letter case. It is
/// added to `taken`.
std::string unused_name(const std::string& name, Words& taken);

}  // namespace plumbline::scan
