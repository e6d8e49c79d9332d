// What an actor can do, and what comes of it. These mirror play.proto, whose comments are the
// reference; each enum's value in a message is one more than here.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/play/knowledge.h"
#include "core/play/progress.h"

namespace undercroft {

struct JoinAction {
  std::string beside;
  std::vector<Tally> charges;
};

struct EnterAction {
  enum class By : uint8_t { kRoom, kPosition, kViewRoom, kViewPosition, kViewExit };
  By by = By::kRoom;
  int id = 0;
  Point position;
};

struct SearchAction {};
struct InteractAction {};
struct LeaveAction {};

using Action = std::variant<JoinAction, EnterAction, SearchAction, InteractAction, LeaveAction>;

enum class RefusalReason : uint8_t {
  kNotJoined = 0,
  kAlreadyJoined = 1,
  kPartyFull = 2,
  kAlreadyThere = 3,
  kNoWay = 4,
  kLocked = 5,
  kOneWay = 6,
  kNothingHere = 7,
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
};

struct Event {
  EventKind kind = EventKind::kEntered;
  OwnerId room = 0;
  int way = 0;  // The link or exit, named as in the message.
  std::optional<Point> position;
  std::string name;
  int count = 0;
};

struct Outcome {
  std::optional<Refusal> refusal;
  std::optional<InteractionResult> interaction;
  std::vector<Event> events;
  std::vector<Event> view_events;
};

}  // namespace undercroft
