// The parts of a dungeon that drive play: encounters, quests, interactions and fog.
#pragma once

namespace undercroft {

struct Encounter {
  int budget = 0;
};

struct Gameplay {};

}  // namespace undercroft
