#include "core/layout/drawn/slide.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "core/layout/axes.h"
#include "core/layout/drawn/pin.h"
#include "core/layout/drawn/springs.h"
#include "core/layout/room_edges.h"

namespace undercroft {
namespace {

constexpr int kMostPull = 25 * kTileCost;
constexpr int kDoorPull = 10 * kTileCost;
constexpr int kPairsPerStep = 16;  // Of the WorkMeter.

// Written for x. With `swap`, x and y change places.
class Slider {
 public:
  Slider(const Brief& brief, bool swap, Drawing& drawing)
      : brief_(brief), swap_(swap), drawing_(drawing), pieces_at_(brief.links.size()) {}

  void Run(WorkMeter& meter) {
    for (const Stand& stand : drawing_.rooms) pieces_.push_back({TransposedIf(swap_, stand.box)});
    for (int link = 0; link < Count(brief_.links); ++link) AddLink(link);
    std::vector<int> places;
    Rect hull = pieces_[0].rect;
    for (const Piece& piece : pieces_) {
      places.push_back(piece.rect.x);
      hull = Hull(hull, piece.rect);
    }
    const int left = Count(places);
    const int right = left + 1;
    places.insert(places.end(), {hull.x, hull.right()});
    if (!KeepApart(left, right, meter)) return;
    springs_.push_back({right, left, 0, kExtentCost});
    const int space = swap_ ? brief_.space.height : brief_.space.width;
    springs_.push_back({right, left, -space, 10 * kOverflowCost});
    if (brief_.pinned_in != nullptr) {
      const Rect box = TransposedIf(swap_, PinnedBox(brief_, drawing_.rooms[0]));
      const Rect room = TransposedIf(swap_, PinnedSpace(brief_, drawing_.rooms[0]));
      springs_.push_back({0, left, room.x - box.x, 10 * kOverflowCost});
      springs_.push_back({right, 0, box.x - room.right(), 10 * kOverflowCost});
    }
    Relax(springs_, places, meter);
    MoveTo(places);
  }

 private:
  // A box, or an upright run of a link. The boxes come first.
  struct Piece {
    Rect rect;
    int link = -1;
    bool falls = false;
  };

  void AddLink(int link) {
    const LinkBrief& spec = brief_.links[link];
    Polyline route = drawing_.routes[link];
    for (Point& at : route) at = TransposedIf(swap_, at);
    const int last = Count(route) - 1;
    auto& piece_at = pieces_at_[link];
    piece_at.resize(route.size());
    piece_at[0] = spec.rooms[0];
    piece_at[last] = spec.rooms[1];
    for (int i = 0; i < last; ++i) {
      if (route[i].x != route[i + 1].x) continue;
      // The box stands for the run's end row, which alone may touch it.
      const Point onward = Sign(route[i + 1] - route[i]);
      Rect rect = Hull(Brush(route[i], spec.width), Brush(route[i + 1], spec.width));
      if (i == 0) rect = CutFlat(rect, route[0] + onward, onward);
      if (i + 1 == last) rect = CutFlat(rect, route[last] - onward, onward * -1);
      piece_at[i] = piece_at[i + 1] = Count(pieces_);
      pieces_.push_back({rect, link, onward.y > 0});
      if (i == 0) HoldToWall(spec.rooms[0], onward.y > 0);
      if (i + 1 == last) HoldToWall(spec.rooms[1], onward.y < 0);
    }
    int pull = std::min(kTileCost + (TilesAlong(route) - spec.apart) / 2, kMostPull);
    if (spec.join == DrawnJoin::kDoorIfPossible) pull += kDoorPull;
    if (spec.join == DrawnJoin::kDoor) pull += kFailureCost;
    for (int i = 0; i < last; ++i) {
      if (route[i].x == route[i + 1].x) continue;
      const bool east = route[i].x < route[i + 1].x;
      const int jog = IsJog(piece_at[i], piece_at[i + 1]) ? kTileCost : 0;
      springs_.push_back({piece_at[east ? i + 1 : i], piece_at[east ? i : i + 1], 0, pull + jog});
    }
  }

