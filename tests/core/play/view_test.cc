// What a player view shows, and what it must not, on random walks through real dungeons.
#include "core/play/view.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/formats/messages/play.h"
#include "core/generate/generate.h"
#include "core/play/enter_room.h"
#include "tests/support/recipes.h"
#include "tests/support/seeds.h"
#include "tests/support/status.h"
#include "tests/support/terrain.h"
#include "tests/support/waters.h"

namespace undercroft {
namespace {

using By = EnterAction::By;

constexpr const char* kWetlands = R"(
extends: crypt
features: {mere: {form: lake, terrain: deep_water, shore: shallows, bridge: bridge}}
growth: {lawn: {terrain: grass, share: 40}, scree: {terrain: rubble}}
)";

// A run, and every byte of it that a player would be sent.
struct Wander {
  explicit Wander(const Playable& played) : playable(played) {}

  void Do(const Action& action) {
    Outcome outcome = OrFail(EnterRoom(playable, "ada", action, progress, /*with_delta=*/true));
    outcome.events.clear();
    view = OrFail(GetPlayerView(playable, progress));
    v1::EnterRoomResponse reply;
    v1::PlayerView shown;
    ToMessage(outcome, reply);
    ToMessage(view, shown);
    actions.push_back(action);
    if (std::holds_alternative<LookAction>(action) && !outcome.view_events.empty()) {
      looked_into.push_back(progress.seen_rooms.back());
    }
    sent.push_back(reply.SerializeAsString() + shown.SerializeAsString());
  }

  // Mostly legal moves, with some of a cheat's guesses.
  Action Choose(Random& random) const {
    if (actions.empty()) return JoinAction{};
    if (random.Below(4) == 0) return ChooseOther(random);
    const int roll = random.Below(10);
    if (roll == 0) return SearchAction{};
    if (roll == 1) return EnterAction{By::kViewRoom, random.Below(Count(view.rooms) + 3)};
    std::vector<ViewExit> exits = view.exits;
    std::erase_if(exits, [&](const ViewExit& exit) { return exit.room != view.actors[0].room; });
    random.Shuffle(exits);
    if (roll == 2) {
      const int dx = random.Between(-3, 3);
      return EnterAction{By::kViewPosition, 0,
                         exits[0].position + Point{dx, random.Between(-3, 3)}};
    }
    const auto unexplored = std::ranges::find(exits, 0, &ViewExit::leads_to);
    const int exit = roll > 4 && unexplored != exits.end() ? unexplored->id : exits[0].id;
    return EnterAction{By::kViewExit, exit, {}, /*manual=*/random.Below(3) == 0};
  }

  Action ChooseOther(Random& random) const {
    const Ref exit = {Count(view.exits) - random.Below(std::min(Count(view.exits), 4)), true};
    const EntityRef entity = {random.Between(1, 4), view.actors[0].room};
    const std::vector<Action> choices = {
        LookAction{exit},
        UnlockAction{exit},
        TakeAction{entity},
        UseAction{entity},
        SearchAction{view.exits[exit.id - 1].position, true, 6},
        LinkCommand{LinkCommand::Change::kOpen, exit},
        PlaceCommand{{random.Between(1, Count(view.rooms)), true}}};
    return choices[random.Below(Count(choices))];
  }

  size_t Glimpsed() const {
    return std::ranges::count_if(looked_into,
                                 [&](OwnerId room) { return !Has(progress.entered_rooms, room); });
  }
  bool Seen(OwnerId room) const { return std::ranges::count(progress.seen_rooms, room) > 0; }
  bool Known(OwnerId owner) const {
    return Seen(owner) || std::ranges::count(progress.seen_exits, owner) > 0 ||
           std::ranges::count(progress.seen_exits, -owner) > 0;
  }

