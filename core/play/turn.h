// One action, as it changes a progress. Its parts are in turn.cc, turn_moves.cc, turn_things.cc
// and turn_commands.cc.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "absl/strings/string_view.h"
#include "core/play/action.h"
#include "core/play/view_ids.h"

namespace undercroft {

// These give 0 or null for what the dungeon lacks, and for a view's id that the party has not seen.
OwnerId FindRoom(const Playable& playable, const Progress& progress, Ref room);
OwnerId FindLink(const Playable& playable, const Progress& progress, Ref link);
const Entity* FindEntity(const Playable& playable, const Progress& progress, EntityRef entity);

// False for the commands that concern no actor.
bool NeedsActor(const Action& action);

// The progress must have passed CheckProgress, and the action its checks in EnterRoom. Each Do
// refuses before it changes anything. Until the turn ends, an event's `way` is an ExitId.
class Turn {
 public:
  Turn(const Playable& playable, absl::string_view name, Progress& progress)
      : playable_(playable),
        progress_(progress),
        ids_(playable, progress),
        name_(name),
        actor_(FindActor(name)) {}

  Outcome Take(const Action& action);

 private:
  using Refused = std::optional<Refusal>;

  static bool Present(const Actor* actor) { return actor != nullptr && actor->room != 0; }
  Actor* FindActor(absl::string_view name);
  void Emit(Event event) { outcome_.events.push_back(std::move(event)); }
  void EmitAbout(const Entity& entity, EventKind kind);
  void TellPlayers();

  // Moves.
  Refused Do(const JoinAction& join);
  Refused Do(const EnterAction& enter);
  Refused Do(const SearchAction& search);
  Refused Do(const LeaveAction& leave);
  Refused Do(const UnlockAction& unlock);
  Refused Do(const LookAction& look);
  Refused Do(const TakeStairsAction& stairs);  // Only the arrival, after ChangeFloor.
  void Unlock(ExitId exit);
  void Cross(ExitId exit, bool manual);
  void Discover(OwnerId first);
  void Arrive(OwnerId room, bool manual);
  // Where the actor stands when it appears in a room that it has not walked into.
  Point AppearingTile(OwnerId room) const;

  // Things.
  Refused Do(const InteractAction& interact);
  Refused Do(const TakeAction& take);
  Refused Do(const UseAction& use);
  Refused Do(const ThrowSwitchAction& throw_switch);
  const Entity* WithinReach(EntityRef entity) const;
  void PickUp(const Entity& key);
  void Try(const Interaction& interaction);
  // Gives how many the party really gained, or lost.
  int AddItems(const std::string& name, int count);

  // Commands.
  Refused Do(const LinkCommand& command);
  Refused Do(const GrantCommand& grant);
  Refused Do(const RevealCommand& reveal);
  Refused Do(const PlaceCommand& place);
  Refused Do(const RemoveCommand& remove);

  const Playable& playable_;
  Progress& progress_;
  ViewIds ids_;
  absl::string_view name_;
  Actor* actor_;  // Null until it first joins.
  Outcome outcome_;
};

}  // namespace undercroft
