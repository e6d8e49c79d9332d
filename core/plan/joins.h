// Moves that join rooms which already exist: loops, drops and merges. None of them makes a shortcut
// or a way round a lock, a secret or a boss.
#pragma once

#include "core/plan/draft.h"

namespace undercroft {

// Whether a loop from `room` across the candidate is legal, as far as can be told without making
// it.
bool MayLoop(RoomId room, CandidateId candidate, const Draft& draft);

// Makes such a loop, as a door, a corridor, a drop or a secret. On failure nothing is left behind.
bool TryLoop(RoomId room, CandidateId candidate, Random& random, Draft& draft);

// Closes up to `count` loops that add no debt, those that save the longest walks first, and returns
// how many. Only if `needed` will it put one through a dead end or make a mere triangle.
int CloseLoops(int count, bool needed, Random& random, Draft& draft);

// The first room of the room's super-room; the room itself if it is in none.
RoomId HeadOf(RoomId room, const Draft& draft);

// Opens a link, or makes an open loop across a candidate that MayLoop, if the super-room that
// results has at most `most_members`. On failure nothing is left behind.
bool TryOpenLink(LinkId link, int most_members, Draft& draft);
bool TryOpenLoop(RoomId room, CandidateId candidate, int most_members, Draft& draft);

}  // namespace undercroft
