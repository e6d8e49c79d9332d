#include "core/layout/clusters/block.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <tuple>
#include <utility>
#include <vector>

#include "core/layout/clusters/accretion.h"
#include "core/layout/clusters/line_up.h"
#include "core/layout/clusters/relaxation.h"

namespace undercroft {
namespace {

// Each of these buys a denser block with time.
constexpr int kScatters = 4;  // Tries at a block before rooms are left out.
constexpr int kThrows = 2;    // Places tried for a room, besides one for each room before it.
constexpr int kRounds = 4;    // Of relaxation.
constexpr int kRoundsWhenJammed = 12;

// The most of the ground that rooms may cover at the first try, and how much less at each later
// one. Smaller rooms are better than lost ones.
constexpr int kCoverPercent = 96;
constexpr int kLessCoverPerTry = 5;
constexpr int kCostOfLostHall = kBlockRooms;  // In rooms. The layout fails without it.
// Rooms that are built up start at this percent of the way from their least size to their rolled
// one, try by try. They grow afterwards, and at their full size one would nearly always be left
// out.
constexpr int kBuiltUpSizes[] = {60, 25, 0};
// A loose cluster's corners are cut off at this percent of its shorter side, so it comes out round.
constexpr int kCornerPercent = 25;

class Block {
 public:
  Block(absl::Span<UnplacedRoom> rooms, const Rect& ground, const Land& land, ClusterDraft& draft,
        Random& random, WorkMeter& meter)
      : rooms_(rooms),
        ground_(ground),
        land_(land),
        draft_(draft),
        gap_(draft.spacing),
        random_(random),
        meter_(meter) {
    pairs_.reserve(rooms.size() * (rooms.size() - 1) / 2);
    for (int b = 1; b < Count(rooms) && meter.Spend(b); ++b) {
      for (int a = 0; a < b; ++a) pairs_.push_back({a, b, gap_});
    }
  }

  void Run(bool crowded) {
    const auto planned = [](const UnplacedRoom& room) { return room.plot != PlotUse::kOrdinary; };
    const bool built_up = std::ranges::any_of(rooms_, planned) || land_.barred.Any(ground_);
    Boxes scattered;
    Boxes boxes = built_up ? BuildUp() : ScatterAndRelax(crowded, scattered);
    if (meter_.cancelled()) return;
    if (built_up) scattered = boxes;
    FillGaps(!built_up && !draft_.tight(), boxes);
    if (!land_.beds.empty()) SlideToShores(boxes);
    CloseUpForDoors(draft_, ground_, land_.barred, random_, boxes);
    for (int i = 0; i < Count(rooms_); ++i) {
      if (boxes[i].empty()) continue;
      draft_.rooms.push_back(rooms_[i]);
      draft_.rooms.back().box = boxes[i];
      draft_.scattered.push_back(scattered[i]);
    }
  }

 private:
  // Each try starts the rooms smaller, until none is left out.
  Boxes BuildUp() {
    std::ranges::stable_sort(rooms_, {}, [](const UnplacedRoom& room) {
      return std::tuple(!room.hall, room.plot != PlotUse::kYard, room.plot != PlotUse::kStreet,
                        -room.box.area());
    });
    const std::vector<UnplacedRoom> rolled(rooms_.begin(), rooms_.end());
    Boxes best;
    int fewest_lost = kEndless;
    for (const int size_percent : kBuiltUpSizes) {
      if (fewest_lost == 0) break;
      std::vector<UnplacedRoom> rooms = rolled;
      const Boxes boxes =
          Accrete(absl::MakeSpan(rooms), size_percent, ground_, draft_, land_, random_, meter_);
      if (CostOfLosses(boxes) >= fewest_lost) continue;
      fewest_lost = CostOfLosses(boxes);
      best = boxes;
      std::ranges::copy(rooms, rooms_.begin());
    }
    return best;
  }

