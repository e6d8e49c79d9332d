#include "core/sites/relaxation.h"

#include <algorithm>

namespace undercroft {
namespace {

// Moves two spans `by` further apart, each by half unless `first` or `last` stops it.
void Part(int& low, int& high, int high_size, int by, int first, int last) {
  const int high_room = last - high - high_size;
  const int low_move = std::min(low - first, std::max(by / 2, by - high_room));
  low -= low_move;
  high += std::min(high_room, by - low_move);
}

}  // namespace

Point Overlap(const Rect& a, const Rect& b, int gap) {
  return {gap + std::min(a.right() - b.x, b.right() - a.x),
          gap + std::min(a.bottom() - b.y, b.bottom() - a.y)};
}

Rect MovedInside(Rect box, const Rect& bounds) {
  box.x = std::clamp(box.x, bounds.x, bounds.right() - box.width);
  box.y = std::clamp(box.y, bounds.y, bounds.bottom() - box.height);
  return box;
}

void PushApart(absl::Span<Rect> boxes, absl::Span<const Clearance> clearances, const Rect& bounds,
               int rounds) {
  for (bool moved = true; moved && rounds > 0; --rounds) {
    moved = false;
    for (const Clearance& clearance : clearances) {
      Rect* low = &boxes[clearance.a];
      Rect* high = &boxes[clearance.b];
      const Point overlap = Overlap(*low, *high, clearance.gap);
      if (std::min(overlap.x, overlap.y) <= 0) continue;
      moved = true;
      if (overlap.x <= overlap.y) {
        if (low->x + low->right() > high->x + high->right()) std::swap(low, high);
        Part(low->x, high->x, high->width, overlap.x, bounds.x, bounds.right());
      } else {
        if (low->y + low->bottom() > high->y + high->bottom()) std::swap(low, high);
        Part(low->y, high->y, high->height, overlap.y, bounds.y, bounds.bottom());
      }
    }
  }
}

}  // namespace undercroft
