// `flows` and `path.flow`.
#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/verify/rules.h"
#include "core/verify/verify.h"
#include "tests/core/keys/bases.h"

namespace undercroft::key_tests {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

constexpr absl::string_view kRing = R"(
roles: {entry: {}, exit: {}, room: {}, cell: {}, boss: {}}
productions: {cells: {one: {rooms: cell}}, rooms: {one: {rooms: room}}}
path: {flow: ring}
flows:
  ring:
    rooms: {gate: entry, hub: room, nook: room, stairs: exit}
    links: [[gate, hub], [hub, nook], [nook, gate], [hub, stairs]]
  line:
    rooms: {gate: entry, hub: room, stairs: exit}
    links: [[gate, hub], [hub, stairs]]
)";
constexpr int kSeeds = 4;

std::string InLink(const std::string& key) {
  return key.substr(std::string("flows.*.links.").size());
}

// The ring, with this in place of its link between `hub` and `nook`.
Settings RingWith(const std::string& link) {
  return {absl::StrCat("flows.ring.links=[[gate, hub], [nook, gate], [hub, stairs], ", link, "]")};
}

// The ring, in which the link from `hub` to `nook` also has these keys.
Settings WithLink(const std::string& key, const std::string& value, const std::string& more = "") {
  std::string field = InLink(key);
  if (const size_t dot = field.find('.'); dot != std::string::npos) {
    field = absl::StrCat("through: {", field.substr(dot + 1), ": ", value, ", ", more, "}");
  } else {
    absl::StrAppend(&field, ": ", value);
  }
  return RingWith(absl::StrCat("{from: hub, to: nook, ", field, "}"));
}

const Room& Named(const Dungeon& dungeon, const std::string& name) {
  return dungeon.rooms.at(std::ranges::find(dungeon.rooms, name, &Room::name) -
                          dungeon.rooms.begin());
}

const Link& Between(const Dungeon& dungeon, const std::string& a, const std::string& b) {
  const auto joins = [&](const Link& link) {
    return Touches(link, Named(dungeon, a).id) && Touches(link, Named(dungeon, b).id);
  };
  return dungeon.links.at(std::ranges::find_if(dungeon.links, joins) - dungeon.links.begin());
}

std::vector<Dungeon> Rings(const Settings& settings, int seeds = kSeeds) {
  return DungeonsOf(kRing, settings, seeds);
}

TEST(FlowKeys, ChooseTheFlowByWeight) {
  const auto lines = [](const Settings& settings) {
    return std::ranges::count_if(Rings(settings, 30), [](const Dungeon& dungeon) {
      return dungeon.rooms.at(0).flow == "line";
    });
  };
  const Settings both = {Set("path.flow", "[line, ring]")};
  EXPECT_EQ(lines({}), 0);
  EXPECT_EQ(lines({Set("path.flow", "line")}), 30);
  EXPECT_THAT(lines(both), testing::AllOf(testing::Gt(6), testing::Lt(24)));
  EXPECT_GE(lines(both + Settings{Set("flows.*.weight", 50, "line")}), 27);
  EXPECT_EQ(lines(both + Settings{Set("flows.*.weight", 0, "line")}), 0);
}

TEST(FlowKeys, DescriptionsChangeNothing) {
  for (const Settings& settings : {Settings{Set("flows.*.description", "x", "ring")},
                                   {Set("flows.*.rooms.*.description", "x", "ring", "hub")}}) {
    EXPECT_EQ(Rings(settings, 1).at(0).digest, Rings({}, 1).at(0).digest);
  }
  EXPECT_EQ(Rings(WithLink("flows.*.links.description", "x"), 1).at(0).digest,
            Rings(WithLink("flows.*.links.description", "y"), 1).at(0).digest);
}

TEST(FlowKeys, ABossMayBeDrawnOffThePath) {
  for (const Dungeon& dungeon : Rings({Set("flows.*.rooms.*.role", "boss", "ring", "nook")})) {
    EXPECT_EQ(Named(dungeon, "nook").role, "boss");
    EXPECT_FALSE(OnPath(dungeon, Named(dungeon, "nook").id));
    EXPECT_EQ(dungeon.rooms.size(), 4U);
    EXPECT_EQ(dungeon.links.size(), 4U);
  }
}

