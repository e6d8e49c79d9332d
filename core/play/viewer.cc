#include "core/play/viewer.h"

#include <algorithm>
#include <map>
#include <utility>

namespace undercroft {
namespace {

GateKind KindOfLock(const Playable& playable, const Link& link) {
  const auto asks_for = [&](KeyKind kind) {
    return std::ranges::any_of(link.keys, [&](auto& key) { return playable.KindOf(key) == kind; });
  };
  if (link.opens_from != 0) return GateKind::kBarredDoor;
  if (!link.shut_by.empty() || asks_for(KeyKind::kSwitch)) return GateKind::kSwitchDoor;
  return asks_for(KeyKind::kSpent) ? GateKind::kSpentLock : GateKind::kLock;
}

GateState StateOfGate(GateKind plain_kind, ExitState exit, bool opened) {
  if (exit == ExitState::kSealed) return GateState::kBlocked;
  if (plain_kind == GateKind::kDrop && exit == ExitState::kBlocked) return GateState::kBlocked;
  if (plain_kind != GateKind::kLock) return GateState::kOpen;
  if (exit != ExitState::kOpen) return GateState::kBlocked;
  return opened ? GateState::kOpen : GateState::kClosed;
}

}  // namespace

ViewRoom Viewer::ShowRoom(OwnerId id) const {
  const Room& room = playable_.RoomOf(id);
  const Point corner = Point{room.bounds.x, room.bounds.y} - playable_.origin();
  ViewRoom shown = {.id = ids_.OfRoom(id),
                    .role = room.role,
                    .tags = room.tags,
                    .bounds = {corner.x, corner.y, room.bounds.width, room.bounds.height},
                    .center = room.center - playable_.origin(),
                    .entered = Has(progress_.entered_rooms, id),
                    .properties = room.properties};
  if (const Interaction* interaction = InteractionLeftIn(playable_, progress_, id)) {
    shown.interaction = {
        ViewIdOf(playable_, *playable_.EntityWithId(interaction->entity)), interaction->skill,
        PreviewInteraction(playable_, progress_, holdings_.keys(), *interaction, nullptr)};
  }
  return shown;
}

void Viewer::AddEntities(OwnerId room, std::vector<ViewEntity>& entities) const {
  // Groups are numbered as they are met, whether or not their members are still there.
  std::map<int, int> groups = {{0, 0}};
  int id = 0;
  for (const int index : playable_.EntitiesIn(room)) {
    const Entity& entity = playable_.dungeon().entities[index];
    const int group = groups.try_emplace(entity.group, Count(groups)).first->second;
    ++id;
    if (!StillThere(playable_, progress_, entity)) continue;
    entities.push_back({{.id = id,
                         .category = entity.category,
                         .name = entity.name,
                         .room = ids_.OfRoom(room),
                         .position = entity.position - playable_.origin(),
                         .group = group,
                         .properties = entity.properties},
                        playable_.IsLever(entity)});
  }
}

// A drop's lock stands before it, so from above one sees only the lock and from below only the
// drop.
ViewExit Viewer::ShowExit(ExitId exit) const {
  const Link& link = playable_.LinkOf(exit);
  const bool through = SeenThrough(playable_, progress_, exit);
  const bool foot = IsFootOfDrop(playable_.dungeon(), exit);
  ViewExit shown = {.id = ids_.OfExit(exit),
                    .room = ids_.OfRoom(playable_.Start(exit)),
                    .position = playable_.ThresholdOf(exit).outside - playable_.origin(),
                    .leads_to = through ? ids_.OfRoom(playable_.End(exit)) : 0,
                    .state = StateOf(playable_, progress_, holdings_.keys(), exit),
                    .secret = link.secret,
                    .drop = link.kind == LinkKind::kDrop && (through || foot || !link.locked()),
                    .back = through ? ids_.OfExit(-exit) : 0,
                    .gates = GatesInSight(playable_, progress_, exit)};
  if (through || !foot) {
    shown.keys = link.keys;
    shown.shut_by = link.shut_by;
  }
  for (ViewGate& gate : shown.gates) {
    gate.state = StateOfGate(gate.kind, shown.state, BeenOpened(playable_, progress_, exit));
    if (gate.kind == GateKind::kLock) gate.kind = KindOfLock(playable_, link);
    for (Point& at : gate.tiles) at = at - playable_.origin();
  }
  return shown;
}

std::vector<Actor> Viewer::ShowActors() const {
  std::vector<Actor> actors;
  for (const Actor& actor : progress_.actors) {
    if (actor.room == 0) continue;
    Actor shown = {actor.name, ids_.OfRoom(actor.room), actor.charges};
    for (const OwnerId room : actor.used_rooms) Insert(shown.used_rooms, ids_.OfRoom(room));
    actors.push_back(std::move(shown));
  }
  return actors;
}

ViewHoldings Viewer::ShowHoldings() const {
  ViewHoldings shown = {.switches_on = progress_.switches_on, .items = progress_.items};
  ForEachKey(holdings_.keys(), [&](int number) {
    const PuzzleKey& key = playable_.puzzle().keys[number];
    if (key.kind != KeyKind::kSwitch) shown.keys.push_back(key.name);
    if (key.kind == KeyKind::kSpent)
      shown.spent_keys.push_back({key.name, holdings_.CountOf(number)});
  });
  return shown;
}

std::optional<ViewQuest> Viewer::ShowQuest(const Quest& quest) const {
  const int done = StepsDone(playable_, progress_, quest.name);
  if (done == 0) return std::nullopt;
  return ViewQuest{quest.name, quest.description, done, done == quest.steps, quest.properties};
}

std::optional<Point> Viewer::ShowExitPoint() const {
  if (ids_.OfRoom(playable_.exit()) == 0) return std::nullopt;
  return playable_.dungeon().exit_point - playable_.origin();
}

int Viewer::ShowFloor() const {
  return progress_.seen_rooms.empty() ? 0 : playable_.dungeon().floor;
}

std::optional<Point> Viewer::ShowEntryPoint() const {
  if (ShowFloor() == 0) return std::nullopt;
  return playable_.dungeon().EntryPoint() - playable_.origin();
}

bool Viewer::ShowStairsDown() const {
  return ShowExitPoint() && playable_.dungeon().floor < playable_.dungeon().floors;
}

std::vector<int> Viewer::ClusterIds() const {
  std::vector<int> ids(playable_.dungeon().clusters.size() + 1);
  int known = 0;
  for (size_t next = 0; next < progress_.seen_rooms.size() && known + 1 < Count(ids); ++next) {
    const int cluster = playable_.RoomOf(progress_.seen_rooms[next]).cluster;
    if (cluster != 0 && ids[cluster] == 0) ids[cluster] = ++known;
  }
  return ids;
}

int ViewIdOf(const Playable& playable, const Entity& entity) {
  const absl::Span<const int> indexes = playable.EntitiesIn(entity.room);
  const auto* const place =
      std::ranges::find(indexes, &entity - playable.dungeon().entities.data());
  return static_cast<int>(place - indexes.begin()) + 1;
}

}  // namespace undercroft
