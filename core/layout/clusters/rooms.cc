#include "core/layout/clusters/rooms.h"

#include <algorithm>
#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "core/base/polyline.h"
#include "core/layout/clusters/relaxation.h"

namespace undercroft {
namespace {

constexpr int kBlockRooms =
    20;                     // A larger cluster is settled in blocks, so that cost stays linear.
constexpr int kThrows = 2;  // Places tried for a room, besides one for each room before it.
constexpr int kRounds = 4;
constexpr int kScatters = 4;  // Tries at a block before rooms are left out.

using Boxes = absl::InlinedVector<Rect, kBlockRooms>;

// A room with the spot that it should stand near, if it is a hall.
struct Guest {
  ClusterRoom room;
  Point spot;
};

class Settler {
 public:
  Settler(ClusterDraft& draft, Random& random)
      : draft_(draft), gap_(draft.spacing), random_(random) {}

  // Adds the guests that find a place on `ground` to the draft.
  void Settle(absl::Span<Guest> guests, const Rect& ground) {
    if (guests.size() > kBlockRooms && Halve(guests, ground)) return;
    Boxes scattered;
    Boxes boxes;
    int fewest_lost = kEndless;
    for (int scatter = 0; scatter < kScatters && fewest_lost > 0; ++scatter) {
      Squeeze(guests, ground, 96 - 5 * scatter);
      const Boxes thrown = Scatter(guests, ground);
      Boxes relaxed = thrown;
      const int lost = Relax(guests, ground, relaxed);
      if (lost < fewest_lost) {
        fewest_lost = lost;
        scattered = thrown;
        boxes = relaxed;
      }
    }
    FillGaps(guests, ground, boxes);
    for (int i = 0; i < Count(guests); ++i) {
      if (boxes[i].empty()) continue;
      draft_.rooms.push_back(guests[i].room);
      draft_.rooms.back().box = boxes[i];
      draft_.scattered.push_back(scattered[i]);
    }
  }

 private:
  int Padded(const Rect& rect) const { return (rect.width + gap_) * (rect.height + gap_); }

  // Settles each half of the guests on its share of the ground, unless one would not fit there.
  bool Halve(absl::Span<Guest> guests, const Rect& ground) {
    const bool level = ground.width >= ground.height;
    const auto start = kAxes[level ? 0 : 1].start;
    const auto size = kAxes[level ? 0 : 1].size;
    std::ranges::stable_sort(guests, {}, [&](const Guest& guest) {
      const int along = level ? guest.spot.x : guest.spot.y;
      return !guest.room.hall ? 0 : along < ground.*start + ground.*size / 2 ? -1 : 1;
    });
    const int first = Count(guests) * random_.Between(40, 60) / 100;
    int64_t area = 0;
    int64_t first_area = 0;
    int least = 0;
    for (int i = 0; i < Count(guests); ++i) {
      area += Padded(guests[i].room.box);
      if (i < first) first_area = area;
      least = std::max(least, guests[i].room.least);
    }
    if (ground.*size < 2 * least + gap_) return false;
    Rect low = ground;
    low.*size = std::clamp(static_cast<int>((ground.*size + gap_) * first_area / area) - gap_,
                           least, ground.*size - gap_ - least);
    Rect high = ground;
    high.*start += low.*size + gap_;
    high.*size -= low.*size + gap_;
    Settle(guests.first(first), low);
    Settle(guests.subspan(first), high);
    return true;
  }

  // Shrinks the rooms evenly until they cover at most `percent` of the ground, and sorts them so
  // that those that are hardest to place come first.
  void Squeeze(absl::Span<Guest> guests, const Rect& ground, int percent) const {
    int64_t excess = -int64_t{Padded(ground)} * percent / 100;
    for (Guest& guest : guests) {
      Rect& box = guest.room.box;
      box = {0, 0, std::min(box.width, ground.width), std::min(box.height, ground.height)};
      excess += Padded(box);
    }
    for (int64_t before = 0; excess > 0 && excess != before;) {
      before = excess;
      for (Guest& guest : guests) {
        Rect& box = guest.room.box;
        int& side = box.width >= box.height ? box.width : box.height;
        if (excess <= 0 || side <= guest.room.least) continue;
        excess -= Padded(box);
        --side;
        excess += Padded(box);
      }
    }
    std::ranges::stable_sort(guests, {}, [](const Guest& guest) {
      return std::pair(!guest.room.hall, -guest.room.box.area());
    });
  }

  // A loose cluster shuns the corners of its ground, and so comes out round.
  int CornerCost(const Rect& box) const {
    if (draft_.spec->packing == Packing::kTight) return 0;
    const Rect& ground = draft_.ground;
    const int across = std::min(box.x - ground.x, ground.right() - box.right());
    const int down = std::min(box.y - ground.y, ground.bottom() - box.bottom());
    const int depth = std::max(0, std::min(ground.width, ground.height) / 4 - across - down);
    return depth * depth;
  }

