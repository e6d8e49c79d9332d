#include "core/layout/clusters/accretion.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/layout/axes.h"
#include "core/layout/clusters/relaxation.h"

namespace undercroft {
namespace {

// What a place costs, besides one for each tile that it is from the middle of the ground.
constexpr int kCostOfBackRow = 40;  // Where it does not front on a street or the yard.
constexpr int kWorthOfCorner = 80;  // Where it is the first beside a corner room.
constexpr int kCostOfBridge = 20;   // Where it stands across water from its neighbour.
constexpr int kWorthOfShore = 40;
constexpr int kCostJitter = 6;

constexpr int kLongestBridge = 16;  // Tiles beyond the spacing.
constexpr int kScanStep = 2;        // Tiles between two places that are tried on open ground.
// A street has space for a corridor of 3 at its end, and is at least twice as long as it is broad.
constexpr int kStreetBreadth = 5;
constexpr int kStreetLines = 5;  // Tried for each street.

// A box that others may be built against.
struct Anchor {
  Rect box;
  int cost = 0;
};

// The middle of the free ground or, where there is water by it, halfway from there to the water.
Point HeartOf(const Rect& ground, const Land& land) {
  const Rect about = ground.Grown(kShoreDepth);
  if (!land.barred.Any(about)) return ground.center();
  const Point middle = {ground.x + land.LinesHolding(ground, true, 1, 2),
                        ground.y + land.LinesHolding(ground, false, 1, 2)};
  Point shore = middle;
  int nearest = kEndless;
  for (const Bed& bed : land.beds) {
    for (const Rect& rect : bed.rects) {
      if (Gap(rect, about) >= 0 || Manhattan(rect.center(), middle) >= nearest) continue;
      shore = rect.center();
      nearest = Manhattan(shore, middle);
    }
  }
  return Rect::Spanning(middle, shore).center();
}

class Accretion {
 public:
  Accretion(const Rect& ground, const ClusterDraft& draft, const Land& land, Random& random,
            WorkMeter& meter)
      : ground_(ground),
        draft_(draft),
        gap_(draft.spacing),
        land_(land),
        random_(random),
        meter_(meter),
        cut_(land.barred.Any(ground)),
        middle_(HeartOf(ground, land)),
        by_water_(middle_ != ground.center()) {
    for (const ClusterRoom& room : draft.rooms) {
      if (room.plot == PlotUse::kCorner && Gap(room.box, ground) < 0) {
        anchors_.push_back({room.box, kCostOfBackRow - kWorthOfCorner});
      }
    }
    if (!land.entry.empty() && Gap(land.entry, ground) < 0) {
      anchors_.push_back({land.entry, kCostOfBackRow - kWorthOfCorner});
      started_ = true;
    }
  }

  // Empty if there is no place for it.
  Rect Place(UnplacedRoom& room, int size_percent) {
    Rect box = room.plot == PlotUse::kStreet ? LayStreet(room) : Rect();
    if (room.plot == PlotUse::kStreet && box.empty()) room.MakeOrdinary();
    const bool free_standing = room.hall || room.plot == PlotUse::kYard || !started_;
    const Point target = room.hall ? room.target : middle_;
    const auto sized = [&](int percent) {
      const auto [width, height] = room.least;
      return Rect{0, 0, width + (room.box.width - width) * percent / 100,
                  height + (room.box.height - height) * percent / 100};
    };
    for (const int percent : {size_percent, size_percent / 2, 0}) {
      if (!box.empty()) break;
      box = free_standing ? Nearest(sized(percent), target) : Beside(sized(percent));
    }
    if (box.empty() && !free_standing) box = Nearest(sized(0), target);
    if (box.empty()) return box;
    started_ = true;
    anchors_.push_back({box, room.plot == PlotUse::kOrdinary ? kCostOfBackRow : 0});
    return box;
  }

 private:
  // Null if none is too near the box.
  const Anchor* Blocker(const Rect& box) const {
    const auto blocks = [&](const Anchor& other) { return Gap(box, other.box) < gap_; };
    const auto found = std::ranges::find_if(anchors_, blocks);
    return found == anchors_.end() ? nullptr : &*found;
  }
  bool Free(const Rect& box) const {
    return ground_.Contains(box) && Blocker(box) == nullptr && !IsBarred(box);
  }
  bool IsBarred(const Rect& box) const { return cut_ && land_.barred.Any(box); }

