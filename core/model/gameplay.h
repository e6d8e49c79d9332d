// The parts of a dungeon that drive play: encounters, quests, interactions and fog. They mirror
// gameplay.proto, whose comments are the reference for each field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/vocabulary.h"
#include "core/model/ids.h"

namespace undercroft {

// Stated limits. They bound the work of proving a dungeon, and the size of the progress of a match.
inline constexpr int kMaxQuests = 64;
inline constexpr int kMaxQuestSteps = 16;
inline constexpr int kMaxSkills = 32;
inline constexpr int kMaxCharges = 1000;
inline constexpr int kMaxInteractionParts = 24;  // The needs, or the actions, of one interaction.

// These enums' numbers never change. Digests take them in, and the value in a message is one more.

enum class Tactic : uint8_t { kNone = 0, kRoam = 1, kGuard = 2, kBoss = 3 };

enum class FogMode : uint8_t { kRoom = 0, kCluster = 1 };

enum class Repeat : uint8_t { kOnce = 0, kOncePerActor = 1, kAlways = 2 };

enum class EffectKind : uint8_t { kGiveItem = 0, kTakeItem = 1, kSignal = 2 };

struct Encounter {
  Tactic tactic = Tactic::kNone;
  int level = 0;
  int budget = 0;
  int spent = 0;
};

struct Quest {
  std::string name;
  std::string description;
  int steps = 0;
  Properties properties;
};

struct Skill {
  std::string name;
  std::string description;
  int charges = 0;
};

struct Effect {
  EffectKind kind = EffectKind::kGiveItem;
  std::string name;
};

// Exactly one of `quest` and `skill` is set.
struct Interaction {
  OwnerId room = 0;
  int entity = 0;
  std::string quest;
  int step = 0;
  std::string skill;
  std::vector<std::string> needs;
  std::vector<Effect> effects;
  Repeat repeat = Repeat::kOnce;
};

struct Gameplay {
  FogMode fog = FogMode::kRoom;
  std::vector<Quest> quests;
  std::vector<Skill> skills;
  std::vector<Interaction> interactions;  // By rising room; a room has at most one.
};

}  // namespace undercroft
