// What cannot be spliced, and how the additions to the built-in recipes give way.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tests/core/formats/recipe/loading.h"

namespace undercroft {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string Offering(const std::string& flow) {
  return Small() + "productions: {buildup: {it: {flow: own}}}\nflows: {own: " + flow + "}\n";
}

std::set<std::string> Offered(const std::string& text,
                              const std::vector<std::string>& overrides = {}) {
  const Recipe recipe = Load(text, overrides).recipe;
  std::set<std::string> flows;
  for (const Production& production : recipe.productions) {
    for (const Splice& splice : production.splices) flows.insert(recipe.flows[splice.flow].name);
  }
  return flows;
}

TEST(Splices, AnOptionGivesRoomsOrAFlow) {
  const std::string crypt = "extends: crypt\n";
  EXPECT_THAT(Refusal(crypt, {"productions.buildup.it.weight=2"}), HasSubstr("needs \"rooms\""));
  EXPECT_THAT(Refusal(crypt, {"productions.buildup.it={rooms: hall, flow: hub}"}),
              HasSubstr("has both"));
  EXPECT_THAT(Refusal(crypt, {"productions.buildup.it={link: door, flow: hub}"}),
              HasSubstr("does not go with"));
  EXPECT_THAT(Refusal(crypt, {"productions.own.it.flow=hub"}), HasSubstr("where no flow fits"));
  EXPECT_THAT(Refusal(crypt, {"productions.side_trip.it.flow=way_home"}),
              HasSubstr("only into the path"));
  EXPECT_THAT(Refusal(crypt, {"productions.side_trip.it.flow=hub"}),
              HasSubstr("only into the path"));
}

TEST(Splices, AFlowThatCannotBeSplicedIsRefusedWithTheReason) {
  EXPECT_THAT(Refusal(Offering("{rooms: {a: entry, b: exit}, links: [[a, b]]}")),
              HasSubstr("needs the rooms `in` and `out`"));
  EXPECT_THAT(Refusal(Offering("{rooms: {a: boss}, links: [[in, a], [a, out]]}")),
              HasSubstr("fixed place"));
  EXPECT_THAT(
      Refusal(Offering("{rooms: {a: hall}, links: [[in, a], {from: a, to: out, kind: drop}]}")),
      HasSubstr("no way back"));
  const std::string locked = Offering(
      "{rooms: {a: {role: hall, holds: k}}, links: [[in, a], {from: a, to: out, keys: k}]}");
  EXPECT_THAT(Offered(locked), ElementsAre("own"));
  EXPECT_THAT(Refusal(locked, {"keys.k={}"}), HasSubstr("declared under `keys`"));
  EXPECT_THAT(Refusal(Offering("{rooms: {a: {role: hall, holds: k}, b: vault}, links: [[in, out], "
                               "{from: in, to: a, secret: true}, {from: out, to: b, keys: k}]}")),
              HasSubstr("behind a secret"));
}

TEST(Splices, AKeyThatOnlyLeadsBackIsRefused) {
  EXPECT_THAT(Refusal(Offering(R"({rooms: {out: {holds: [up, k]}, a: hall, b: hall}, links: [
      {from: in, to: out, kind: drop}, {from: out, to: a, kind: drop, keys: up}, [a, in],
      {from: in, to: b, keys: k}]})")),
              HasSubstr("\"up\" guards no room"));
}

TEST(Additions, AreDroppedWhereTheyNameWhatIsRemoved) {
  EXPECT_THAT(Offered("extends: crypt"), ElementsAre("hub", "lock_first", "two_routes"));
  EXPECT_THAT(Offered("extends: crypt", {"flows.hub=null"}),
              ElementsAre("lock_first", "two_routes"));
  EXPECT_THAT(Offered("extends: crypt\nflows: null"), IsEmpty());
  const std::string no_lair = R"(
extends: crypt
roles: {lair: null}
productions: {escalation: {den: null}, side_trip: {den: null}}
bestiary: null
props: null
)";
  EXPECT_THAT(Offered(no_lair), ElementsAre("lock_first", "two_routes"));
}

TEST(Additions, DoNotHideAnOlderEntryThatNamesWhatIsRemoved) {
  EXPECT_THAT(Refusal("extends: crypt\nroles: {lair: null}"), HasSubstr("\"lair\""));
}

