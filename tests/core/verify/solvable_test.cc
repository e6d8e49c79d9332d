// Locks, secrets and drops on bare graphs, against a search of every order of play.

#include <set>
#include <tuple>

#include "core/base/random.h"
#include "tests/core/verify/samples.h"

namespace undercroft {
namespace {

using ::testing::Not;

constexpr char kCutOff[] = "can be cut off from the exit";

TEST(Solvable, RefusesKeysThatAreBehindEachOthersLocks) {
  Dungeon dungeon = BareGraph(4);
  AddLink(dungeon, 1, 2).keys = {"a"};
  AddLink(dungeon, 1, 3).keys = {"b"};
  AddLink(dungeon, 1, 4);
  AddKey(dungeon, "a", 3);
  AddKey(dungeon, "b", 2);
  EXPECT_THAT(CheckGuarantees(dungeon), HasFault("solvable", "the key \"a\", in room 3"));
  EXPECT_THAT(CheckGuarantees(dungeon), HasFault("solvable", "the key \"b\", in room 2"));
}

TEST(Solvable, RefusesADropPastAKeyUnlessTheDropNeedsIt) {
  Dungeon dungeon = BareGraph(3);
  AddLink(dungeon, 1, 2, LinkKind::kDrop);
  AddLink(dungeon, 2, 3).keys = {"a"};
  AddKey(dungeon, "a", 1);
  EXPECT_THAT(CheckGuarantees(dungeon), HasFault("solvable", kCutOff));
  dungeon.links[0].keys = {"a"};
  EXPECT_THAT(CheckGuarantees(dungeon), Not(HasFault("solvable", kCutOff)));
}

TEST(Solvable, RefusesANeededKeyBehindASecret) {
  Dungeon dungeon = BareGraph(3);
  AddLink(dungeon, 1, 2).secret = true;
  AddLink(dungeon, 1, 3).keys = {"a"};
  AddKey(dungeon, "a", 2);
  EXPECT_THAT(CheckGuarantees(dungeon),
              HasFault("solvable", "\"a\", in room 2 (hall), cannot be reached without a secret"));
}

TEST(Solvable, RefusesASolutionInTheWrongOrder) {
  Dungeon dungeon = BareGraph(3);
  AddLink(dungeon, 1, 2).keys = {"a"};
  AddLink(dungeon, 2, 3).keys = {"a", "b"};
  AddKey(dungeon, "a", 1);
  AddKey(dungeon, "b", 2);
  dungeon.solution = {{"a", 1, {4}}, {"b", 2, {5}}};
  EXPECT_THAT(CheckGuarantees(dungeon), Not(HasFault("solvable", "")));
  std::swap(dungeon.solution[0], dungeon.solution[1]);
  EXPECT_THAT(CheckGuarantees(dungeon), HasFault("solvable", "fetches the key \"b\" at a point"));
}

TEST(Solvable, RefusesAKeyThatCannotBeCarriedBackUpADrop) {
  Dungeon dungeon = BareGraph(3);
  AddLink(dungeon, 1, 2).keys = {"a"};
  AddLink(dungeon, 1, 3, LinkKind::kDrop);
  AddKey(dungeon, "a", 3);
  dungeon.solution = {{"a", 3, {4}}};
  EXPECT_THAT(CheckGuarantees(dungeon), HasFault("solvable", "room 2 (hall) cannot be reached"));
}

TEST(Solvable, RefusesAQuestThatLeadsBackUpADrop) {
  Dungeon dungeon = BareGraph(2);
  AddLink(dungeon, 1, 2, LinkKind::kDrop);
  dungeon.entities = {{1, Category::kQuest, "hermit", 1}, {2, Category::kQuest, "relic", 2}};
  dungeon.gameplay.quests = {{"fetch", "", 2}};
  dungeon.gameplay.interactions = {{1, 1, "fetch", 1}, {2, 2, "fetch", 2}};
  EXPECT_THAT(CheckGuarantees(dungeon), Not(HasFault("solvable", "")));
  std::swap(dungeon.gameplay.interactions[0].step, dungeon.gameplay.interactions[1].step);
  EXPECT_THAT(CheckGuarantees(dungeon), HasFault("solvable", "no way leads back"));
}

// Step 1 lies past the drop, and the way back up to step 2 needs a key from down another drop.
TEST(Solvable, RefusesAQuestThatNeedsAKeyThatCannotBeHadByThen) {
  Dungeon dungeon = BareGraph(4);
  AddLink(dungeon, 1, 2, LinkKind::kDrop);
  AddLink(dungeon, 2, 4, LinkKind::kDrop);
  AddLink(dungeon, 1, 2).keys = {"a"};
  AddLink(dungeon, 4, 3).keys = {"a"};
  dungeon.entities = {{1, Category::kQuest, "hermit", 1}, {2, Category::kQuest, "relic", 2}};
  AddKey(dungeon, "a", 4);
  dungeon.solution = {{"a", 4, {7, 8}}};
  dungeon.gameplay.quests = {{"fetch", "", 2}};
  dungeon.gameplay.interactions = {{1, 1, "fetch", 2}, {2, 2, "fetch", 1}};
  dungeon.generator_version = 2;
  EXPECT_THAT(CheckGuarantees(dungeon), HasFault("solvable", "no order of play comes to step 2"));
  dungeon.generator_version = 1;
  EXPECT_THAT(CheckGuarantees(dungeon), Not(HasFault("solvable", "")));
}

// A hub with a cellar and the way out, each behind a door for a spent key.
Dungeon HubWithTwoDoors(OwnerId second_copy) {
  Dungeon dungeon = BareGraph(3);
  dungeon.keys = {{"small", KeyKind::kSpent}};
  AddLink(dungeon, 1, 2).keys = {"small"};
  AddLink(dungeon, 1, 3).keys = {"small"};
  AddKey(dungeon, "small", 1);
  AddKey(dungeon, "small", second_copy);
  dungeon.solution = {{"small", 1}, {"small", second_copy}};
  return dungeon;
}

TEST(Solvable, ShowsTheMovesThatWasteAKey) {
  EXPECT_THAT(CheckGuarantees(HubWithTwoDoors(2)), Not(HasFault("solvable", "")));
  EXPECT_THAT(CheckGuarantees(HubWithTwoDoors(3)),
              HasFault("solvable", "spend \"small\" on link 4 (rooms 1-2); then no way leads out"));
}

TEST(Solvable, RefusesASolutionThatTakesACopyTwiceOrTooSoon) {
  Dungeon dungeon = HubWithTwoDoors(2);
  std::swap(dungeon.solution[0], dungeon.solution[1]);
  EXPECT_THAT(CheckGuarantees(dungeon), HasFault("solvable", "at a point where room 2"));
  dungeon.solution[0] = dungeon.solution[1];
  EXPECT_THAT(CheckGuarantees(dungeon), HasFault("solvable", "twice"));
}

TEST(Solvable, FollowsTheThrowsOfASolution) {
  Dungeon dungeon = BareGraph(4);
  dungeon.keys = {{"lever", KeyKind::kSwitch}};
  AddLink(dungeon, 1, 2).keys = {"lever"};
  AddLink(dungeon, 1, 3).shut_by = {"lever"};
  AddLink(dungeon, 3, 4).keys = {"b"};
  dungeon.links[1].keys = {"a"};
  AddKey(dungeon, "lever", 1);
  AddKey(dungeon, "a", 2);
  AddKey(dungeon, "b", 3);
  dungeon.solution = {{"lever", 1, {5}}, {"a", 2}, {"lever", 1, {6}}, {"b", 3, {7}}};
  EXPECT_THAT(CheckGuarantees(dungeon), Not(HasFault("solvable", "")));
  dungeon.solution.erase(dungeon.solution.begin() + 2);
  EXPECT_THAT(CheckGuarantees(dungeon), HasFault("solvable", "\"b\" at a point where room 3"));
}

TEST(Solvable, NamesGatesThatMakeNoSense) {
  Dungeon dungeon = HubWithTwoDoors(2);
  dungeon.links[0].keys.emplace_back("small");
  dungeon.links[1].shut_by = {"small"};
  AddLink(dungeon, 2, 3, LinkKind::kDrop).opens_from = 3;
  for (const char* words : {"a door takes one copy", "is no switch", "from the foot of its drop"}) {
    EXPECT_THAT(CheckGuarantees(dungeon), HasFault("solvable", words));
  }
  dungeon.links[0].opens_from = 3;
  EXPECT_THAT(CheckGuarantees(dungeon), HasFault("form", "not one of its rooms"));
}

TEST(CriticalPath, IsNotShortenedByADoorThatOpensFromTheFarSide) {
  Dungeon dungeon = BareGraph(3);
  dungeon.critical_path = {1, 2, 3};
  dungeon.rooms[1].bars_way = true;
  AddLink(dungeon, 1, 2);
  AddLink(dungeon, 2, 3);
  AddLink(dungeon, 1, 3).opens_from = 3;
  EXPECT_THAT(CheckGuarantees(dungeon), Not(HasFault("path", "")));
  dungeon.links[2].opens_from = 1;
  EXPECT_THAT(CheckGuarantees(dungeon), HasFault("path", "shortcut"));
  EXPECT_THAT(CheckGuarantees(dungeon), HasFault("path", "room 2 (hall) can be avoided"));
  dungeon.links[0].opens_from = 2;
  EXPECT_THAT(CheckGuarantees(dungeon), HasFault("path", "barred on this side"));
}

// A room, and as bits the keys that are held and the secret links that are known.
using State = std::tuple<OwnerId, int, int>;

std::set<State> Play(const Dungeon& dungeon, State start, bool finds_secrets, int lost_key = -1) {
  std::set<State> seen = {start};
  std::vector<State> pending = {start};
  const auto visit = [&](State state) {
    if (seen.insert(state).second) pending.push_back(state);
  };
  while (!pending.empty()) {
    const auto [room, keys, secrets] = pending.back();
    pending.pop_back();
    for (const Entity& key : dungeon.entities) {
      const int number = key.name[0] - 'a';
      if (key.room == room && number != lost_key) visit({room, keys | 1 << number, secrets});
    }
    for (const Link& link : dungeon.links) {
      const int secret = link.secret ? 1 << link.id : 0;
      bool passable = finds_secrets || (secrets & secret) == secret;
      for (const std::string& key : link.keys) passable &= (keys >> (key[0] - 'a') & 1) != 0;
      if (passable && link.from_room == room) visit({link.to_room, keys, secrets | secret});
      if (passable && link.to_room == room && link.kind != LinkKind::kDrop) {
        visit({link.from_room, keys, secrets | secret});
      }
    }
  }
  return seen;
}

std::set<OwnerId> RoomsOf(const std::set<State>& states) {
  std::set<OwnerId> rooms;
  for (const State& state : states) rooms.insert(std::get<0>(state));
  return rooms;
}

Dungeon RandomGraph(Random& random) {
  const auto below = [&](int bound) { return static_cast<int>(random.Next() % bound); };
  const int rooms = 3 + below(4);
  const int keys = below(3);
  Dungeon dungeon = BareGraph(rooms);
  for (int key = 0; key < keys; ++key) AddKey(dungeon, std::string(1, 'a' + key), 1 + below(rooms));
  for (int to = 2, links = rooms + below(3); to <= links; ++to) {
    const int end = to <= rooms ? to : 1 + below(rooms);
    const int from = 1 + below(std::min(to - 1, rooms));
    if (from == end) continue;
    Link& link = AddLink(dungeon, from, end, below(4) == 0 ? LinkKind::kDrop : LinkKind::kCorridor);
    link.secret = below(6) == 0;
    for (const Entity& key : dungeon.entities) {
      if (below(5) == 0) link.keys.push_back(key.name);
    }
  }
  return dungeon;
}

bool IsSolvable(const Dungeon& dungeon) {
  const std::set<State> states = Play(dungeon, {1, 0, 0}, true);
  const int all_keys = (1 << dungeon.entities.size()) - 1;
  const auto has_all_keys = [&](State state) { return std::get<1>(state) == all_keys; };
  const auto can_leave = [&](State state) {
    return RoomsOf(Play(dungeon, state, false)).contains(dungeon.rooms.back().id);
  };
  const auto guards = [&](const Entity& key) {
    return RoomsOf(Play(dungeon, {1, 0, 0}, true, key.name[0] - 'a')) != RoomsOf(states);
  };
  return RoomsOf(states).size() == dungeon.rooms.size() &&
         std::any_of(states.begin(), states.end(), has_all_keys) &&
         std::all_of(dungeon.entities.begin(), dungeon.entities.end(), guards) &&
         std::all_of(states.begin(), states.end(), can_leave);
}

// Whether it passes with its keys, of which there are at most two, in either order.
bool Passes(Dungeon dungeon) {
  for (const Entity& key : dungeon.entities) dungeon.solution.push_back({key.name, key.room});
  const auto counts = [](const Fault& fault) {
    return fault.guarantee == "solvable" && !fault.message.starts_with("the solution omits");
  };
  for (int order = 0; order < 2; ++order) {
    const std::vector<Fault> faults = CheckGuarantees(dungeon);
    if (std::none_of(faults.begin(), faults.end(), counts)) return true;
    std::reverse(dungeon.solution.begin(), dungeon.solution.end());
  }
  return false;
}

// Verification may be stricter than the search about whether a key guards a room.
TEST(Solvable, NeverPassesWhatASearchOfEveryPlayRefuses) {
  Random random(1);
  int solvable = 0;
  int refused_though_solvable = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const Dungeon dungeon = RandomGraph(random);
    if (IsSolvable(dungeon)) {
      ++solvable;
      if (!Passes(dungeon)) ++refused_though_solvable;
    } else {
      ASSERT_FALSE(Passes(dungeon)) << "trial " << trial;
    }
  }
  EXPECT_GT(solvable, 500);
  EXPECT_LT(refused_though_solvable, solvable / 100);
}

}  // namespace
}  // namespace undercroft
