#include "core/layout/clusters/gather.h"

#include <algorithm>

#include "core/layout/clusters/grounds.h"
#include "core/layout/clusters/relaxation.h"

namespace undercroft {
namespace {

constexpr int kRounds = 12;

Rect Moved(const Rect& rect, Point by) {
  return {rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

void Shift(ClusterDraft& draft, Point by) {
  draft.ground = Moved(draft.ground, by);
  for (ClusterRoom& room : draft.rooms) room.box = Moved(room.box, by);
}

// The pairs of clusters that could meet if neither strays more than `stray` tiles.
std::vector<Clearance> NearPairs(const std::vector<ClusterDraft>& drafts, int stray) {
  std::vector<Clearance> pairs;
  for (int b = 1; b < Count(drafts); ++b) {
    for (int a = 0; a < b; ++a) {
      const int gap = std::max(drafts[a].gutter, drafts[b].gutter);
      if (Gap(drafts[a].ground, drafts[b].ground) < gap + 2 * stray) pairs.push_back({a, b, gap});
    }
  }
  return pairs;
}

}  // namespace

void SettleClusters(std::vector<ClusterDraft>& drafts, const Rect& root, Random& random) {
  int stray = 0;
  std::vector<Rect> hulls;
  for (ClusterDraft& draft : drafts) {
    draft.ground = draft.rooms[0].box;
    for (const ClusterRoom& room : draft.rooms) draft.ground = Hull(draft.ground, room.box);
    const int shake = draft.gutter / 3;
    Point by = Sign(root.center() - draft.ground.center()) * (2 * shake);
    by.x += random.Between(-shake, shake);
    by.y += random.Between(-shake, shake);
    hulls.push_back(MovedInside(Moved(draft.ground, by), root));
    stray = std::max(stray, 2 * draft.gutter);
  }
  const std::vector<Clearance> pairs = NearPairs(drafts, stray);
  PushApart(absl::MakeSpan(hulls), pairs, root, kRounds);

  // Clusters that strayed or are still jammed go back to their grounds, which are known to be
  // clear.
  for (int i = 0; i < Count(drafts); ++i) {
    if (!drafts[i].ground.Grown(stray).Contains(hulls[i])) hulls[i] = drafts[i].ground;
  }
  for (bool jammed = true; jammed;) {
    jammed = false;
    for (const auto& [a, b, gap] : pairs) {
      if (Gap(hulls[a], hulls[b]) >= gap) continue;
      jammed = true;
      hulls[a] = drafts[a].ground;
      hulls[b] = drafts[b].ground;
    }
  }
  for (int i = 0; i < Count(drafts); ++i) {
    Shift(drafts[i], {hulls[i].x - drafts[i].ground.x, hulls[i].y - drafts[i].ground.y});
  }
}

Rect CloseRootBox(const MapSpec& map, std::vector<ClusterDraft>& drafts) {
  Rect root = drafts[0].ground;
  for (const ClusterDraft& draft : drafts) root = Hull(root, draft.ground);
  root = root.Grown(kBorder);
  const Point by = {map.width ? 0 : -root.x, map.height ? 0 : -root.y};
  const Rect whole = {0, 0, map.width.value_or(root.width), map.height.value_or(root.height)};
  for (ClusterDraft& draft : drafts) {
    Shift(draft, by);
    for (Rect& box : draft.scattered) box = MovedInside(Moved(box, by), whole);
  }
  return whole;
}

}  // namespace undercroft
