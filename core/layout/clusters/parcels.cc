#include "core/layout/clusters/parcels.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "core/base/id.h"
#include "core/base/walk.h"
#include "core/layout/axes.h"
#include "core/layout/clusters/relaxation.h"

namespace undercroft {
namespace {

// A gateway is free ground across a gutter: this far into each parcel, and as wide.
constexpr int kGatewaySide = 5;
constexpr int kGatewayJitter = 8;   // Tiles. Varies the choice between gateways about as good.
constexpr int kCutsPerParcel = 60;  // That may be tried, since a fresh start is cheaper than more.
// Clusters by which a cut may stray from halving their number, in the order tried.
constexpr int kImbalances[] = {0, 1, -1};
// Clusters spread over at most this many times their area, or their roads would be very long.
constexpr int kMostSpread = 3;
constexpr int kSpreadFromEntryPercent = 115;  // Where there is no outline to fill.
// Of a parcel's free ground, the least in its largest piece. The rest is slivers that no room fits.
constexpr int kOnePiecePercent = 85;
// Of its ground, what the far side of a cut may lose to a set entry, in the order tried.
constexpr int kLossPercents[] = {10, 25, 50};
constexpr int kSampleStep = 3;  // Tiles.
constexpr int kMostSamples = 1000;

using Gateway = std::optional<Point>;  // Unset at the two ends of the chain.

// Halves the land again and again, always between the places where the chain comes in and goes out.
class Parceller {
 public:
  Parceller(const Land& land, const std::vector<CellNeed>& needs, int gutter, Random& random,
            WorkMeter& meter, int entered)
      : land_(land),
        entered_(land.entry.empty() ? -1 : entered),
        seat_(land.entry.empty() ? Rect() : MovedInside(land.entry, land.frame)),
        needs_(needs),
        gutter_(gutter),
        random_(random),
        meter_(meter),
        parcels_(needs.size()) {
    area_before_.push_back(0);
    for (const CellNeed& need : needs) area_before_.push_back(area_before_.back() + need.area);
  }

  std::optional<std::vector<Rect>> Run() {
    const Rect window = Window();
    const Gateway in = entered_ == 0 ? Gateway(seat_.center()) : Gateway();
    // In a narrow outline, a parcel in several pieces may still be better than none.
    for (const int percent : {kOnePiecePercent, 0}) {
      one_piece_percent_ = percent;
      for (const int loss : kLossPercents) {
        most_loss_percent_ = loss;
        cuts_left_ = kCutsPerParcel * Count(needs_);
        if (Share(window, 0, Count(needs_), in, {})) return std::move(parcels_);
        if (entered_ < 0) break;
      }
    }
    return std::nullopt;
  }

 private:
  // The whole frame, or a part of one that is far too large.
  Rect Window() {
    const Rect frame = Trimmed(land_.frame);
    if (entered_ >= 0 && land_.outside.empty()) return WindowFromSeat();
    const int64_t enough = kMostSpread * area_before_.back();
    if (land_.FreeIn(frame) <= enough) return frame;
    const int column = land_.LinesHolding(frame, true, random_.Between(1, 99), 100);
    Rect window = Trimmed({frame.x + column - 1, frame.y, 1, frame.height});
    window.height = 1;
    if (entered_ >= 0) window = seat_;
    while (land_.FreeIn(window) < enough) window = Intersection(window.Grown(kGatewaySide), frame);
    return window;
  }

  // Of the frame's proportions, from the entry towards the frame's middle.
  Rect WindowFromSeat() const {
    const Rect& frame = land_.frame;
    const int64_t area = area_before_.back() * kSpreadFromEntryPercent / 100;
    Rect window = seat_;
    window.width =
        std::clamp(SquareRoot(area * frame.width / frame.height), seat_.width, frame.width);
    window.height =
        static_cast<int>(std::clamp<int64_t>(area / window.width, seat_.height, frame.height));
    if (seat_.center().x > frame.center().x) window.x = seat_.right() - window.width;
    if (seat_.center().y > frame.center().y) window.y = seat_.bottom() - window.height;
    return MovedInside(window, frame);
  }

  Rect Trimmed(Rect rect) const {
    for (const bool turned : {false, true}) {
      rect = TransposedIf(turned, rect);
      const auto barren = [&](int y) {
        return land_.FreeIn(TransposedIf(turned, {rect.x, y, rect.width, 1})) == 0;
      };
      for (; rect.height > 0 && barren(rect.y); ++rect.y) --rect.height;
      while (rect.height > 0 && barren(rect.bottom() - 1)) --rect.height;
      rect = TransposedIf(turned, rect);
    }
    return rect;
  }

  // Whether most of its free ground hangs together, as the rooms on it must. It looks at a sample.
  bool IsInOnePiece(const Rect& rect) const {
    if (one_piece_percent_ == 0 || !land_.barred.Any(rect)) return true;
    const int step = std::max(kSampleStep, SquareRoot(rect.area() / kMostSamples));
    const Rect grid = {0, 0, (rect.width + step - 1) / step, (rect.height + step - 1) / step};
    if (!meter_.Spend(grid.area())) return false;
    Walk<int> walk(grid.area());
    const auto reach = [&](Point at) {
      return grid.Contains(at) && !land_.barred.Has(Point{rect.x, rect.y} + at * step) &&
             walk.Reach(at.y * grid.width + at.x);
    };
    int largest = 0;
    for (int i = 0; i < grid.area(); ++i) {
      const int before = Count(walk.reached());
      if (!reach({i % grid.width, i / grid.width})) continue;
      walk.Run([&](int node) {
        for (const Side side : kSides)
          reach(Point{node % grid.width, node / grid.width} + Outward(side));
      });
      largest = std::max(largest, Count(walk.reached()) - before);
    }
    return 100 * largest >= one_piece_percent_ * Count(walk.reached());
  }

