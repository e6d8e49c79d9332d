// Play in a drawn dungeon.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "tests/play/bot.h"
#include "tests/support/seeds.h"

namespace undercroft {
namespace {

// A boss off the path, a way home, a secret shortcut and a drop. Every name has "drawn" in it.
constexpr const char* kFlow = R"(
extends: crypt
rules: null
keys: {boss_key: {}}
path: {flow: drawn}
flows:
  drawn:
    rooms:
      drawn_gate: entry
      drawn_hub: hall
      drawn_lair: {role: boss, holds: boss_key}
      drawn_ledge: gallery
      drawn_stairs: exit
    links:
      - [drawn_gate, drawn_hub]
      - {from: drawn_hub, to: drawn_lair, through: {rooms: {min: 1, max: 3}, production: passage}}
      - {from: drawn_lair, to: drawn_gate, opens_from: drawn_lair}
      - {from: drawn_hub, to: drawn_ledge, keys: boss_key}
      - {from: drawn_ledge, to: drawn_stairs, kind: drop}
      - {from: drawn_gate, to: drawn_stairs, secret: true}
)";

TEST(DrawnDungeons, ArePlayedToTheEndByABotThatNeverSeesANameFromTheFlow) {
  for (const std::string& seed : SweepSeeds(5)) {
    SCOPED_TRACE("seed " + seed);
    v1::DungeonSpec spec;
    spec.set_recipe_yaml(kFlow);
    spec.set_seed(seed);
    MatchServer match;
    *match.request.mutable_spec() = spec;
    ASSERT_FALSE(match.Join("ada").has_refusal());
    Bot bot;
    v1::PlayerView view = match.View();
    int64_t exits_reached = 0;
    for (; bot.Choose(view, match.request); view = match.View()) {
      ASSERT_THAT(view.SerializeAsString(), testing::Not(testing::HasSubstr("drawn")));
      const v1::EnterRoomResponse reply = match.Send();
      ASSERT_FALSE(reply.has_refusal()) << reply.refusal().message();
      ASSERT_LT(reply.progress().revision(), 1000);
      exits_reached +=
          std::ranges::count(reply.view_events(), v1::EVENT_KIND_EXIT_REACHED, &v1::Event::kind);
    }
    EXPECT_EQ(exits_reached, 1);
    EXPECT_EQ(std::ranges::count_if(view.rooms(), &v1::ViewRoom::entered),
              OrFail(LocalClient().Generate(spec)).rooms_size());
  }
}

}  // namespace
}  // namespace undercroft
