#include "core/gates/proof.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "core/gates/quick_proof.h"
#include "core/gates/roaming.h"

namespace undercroft::gates {
namespace {

using Secrets = Roaming::Secrets;

// Every party that play can lead to, breadth first, and the moves between them.
class PlayGraph {
 public:
  // A `thorough` party makes every gain before any other move. That loses it no room and no way
  // out, and where no drop parts two regions it could always go back for them anyway.
  PlayGraph(const RegionMap& map, Secrets secrets, bool thorough, WorkMeter& meter)
      : map_(map), roaming_(map, {secrets}, meter), thorough_(thorough), reached_(map.regions) {
    NodeOf({.stand = map.entry}, kNoNode, std::nullopt);
  }

  // Returns whether it came to the end within the limits. With `until_all_reached`, reaching every
  // region is the end.
  bool Explore(bool until_all_reached) {
    for (; explored_ < Count(nodes_); ++explored_) {
      const Party& party = *nodes_[explored_].party;
      if (Count(nodes_) > kMaxParties || !roaming_.Roam(party)) return false;
      nodes_[explored_].reaches_exit = roaming_.Reaches(map_.exit);
      for (const Stand stand : roaming_.stands()) {
        unreached_ -= std::exchange(reached_[roaming_.RegionOf(stand)], 1) == 0 ? 1 : 0;
      }
      if (until_all_reached && unreached_ == 0) return true;
      if (thorough_ && roaming_.HasGain()) {
        moves_.emplace_back(explored_, NodeOf(roaming_.AfterGains(party), explored_, std::nullopt));
        continue;
      }
      for (const Option& option : roaming_.options()) {
        const int next = NodeOf(roaming_.After(party, option), explored_, option);
        // A party must be able to get out with the secrets that it has found.
        if (option.kind != Option::Kind::kFind) moves_.emplace_back(explored_, next);
      }
    }
    return true;
  }

  bool Reached(int region) const { return reached_[region] != 0; }
  int64_t states() const { return roaming_.states(); }

  // Searches back from the exit, and fills in the fewest moves to a party that this misses. Parties
  // that were not explored are taken to be safe. Returns that party's region and keys.
  std::optional<std::pair<int, KeySet>> FindStuck(std::vector<Move>& moves) const {
    const Adjacency<int, int> before(nodes_.size(), [&](auto add) {
      for (const auto& [from, to] : moves_) add(to, from);
    });
    Walk<int> safe(nodes_.size());
    for (int node = 0; node < Count(nodes_); ++node) {
      if (node >= explored_ || nodes_[node].reaches_exit) safe.Reach(node);
    }
    safe.Run([&](int node) {
      for (const int earlier : before[node]) safe.Reach(earlier);
    });
    for (int node = 0; node < explored_; ++node) {
      if (safe.Reached(node)) continue;
      moves = MovesTo(node);
      const Party& party = *nodes_[node].party;
      return std::pair(roaming_.RegionOf(party.stand), party.holdings.keys());
    }
    return std::nullopt;
  }

 private:
  static constexpr int kNoNode = -1;

  struct Node {
    const Party* party;
    int parent;
    std::optional<Option> option;  // What led here from the parent, unless it was all its gains.
    bool reaches_exit = false;
  };

  int NodeOf(Party party, int parent, std::optional<Option> option) {
    const auto [found, is_new] = numbers_.try_emplace(std::move(party), Count(nodes_));
    if (is_new) nodes_.push_back({&found->first, parent, option});
    return found->second;
  }

  std::vector<Move> MovesTo(int last) const {
    std::vector<Option> options;
    for (int node = last; node != kNoNode; node = nodes_[node].parent) {
      if (const std::optional<Option>& option = nodes_[node].option) options.push_back(*option);
    }
    std::ranges::reverse(options);
    std::vector<Move> moves;
    KeySet on;
    for (const Option& option : options) {
      const KeySet wanted = roaming_.SwitchesOf(option.from);
      ForEachKey(std::exchange(on, wanted) ^ wanted,
                 [&](int key) { moves.push_back({Move::Kind::kThrow, key}); });
      moves.push_back(MoveOf(option));
    }
    return moves;
  }

  Move MoveOf(const Option& option) const {
    const auto at_gate = [&](Move::Kind kind) {
      return Move{kind, map_.crossings[option.index].link};
    };
    switch (option.kind) {
      case Option::Kind::kTake:
        break;
      case Option::Kind::kUnbar:
        return at_gate(Move::Kind::kUnbar);
      case Option::Kind::kFind:
        return at_gate(Move::Kind::kFind);
      case Option::Kind::kSpend:
        return at_gate(Move::Kind::kSpend);
      case Option::Kind::kDrop:
        return at_gate(Move::Kind::kDrop);
    }
    return {Move::Kind::kTake, option.index};
  }

