// What an actor can do, and what comes of it. These mirror play.proto, whose comments are the
// reference; each enum's value in a message is one more than here.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/play/delta.h"
#include "core/play/knowledge.h"
#include "core/play/progress.h"

namespace undercroft {

struct JoinAction {
  std::string beside;
  std::vector<Tally> charges;
  bool manual = false;
};

struct EnterAction {
  enum class By : uint8_t { kRoom, kPosition, kViewRoom, kViewPosition, kViewExit };
  By by = By::kRoom;
  int id = 0;
  Point position;
  bool manual = false;
};

struct SearchAction {
  std::optional<Point> near_tile;
  bool in_view = false;  // Whether that tile is the view's.
  int radius = 0;
};

struct InteractAction {};
struct LeaveAction {};

// A room or a link by the dungeon's id, or a room or an exit by the view's.
struct Ref {
  int id = 0;
  bool in_view = false;
};

// The dungeon's id, or the view's where `view_room` is set.
struct EntityRef {
  int id = 0;
  std::optional<int> view_room;
};

struct TakeAction {
  EntityRef entity;
};
struct UseAction {
  EntityRef entity;
};
struct ThrowSwitchAction {
  EntityRef entity;
};
struct UnlockAction {
  Ref link;
};
struct LookAction {
  Ref link;
};

struct TakeStairsAction {
  bool down = true;
  bool manual = false;
};

// The commands, which are for the match server alone.
struct LinkCommand {
  enum class Change : uint8_t { kOpen, kSeal, kUnseal };
  Change change = Change::kOpen;
  Ref link;
};
struct GrantCommand {
  enum class Of : uint8_t { kKey, kItem, kCharges };
  Of of = Of::kKey;
  Tally tally;
};
struct RevealCommand {
  std::vector<Ref> rooms;
};
struct PlaceCommand {
  Ref room;
};
struct RemoveCommand {
  EntityRef entity;
};

using Action =
    std::variant<JoinAction, EnterAction, SearchAction, InteractAction, LeaveAction, TakeAction,
                 UseAction, ThrowSwitchAction, UnlockAction, LookAction, TakeStairsAction,
                 LinkCommand, GrantCommand, RevealCommand, PlaceCommand, RemoveCommand>;

enum class RefusalReason : uint8_t {
  kNotJoined = 0,
  kAlreadyJoined = 1,
  kPartyFull = 2,
  kAlreadyThere = 3,
  kNoWay = 4,
  kLocked = 5,
  kOneWay = 6,
  kNothingHere = 7,
  kBarred = 8,
  kSealed = 9,
  kOutOfSight = 10,
  kNoStairs = 11,
  kPartyApart = 12,
};

struct Refusal {
  RefusalReason reason = RefusalReason::kNoWay;
  std::string message;
  std::vector<std::string> missing;
};

enum class EventKind : uint8_t {
  kJoined = 0,
  kLeft = 1,
  kUnlocked = 2,
  kEntered = 3,
  kDiscovered = 4,
  kSecretFound = 5,
  kNothingFound = 6,
  kKeyFound = 7,
  kQuestStarted = 8,
  kQuestAdvanced = 9,
  kQuestCompleted = 10,
  kSkillUsed = 11,
  kItemGained = 12,
  kItemLost = 13,
  kSignal = 14,
  kExitReached = 15,
  kTaken = 16,
  kKeySpent = 17,
  kSwitchedOn = 18,
  kSwitchedOff = 19,
  kOpened = 20,
  kSealed = 21,
  kUnsealed = 22,
  kKeyGranted = 23,
  kChargesChanged = 24,
  kPlaced = 25,
  kRemoved = 26,
  kFloorChanged = 27,
  kArrived = 28,
};

struct Event {
  EventKind kind = EventKind::kEntered;
  OwnerId room = 0;
  int way = 0;  // The link or exit, named as in the message.
  std::optional<Point> position;
  std::string name;
  int count = 0;
  int entity = 0;
};

struct Outcome {
  std::optional<Refusal> refusal;
  std::optional<InteractionResult> interaction;
  std::vector<Event> events;
  std::vector<Event> view_events;
  std::optional<ViewDelta> view_delta;
};

}  // namespace undercroft
