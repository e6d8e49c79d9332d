// The sizes past which a dungeon is refused before any work is done on it.

#include "core/base/limits.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <vector>

#include "absl/strings/str_format.h"
#include "core/base/status.h"
#include "core/verify/verify.h"

namespace undercroft {
namespace {

// In one link's path. It bounds the search for the segment that is near a tile.
constexpr int kMaxPathPoints = 2048;
// Over all links. It bounds the work of one walk through the locks.
constexpr int kMaxKeysOnLinks = 2 * kMaxLinks;
// Paths may average this many points for each tile of the largest map. See TilesTimesPoints.
constexpr int kUsualPathPoints = 64;

struct Size {
  const char* what;
  int64_t count;
  int64_t limit;
};

absl::Status CheckSizes(std::initializer_list<Size> sizes) {
  for (const Size& size : sizes) {
    if (size.count <= size.limit) continue;
    return absl::InvalidArgumentError(absl::StrFormat("the dungeon has %d %s; the limit is %d",
                                                      size.count, size.what, size.limit));
  }
  return absl::OkStatus();
}

template <typename Items, typename Measure>
int64_t Most(const Items& items, Measure measure) {
  int64_t most = 0;
  for (const auto& item : items) most = std::max<int64_t>(most, measure(item));
  return most;
}

template <typename Items, typename Measure>
int64_t Total(const Items& items, Measure measure) {
  int64_t total = 0;
  for (const auto& item : items) total += measure(item);
  return total;
}

// A segment longer than any map counts as that long: it is off the map, which is a fault of form.
int64_t PathLength(const Link& link) {
  int64_t length = 0;
  for (size_t i = 1; i < link.path.size(); ++i) {
    const int64_t across = std::abs(int64_t{link.path[i].x} - link.path[i - 1].x);
    const int64_t down = std::abs(int64_t{link.path[i].y} - link.path[i - 1].y);
    length += std::clamp<int64_t>(std::max(across, down), 1, kMaxMapSide);
  }
  return length;
}

// Each tile of a link is sought along its path, so this bounds that work. Links with short paths
// are left out, as the map's size bounds theirs.
int64_t TilesTimesPoints(const Dungeon& dungeon) {
  const auto points = [](const Link& link) { return link.path.size(); };
  if (Most(dungeon.links, points) <= kUsualPathPoints) return 0;
  int64_t total = 0;
  const std::vector<int32_t>& runs = dungeon.owner_runs;
  for (size_t i = 0; i + 1 < runs.size(); i += 2) {
    const int64_t index = int64_t{runs[i]} - std::ssize(dungeon.rooms) - 1;
    if (index < 0 || index >= std::ssize(dungeon.links) || runs[i + 1] > kMaxTiles) continue;
    total += int64_t{std::max(runs[i + 1], 0)} * std::ssize(dungeon.links[index].path);
  }
  return total;
}

}  // namespace

absl::Status CheckLimits(const DungeonCounts& counts) {
  return CheckSizes({
      {"columns", counts.width, kMaxMapSide},
      {"rows", counts.height, kMaxMapSide},
      {"tiles", int64_t{std::max(counts.width, 0)} * counts.height, kMaxTiles},
      {"rooms", counts.rooms, kMaxRooms},
      {"links", counts.links, kMaxLinks},
      {"clusters", counts.clusters, kMaxRooms},
      {"entities", counts.entities, kMaxEntities},
      {"steps in its solution", counts.solution_steps, kMaxKeys},
      {"declared keys", counts.declared_keys, kMaxKeys},
      {"terrains", counts.terrains, kMaxTerrains},
  });
}

absl::Status CheckLimits(const Dungeon& dungeon) {
  UC_RETURN_IF_ERROR(CheckLimits(DungeonCounts{
      dungeon.width, dungeon.height, std::ssize(dungeon.rooms), std::ssize(dungeon.links),
      std::ssize(dungeon.clusters), std::ssize(dungeon.entities), std::ssize(dungeon.solution),
      std::ssize(dungeon.keys), std::ssize(dungeon.terrains)}));
  const Gameplay& play = dungeon.gameplay;
  return CheckSizes({
      {"spawn tiles", std::ssize(dungeon.spawn_tiles), kMaxEntities},
      {"keys",
       Total(dungeon.entities, [](const Entity& e) { return e.category == Category::kKey; }),
       kMaxKeys},
      {"key names on its links",
       Total(dungeon.links, [](const Link& l) { return l.keys.size() + l.shut_by.size(); }),
       kMaxKeysOnLinks},
      {"tags on one room", Most(dungeon.rooms, [](const Room& r) { return r.tags.size(); }),
       kMaxLabels},
      {"points in one link's path",
       Most(dungeon.links, [](const Link& l) { return l.path.size(); }), kMaxPathPoints},
      {"tiles along its links' paths", Total(dungeon.links, PathLength), kMaxTiles},
      {"pairs of a link's tile and a point of its path", TilesTimesPoints(dungeon),
       int64_t{kUsualPathPoints} * kMaxTiles},
      {"quests", std::ssize(play.quests), kMaxQuests},
      {"steps in one quest", Most(play.quests, [](const Quest& q) { return q.steps; }),
       kMaxQuestSteps},
      {"skills", std::ssize(play.skills), kMaxSkills},
      {"charges of one skill", Most(play.skills, [](const Skill& s) { return s.charges; }),
       kMaxCharges},
      {"needs or effects in one interaction",
       Most(play.interactions,
            [](const Interaction& i) { return std::max(i.needs.size(), i.effects.size()); }),
       kMaxInteractionParts},
  });
}

}  // namespace undercroft
