// Boxes and routes for a brief, and what it costs that they are not better.
#pragma once

#include <cstdint>
#include <vector>

#include "core/base/polyline.h"
#include "core/layout/drawn/brief.h"
#include "core/layout/drawn/stand.h"
#include "core/layout/sites.h"

namespace undercroft {

// It is always valid but for its size: boxes keep their distance, routes are level and upright runs
// from port to port, and no corridor touches another, or a box but with its end rows.
struct Drawing {
  std::vector<Stand> rooms;
  std::vector<Polyline> routes;
};

Rect HullOf(const Brief& brief, const Drawing& drawing);
void Shift(Point by, Drawing& drawing);

// `door` is set only where the link must be one.
Candidate CandidateOf(const Brief& brief, const Drawing& drawing, int link);
bool MayBeDoor(const Polyline& route);
bool BreaksTurnRule(const Brief& brief, const Polyline& route);
int TilesAlong(const Polyline& route);

// The price of a tile of a short link is the unit of the others.
inline constexpr int kTileCost = 4;
inline constexpr int kBendCost = 5 * kTileCost;
inline constexpr int kExtentCost = 3 * kTileCost;  // A row or column of the map.
// What makes a drawing useless costs far more than what makes it ugly.
inline constexpr int kFailureCost = 150 * kTileCost;
inline constexpr int kOverflowCost = 20 * kTileCost;  // A row or column too many.

// For each tile between a link and the middle of a wall this long: small rooms show it most.
constexpr int OffAxisCost(int wall) { return 1 + 8 / wall; }
int OffAxisCost(const Rect& box, Side side, Point at);

// 0 for a straight link that is as short as it may be. It grows with the square of the length, so
// that two links of middling length are better than one long one.
int RunCost(const LinkBrief& link, int tiles, int bends);
int LinkCost(const Brief& brief, const Drawing& drawing, int link);
// For a box that is not of the size that was rolled.
int SizeCost(const RoomBrief& room, const Stand& stand);
// kFailureCost where the role does not fit with the room's links.
int MisfitCost(const Brief& brief, const Drawing& drawing, int room);

int64_t TotalCost(const Brief& brief, const Drawing& drawing);

}  // namespace undercroft
