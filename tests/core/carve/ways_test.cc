// How links meet rooms in whole dungeons: doors, passages, wide bodies and secrets.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/walk.h"
#include "core/generate/generate.h"
#include "core/layout/fit.h"
#include "core/play/playable.h"
#include "tests/support/recipes.h"
#include "tests/support/seeds.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

constexpr std::array<const char*, 4> kBuiltIn = {"crypt", "caverns", "ruins", "keep"};

template <typename Check>
void ForEachDungeon(const Recipe& recipe, int seeds, Check check) {
  for (const std::string& seed : SweepSeeds(seeds)) {
    SCOPED_TRACE(absl::StrCat(recipe.name, ", seed ", seed));
    check(Playable(OrFail(Generate(recipe, seed))));
  }
}

TEST(Doors, AreNoDeeperThanAThickWall) {
  for (const char* name : kBuiltIn) {
    int doors = 0;
    const Recipe recipe = TestRecipe(name, {"corridors.door_chance=50", "roles.chamber.size=5"});
    ForEachDungeon(recipe, 30, [&](const Playable& playable) {
      for (const Link& link : playable.dungeon().links) {
        if (link.kind != LinkKind::kDoor) continue;
        EXPECT_LT(Manhattan(link.path.front(), link.path.back()), kMaxDoorDepth) << link.id;
        ++doors;
      }
    });
    EXPECT_GT(doors, 5) << name;
  }
}

constexpr absl::string_view kDrawn = R"(
roles: {chamber: {shapes: [], prefabs: [nook]}, miniboss: {shapes: [], prefabs: [nook]}}
prefabs:
  nook:
    map: |
      ###+###
      #.....#
      +.....+
      #.....#
      ###+###
)";

TEST(Prefabs, AreExactlyTheirDrawing) {
  for (const char* name : kBuiltIn) {
    int passages = 0;
    const Recipe recipe = TestRecipe(absl::StrCat("extends: ", name, kDrawn));
    ForEachDungeon(recipe, 10, [&](const Playable& playable) {
      for (const Room& room : playable.dungeon().rooms) {
        if (room.prefab != "nook") continue;
        EXPECT_EQ(room.bounds.area(), 15) << room.id;
        for (const ExitId exit : playable.ExitsOf(room.id)) {
          const Point socket = playable.ThresholdOf(exit).outside;
          EXPECT_TRUE(socket.x == room.bounds.center().x || socket.y == room.bounds.center().y);
          passages += playable.LinkOf(exit).path.size() > 2 ? 1 : 0;
        }
      }
    });
    EXPECT_GT(passages, 0) << name;
  }
}

// Whether a square body can get from the first of the room's links to each of the others.
bool CanCross(const Playable& playable, const Room& room, int body) {
  const Rect frame = room.bounds.Grown(body);
  const auto index_of = [&](Point at) { return (at.y - frame.y) * frame.width + at.x - frame.x; };
  const auto owners_under = [&](Point corner) {
    std::set<OwnerId> owners;
    for (int i = 0; i < body * body; ++i) {
      owners.insert(playable.OwnerAt(corner + Point{i % body, i / body}));
    }
    return owners;
  };
  std::set<OwnerId> ways;
  for (const ExitId exit : playable.ExitsOf(room.id)) {
    const Link& link = playable.LinkOf(exit);
    ways.insert(link.kind == LinkKind::kOpen ? playable.End(exit) : link.id);
  }
  // Every place that is partly on the first way is tried as the start.
  for (int start = 0; start < frame.area(); ++start) {
    const std::set<OwnerId> first =
        owners_under({frame.x + start % frame.width, frame.y + start / frame.width});
    if (first.contains(0) || !first.contains(*ways.begin()) || !first.contains(room.id)) continue;
    std::set<OwnerId> left = ways;
    Walk<int> walk(frame.area());
    walk.Restart();
    walk.Reach(start);
    walk.Run([&](int index) {
      const Point at = {frame.x + index % frame.width, frame.y + index / frame.width};
      const std::set<OwnerId> owners = owners_under(at);
      if (owners.contains(0) || !owners.contains(room.id)) return;
      for (const OwnerId owner : owners) left.erase(owner);
      for (const Side side : kSides) {
        if (frame.Contains(at + Outward(side))) walk.Reach(index_of(at + Outward(side)));
      }
    });
    if (left.empty()) return true;
  }
  return false;
}

TEST(WideBodies, CrossEveryGeneratedRoom) {
  for (const char* name : {"crypt", "caverns"}) {
    for (const int body : {2, 3}) {
      const Recipe recipe =
          TestRecipe(name, {absl::StrCat("corridors.width=", body), "rooms.decay=30"});
      ForEachDungeon(recipe, 4, [&](const Playable& playable) {
        for (const Room& room : playable.dungeon().rooms) {
          EXPECT_TRUE(!room.prefab.empty() || CanCross(playable, room, body))
              << room.shape << ", room " << room.id << ", width " << body;
        }
      });
    }
  }
}

