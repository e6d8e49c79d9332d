// How flows are read, and why they are refused.
#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/sections/flow_faults.h"
#include "tests/core/formats/recipe/loading.h"

namespace undercroft {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;
using testing::StartsWith;

// The rooms stand on line 6, and the links on line 7.
std::string Drawn(const std::string& rooms, const std::string& links) {
  return absl::StrCat(
      "roles: {entry: {}, exit: {}, room: {}, boss: {}}\n"
      "keys: {big: {}, small: {kind: spent}, lever: {kind: switch}}\n"
      "productions: {any: {one: {rooms: room}}}\n"
      "flows:\n  it:\n    rooms: {",
      rooms, "}\n    links: [", links, "]\npath: {flow: it}\n");
}

// `a` is the entry and `z` the exit.
std::string Between(const std::string& rooms, const std::string& links) {
  return Drawn("a: entry, z: exit, " + rooms, links);
}

std::string Line() { return Between("b: room", "[a, b], [b, z]"); }

constexpr const char* kOnCrypt = R"(
extends: crypt
flows: {it: {rooms: {a: entry, b: hall, z: exit}, links: [[a, b], [b, z]]}}
)";

TEST(Flows, ShortFormsAndTheOrderOfRoomsChangeNothing) {
  EXPECT_EQ(FingerprintOf(Line()),
            FingerprintOf(Drawn("z: {role: exit}, b: {role: room, description: x}, a: entry",
                                "{to: b, from: a}, {from: b, to: z}")));
  EXPECT_NE(FingerprintOf(Line()), FingerprintOf(Between("b: boss", "[a, b], [b, z]")));
}

TEST(Flows, ThePrintedRecipeIsTheSame) {
  for (const LoadedRecipe& loaded :
       {Load(Line()), Load(kOnCrypt, {"path.flow=it"}),
        Load(kOnCrypt, {"path.flow=[it]", "branches.rooms=2", "locks.count=1"})}) {
    for (const RecipeFormat format : {RecipeFormat::kYaml, RecipeFormat::kJson}) {
      EXPECT_EQ(FingerprintOf(PrintRecipe(loaded, format)), loaded.recipe.fingerprint);
    }
  }
}

TEST(Flows, AnOverrideAddsToARoomInShortForm) {
  const Flow flow = Load(Line(), {"flows.it.rooms.b.holds=[small, small]",
                                  "flows.it.links=[[a, b], {from: b, to: z, keys: small}]"})
                        .recipe.flows.at(0);
  EXPECT_TRUE(flow.rooms.at(1).role.valid());
  EXPECT_THAT(flow.rooms.at(1).holds, ElementsAre(0, 0));
  EXPECT_THAT(flow.links.at(1).keys, ElementsAre(0));
}

TEST(Flows, DisplaceWhatIsInheritedUntilTheyAreRemoved) {
  const std::string counted = absl::StrCat(kOnCrypt, "locks: {count: 2}\nbranches: {loops: 1}");
  const Recipe drawn = Load(counted, {"path.flow=it"}).recipe;
  EXPECT_FALSE(drawn.path.steps || drawn.branches.rooms || drawn.branches.loops ||
               drawn.locks.count);
  EXPECT_THAT(drawn.path.landmarks, SizeIs(0));
  EXPECT_EQ(drawn.rules.size(), Load(counted).recipe.rules.size());
  EXPECT_EQ(FingerprintOf(counted, {"path.flow=it", "path.flow=null"}), FingerprintOf(counted));
}

TEST(Flows, KeepWhatIsSetBesideThem) {
  for (const LoadedRecipe& loaded :
       {Load(absl::StrCat(kOnCrypt, "branches: {rooms: 3}\npath: {flow: it}")),
        Load(kOnCrypt, {"branches.rooms=3", "path.flow=it"}),
        Load(kOnCrypt, {"path.flow=it", "branches.rooms=3"})}) {
    EXPECT_EQ(loaded.recipe.branches.rooms, (Bounds{3, 3}));
  }
}

