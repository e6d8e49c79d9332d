#include "core/layout/clusters/accretion.h"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <vector>

#include "core/layout/axes.h"
#include "core/layout/clusters/relaxation.h"
#include "core/layout/clusters/vacancies.h"

namespace undercroft {
namespace {

// What a place costs, besides one for each tile that it is from the middle of the ground.
constexpr int kCostOfBackRow = 40;  // Where it does not front on a street or the yard.
constexpr int kWorthOfCorner = 80;  // Where it is the first beside a corner room.
constexpr int kCostOfBridge = 20;   // Where it stands across water from its neighbour.
constexpr int kWorthOfShore = 40;
constexpr int kCostJitter = 6;

constexpr int kLongestBridge = 16;  // Tiles beyond the spacing.
constexpr int kScanStep = 2;        // Tiles between two rows that are tried by water.
// A street has space for a corridor of 3 at its end, and is at least twice as long as it is broad.
constexpr int kStreetBreadth = 5;
constexpr int kStreetLines = 5;  // Tried for each street.

// A box that others may be built against.
struct Anchor {
  Rect box;
  int cost = 0;
  int jitter = 0;  // Added to that, and drawn again for each room.
};

// The best place so far.
struct Choice {
  Rect box;
  int cost = kEndless;
  Anchor* anchor = nullptr;
};

bool Holds(const Rect& vacancy, const Rect& size) {
  return vacancy.width >= size.width && vacancy.height >= size.height;
}

int StreetBreadth(Bounds allowed, const ClusterDraft& draft) {
  const int wished = std::max(kStreetBreadth, draft.spec->corridors.width.min + 2);
  return std::clamp(wished, allowed.min, allowed.max);
}

int NarrowestOf(absl::Span<const UnplacedRoom> rooms, const ClusterDraft& draft) {
  int narrowest = kEndless;
  for (const UnplacedRoom& room : rooms) {
    narrowest = std::min({narrowest, room.least.width, room.least.height});
    if (room.plot != PlotUse::kStreet) continue;
    narrowest = std::min({narrowest, StreetBreadth(room.built->width, draft),
                          StreetBreadth(room.built->height, draft)});
  }
  return narrowest;
}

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
  Accretion(absl::Span<const UnplacedRoom> rooms, const Rect& ground, const ClusterDraft& draft,
            const Land& land, Random& random, WorkMeter& meter)
      : ground_(ground),
        draft_(draft),
        gap_(draft.spacing),
        land_(land),
        random_(random),
        meter_(meter),
        water_(land.BarredIn(ground.Grown(kShoreDepth / 2))),
        middle_(HeartOf(ground, land)),
        by_water_(middle_ != ground.center()),
        vacancies_(ground, NarrowestOf(rooms, draft)) {
    anchors_.reserve(kBlockRooms);
    for (const ClusterRoom& room : draft.rooms) {
      if (room.plot == PlotUse::kCorner && Gap(room.box, ground) < 0) {
        Add({room.box, kCostOfBackRow - kWorthOfCorner});
      }
    }
    if (!land.entry.empty() && Gap(land.entry, ground) < 0) {
      Add({land.entry, kCostOfBackRow - kWorthOfCorner});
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
      if (percent == 0) break;
    }
    if (box.empty() && !free_standing) box = Nearest(sized(0), target);
    if (box.empty()) return box;
    started_ = true;
    Add({box, room.plot == PlotUse::kOrdinary ? kCostOfBackRow : 0});
    return box;
  }

 private:
  void Add(const Anchor& anchor) {
    anchors_.push_back(anchor);
    vacancies_.Take(anchor.box.Grown(gap_));
  }

  bool MayBeBarred(const Rect& box) const { return !water_.empty() && Gap(box, water_) < 0; }
  bool IsBarred(const Rect& box) const { return MayBeBarred(box) && land_.barred.Any(box); }

