#include "core/recipe/prefab.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "core/base/walk.h"

namespace undercroft {
namespace {

using Drawing = std::vector<std::string>;

bool IsGroundGlyph(char glyph) {
  return tile::IsGround(glyph) || glyph == kFocusGlyph || MarkerOf(glyph);
}

bool IsInsideGlyph(char glyph) {
  return IsGroundGlyph(glyph) || glyph == tile::kRock || glyph == tile::kPillar ||
         glyph == tile::kChasm;
}

Rect InsideOf(const Drawing& rows) { return {1, 1, Count(rows.front()) - 2, Count(rows) - 2}; }

DrawingFault FaultAt(Point at, absl::string_view message) {
  return {at.y, absl::StrCat("row ", at.y + 1, ", column ", at.x + 1, ": ", message)};
}

std::vector<Point> TilesWhere(const Drawing& rows, bool (*wanted)(char)) {
  std::vector<Point> tiles;
  for (int y = 0; y < Count(rows); ++y) {
    for (int x = 0; x < Count(rows[y]); ++x) {
      if (wanted(rows[y][x])) tiles.push_back({x, y});
    }
  }
  return tiles;
}

std::vector<Point> SocketsOf(const Drawing& rows) {
  return TilesWhere(rows, [](char glyph) { return glyph == kSocketGlyph; });
}

// The side of the outer wall that a tile is on, unless it is a corner or inside.
std::optional<Side> WallOf(Point at, const Rect& inside) {
  if (inside.Contains(at)) return std::nullopt;
  for (const Side side : kSides) {
    if (inside.Contains(at - Outward(side))) return side;
  }
  return std::nullopt;
}

std::optional<DrawingFault> CheckGlyphs(const Drawing& rows) {
  const std::vector<Point> unknown =
      TilesWhere(rows, [](char glyph) { return !IsInsideGlyph(glyph) && glyph != kSocketGlyph; });
  if (!unknown.empty()) {
    const Point at = unknown.front();
    return FaultAt(at,
                   absl::StrCat("unknown glyph \"", absl::CHexEscape(rows[at.y].substr(at.x, 1)),
                                "\"; draw with # . O ~ : + @ and the markers e h p k q *"));
  }
  const std::vector<Point> foci = TilesWhere(rows, [](char glyph) { return glyph == kFocusGlyph; });
  if (foci.size() > 1) return FaultAt(foci[1], "a second @; a room has one focus");
  return std::nullopt;
}

std::optional<DrawingFault> CheckSize(const Drawing& rows) {
  for (int y = 1; y < Count(rows); ++y) {
    if (rows[y].size() == rows[0].size()) continue;
    return DrawingFault{y, absl::StrCat("row ", y + 1, " is ", rows[y].size(),
                                        " tiles wide, but the first is ", rows[0].size())};
  }
  const Bounds sides = {kMinRoomSide + 2, kMaxPrefabSide + 2};
  const int width = rows.empty() ? 0 : Count(rows[0]);
  if (sides.Contains(width) && sides.Contains(Count(rows))) return std::nullopt;
  return DrawingFault{0, absl::StrCat("the drawing is ", width, " x ", rows.size(),
                                      " tiles; with its walls it must be ", sides.min, " to ",
                                      sides.max, " each way")};
}

std::optional<DrawingFault> CheckWalls(const Drawing& rows) {
  const Rect inside = InsideOf(rows);
  for (const Point at : TilesWhere(rows, [](char glyph) { return glyph != tile::kRock; })) {
    if (rows[at.y][at.x] != kSocketGlyph) {
      if (!inside.Contains(at)) return FaultAt(at, "the outer wall is open; it takes only # and +");
      continue;
    }
    const std::optional<Side> wall = WallOf(at, inside);
    if (!wall) return FaultAt(at, "a socket (+) belongs in the outer wall, away from its corners");
    const Point facing = at - Outward(*wall);
    if (!IsGroundGlyph(rows[facing.y][facing.x])) {
      return FaultAt(at, "this socket (+) does not open onto floor or water");
    }
  }
  if (!SocketsOf(rows).empty()) return std::nullopt;
  return DrawingFault{0, "there is no way in; put a socket (+) in the outer wall"};
}

// The outer wall is whole, so every neighbour of the ground is in the drawing.
std::optional<DrawingFault> CheckConnected(const Drawing& rows) {
  const int width = Count(rows.front());
  const auto index_of = [width](Point at) { return at.y * width + at.x; };
  const std::vector<Point> ground = TilesWhere(rows, IsGroundGlyph);
  const Point first = ground.front();
  Walk<int> walk(rows.size() * width);
  walk.Reach(index_of(first));
  walk.Run([&](int index) {
    for (const Side side : kSides) {
      const Point next = Point{index % width, index / width} + Outward(side);
      if (IsGroundGlyph(rows[next.y][next.x])) walk.Reach(index_of(next));
    }
  });
  for (const Point at : ground) {
    if (walk.Reached(index_of(at))) continue;
    return FaultAt(at, absl::StrCat("this floor cannot be walked to from row ", first.y + 1,
                                    ", column ", first.x + 1, " without a diagonal step"));
  }
  return std::nullopt;
}

Drawing TurnedClockwise(const Drawing& rows) {
  Drawing turned(rows.front().size());
  for (int y = Count(rows) - 1; y >= 0; --y) {
    for (size_t x = 0; x < turned.size(); ++x) turned[x].push_back(rows[y][x]);
  }
  return turned;
}

PrefabPose PoseOf(const Drawing& rows, int quarter_turns, bool mirrored) {
  const Rect inside = InsideOf(rows);
  PrefabPose pose = {quarter_turns, mirrored, inside.width, inside.height};
  for (int y = 1; y <= inside.height; ++y) pose.glyphs += rows[y].substr(1, inside.width);
  pose.ground.resize(inside.height);
  for (const Point at : TilesWhere(rows, IsGroundGlyph)) {
    pose.ground[at.y - 1] |= uint64_t{1} << (at.x - 1);
  }
  for (const Point at : SocketsOf(rows)) {
    const Side wall = *WallOf(at, inside);
    const int offset = Outward(wall).x != 0 ? at.y : at.x;
    pose.sockets.Add(wall, offset - 1);
  }
  return pose;
}

int CapacityOf(const Drawing& rows) {
  const std::vector<Point> sockets = SocketsOf(rows);
  return static_cast<int>(std::ranges::count_if(TilesWhere(rows, IsGroundGlyph), [&](Point at) {
    return std::ranges::none_of(sockets, [at](Point socket) { return Chebyshev(at, socket) == 1; });
  }));
}

}  // namespace

std::variant<Prefab, DrawingFault> MakePrefab(const Drawing& rows, bool turns, bool mirrors) {
  for (const auto check : {CheckGlyphs, CheckSize, CheckWalls, CheckConnected}) {
    if (std::optional<DrawingFault> fault = check(rows)) return *std::move(fault);
  }
  Prefab prefab = {.capacity = CapacityOf(rows)};
  std::vector<Drawing> seen;
  for (const bool mirrored : {false, true}) {
    if (mirrored && !mirrors) break;
    Drawing drawing = rows;
    if (mirrored) {
      for (std::string& row : drawing) std::ranges::reverse(row);
    }
    for (int quarter_turns = 0; quarter_turns < (turns ? 4 : 1); ++quarter_turns) {
      if (std::ranges::find(seen, drawing) == seen.end()) {
        seen.push_back(drawing);
        prefab.poses.push_back(PoseOf(drawing, quarter_turns, mirrored));
      }
      drawing = TurnedClockwise(drawing);
    }
  }
  return prefab;
}

}  // namespace undercroft
