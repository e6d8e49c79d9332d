// Walking tile by tile on the client library's word alone, and every kind of gate through the
// service.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "client/cli/play/game.h"
#include "client/cli/play/screen.h"
#include "client/library/map.h"
#include "core/formats/messages/geometry.h"
#include "tests/play/random_play.h"
#include "tests/support/seeds.h"

namespace undercroft {
namespace {

using ::testing::HasSubstr;

// Tries every step from every tile that the actor can walk to without a call, against the dungeon
// and the service. Gives the exits by which it could leave its room.
class StepChecker {
 public:
  StepChecker(const MatchServer& match, const v1::Dungeon& dungeon)
      : match_(match),
        view_(match.patched),
        map_(dungeon),
        origin_(FromMessage(map_.RoomById(dungeon.critical_path(0))->center())) {}

  std::set<int> Run() {
    const int room = match_.request.progress().actors(0).room();
    std::vector<Point> tiles = {FromMessage(map_.RoomById(room)->center()) - origin_};
    std::set<std::pair<int, int>> reached = {{tiles[0].x, tiles[0].y}};
    for (size_t next = 0; next < tiles.size(); ++next) {
      for (const Side side : kSides) {
        const Point to = tiles[next] + Outward(side);
        const StepRuling step = CheckStep(view_, "ada", tiles[next], to);
        const int owner = map_.OwnerAt(to.x + origin_.x, to.y + origin_.y);
        if (step.kind != StepKind::kWalk) {
          EXPECT_NE(owner, room);
          if (step.kind != StepKind::kBlocked) CheckCall(step, to, owner);
        } else if (reached.emplace(to.x, to.y).second) {
          EXPECT_TRUE(owner == room || map_.LinkById(owner) != nullptr);
          tiles.push_back(to);
        }
      }
    }
    return exits_;
  }

 private:
  void CheckCall(const StepRuling& step, Point to, int owner) {
    v1::EnterRoomRequest request = match_.request;
    if (step.kind == StepKind::kEnter)
      ToMessage(to, *request.mutable_enter()->mutable_view_position());
    if (step.kind == StepKind::kJump) request.mutable_enter()->set_view_exit(step.exit);
    if (step.kind == StepKind::kUnlock)
      request.mutable_unlock()->mutable_link()->set_view_exit(step.exit);
    const v1::EnterRoomResponse reply = OrFail(LocalClient().EnterRoom(request));
    // The walls round a corridor's last tile are unknown until the room beyond has been seen.
    EXPECT_EQ(reply.has_refusal(), owner == 0) << reply.refusal().message();
    if (!reply.has_refusal()) exits_.insert(step.exit);
  }

  const MatchServer& match_;
  const v1::PlayerView& view_;
  DungeonMap map_;
  Point origin_;
  std::set<int> exits_;
};

void CheckSteps(const v1::EnterRoomRequest& source, const std::string& seed) {
  const v1::Dungeon dungeon =
      source.has_spec() ? OrFail(LocalClient().Generate(source.spec())) : source.dungeon();
  MatchServer match = WithDeltas(source);
  Random random = Seed(seed).Stream("steps", 0);
  for (int left = 30; left > 0 && RunRandomErrand(match, random); --left) {
    match.request.mutable_search();
    match.Send();
    const int seal = random.Between(1, match.patched.exits_size());
    MatchServer sealed = match;
    sealed.request.mutable_command()->mutable_seal_link()->set_view_exit(
        left % 2 == 0 ? seal : match.patched.exits_size());
    sealed.Send();
    std::set<int> open;
    for (const v1::ViewExit& exit : sealed.patched.exits()) {
      if (exit.room() == sealed.patched.actors(0).room() && exit.state() == v1::EXIT_STATE_OPEN)
        open.insert(exit.id());
    }
    ASSERT_EQ(StepChecker(sealed, dungeon).Run(), open) << "revision " << match.patched.revision();
  }
}

TEST(Steps, LeaveARoomByExactlyItsOpenExits) {
  for (const std::string& seed : SweepSeeds(2)) {
    for (const char* recipe : {"crypt", "caverns", "ruins", "keep"}) {
      SCOPED_TRACE(recipe + (" " + seed));
      CheckSteps(SourceOf(recipe, seed), seed);
    }
    CheckSteps(GatedSource(), seed);
    CheckSteps(WithKeysOfEveryKind("crypt", seed), seed);
  }
}

TEST(Steps, AreOneTileAndByAnActorOfTheParty) {
  const v1::PlayerView view = WithDeltas(GatedSource()).patched;
  EXPECT_EQ(CheckStep(view, "ada", {0, 0}, {1, 0}).kind, StepKind::kWalk);
  EXPECT_EQ(CheckStep(view, "ada", {0, 0}, {1, 1}).kind, StepKind::kBlocked);
  EXPECT_EQ(CheckStep(view, "bo", {0, 0}, {1, 0}).kind, StepKind::kBlocked);
  EXPECT_EQ(CheckStep(view, "ada", {50, 50}, {50, 51}).kind, StepKind::kBlocked);
}

void ExpectRandomErrandsToFinish(const v1::EnterRoomRequest& source, const std::string& seed) {
  constexpr int kMostErrands = 5000;
  MatchServer match = WithDeltas(source);
  Random random = Seed(seed).Stream("errands", 0);
  const auto finished = [&] {
    return std::ranges::any_of(match.patched.rooms(),
                               [](auto& room) { return room.role() == "exit" && room.entered(); });
  };
  for (int errands = 0; !finished(); ++errands) {
    ASSERT_TRUE(errands < kMostErrands && RunRandomErrand(match, random)) << "seed " << seed;
  }
}

TEST(Gates, NeverStopABotThatSpendsKeysAndThrowsLeversAtRandom) {
  for (const std::string& seed : SweepSeeds(10)) {
    ExpectRandomErrandsToFinish(GatedSource(), seed);
    for (const char* recipe : {"crypt", "caverns", "ruins", "keep"}) {
      SCOPED_TRACE(recipe);
      ExpectRandomErrandsToFinish(WithKeysOfEveryKind(recipe, seed), seed);
    }
  }
}

TEST(Gates, OfEveryKindArePlayedInTheTerminal) {
  Game game(LocalClient(), GatedSource());
  OrFail(game.Join());
  const auto play = [&](const std::string& keys) {
    for (const char key : keys)
      OrFail(key == 't' ? game.ThrowLever() : game.Step(kSides[std::string("nesw").find(key)]));
    return absl::StrJoin(game.log(), "\n") + absl::StrJoin(DrawSummary(game), "\n");
  };
  const std::string in_cache = play("tesssseee");
  EXPECT_THAT(in_cache, HasSubstr("no such lever"));
  EXPECT_THAT(in_cache, HasSubstr("barred from the other side"));
  EXPECT_THAT(in_cache, HasSubstr("Keys: small key 1."));
  EXPECT_THAT(play("wnnnneeeess"), HasSubstr("You use up a small key; 0 left."));
  const std::string in_gallery = play("nnneeeee");
  EXPECT_THAT(in_gallery, HasSubstr("it needs crystal on"));
  EXPECT_THAT(in_gallery, HasSubstr("/"));
  EXPECT_THAT(play("t"), HasSubstr("locked (crystal off)"));
  play("eee");
  EXPECT_TRUE(game.finished());
}

}  // namespace
}  // namespace undercroft
