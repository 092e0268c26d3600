// The part of Mustache that the page's templates use. No library for it is packaged by both Debian
// and conda-forge.
//
//     {{name}}  {{.}}            a member, or the current item, as text
//     {{{name}}}                 a member, as markup
//     {{#name}} ... {{/name}}    once for each item of a list; else once, unless empty or false
//     {{^name}} ... {{/name}}    only where that would give nothing
//     {{>name}}                  the template in that member
//
// A name is looked up in the innermost section first, and then outwards.
#pragma once

#include <string>
#include <string_view>

#include "format/json.hpp"

namespace plumbline::report::html {

/// Turns a value into markup that shows it. Within a tag, that markup must have no tags.
using Escape = std::string (*)(const format::Json& value, bool within_tag);

/// A section may not hold another of its own name.
std::string fill_template(std::string_view page, const format::Json& data, Escape text);

}  // namespace plumbline::report::html
