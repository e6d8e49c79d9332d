// Guarantee 2: a link's `path` and `width` describe its tiles.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/verify/checks.h"

namespace undercroft::verification {
namespace {

// The end of the segment that starts at `index`. A path of one point is one segment of no length.
Point SegmentEnd(const Link& link, int index) {
  return link.path[std::min<size_t>(index + 1, link.path.size() - 1)];
}

int CountSegments(const Link& link) { return std::max(static_cast<int>(link.path.size()) - 1, 1); }

// A tile under the path that is neither the link's nor in its rooms' bounds. Where the line runs
// exactly between two tiles, either will do.
std::optional<Point> FindStrayStep(const Dungeon& dungeon, const TileMap& map, const Link& link,
                                   WorkMeter& meter) {
  const Rect& from = dungeon.rooms[link.from_room - 1].bounds;
  const Rect& to = dungeon.rooms[link.to_room - 1].bounds;
  const auto allowed = [&](Point at) {
    return map.OwnerAt(at) == link.id || from.Contains(at) || to.Contains(at);
  };
  if (!allowed(link.path[0])) return link.path[0];
  for (size_t i = 1; i < link.path.size(); ++i) {
    Point at = link.path[i - 1];
    const Point along = link.path[i] - at;
    const bool horizontal = std::abs(along.x) >= std::abs(along.y);
    const Point onward = horizontal ? Point{Sign(along.x), 0} : Point{0, Sign(along.y)};
    const Point aside = Sign(along) - onward;
    const int steps = std::abs(horizontal ? along.x : along.y);
    const int rise = std::abs(horizontal ? along.y : along.x);
    if (!meter.Spend(1 + steps)) break;
    int offset = 0;  // Of the line from the middle of `at`, in 1 / (2 * steps) of a tile.
    for (int step = 0; step < steps; ++step) {
      at = at + onward;
      offset += 2 * rise;
      if (offset > steps) {
        at = at + aside;
        offset -= 2 * steps;
      }
      if (!allowed(at) && !(offset == steps && allowed(at + aside))) return at;
    }
  }
  return std::nullopt;
}

// Whether `at` is within the link's width and a half of that segment.
bool IsNear(const Link& link, int segment, Point at) {
  const int64_t diameter = 2 * link.width + 1;
  const Point from = link.path[segment];
  const Point to = SegmentEnd(link, segment);
  const int64_t along = Dot(at - from, to - from);
  const int64_t length = SquaredDistance(from, to);
  if (along <= 0 || along >= length) {
    return 4 * SquaredDistance(at, along <= 0 ? from : to) <= diameter * diameter;
  }
  const int64_t aside = Cross(at - from, to - from);
  return 4 * aside * aside <= diameter * diameter * length;
}

// Searches outward from `segment`, which is left at the one that is near.
bool FindNearSegment(const Link& link, Point at, int& segment) {
  const int count = CountSegments(link);
  for (int back = segment, on = segment + 1; back >= 0 || on < count; --back, ++on) {
    if (back >= 0 && IsNear(link, back, at)) {
      segment = back;
      return true;
    }
    if (on < count && IsNear(link, on, at)) {
      segment = on;
      return true;
    }
  }
  return false;
}

// A quick test that settles most spans, as most segments are horizontal or vertical.
bool LiesAlong(const Link& link, int segment, const Span& span) {
  const Rect line = Rect::Spanning(link.path[segment], SegmentEnd(link, segment));
  const int64_t across = std::max({line.x - span.x, span.end - line.right(), 0});
  const int64_t down = std::max({line.y - span.y, span.y + 1 - line.bottom(), 0});
  return std::min(line.width, line.height) == 1 &&
         across * across + down * down <= link.width * (link.width + 1);
}

std::optional<Point> FindFarTile(const Link& link, const Span& span, int& segment,
                                 WorkMeter& meter) {
  if (link.path.empty()) return span.start();
  if (LiesAlong(link, segment, span)) return std::nullopt;
  for (Point at = span.start(); at.x < span.end && meter.Spend(CountSegments(link)); ++at.x) {
    if (!FindNearSegment(link, at, segment)) return at;
    // What is near one segment is convex, so the rest lies between two tiles that are near.
    if (at.x + 1 == span.end || IsNear(link, segment, {span.end - 1, span.y})) break;
  }
  return std::nullopt;
}

}  // namespace

void CheckLinkPaths(const Dungeon& dungeon, const TileMap& map, WorkMeter& meter,
                    FaultList faults) {
  for (const Link& link : dungeon.links) {
    if (link.path.empty()) continue;
    if (const std::optional<Point> stray = FindStrayStep(dungeon, map, link, meter)) {
      faults.Add("the path of %s leaves its tiles and its rooms at %s", Owner(dungeon, link.id),
                 Where(*stray));
    }
  }
  constexpr int kReported = -1;
  std::vector<int> last_near_segment(dungeon.links.size());
  for (const Span& span : Metered(map.spans(), meter)) {
    const int index = span.owner - static_cast<int>(dungeon.rooms.size()) - 1;
    if (index < 0 || last_near_segment[index] == kReported) continue;
    const Link& link = dungeon.links[index];
    if (link.kind == LinkKind::kOpen) {
      faults.Add("%s is open but has a tile, at %s", Owner(dungeon, link.id), Where(span.start()));
      last_near_segment[index] = kReported;
    } else if (const std::optional<Point> far =
                   FindFarTile(link, span, last_near_segment[index], meter)) {
      faults.Add("the tile %s of %s is more than %d.5 tiles from its path", Where(*far),
                 Owner(dungeon, link.id), link.width);
      last_near_segment[index] = kReported;
    }
  }
}

}  // namespace undercroft::verification