  const Playable& playable;
  Progress progress;
  PlayerView view;
  std::vector<Action> actions;
  std::vector<OwnerId> looked_into;
  std::vector<std::string> sent;
};

// Another dungeon that agrees with this one only on what the run has discovered: it is larger, lies
// elsewhere on its map, numbers its rooms, links and their contents backwards, and has pillars for
// all that is unknown. Its terrains are listed backwards, after one that the unknown is made of.
class Twin {
 public:
  explicit Twin(const Wander& run)
      : run_(run), old_(run.playable.dungeon()), ids_(old_.rooms.size() + old_.links.size() + 1) {
    CopyGraph();
    CopyTiles();
    CopyContents();
  }

  Dungeon dungeon = {.layout_digest = "another"};

 private:
  static constexpr Point kShift = {5, 3};

  void CopyGraph() {
    dungeon.rooms = {{1, "extra"}, {2, "extra"}};
    dungeon.clusters.resize(50);
    for (auto room = old_.rooms.rbegin(); room != old_.rooms.rend(); ++room) {
      Room& copy = dungeon.rooms.emplace_back(run_.Seen(room->id) ? *room : Room{.role = "other"});
      copy.id = ids_[room->id] = Count(dungeon.rooms);
      copy.bounds = {copy.bounds.x + kShift.x, copy.bounds.y + kShift.y, copy.bounds.width,
                     copy.bounds.height};
      copy.center = copy.center + kShift;
      copy.order = copy.tension = 0;
      if (copy.cluster != 0) copy.cluster = 50 - copy.cluster;
    }
    for (auto link = old_.links.rbegin(); link != old_.links.rend(); ++link) {
      if (!run_.Known(link->id)) continue;
      Link& copy = dungeon.links.emplace_back(*link);
      copy.id = ids_[link->id] = Count(dungeon.rooms) + Count(dungeon.links);
      copy.from_room = ids_[link->from_room];
      copy.to_room = ids_[link->to_room];
      for (Point& gate : copy.gates) gate = gate + kShift;
    }
    dungeon.critical_path = {ids_[run_.playable.entry()], ids_[run_.playable.exit()]};
  }

  void CopyTiles() {
    dungeon.width = old_.width + 11;
    dungeon.height = old_.height + 7;
    dungeon.terrains = {{"other", tile::kPillar}};
    dungeon.terrains.insert(dungeon.terrains.end(), old_.terrains.rbegin(), old_.terrains.rend());
    std::vector<bool> known(ids_.size());
    for (OwnerId owner = 1; owner < Count(ids_); ++owner) known[owner] = run_.Known(owner);
    for (int index = 0; index < dungeon.width * dungeon.height; ++index) {
      const Point at = Point{index % dungeon.width, index / dungeon.width} - kShift;
      bool kept = Rect{0, 0, old_.width, old_.height}.Contains(at) && InSightOverChasm(at);
      for (int near = 0; near < 9 && !kept; ++near) {
        kept = known[run_.playable.OwnerAt(at + Point{near % 3 - 1, near / 3 - 1})];
      }
      const OwnerId was = run_.playable.OwnerAt(at);
      const OwnerId owner = kept ? ids_[was] : 0;
      dungeon.tiles += !kept                    ? tile::kPillar
                       : was != 0 && owner == 0 ? tile::kRock
                                                : old_.TileAt(at);
      dungeon.owner_runs.insert(dungeon.owner_runs.end(), {owner, 1});
      const TerrainMap& ground = run_.playable.terrain();
      const auto in_passage = [&](Point near) { return run_.playable.OwnerAt(near) == was; };
      const int terrain = was != 0 && owner == 0 ? ground.Disguised(at, in_passage) : ground.At(at);
      const int renumbered = terrain == 0 ? 0 : Count(dungeon.terrains) + 1 - terrain;
      dungeon.terrain_runs.insert(dungeon.terrain_runs.end(), {kept ? renumbered : 1, 1});
    }
  }

  bool InSightOverChasm(Point at) const {
    if (run_.playable.IsOpenChasm(at)) return true;
    return old_.TileAt(at) == tile::kChasm &&
           std::ranges::any_of(run_.progress.seen_rooms, [&](OwnerId room) {
             return run_.playable.RoomOf(room).bounds.Contains(at);
           });
  }

