#include "core/play/delta.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/play/viewer.h"

namespace undercroft {
namespace {

// What is in one of two sorted lists and not in the other.
template <typename Item, typename Less = std::less<>>
std::vector<Item> Differences(const std::vector<Item>& a, const std::vector<Item>& b,
                              Less less = {}) {
  std::vector<Item> differences;
  if (a != b) std::ranges::set_symmetric_difference(a, b, std::back_inserter(differences), less);
  return differences;
}

// In row order, each once.
void Tidy(std::vector<SeenTile>& tiles) {
  std::ranges::stable_sort(tiles, {},
                           [](const SeenTile& seen) { return std::pair(seen.at.y, seen.at.x); });
  tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
}

ViewTiles SpansOf(const std::vector<SeenTile>& tiles, const Playable& playable) {
  const Point origin = playable.origin();
  SeenTerrains terrains(playable);
  ViewTiles drawn;
  // A span is x, y and length, and then its id unless that is 0.
  const auto extend = [](std::vector<int32_t>& spans, Point at, int id) {
    const int size = id == 0 ? 3 : 4;
    int32_t* const last = spans.empty() ? nullptr : &spans.end()[-size];
    if (last != nullptr && Point{last[0] + last[2], last[1]} == at && (id == 0 || last[3] == id)) {
      ++last[2];
      return;
    }
    spans.insert(spans.end(), {at.x, at.y, 1});
    if (id != 0) spans.push_back(id);
  };
  for (const SeenTile& seen : tiles) {
    drawn.glyphs += seen.glyph;
    extend(drawn.spans, seen.at - origin, 0);
    if (seen.room != 0) extend(drawn.room_spans, seen.at - origin, seen.room);
    if (seen.exit != 0) extend(drawn.exit_spans, seen.at - origin, seen.exit);
    const int terrain = terrains.NumberAt(seen.at, seen.glyph);
    if (terrain != 0) extend(drawn.terrain_spans, seen.at - origin, terrain);
  }
  drawn.terrains = std::move(terrains).List();
  return drawn;
}

// Which rooms and exits are suspects depends on what the view hides. So each is compared with
// itself alone, and one that looks the same as before leaves no trace in the delta.
class Comparison {
 public:
  Comparison(const Playable& playable, const Progress& since, const Progress& progress)
      : playable_(playable), before_(playable, since), after_(playable, progress) {}

  ViewDelta Run() {
    delta_.since = before_.progress().revision;
    delta_.revision = after_.progress().revision;
    SuspectDiscoveries();
    SuspectChanges();
    CompareHoldings();
    CompareQuests();
    CompareActors();
    CompareRooms();
    CompareExits();
    Tidy(tiles_);
    delta_.tiles = SpansOf(tiles_, playable_);
    if (!before_.ShowExitPoint()) {
      delta_.exit_point = after_.ShowExitPoint();
      delta_.stairs_down = after_.ShowStairsDown();
    }
    if (before_.ShowFloor() == 0) {
      delta_.floor = after_.ShowFloor();
      delta_.entry_point = after_.ShowEntryPoint();
    }
    return std::move(delta_);
  }

 private:
  template <typename List>
  List Changed(List Progress::* list) const {
    return Differences(before_.progress().*list, after_.progress().*list);
  }
  absl::Span<const int32_t> Added(std::vector<int32_t> Progress::* list) const {
    return absl::MakeConstSpan(after_.progress().*list).subspan((before_.progress().*list).size());
  }
  bool HasNewActor() const {
    return after_.progress().actors.size() > before_.progress().actors.size();
  }

  void SuspectRoom(OwnerId room) {
    if (playable_.IsRoom(room)) rooms_.push_back(after_.ids().OfRoom(room));
  }
  void SuspectLink(ExitId exit) {
    exits_.insert(exits_.end(), {after_.ids().OfExit(exit), after_.ids().OfExit(-exit)});
  }