TEST(FlowKeys, ADropLeadsFromOneRoomToTheOther) {
  for (const auto& [top, foot] : {std::pair("hub", "nook"), {"nook", "hub"}}) {
    const std::string drop = absl::StrCat("{kind: drop, ", InLink("flows.*.links.from"), ": ", top,
                                          ", ", InLink("flows.*.links.to"), ": ", foot, "}");
    for (const Dungeon& dungeon : Rings(RingWith(drop))) {
      const Link& link = Between(dungeon, "hub", "nook");
      EXPECT_EQ(link.kind, LinkKind::kDrop);
      EXPECT_EQ(link.from_room, Named(dungeon, top).id);
    }
  }
}

TEST(FlowKeys, ALinkIsOfItsKind) {
  for (const LinkKind kind : {LinkKind::kDoor, LinkKind::kCorridor}) {
    for (const Dungeon& dungeon :
         Rings(WithLink("flows.*.links.kind", std::string(NameOf(kind))))) {
      EXPECT_EQ(Between(dungeon, "hub", "nook").kind, kind);
    }
  }
}

TEST(FlowKeys, GatesStandOnTheirLink) {
  const Settings lever = {"keys.lever.kind=switch",
                          Set("flows.*.rooms.*.holds", "lever", "ring", "gate")};
  const auto link = [](const Dungeon& dungeon) { return Between(dungeon, "hub", "nook"); };
  for (const Dungeon& dungeon : Rings(WithLink("flows.*.links.secret", "true"))) {
    EXPECT_TRUE(link(dungeon).secret);
  }
  for (const Dungeon& dungeon : Rings(WithLink("flows.*.links.opens_from", "nook"))) {
    EXPECT_EQ(link(dungeon).opens_from, Named(dungeon, "nook").id);
  }
  for (const Dungeon& dungeon : Rings(lever + WithLink("flows.*.links.keys", "lever"))) {
    EXPECT_THAT(link(dungeon).keys, ElementsAre("lever"));
    EXPECT_THAT(dungeon.entities, ElementsAre(Field(&Entity::room, Named(dungeon, "gate").id)));
    EXPECT_EQ(std::ranges::count_if(dungeon.links, &Link::locked), 1);
  }
  for (const Dungeon& dungeon : Rings(lever + WithLink("flows.*.links.shut_by", "lever"))) {
    EXPECT_THAT(link(dungeon).shut_by, ElementsAre("lever"));
  }
}

TEST(FlowKeys, AStretchRollsItsRoomsFromItsProduction) {
  std::set<int> lengths;
  for (const Dungeon& dungeon : Rings(
           WithLink("flows.*.links.through.rooms", "{min: 0, max: 2}", "production: cells"), 20)) {
    lengths.insert(CountRole(dungeon, "cell"));
    EXPECT_EQ(Count(dungeon.rooms), 4 + CountRole(dungeon, "cell"));
  }
  EXPECT_THAT(lengths, ElementsAre(0, 1, 2));
  for (const Dungeon& dungeon :
       Rings(WithLink("flows.*.links.through.production", "rooms", "rooms: 3"))) {
    EXPECT_EQ(CountRole(dungeon, "room"), 5);
  }
}

TEST(FlowKeys, InClustersItsRoomsHaveTheSizeOfItsOneKind) {
  const Settings settings = {"map.layout=clusters", "clusters.huts.room_size=5",
                             "clusters.halls.room_size=28"};
  std::set<std::string> kinds;
  for (const Dungeon& dungeon : Rings(settings, 12)) {
    const std::string& kind = dungeon.clusters.at(0).kind;
    kinds.insert(kind);
    for (const Room& room : dungeon.rooms) {
      EXPECT_EQ(std::max(room.bounds.width, room.bounds.height) > 14, kind == "halls")
          << dungeon.seed;
    }
  }
  EXPECT_THAT(kinds, ElementsAre("halls", "huts"));
}

