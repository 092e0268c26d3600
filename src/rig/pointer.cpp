#include "rig/pointer.hpp"

#include <algorithm>
#include <charconv>

namespace plumbline::rig {
namespace {

/// An array index as RFC 6901 writes it, with no sign and no leading zero. Else `none`.
int array_index(std::string_view token) {
  int index = none;
  std::from_chars(token.data(), token.data() + token.size(), index);
  return index >= 0 && std::to_string(index) == token ? index : none;
}

}  // namespace

std::optional<Property> node_property(std::string_view pointer) {
  constexpr std::string_view nodes = "/nodes/";
  constexpr std::string_view one_weight = "weights/";
  const std::size_t slash = pointer.find('/', nodes.size());
  if (!pointer.starts_with(nodes) || slash == std::string_view::npos) {
    return std::nullopt;
  }

  const int node = array_index(pointer.substr(nodes.size(), slash - nodes.size()));
  const std::string_view rest = pointer.substr(slash + 1);
  const auto* path = std::find(path_names.begin(), path_names.end(), rest);
  if (node != none && path != path_names.end()) {
    return Property{node, static_cast<Path>(path - path_names.begin())};
  }

  const int target =
      rest.starts_with(one_weight) ? array_index(rest.substr(one_weight.size())) : none;
  if (node != none && target != none) {
    return Property{node, Path::weights, target};
  }
  return std::nullopt;
}

}  // namespace plumbline::rig