  Rect Nearest(const Rect& size, Point target) const {
    const Rect wished = Moved(size, target - Point{size.width / 2, size.height / 2});
    if (!Holds(ground_, size)) return {};
    const Rect ideal = MovedInside(wished, ground_);
    Choice best;
    const auto distance = [&](const Rect& box) {
      return Manhattan({box.x, box.y}, {ideal.x, ideal.y});
    };
    const auto consider = [&](const Rect& box) {
      if (!box.empty() && distance(box) < best.cost) best = {box, distance(box)};
    };
    for (const Rect& vacancy : vacancies_.rects()) {
      if (!Holds(vacancy, size)) continue;
      if (!meter_.Spend(vacancy.area() / kScanStep)) return {};
      const Rect nearest = MovedInside(ideal, vacancy);
      if (!IsBarred(nearest)) consider(nearest);
      // Row by row, outwards, until they are farther than the best place.
      for (int off = 0; off < std::min(best.cost - distance(nearest), vacancy.height);
           off += kScanStep) {
        for (const int down : {off, -off - kScanStep}) {
          const Rect box = Moved(nearest, {0, down});
          for (const Side side : {Side::kWest, Side::kEast}) {
            const Rect within = Intersection(vacancy, box.Grown(best.cost - distance(box) - 1));
            consider(land_.SlidClear(box, Outward(side), within));
          }
        }
      }
    }
    return best.box;
  }

  // The cheapest place that faces an anchor, flush with it or with the end of a vacancy.
  Rect Beside(const Rect& size) {
    if (!meter_.Spend(Count(anchors_) * Count(vacancies_.rects()))) return {};
    Choice best;
    for (Anchor& anchor : anchors_) anchor.jitter = random_.Below(kCostJitter);
    for (const Rect& vacancy : vacancies_.rects()) {
      if (!Holds(vacancy, size)) continue;
      const int nearest =
          Manhattan(MovedInside(Moved(size, middle_ - size.center()), vacancy).center(), middle_);
      const int least = nearest - (MayBeOnShore(vacancy) ? kWorthOfShore : 0);
      const Rect reach = vacancy.Grown(gap_);
      for (Anchor& anchor : anchors_) {
        if (least + anchor.cost + anchor.jitter >= best.cost) continue;
        const Rect& from = anchor.box;
        if (from.right() == reach.x) Face<Side::kEast>(anchor, vacancy, size, best);
        if (from.x == reach.right()) Face<Side::kWest>(anchor, vacancy, size, best);
        if (from.bottom() == reach.y) Face<Side::kSouth>(anchor, vacancy, size, best);
        if (from.y == reach.bottom()) Face<Side::kNorth>(anchor, vacancy, size, best);
      }
    }
    if (best.anchor != nullptr && best.anchor->cost < 0) best.anchor->cost = kCostOfBackRow;
    return best.box;
  }

  // Tries the places in a vacancy that have space for a doorway to that side of the anchor.
  template <Side kSide>
  void Face(Anchor& anchor, const Rect& vacancy, const Rect& size, Choice& best) const {
    constexpr Point kOut = Outward(kSide);
    constexpr bool kTurned = kOut.x == 0;
    const Rect free = TransposedIf(kTurned, vacancy);
    const Rect from = TransposedIf(kTurned, anchor.box);
    Rect box = TransposedIf(kTurned, size);
    box.x = kOut.x + kOut.y > 0 ? free.x : free.right() - box.width;
    const int doorway = draft_.spec->corridors.width.min + 2;
    const Bounds ends = {free.y, free.bottom() - box.height};
    const Bounds rows = {std::max(ends.min, from.y + doorway - box.height),
                         std::min(ends.max, from.bottom() - doorway)};
    const auto consider = [&](int y) {
      box.y = y;
      if (rows.Contains(y)) Settle(TransposedIf(kTurned, box), kOut, anchor, vacancy, best);
    };
    for (const int y : {from.y, from.bottom() - box.height}) {
      if (y != ends.min && y != ends.max) consider(y);
    }
    consider(ends.min);
    if (ends.max != ends.min) consider(ends.max);
  }

  bool MayBeOnShore(const Rect& box) const {
    return by_water_ && MayBeBarred(box.Grown(kShoreDepth / 2));
  }

