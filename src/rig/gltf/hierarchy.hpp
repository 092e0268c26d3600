// Makes a forest of the nodes' lists of children, which in a faulty file may have cycles.
#pragma once

#include "rig/model.hpp"

namespace plumbline::rig {

/// Every child must be a node. A node keeps its first parent, and each cycle loses one link.
Hierarchy hierarchy_of(const std::vector<std::vector<int>>& children);

}  // namespace plumbline::rig