  // Leaves in `scattered` the boxes as they were thrown.
  Boxes ScatterAndRelax(bool crowded, Boxes& scattered) {
    Boxes boxes;
    int fewest_lost = kEndless;
    // Doors all round need rooms that line up.
    const int scatters = draft_.needs->only_doors() ? 0 : kScatters;
    for (int scatter = 0; scatter < scatters && fewest_lost > 0; ++scatter) {
      Squeeze(kCoverPercent - kLessCoverPerTry * scatter);
      const Boxes thrown = Scatter();
      if (meter_.cancelled()) return boxes;
      Boxes relaxed = thrown;
      const int lost = Relax(relaxed);
      if (lost < fewest_lost) {
        fewest_lost = lost;
        scattered = thrown;
        boxes = relaxed;
      }
    }
    if (fewest_lost > 0 && (crowded || scatters == 0)) {
      Squeeze(kCoverPercent);
      const Boxes rows = PutInRows(rooms_, ground_, gap_, meter_);
      if (CostOfLosses(rows) < fewest_lost) scattered = boxes = rows;
    }
    return boxes;
  }

  // Shrinks the rooms evenly until they cover at most `percent` of the ground, and sorts them so
  // that those that are hardest to place come first.
  void Squeeze(int percent) const {
    int64_t excess = -int64_t{AreaWithGap(ground_, gap_)} * percent / 100;
    for (UnplacedRoom& room : rooms_) {
      Rect& box = room.box;
      box = {0, 0, std::min(box.width, ground_.width), std::min(box.height, ground_.height)};
      excess += AreaWithGap(box, gap_);
    }
    for (int64_t before = 0; excess > 0 && excess != before;) {
      before = excess;
      for (UnplacedRoom& room : rooms_) {
        Rect& box = room.box;
        const bool wide = box.width > room.least.width &&
                          (box.width >= box.height || box.height <= room.least.height);
        int& side = wide ? box.width : box.height;
        if (excess <= 0 || (!wide && side <= room.least.height)) continue;
        excess -= AreaWithGap(box, gap_);
        --side;
        excess += AreaWithGap(box, gap_);
      }
    }
    std::ranges::stable_sort(rooms_, {}, [](const UnplacedRoom& room) {
      return std::pair(!room.hall, -room.box.area());
    });
  }

  int CornerCost(const Rect& box) const {
    if (draft_.tight()) return 0;
    const Rect& ground = draft_.ground;
    const int across = std::min(box.x - ground.x, ground.right() - box.right());
    const int down = std::min(box.y - ground.y, ground.bottom() - box.bottom());
    const int corner = std::min(ground.width, ground.height) * kCornerPercent / 100;
    const int depth = std::max(0, corner - across - down);
    return depth * depth;
  }

  // Puts each room at the least crowded of a few random places.
  Boxes Scatter() {
    Boxes boxes;
    for (const UnplacedRoom& room : rooms_) {
      Rect box = room.box;
      Rect best;
      int least_crowding = kEndless;
      for (int i = 0; i < Count(boxes) + kThrows && least_crowding > 0; ++i) {
        if (!meter_.Spend(Count(boxes))) return boxes;
        // Throws may land over the edge, so that some rooms stand right at it.
        box.x = ground_.x + random_.Between(-gap_, ground_.width - box.width + gap_);
        box.y = ground_.y + random_.Between(-gap_, ground_.height - box.height + gap_);
        if (room.hall && i == 0) {
          box.x = room.target.x - box.width / 2;
          box.y = room.target.y - box.height / 2;
        }
        box = MovedInside(box, ground_);
        int crowding = CornerCost(box);
        for (const Rect& other : boxes) {
          const Point overlap = Overlap(box, other, gap_);
          crowding += std::max(0, overlap.x) * std::max(0, overlap.y);
        }
        if (crowding < least_crowding) {
          least_crowding = crowding;
          best = box;
        }
      }
      boxes.push_back(best);
    }
    return boxes;
  }

  // Returns how many rooms were lost. Their boxes are left empty.
  int Relax(Boxes& boxes) {
    PushApart(absl::MakeSpan(boxes), pairs_, ground_, kRounds, meter_);
    Boxes jammed = boxes;
    if (CutAllApart(boxes) == 0) return 0;

    // At their smallest the rooms can slip past each other, and they grow back afterwards.
    for (int i = 0; i < Count(jammed); ++i) {
      const auto [width, height] = rooms_[i].least;
      const Point center = jammed[i].center();
      jammed[i] = MovedInside(
          {center.x - (width - 1) / 2, center.y - (height - 1) / 2, width, height}, ground_);
    }
    boxes = jammed;
    PushApart(absl::MakeSpan(boxes), pairs_, ground_, kRoundsWhenJammed, meter_);
    return CutAllApart(boxes);
  }

