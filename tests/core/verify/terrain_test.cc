// A dungeon's terrain must fit its tiles.
#include <gmock/gmock.h>

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "core/formats/messages/dungeon.h"
#include "core/generate/generate.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

TEST(Terrain, ThatDoesNotFitIsAFaultOfForm) {
  v1::Dungeon sound;
  ToMessage(OrFail(Generate(TestRecipe("crypt", {"growth.it={terrain: grass, share: 100}"}), "1")),
            sound);
  OrFail(FromMessage(sound));
  using Damage = std::function<void(v1::Dungeon&)>;
  for (const auto& [words, damage] : std::vector<std::pair<std::string, Damage>>{
           {"where the tile is not 'O'",
            [](auto& d) {
              for (auto& each : *d.mutable_terrains()) each.set_tile("O");
            }},
           {"must be one of", [](auto& d) { d.mutable_terrains(0)->set_tile("+"); }},
           {"must be one of", [](auto& d) { d.mutable_terrains(0)->set_tile(".."); }},
           {"six hex digits", [](auto& d) { d.mutable_terrains(0)->set_color("#\"/><b>"); }},
           {"a name of its own", [](auto& d) { d.mutable_terrains(0)->clear_name(); }},
           {"a name of its own", [](auto& d) { *d.add_terrains() = d.terrains(0); }},
           {"not listed", [](auto& d) { d.clear_terrains(); }},
           {"not listed", [](auto& d) { d.set_terrain_runs(0, -1); }},
           {"covers 0 tiles", [](auto& d) { d.clear_terrain_runs(); }},
           {"with no length", [](auto& d) { d.add_terrain_runs(1); }},
           {"a length, is 0", [](auto& d) { d.set_terrain_runs(1, 0); }},
           {"covers",
            [](auto& d) {
              for (const int each : {1, INT32_MAX}) d.add_terrain_runs(each);
            }},
           {"the limit is 64", [](auto& d) {
              for (int i = 0; i < kMaxTerrains; ++i) d.add_terrains();
            }}}) {
    v1::Dungeon message = sound;
    damage(message);
    EXPECT_THAT(MessageOf(FromMessage(message).status()), testing::HasSubstr(words));
  }
}

}  // namespace
}  // namespace undercroft