TEST(Flows, AFlawedGraphIsRefusedAtItsLine) {
  const std::string held = "b: {role: room, holds: [big]}";
  const std::string lever = "b: {role: room, holds: [lever]}";
  const std::vector<std::pair<std::string, std::pair<int, std::string>>> cases = {
      {Between("hub: room", "[a, hab], [hub, z]"), {7, "did you mean \"hub\""}},
      {Between("b: rom", "[a, b], [b, z]"), {6, "did you mean \"room\""}},
      {Between("b: {role: room, holds: smal}", "[a, b], [b, z]"), {6, "did you mean \"small\""}},
      {Between("b: {}", "[a, b], [b, z]"), {6, "needs \"role\""}},
      {Between("b: room", "[a, b, z]"), {7, "expected [from, to]"}},
      {Between("b: room", "a, b"), {7, "expected [from, to]"}},
      {Drawn("a: entry, b: room", "[a, b]"), {6, "no room has the role \"exit\""}},
      {Between("b: entry", "[a, b], [b, z]"), {6, "also has the role \"entry\""}},
      {Between("b: room", "[a, b], [b, b], [b, z]"), {7, "to itself"}},
      {Between("b: room", "[a, b], [b, a], [b, z]"), {7, "also joins"}},
      {Between("", "[a, z], {from: a, to: z, through: {rooms: {min: 0, max: 2}, production: any}}"),
       {7, "also joins"}},
      {Between("b: room", "[a, z]"), {6, "no links lead to \"b\""}},
      {Between("b: room", "[a, b], {from: b, to: z, opens_from: a}"), {7, "is no end"}},
      {Between("", "{from: a, to: z, through: {rooms: 2}}"), {7, "needs \"production\""}},
      {Between("", "{from: a, to: z, kind: drop, opens_from: z}"), {7, "foot of its drop"}},
      {Between(held, "[a, b], {from: b, to: z, keys: [big, big]}"), {7, "twice"}},
      {Between(held, "[a, b], {from: b, to: z, shut_by: big}"), {7, "no switch"}},
      {Between(lever, "[a, b], {from: b, to: z, keys: lever, shut_by: lever}"), {7, "on and off"}},
      {Between(held, "[a, b], {from: b, to: z, keys: big, secret: true, kind: door}"),
       {7, "one gate"}},
      {Between(held, "[a, b], [b, z]"), {6, "no link needs \"big\""}},
      {Between("", "{from: a, to: z, keys: big}"), {7, "no room holds \"big\""}},
      {Between("b: {role: room, holds: [big, big]}", "[a, b], {from: b, to: z, keys: big}"),
       {6, "only a spent key has copies"}},
      {Between(held, "[a, z], {from: a, to: b, keys: big}"), {6, "b cannot be reached"}},
      {Between("b: room", "[a, z], {from: a, to: b, kind: drop}"), {7, "take the drop of a-b"}},
      {Between("", "{from: a, to: z, secret: true}"), {5, "finds no secret"}},
      {Between("b: boss, c: room", "[a, b], [b, z], [a, c], [c, z]"), {6, "bars_way: false"}},
      {Line() + "branches: {rooms: 2}", {9, "needs \"production\""}},
      {Line() + "branches: {rooms: 998, production: any}", {9, "limit of 1000"}},
      {Between(held, "[a, b], {from: b, to: z, keys: big, kind: drop}") + "map: {layout: screens}",
       {7, "one tile"}},
  };
  for (const auto& [text, expected] : cases) {
    EXPECT_THAT(Refusal(text), AllOf(StartsWith(absl::StrCat("recipe_yaml:", expected.first, ":")),
                                     HasSubstr(expected.second)))
        << text;
  }
}

TEST(Flows, SettingsThatContradictThemAreRefused) {
  EXPECT_THAT(Refusal(Line(), {"path.steps=5"}), HasSubstr("path.flow draws the path"));
  EXPECT_THAT(Refusal(Line(), {"path.landmarks.boss.progress=5"}), HasSubstr("draws the path"));
  EXPECT_THAT(Refusal(Line(), {"flows.it.weight=0"}), HasSubstr("a weight above 0"));
  EXPECT_THAT(Refusal(Line(), {"path.flow=at"}), HasSubstr("did you mean \"it\""));
  EXPECT_THAT(Refusal(Drawn("b: room", "[in, b], [b, out]")), HasSubstr("for a production"));
  EXPECT_THAT(Refusal(Drawn("a: {role: entry, holds: big}, b: room, z: exit",
                            "{from: a, to: b, keys: big}, {from: b, to: z, keys: big}"),
                      {"keys.big.doors=1"}),
              HasSubstr("draws 2 doors"));
}

TEST(Flows, OnePastTheLimitIsRefusedBeforeItIsProved) {
  std::string links = "[a, z]";
  for (int i = 0; i < 16; ++i) links += ", {from: a, to: z, through: {rooms: 64, production: any}}";
  EXPECT_THAT(Refusal(Between("", links)), HasSubstr("1026 rooms, past the limit of 1000"));
}