  void SuspectDiscoveries() {
    for (const OwnerId room : Added(&Progress::seen_rooms)) SuspectRoom(room);
    for (const ExitId exit : Added(&Progress::seen_exits)) SuspectLink(exit);
    if (!HasNewActor()) return;
    for (const OwnerId room : before_.progress().seen_rooms) SuspectRoom(room);
  }

  void SuspectChanges() {
    for (const auto list : {&Progress::entered_rooms, &Progress::used_rooms}) {
      for (const OwnerId room : Changed(list)) SuspectRoom(room);
    }
    for (const auto list : {&Progress::keys_left, &Progress::gone_entities}) {
      for (const int tile : Changed(list))
        SuspectRoom(playable_.OwnerAt(playable_.TileNumbered(tile)));
    }
    for (const auto list : {&Progress::walked_links, &Progress::unlocked_links,
                            &Progress::opened_links, &Progress::sealed_links}) {
      for (const OwnerId link : Changed(list)) SuspectLink(link);
    }
  }

  void CompareHoldings() {
    if (before_.holdings() == after_.holdings() &&
        before_.progress().items == after_.progress().items)
      return;
    const ViewHoldings was = before_.ShowHoldings();
    ViewHoldings now = after_.ShowHoldings();
    std::vector<std::string> names = Differences(was.keys, now.keys);
    for (std::string& name : Changed(&Progress::switches_on)) names.push_back(std::move(name));
    const auto by_name = [](const Tally& a, const Tally& b) { return a.name < b.name; };
    for (Tally& item : Differences(was.items, now.items, by_name))
      names.push_back(std::move(item.name));
    for (const std::string& name : names) {
      for (const OwnerId link : playable_.LinksOfKey(name)) SuspectLink(link);
      for (const OwnerId room : playable_.RoomsThatNeed(name)) SuspectRoom(room);
    }
    if (now != was) delta_.holdings = std::move(now);
  }

  void CompareQuests() {
    if (before_.progress().used_rooms == after_.progress().used_rooms) return;
    for (const Quest& quest : playable_.dungeon().gameplay.quests) {
      if (StepsDone(playable_, before_.progress(), quest.name) ==
          StepsDone(playable_, after_.progress(), quest.name)) {
        continue;
      }
      delta_.quests.push_back(*after_.ShowQuest(quest));
      for (const OwnerId room : playable_.RoomsOfQuest(quest.name)) SuspectRoom(room);
    }
    std::ranges::stable_sort(delta_.quests, {}, &ViewQuest::name);
  }

  void CompareActors() {
    const std::vector<Actor>& were = before_.progress().actors;
    const std::vector<Actor>& actors = after_.progress().actors;
    for (size_t index = 0; index < actors.size(); ++index) {
      const Actor& now = actors[index];
      const OwnerId was_in = index < were.size() ? were[index].room : 0;
      if (now.room != 0 && (was_in == 0 || now.charges != were[index].charges ||
                            now.used_rooms != were[index].used_rooms)) {
        delta_.moves.clear();
        delta_.actors = after_.ShowActors();
        return;
      }
      if (now.room != was_in) delta_.moves.push_back({now.name, after_.ids().OfRoom(now.room)});
    }
  }

  // By rising id, each once, and without those that have not been seen.
  static std::vector<int> InOrder(std::vector<int> ids) {
    std::erase(ids, 0);
    std::ranges::stable_sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
  }

  void CompareRooms() {
    std::vector<int> clusters;
    for (const int id : InOrder(rooms_)) {
      const OwnerId room = after_.progress().seen_rooms[id - 1];
      const bool known = before_.ids().OfRoom(room) != 0;
      if (ViewRoom shown = after_.ShowRoom(room); !known || shown != before_.ShowRoom(room)) {
        if (clusters.empty()) clusters = after_.ClusterIds();
        shown.cluster = clusters[playable_.RoomOf(room).cluster];
        delta_.rooms.push_back(std::move(shown));
      }
      if (known) {
        CompareEntities(room);
      } else {
        after_.AddEntities(room, delta_.entities);
        AddSightOfRoom(playable_, after_.progress(), after_.ids(), room, tiles_);
      }
    }
  }