  void CopyContents() {
    dungeon.gameplay = old_.gameplay;
    dungeon.gameplay.interactions.clear();
    dungeon.keys = old_.keys;
    // A room's enemies keep their order, which its view shows.
    std::vector<Entity> entities = old_.entities;
    std::ranges::stable_sort(entities, std::greater<>(), [](const Entity& entity) {
      return std::pair(entity.room, entity.category == Category::kEnemy ? 0 : entity.id);
    });
    for (auto entity = entities.begin(); entity != entities.end(); ++entity) {
      if (!run_.Seen(entity->room) && entity->category != Category::kKey) continue;
      Entity& copy = dungeon.entities.emplace_back(*entity);
      copy.id = Count(dungeon.entities);
      if (!run_.Seen(entity->room)) {
        copy.room = 1;
        copy.position = {};
        continue;
      }
      copy.room = ids_[entity->room];
      copy.position = copy.position + kShift;
      copy.group *= 3;
      const Interaction* interaction = run_.playable.InteractionIn(entity->room);
      if (interaction == nullptr || interaction->entity != entity->id) continue;
      Interaction& moved = dungeon.gameplay.interactions.emplace_back(*interaction);
      moved.room = copy.room;
      moved.entity = copy.id;
    }
    for (Quest& quest : dungeon.gameplay.quests) {
      const int done = StepsDone(run_.playable, run_.progress, quest.name);
      if (done < quest.steps) ++quest.steps;
      if (done == 0) quest.description = "other";
    }
    dungeon.spawn_tiles = {old_.spawn_tiles[0] + kShift};
    if (run_.Seen(run_.playable.exit())) dungeon.exit_point = old_.exit_point + kShift;
  }

