// What a feature may and may not eat. Generate proves that it gives no way round a gate.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/random.h"
#include "tests/core/layout/dungeons.h"
#include "tests/support/seeds.h"
#include "tests/support/status.h"
#include "tests/support/waters.h"

namespace undercroft {
namespace {

using testing::IsEmpty;

Overrides RandomLandscape(Random& random) {
  const auto any = [&](const std::vector<std::string>& words) {
    return words[random.Below(Count(words))];
  };
  const std::string layout = any({"grid", "grid", "clusters", "clusters", "screens", "flow"});
  Overrides settings = layout == "flow" ? DrawnFlow() : Overrides{"map.layout=" + layout};
  settings.push_back("map.outline=" + any({"rectangle", "rectangle", "round", "ring", "cross"}));
  settings.push_back("corridors.mode=" + any({"straight", "flex"}));
  settings.push_back("corridors.noise=" + any({"0", "2", "5"}));
  settings.push_back("corridors.width=" + any({"1", "{min: 1, max: 3}"}));
  settings.push_back("shapes.any.outline=" + any({"rectangle", "cave"}));
  settings.push_back("roles={room: {shapes: [any]}, den: {shapes: [any]}}");
  settings.push_back("prefabs.cell={map: \"##+++##\\n+.....+\\n+.....+\\n+.....+\\n##+++##\"}");
  settings.push_back("roles.room.prefabs=[cell]");
  for (int left = random.Between(1, 2); left > 0; --left) {
    const std::string form = any({"lake", "moat", layout == "screens" ? "lake" : "river"});
    const std::string across = form == "lake" ? absl::StrCat("size: ", random.Between(6, 24))
                                              : absl::StrCat("width: ", random.Between(1, 7));
    const std::string terrain = any({"deep", "fire"});
    settings.push_back(absl::StrCat("features.f", left, "={form: ", form, ", terrain: ", terrain,
                                    ", shore: reeds, bridge: stones, ", across, "}"));
  }
  return settings;
}

TEST(Features, SpareSecretsGatesAndPrefabs) {
  int guarded = 0;  // Tiles that had water within three of them, so that there was a risk.
  for (const std::string& seed : SweepSeeds(60)) {
    Random random = Seed(seed).Stream("landscape", 0);
    const Overrides settings = RandomLandscape(random);
    SCOPED_TRACE(absl::StrCat("seed ", seed, " ", testing::PrintToString(settings)));
    const Dungeon dungeon = OrFail(Generate(TestRecipe(kDryPlace, settings), seed));
    const TileReader tiles(dungeon);
    const std::set<OwnerId> hidden = HiddenIn(dungeon);
    const auto is_wet = [&](Point at, int radius) {
      const Rect round = Brush(at, 2 * radius + 1);
      for (int i = 0; i < round.area(); ++i) {
        const Point on = {round.x + i % round.width, round.y + i / round.width};
        if (tiles.map().Contains(on) && dungeon.TileAt(on) == ':') return true;
      }
      return false;
    };
    const auto is_exposed = [&](Point at) {
      const OwnerId owner = tiles.OwnerAt(at);
      const bool drawn = tiles.IsRoom(owner) && !dungeon.rooms[owner - 1].prefab.empty();
      if (!drawn && !hidden.contains(owner) && !tile::IsGate(dungeon.TileAt(at))) return false;
      guarded += is_wet(at, 3) ? 1 : 0;
      return is_wet(at, 1) || !tiles.TerrainAt(at).empty();
    };
    EXPECT_THAT(tiles.Where(is_exposed), IsEmpty());
    EXPECT_GT(std::ranges::count(dungeon.tiles, ':'), 0);
  }
  EXPECT_GT(guarded, 200);
}

TEST(Features, HalfOfEachOlderRecipeHasWaterThatFourRoomsBorder) {
  constexpr int kSeeds = 40;
  const auto is_great = [](const Body& body) {
    return Count(body.tiles) >= 150 && Count(body.rooms) >= 4;
  };
  for (const absl::string_view recipe : {"crypt", "caverns", "ruins", "keep"}) {
    int with = 0;
    for (const Dungeon& dungeon : DungeonsOf(recipe, {}, kSeeds)) {
      with += std::ranges::any_of(TileReader(dungeon).BodiesOf(':'), is_great) ? 1 : 0;
    }
    EXPECT_GE(2 * with, kSeeds) << recipe;
  }
}

}  // namespace
}  // namespace undercroft