TEST(Secrets, LeaveASymmetricalRoomSo) {
  const Recipe recipe =
      TestRecipe("crypt", {"branches.secret_chance=100", "roles.hall.shapes=[lozenge]",
                           "roles.chamber={size: {min: 7}, shapes: [lozenge]}"});
  int necks = 0;
  int shared_corners = 0;
  ForEachDungeon(recipe, 120, [&](const Playable& playable) {
    for (const Room& room : playable.dungeon().rooms) {
      for (const ExitId exit : playable.ExitsOf(room.id)) {
        if (room.shape != "lozenge" || !playable.LinkOf(exit).secret) continue;
        const Threshold& threshold = playable.ThresholdOf(exit);
        const Rect& bounds = room.bounds;
        // It may open on the floor that leads to a way in that all can see.
        const auto is_on_way_to = [&](ExitId other) {
          const Threshold& seen = playable.ThresholdOf(other);
          return !playable.LinkOf(other).secret &&
                 Cross(seen.inside - seen.outside, threshold.inside - seen.inside) == 0;
        };
        const Point opposite =
            Point{bounds.x + bounds.right() - 1, bounds.y + bounds.bottom() - 1} - threshold.inside;
        const bool symmetrical = playable.OwnerAt(opposite) == room.id;
        EXPECT_TRUE(symmetrical || std::ranges::any_of(playable.ExitsOf(room.id), is_on_way_to))
            << playable.dungeon().seed << ", room " << room.id;
        shared_corners += symmetrical ? 0 : 1;
        necks += bounds.Contains(threshold.outside) ? 1 : 0;
      }
    }
  });
  EXPECT_GT(necks, 9);
  EXPECT_GT(shared_corners, 0);
}

// Calls `visit(pattern, secret link or 0)` for each tile of each room and each wall beside it, as a
// player sees them who has found no secret. A pattern is the square of tiles round it, seen towards
// the wall, and is the same for its mirror image.
template <typename Visit>
void ForEachWall(const Playable& playable, int radius, Visit visit) {
  const Dungeon& dungeon = playable.dungeon();
  const auto secret_at = [&](Point at) {
    const OwnerId owner = playable.OwnerAt(at);
    return playable.IsLink(owner) && playable.LinkOf(owner).secret ? owner : 0;
  };
  const int stride = dungeon.width + 2 * radius;
  std::string seen(static_cast<size_t>(stride) * (dungeon.height + 2 * radius), tile::kRock);
  const auto place_of = [&](Point at) { return &seen[(at.y + radius) * stride + at.x + radius]; };
  std::vector<Point> floor;
  for (int index = 0; index < Count(dungeon.tiles); ++index) {
    if (dungeon.tiles[index] == tile::kRock) continue;
    const Point at = {index % dungeon.width, index / dungeon.width};
    if (secret_at(at) == 0) *place_of(at) = dungeon.tiles[index];
    if (playable.IsRoom(playable.OwnerAt(at))) floor.push_back(at);
  }
  for (const Point at : floor) {
    const char* const middle = place_of(at);
    for (const int ahead : {1, -1, stride, -stride}) {
      if (middle[ahead] != tile::kRock) continue;
      const bool level = std::abs(ahead) == 1;
      const int aside = level ? stride : 1;
      uint64_t pattern = 0;
      uint64_t mirrored = 0;
      for (int row = -radius; row <= radius; ++row) {
        for (int column = -radius; column <= radius; ++column) {
          pattern = pattern * 131 + middle[row * ahead + column * aside];
          mirrored = mirrored * 131 + middle[row * ahead - column * aside];
        }
      }
      visit(std::min(pattern, mirrored),
            secret_at(at + (level ? Point{ahead, 0} : Point{0, Sign(ahead)})));
    }
  }
}

// Learns on three fifths of the seeds which patterns mean a secret more often than not, and counts
// the secrets of the other seeds that they pick out.
TEST(Secrets, AreNotGivenAwayByTheFloor) {
  const std::vector<std::string> seeds = SweepSeeds(100);
  for (const char* name : kBuiltIn) {
    const Recipe recipe = TestRecipe(name);
    std::unordered_map<uint64_t, std::pair<int, int>> learnt;  // Secrets, and plain walls.
    int64_t secrets = 0;
    int picked = 0;
    for (size_t i = 0; i < seeds.size(); ++i) {
      const Playable playable(OrFail(Generate(recipe, seeds[i])));
      const bool learning = 5 * i < 3 * seeds.size();
      std::set<OwnerId> found;
      for (const int radius : {1, 2}) {
        ForEachWall(playable, radius, [&](uint64_t pattern, OwnerId secret) {
          if (!learning && secret == 0) return;
          auto& [hits, misses] = learnt[pattern];
          if (learning) ++(secret != 0 ? hits : misses);
          if (!learning && hits >= 2 && hits > misses) found.insert(secret);
        });
      }
      if (!learning) secrets += std::ranges::count(playable.dungeon().links, true, &Link::secret);
      picked += Count(found);
    }
    RecordProperty(name, absl::StrCat(picked, " of ", secrets));
    EXPECT_GT(secrets, 10) << name;
    EXPECT_LT(200 * picked, secrets) << name;
  }
}

}  // namespace
}  // namespace undercroft
