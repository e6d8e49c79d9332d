// What the match server alone may do.
#include <algorithm>
#include <array>

#include "core/play/turn.h"

namespace undercroft {

Turn::Refused Turn::Do(const LinkCommand& command) {
  using Change = LinkCommand::Change;
  const OwnerId link = FindLink(playable_, progress_, command.link);
  // In the view's order: which end the dungeon calls `from` would tell which is nearer the entry.
  std::array<ExitId, 2> ends = {link, -link};
  std::ranges::stable_sort(ends, {},
                           [&](ExitId exit) { return ids_.OfRoom(playable_.Start(exit)); });

  EventKind kind = EventKind::kSealed;
  if (command.change == Change::kSeal) {
    Insert(progress_.sealed_links, link);
  } else {
    Erase(progress_.sealed_links, link);
    kind = EventKind::kUnsealed;
  }
  if (command.change == Change::kOpen) {
    kind = EventKind::kOpened;
    Insert(progress_.opened_links, link);
    if (playable_.LinkOf(link).secret && Insert(progress_.found_secrets, link)) {
      for (const ExitId exit : ends) {
        if (ids_.OfRoom(playable_.Start(exit)) != 0) ids_.SeeExit(exit, progress_);
      }
    }
  }
  for (const ExitId exit : ends) {
    Emit({kind, playable_.Start(exit), exit, playable_.ThresholdOf(exit).outside});
  }
  return std::nullopt;
}

Turn::Refused Turn::Do(const GrantCommand& grant) {
  const auto& [name, count] = grant.tally;
  Event event = {.kind = EventKind::kKeyGranted, .name = name, .count = count};
  if (grant.of == GrantCommand::Of::kKey) {
    SetCount(progress_.granted_keys, name, CountOf(progress_.granted_keys, name) + count);
  } else if (grant.of == GrantCommand::Of::kItem) {
    event.kind = count > 0 ? EventKind::kItemGained : EventKind::kItemLost;
    event.count = std::abs(AddItems(name, count));
  } else {
    int& charges = std::ranges::find(actor_->charges, name, &Tally::name)->count;
    charges = std::clamp(charges + count, 0, kMaxCharges);
    event.kind = EventKind::kChargesChanged;
    event.count = charges;
  }
  Emit(std::move(event));
  return std::nullopt;
}

Turn::Refused Turn::Do(const RevealCommand& reveal) {
  for (const Ref room : reveal.rooms) Discover(FindRoom(playable_, progress_, room));
  return std::nullopt;
}

Turn::Refused Turn::Do(const PlaceCommand& place) {
  const OwnerId room = FindRoom(playable_, progress_, place.room);
  Discover(room);
  Emit({.kind = EventKind::kPlaced, .room = room, .position = AppearingTile(room)});
  Arrive(room, /*manual=*/true);
  return std::nullopt;
}

Turn::Refused Turn::Do(const RemoveCommand& remove) {
  const Entity& entity = *FindEntity(playable_, progress_, remove.entity);
  if (!StillThere(playable_, progress_, entity)) {
    return Refusal{RefusalReason::kNothingHere, "that entity has been taken or removed already"};
  }
  Insert(progress_.gone_entities, playable_.TileNumber(entity.position));
  EmitAbout(entity, EventKind::kRemoved);
  return std::nullopt;
}

}  // namespace undercroft