  // Gives `rect` to the clusters from `first` to before `end`.
  bool Share(Rect rect, int first, int end, Gateway in, Gateway out) {
    rect = Trimmed(rect);
    if (rect.empty() || !IsInOnePiece(rect)) return false;
    if (end - first == 1) {
      parcels_[first] = rect;
      return std::min(rect.width, rect.height) + gutter_ >= needs_[first].least;
    }
    const bool tall = rect.height * random_.Between(80, 125) > rect.width * 100;
    for (const bool turned : {tall, !tall}) {
      for (const int imbalance : kImbalances) {
        const int split = (first + end) / 2 + imbalance;
        if (split <= first || split >= end) continue;
        if (--cuts_left_ < 0 || !meter_.Spend(rect.width + rect.height)) return false;
        if (Cut(rect, turned, first, split, end, in, out)) return true;
      }
    }
    return false;
  }

  // Cuts from north to south, or from west to east if `turned`.
  bool Cut(const Rect& rect, bool turned, int first, int split, int end, Gateway in, Gateway out) {
    const Rect seen = TransposedIf(turned, rect);
    const auto x_of = [&](Point at) { return TransposedIf(turned, at).x; };
    const bool seated = entered_ >= first && entered_ < end;
    const bool onward =
        in || out ? (in ? x_of(*in) : seen.center().x) < (out ? x_of(*out) : seen.center().x)
        : seated  ? (x_of(seat_.center()) < seen.center().x) == (entered_ < split)
                  : random_.Chance(50);
    const int64_t whole = area_before_[end] - area_before_[first];
    const int64_t early = area_before_[split] - area_before_[first];
    const int64_t western = onward ? early : whole - early;
    int x = seen.x + land_.LinesHolding(rect, !turned, western, whole) - gutter_ / 2;
    if (seated) {
      // The cut moves past the entry, if the other side can spare the ground.
      const Rect seat = TransposedIf(turned, seat_);
      const bool in_west = onward == (entered_ < split);
      const int even = x;
      x = in_west ? std::max(x, seat.right() + 1) : std::min(x, seat.x - 1 - gutter_);
      const int had = in_west ? seen.right() - even : even + gutter_ - seen.x;
      if (100 * std::abs(x - even) > most_loss_percent_ * had) return false;
    }
    const Rect west = {seen.x, seen.y, x - seen.x, seen.height};
    const Rect east = {x + gutter_, seen.y, seen.right() - x - gutter_, seen.height};
    const auto serves = [&](bool is_west, Gateway gateway) {
      if (!gateway) return true;
      return is_west ? x_of(*gateway) + kGatewaySide / 2 < west.right()
                     : x_of(*gateway) - kGatewaySide / 2 >= east.x;
    };
    if (std::min(west.width, east.width) < kGatewaySide) return false;
    if (!serves(onward, in) || !serves(!onward, out)) return false;
    const Gateway between = GatewayIn({x, seen.y, gutter_, seen.height}, turned, in, out);
    return between &&
           Share(TransposedIf(turned, onward ? west : east), first, split, in, between) &&
           Share(TransposedIf(turned, onward ? east : west), split, end, between, out);
  }

  // Far from the other two, so that each half can be cut between its own.
  Gateway GatewayIn(const Rect& gutter, bool turned, Gateway in, Gateway out) {
    Gateway best;
    int farthest = -1;
    Rect way = {gutter.x - kGatewaySide, gutter.y, gutter.width + 2 * kGatewaySide, kGatewaySide};
    for (; way.bottom() <= gutter.bottom(); way.y += 2) {
      const Rect ground = TransposedIf(turned, way);
      if (land_.barred.Any(ground)) continue;
      const Point at = ground.center();
      int distance = random_.Below(kGatewayJitter);
      if (in || out) {
        distance +=
            std::min(in ? Manhattan(at, *in) : kEndless, out ? Manhattan(at, *out) : kEndless);
      } else {
        distance += std::abs(way.center().y - gutter.center().y);
      }
      if (distance > farthest) best = at;
      farthest = std::max(farthest, distance);
    }
    return best;
  }

  const Land& land_;
  const int entered_;  // Negative where the entry is not set.
  const Rect seat_;    // The entry's box, moved into the frame.
  const std::vector<CellNeed>& needs_;
  const int gutter_;
  Random& random_;
  WorkMeter& meter_;
  int cuts_left_ = 0;
  int one_piece_percent_ = 0;
  int most_loss_percent_ = 0;
  std::vector<int64_t> area_before_;  // Of the needs before each, and then of all.
  std::vector<Rect> parcels_;
};

}  // namespace

std::optional<std::vector<Rect>> CutParcels(const Land& land, const std::vector<CellNeed>& needs,
                                            int gutter, Random& random, WorkMeter& meter,
                                            int entered) {
  if (land.entry.width > land.frame.width || land.entry.height > land.frame.height)
    return std::nullopt;
  return Parceller(land, needs, gutter, random, meter, entered).Run();
}

}  // namespace undercroft