TEST(Additions, GiveWayToAnEntryOfTheirName) {
  EXPECT_THAT(Offered("extends: crypt\nproductions: {escalation: {hub: {rooms: hall}}}"),
              ElementsAre("lock_first", "two_routes"));
  const std::string own =
      "extends: crypt\nflows: {hub: {rooms: {a: hall}, links: [[in, a], [a, out]]}}";
  EXPECT_THAT(Offered(own), ElementsAre("lock_first", "two_routes"));
  const Recipe recipe = Load(own).recipe;
  EXPECT_EQ(std::ranges::find(recipe.flows, "hub", &Flow::name)->rooms.size(), 3U);
}

TEST(Additions, AreChangedByAnEntryThatCannotStandAlone) {
  const std::string keep = "extends: keep\n";
  for (const auto& [text, override] :
       {std::pair("features: {curtain_wall: {width: 4}}", "features.curtain_wall.width=4"),
        {"growth: {green: {share: 7}}", "growth.green.share=7"},
        {"flows: {hub: {rooms: {den: {role: hall}}}}", "flows.hub.rooms.den.role=hall"},
        {"quests: {the_turncoat: {chance: 7}}", "quests.the_turncoat.chance=7"},
        {"productions: {court_way: {hub: {weight: 7}}}", "productions.court_way.hub.weight=7"}}) {
    EXPECT_EQ(FingerprintOf(keep + text), FingerprintOf(keep, {override})) << text;
    EXPECT_NE(FingerprintOf(keep + text), FingerprintOf(keep)) << text;
  }
}

TEST(Additions, GiveWayToANameThatTheyDeclareWithinAndToALimit) {
  const auto quests = [](const std::string& more) {
    return Load("extends: crypt\n" + more).recipe.population.quests.size();
  };
  EXPECT_EQ(quests("props: {vigil_lamp: {}}"), quests("") - 1);
  EXPECT_EQ(quests("quests: {mine: {steps: [{thing: vigil_lamp}]}}"), quests(""));
  std::string many = "quests:\n";
  for (int i = 0; i < 62; ++i) many += "  q" + std::to_string(i) + ": {steps: [{thing: post}]}\n";
  EXPECT_EQ(quests(many), 64U);
}

TEST(Additions, GiveWayWhereTheyAloneWouldBeRefused) {
  const Recipe caverns = Load("extends: caverns\nlocks: {keys: [silver]}").recipe;
  EXPECT_EQ(caverns.population.quests.size(),
            Load("extends: caverns").recipe.population.quests.size() - 1);
  EXPECT_THAT(Offered("extends: crypt\nkeys: {porch_key: {}}"), ElementsAre("hub", "two_routes"));
  const std::string barring = "extends: crypt\nroles: {guardroom: {bars_way: true}}\n";
  EXPECT_THAT(Offered(barring), ElementsAre("hub", "lock_first"));
  // The user's own mistakes are still told, and so is the fault of an addition that they ask for.
  EXPECT_THAT(Refusal(barring + "productions: {mine: {it: {rooms: boss}}}"),
              HasSubstr("cannot be in a production"));
  EXPECT_THAT(Refusal(barring + "productions: {buildup: {mine: {flow: two_routes}}}"),
              HasSubstr("a way round it"));
}

TEST(Additions, LeaveAUserAllTheLabelsThatTheFirstReleaseDid) {
  for (const auto& [name, labels] : {std::pair("crypt", 17), std::pair("caverns", 17),
                                     std::pair("ruins", 28), std::pair("keep", 27)}) {
    std::string text = std::string("extends: ") + name + "\ntags:\n";
    for (int i = labels; i < kMaxLabels; ++i) text += "  t" + std::to_string(i) + ": {}\n";
    EXPECT_EQ(Refusal(text), "(not refused)");
    EXPECT_THAT(Refusal(text + "  one_more: {}"), HasSubstr("past the limit of 128"));
  }
}

TEST(Additions, TakeAnOverrideAndStayOutOfBranches) {
  EXPECT_THAT(Offered("extends: crypt", {"productions.escalation.hub.weight=50"}),
              ElementsAre("hub", "lock_first", "two_routes"));
  EXPECT_EQ(Refusal("extends: crypt",
                    {"arc.escalation.production=buildup", "branches.production=escalation"}),
            "(not refused)");
}

}  // namespace
}  // namespace undercroft
