// A measure that only this file knows: its one entry must be enough for the search to keep it, for
// `verify` to check it and for `check` to prove it in conflict.
#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "core/diagnose/prove.h"
#include "core/generate/generate.h"
#include "core/rules/measure.h"
#include "core/verify/rules.h"
#include "tests/support/recipes.h"
#include "tests/support/status.h"

namespace undercroft {
namespace {

Reading ReadLinkLength(const Rule& /*rule*/, const RuleReader& reader, RoomId room) {
  const Facts& facts = reader.facts();
  int longest = 0;
  facts.ForEachExit(room, [&](LinkId id, RoomId other) {
    if (facts.links[id].routed == 0) return;
    longest = std::max(longest, Manhattan(facts.rooms[room].center, facts.rooms[other].center));
  });
  const bool settled = facts.pending.placements == 0 && !facts.pending.AddsLinks();
  return {longest, settled ? longest : kEndless, longest};
}

constexpr Measure kLinkLength = {
    .name = "link_length",
    .help = "For each room: the most tiles to the centre of a room that it is linked to.",
    .limits = {0, kMaxMapSide},
    .per = Per::kRoom,
    .arguments = 0,
    .read = ReadLinkLength,
    .inputs = kReadsRoutes,
};

Recipe CryptWith(std::initializer_list<Bounds> lengths) {
  Recipe recipe = TestRecipe("crypt");
  LabelSet entry;
  entry.set(std::ranges::find(recipe.labels, "entry") - recipe.labels.begin());
  for (const Bounds bounds : lengths) {
    recipe.rules.push_back({"length", {.is = entry}, &kLinkLength, bounds});
  }
  return recipe;
}

int LongestLinkOfEntry(const Dungeon& dungeon) {
  int longest = 0;
  for (const Link& link : dungeon.links) {
    if (link.from_room != dungeon.critical_path[0] && link.to_room != dungeon.critical_path[0])
      continue;
    longest = std::max(longest, Manhattan(dungeon.rooms[link.from_room - 1].center,
                                          dungeon.rooms[link.to_room - 1].center));
  }
  return longest;
}

TEST(NewMeasure, SteersTheSearchAndIsVerified) {
  const Recipe plain = CryptWith({});
  for (const Bounds bounds : {Bounds{0, 12}, Bounds{20, kEndless}}) {
    const Recipe ruled = CryptWith({bounds});
    int lucky = 0;
    for (int seed = 1; seed <= 30; ++seed) {
      EXPECT_TRUE(bounds.Contains(LongestLinkOfEntry(OrFail(Generate(ruled, absl::StrCat(seed))))));
      const Dungeon unruled = OrFail(Generate(plain, absl::StrCat(seed)));
      std::vector<Fault> faults;
      CheckRules(ruled, unruled, faults);
      EXPECT_EQ(faults.empty(), bounds.Contains(LongestLinkOfEntry(unruled)));
      lucky += faults.empty() ? 1 : 0;
    }
    EXPECT_LT(lucky, 15);
  }
}

TEST(NewMeasure, IsProvedInConflictWithItself) {
  EXPECT_TRUE(ProveConflict(CryptWith({{0, 12}, {20, kEndless}})).has_value());
  EXPECT_FALSE(ProveConflict(CryptWith({{0, 20}, {12, kEndless}})).has_value());
}

}  // namespace
}  // namespace undercroft