  // The newest run may move along the stretch of the room's wall that is open to it.
  void HoldToWall(int room, bool below) {
    const int run = Count(pieces_) - 1;
    const Rect& box = pieces_[room].rect;
    const int width = pieces_[run].rect.width;
    const int lean = (width - 1) / 2;
    const int offset = pieces_[run].rect.x - box.x;
    const Side side = swap_ ? Side::kEast : Side::kSouth;
    const uint64_t ports =
        PortsOf(drawing_.rooms[room], below ? side : Opposite(side), width) >> lean;
    Bounds range = {offset + 1 - std::countl_one(ports << (63 - offset)),
                    offset - 1 + std::countr_one(ports >> offset)};
    if (brief_.rooms[room].fussy) range = {offset, offset};
    springs_.push_back({room, run, range.min});
    springs_.push_back({run, room, -range.max});
    if (range.min == range.max) return;
    const int axis = (box.width - 1) / 2 - lean;
    springs_.push_back({room, run, axis, OffAxisCost(box.width)});
    springs_.push_back({run, room, -axis, OffAxisCost(box.width)});
  }

  // Whether they are two runs of a link that would be one if they were in line.
  bool IsJog(int a, int b) const {
    return std::abs(a - b) == 1 && pieces_[a].link >= 0 && pieces_[a].link == pieces_[b].link &&
           pieces_[a].falls == pieces_[b].falls;
  }

  // How far `b` must stay past the left edge of `a`. Unset where they can pass each other.
  std::optional<int> LeastLead(int a, int b) const {
    const Rect& first = pieces_[a].rect;
    const Rect& second = pieces_[b].rect;
    const int rows_between = std::max(second.y - first.bottom(), first.y - second.bottom());
    if (rows_between >= brief_.most_apart) return std::nullopt;
    const int apart = pieces_[a].link < 0 && pieces_[b].link < 0 ? brief_.Apart(a, b) : 1;
    if (rows_between >= apart) return std::nullopt;
    // The runs of a link that climbs in small steps may be closer already.
    return IsJog(a, b) ? 0 : std::min(first.width + apart, second.x - first.x);
  }

  bool KeepApart(int left, int right, WorkMeter& meter) {
    std::vector<int> order(pieces_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {},
                      [&](int piece) { return std::pair(pieces_[piece].rect.x, piece); });
    std::vector<bool> shielded(pieces_.size());
    for (int i = 0; i < Count(order); ++i) {
      if (!meter.Spend(1 + (Count(order) - i) / kPairsPerStep)) return false;
      const int a = order[i];
      const int first = Count(springs_);
      for (int j = i + 1; j < Count(order); ++j) {
        const int b = order[j];
        const std::optional<int> lead = LeastLead(a, b);
        if (!lead) continue;
        const auto implies = [&](const Spring& nearer) {
          const std::optional<int> rest = LeastLead(nearer.after, b);
          return rest && nearer.gap + *rest >= *lead;
        };
        if (std::any_of(springs_.begin() + first, springs_.end(), implies)) continue;
        springs_.push_back({a, b, *lead});
        shielded[b] = true;
      }
      if (Count(springs_) == first) springs_.push_back({a, right, pieces_[a].rect.width});
      if (!shielded[a]) springs_.push_back({left, a, 0});
    }
    return true;
  }

  void MoveTo(const std::vector<int>& places) {
    const auto shift = [&](int piece) {
      return TransposedIf(swap_, Point{places[piece] - pieces_[piece].rect.x, 0});
    };
    for (int room = 0; room < Count(drawing_.rooms); ++room) {
      drawing_.rooms[room].box.x += shift(room).x;
      drawing_.rooms[room].box.y += shift(room).y;
    }
    for (int link = 0; link < Count(brief_.links); ++link) {
      Polyline& route = drawing_.routes[link];
      Polyline moved;
      for (int i = 0; i < Count(route); ++i) Extend(moved, route[i] + shift(pieces_at_[link][i]));
      route = std::move(moved);
    }
  }

  const Brief& brief_;
  bool swap_;
  Drawing& drawing_;
  std::vector<Piece> pieces_;
  std::vector<absl::InlinedVector<int, 4>> pieces_at_;  // What each point of a route moves with.
  std::vector<Spring> springs_;
};

}  // namespace

void Slide(const Brief& brief, Drawing& drawing, WorkMeter& meter) {
  for (const bool swap : {true, false}) Slider(brief, swap, drawing).Run(meter);
}

}  // namespace undercroft
