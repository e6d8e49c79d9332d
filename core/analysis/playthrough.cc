#include "core/analysis/playthrough.h"

#include <vector>

#include "core/base/walk.h"
#include "core/gates/puzzle.h"
#include "core/model/room_graph.h"

namespace undercroft {
namespace {

class Player {
 public:
  Player(const Dungeon& dungeon, WorkMeter& meter)
      : dungeon_(dungeon),
        meter_(meter),
        graph_(dungeon),
        puzzle_(PuzzleOf(dungeon)),
        walk_(dungeon.rooms.size() + 1),
        ways_in_(dungeon.rooms.size() + 1),
        at_(dungeon.critical_path.front()) {}

  SolutionPlayed Play() && {
    LookRound(at_);
    KeySet met;
    for (const SolutionStep& step : dungeon_.solution) {
      if (!GoTo(step.room)) return result_;
      const int key = puzzle_.FindKey(step.key);
      if (!met[key]) {
        met.set(key);
        ++result_.keys;
        result_.locks_seen_first += seen_[key] ? 1 : 0;
      }
      Take(key, step);
    }
    GoTo(dungeon_.critical_path.back());
    return result_;
  }

 private:
  const Gate& GateAt(ExitId exit) const { return puzzle_.links[LinkIndexOf(dungeon_, exit)].gate; }

  // A spent key goes at once to the door that the step names, so that no short cut wastes it.
  void Take(int key, const SolutionStep& step) {
    const KeyKind kind = puzzle_.keys[key].kind;
    if (kind != KeyKind::kSpent || step.opens.empty()) return holdings_.Take(key, kind);
    for (const OwnerId link : step.opens) {
      puzzle_.links[LinkIndexOf(dungeon_, link)].gate.price.reset(key);
    }
  }

  void LookRound(OwnerId room) {
    for (const ExitId exit : graph_.ExitsOf(room)) {
      const Gate& gate = GateAt(exit);
      if (!gate.secret) seen_ |= gate.needs | gate.price | gate.shut_by;
    }
  }

  // Returns whether it got there. Only a solution that names no doors for its spent keys can fail.
  bool GoTo(OwnerId goal) {
    walk_.Restart();
    walk_.Reach(at_);
    walk_.Run([&](OwnerId room) {
      for (const ExitId exit : graph_.ExitsOf(room)) {
        const OwnerId beyond = RoomBeyond(dungeon_, exit);
        if (walk_.Reached(beyond)) continue;
        const int link = LinkIndexOf(dungeon_, exit);
        if (holdings_.ObstacleAt(link, GateAt(exit), HeadingOf(exit)) != Obstacle::kNone) continue;
        walk_.Reach(beyond);
        ways_in_[beyond] = exit;
      }
      return !walk_.Reached(goal);
    });
    if (!meter_.Spend(Count(walk_.reached())) || !walk_.Reached(goal)) return false;
    for (OwnerId room = goal; room != at_; room = RoomBefore(dungeon_, ways_in_[room])) {
      const int link = LinkIndexOf(dungeon_, ways_in_[room]);
      const Gate& gate = GateAt(ways_in_[room]);
      if (gate.Missing(holdings_.keys(), holdings_.Opened(link)).any()) return false;
      holdings_.Pass(link, gate);
      LookRound(room);
      ++result_.links_walked;
    }
    at_ = goal;
    return true;
  }

  const Dungeon& dungeon_;
  WorkMeter& meter_;
  RoomGraph graph_;
  Puzzle puzzle_;
  Walk<OwnerId> walk_;
  std::vector<ExitId> ways_in_;  // By room, on the last walk.
  OwnerId at_;
  Holdings holdings_;
  KeySet seen_;  // The keys of the doors that it has stood at.
  SolutionPlayed result_;
};

}  // namespace

SolutionPlayed PlaySolution(const Dungeon& dungeon, WorkMeter& meter) {
  return Player(dungeon, meter).Play();
}

}  // namespace undercroft