  Rect Nearest(Rect box, Point target) const {
    if (box.width > ground_.width || box.height > ground_.height) return {};
    const Rect ideal = MovedInside(
        {target.x - box.width / 2, target.y - box.height / 2, box.width, box.height}, ground_);
    if (Free(ideal)) return ideal;
    Rect best;
    int nearest = kEndless;
    // Row by row, outwards from the target's, until they are farther than the best place.
    for (int off = 0; off < std::min(nearest, ground_.height); off += kScanStep) {
      for (const int y : {ideal.y + off, ideal.y - off - kScanStep}) {
        box.y = y;
        if (y < ground_.y || box.bottom() > ground_.bottom()) continue;
        if (!meter_.Spend(ground_.width / kScanStep)) return {};
        for (box.x = ground_.x; box.right() <= ground_.right(); box.x += kScanStep) {
          const int distance = std::abs(box.x - ideal.x) + std::abs(y - ideal.y);
          if (distance >= nearest) continue;
          if (const Anchor* blocker = Blocker(box)) {
            box.x = blocker->box.right() + gap_ - kScanStep;
          } else if (!IsBarred(box)) {
            nearest = distance;
            best = box;
          }
        }
      }
    }
    return best;
  }

  // The cheapest place that faces an anchor, flush with it, the ground's edge or another box.
  Rect Beside(const Rect& size) {
    if (!meter_.Spend(Count(anchors_) * Count(anchors_))) return {};
    Rect best;
    int least_cost = kEndless;
    Anchor* chosen = nullptr;
    for (Anchor& anchor : anchors_) {
      const int cost = anchor.cost + random_.Below(kCostJitter);
      for (const Side side : kSides) {
        if (cost - (by_water_ ? kWorthOfShore : 0) >= least_cost) break;
        const Rect lane = LaneBeside(anchor.box, side, size);
        if (lane.empty() || !MayCostLess(lane, size, least_cost - cost)) continue;
        ForEachPlaceIn(lane, anchor.box, side, size, [&](const Rect& box) {
          if (Settle(box, Outward(side), cost, least_cost, best)) chosen = &anchor;
        });
      }
    }
    if (chosen != nullptr && chosen->cost < 0) chosen->cost = kCostOfBackRow;
    return best;
  }

  // The hull of the places on the ground that have space for a doorway to that side of `anchor`.
  Rect LaneBeside(const Rect& anchor, Side side, const Rect& size) const {
    const bool turned = Outward(side).x == 0;
    const Rect ground = TransposedIf(turned, ground_);
    const Rect from = TransposedIf(turned, anchor);
    const Rect box = TransposedIf(turned, size);
    const int x = side == Side::kEast || side == Side::kSouth ? from.right() + gap_
                                                              : from.x - gap_ - box.width;
    const int doorway = draft_.spec->corridors.width.min + 2;
    const int top = std::max(ground.y, from.y + doorway - box.height);
    const int bottom = std::min(ground.bottom(), from.bottom() - doorway + box.height);
    if (x < ground.x || x + box.width > ground.right() || bottom - top < box.height) return {};
    return TransposedIf(turned, {x, top, box.width, bottom - top});
  }

  // False where Settle would add `limit` or more to the cost of every place in the lane.
  bool MayCostLess(const Rect& lane, const Rect& size, int limit) const {
    const Rect nearest = MovedInside(Moved(size, middle_ - size.center()), lane);
    const int distance = Manhattan(nearest.center(), middle_);
    return distance < limit || (distance - kWorthOfShore < limit && IsOnShore(lane));
  }
  bool IsOnShore(const Rect& box) const {
    return by_water_ && land_.barred.Any(box.Grown(kShoreDepth / 2));
  }

  // Those that are clear of the other boxes.
  template <typename Visit>
  void ForEachPlaceIn(const Rect& lane, const Rect& anchor, Side side, const Rect& size,
                      Visit visit) const {
    const bool turned = Outward(side).x == 0;
    const Rect ground = TransposedIf(turned, ground_);
    const Rect from = TransposedIf(turned, anchor);
    const Rect box = TransposedIf(turned, Rect{lane.x, lane.y, size.width, size.height});
    const Bounds rows = {box.y, TransposedIf(turned, lane).bottom() - box.height};
    absl::InlinedVector<Bounds, kBlockRooms> taken;  // Rows that it may not start on.
    for (const Anchor& each : anchors_) {
      if (Gap(lane, each.box) >= gap_) continue;
      const Rect other = TransposedIf(turned, each.box);
      const Bounds own = {other.y - gap_ - box.height + 1, other.bottom() + gap_ - 1};
      if (own.min <= rows.min && own.max >= rows.max) return;
      taken.push_back(own);
    }
    const auto consider = [&](int y) {
      const auto holds = [y](Bounds own) { return own.Contains(y); };
      if (!rows.Contains(y) || std::ranges::any_of(taken, holds)) return;
      visit(TransposedIf(turned, Rect{box.x, y, box.width, box.height}));
    };
    for (const int y :
         {from.y, from.bottom() - box.height, ground.y, ground.bottom() - box.height}) {
      consider(y);
    }
    for (const Bounds own : taken) {
      consider(own.min - 1);
      consider(own.max + 1);
    }
  }