  const Wander& run_;
  const Dungeon& old_;
  std::vector<OwnerId> ids_;
};

Point TileOfView(const Wander& run, int index) {
  const Rect& bounds = run.view.map.bounds;
  return run.playable.origin() +
         Point{bounds.x + index % bounds.width, bounds.y + index / bounds.width};
}

class Views : public testing::TestWithParam<const char*> {
 protected:
  template <typename Check>
  void ForEachRun(Check check) {
    const Recipe recipe = TestRecipe(GetParam(), {"branches.secret_chance=60"});
    for (const std::string& seed : SweepSeeds(6)) {
      SCOPED_TRACE("seed " + seed);
      const Playable playable(OrFail(Generate(recipe, seed)));
      Random random = Seed(seed).Stream("wander", 0);
      Wander run(playable);
      for (int left = random.Between(1, 150); left > 0; --left) run.Do(run.Choose(random));
      check(run);
    }
  }
};

TEST_P(Views, AreTheSameBytesWhateverIsUndiscovered) {
  ForEachRun([](const Wander& run) {
    const Playable twin(Twin(run).dungeon);
    Wander again(twin);
    for (const Action& action : run.actions) {
      again.Do(action);
      ASSERT_TRUE(again.sent.back() == run.sent[again.sent.size() - 1])
          << "after action " << again.sent.size();
    }
  });
}

TEST_P(Views, ShowEverySeenRoomTrulyAndNoTileOfAnother) {
  ForEachRun([](const Wander& run) {
    const Dungeon& dungeon = run.playable.dungeon();
    const ViewMap& map = run.view.map;
    if (dungeon.gameplay.fog == FogMode::kRoom) {
      EXPECT_EQ(run.progress.seen_rooms.size(), run.progress.entered_rooms.size() + run.Glimpsed());
    }
    for (int index = 0; index < Count(dungeon.tiles); ++index) {
      const Point at = {index % dungeon.width, index / dungeon.width};
      const Point in_view = at - run.playable.origin();
      const char shown =
          map.bounds.Contains(in_view)
              ? map.tiles[(in_view.y - map.bounds.y) * map.bounds.width + in_view.x - map.bounds.x]
              : tile::kUnknown;
      const OwnerId owner = run.playable.OwnerAt(at);
      if (owner != 0 && !run.Known(owner)) {
        const bool secret = run.playable.IsLink(owner) && run.playable.LinkOf(owner).secret;
        ASSERT_TRUE(shown == tile::kUnknown || (secret && shown == tile::kRock)) << index;
      } else if (shown != tile::kUnknown || run.Seen(owner) ||
                 Has(run.progress.walked_links, owner)) {
        ASSERT_EQ(shown, dungeon.tiles[index]) << index;
      }
    }
  });
}

TEST_P(Views, ListOnlyTheTerrainOfKnownTiles) {
  ForEachRun([](const Wander& run) {
    const Dungeon& dungeon = run.playable.dungeon();
    const ViewMap& map = run.view.map;
    const std::vector<std::string> names = TerrainNames(dungeon);
    const std::vector<std::string> shown =
        TerrainNames(map.terrains, map.terrain_runs, map.tiles.size());
    std::vector<Terrain> met;
    for (int index = 0; index < Count(shown); ++index) {
      const int number = run.playable.TileNumber(TileOfView(run, index));
      if (map.tiles[index] == tile::kUnknown) {
        ASSERT_EQ(shown[index], "");
      } else if (map.tiles[index] == dungeon.tiles[number]) {
        ASSERT_EQ(shown[index], names[number]);
      }
      if (shown[index].empty() || std::ranges::count(met, shown[index], &Terrain::name) > 0)
        continue;
      met.push_back(*std::ranges::find(dungeon.terrains, shown[index], &Terrain::name));
    }
    EXPECT_TRUE(map.terrains == met);
    EXPECT_EQ(map.terrain_runs.empty(), met.empty());
  });
}

TEST_P(Views, NeverChangeAnId) {
  ForEachRun([](const Wander& run) {
    Wander again(run.playable);
    std::map<std::pair<int, int>, Point> places;
    for (const Action& action : run.actions) {
      again.Do(action);
      for (const ViewRoom& room : again.view.rooms) {
        ASSERT_EQ(room.center, run.view.rooms[room.id - 1].center);
      }
      for (const ViewExit& exit : again.view.exits) {
        ASSERT_EQ(exit.position, run.view.exits[exit.id - 1].position);
      }
      for (const Entity& entity : again.view.entities) {
        const auto known = places.try_emplace({entity.room, entity.id}, entity.position).first;
        ASSERT_EQ(known->second, entity.position);
      }
    }
  });
}

INSTANTIATE_TEST_SUITE_P(Recipes, Views,
                         testing::Values("crypt", "caverns", "ruins", "keep", "temple", kWetlands,
                                         "{extends: caverns, map: {layout: screens}}"));

TEST(Lakes, ShowForNineTilesFromWhereOneCanStand) {
  const Recipe recipe = TestRecipe(kWetlands);
  int farthest = 0;
  for (const std::string& seed : SweepSeeds(6)) {
    const Playable playable(OrFail(Generate(recipe, seed)));
    Random random = Seed(seed).Stream("wander", 0);
    Wander run(playable);
    for (int left = 80; left > 0; --left) run.Do(run.Choose(random));
    const std::string& tiles = run.view.map.tiles;
    std::vector<Point> ground;
    for (int index = 0; index < Count(tiles); ++index) {
      if (tile::IsWalkable(tiles[index])) ground.push_back(TileOfView(run, index));
    }
    for (int index = 0; index < Count(tiles); ++index) {
      const Point at = TileOfView(run, index);
      if (tiles[index] != tile::kChasm || !playable.IsOpenChasm(at)) continue;
      const auto away = [at](Point from) { return Chebyshev(from, at); };
      farthest = std::max(farthest, away(std::ranges::min(ground, {}, away)));
    }
  }
  EXPECT_EQ(farthest, 9);
}

TEST(Lakes, ShowNothingOfAHiddenRoomInEitherFog) {
  int near = 0;  // Tiles of seen water from which sight might have reached one.
  for (const char* layout : {"grid", "clusters"}) {
    const std::string fog = std::string(layout) == "grid" ? "room" : "cluster";
    const Recipe recipe = TestRecipe(
        kDryPlace, {std::string("map.layout=") + layout, "play.fog=" + fog,
                    "productions.aside.hidden.weight=6", "features.mere={form: lake, count: 2}",
                    "features.beck={form: river}"});
    for (const std::string& seed : SweepSeeds(6)) {
      const Playable playable(OrFail(Generate(recipe, seed)));
      Random random = Seed(seed).Stream("wander", 0);
      Wander run(playable);
      for (int left = 40; left > 0; --left) run.Do(run.Choose(random));
      for (const OwnerId room : HiddenIn(playable.dungeon())) {
        if (!playable.IsRoom(room) || run.Seen(room)) continue;
        const Rect bounds = playable.RoomOf(room).bounds;
        for (int index = 0; index < Count(run.view.map.tiles); ++index) {
          if (run.view.map.tiles[index] != tile::kChasm) continue;
          const Point at = TileOfView(run, index);
          if (!playable.IsOpenChasm(at)) continue;
          ASSERT_FALSE(bounds.Grown(1).Contains(at)) << layout << " " << seed;
          near += bounds.Grown(6).Contains(at) ? 1 : 0;
        }
      }
    }
  }
  EXPECT_GT(near, 0);
}

TEST(SecretDoors, LeaveNoGapInTheTerrainOfAWall) {
  int hidden = 0;
  for (const char* width : {"corridors.width=1", "corridors.width=3"}) {
    const Recipe recipe = TestRecipe("crypt", {"branches.secret_chance=100", width});
    for (const std::string& seed : SweepSeeds(3)) {
      Dungeon dungeon = OrFail(Generate(recipe, seed));
      Cover(dungeon, {"bricks", tile::kRock});
      const Playable playable(OrFail(Playable::Open(std::move(dungeon))));
      Random random = Seed(seed).Stream("wander", 0);
      Wander run(playable);
      for (int left = 40; left > 0; --left) run.Do(run.Choose(random));
      const ViewMap& map = run.view.map;
      const std::vector<std::string> shown =
          TerrainNames(map.terrains, map.terrain_runs, map.tiles.size());
      for (int index = 0; index < Count(shown); ++index) {
        ASSERT_EQ(shown[index] == "bricks", map.tiles[index] == tile::kRock)
            << width << " " << seed;
        if (shown[index] == "bricks" && playable.OwnerAt(TileOfView(run, index)) != 0) ++hidden;
      }
    }
  }
  EXPECT_GT(hidden, 0);
}

TEST(ClusterFog, LiftsFromEveryRoomOfTheClusterThatNoSecretHides) {
  const Recipe recipe = TestRecipe("ruins", {"play.fog=cluster"});
  int hidden = 0;
  for (const std::string& seed : SweepSeeds(30)) {
    const Playable playable(OrFail(Generate(recipe, seed)));
    Wander run(playable);
    run.Do(JoinAction{});
    const int cluster = playable.RoomOf(playable.entry()).cluster;
    for (const Link& link : playable.dungeon().links) {
      if (!run.Seen(link.from_room)) continue;
      EXPECT_EQ(playable.RoomOf(link.from_room).cluster, cluster);
      const Room& beyond = playable.RoomOf(link.to_room);
      if (!link.secret) {
        EXPECT_EQ(run.Seen(beyond.id), beyond.cluster == cluster);
      } else if (playable.ExitsOf(beyond.id).size() == 1) {
        EXPECT_FALSE(run.Seen(beyond.id));
        ++hidden;
      }
    }
  }
  EXPECT_GT(hidden, 0);
}

}  // namespace
}  // namespace undercroft
