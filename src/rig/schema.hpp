// Checks the type of each member of a glTF file's JSON that skinning needs.
#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace plumbline::rig {

/// Throws InputError, with the place in the JSON.
nlohmann::json checked_json(std::string_view text);

}  // namespace plumbline::rig
