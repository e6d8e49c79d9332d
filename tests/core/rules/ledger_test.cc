// The ledger rereads few rooms after a move. Its accounts must still be those that reading every
// room afresh would give, through any run of moves and undoing.
#include "core/rules/ledger.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/random.h"
#include "tests/support/recipes.h"
#include "tests/support/seeds.h"

namespace undercroft {
namespace {

constexpr int kSide = 200;
constexpr int kBranchRooms = 40;
constexpr int kNone = kEndless;

std::string OneOf(const std::vector<std::string>& words, Random& random) {
  return words[random.Below(Count(words))];
}

int SomeReach(Random& random) { return 1 + random.Below(1 << random.Between(1, 6)); }

std::string SomeSelector(Random& random) {
  std::string text = OneOf({"", "", "is: rare, ", "not: common, ", "place: branch, "}, random);
  for (const char* key : {"near", "before", "after"}) {
    if (!random.Chance(key[0] == 'n' ? 35 : 12)) continue;
    const std::string label = OneOf({"common", "usual", "rare"}, random);
    absl::StrAppend(&text, key, ": {is: ", label, ", steps: ", SomeReach(random), "}, ");
  }
  return absl::StrCat("{", text, "progress: {min: ", random.Chance(20) ? 60 : 0, "}}");
}

std::string SomeRule(Random& random) {
  const std::string rooms = SomeSelector(random);
  const std::string radius = OneOf({"25", "60", "300"}, random);
  const int kind = random.Below(5);
  const int least = kind < 2 ? 1 + random.Below(6) : SomeReach(random);
  const int most = least + SomeReach(random) + (kind < 2 ? 0 : 25);
  const std::string measure = kind < 2   ? "distance: {to: " + SomeSelector(random)
                              : kind < 4 ? "walk_to_nearby: {radius: " + radius
                                         : "crowding: {radius: " + radius;
  const std::string min = absl::StrCat(", min: ", least);
  const std::string max = absl::StrCat(", max: ", most);
  return absl::StrCat("{rooms: ", rooms, ", ", measure, OneOf({min, max, min + max}, random), "}}");
}

// The rules' meaning, from a table of the links between every two rooms.
class BruteForce {
 public:
  explicit BruteForce(const Facts& facts) : facts_(facts), rooms_(facts.rooms.count()) {
    std::vector<std::vector<int>> exits(rooms_);
    for (const LinkFacts& link : facts.links) {
      exits[link.rooms[0].index()].push_back(link.rooms[1].index());
      exits[link.rooms[1].index()].push_back(link.rooms[0].index());
    }
    for (int from = 0; from < rooms_; ++from) {
      std::vector<int>& links = links_.emplace_back(rooms_, kNone);
      std::vector<int> queue = {from};
      links[from] = 0;
      for (size_t i = 0; i < queue.size(); ++i) {
        for (const int next : exits[queue[i]]) {
          if (links[next] != kNone) continue;
          links[next] = links[queue[i]] + 1;
          queue.push_back(next);
        }
      }
    }
  }

  // Which rooms it is sure to select.
  std::vector<bool> Selected(const Selector& selector) const {
    std::vector<bool> selected;
    for (int room = 0; room < rooms_; ++room) {
      const bool on_path = room <= facts_.steps;
      const bool known = At(room).has_role != 0;
      selected.push_back((selector.is.none() || Has(room, selector.is)) &&
                         (selector.is_not.none() || (known && !Has(room, selector.is_not))) &&
                         (selector.place != Place::kBranch || !on_path) &&
                         At(room).progress >= selector.progress.min &&
                         IsNear(room, selector.near, 0) && IsNear(room, selector.before, 1) &&
                         IsNear(room, selector.after, -1));
    }
    return selected;
  }

  int Value(const Rule& rule, int room, const std::vector<bool>& targets) const {
    const bool distance = rule.measure->name == "distance";
    if (!distance && At(room).placed == 0) return rule.bounds.min;
    int value = distance ? kNone : 0;
    for (int other = 0; other < rooms_; ++other) {
      if (other == room) continue;
      if (distance) {
        if (targets[other]) value = std::min(value, links_[room][other]);
      } else if (At(other).placed != 0 && IsWithin(rule.tiles, At(room).center, At(other).center)) {
        value = rule.measure->name == "crowding" ? value + 1 : std::max(value, links_[room][other]);
      }
    }
    return value;
  }