  Boxes Scatter(absl::Span<const Guest> guests, const Rect& ground) {
    Boxes boxes;
    for (const Guest& guest : guests) {
      Rect box = guest.room.box;
      Rect best;
      int least_crowding = kEndless;
      for (int i = 0; i < Count(boxes) + kThrows && least_crowding > 0; ++i) {
        // Throws may land over the edge, so that some rooms stand right at it.
        box.x = ground.x + random_.Between(-gap_, ground.width - box.width + gap_);
        box.y = ground.y + random_.Between(-gap_, ground.height - box.height + gap_);
        if (guest.room.hall && i == 0) {
          box.x = guest.spot.x - box.width / 2;
          box.y = guest.spot.y - box.height / 2;
        }
        box = MovedInside(box, ground);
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
  int Relax(absl::Span<const Guest> guests, const Rect& ground, Boxes& boxes) {
    pairs_.clear();
    for (int b = 1; b < Count(boxes); ++b) {
      for (int a = 0; a < b; ++a) pairs_.push_back({a, b, gap_});
    }
    PushApart(absl::MakeSpan(boxes), pairs_, ground, kRounds);
    Boxes jammed = boxes;
    if (CutAllApart(guests, boxes) == 0) return 0;

    // At their smallest the rooms can slip past each other, and they grow back afterwards.
    for (int i = 0; i < Count(jammed); ++i) {
      const int least = guests[i].room.least;
      jammed[i] = MovedInside(Brush(jammed[i].center(), least), ground);
    }
    boxes = jammed;
    PushApart(absl::MakeSpan(boxes), pairs_, ground, 3 * kRounds);
    return CutAllApart(guests, boxes);
  }

  int CutAllApart(absl::Span<const Guest> guests, Boxes& boxes) const {
    int lost = 0;
    for (const auto& [a, b, gap] : pairs_) {
      if (Gap(boxes[a], boxes[b]) >= gap || boxes[a].empty() || boxes[b].empty()) continue;
      if (CutApart(boxes[a], guests[a].room.least, boxes[b], guests[b].room.least, gap)) continue;
      boxes[b] = {};
      lost += guests[b].room.hall ? kBlockRooms : 1;
    }
    return lost;
  }

  // Tight rooms grow until they meet. Loose ones take back what was cut from them, and huddle.
  void FillGaps(absl::Span<const Guest> guests, const Rect& ground, Boxes& boxes) const {
    const bool tight = draft_.spec->packing == Packing::kTight;
    for (const int most : {1, kEndless}) {
      for (int i = 0; i < Count(boxes); ++i) {
        if (boxes[i].empty()) continue;
        const Rect& rolled = guests[i].room.box;
        const int longest =
            std::max({rolled.width, rolled.height, tight ? draft_.spec->room_size.max : 0});
        for (const Axis axis : kAxes) {
          const Leeway leeway = LeewayOf(boxes, i, axis, ground, gap_);
          int& start = boxes[i].*axis.start;
          int& size = boxes[i].*axis.size;
          const int before = std::clamp(longest - size, 0, std::min(most, leeway.before));
          const int after = std::clamp(longest - size - before, 0, std::min(most, leeway.after));
          start -= before;
          size += before + after;
          if (tight) continue;
          const int inward = ground.*axis.start + (ground.*axis.size - size) / 2 - start;
          start += std::clamp(inward, before - leeway.before, leeway.after - after);
        }
      }
    }
  }

  ClusterDraft& draft_;
  const int gap_;
  Random& random_;
  std::vector<Clearance> pairs_;
};

// The point of `ground` that is nearest to `to`.
Point Nearest(const Rect& ground, Point to) {
  const Rect moved = MovedInside({to.x, to.y, 1, 1}, ground);
  return {moved.x, moved.y};
}

// Where the path should be at `step`, on its way from the cluster before to the one after.
Point SpotOf(const std::vector<ClusterDraft>& drafts, int cluster, int step) {
  const ClusterDraft& draft = drafts[cluster];
  const auto facing = [&](int other) {
    return Nearest(draft.ground, drafts[other].ground.center());
  };
  const Point twice_center = draft.ground.center() * 2;
  const bool last = cluster + 1 == Count(drafts);
  Point out = last ? Point{draft.ground.x, draft.ground.y} : facing(cluster + 1);
  const Point in = cluster > 0 ? facing(cluster - 1) : twice_center - out;
  if (last) out = twice_center - in;
  if (step < 0) return out;
  // The last stretch ends in a room beside its hall, so that hall stands at the far end.
  const int done = 2 * (step - draft.first_step) + (last ? 3 : 1);
  // On a long ground the path has no time to reach the far end.
  const int stride = SquareRoot(draft.PaddedArea() / Count(draft.rooms));
  const int way = std::max(1, Manhattan(in, out));
  const int paced = draft.first_step > 0 ? std::min(way, draft.steps * stride) : way;
  const auto part = [&](int whole) {
    return static_cast<int>(int64_t{whole} * done * paced / (int64_t{2} * draft.steps * way));
  };
  return in + Point{part(out.x - in.x), part(out.y - in.y)};
}

}  // namespace

void SettleRooms(std::vector<ClusterDraft>& drafts, Random& random) {
  std::vector<Guest> guests;
  for (int i = 0; i < Count(drafts); ++i) {
    ClusterDraft& draft = drafts[i];
    guests.clear();
    for (const ClusterRoom& room : draft.rooms) {
      guests.push_back({room, room.hall ? SpotOf(drafts, i, room.step) : Point{}});
    }
    draft.rooms.clear();
    draft.scattered.reserve(guests.size());
    Settler(draft, random).Settle(absl::MakeSpan(guests), draft.ground);
  }
}

}  // namespace undercroft
