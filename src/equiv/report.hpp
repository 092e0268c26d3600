// The studies as people and programs read them.
#pragma once

#include "equiv/study.hpp"

namespace plumbline::equiv {

/// Notes for the result: the sets that were covered, or the ranges that were found.
std::vector<std::string> notes_on(const std::vector<Study>& studies);

/// Adds the same to the rows of the result's JSON, and to its findings their input in world units.
void add_to_json(const std::vector<Study>& studies, const check::Result& result,
                 format::Json& json);

}  // namespace plumbline::equiv
