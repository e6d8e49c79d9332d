// Backtracking, in an order that closes each cycle as soon as it is begun. A dead end goes straight
// back to the latest room that had a part in it, and a run that drags on starts again, with
// the rooms that were stuck most often placed earlier.
#include "core/layout/screens/cell_search.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/base/bounds.h"
#include "core/base/limits.h"
#include "core/base/polyline.h"
#include "core/base/walk.h"

namespace undercroft {
namespace {

constexpr int kNobody = -1;
// For each room, in the first run. Most runs that succeed need under half as many.
constexpr int kFirstRunTries = 16;
constexpr int kRunGrowthPercent = 105;  // So that some run is long enough to try every way.
constexpr int kStepsPerTry = 8;         // For the WorkMeter.

// A room's turn to be placed: beside `parent`, and at most `links_left` from `target`.
struct Turn {
  int room = 0;
  int parent = kNobody;
  int target = kNobody;
  int links_left = 0;
};

// Orders the rooms: the shortest chain between two placed ones, or else a room that hangs from one.
class TurnOrder {
 public:
  explicit TurnOrder(const std::vector<CellRoom>& rooms)
      : rooms_(rooms), taken_(rooms.size()), before_(rooms.size()), walk_(rooms.size()) {}

  // Of the rooms that hang, those with more `urgency` come first.
  std::vector<Turn> Run(const std::vector<int64_t>& urgency, const CellAnchor* anchor,
                        WorkMeter& meter) && {
    const std::vector<int> depth = TreeDepths();
    const auto rank = [&](int room) {
      return std::tuple(depth[room] == kEndless, urgency[room], depth[room]);
    };
    bool cycles = true;
    const auto deepest = static_cast<int>(std::ranges::max_element(depth) - depth.begin());
    Take({anchor != nullptr ? anchor->room : deepest});
    while (turns_.size() < rooms_.size() && meter.Spend(Count(rooms_))) {
      if (cycles && TakeChain()) continue;
      Turn best = {kNobody};
      for (const Turn& turn : turns_) {
        for (const int next : rooms_[turn.room].neighbours) {
          if (taken_[next] != 0 || (best.room != kNobody && rank(next) <= rank(best.room))) {
            continue;
          }
          best = {next, turn.room};
        }
      }
      cycles = depth[best.room] == kEndless;
      Take(best);
    }
    return std::move(turns_);
  }

 private:
  void Take(const Turn& turn) {
    taken_[turn.room] = 1;
    turns_.push_back(turn);
  }

  // The round in which each room falls if leaves are cut again and again; kEndless if in none.
  std::vector<int> TreeDepths() {
    std::vector<int> links(rooms_.size());
    for (int room = 0; room < Count(rooms_); ++room) {
      links[room] = Count(rooms_[room].neighbours);
      if (links[room] <= 1) walk_.Reach(room);
    }
    walk_.Run([&](int room) {
      for (const int next : rooms_[room].neighbours) {
        if (--links[next] == 1) walk_.Reach(next);
      }
    });
    for (int room = 0; room < Count(rooms_); ++room) links[room] = walk_.DistanceTo(room);
    return links;
  }

  // The way from a placed room to this one, as the walk came.
  std::vector<int> WayTo(int room) const {
    std::vector<int> way = {room};
    while (taken_[way.back()] == 0) way.push_back(before_[way.back()]);
    std::ranges::reverse(way);
    return way;
  }

  // Walks out from the placed rooms until two ways meet that left them by different links.
  bool TakeChain() {
    std::vector<int> chain;
    walk_.Restart();
    for (const Turn& turn : turns_) walk_.Reach(turn.room);
    walk_.Run([&](int room) {
      for (const int next : rooms_[room].neighbours) {
        if (walk_.Reach(next)) {
          before_[next] = room;
        } else if (taken_[next] == 0 && (taken_[room] != 0 || before_[room] != next)) {
          const std::vector<int> out = WayTo(next);
          const std::vector<int> back = WayTo(room);
          if (back.size() > 1 && back[1] == out[1]) continue;
          chain = out;
          chain.insert(chain.end(), back.rbegin(), back.rend());
          return false;
        }
      }
      return true;
    });
    for (int i = 1; i + 1 < Count(chain); ++i) {
      Take({chain[i], chain[i - 1], chain.back(), Count(chain) - 1 - i});
    }
    return !chain.empty();
  }

