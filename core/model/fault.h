// One way in which a dungeon breaks its promises.
#pragma once

#include <string>

namespace undercroft {

struct Fault {
  // "form", "tiles", "graph", "gates", "path", "solvable", "entities", "clusters", "rules",
  // "run" or "digest".
  std::string guarantee;
  std::string message;  // What and where, such as "vaults_apart: count is 2 in quadrant 1".
};

}  // namespace undercroft
