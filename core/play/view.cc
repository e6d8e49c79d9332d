#include "core/play/view.h"

#include <algorithm>
#include <utility>

#include "core/base/status.h"
#include "core/play/viewer.h"

namespace undercroft {
namespace {

std::vector<int32_t> RunsOf(const std::vector<uint16_t>& ids) {
  std::vector<int32_t> runs;
  for (auto first = ids.begin(); first != ids.end();) {
    const auto last = std::find_if(first, ids.end(), [&](uint16_t id) { return id != *first; });
    runs.insert(runs.end(), {*first, static_cast<int32_t>(last - first)});
    first = last;
  }
  return runs;
}

void AddTerrain(const Playable& playable, ViewMap& map) {
  if (playable.dungeon().terrains.empty()) return;
  const Point corner = Point{map.bounds.x, map.bounds.y} + playable.origin();
  SeenTerrains seen(playable);
  std::vector<uint16_t> numbers;
  numbers.reserve(map.tiles.size());
  for (int y = 0; y < map.bounds.height; ++y) {
    for (int x = 0; x < map.bounds.width; ++x) {
      const char glyph = map.tiles[numbers.size()];
      numbers.push_back(static_cast<uint16_t>(seen.NumberAt(corner + Point{x, y}, glyph)));
    }
  }
  map.terrains = std::move(seen).List();
  if (!map.terrains.empty()) map.terrain_runs = RunsOf(numbers);
}

ViewMap DrawMap(const Playable& playable, const Progress& progress, const ViewIds& ids) {
  std::vector<SeenTile> tiles;
  for (const OwnerId room : progress.seen_rooms)
    AddSightOfRoom(playable, progress, ids, room, tiles);
  for (const ExitId exit : progress.seen_exits)
    AddSightOfExit(playable, progress, ids, exit, tiles);
  if (tiles.empty()) return {};
  Rect hull = Rect::Spanning(tiles[0].at, tiles[0].at);
  for (const SeenTile& seen : tiles) {
    if (!hull.Contains(seen.at)) hull = Hull(hull, Rect::Spanning(seen.at, seen.at));
  }
  std::string glyphs(hull.area(), tile::kUnknown);
  std::vector<uint16_t> rooms(glyphs.size());
  std::vector<uint16_t> exits(glyphs.size());
  for (const SeenTile& seen : tiles) {
    const int index = (seen.at.y - hull.y) * hull.width + seen.at.x - hull.x;
    glyphs[index] = seen.glyph;
    rooms[index] = static_cast<uint16_t>(seen.room);
    exits[index] = static_cast<uint16_t>(seen.exit);
  }
  const Point corner = Point{hull.x, hull.y} - playable.origin();
  ViewMap map = {{corner.x, corner.y, hull.width, hull.height},
                 std::move(glyphs),
                 RunsOf(rooms),
                 RunsOf(exits)};
  AddTerrain(playable, map);
  return map;
}

}  // namespace

absl::StatusOr<PlayerView> GetPlayerView(const Playable& playable, const Progress& progress) {
  UC_RETURN_IF_ERROR(CheckProgress(playable, progress));
  const Viewer viewer(playable, progress);
  ViewHoldings holdings = viewer.ShowHoldings();
  PlayerView view = {.revision = progress.revision,
                     .map = DrawMap(playable, progress, viewer.ids()),
                     .actors = viewer.ShowActors(),
                     .keys = std::move(holdings.keys),
                     .items = std::move(holdings.items),
                     .exit_point = viewer.ShowExitPoint(),
                     .spent_keys = std::move(holdings.spent_keys),
                     .switches_on = std::move(holdings.switches_on),
                     .floor = viewer.ShowFloor(),
                     .entry_point = viewer.ShowEntryPoint(),
                     .stairs_down = viewer.ShowStairsDown()};
  const std::vector<int> clusters = viewer.ClusterIds();
  view.rooms.reserve(progress.seen_rooms.size());
  for (const OwnerId room : progress.seen_rooms) {
    view.rooms.emplace_back(viewer.ShowRoom(room)).cluster =
        clusters[playable.RoomOf(room).cluster];
    viewer.AddEntities(room, view.entities);
  }
  view.exits.reserve(progress.seen_exits.size());
  for (const ExitId exit : progress.seen_exits) view.exits.push_back(viewer.ShowExit(exit));
  for (const Quest& quest : playable.dungeon().gameplay.quests) {
    if (std::optional<ViewQuest> shown = viewer.ShowQuest(quest))
      view.quests.push_back(*std::move(shown));
  }
  std::ranges::stable_sort(view.quests, {}, &ViewQuest::name);
  return view;
}

}  // namespace undercroft