  const std::vector<CellRoom>& rooms_;
  std::vector<uint8_t> taken_;
  std::vector<int> before_;
  Walk<int> walk_;
  std::vector<Turn> turns_;
};

class Placer {
 public:
  Placer(const std::vector<CellRoom>& rooms, std::vector<Turn> turns, Point most,
         const CellAnchor* anchor)
      : rooms_(rooms),
        turns_(std::move(turns)),
        most_(most),
        anchor_(anchor),
        turn_of_(rooms.size()),
        cells_(rooms.size()),
        choices_(rooms.size()),
        dead_ends_(rooms.size()) {
    for (int turn = 0; turn < Count(turns_); ++turn) turn_of_[turns_[turn].room] = turn;
  }

  // One run, until `result.tries` reaches `last_try`. `outward` prefers cells far from the first,
  // which keeps a large tree from hemming itself in.
  void Run(bool outward, int64_t last_try, Random& random, WorkMeter& meter, CellSearch& result) {
    room_at_ = {{Key({}), turns_[0].room}};
    choices_[0].span = Brush({}, 1);
    placed_ = 1;
    for (bool fresh = true; placed_ < Count(turns_);) {
      if (++result.tries > last_try || !meter.Spend(kStepsPerTry)) return;
      Choice& choice = choices_[placed_];
      if (fresh) Offer(outward, random);
      if (!choice.cells.empty()) {
        fresh = TryNextCell();
        continue;
      }
      ++dead_ends_[turns_[placed_].room];
      if (placed_ > farthest_) result.hardest = turns_[placed_].room;
      farthest_ = std::max(farthest_, placed_);
      const int back = *choice.culprits.rbegin();
      if (back == 0) {
        result.exhausted = true;
        return;
      }
      choices_[back].culprits.insert(choice.culprits.begin(), choice.culprits.find(back));
      while (placed_ > back) Lift();
      fresh = false;
    }
    result.cells = cells_;
  }

  // A room is as urgent as any that is placed from it.
  void AddDeadEnds(std::vector<int64_t>& urgency) const {
    for (int room = 0; room < Count(rooms_); ++room) urgency[room] += dead_ends_[room];
    for (auto turn = turns_.rbegin(); turn->parent != kNobody; ++turn) {
      urgency[turn->parent] = std::max(urgency[turn->parent], urgency[turn->room]);
    }
  }

 private:
  struct Choice {
    absl::InlinedVector<Point, 4> cells;  // Not yet tried; the last is next.
    std::set<int> culprits;               // The earlier turns that ruled out the others.
    Rect span;                            // Of the cells up to this turn's.
  };

  static int64_t Key(Point cell) { return int64_t{cell.x} * 4 * kMaxRooms + cell.y; }

  bool Placed(int room) const { return turn_of_[room] < placed_; }
  bool Allowed(Point cell) const { return anchor_ == nullptr || anchor_->allows(cell); }
  int RoomAt(Point cell) const {
    const auto found = room_at_.find(Key(cell));
    return found == room_at_.end() ? kNobody : found->second;
  }
  void Lift() { room_at_.erase(Key(cells_[turns_[--placed_].room])); }

  void Offer(bool outward, Random& random) {
    Choice& choice = choices_[placed_];
    const int parent = turns_[placed_].parent;
    choice.culprits = {turn_of_[parent]};
    choice.cells.clear();
    for (const Side side : kSides) choice.cells.push_back(cells_[parent] + Outward(side));
    random.Shuffle(choice.cells);
    if (!outward) return;
    std::ranges::stable_sort(choice.cells, {}, [](Point cell) { return Dot(cell, cell); });
  }

