// Players who choose at random.
#pragma once

#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/formats/messages/dungeon.h"
#include "tests/play/bot.h"
#include "tests/support/lattice.h"

namespace undercroft {

inline v1::EnterRoomRequest GatedSource() {
  v1::EnterRoomRequest source;
  ToMessage(gated::Make(), *source.mutable_dungeon());
  return source;
}

inline v1::EnterRoomRequest WithKeysOfEveryKind(const std::string& recipe,
                                                const std::string& seed) {
  return SourceOf(recipe, seed,
                  {"keys={small_key: {kind: spent, doors: 4}, sluice: {kind: switch, doors: 3}, "
                   "hookshot: {doors: 2}}"});
}

// Sees only the view. It picks any lever, unknown way or unentered room that it can get to, and
// goes there, spending whatever keys the way costs. False if there is none.
inline bool RunRandomErrand(MatchServer& match, Random& random) {
  const v1::PlayerView& view = match.patched;
  struct Errand {
    std::vector<int> exits;
    const v1::ViewEntity* lever = nullptr;
  };
  std::vector<Errand> errands;
  std::vector<int> rooms = {view.actors(0).room()};
  std::map<int, std::vector<int>> ways = {{rooms[0], {}}};
  for (size_t next = 0; next < rooms.size(); ++next) {
    const std::vector<int>& way = ways[rooms[next]];
    for (const v1::ViewEntity& entity : view.entities()) {
      if (entity.room() == rooms[next] && entity.lever()) errands.push_back({way, &entity});
    }
    for (const v1::ViewExit& exit : view.exits()) {
      if (exit.room() != rooms[next] || exit.state() != v1::EXIT_STATE_OPEN) continue;
      std::vector<int> onward = way;
      onward.push_back(exit.id());
      const bool shut =
          std::ranges::count(exit.gates(), v1::GATE_STATE_CLOSED, &v1::ViewGate::state) > 0;
      if (shut || exit.leads_to() == 0 || !view.rooms(exit.leads_to() - 1).entered()) {
        errands.push_back({onward});
      } else if (ways.emplace(exit.leads_to(), onward).second) {
        rooms.push_back(exit.leads_to());
      }
    }
  }
  if (errands.empty()) return false;
  const Errand errand = errands[random.Below(Count(errands))];
  v1::EntityRef lever;
  if (errand.lever != nullptr) Name(*errand.lever, lever);
  for (const int exit : errand.exits) {
    match.request.mutable_enter()->set_view_exit(exit);
    if (match.Send().has_refusal()) return false;
  }
  if (!lever.has_view_id()) return true;
  *match.request.mutable_throw_switch()->mutable_entity() = lever;
  return !match.Send().has_refusal();
}

// Any command, on any part of the dungeon.
inline void ChooseCommand(const v1::Dungeon& dungeon, Random& random, v1::Command& command) {
  const auto any = [&](const auto& list) -> const auto& { return list[random.Below(list.size())]; };
  const auto grant = [&](v1::Tally* tally, const std::string& name, int count) {
    tally->set_name(name);
    tally->set_count(count);
  };
  const int change = random.Below(2) == 0 ? 1 : -1;
  const int roll = random.Below(10);
  if (roll == 0) {
    command.mutable_open_link()->set_id(any(dungeon.links()).id());
  } else if (roll == 1) {
    command.mutable_seal_link()->set_id(any(dungeon.links()).id());
  } else if (roll == 2) {
    command.mutable_unseal_link()->set_id(any(dungeon.links()).id());
  } else if (roll == 3) {
    command.mutable_reveal()->add_rooms()->set_id(any(dungeon.rooms()).id());
  } else if (roll == 4) {
    command.mutable_place_actor()->set_id(any(dungeon.rooms()).id());
  } else if (roll == 5 && !dungeon.solution().empty()) {
    grant(command.mutable_grant_key(), dungeon.solution(0).key(), 1);
  } else if (roll == 6 && !dungeon.gameplay().skills().empty()) {
    grant(command.mutable_grant_charges(), any(dungeon.gameplay().skills()).name(), change);
  } else if (roll == 7 && !dungeon.gameplay().interactions().empty()) {
    const auto& needs = any(dungeon.gameplay().interactions()).needs();
    grant(command.mutable_grant_item(), needs.empty() ? "bomb" : needs[0], change);
  } else {
    command.mutable_remove_entity()->set_id(any(dungeon.entities()).id());
  }
}

// Commands that put the whole party in the room of some stairs, and then the taking of them.
inline std::vector<v1::EnterRoomRequest> ChooseStairs(const v1::Dungeon& dungeon,
                                                      const v1::PlayerView& view, Random& random) {
  const bool down = random.Below(2) == 0;
  std::vector<v1::EnterRoomRequest> actions;
  for (const v1::Actor& actor : view.actors()) {
    actions.emplace_back().set_actor(actor.name());
    actions.back().mutable_command()->mutable_place_actor()->set_id(
        down ? *dungeon.critical_path().rbegin() : dungeon.critical_path(0));
  }
  actions.emplace_back().set_actor(view.actors().empty() ? "a" : view.actors().rbegin()->name());
  actions.back().mutable_take_stairs()->set_direction(down ? v1::STAIRS_DIRECTION_DOWN
                                                           : v1::STAIRS_DIRECTION_UP);
  return actions;
}

// Any action by one of three actors, mostly on what is in its room.
inline void ChooseAnything(const v1::Dungeon& dungeon, const v1::PlayerView& view, Random& random,
                           v1::EnterRoomRequest& request) {
  request.clear_action();
  request.set_actor(std::string(1, "abc"[random.Below(3)]));
  const auto actor = std::ranges::find(view.actors(), request.actor(), &v1::Actor::name);
  const bool manual = random.Below(2) == 0;
  if (actor == view.actors().end()) {
    request.mutable_join()->set_manual(manual);
    if (!view.actors().empty()) request.mutable_join()->set_beside(view.actors().rbegin()->name());
    return;
  }
  std::vector<int> exits;
  for (const v1::ViewExit& exit : view.exits()) {
    if (exit.room() == actor->room())
      exits.insert(exits.end(), exit.leads_to() == 0 ? 4 : 1, exit.id());
  }
  const int exit = exits.empty() ? 0 : exits[random.Below(Count(exits))];
  v1::EntityRef entity;
  entity.mutable_view_id()->set_room(actor->room());
  entity.mutable_view_id()->set_id(random.Between(1, 2));
  const int roll = random.Below(24);
  if (roll == 0) {
    request.mutable_leave();
  } else if (roll < 3) {
    request.mutable_search();
  } else if (roll < 5) {
    *request.mutable_take()->mutable_entity() = entity;
  } else if (roll == 5) {
    *request.mutable_use()->mutable_entity() = entity;
  } else if (roll < 8) {
    *request.mutable_throw_switch()->mutable_entity() = entity;
  } else if (roll < 10) {
    request.mutable_unlock()->mutable_link()->set_view_exit(exit);
  } else if (roll == 10) {
    request.mutable_look()->mutable_link()->set_view_exit(exit);
  } else if (roll < 15) {
    ChooseCommand(dungeon, random, *request.mutable_command());
  } else {
    request.mutable_enter()->set_view_exit(exit);
    request.mutable_enter()->set_manual(manual);
  }
}

}  // namespace undercroft