FlowFault FaultOf(const std::string& text) {
  WorkMeter meter;
  ProofEffort effort;
  const Recipe recipe = OrFail(LoadUnproved({.text = text}, Catalogue::BuiltIn(), meter)).recipe;
  const FlowFault fault =
      FindFault(recipe, recipe.flows.at(0), effort, meter).value_or(FlowFault{.message = "-"});
  EXPECT_THAT(Refusal(text), testing::EndsWith(fault.message));
  return fault;
}

TEST(Flows, OneThatIsNotPlanarNamesTheRoomsWhoseLinksCross) {
  std::string links = "[a, b], [g, z]";
  for (const char* house : {"b", "c", "d"}) {
    for (const char* well : {"e", "f", "g"}) absl::StrAppend(&links, ", [", house, ", ", well, "]");
  }
  const FlowFault fault =
      FaultOf(Between("b: room, c: room, d: room, e: room, f: room, g: room", links));
  EXPECT_EQ(fault.kind, FlowFault::Kind::kNotPlanar);
  EXPECT_THAT(fault.message, HasSubstr("between b, c, d, e, f, g must cross"));
  EXPECT_THAT(fault.links, ElementsAre(2, 3, 4, 5, 6, 7, 8, 9, 10));
}

TEST(Flows, TheProofsOfOneRecipeShareALimit) {
  const Recipe recipe =
      Load(
          Between(
              "b: room, c: room, hub: {role: room, holds: [small, small]}",
              "[a, hub], [a, z], {from: hub, to: b, keys: small}, {from: hub, to: c, keys: small}"))
          .recipe;
  ProofEffort effort;
  WorkMeter meter;
  EXPECT_FALSE(FindFault(recipe, recipe.flows.at(0), effort, meter));
  EXPECT_GT(effort.total, 0);
  effort = {.total = 7'000'000, .largest = 5'000'000};
  EXPECT_THAT(FindFault(recipe, recipe.flows.at(0), effort, meter).value_or(FlowFault()).message,
              HasSubstr("together"));
}

TEST(Flows, ATrapIsShownByItsMoves) {
  const FlowFault fault = FaultOf(Between(
      "cellar: room, hub: {role: room, holds: small}",
      "[a, hub], {from: hub, to: cellar, keys: small, through: {rooms: 2, production: any}}, "
      "{from: hub, to: z, keys: small}"));
  EXPECT_EQ(fault.kind, FlowFault::Kind::kStuck);
  ASSERT_THAT(fault.moves, SizeIs(1));
  EXPECT_EQ(fault.moves[0].text, "spend small on hub-cellar");
  EXPECT_EQ(fault.moves[0].link, 1);
}

TEST(Flows, AStretchHasItsLockFirstAndItsBarBesideItsRoom) {
  const std::string rooms = "b: {role: room, holds: big}";
  const auto links = [](const char* stretch) {
    return absl::StrCat("[a, z], [z, b], {from: a, to: b, keys: big, opens_from: b, ",
                        "through: {production: any, rooms: ", stretch, "}}");
  };
  EXPECT_EQ(Refusal(Between(rooms, links("2"))), "(not refused)");
  EXPECT_THAT(Refusal(Between(rooms, links("{min: 0, max: 2}"))), HasSubstr("opposite ends"));
  EXPECT_THAT(Refusal(Between("b: room",
                              "[a, z], {from: a, to: b, kind: drop, through: "
                              "{rooms: {min: 0, max: 3}, production: any}}")),
              HasSubstr("cut off"));
}

TEST(Flows, ASplicedOneIsProvedFromInToOut) {
  const auto spliced = [](const std::string& rooms, const std::string& links) {
    return Refusal(
        absl::StrCat(Small(), "flows: {it: {rooms: {", rooms, "}, links: [", links, "]}}"));
  };
  const std::string nook = "nook: {role: cell, holds: own}";
  EXPECT_EQ(spliced(nook, "[in, nook], {from: in, to: out, keys: own}"), "(not refused)");
  EXPECT_THAT(spliced(nook, "[out, nook], {from: in, to: out, keys: own}"),
              HasSubstr("the key own, in nook, cannot be reached before its lock on in-out"));
  EXPECT_THAT(spliced(nook, "[in, nook], [nook, out], {from: in, to: out, keys: own}"),
              HasSubstr("guards no room"));
  EXPECT_THAT(spliced("pit: cell", "[in, out], {from: out, to: pit, kind: drop}"),
              HasSubstr("cut off"));
  EXPECT_THAT(spliced("nook: cell", "[in, nook]"), HasSubstr("no link names \"out\""));
  EXPECT_THAT(spliced("in: cell", "[in, out]"), HasSubstr("leave the role out"));
}

}  // namespace
}  // namespace undercroft
