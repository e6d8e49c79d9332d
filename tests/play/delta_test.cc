// Deltas, from the service to the client library's view.
#include <gmock/gmock.h>
#include <google/protobuf/util/message_differencer.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <set>
#include <string>
#include <vector>

#include "core/formats/messages/dungeon.h"
#include "tests/play/random_play.h"
#include "tests/support/seeds.h"
#include "tests/support/terrain.h"

namespace undercroft {
namespace {

using ::testing::HasSubstr;

testing::AssertionResult AreSame(const v1::PlayerView& patched, const v1::PlayerView& view) {
  if (patched.SerializeAsString() == view.SerializeAsString()) return testing::AssertionSuccess();
  std::string differences;
  google::protobuf::util::MessageDifferencer differencer;
  differencer.ReportDifferencesToString(&differences);
  differencer.Compare(patched, view);
  return testing::AssertionFailure() << differences.substr(0, 2000);
}

absl::StatusOr<v1::GetPlayerViewResponse> Since(const v1::Progress& since,
                                                const MatchServer& match) {
  v1::GetPlayerViewRequest request = match.ViewRequest();
  *request.mutable_since() = since;
  return LocalClient().GetPlayerView(request);
}

// One player gets every delta. Another falls behind, and catches up now and then.
void PlayAtRandom(const v1::EnterRoomRequest& source, const std::string& seed,
                  std::set<int>& events) {
  SCOPED_TRACE("seed " + seed);
  v1::Dungeon dungeon =
      source.has_spec() ? OrFail(LocalClient().Generate(source.spec())) : source.dungeon();
  Random random = Seed(seed).Stream("deltas", 0);
  MatchServer match = WithDeltas(source);
  v1::Progress since;
  v1::PlayerView lagging;
  std::vector<v1::EnterRoomRequest> planned;
  for (int left = 200; left > 0; --left) {
    if (dungeon.floor() != match.patched.floor()) {
      v1::DungeonSpec spec = source.spec();
      spec.set_floor(match.patched.floor());
      dungeon = OrFail(LocalClient().Generate(spec));
    }
    if (dungeon.floors() > 0 && planned.empty() && random.Below(8) == 0) {
      planned = ChooseStairs(dungeon, match.patched, random);
    }
    if (planned.empty()) {
      ChooseAnything(dungeon, match.patched, random, match.request);
    } else {
      match.request.clear_action();
      match.request.MergeFrom(planned.front());
      planned.erase(planned.begin());
    }
    const v1::EnterRoomResponse reply = match.Send();
    ASSERT_NE(reply.has_refusal(), reply.has_view_delta());
    if (reply.has_refusal()) continue;
    for (const v1::Event& event : reply.events()) events.insert(event.kind());
    ASSERT_EQ(reply.view_delta().actor(), match.request.actor());
    ASSERT_TRUE(AreSame(match.patched, match.View())) << "revision " << reply.progress().revision();
    if (random.Below(15) != 0) continue;
    OrFail(ApplyDelta(OrFail(Since(since, match)).view_delta(), lagging));
    ASSERT_TRUE(AreSame(lagging, match.patched)) << "since " << since.revision();
    since = match.request.progress();
  }
}

TEST(Deltas, GiveExactlyTheFullViewWhateverIsPlayed) {
  std::set<int> events;
  const v1::ListRecipesResponse built_in = OrFail(LocalClient().ListRecipes({}));
  for (const std::string& seed : SweepSeeds(3)) {
    for (const v1::RecipeSummary& recipe : built_in.recipes()) {
      SCOPED_TRACE(recipe.name());
      PlayAtRandom(SourceOf(recipe.name(), seed), seed, events);
    }
    PlayAtRandom(WithKeysOfEveryKind("keep", seed), seed, events);
  }
  for (const std::string& seed : SweepSeeds(15)) PlayAtRandom(GatedSource(), seed, events);
  for (int kind = v1::EVENT_KIND_TAKEN; kind <= v1::EventKind_MAX; ++kind) {
    EXPECT_TRUE(events.contains(kind)) << v1::EventKind_Name(kind);
  }
}

TEST(Deltas, GiveExactlyTheViewsTerrain) {
  std::set<int> events;
  for (const std::string& seed : SweepSeeds(3)) {
    const v1::EnterRoomRequest wet =
        SourceOf("crypt", seed,
                 {"features.mere={form: lake, terrain: lava, shore: ash, bridge: bridge}",
                  "growth.lawn={terrain: grass}", "branches.secret_chance=100"});
    // A secret door has the wall's terrain until it is found.
    Dungeon dungeon = OrFail(FromMessage(OrFail(LocalClient().Generate(wet.spec()))));
    Cover(dungeon, {"bricks", tile::kRock, "#aa5533", {{"hard", "yes"}}});
    v1::EnterRoomRequest source;
    ToMessage(dungeon, *source.mutable_dungeon());
    PlayAtRandom(source, seed, events);
  }
  EXPECT_TRUE(events.contains(v1::EVENT_KIND_SECRET_FOUND));
}

TEST(Deltas, OfAWholeDungeonTotalAtMostTwiceTheLastView) {
  for (const auto& [steps, branch_rooms] : {std::pair(15, 24), {140, 259}}) {
    MatchServer match = WithDeltas(SourceOf(
        "crypt", "1",
        {"path.steps=" + std::to_string(steps), "branches.rooms=" + std::to_string(branch_rooms)}));
    for (Bot bot; bot.Choose(match.patched, match.request);)
      ASSERT_FALSE(match.Send().has_refusal());
    EXPECT_TRUE(AreSame(match.patched, match.View()));
    EXPECT_EQ(match.patched.rooms_size(), steps + 1 + branch_rooms);
    EXPECT_LE(match.delta_bytes, 2 * match.patched.ByteSizeLong());
  }
}

TEST(Deltas, BringALateJoinersEnemiesAndChangeNothingSeen) {
  int added = 0;
  for (const char* recipe : {"crypt", "caverns", "ruins", "keep"}) {
    for (const std::string& seed : SweepSeeds(2)) {
      MatchServer match = WithDeltas(SourceOf(recipe, seed, {"content.players=2"}));
      for (Bot bot; match.patched.rooms_size() < 20 && bot.Choose(match.patched, match.request);)
        match.Send();
      const v1::ViewEntity dead =
          *std::ranges::find(match.patched.entities(), "enemy", &v1::ViewEntity::category);
      Name(dead, *match.request.mutable_command()->mutable_remove_entity());
      match.Send();
      const v1::PlayerView before = match.patched;

      match.request.mutable_spec()->set_overrides(0, "content.players=3");
      match.Join("late");
      ASSERT_TRUE(AreSame(match.patched, match.View())) << recipe << " " << seed;
      std::set<std::string> seen;
      for (const v1::ViewEntity& entity : before.entities())
        seen.insert(entity.SerializeAsString());
      for (const v1::ViewEntity& entity : match.patched.entities()) {
        if (seen.erase(entity.SerializeAsString()) > 0) continue;
        EXPECT_EQ(entity.category(), "enemy");
        EXPECT_FALSE(entity.room() == dead.room() && entity.id() == dead.id());
        ++added;
      }
      EXPECT_TRUE(seen.empty()) << recipe << " " << seed;
    }
  }
  EXPECT_GT(added, 0);
}

TEST(Deltas, AreGivenOnlyFromAnEarlierProgressOfTheSameRun) {
  MatchServer match = WithDeltas(GatedSource());
  MatchServer other = match;
  match.request.mutable_enter()->set_room(gated::kHall);
  other.request.mutable_enter()->set_room(gated::kCache);
  const v1::Progress progress = match.Send().progress();
  EXPECT_THAT(MessageOf(Since(other.Send().progress(), match).status()), HasSubstr("same match"));
  EXPECT_THAT(MessageOf(Since(progress, WithDeltas(GatedSource())).status()), HasSubstr("earlier"));
  EXPECT_THAT(MessageOf(Since(progress, WithDeltas(SourceOf("keep", "1"))).status()),
              HasSubstr("since: the progress belongs to another dungeon"));
  const v1::GetPlayerViewResponse nothing = OrFail(Since(progress, match));
  EXPECT_FALSE(nothing.has_view());
  EXPECT_EQ(nothing.view_delta().ShortDebugString(), "since: 2 revision: 2");
}

TEST(Deltas, ThatAreOutOfTurnOrMalformedLeaveTheViewAlone) {
  constexpr int kHuge = std::numeric_limits<int>::max();
  MatchServer match = WithDeltas(GatedSource());
  const v1::PlayerView before = match.patched;
  match.request.mutable_enter()->set_room(gated::kHall);
  const v1::ViewDelta sound = match.Send().view_delta();
  EXPECT_TRUE(IsFailedPrecondition(ApplyDelta(sound, match.patched)));
  for (const auto& damage : std::vector<std::function<void(v1::ViewTiles&)>>{
           [](auto& tiles) { tiles.mutable_glyphs()->pop_back(); },
           [](auto& tiles) { tiles.add_room_spans(1); },
           [](auto& tiles) { tiles.set_spans(0, kHuge); },
           [](auto& tiles) {
             for (const int number : {0, 0, 1, 1}) tiles.add_terrain_spans(number);
           },
           [](auto& tiles) { tiles.set_room_spans(2, -1); },
           [](auto& tiles) { tiles.set_room_spans(2, kHuge); },
           [](auto& tiles) {
             for (const int index : {0, 1}) tiles.set_spans(index, 9000);
           }}) {
    v1::ViewDelta delta = sound;
    damage(*delta.mutable_tiles());
    v1::PlayerView view = before;
    EXPECT_TRUE(IsInvalidArgument(ApplyDelta(delta, view)));
    EXPECT_TRUE(AreSame(view, before));
  }
}

}  // namespace
}  // namespace undercroft
