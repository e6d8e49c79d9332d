// The stated limits on what a dungeon and a recipe may hold.
#pragma once

namespace undercroft {

inline constexpr int kGeneratorVersion = 2;

inline constexpr int kMaxSeedBytes = 256;
inline constexpr int kMaxRecipeBytes = 256 * 1024;
inline constexpr int kMinSteps = 2;
inline constexpr int kMaxRooms = 2500;
inline constexpr int kMaxLinks = 2 * kMaxRooms;
inline constexpr int kMaxKeys = 256;
inline constexpr int kMaxTiles = 2'100'000;
inline constexpr int kMaxMapSide = 20'000;
inline constexpr int kMaxEntities = 30'000;
inline constexpr int kMaxRoomSide = 48;
inline constexpr int kMaxCorridorWidth = 5;
inline constexpr int kMaxLabels = 128;  // Roles, tags and cluster kinds together.
inline constexpr int kMaxRules = 64;
inline constexpr int kMaxFloors = 100;
inline constexpr int kMaxRunRules = 32;
inline constexpr int kMaxPhraseRooms = 8;  // Rooms in one expansion of a production.
inline constexpr int kMaxPhrases = 1024;   // Expansions of one production.

}  // namespace undercroft