  int CutAllApart(Boxes& boxes) const {
    int lost = 0;
    if (!meter_.Spend(Count(pairs_))) return lost;
    for (const auto& [a, b, gap] : pairs_) {
      if (Gap(boxes[a], boxes[b]) >= gap || boxes[a].empty() || boxes[b].empty()) continue;
      if (CutApart(boxes[a], rooms_[a].least, boxes[b], rooms_[b].least, gap)) continue;
      boxes[b] = {};
      lost += rooms_[b].hall ? kCostOfLostHall : 1;
    }
    return lost;
  }

  int CostOfLosses(const Boxes& boxes) const {
    int lost = 0;
    for (int i = 0; i < Count(boxes); ++i) {
      if (boxes[i].empty()) lost += rooms_[i].hall ? kCostOfLostHall : 1;
    }
    return lost;
  }

  // Tight rooms grow until they meet, and loose ones take back what was cut from them.
  void FillGaps(bool huddle, Boxes& boxes) const {
    const bool tight = draft_.tight();
    // A tile each first, so that the first rooms do not take all the space.
    for (const int most : {1, kEndless}) {
      for (int i = 0; i < Count(boxes); ++i) {
        if (boxes[i].empty() || rooms_[i].plot != PlotUse::kOrdinary) continue;
        if (!meter_.Spend(Count(boxes))) return;
        const Rect& rolled = rooms_[i].box;
        const int wished =
            std::max({rolled.width, rolled.height, tight ? draft_.spec->room_size.max : 0});
        for (const Axis axis : kAxes) {
          int& start = boxes[i].*axis.start;
          int& size = boxes[i].*axis.size;
          const int longest =
              std::min(wished, std::max(draft_.needs->largest.*axis.side, rolled.*axis.size));
          if (size >= longest && !huddle) continue;
          const Rect within =
              huddle ? ground_
                     : Intersection(ground_, boxes[i].Grown(std::min(most, longest - size)));
          const FreeEnds free = FreeEndsOf(boxes, i, axis, within, gap_, land_.barred);
          const int before = std::clamp(longest - size, 0, std::min(most, free.before));
          const int after = std::clamp(longest - size - before, 0, std::min(most, free.after));
          start -= before;
          size += before + after;
          if (!huddle) continue;
          const int inward = ground_.*axis.start + (ground_.*axis.size - size) / 2 - start;
          start += std::clamp(inward, before - free.before, free.after - after);
        }
      }
    }
  }

  // A room that stands near water goes right up to its bank, so that it looks out over it.
  void SlideToShores(Boxes& boxes) const {
    for (int i = 0; i < Count(boxes); ++i) {
      Rect& box = boxes[i];
      if (box.empty() || rooms_[i].plot != PlotUse::kOrdinary) continue;
      if (!land_.barred.Any(box.Grown(kShoreDepth))) continue;
      for (const Axis axis : kAxes) {
        if (land_.barred.Any(box.Grown(1))) break;
        const FreeEnds free = FreeEndsOf(boxes, i, axis, ground_, gap_, land_.barred);
        for (const int move : {-free.before, free.after}) {
          Rect moved = box;
          moved.*axis.start += move;
          if (std::abs(move) > kShoreDepth || !land_.barred.Any(moved.Grown(1))) continue;
          box = moved;
          break;
        }
      }
    }
  }

  const absl::Span<UnplacedRoom> rooms_;
  const Rect ground_;
  const Land& land_;
  ClusterDraft& draft_;
  const int gap_;
  Random& random_;
  WorkMeter& meter_;
  std::vector<Clearance> pairs_;
};

}  // namespace

void ScatterBlock(absl::Span<UnplacedRoom> rooms, const Rect& ground, bool crowded,
                  const Land& land, ClusterDraft& draft, Random& random, WorkMeter& meter) {
  Block(rooms, ground, land, draft, random, meter).Run(crowded);
}

}  // namespace undercroft