  const RegionMap& map_;
  Roaming roaming_;
  bool thorough_;
  std::map<Party, int> numbers_;
  std::vector<Node> nodes_;
  std::vector<std::pair<int, int>> moves_;
  int explored_ = 0;
  std::vector<uint8_t> reached_;  // By region.
  int unreached_ = map_.regions;
};

class Prover {
 public:
  Prover(const RegionMap& map, WorkMeter& meter) : map_(map), meter_(meter), walk_(map) {}

  Finding Run(absl::Span<const int> order) && {
    if (map_.switches.count() > kMaxSwitches) return {.kind = Finding::Kind::kTooLarge};
    CheckReach(order);
    if (sound()) CheckWayOut();
    return std::move(finding_);
  }

 private:
  bool sound() const { return finding_.kind == Finding::Kind::kSound && !meter_.cancelled(); }

  void CheckReach(absl::Span<const int> order) {
    walk_.Start(map_.entry, {}, RegionWalk::Secrets::kFindsAll);
    walk_.TakeAll();
    if (Count(walk_.reached()) < map_.regions) return NoteUnreached(walk_);
    if (map_.only_gains() &&
        (!map_.has_one_way || FollowQuickly(order, walk_, meter_).passes_all)) {
      return;
    }
    PlayGraph graph(map_, Secrets::kAll, /*thorough=*/true, meter_);
    if (graph.Explore(/*until_all_reached=*/true)) {
      NoteUnreached(graph);
    } else {
      finding_.kind = Finding::Kind::kTooLarge;
    }
    finding_.states += graph.states();
  }

  void CheckWayOut() {
    walk_.Start(map_.entry, {}, RegionWalk::Secrets::kFindsNoMore);
    walk_.TakeAll();
    if (!walk_.Reached(map_.exit)) {
      finding_.kind = Finding::Kind::kStuck;
      finding_.finds_no_secret = true;
      return NoteKeysOutOfReach(walk_, {});
    }
    if (map_.only_gains()) {
      if (FindDoubtfulDrop(walk_, meter_) != RegionWalk::kNone) Search(Secrets::kSome);
      return;
    }
    // A lever can be thrown back, so with no secret in play a switch alone traps nobody.
    if (map_.has_price || map_.has_one_way) Search(Secrets::kAll);
    if (map_.has_secret && sound()) Search(Secrets::kNone);
  }

  // A thorough party has far fewer ways to play, and shows most traps.
  void Search(Secrets secrets) {
    for (const bool thorough : {true, false}) {
      if (!sound() || (!thorough && !map_.has_one_way)) return;
      PlayGraph graph(map_, secrets, thorough, meter_);
      if (!graph.Explore(/*until_all_reached=*/false)) finding_.kind = Finding::Kind::kTooLarge;
      finding_.states += graph.states();
      const auto stuck = graph.FindStuck(finding_.moves);
      if (!stuck) continue;
      finding_.kind = Finding::Kind::kStuck;
      finding_.thorough = thorough;
      finding_.finds_no_secret = secrets == Secrets::kNone;
      const auto& [region, keys] = *stuck;
      for (int room = 0; room < map_.puzzle.rooms; ++room) {
        if (map_.region_of[room] == region) finding_.rooms.push_back(room);
      }
      if (!map_.only_gains()) return;
      walk_.Start(region, {.keys = keys}, RegionWalk::Secrets::kFindsAll);
      walk_.TakeAll();
      NoteKeysOutOfReach(walk_, keys);
    }
  }

  void NoteUnreached(const auto& reach) {
    for (int room = 0; room < map_.puzzle.rooms; ++room) {
      if (!reach.Reached(map_.region_of[room])) finding_.rooms.push_back(room);
    }
    if (finding_.rooms.empty()) return;
    finding_.kind = Finding::Kind::kUnreached;
    NoteKeysOutOfReach(reach, {});
  }

  void NoteKeysOutOfReach(const auto& reach, KeySet passed_over) {
    const auto reached = [&](int pickup) { return reach.Reached(map_.RegionOfPickup(pickup)); };
    for (const Crossing& crossing : map_.crossings) {
      if (!reach.Reached(crossing.from) || reach.Reached(crossing.to)) continue;
      ForEachKey(map_.GateOf(crossing).Missing(passed_over, /*opened=*/false), [&](int key) {
        passed_over.set(key);
        const absl::Span<const int> pickups = map_.pickups_of[key];
        if (pickups.empty() || std::ranges::any_of(pickups, reached)) return;
        finding_.keys.push_back({pickups.front(), crossing.link});
      });
    }
  }

  const RegionMap& map_;
  WorkMeter& meter_;
  RegionWalk walk_;
  Finding finding_;
};

}  // namespace

Finding Prove(const RegionMap& map, WorkMeter& meter, absl::Span<const int> order) {
  return Prover(map, meter).Run(order);
}

Finding ProveWayBack(Puzzle puzzle, WorkMeter& meter) {
  puzzle.exit = puzzle.entry;
  return Prove(RegionMap(puzzle), meter);
}

}  // namespace undercroft::gates
