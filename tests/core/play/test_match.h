// A match that "ada" has joined, on a dungeon that has been verified.
#pragma once

#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/play/enter_room.h"
#include "core/play/view.h"
#include "tests/support/status.h"

namespace undercroft {

inline std::vector<EventKind> KindsOf(const Outcome& outcome) {
  std::vector<EventKind> kinds;
  kinds.reserve(outcome.events.size());
  for (const Event& event : outcome.events) kinds.push_back(event.kind);
  return kinds;
}

struct TestMatch {
  explicit TestMatch(Dungeon dungeon) : playable(OrFail(Playable::Open(std::move(dungeon)))) {
    Do(JoinAction{});
  }

  Outcome Do(const Action& action, const std::string& actor = "ada") {
    const Progress before = progress;
    Outcome outcome = OrFail(EnterRoom(playable, actor, action, progress));
    if (outcome.refusal) {
      EXPECT_TRUE(progress == before);
      EXPECT_TRUE(outcome.events.empty());
    } else {
      EXPECT_EQ(progress.revision, before.revision + 1);
    }
    return outcome;
  }
  Outcome Go(const std::vector<OwnerId>& rooms, const std::string& actor = "ada") {
    Outcome outcome;
    for (const OwnerId room : rooms) outcome = Do(EnterAction{.id = room}, actor);
    return outcome;
  }
  std::optional<RefusalReason> Why(const Action& action, const std::string& actor = "ada") {
    const Outcome outcome = Do(action, actor);
    return outcome.refusal ? std::optional(outcome.refusal->reason) : std::nullopt;
  }
  PlayerView View() const { return OrFail(GetPlayerView(playable, progress)); }

  Playable playable;
  Progress progress;
};

}  // namespace undercroft
