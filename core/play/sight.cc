#include "core/play/sight.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "core/base/bit_grid.h"
#include "core/base/walk.h"

namespace undercroft {
namespace {

// Steps past the first tile of a lake or a river that can be seen: over any river, and far enough
// into a lake to tell its shape.
constexpr int kSightOverChasm = 8;

// The glyph of a tile that blocks or passes for rock; unknown for any other.
char WallAt(const Playable& playable, const Progress& progress, Point at) {
  const OwnerId owner = playable.OwnerAt(at);
  if (owner == 0) return playable.dungeon().TileAt(at);
  return playable.IsLink(owner) && !Shows(playable, progress, owner) ? tile::kRock : tile::kUnknown;
}

template <typename Visit>
void ForEachRound(Point at, Visit visit) {
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) visit(at + Point{dx, dy});
  }
}

// Adds what can be seen of open chasms, from their tiles among those from `first` on.
void LookAcross(const Playable& playable, size_t first, std::vector<SeenTile>& tiles) {
  std::vector<Point> shore;
  Rect frame;
  for (size_t i = first; i < tiles.size(); ++i) {
    const Point at = tiles[i].at;
    if (tiles[i].glyph != tile::kChasm || !playable.IsOpenChasm(at)) continue;
    const Rect reach = Rect::Spanning(at, at).Grown(kSightOverChasm);
    frame = shore.empty() ? reach : Hull(frame, reach);
    shore.push_back(at);
  }
  if (shore.empty()) return;
  const Point corner = {frame.x, frame.y};
  BitGrid seen(frame.width, frame.height);
  for (const Point at : shore) seen.Add(at - corner);
  for (int step = 0; step < kSightOverChasm; ++step) {
    for (const Point from : std::exchange(shore, {})) {
      for (const Side side : kSides) {
        const Point at = from + Outward(side);
        if (!playable.IsOpenChasm(at) || seen.Has(at - corner)) continue;
        seen.Add(at - corner);
        shore.push_back(at);
        tiles.push_back({at, tile::kChasm});
      }
    }
  }
}

Side SideTowards(Point step) { return *std::ranges::find(kSides, step, Outward); }

// Sight along an exit's link, from its threshold.
class Glance {
 public:
  struct Step {
    Point at;
    Side heading;  // In which sight first came to it.
    bool stops_sight;
  };

  Glance(const Playable& playable, const Progress& progress, ExitId exit)
      : playable_(playable), tiles_(playable.TilesOf(exit)), walk_(tiles_.size()) {
    if (tiles_.empty()) return;
    const bool through = SeenThrough(playable, progress, exit);
    const auto reach = [&](Point at, Side heading) {
      if (!walk_.Reach(PlaceOf(at))) return;
      const char glyph = playable.dungeon().TileAt(at);
      steps_.push_back(
          {at, heading, !through && (glyph == tile::kLockedDoor || glyph == tile::kDrop)});
    };
    steps_.reserve(tiles_.size());
    const Threshold& threshold = playable.ThresholdOf(exit);
    reach(threshold.outside, SideTowards(threshold.outside - threshold.inside));
    size_t next = 0;
    walk_.Run([&](int /*place*/) {
      const Step from = steps_[next++];
      for (const Side side : kSides) {
        const Point at = from.at + Outward(side);
        if (playable.OwnerAt(at) != std::abs(exit)) continue;
        if (!from.stops_sight ||
            playable.dungeon().TileAt(at) == playable.dungeon().TileAt(from.at)) {
          reach(at, side);
        }
      }
    });
  }

  const std::vector<Step>& steps() const { return steps_; }  // Nearest first.
  bool Reaches(Point at) const { return walk_.Reached(PlaceOf(at)); }

 private:
  int PlaceOf(Point at) const {
    return static_cast<int>(std::ranges::lower_bound(tiles_, playable_.TileNumber(at)) -
                            tiles_.begin());
  }

  const Playable& playable_;
  absl::Span<const int> tiles_;
  Walk<int> walk_;  // Over places in `tiles_`.
  std::vector<Step> steps_;
};

GateKind KindOfGlyph(char glyph) {
  if (glyph == tile::kLockedDoor) return GateKind::kLock;
  if (glyph == tile::kSecretDoor) return GateKind::kSecretDoor;
  return glyph == tile::kDrop ? GateKind::kDrop : GateKind::kDoor;
}

// A gate is a straight line between walls, across the way in which it is first met.
ViewGate GateAt(const Dungeon& dungeon, Point at, Side facing) {
  const char glyph = dungeon.TileAt(at);
  const Point along = Outward(facing).x == 0 ? Point{1, 0} : Point{0, 1};
  while (dungeon.TileAt(at - along) == glyph) at = at - along;
  ViewGate gate = {.kind = KindOfGlyph(glyph), .facing = facing};
  for (; dungeon.TileAt(at) == glyph; at = at + along) gate.tiles.push_back(at);
  return gate;
}

}  // namespace

