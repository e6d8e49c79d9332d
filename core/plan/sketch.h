// The `landmarks` pass of a whole flow. A layout must be given every room, with its role. So the
// planner first runs with no map, under the rules that need none: it rolls the stretches, gives
// them roles, and adds the side rooms and loops that the recipe and its rules ask for.
//
// Screens are all alike and have free ones round them, so there a sketch is the bare flow.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/base/random.h"
#include "core/layout/drawn_graph.h"
#include "core/layout/room_counts.h"
#include "core/plan/budget.h"
#include "core/plan/leeway.h"
#include "core/plan/skeleton.h"

namespace undercroft {

struct Sketch {
  Skeleton skeleton;
  DrawnGraph graph;          // The same rooms and links.
  std::vector<Point> cells;  // On screens, by room.
  RoomCounts counts;
  ClusterKindId kind;  // In the clusters layout, a flow is one cluster, of this kind.
};

// By weight, from `path.flow`. Every attempt at a seed takes the same.
FlowId ChooseFlow(const Recipe& recipe, const Seed& seed);

// Those of `path.flow` that the seed may choose from. On screens, a flow that finds no way from a
// set entry, as from a corner, leaves the choice to the others. ABORTED if none is left.
absl::StatusOr<std::vector<FlowChoice>> FlowsFromEntry(const Recipe& recipe, const Seed& seed,
                                                       WorkMeter& meter);

// INVALID_ARGUMENT only where it is certain that the drawing breaks a rule, or has too few places
// for the locks.
absl::StatusOr<Sketch> SketchFlow(const Recipe& recipe, FlowId flow, const Tactics& tactics,
                                  Random random, Budget& budget, const Landscape& landscape = {});

}  // namespace undercroft
