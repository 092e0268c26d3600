// Checks the type of each member of a glTF file's JSON that skinning needs.
#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace plumbline::rig {

/// Whether it is a whole number from 0 to INT_MAX. glTF lets 3 be written as 3.0 or 0.3e1.
bool is_index(const nlohmann::json& value);

/// Throws InputError, with the place in the JSON.
nlohmann::json checked_json(std::string_view text);

}  // namespace plumbline::rig
