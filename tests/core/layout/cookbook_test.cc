// The recipes of docs/cookbook.md do what that page says.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "tests/core/keys/settings.h"
#include "tests/core/layout/screen_checks.h"

namespace undercroft {
namespace {

// From the block whose first line is `# NAME`.
std::vector<Dungeon> Cooked(const std::string& name) {
  std::ifstream file("docs/cookbook.md");
  const std::string page(std::istreambuf_iterator<char>(file), {});
  const size_t start = page.find("# " + name + "\n");
  return DungeonsOf(page.substr(start, page.find("```", start) - start), {}, 20);
}

const Room& RoomWith(const Dungeon& dungeon, const std::string& role) {
  return dungeon.rooms.at(std::ranges::find(dungeon.rooms, role, &Room::role) -
                          dungeon.rooms.begin());
}

const Room& HomeOf(const Dungeon& dungeon, const std::string& key) {
  const auto at = std::ranges::find(dungeon.entities, key, &Entity::name);
  return dungeon.rooms[dungeon.entities.at(at - dungeon.entities.begin()).room - 1];
}

std::vector<Link> DoorsOf(const Dungeon& dungeon, const std::string& key) {
  std::vector<Link> doors = dungeon.links;
  std::erase_if(doors, [&](const Link& link) {
    return std::ranges::count(link.keys, key) + std::ranges::count(link.shut_by, key) == 0;
  });
  return doors;
}

TEST(Cookbook, TheTempleHasItsKeysAndALanternThatOpensDoorsAlreadyPassed) {
  int passed_earlier = 0;
  for (const Dungeon& dungeon : Cooked("small_temple.yaml")) {
    ExpectScreens(dungeon, 13, 9);
    EXPECT_EQ(DoorsOf(dungeon, "small_key").size(), 3U);
    EXPECT_EQ(DoorsOf(dungeon, "crystal").size(), 2U);
    EXPECT_EQ(DoorsOf(dungeon, "boss_key").at(0).to_room, RoomWith(dungeon, "boss").id);
    EXPECT_EQ(HomeOf(dungeon, "lantern").role, "miniboss");
    const std::vector<Link> doors = DoorsOf(dungeon, "lantern");
    EXPECT_EQ(doors.size(), 3U);
    EXPECT_TRUE(
        std::ranges::any_of(doors, [&](const Link& l) { return OnPath(dungeon, l.to_room); }));
    const auto is_earlier = [&](const Link& door) {
      return dungeon.rooms[door.from_room - 1].order < HomeOf(dungeon, "lantern").order;
    };
    passed_earlier += std::ranges::any_of(doors, is_earlier) ? 1 : 0;
  }
  EXPECT_GT(passed_earlier, 10);
}

TEST(Cookbook, TheFloorEndsWithItsBossAndItsSecretRoomTouchesThreeOthers) {
  for (const Dungeon& dungeon : Cooked("cellar.yaml")) {
    ExpectScreens(dungeon, 13, 7);
    const OwnerId boss = RoomWith(dungeon, "boss").id;
    EXPECT_EQ(dungeon.critical_path.end()[-2], boss);
    EXPECT_EQ(HomeOf(dungeon, "brood_mother").id, boss);
    EXPECT_EQ(LinksAt(dungeon, boss), 2);
    const OwnerId hideaway = RoomWith(dungeon, "hideaway").id;
    const auto hides = [&](const Link& link) { return link.secret && Touches(link, hideaway); };
    EXPECT_EQ(std::ranges::count_if(dungeon.links, hides), 3);
    EXPECT_EQ(LinksAt(dungeon, hideaway), 3);
  }
}

TEST(Cookbook, TheHubIsAllPrefabsWithAKeyOnEachOfTwoLoops) {
  for (const Dungeon& dungeon : Cooked("hub.yaml")) {
    for (const Room& room : dungeon.rooms) EXPECT_NE(room.prefab, "");
    EXPECT_EQ(dungeon.links.size(), dungeon.rooms.size() + 1);
    const OwnerId hub = RoomWith(dungeon, "hub").id;
    EXPECT_EQ(LinksAt(dungeon, hub), 6);
    for (const char* key : {"sun_key", "moon_key"}) {
      EXPECT_EQ(DoorsOf(dungeon, key).at(0).to_room, RoomWith(dungeon, "boss").id);
      // Without the hub, a loop is a chain that had two links to it.
      const auto loop = LinksFrom(HomeOf(dungeon, key).id, dungeon,
                                  [&](const Link& link) { return !Touches(link, hub); });
      EXPECT_EQ(std::ranges::count_if(dungeon.links,
                                      [&](const Link& link) {
                                        return Touches(link, hub) &&
                                               loop.contains(link.from_room + link.to_room - hub);
                                      }),
                2);
    }
  }
}

}  // namespace
}  // namespace undercroft
