#include "core/layout/clusters/relaxation.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/base/id.h"

namespace undercroft {
namespace {

// A row of boxes that is too long for the bounds never settles, so now and then one pair that still
// overlaps is parted along its other axis.
constexpr int kRoundsPerJolt = 5;

// Moves two spans `by` further apart, each by half unless `first` or `last` stops it.
void Part(int& low, int& high, int high_size, int by, int first, int last) {
  const int high_space = last - high - high_size;
  const int low_move = std::min(low - first, std::max(by / 2, by - high_space));
  low -= low_move;
  high += std::min(high_space, by - low_move);
}

// Cuts up to `tiles` off the end of a span that faces the other room. Returns what is still owed.
int CutSpan(int& start, int& size, int least, bool from_start, int tiles) {
  const int cut = std::min(tiles, size - least);
  size -= cut;
  if (from_start) start += cut;
  return tiles - cut;
}

}  // namespace

void PushApart(absl::Span<Rect> boxes, absl::Span<const Clearance> clearances, const Rect& bounds,
               int rounds, WorkMeter& meter) {
  bool moved = true;
  for (int round = 1; moved && round <= rounds && meter.Spend(Count(clearances)); ++round) {
    moved = false;
    bool stuck = round % kRoundsPerJolt == 0;
    for (const Clearance& clearance : clearances) {
      Rect* low = &boxes[clearance.a];
      Rect* high = &boxes[clearance.b];
      const Point overlap = Overlap(*low, *high, clearance.gap);
      if (std::min(overlap.x, overlap.y) <= 0) continue;
      if (!meter.Spend()) return;
      moved = true;
      const bool abreast = low->width + clearance.gap + high->width <= bounds.width;
      const bool stacked = low->height + clearance.gap + high->height <= bounds.height;
      const bool jolt = std::exchange(stuck, false);
      if (abreast == stacked ? (overlap.x <= overlap.y) != jolt : abreast) {
        if (low->x + low->right() > high->x + high->right()) std::swap(low, high);
        Part(low->x, high->x, high->width, overlap.x, bounds.x, bounds.right());
      } else {
        if (low->y + low->bottom() > high->y + high->bottom()) std::swap(low, high);
        Part(low->y, high->y, high->height, overlap.y, bounds.y, bounds.bottom());
      }
    }
  }
}

bool CutApart(Rect& a, BoxSize a_least, Rect& b, BoxSize b_least, int gap) {
  const Point overlap = Overlap(a, b, gap);
  const bool across = overlap.x <= a.width - a_least.width + b.width - b_least.width;
  const bool down = overlap.y <= a.height - a_least.height + b.height - b_least.height;
  if (!across && !down) return false;
  const bool horizontal = across && (!down || overlap.x <= overlap.y);
  const auto [start, size, side] = kAxes[horizontal ? 0 : 1];
  const bool a_first = 2 * a.*start + a.*size <= 2 * b.*start + b.*size;
  int owed = horizontal ? overlap.x : overlap.y;
  owed = owed / 2 + CutSpan(b.*start, b.*size, b_least.*side, a_first, owed - owed / 2);
  owed = CutSpan(a.*start, a.*size, a_least.*side, !a_first, owed);
  CutSpan(b.*start, b.*size, b_least.*side, a_first, owed);
  return true;
}

FreeEnds FreeEndsOf(absl::Span<const Rect> boxes, int index, Axis axis, const Rect& bounds, int gap,
                    const BitGrid& barred) {
  const auto start = axis.start;
  const auto size = axis.size;
  const Axis& across = kAxes[start == &Rect::x ? 1 : 0];
  const auto side = across.start;
  const auto breadth = across.size;
  const Rect& box = boxes[index];
  const int end = box.*start + box.*size;
  FreeEnds free = {box.*start - bounds.*start, bounds.*start + bounds.*size - end};
  for (const Rect& other : boxes) {
    if (other.*side >= box.*side + box.*breadth + gap || &other == &box || other.empty() ||
        box.*side >= other.*side + other.*breadth + gap) {
      continue;
    }
    if (other.*start > box.*start) {
      free.after = std::min(free.after, other.*start - end - gap);
    } else {
      free.before = std::min(free.before, box.*start - other.*start - other.*size - gap);
    }
  }
  const auto unbarred = [&](int most, bool before) {
    const auto is_free = [&](int tiles) {
      Rect strip = box;
      strip.*start = before ? box.*start - tiles : end;
      strip.*size = tiles;
      return !barred.Any(strip);
    };
    if (most <= 0 || is_free(most)) return most;
    return *std::ranges::partition_point(std::views::iota(1, most + 1), is_free) - 1;
  };
  return {unbarred(free.before, true), unbarred(free.after, false)};
}

}  // namespace undercroft