  bool TryNextCell() {
    const int turn = placed_;
    Choice& choice = choices_[turn];
    const Point cell = choice.cells.back();
    choice.cells.pop_back();
    choice.span = Hull(choices_[turn - 1].span, Brush(cell, 1));
    if (const int other = RoomAgainst(cell); other != kNobody) {
      choice.culprits.insert(turn_of_[other]);
      return false;
    }
    cells_[turns_[turn].room] = cell;
    room_at_[Key(cell)] = turns_[turn].room;
    ++placed_;
    for (const Point step : {Point{}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
      const int room = RoomAt(cell + step);
      if (room == kNobody || HasSpace(room)) continue;
      Lift();
      for (const Point around : {Point{}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        const int culprit = RoomAt(cell + step + around);
        if (culprit != kNobody) choice.culprits.insert(turn_of_[culprit]);
      }
      return false;
    }
    return true;
  }

  // A placed room that rules out this cell for the next one.
  int RoomAgainst(Point cell) const {
    const Turn& turn = turns_[placed_];
    if (!Allowed(cell)) return turns_[0].room;
    if (RoomAt(cell) != kNobody) return RoomAt(cell);
    if (turn.target != kNobody && Manhattan(cell, cells_[turn.target]) > turn.links_left) {
      return turn.target;
    }
    for (const int other : rooms_[turn.room].neighbours) {
      if (Placed(other) && Manhattan(cell, cells_[other]) != 1) return other;
    }
    const Rect& span = choices_[placed_].span;
    if (span.width <= most_.x && span.height <= most_.y) return kNobody;
    return std::ranges::find_if(turns_,
                                [&](const Turn& other) {
                                  const Rect both = Rect::Spanning(cell, cells_[other.room]);
                                  return both.width > most_.x || both.height > most_.y;
                                })
        ->room;
  }

  // Whether the links that the room has, and those still to come, can all have a side.
  bool HasSpace(int room) const {
    const CellRoom& wanted = rooms_[room];
    unsigned linked = 0;
    unsigned free = 0;
    for (unsigned side = 0; side < kSides.size(); ++side) {
      const Point cell = cells_[room] + Outward(kSides[side]);
      const int other = RoomAt(cell);
      if (other == kNobody && Allowed(cell)) free |= 1U << side;
      if (std::ranges::count(wanted.neighbours, other) > 0) linked |= 1U << side;
    }
    for (unsigned sides = 0; sides < wanted.sides.size(); ++sides) {
      if (wanted.sides[sides] && (sides & ~free) == linked &&
          std::popcount(sides) == Count(wanted.neighbours)) {
        return true;
      }
    }
    return false;
  }

  const std::vector<CellRoom>& rooms_;
  const std::vector<Turn> turns_;
  const Point most_;
  const CellAnchor* anchor_;
  std::vector<int> turn_of_;
  std::vector<Point> cells_;
  std::vector<Choice> choices_;
  std::vector<int> dead_ends_;
  std::map<int64_t, int> room_at_;
  int placed_ = 0;
  int farthest_ = 0;
};

}  // namespace

CellSearch SearchCells(const std::vector<CellRoom>& rooms, Point most, int64_t most_tries,
                       Random& random, WorkMeter& meter, const CellAnchor* anchor) {
  CellSearch result;
  std::vector<int64_t> urgency(rooms.size());
  int64_t tries = int64_t{kFirstRunTries} * Count(rooms);
  for (int run = 0; result.tries < most_tries && !meter.cancelled(); ++run) {
    std::vector<Turn> turns = TurnOrder(rooms).Run(urgency, anchor, meter);
    if (meter.cancelled()) break;
    Placer placer(rooms, std::move(turns), most, anchor);
    placer.Run(run % 2 == 1, std::min(result.tries + tries, most_tries), random, meter, result);
    if (result.exhausted || !result.cells.empty()) break;
    placer.AddDeadEnds(urgency);
    tries = 1 + tries * kRunGrowthPercent / 100;
  }
  return result;
}

}  // namespace undercroft