 private:
  const RoomFacts& At(int room) const { return facts_.rooms.data()[room]; }
  bool Has(int room, const LabelSet& labels) const {
    return At(room).has_role != 0 && (At(room).labels & labels).any();
  }
  bool IsNear(int room, const std::optional<Proximity>& part, int along_path) const {
    if (!part) return true;
    if (along_path != 0 && room > facts_.steps) return false;
    for (int other = 0; other < (along_path == 0 ? rooms_ : facts_.steps + 1); ++other) {
      const int links = along_path == 0 ? links_[room][other] : (other - room) * along_path;
      if (links >= 1 && links <= part->steps && Has(other, part->is)) return true;
    }
    return false;
  }

  const Facts& facts_;
  int rooms_;
  std::vector<std::vector<int>> links_;
};

// A plan that is grown at random. So much stays pending that no debt is ever past paying.
class RandomPlan {
 public:
  RandomPlan(const Recipe& recipe, int steps, Random& random)
      : recipe_(recipe),
        random_(random),
        facts_(PathOf(recipe, steps)),
        reader_(recipe, facts_, steps + 1 + kBranchRooms, meter_),
        ledger_(reader_, facts_, trail_, steps + 1 + kBranchRooms, 0) {}

  void Run(int most_moves) {
    if (!Agrees(ledger_.Open())) return;
    std::vector<Mark> marks;
    for (int moves = 0; moves < most_moves && !testing::Test::HasFailure(); ++moves) {
      marks.push_back({trail_.size(), facts_.rooms.size(), facts_.links.size()});
      const bool kept = Agrees(Move());
      if (kept && !random_.Chance(6)) continue;
      const int back = kept ? random_.Below(random_.Chance(10) ? 40 : 4) : 0;
      marks.resize(std::max(1, Count(marks) - back));
      trail_.UndoTo(marks.back().trail);
      facts_.rooms.resize(marks.back().rooms);
      facts_.links.resize(marks.back().links);
      marks.pop_back();
      // Or else the fields first hear of the undoing with the next move.
      if (random_.Chance(50)) Agrees(true);
    }
  }

  int vetoes = 0;
  int debts = 0;
  int loops() const { return facts_.links.count() - facts_.rooms.count() + 1; }

 private:
  struct Mark {
    size_t trail, rooms, links;
  };

  static Facts PathOf(const Recipe& recipe, int steps) {
    Facts facts = {.map = {kSide, kSide},
                   .steps = steps,
                   .pending = {.rooms = kMaxRooms, .loops = kMaxRooms, .content = 1}};
    facts.rooms.reserve(steps + 1 + kBranchRooms);
    facts.links.reserve(kMaxLinks);
    facts.MakeBuckets(recipe.rules);
    facts.AddPath();
    return facts;
  }

  void Place(RoomId room) {
    const int x = random_.Below(kSide);
    facts_.Place(room, {x, random_.Below(kSide)}, &trail_);
  }

  void GiveRole(RoomId room) {
    const int roll = random_.Below(100);
    const char* role = roll < 65 ? "common" : roll < 93 ? "usual" : "rare";
    trail_.Set(facts_.rooms[room].has_role, 1);
    facts_.rooms[room].labels.reset().set(std::ranges::find(recipe_.labels, role) -
                                          recipe_.labels.begin());
  }

