// What a dungeon means: its path, arc, branches, locks and the productions that propose roles.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/bounds.h"
#include "core/base/geometry.h"
#include "core/recipe/names.h"
#include "core/recipe/rule.h"

namespace undercroft {

// `link` in a production: how a room is joined to the one that it follows.
enum class LinkWish : uint8_t { kAny, kDoor, kCorridor, kSecret };

// One room of a phrase.
struct PhraseRoom {
  RoleId role;
  LinkWish link = LinkWish::kAny;
  std::vector<Selector> when;  // All must match the room that this one follows.
};

// One full expansion of a production: a chain of 1 to kMaxPhraseRooms rooms.
struct Phrase {
  int weight = 1;  // At least 1. A production's weights add up to at most 2^20.
  std::vector<PhraseRoom> rooms;
};

// An option that gives a flow in place of rooms.
struct Splice {
  int weight = 1;  // On the scale of its production's phrases.
  FlowId flow;
  std::vector<Selector> when;  // All must match the room that becomes the flow's `in`.
};

// A production with its references to other productions expanded.
struct Production {
  std::string name;
  std::vector<Phrase> phrases;
  std::vector<Splice> splices;
};

// `path.landmarks.<name>`: a role at a fixed step. The entry and the exit are not listed.
struct Landmark {
  std::string name;
  RoleId role;
  int progress = 0;     // Percent of the way along; used where `before_exit` is 0.
  int before_exit = 0;  // Steps before the exit.
};

// `arc.<name>`: a stretch of the path, from where the phase before it ended.
struct Phase {
  std::string name;
  int until = 100;       // The last progress in this phase.
  int tension_from = 0;  // The curve runs straight between these two.
  int tension_to = 0;
  ProductionId production;
};

// For estimates: stands for the steps, or the branch rooms, where the layout will choose them.
inline constexpr int kUsualCount = 20;

// One entry of `path.flow`.
struct FlowChoice {
  FlowId flow;
  int weight = 1;
};

struct PathSpec {
  std::optional<Bounds> steps;  // May be unset only in the clusters layout.
  std::vector<Landmark> landmarks;
  std::vector<FlowChoice> flows;  // If there are any, one of them is the whole dungeon.
  std::optional<Point> entry_at;  // The tile of the entry point. Only on a map whose size is set.
};

struct BranchSpec {
  std::optional<Bounds> rooms;  // Unset: as many as the path has steps, or as clusters hold.
  std::optional<Bounds> loops;  // Unset: scales to fit.
  ProductionId production;
  int drop_chance = 25;    // Percent of loops that are one-way drops.
  int secret_chance = 15;  // Percent of loops that are secret.
};

struct LockSpec {
  std::optional<Bounds> count;  // Unset: one key for each `rooms_per_key` rooms, where they fit.
  int rooms_per_key = 14;
  std::vector<EntityKindId> keys;  // Further keys take these names with a number.
  Selector rooms;                  // The branch rooms worth locking.
  int path_share = 60;             // Percent of keys that open the path rather than such a room.
  int nest_chance = 40;            // Percent of keys that are put behind another side lock.
  int keys_per_door = 2;           // The most that one door needs.
  int max_backtrack = 6;           // The most links between a key and the first door that needs it.
};

}  // namespace undercroft