  // Takes the place for `best` if it is free and cheaper, or the first one `onward` beyond water.
  void Settle(const Rect& box, Point onward, Anchor& anchor, const Rect& vacancy,
              Choice& best) const {
    int cost = anchor.cost + anchor.jitter + Manhattan(box.center(), middle_);
    const int shore = MayBeOnShore(box) ? kWorthOfShore : 0;
    if (cost - shore >= best.cost) return;
    Rect place = box;
    if (IsBarred(box)) {
      cost += kCostOfBridge - shore;
      if (cost >= best.cost) return;
      const Rect within = Intersection(vacancy, box.Grown(kLongestBridge));
      place = land_.SlidClear(Moved(box, onward), onward, within);
    } else if (shore > 0 && land_.barred.Any(box.Grown(kShoreDepth / 2))) {
      cost -= shore;
    }
    if (cost < best.cost && !place.empty()) best = {place, cost, &anchor};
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
    const int breadth = StreetBreadth(turned ? built.width : built.height, draft_);
    const int spare = ground.height - breadth;
    if (spare < 0 || !meter_.Spend(ground.width)) return {};
    const int house = std::min(draft_.spec->room_size.max + gap_, spare / 2);
    const int y = line ? *line : ground.y + random_.Between(house, spare - house);
    const int shortest = std::max(lengths.min, 2 * breadth);
    Rect best;
    for (const Rect& each : vacancies_.rects()) {
      const Rect vacancy = TransposedIf(turned, each);
      if (y < vacancy.y || y + breadth > vacancy.bottom() || vacancy.width <= best.width) continue;
      const Rect run = LongestUnbarred({vacancy.x, y, vacancy.width, breadth}, shortest, turned);
      if (run.width > best.width) best = run;
    }
    const int length = std::min(best.width, lengths.max);
    if (length < shortest) return {};
    // What is cut off is the end that is farther from the last street.
    const Point near = TransposedIf(turned, street_.empty() ? middle_ : street_.center());
    best.x = std::clamp(near.x - length / 2, best.x, best.right() - length);
    best.width = length;
    return TransposedIf(turned, best);
  }

  // Of a strip that is seen from west to east. It skips stretches of less than `shortest`.
  Rect LongestUnbarred(const Rect& strip, int shortest, bool turned) const {
    const auto seen = [&](const auto& it) { return TransposedIf(turned, it); };
    if (!MayBeBarred(seen(strip))) return strip;
    Rect best;
    for (Rect run = {strip.x, strip.y, 0, strip.height};;) {
      const Rect start = {run.right(), strip.y, std::max(shortest, best.width + 1), strip.height};
      run = seen(land_.SlidClear(seen(start), seen(Point{1, 0}), seen(strip)));
      if (run.empty()) return best;
      run.width = strip.right() - run.x;
      const Rect water = seen(land_.BarredIn(seen(run)));
      if (!water.empty()) run.width = water.x - run.x;
      best = run;
    }
  }

  const Rect ground_;
  const ClusterDraft& draft_;
  const int gap_;
  const Land& land_;
  Random& random_;
  WorkMeter& meter_;
  const Rect water_;    // The hull of the barred tiles on the ground and by it.
  const Point middle_;  // What the rooms gather round.
  const bool by_water_;
  std::vector<Anchor> anchors_;
  Vacancies vacancies_;   // Between the anchors, whether barred or not.
  bool started_ = false;  // Whether any room has been placed, besides those on the corners.
  Rect street_;           // The last.
};

}  // namespace

Boxes Accrete(absl::Span<UnplacedRoom> rooms, int size_percent, const Rect& ground,
              const ClusterDraft& draft, const Land& land, Random& random, WorkMeter& meter) {
  Accretion accretion(rooms, ground, draft, land, random, meter);
  Boxes boxes(rooms.size());
  for (int i = 0; i < Count(rooms) && !meter.cancelled(); ++i) {
    boxes[i] = accretion.Place(rooms[i], size_percent);
  }
  return boxes;
}

}  // namespace undercroft