int SeenTerrains::NumberAt(Point at, char glyph) {
  const Dungeon& dungeon = playable_.dungeon();
  if (dungeon.terrains.empty() || glyph == tile::kUnknown) return 0;
  const auto in_passage = [&](Point near) {
    return playable_.OwnerAt(near) == playable_.OwnerAt(at);
  };
  const TerrainMap& map = playable_.terrain();
  const int terrain = glyph == dungeon.TileAt(at) ? map.At(at) : map.Disguised(at, in_passage);
  if (terrain != 0 && numbers_[terrain] == 0) {
    list_.push_back(dungeon.terrains[terrain - 1]);
    numbers_[terrain] = static_cast<uint8_t>(list_.size());
  }
  return numbers_[terrain];
}

void AddSightOfRoom(const Playable& playable, const Progress& progress, const ViewIds& ids,
                    OwnerId room, std::vector<SeenTile>& tiles) {
  const size_t first = tiles.size();
  const Rect bounds = playable.RoomOf(room).bounds;
  const Rect frame = bounds.Grown(1);
  std::vector<uint8_t> looked_at(frame.area());
  std::vector<Point> chasms;  // Seen, and not yet looked across.
  const auto look_at = [&](Point at) {
    if (std::exchange(looked_at[(at.y - frame.y) * frame.width + at.x - frame.x], 1) != 0) return;
    const char glyph = WallAt(playable, progress, at);
    if (glyph != tile::kUnknown) tiles.push_back({at, glyph});
    if (glyph == tile::kChasm) chasms.push_back(at);
  };
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    for (int x = bounds.x; x < bounds.right(); ++x) {
      if (playable.OwnerAt({x, y}) != room) continue;
      tiles.push_back({{x, y}, playable.dungeon().TileAt({x, y}), ids.OfRoom(room)});
      ForEachRound({x, y}, look_at);
    }
  }
  while (!chasms.empty()) {
    const Point from = chasms.back();
    chasms.pop_back();
    for (const Side side : kSides) {
      const Point at = from + Outward(side);
      if (bounds.Contains(at) && playable.dungeon().TileAt(at) == tile::kChasm) look_at(at);
    }
  }
  LookAcross(playable, first, tiles);
}

void AddSightOfExit(const Playable& playable, const Progress& progress, const ViewIds& ids,
                    ExitId exit, std::vector<SeenTile>& tiles) {
  std::optional<Glance> from_beyond;
  if (ids.OfExit(-exit) != 0 && ids.OfExit(-exit) < ids.OfExit(exit)) {
    if (SeenThrough(playable, progress, exit)) return;
    from_beyond.emplace(playable, progress, -exit);
  }
  const size_t first = tiles.size();
  const Glance glance(playable, progress, exit);
  for (const Glance::Step& step : glance.steps()) {
    if (from_beyond && from_beyond->Reaches(step.at)) continue;
    tiles.push_back({step.at, playable.dungeon().TileAt(step.at), 0, ids.OfExit(exit)});
    // The row before gives such a tile its side walls; the walls ahead would tell what is there.
    const bool faces_unknown = step.stops_sight || std::ranges::any_of(kSides, [&](Side side) {
                                 const OwnerId owner = playable.OwnerAt(step.at + Outward(side));
                                 return playable.IsRoom(owner) && ids.OfRoom(owner) == 0;
                               });
    if (faces_unknown) continue;
    ForEachRound(step.at, [&](Point at) {
      const char glyph = WallAt(playable, progress, at);
      if (glyph != tile::kUnknown) tiles.push_back({at, glyph});
    });
  }
  LookAcross(playable, first, tiles);
}

std::vector<ViewGate> GatesInSight(const Playable& playable, const Progress& progress,
                                   ExitId exit) {
  const Dungeon& dungeon = playable.dungeon();
  const Threshold& threshold = playable.ThresholdOf(exit);
  std::vector<ViewGate> gates;
  if (playable.TilesOf(exit).empty() || !tile::IsGate(dungeon.TileAt(threshold.outside))) {
    gates.push_back({GateKind::kOpening,
                     {threshold.mouth.begin(), threshold.mouth.end()},
                     SideTowards(threshold.outside - threshold.inside)});
  }
  if (playable.LinkOf(exit).gates.empty()) return gates;
  std::set<int> listed;
  const Glance glance(playable, progress, exit);
  for (const Glance::Step& step : glance.steps()) {
    if (!tile::IsGate(dungeon.TileAt(step.at)) || listed.contains(playable.TileNumber(step.at))) {
      continue;
    }
    gates.push_back(GateAt(dungeon, step.at, step.heading));
    for (const Point at : gates.back().tiles) listed.insert(playable.TileNumber(at));
  }
  return gates;
}

}  // namespace undercroft
