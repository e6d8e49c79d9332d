// A drawing of work in progress, for tools that show how a dungeon is made.
#pragma once

#include <string>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/polyline.h"

namespace undercroft {

struct Snapshot {
  struct Box {
    Rect rect;
    std::string kind;   // "site", "cluster", "path" or "branch".
    std::string label;  // A role or a cluster kind, where it has one.
  };
  struct Line {
    Polyline points;
    std::string kind;  // "candidate", "tree", "path", "locked", "secret", "loop", "drop" or "open".
  };

  std::string name;  // A pass, or a stage of one: "scatter", "relaxation", "triangulation", "tree".
  int width = 0;
  int height = 0;
  std::vector<Box> boxes;
  std::vector<Line> lines;
  std::string tiles;  // Glyphs in row order; empty before there are any.
};

}  // namespace undercroft