  // Takes the place for `best` if it is free and cheaper, or the first one `onward` beyond water.
  bool Settle(Rect box, Point onward, int cost, int& least_cost, Rect& best) const {
    cost += Manhattan(box.center(), middle_);
    if (cost - kWorthOfShore < least_cost && IsOnShore(box)) cost -= kWorthOfShore;
    if (cost >= least_cost) return false;
    if (IsBarred(box)) {
      cost += kCostOfBridge;
      if (cost >= least_cost) return false;
      int tiles = 0;
      do {
        box = Moved(box, onward * kScanStep);
        tiles += kScanStep;
        if (tiles > kLongestBridge || !ground_.Contains(box)) return false;
      } while (IsBarred(box));
      if (Blocker(box) != nullptr) return false;
    }
    least_cost = cost;
    best = box;
    return true;
  }

  // The first street runs the way that the path does, a house deep from the ground's edge or more.
  // Each later one goes on from the one before, or turns off it.
  Rect LayStreet(const UnplacedRoom& room) {
    const bool first = street_.empty();
    const Point along =
        first ? room.target - ground_.center() : Point{street_.width, street_.height};
    const bool upright = std::abs(along.y) > std::abs(along.x);
    Rect best;
    const auto consider = [&](bool turned, std::optional<int> line) {
      const int longest = std::min(TransposedIf(turned, ground_).width,
                                   (turned ? room.built->height : room.built->width).max);
      if (TransposedIf(turned, best).width >= longest) return;
      const Rect run = LongestRun(*room.built, turned, line);
      if (run.area() > best.area()) best = run;
    };
    if (!first) consider(upright, TransposedIf(upright, street_).y);
    for (int i = 0; i < kStreetLines; ++i) consider(first ? upright : !upright, std::nullopt);
    if (first && best.empty()) consider(!upright, std::nullopt);
    if (!best.empty()) street_ = best;
    return best;
  }

  // The longest street from west to east, or from north to south if `turned`, on `line` or on a
  // random one. Empty if it is too short to be one.
  Rect LongestRun(const RoleArchitecture& built, bool turned, std::optional<int> line) {
    const Rect ground = TransposedIf(turned, ground_);
    const Bounds lengths = turned ? built.height : built.width;
    const Bounds breadths = turned ? built.width : built.height;
    const int wished = std::max(kStreetBreadth, draft_.spec->corridors.width.min + 2);
    const int breadth = std::clamp(wished, breadths.min, breadths.max);
    const int spare = ground.height - breadth;
    if (spare < 0 || !meter_.Spend(ground.width)) return {};
    const int house = std::min(draft_.spec->room_size.max + gap_, spare / 2);
    const int y = line ? *line : ground.y + random_.Between(house, spare - house);
    if (y < ground.y || y + breadth > ground.bottom()) return {};
    const bool barred = IsBarred(TransposedIf(turned, {ground.x, y, ground.width, breadth}));
    Rect best;
    for (int x = ground.x, start = x; x < ground.right(); ++x) {
      const Rect column = TransposedIf(turned, {x, y, 1, breadth});
      if (const Anchor* blocker = Blocker(column)) {
        x = TransposedIf(turned, blocker->box).right() + gap_ - 1;
        start = x + 1;
      } else if (barred && IsBarred(column)) {
        start = x + 1;
      } else if (x + 1 - start > best.width) {
        best = {start, y, x + 1 - start, breadth};
      }
    }
    const int length = std::min(best.width, lengths.max);
    if (length < std::max(lengths.min, 2 * breadth)) return {};
    // What is cut off is the end that is farther from the last street.
    const Point near = TransposedIf(turned, street_.empty() ? middle_ : street_.center());
    best.x = std::clamp(near.x - length / 2, best.x, best.right() - length);
    best.width = length;
    return TransposedIf(turned, best);
  }

  const Rect ground_;
  const ClusterDraft& draft_;
  const int gap_;
  const Land& land_;
  Random& random_;
  WorkMeter& meter_;
  const bool cut_;      // Whether any of the ground is barred.
  const Point middle_;  // What the rooms gather round.
  const bool by_water_;
  std::vector<Anchor> anchors_;
  bool started_ = false;  // Whether any room has been placed, besides those on the corners.
  Rect street_;           // The last.
};

}  // namespace

Boxes Accrete(absl::Span<UnplacedRoom> rooms, int size_percent, const Rect& ground,
              const ClusterDraft& draft, const Land& land, Random& random, WorkMeter& meter) {
  Accretion accretion(ground, draft, land, random, meter);
  Boxes boxes(rooms.size());
  for (int i = 0; i < Count(rooms) && !meter.cancelled(); ++i) {
    boxes[i] = accretion.Place(rooms[i], size_percent);
  }
  return boxes;
}

}  // namespace undercroft