TEST(FlowKeys, OnlyAFlowMayHaveASecretShortcut) {
  Dungeon dungeon = Rings({"flows.ring.links=[[gate, hub], [hub, nook], [nook, stairs], "
                           "{from: gate, to: stairs, secret: true}]"},
                          1)
                        .at(0);
  EXPECT_EQ(dungeon.critical_path.size(), 4U);
  for (Room& room : dungeon.rooms) room.flow = room.name = "";
  EXPECT_THAT(CheckGuarantees(dungeon), Contains(Field(&Fault::message, HasSubstr("shortcut"))));
}

std::vector<Fault> FaultsAgainst(const Settings& settings, const Dungeon& dungeon) {
  std::vector<Fault> faults;
  CheckRules(TestRecipe(kRing, settings), dungeon, faults);
  return faults;
}

TEST(FlowKeys, ASecretShortcutBetweenDrawnRoomsMustBeDrawnToo) {
  const std::string line = "flows.ring.links=[[gate, hub], [hub, nook], [nook, stairs]";
  const Settings secret = {line + ", {from: gate, to: stairs, secret: true}]"};
  const Dungeon dungeon = Rings(secret, 1).at(0);
  EXPECT_THAT(FaultsAgainst(secret, dungeon), testing::IsEmpty());
  EXPECT_THAT(FaultsAgainst({line + "]"}, dungeon),
              Contains(Field(&Fault::message, HasSubstr("shortcut"))));
}

TEST(FlowKeys, AStretchThatIsTooShortOrTooLongIsFaulted) {
  const auto stretch = [](const char* rooms) {
    return WithLink("flows.*.links.through.rooms", rooms, "production: cells");
  };
  const Dungeon dungeon = Rings(stretch("3"), 1).at(0);
  EXPECT_THAT(FaultsAgainst(stretch("{min: 3, max: 5}"), dungeon), testing::IsEmpty());
  for (const char* rooms : {"{min: 4, max: 5}", "{min: 1, max: 2}"}) {
    EXPECT_THAT(FaultsAgainst(stretch(rooms), dungeon),
                Contains(Field(&Fault::message, HasSubstr("as it is drawn"))));
  }
}

TEST(FlowKeys, ADungeonThatDepartsFromItsFlowIsFaulted) {
  const Dungeon dungeon = Rings({}, 1).at(0);
  const Settings key = {"keys.big={}", "flows.ring.rooms.gate.holds=big"};
  for (const auto& [settings, fault] : std::vector<std::pair<Settings, std::string>>{
           {{"path.flow=line"}, "none of its flows"},
           {{"flows.ring.rooms.nook=cell"}, "has the role"},
           {WithLink("flows.*.links.secret", "true"), "as it is drawn"},
           {WithLink("flows.*.links.kind", "drop"), "as it is drawn"},
           {WithLink("flows.*.links.opens_from", "nook"), "as it is drawn"},
           {WithLink("flows.*.links.through.rooms", "1", "production: cells"), "as it is drawn"},
           {key + WithLink("flows.*.links.keys", "big"), "lacks its"},
           {{"branches={rooms: 1, production: cells}"}, "branches.rooms"},
           {{"branches.loops=1"}, "branches.loops"}}) {
    EXPECT_THAT(FaultsAgainst(settings, dungeon),
                Contains(Field(&Fault::message, HasSubstr(fault))))
        << settings.back();
  }
}

TEST(FlowKeys, TheRecipesOfTheManualGiveWhatTheyDraw) {
  std::ifstream file("docs/recipe-flows.md");
  const std::string page(std::istreambuf_iterator<char>(file), {});
  for (const auto& [recipe, room] :
       {std::pair("tomb", "chapel"), {"cistern", "cage"}, {"forked", "watch"}}) {
    const size_t start = page.find(absl::StrCat("# ", recipe, ".yaml\n"));
    EXPECT_THAT(DungeonsOf(page.substr(start, page.find("```", start) - start), {}, kSeeds),
                Contains(Field(&Dungeon::rooms, Contains(Field(&Room::name, room)))));
  }
}

}  // namespace
}  // namespace undercroft::key_tests
