#include "core/sites/cluster_rooms.h"

#include <algorithm>
#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "core/sites/relaxation.h"

namespace undercroft {
namespace {

constexpr int kBlockRooms =
    20;                     // A larger cluster is settled in blocks, so that cost stays linear.
constexpr int kThrows = 6;  // Places tried for each room; the least crowded is kept.
constexpr int kRounds = 6;
constexpr int kScatters = 6;  // Tries at a block before rooms are left out.

using Boxes = absl::InlinedVector<Rect, kBlockRooms>;

// A room with the spot that it should stand near, if it is a hall.
struct Guest {
  ClusterRoom room;
  Point spot;
};

// Cuts up to `tiles` off the end of a span that faces the other room. Returns what is still owed.
int CutSpan(int& start, int& size, int least, bool from_start, int tiles) {
  const int cut = std::min(tiles, size - least);
  size -= cut;
  if (from_start) start += cut;
  return tiles - cut;
}

// Cuts two boxes until they are `gap` apart. Returns false, changing nothing, if it cannot.
bool CutApart(Rect& a, int a_least, Rect& b, int b_least, int gap) {
  const Point overlap = Overlap(a, b, gap);
  if (std::min(overlap.x, overlap.y) <= 0) return true;
  const bool across = overlap.x <= a.width - a_least + b.width - b_least;
  const bool down = overlap.y <= a.height - a_least + b.height - b_least;
  if (!across && !down) return false;
  const bool level = across && (!down || overlap.x <= overlap.y);
  const auto start = level ? &Rect::x : &Rect::y;
  const auto size = level ? &Rect::width : &Rect::height;
  const bool a_first = 2 * a.*start + a.*size <= 2 * b.*start + b.*size;
  int owed = level ? overlap.x : overlap.y;
  owed = owed / 2 + CutSpan(b.*start, b.*size, b_least, a_first, owed - owed / 2);
  owed = CutSpan(a.*start, a.*size, a_least, !a_first, owed);
  CutSpan(b.*start, b.*size, b_least, a_first, owed);
  return true;
}

// Moves each side of boxes[i] out by up to `most` tiles, as far as the others allow.
void Spread(Boxes& boxes, int i, const Rect& ground, int gap, int longest, int most) {
  Rect& box = boxes[i];
  for (const Side side : kSides) {
    const Point out = Outward(side);
    const auto start = out.x != 0 ? &Rect::x : &Rect::y;
    const auto size = out.x != 0 ? &Rect::width : &Rect::height;
    const bool onward = out.x + out.y > 0;
    int room =
        onward ? ground.*start + ground.*size - box.*start - box.*size : box.*start - ground.*start;
    room = std::min({room, most, longest - box.*size});
    for (int j = 0; j < Count(boxes) && room > 0; ++j) {
      const Rect& other = boxes[j];
      const Point overlap = Overlap(box, other, gap);
      const bool in_line = (out.x != 0 ? overlap.y : overlap.x) > 0;
      if (j != i && !other.empty() && in_line && (other.*start > box.*start) == onward) {
        room = std::min(room, -(out.x != 0 ? overlap.x : overlap.y));
      }
    }
    if (room <= 0) continue;
    box.*size += room;
    if (!onward) box.*start -= room;
  }
}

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
      Squeeze(guests, ground, 98 - 3 * scatter);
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
    const auto start = level ? &Rect::x : &Rect::y;
    const auto size = level ? &Rect::width : &Rect::height;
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
      for (int i = 0; i < kThrows + Count(boxes) && least_crowding > 0; ++i) {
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
    int lost = 0;
    for (const auto& [a, b, gap] : pairs_) {
      if (boxes[a].empty() || boxes[b].empty()) continue;
      if (CutApart(boxes[a], guests[a].room.least, boxes[b], guests[b].room.least, gap)) continue;
      boxes[b] = {};
      lost += guests[b].room.hall ? kBlockRooms : 1;
    }
    return lost;
  }

  // Loose rooms take back what was cut from them. Tight ones grow until they meet.
  void FillGaps(absl::Span<const Guest> guests, const Rect& ground, Boxes& boxes) const {
    const bool tight = draft_.spec->packing == Packing::kTight;
    for (const int most : {1, kEndless}) {
      for (int i = 0; i < Count(boxes); ++i) {
        const Rect& rolled = guests[i].room.box;
        const int longest =
            std::max({rolled.width, rolled.height, tight ? draft_.spec->room_size.max : 0});
        if (!boxes[i].empty()) Spread(boxes, i, ground, gap_, longest, most);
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
  const Point along = (out - in) * done;
  return in + Point{along.x / (2 * draft.steps), along.y / (2 * draft.steps)};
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
