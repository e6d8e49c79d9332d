// An order in which a planar graph can be drawn from top to bottom with no crossing.
#pragma once

#include <vector>

#include "absl/types/span.h"
#include "core/base/planarity.h"
#include "core/base/random.h"
#include "core/base/work_meter.h"

namespace undercroft {

// Each vertex has a row, and each edge runs down a column from one row to another.
struct Upright {
  struct Row {
    int vertex = 0;
    // Edges, from left to right. No other edge passes the row between the vertex and these.
    std::vector<int> above;
    std::vector<int> below;
  };
  // An edge's, or a vertex's own, which is to the left of those of its edges.
  struct Column {
    bool of_vertex = false;
    int index = 0;
  };

  std::vector<Row> rows;        // From the top.
  std::vector<Column> columns;  // From the left.
};

// The graph must be connected and planar, and have an edge.
Upright StandUpright(int vertices, absl::Span<const GraphEdge> edges, Random& random,
                     WorkMeter& meter);

}  // namespace undercroft
