// A dungeon as its players may see it: no room is tinted, a lock is a plain door, and no secret
// door shows.
#pragma once

#include <vector>

#include "core/formats/export/scenery.h"
#include "core/model/dungeon.h"

namespace undercroft::picture {

// By room id: whether every way to it from the entry passes a secret door.
std::vector<bool> HiddenRooms(const Dungeon& dungeon);

// Each secret passage is plugged with rock at both ends, so that no dead end gives it away. What
// lies behind stays, for a tabletop whose walls hide it until the game master opens them.
Scenery WithSecretsWalledUp(const Dungeon& dungeon, WorkMeter& meter);

// The same, with all that lies behind the plugs turned to rock.
Scenery WithoutSecrets(const Dungeon& dungeon, WorkMeter& meter);

// The players' own map. It is cut to what they may know, so that no empty margin tells of a hidden
// room.
struct Handout {
  Scenery scenery;
  Point entry;
};
Handout HandoutOf(const Dungeon& dungeon, WorkMeter& meter);

}  // namespace undercroft::picture
