// What sets some roles apart from the rest. Only this and the pictures know them by name.
#pragma once

#include "absl/strings/string_view.h"

namespace undercroft {

struct RoleTraits {
  // No way to the exit avoids such a room on the path.
  bool bars_way = false;
  // It stands only on the path, as a landmark: no production may propose it.
  bool landmark_only = false;
  // The room of a set fight. It is carved first, its focus and a tile of floor are kept for the
  // enemy that leads the fight, and quests go there last.
  bool arena = false;
  // Never part of a super-room.
  bool stands_alone = false;
  // Rooms are filled by falling precedence, so that these get the most of a maximum that they
  // share.
  int precedence = 0;
  // Its part of the enemies that a rule's minimum demands, where other rooms take 1 or 2. 0: as
  // they.
  int enemy_share = 0;
};

inline constexpr int kTopPrecedence = 3;

constexpr RoleTraits DefaultTraits(absl::string_view role) {
  if (role == "boss") {
    return {.bars_way = true,
            .landmark_only = true,
            .arena = true,
            .stands_alone = true,
            .precedence = kTopPrecedence,
            .enemy_share = 4};
  }
  if (role == "miniboss") {
    return {
        .bars_way = true, .arena = true, .stands_alone = true, .precedence = 2, .enemy_share = 3};
  }
  if (role == "vault") return {.stands_alone = true, .precedence = 1};
  return {.stands_alone = role == "entry" || role == "exit"};
}

}  // namespace undercroft
