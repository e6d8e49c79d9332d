// Puts a graph on the lattice, with every link between neighbouring cells.
#pragma once

#include <bitset>
#include <cstdint>
#include <functional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/base/geometry.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"

namespace undercroft {

// A set of sides has bit i for kSides[i]. This has a bit for each such set.
using SideSets = std::bitset<1U << kSides.size()>;

struct CellRoom {
  absl::InlinedVector<int, 4> neighbours;
  SideSets sides = SideSets().set();  // Those on which it may have links.
};

struct CellSearch {
  std::vector<Point> cells;  // By room. Empty if none were found.
  bool exhausted = false;    // Every way was tried, so there are none.
  int hardest = 0;           // The room at which the search that came farthest was stuck.
  int64_t tries = 0;         // Cells that were tried.
};

// A room that is to have the cell 0, 0, and the cells that the others may then have.
struct CellAnchor {
  int room = 0;
  std::function<bool(Point)> allows;
};

// The graph must be connected. The cells span at most `most` columns and rows, anywhere on the
// plane. It gives up after about `most_tries`, or when `meter` is cancelled.
CellSearch SearchCells(const std::vector<CellRoom>& rooms, Point most, int64_t most_tries,
                       Random& random, WorkMeter& meter, const CellAnchor* anchor = nullptr);

}  // namespace undercroft
