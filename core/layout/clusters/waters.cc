#include "core/layout/clusters/waters.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "core/base/polyline.h"
#include "core/layout/axes.h"
#include "core/layout/clusters/enclosure.h"

namespace undercroft {
namespace {

constexpr int kLakeThrows = 40;
constexpr Bounds kLakeWidthPercent = {80, 130};  // Of its size.
constexpr int kCostOfMerging = 3;       // Tiles of shore, for each tile that two lakes would share.
constexpr int kReachLength = 20;        // Tiles of a river from one bend to the next.
constexpr int kMostSlant = 10;          // Tiles sideways in each reach, all the same way.
constexpr int kMostSway = 9;            // And to either side in turn.
constexpr int kShoreWastePercent = 90;  // More than it lost, as rooms do not fit a ragged edge.
constexpr int kInletWidth = 5;
constexpr int kInletsAcrossLake = 3;  // An inlet is at most this part of its lake's size.

void Reserve(Bed bed, Land& land) {
  for (const Rect& rect : bed.rects) land.barred.Set(rect.Grown(kBank));
  land.beds.push_back(std::move(bed));
}

// The shore that the clusters would have, less the harm to those that it floods.
int64_t WorthOfLake(const Rect& lake, const Landscape& landscape,
                    const std::vector<ClusterDraft>& drafts, const Land& land) {
  const bool bare = land.beds.empty() && land.outside.empty();
  const auto free_in = [&](const Rect& rect) {
    return bare && !rect.empty() ? rect.area() : land.FreeIn(rect);
  };
  int64_t worth = 0;
  for (const ClusterDraft& draft : drafts) {
    if (Gap(lake, draft.ground) >= kShoreDepth) continue;
    // A cluster's own wall or moat would run through it.
    if (RingsRound(draft.kind, landscape) > 0) {
      worth -= kCostOfMerging * Intersection(lake.Grown(kShoreDepth), draft.ground).area();
      continue;
    }
    const int64_t lost = free_in(Intersection(lake, draft.ground));
    worth += free_in(Intersection(lake.Grown(kShoreDepth), draft.ground)) - lost -
             lost * lost / draft.ground.area();
  }
  for (const Rect& other : land.kept) {
    const Rect shared = Intersection(lake.Grown(kShoreDepth), other);
    if (!shared.empty()) worth -= kCostOfMerging * shared.area();
  }
  return worth;
}

// Returns its middle.
Point ReserveLake(const WantedFeature& wanted, const Landscape& landscape,
                  const std::vector<ClusterDraft>& drafts, Land& land, Random& random) {
  const int width = std::max(1, wanted.across * random.Within(kLakeWidthPercent) / 100);
  const int height = 2 * wanted.across - width;
  Rect town = drafts[0].ground;
  for (const ClusterDraft& draft : drafts) town = Hull(town, draft.ground);
  Rect best;
  int64_t most_worth = INT64_MIN;
  // The middle first, which is where a ring has its hole.
  Point at = town.center();
  for (int i = 0; i < kLakeThrows; ++i) {
    const auto start = [](int middle, int size, int map) {
      return std::clamp(middle - size / 2, 1, std::max(1, map - 1 - size));
    };
    const Rect lake = {start(at.x, width, land.map.width), start(at.y, height, land.map.height),
                       width, height};
    const int64_t worth = WorthOfLake(lake, landscape, drafts, land);
    if (worth > most_worth) best = lake;
    most_worth = std::max(most_worth, worth);
    at.x = town.x + random.Below(town.width);
    at.y = town.y + random.Below(town.height);
  }
  Reserve(LakeBed(wanted.feature, best, random), land);
  land.kept.push_back(best.Grown(1));
  // Bridges keep to its bays, so that it stays one sheet of water.
  land.shut.push_back(best.Grown(-std::min(width, height) / 3));
  return best.center();
}

// It runs right across the map: through `lake` if there is one, and otherwise between two clusters
// that the path joins, so that the party has a bridge to cross.
void ReserveRiver(const WantedFeature& wanted, std::optional<Point> lake,
                  const std::vector<ClusterDraft>& drafts, Land& land, Random& random) {
  const int before = random.Below(std::max(1, Count(drafts) - 1));
  const Rect& a = drafts[before].ground;
  const Rect& b = drafts[std::min(before + 1, Count(drafts) - 1)].ground;
  // Negative on the axis that parts them.
  const Rect between = Intersection(a, b);
  const bool turned = between.height < between.width;
  const Point pin = TransposedIf(turned, lake.value_or(between.center()));
  const Rect map = TransposedIf(turned, land.map);

  const int slant = random.Between(-kMostSlant, kMostSlant);
  int swing = random.Chance(50) ? 1 : -1;
  std::vector<Point> course = {TransposedIf(turned, pin)};
  for (const int way : {-1, 1}) {
    std::ranges::reverse(course);
    for (Point at = pin; map.Contains(at); swing = -swing) {
      at = at + Point{way * slant + swing * random.Between(0, kMostSway), way * kReachLength};
      course.push_back(TransposedIf(turned, at));
    }
  }
  Reserve(RiverBed(wanted.feature, course, wanted.across, random), land);
}

// Grows a ground by a tile on each side in turn, until it has `wanted` free tiles or is hemmed in.
void Widen(ClusterDraft& own, int wanted, const std::vector<ClusterDraft>& drafts, const Land& land,
           WorkMeter& meter) {
  const auto may_have = [&](const Rect& ground) {
    return land.frame.Contains(ground) && std::ranges::all_of(drafts, [&](const auto& other) {
             return &other == &own ||
                    Gap(ground, other.ground) >= std::max(own.gutter, other.gutter);
           });
  };
  int free = land.FreeIn(own.ground);
  for (bool grew = true; grew && free < wanted && meter.Spend(Count(drafts));) {
    grew = false;
    for (const Side side : kSides) {
      const Rect wider = Hull(own.ground, Moved(own.ground, Outward(side)));
      if (!may_have(wider)) continue;
      const Point out = Outward(side);
      const Point across = {out.x * own.ground.width, out.y * own.ground.height};
      free += land.FreeIn(Intersection(wider, Moved(own.ground, across)));
      own.ground = wider;
      grew = true;
    }
  }
}

Point NearestIn(const Rect& rect, Point to) {
  return {std::clamp(to.x, rect.x, rect.right() - 1), std::clamp(to.y, rect.y, rect.bottom() - 1)};
}

void AddInletsTo(Bed& lake, int longest, const std::vector<ClusterDraft>& drafts,
                 WorkMeter& meter) {
  const Rect about = lake.Bounds().Grown(longest + kInletWidth + kBank);
  std::vector<Rect> boxes;
  for (const ClusterDraft& draft : drafts) {
    for (const ClusterRoom& room : draft.rooms) {
      if (room.plot != PlotUse::kGate && Gap(room.box, about) < 0) boxes.push_back(room.box);
    }
  }
  const std::vector<Rect> open_water = lake.rects;
  for (const Rect& box : boxes) {
    if (!meter.Spend(Count(open_water))) return;
    Point mouth;
    int nearest = kEndless;
    for (const Rect& rect : open_water) {
      const Point at = NearestIn(rect, box.center());
      const int distance = Manhattan(at, NearestIn(box, at));
      if (distance < nearest) mouth = at;
      nearest = std::min(nearest, distance);
    }
    const Point head = NearestIn(box.Grown(kBank + 1 + kInletWidth / 2), mouth);
    if (head == mouth || Manhattan(mouth, head) > longest) continue;
    Bed inlet;
    ForEachSegmentRect(mouth, head, kInletWidth,
                       [&](const Rect& rect) { inlet.rects.push_back(rect); });
    const auto is_flooded = [&](const Rect& other) { return inlet.Touches(other.Grown(kBank)); };
    if (std::ranges::any_of(boxes, is_flooded)) continue;
    lake.rects.insert(lake.rects.end(), inlet.rects.begin(), inlet.rects.end());
  }
}

}  // namespace

void AddInlets(const Landscape& landscape, const std::vector<ClusterDraft>& drafts, Land& land,
               WorkMeter& meter) {
  // The lakes' beds come first, in their order.
  auto bed = land.beds.begin();
  for (const WantedFeature& wanted : landscape.features) {
    if (wanted.form != FeatureForm::kLake || meter.cancelled()) continue;
    AddInletsTo(*bed++, wanted.across / kInletsAcrossLake, drafts, meter);
  }
}

void ReserveWaters(const Landscape& landscape, std::vector<ClusterDraft>& drafts, Land& land,
                   Random& random, WorkMeter& meter) {
  std::vector<int> had;
  had.reserve(drafts.size());
  for (const ClusterDraft& draft : drafts) had.push_back(land.FreeIn(draft.ground));
  std::optional<Point> lake;
  for (const WantedFeature& wanted : landscape.features) {
    if (wanted.form != FeatureForm::kLake || !meter.Spend(kLakeThrows * Count(drafts))) continue;
    lake = ReserveLake(wanted, landscape, drafts, land, random);
  }
  for (const WantedFeature& wanted : landscape.features) {
    if (wanted.form != FeatureForm::kRiver || !meter.Spend(land.map.width)) continue;
    ReserveRiver(wanted, std::exchange(lake, std::nullopt), drafts, land, random);
  }
  for (int i = 0; i < Count(drafts); ++i) {
    const int lost = had[i] - land.FreeIn(drafts[i].ground);
    if (lost > 0) Widen(drafts[i], had[i] + lost * kShoreWastePercent / 100, drafts, land, meter);
  }
}

}  // namespace undercroft