  // In the planner's order: sites from the exit, roles from the entry, then branches and loops.
  bool Move() {
    for (int step = facts_.steps; step >= 0; --step) {
      if (facts_.rooms[RoomId(step)].placed != 0) continue;
      Place(RoomId(step));
      return ledger_.Placed(RoomId(step));
    }
    // Some roles come out of turn, as the landmarks' do.
    const int first = random_.Chance(20) ? random_.Below(facts_.steps) : 0;
    for (int i = 0; i <= facts_.steps; ++i) {
      const int step = (first + i) % (facts_.steps + 1);
      if (facts_.rooms[RoomId(step)].has_role != 0) continue;
      GiveRole(RoomId(step));
      return ledger_.RoleAssigned(RoomId(step));
    }
    const int rooms = facts_.rooms.count();
    const RoomId from(random_.Chance(40) ? rooms - 1 : random_.Below(rooms));
    // The first branch comes before any loop, since the path has no shortcuts.
    if (rooms == reader_.most_rooms() || (rooms > facts_.steps + 1 && random_.Chance(12))) {
      const RoomId to((from.index() + random_.Between(1, rooms - 1)) % rooms);
      return ledger_.Looped(facts_.AddLink(from, to, kCorridorTrait, &trail_));
    }
    const RoomFacts parent = facts_.rooms[from];
    const RoomId room = facts_.rooms.Add(
        {.anchor = parent.anchor, .depth = parent.depth + 1, .progress = parent.progress});
    GiveRole(room);
    Place(room);
    facts_.AddLink(from, room, kCorridorTrait, &trail_);
    return ledger_.Grown(room, from);
  }

  // Checks the ledger's verdict, which it returns, and after a sound move all of its accounts.
  bool Agrees(bool sound) {
    const BruteForce truth(facts_);
    bool broken = false;
    int total = 0;
    for (int index = 0; index < Count(recipe_.rules); ++index) {
      const Rule& rule = recipe_.rules[index];
      const std::vector<bool> selected = truth.Selected(rule.rooms);
      const std::vector<bool> targets = truth.Selected(rule.to);
      for (const RoomId room : facts_.rooms.ids()) {
        int debt = 0;
        if (selected[room.index()]) {
          const int value = truth.Value(rule, room.index(), targets);
          const bool distance = rule.measure->name == "distance";
          broken = broken || (distance ? value < rule.bounds.min : value > rule.bounds.max);
          debt =
              distance ? (value > rule.bounds.max ? 1 : 0) : std::max(0, rule.bounds.min - value);
        }
        total += debt;
        if (!sound) continue;
        EXPECT_EQ((facts_.rooms[room].selected & RuleBit(index)) != 0, selected[room.index()])
            << rule.name << " in room " << room.index();
        EXPECT_EQ(ledger_.DebtOf({index, room.index(), room}), debt)
            << rule.name << " in room " << room.index();
      }
    }
    EXPECT_EQ(sound, !broken);
    EXPECT_TRUE(!sound || ledger_.debt() == total);
    vetoes += sound ? 0 : 1;
    debts += sound && total > 0 ? 1 : 0;
    return sound;
  }

  const Recipe& recipe_;
  Random& random_;
  WorkMeter meter_;
  Trail trail_{0};
  Facts facts_;
  RuleReader reader_;
  RuleLedger ledger_;
};

TEST(RuleLedger, KeepsTheAccountsThatBruteForceGives) {
  Random random(17);
  int vetoes = 0;
  int debts = 0;
  int loops = 0;
  for (const std::string& round : SweepSeeds(40)) {
    const std::string first = SomeRule(random);
    const std::string text = absl::StrCat(
        "{extends: [], roles: {entry: {}, exit: {}, common: {}, usual: {}, rare: {}}, "
        "path: {steps: 8}, arc: {all: {production: any}}, branches: {production: any}, "
        "productions: {any: {plain: {rooms: [common, usual, rare]}}}, rules: {a: ",
        first, ", b: ", SomeRule(random), "}}");
    SCOPED_TRACE(absl::StrCat(round, ": ", text));
    const Recipe recipe = TestRecipe(text);
    const int steps = random.Between(4, 44);
    RandomPlan plan(recipe, steps, random);
    plan.Run(3 * steps + 80);
    ASSERT_FALSE(HasFailure());
    vetoes += plan.vetoes;
    debts += plan.debts;
    loops += plan.loops();
  }
  EXPECT_GT(vetoes, 100);
  EXPECT_GT(debts, 1000);
  EXPECT_GT(loops, 40);
}

}  // namespace
}  // namespace undercroft
