// Whole runs through EnterRoom and GetPlayerView.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <string>

#include "client/cli/play/game.h"
#include "client/cli/play/screen.h"
#include "core/base/id.h"
#include "core/base/random.h"
#include "core/base/vocabulary.h"
#include "tests/play/bot.h"
#include "tests/support/seeds.h"

namespace undercroft {
namespace {

using ::testing::HasSubstr;

MatchServer Begin(const v1::DungeonSpec& spec) {
  MatchServer match;
  *match.request.mutable_spec() = spec;
  match.Join("bot");
  return match;
}

// Every exit that the view does not call open from here must be refused.
void TryIllegalExits(const v1::PlayerView& view, MatchServer match) {
  for (const v1::ViewExit& exit : view.exits()) {
    const bool here = exit.room() == view.actors(0).room();
    if (here ? exit.state() == v1::EXIT_STATE_OPEN : exit.id() != 1) continue;
    match.request.mutable_enter()->set_view_exit(exit.id());
    const v1::EnterRoomResponse reply = match.Send();
    const std::map<v1::ExitState, v1::RefusalReason> reasons = {
        {v1::EXIT_STATE_LOCKED, v1::REFUSAL_REASON_LOCKED},
        {v1::EXIT_STATE_BLOCKED, v1::REFUSAL_REASON_ONE_WAY},
        {v1::EXIT_STATE_BARRED, v1::REFUSAL_REASON_BARRED}};
    EXPECT_EQ(reply.refusal().reason(),
              here ? reasons.at(exit.state()) : v1::REFUSAL_REASON_NO_WAY);
    EXPECT_EQ(reply.progress().revision(), view.revision());
  }
}

class Playthrough : public testing::TestWithParam<const char*> {};

TEST_P(Playthrough, ByABotThatSeesOnlyViewsFindsEveryRoomAndCompletesEveryQuest) {
  for (const std::string& seed : SweepSeeds(10)) {
    SCOPED_TRACE("seed " + seed);
    MatchServer match = Begin(SpecOf(GetParam(), seed));
    Bot bot;
    v1::PlayerView view = match.View();
    int exits_reached = 0;
    for (; bot.Choose(view, match.request); view = match.View()) {
      TryIllegalExits(view, match);
      const v1::EnterRoomResponse reply = match.Send();
      ASSERT_FALSE(reply.has_refusal()) << reply.refusal().message();
      ASSERT_LT(reply.progress().revision(), 5000);
      exits_reached +=
          std::ranges::count(reply.view_events(), v1::EVENT_KIND_EXIT_REACHED, &v1::Event::kind);
    }
    const v1::Dungeon dungeon = OrFail(LocalClient().Generate(match.request.spec()));
    EXPECT_EQ(exits_reached, 1);
    EXPECT_EQ(std::ranges::count_if(view.rooms(), &v1::ViewRoom::entered), dungeon.rooms_size());
    EXPECT_GT(dungeon.gameplay().quests_size(), 0);
    EXPECT_EQ(std::ranges::count_if(view.quests(), &v1::ViewQuest::completed),
              dungeon.gameplay().quests_size());
  }
}

// Blind steps soon try every kind of tile, and a sound walk never leaves the known floor.
TEST_P(Playthrough, TileByTileStaysOnKnownFloor) {
  v1::EnterRoomRequest source;
  *source.mutable_spec() = SpecOf(GetParam(), "1");
  Game game(LocalClient(), source);
  OrFail(game.Join());
  Random random(1);
  const auto entered = [&] {
    return std::ranges::count_if(game.view().rooms(), &v1::ViewRoom::entered);
  };
  // A narrow way out can take blind steps much longer to find.
  for (int run = 0; run < (entered() > 2 ? 3000 : 60'000); ++run) {
    const Side side = kSides[random.Below(4)];
    for (int left = random.Between(1, 5); left > 0; --left) OrFail(game.Step(side));
    ASSERT_TRUE(tile::IsWalkable(game.TileAt(game.position())));
  }
  EXPECT_GT(entered(), 2);
  for (const std::string& line : game.log())
    EXPECT_THAT(line, testing::Not(HasSubstr("no known way")));
}

INSTANTIATE_TEST_SUITE_P(Recipes, Playthrough,
                         testing::Values("crypt", "caverns", "ruins", "keep"));

TEST(Sources, ASpecAndItsSavedDungeonPlayAlike) {
  MatchServer by_spec = Begin(SpecOf("keep", "7"));
  MatchServer saved = by_spec;
  *saved.request.mutable_dungeon() = OrFail(LocalClient().Generate(by_spec.request.spec()));
  Bot bot;
  for (Bot same; bot.Choose(by_spec.View(), by_spec.request);) {
    ASSERT_TRUE(same.Choose(saved.View(), saved.request));
    ASSERT_EQ(by_spec.Send().SerializeAsString(), saved.Send().SerializeAsString());
  }
}

TEST(Sources, AForgeryOfAKnownDungeonIsStillVerified) {
  MatchServer match;
  *match.request.mutable_dungeon() = OrFail(LocalClient().Generate(SpecOf("crypt", "1")));
  match.Join("ada");
  match.request.mutable_dungeon()->mutable_rows(0)->at(0) = '.';
  EXPECT_TRUE(IsInvalidArgument(LocalClient().EnterRoom(match.request).status()));
}

TEST(Sources, ALateJoinerMayChangeThePlayersButNotTheDungeon) {
  MatchServer match = Begin(SpecOf("crypt", "3"));
  Bot bot;
  for (int moves = 0; moves < 40 && bot.Choose(match.View(), match.request); ++moves) match.Send();
  const v1::PlayerView before = match.View();
  match.request.mutable_spec()->add_overrides("content.players=4");
  EXPECT_FALSE(match.Join("late").has_refusal());
  const v1::PlayerView after = match.View();
  EXPECT_THAT(after.rows(), testing::ElementsAreArray(before.rows()));
  EXPECT_GT(after.entities_size(), before.entities_size());

  match.request.mutable_spec()->set_seed("4");
  EXPECT_TRUE(IsFailedPrecondition(LocalClient().EnterRoom(match.request).status()));
}

TEST(Requests, ThatLackAPartSayWhich) {
  v1::EnterRoomRequest request;
  const auto error = [&] { return MessageOf(LocalClient().EnterRoom(request).status()); };
  EXPECT_THAT(error(), HasSubstr("needs an action"));
  request.mutable_enter();
  EXPECT_THAT(error(), HasSubstr("needs a target"));
  request.mutable_take();
  EXPECT_THAT(error(), HasSubstr("take.entity needs an id or a view_id"));
  request.mutable_command();
  EXPECT_THAT(error(), HasSubstr("command needs one of open_link"));
  request.mutable_command()->mutable_seal_link();
  EXPECT_THAT(error(), HasSubstr("command.seal_link needs an id or a view_exit"));
  request.mutable_join();
  EXPECT_THAT(error(), HasSubstr("spec or a saved dungeon"));
  request.mutable_spec();
  EXPECT_THAT(error(), HasSubstr("seed"));
  request.mutable_spec()->set_seed("1");
  EXPECT_THAT(error(), HasSubstr("actor"));
}

TEST(Screen, FitsAnyTerminalAndKeepsARecipesTextAsText) {
  v1::EnterRoomRequest source;
  source.mutable_spec()->set_seed("1");
  source.mutable_spec()->set_recipe_yaml(
      "extends: crypt\n"
      R"(quests: {q: {text: "\e[2Jwiped", steps: [{thing: sign, rooms: {is: entry}}]}})");
  Game game(LocalClient(), source);
  OrFail(game.Join());
  std::string all;
  for (const auto& [columns, rows] : {std::pair(80, 24), {1, 1}, {20, 5}, {300, 90}}) {
    const std::vector<std::string> lines = DrawScreen(game, columns, rows, /*colour=*/false);
    EXPECT_EQ(Count(lines), rows);
    for (const std::string& line : lines) all += line;
  }
  EXPECT_THAT(all, HasSubstr("wiped"));
  EXPECT_EQ(all.find('\x1b'), std::string::npos);
}

TEST(Screen, ShowsATerrainInItsColourAndItsNameAsText) {
  v1::EnterRoomRequest source;
  source.mutable_spec()->set_seed("1");
  source.mutable_spec()->set_recipe_yaml(R"(
terrains: {"\e]red_clay": {color: "#ff0000"}}
shapes: {yard: {terrain: {floor: "\e]red_clay"}}}
roles: {entry: {shapes: [yard]}, exit: {shapes: [yard]}, room: {shapes: [yard]}}
productions: {onward: {only: {rooms: [room]}}}
arc: {whole: {production: onward}}
path: {steps: 4}
branches: {rooms: 0, production: onward}
)");
  Game game(LocalClient(), source);
  OrFail(game.Join());
  int painted = 0;
  std::string all;
  for (const std::string& line : DrawScreen(game, 200, 90, /*colour=*/true)) {
    const std::string red = "\x1b[0;7;38;5;196m";
    for (size_t at = line.find(red); at != std::string::npos; at = line.find(red, at)) {
      for (at += red.size(); line[at] != '\x1b'; ++at, ++painted) EXPECT_EQ(line[at], '.');
    }
    all += line;
  }
  const v1::PlayerView& view = game.view();
  int floor = 0;
  for (int run = 0; run < view.terrain_runs_size(); run += 2) {
    if (view.terrain_runs(run) != 0) floor += view.terrain_runs(run + 1);
  }
  EXPECT_GT(painted, floor / 2);
  EXPECT_LT(painted, floor);  // The player stands on one.
  EXPECT_THAT(all, HasSubstr("]red clay. Exits:"));
  EXPECT_EQ(all.find("\x1b]"), std::string::npos);
}

}  // namespace
}  // namespace undercroft
