// Coming, going and finding the way.
#include <algorithm>
#include <variant>

#include "core/base/limits.h"
#include "core/base/walk.h"
#include "core/play/choose_exit.h"
#include "core/play/turn.h"

namespace undercroft {
namespace {

Tallies FirstCharges(const std::vector<Skill>& skills, const JoinAction& join) {
  Tallies charges;
  for (const Skill& skill : skills) {
    const auto given = std::ranges::find(join.charges, skill.name, &Tally::name);
    charges.push_back({skill.name, given == join.charges.end() ? skill.charges : given->count});
  }
  std::ranges::stable_sort(charges, {}, &Tally::name);
  return charges;
}

// `first`, and then the room's other tiles that have nothing on them, nearest first.
std::vector<Point> FreeTiles(const Playable& playable, OwnerId room, std::vector<Point> first) {
  const Rect bounds = playable.RoomOf(room).bounds;
  const auto index_of = [&](Point at) {
    return (at.y - bounds.y) * bounds.width + at.x - bounds.x;
  };
  std::vector<bool> taken(bounds.area());
  for (const int index : playable.EntitiesIn(room)) {
    taken[index_of(playable.dungeon().entities[index].position)] = true;
  }
  if (room == playable.exit()) taken[index_of(playable.dungeon().exit_point)] = true;
  Walk<int> walk(taken.size());
  for (const Point at : first) walk.Reach(index_of(at));
  walk.Run([&](int index) {
    const Point from = {bounds.x + index % bounds.width, bounds.y + index / bounds.width};
    for (const Side side : kSides) {
      const Point at = from + Outward(side);
      if (playable.OwnerAt(at) == room && walk.Reach(index_of(at)) && !taken[index_of(at)]) {
        first.push_back(at);
      }
    }
  });
  return first;
}

bool Covers(const Playable& playable, const SearchAction& search, ExitId exit) {
  if (!search.near_tile) return true;
  // Nothing is near a tile that is off any map, and the sums below cannot overflow.
  if (!Rect{0, 0, 0, 0}.Grown(kMaxMapSide).Contains(*search.near_tile)) return false;
  const Point from = *search.near_tile + (search.in_view ? playable.origin() : Point{});
  return std::ranges::any_of(playable.ThresholdOf(exit).mouth, [&](Point at) {
    return Chebyshev(at, from) <= std::max(search.radius, 1);
  });
}

}  // namespace

Turn::Refused Turn::Do(const JoinAction& join) {
  if (Present(actor_)) {
    return Refusal{RefusalReason::kAlreadyJoined, "the actor is in the party already"};
  }
  const Actor* companion = FindActor(join.beside);
  if (!join.beside.empty() && !Present(companion)) {
    return Refusal{RefusalReason::kNotJoined, "the actor to join beside is not in the party"};
  }
  const OwnerId room = companion != nullptr ? companion->room : playable_.entry();
  if (actor_ == nullptr) {
    if (Count(progress_.actors) == kMaxActors) {
      return Refusal{RefusalReason::kPartyFull, "the match has had its limit of 256 actors"};
    }
    actor_ = &progress_.actors.emplace_back(
        Actor{.name = std::string(name_),
              .charges = FirstCharges(playable_.dungeon().gameplay.skills, join)});
  }
  Discover(room);
  Emit({.kind = EventKind::kJoined, .room = room, .position = AppearingTile(room)});
  Arrive(room, join.manual);
  return std::nullopt;
}

Turn::Refused Turn::Do(const EnterAction& enter) {
  std::variant<ExitId, Refusal> chosen = ChooseExit(playable_, progress_, actor_->room, enter);
  if (Refusal* refusal = std::get_if<Refusal>(&chosen)) return std::move(*refusal);
  Cross(std::get<ExitId>(chosen), enter.manual);
  return std::nullopt;
}

Turn::Refused Turn::Do(const SearchAction& search) {
  for (const ExitId exit : playable_.ExitsOf(actor_->room)) {
    if (Shows(playable_, progress_, exit) || IsFootOfDrop(playable_.dungeon(), exit) ||
        !Covers(playable_, search, exit)) {
      continue;
    }
    Insert(progress_.found_secrets, std::abs(exit));
    ids_.SeeExit(exit, progress_);
    if (ids_.OfRoom(playable_.End(exit)) != 0) ids_.SeeExit(-exit, progress_);
    Emit({EventKind::kSecretFound, actor_->room, exit, playable_.ThresholdOf(exit).outside});
  }
  if (outcome_.events.empty()) Emit({EventKind::kNothingFound, actor_->room});
  return std::nullopt;
}

Turn::Refused Turn::Do(const LeaveAction& /*leave*/) {
  Emit({EventKind::kLeft, std::exchange(actor_->room, 0)});
  return std::nullopt;
}

Turn::Refused Turn::Do(const UnlockAction& unlock) {
  const ExitId exit = KnownExit(playable_, progress_, actor_->room, unlock.link);
  if (Refused refusal = RefusalAt(playable_, progress_, exit)) return refusal;
  if (!playable_.LinkOf(exit).locked() || BeenOpened(playable_, progress_, exit)) {
    return Refusal{RefusalReason::kNothingHere, "that way has no door to unlock"};
  }
  // Unlocking is as safe as going through and coming back, which a drop does not allow. A party
  // that paid for one and stayed above could lack the key where the proof says that it has it.
  if (const Gate& gate = playable_.GateOf(exit); gate.drop && gate.price.any()) {
    Cross(exit, /*manual=*/true);
  } else {
    Unlock(exit);
    Insert(progress_.unlocked_links, std::abs(exit));
  }
  return std::nullopt;
}

Turn::Refused Turn::Do(const LookAction& look) {
  const ExitId exit = KnownExit(playable_, progress_, actor_->room, look.link);
  if (exit == 0 || Has(progress_.sealed_links, std::abs(exit))) {
    return RefusalAt(playable_, progress_, exit);
  }
  const KeySet keys = HoldingsOf(playable_, progress_).keys();
  if (!SeenThrough(playable_, progress_, exit) || playable_.GateOf(exit).drop ||
      StateOf(playable_, progress_, keys, exit) != ExitState::kOpen) {
    return Refusal{RefusalReason::kOutOfSight, "a shut door or a drop hides what lies that way"};
  }
  Discover(playable_.End(exit));
  return std::nullopt;
}

// Whoever took the stairs stands on them, and the others on the nearest free tiles.
Turn::Refused Turn::Do(const TakeStairsAction& stairs) {
  const Dungeon& dungeon = playable_.dungeon();
  const OwnerId room = actor_->room;
  const std::vector<Point> tiles =
      FreeTiles(playable_, room, {stairs.down ? dungeon.EntryPoint() : dungeon.exit_point});
  Emit({.kind = EventKind::kFloorChanged, .room = room, .count = dungeon.floor});
  size_t others = 0;
  for (const Actor& actor : progress_.actors) {
    if (!Present(&actor)) continue;
    const Point at = tiles[&actor == actor_ ? 0 : ++others % tiles.size()];
    Emit({EventKind::kArrived, room, 0, at, actor.name});
  }
  Discover(room);
  Arrive(room, stairs.manual);
  return std::nullopt;
}

// For a locked exit that the party can take, and has not opened.
void Turn::Unlock(ExitId exit) {
  const Link& link = playable_.LinkOf(exit);
  const Point door = *std::ranges::find(link.gates, tile::kLockedDoor,
                                        [&](Point at) { return playable_.dungeon().TileAt(at); });
  if (const KeySet& price = playable_.GateOf(exit).price; price.any()) {
    Insert(progress_.unlocked_links, link.id);
    const Holdings left = HoldingsOf(playable_, progress_);
    ForEachKey(price, [&](int key) {
      Emit({EventKind::kKeySpent, actor_->room, exit, door, playable_.puzzle().keys[key].name,
            left.CountOf(key)});
    });
  }
  Emit({EventKind::kUnlocked, actor_->room, exit, door});
}

void Turn::Cross(ExitId exit, bool manual) {
  if (playable_.LinkOf(exit).locked() && !BeenOpened(playable_, progress_, exit)) Unlock(exit);
  Insert(progress_.walked_links, std::abs(exit));
  const OwnerId room = playable_.End(exit);
  Discover(room);
  Emit({EventKind::kEntered, room, exit, playable_.ThresholdOf(-exit).inside});
  Arrive(room, manual);
}

// The rooms that it adds to the progress are its queue.
void Turn::Discover(OwnerId first) {
  if (ids_.OfRoom(first) != 0) return;
  size_t next = progress_.seen_rooms.size();
  for (ids_.SeeRoom(first, progress_); next < progress_.seen_rooms.size(); ++next) {
    const OwnerId room = progress_.seen_rooms[next];
    Emit({EventKind::kDiscovered, room});
    for (const ExitId exit : playable_.ExitsOf(room)) {
      if (Shows(playable_, progress_, exit)) ids_.SeeExit(exit, progress_);
      const OwnerId beyond = playable_.End(exit);
      if (FogLiftsAlong(playable_, exit) && ids_.OfRoom(beyond) == 0)
        ids_.SeeRoom(beyond, progress_);
    }
  }
}

void Turn::Arrive(OwnerId room, bool manual) {
  actor_->room = room;
  const bool first_time = Insert(progress_.entered_rooms, room);
  for (const int index : playable_.EntitiesIn(room)) {
    const Entity& entity = playable_.dungeon().entities[index];
    if (entity.category != Category::kKey || playable_.IsLever(entity)) continue;
    if (first_time) Insert(progress_.keys_left, playable_.TileNumber(entity.position));
    if (!manual && StillThere(playable_, progress_, entity)) PickUp(entity);
  }
  if (first_time && room == playable_.exit()) {
    Emit({EventKind::kExitReached, room, 0, playable_.dungeon().exit_point});
  }
  if (manual) return;
  if (const Interaction* interaction = InteractionLeftIn(playable_, progress_, room))
    Try(*interaction);
}

// The progress holds no tiles, so an actor's own is the one that its place in the party counts to.
// At the entry the count starts on the spawn tiles. Elsewhere it starts near a doorway, and passes
// over the tiles that others arrive on.
Point Turn::AppearingTile(OwnerId room) const {
  const size_t number = actor_ - progress_.actors.data();
  std::vector<Point> tiles = playable_.dungeon().spawn_tiles;
  if (room == playable_.entry()) {
    if (number >= tiles.size()) tiles = FreeTiles(playable_, room, std::move(tiles));
    return tiles[number % tiles.size()];
  }
  const absl::Span<const ExitId> exits = playable_.ExitsOf(room);
  const auto shows = [&](ExitId exit) { return Shows(playable_, progress_, exit); };
  const auto* const shown = std::ranges::find_if(exits, shows);
  const Point start =
      shown != exits.end() ? playable_.ThresholdOf(*shown).inside : playable_.RoomOf(room).center;
  // Matches on the first generator's dungeons replay with a lone companion on the doorway.
  if (playable_.dungeon().generator_version == 1 &&
      std::ranges::count(progress_.actors, room, &Actor::room) == 1) {
    return start;
  }
  tiles = FreeTiles(playable_, room, {start});
  for (const ExitId exit : exits) {
    if (shows(exit)) std::erase(tiles, playable_.ThresholdOf(exit).inside);
  }
  return tiles.empty() ? start : tiles[number % tiles.size()];
}

}  // namespace undercroft