  void CompareEntities(OwnerId room) {
    std::vector<ViewEntity> was;
    std::vector<ViewEntity> now;
    before_.AddEntities(room, was);
    after_.AddEntities(room, now);
    for (const ViewEntity& entity : was) {
      if (std::ranges::binary_search(now, entity.id, {}, &Entity::id)) continue;
      delta_.gone_entities.push_back({entity.room, entity.id});
    }
    for (ViewEntity& entity : now) {
      if (!std::ranges::binary_search(was, entity.id, {}, &Entity::id) ||
          (HasNewActor() && entity.category == Category::kEnemy)) {
        delta_.entities.push_back(std::move(entity));
      }
    }
  }

  void CompareExits() {
    for (const int id : InOrder(exits_)) {
      const ExitId exit = after_.progress().seen_exits[id - 1];
      const bool known = before_.ids().OfExit(exit) != 0;
      if (ViewExit shown = after_.ShowExit(exit); !known || shown != before_.ShowExit(exit)) {
        delta_.exits.push_back(std::move(shown));
      }
      std::vector<SeenTile> was;
      std::vector<SeenTile> now;
      if (known) AddSightOfExit(playable_, before_.progress(), before_.ids(), exit, was);
      AddSightOfExit(playable_, after_.progress(), after_.ids(), exit, now);
      if (now == was) continue;
      Tidy(was);
      Tidy(now);
      std::ranges::set_difference(now, was, std::back_inserter(tiles_), [](auto& a, auto& b) {
        return std::tie(a.at.y, a.at.x, a.glyph, a.exit) <
               std::tie(b.at.y, b.at.x, b.glyph, b.exit);
      });
    }
  }

  const Playable& playable_;
  const Viewer before_;
  const Viewer after_;
  std::vector<int> rooms_;  // The view's ids of those that may look different.
  std::vector<int> exits_;
  std::vector<SeenTile> tiles_;
  ViewDelta delta_;
};

// Whether all that only grows has only grown. `floor` is what `progress` holds of the floor that
// `since` is on.
bool Follows(const Progress& since, const Progress& floor, const Progress& progress) {
  for (const auto list : {&Progress::seen_rooms, &Progress::seen_exits}) {
    if (std::ranges::mismatch(since.*list, floor.*list).in1 != (since.*list).end()) return false;
  }
  for (const auto set : {&Progress::entered_rooms, &Progress::walked_links,
                         &Progress::found_secrets, &Progress::used_rooms, &Progress::gone_entities,
                         &Progress::unlocked_links, &Progress::opened_links}) {
    if (!std::ranges::includes(floor.*set, since.*set)) return false;
  }
  return since.revision <= progress.revision &&
         std::ranges::mismatch(since.actors, progress.actors, {}, &Actor::name, &Actor::name).in1 ==
             since.actors.end();
}

absl::Status NotEarlier() {
  return absl::InvalidArgumentError("since must be an earlier progress of the same match");
}

}  // namespace

absl::StatusOr<ViewDelta> GetViewDelta(const Playable& playable, const Progress& since,
                                       const Progress& progress) {
  UC_RETURN_IF_ERROR(CheckProgress(playable, progress));
  const Progress* left = OtherFloor(progress, since.floor);
  if (left != nullptr && left->layout_digest == since.layout_digest) {
    if (since.revision < 1 || !Follows(since, *left, progress)) return NotEarlier();
    return DeltaBetween(playable, {.revision = since.revision}, progress);
  }
  if (since.floor != 0 && since.revision > progress.revision) return NotEarlier();
  if (const absl::Status status = CheckProgress(playable, since); !status.ok()) {
    return absl::Status(status.code(), absl::StrCat("since: ", status.message()));
  }
  if (!Follows(since, progress, progress)) return NotEarlier();
  return DeltaBetween(playable, since, progress);
}

ViewDelta DeltaBetween(const Playable& playable, const Progress& since, const Progress& progress) {
  return Comparison(playable, since, progress).Run();
}

}  // namespace undercroft
