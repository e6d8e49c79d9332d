#include "core/layout/grid/entry_plot.h"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "core/layout/entry.h"
#include "core/layout/fit.h"
#include "core/layout/link_router.h"

namespace undercroft {
namespace {

// For each tile between the entry's tile and its box's middle, in tiles of the plots that it costs.
constexpr int kCostOfOffCentre = 10;
constexpr int kNeighbours = 6;  // That the entry is offered links to.
constexpr int kReach = 3;       // Tiles that the entry may spread, where it finds them free.

void Mirror(bool across, bool down, Ground& ground) {
  const auto mirrored = [&](Point cell) {
    return Point{across ? ground.columns - 1 - cell.x : cell.x,
                 down ? ground.rows - 1 - cell.y : cell.y};
  };
  const std::vector<CellUse> uses = ground.uses;
  for (int index = 0; index < Count(uses); ++index) {
    ground.uses[ground.IndexOf(mirrored(ground.CellAt(index)))] = uses[index];
  }
  for (Point& cell : ground.spine) cell = mirrored(cell);
  for (LakeCells& lake : ground.lakes) {
    for (Point& cell : lake.cells) cell = mirrored(cell);
  }
}

// The one that costs the least of other plots.
Rect ChooseBox(const std::vector<Rect>& boxes, Point at, int gap, const Sites& sites) {
  Rect hull = boxes.front();
  for (const Rect& box : boxes) hull = Hull(hull, box);
  std::vector<Rect> near;
  for (const Site& site : sites.sites) {
    if (Gap(site.box, hull) < gap) near.push_back(site.box);
  }
  return *std::ranges::min_element(boxes, {}, [&](const Rect& box) {
    int cost = kCostOfOffCentre * Manhattan(box.center(), at);
    for (const Rect& other : near) cost += Gap(other, box) < gap ? other.area() : 0;
    return cost;
  });
}

void ClearGround(const Rect& box, int gap, Sites& sites) {
  IdVector<SiteId, SiteId> renamed(sites.sites.size());
  IdVector<SiteId, Site> kept;
  for (const SiteId id : sites.sites.ids()) {
    if (Gap(sites.sites[id].box, box) >= gap) renamed[id] = kept.Add(sites.sites[id]);
  }
  sites.sites = std::move(kept);
  for (SiteId& site : sites.proposed_path) site = site.valid() ? renamed[site] : site;
  for (Candidate& candidate : sites.candidates) {
    for (SiteId& site : candidate.sites) site = renamed[site];
  }
  std::erase_if(sites.candidates, [&](const Candidate& candidate) {
    bool lost = !candidate.sites[0].valid() || !candidate.sites[1].valid();
    ForEachCorridorRect(candidate.route, candidate.width,
                        [&](const Rect& rect) { lost = lost || Gap(rect, box) <= 0; });
    return lost;
  });
}

// Over the ground that has been cleared, so that the rooms round it are a door away.
Rect GrowBox(Rect box, int gap, const Recipe& recipe, const Landscape& landscape,
             const Sites& sites) {
  BitGrid taken = BedTiles(sites);
  for (const Site& site : sites.sites) taken.Set(site.box.Grown(gap));
  for (const Candidate& candidate : sites.candidates) {
    ForEachCorridorRect(candidate.route, candidate.width,
                        [&](const Rect& rect) { taken.Set(rect.Grown(1)); });
  }
  const RoleArchitecture& built = recipe.roles[recipe.entry].architecture;
  const Rect within = Hull(box, taken.bounds().Grown(-1 - landscape.Rim()));
  const int most_width = std::min(built.width.max, recipe.map.cell + gap);
  const int most_height = std::min(built.height.max, recipe.map.cell + gap);
  for (Rect before; box != before;) {
    before = box;
    for (const Side side : kSides) {
      const Point out = Outward(side);
      const Rect grown = Hull(box, {box.x + out.x, box.y + out.y, box.width, box.height});
      const bool small = out.x != 0 ? grown.width <= most_width : grown.height <= most_height;
      if (small && within.Contains(grown) && !taken.Any(grown) &&
          TakesFloor(recipe.map, landscape.outline, grown)) {
        box = grown;
      }
    }
  }
  return box;
}

void LinkEntry(SiteId entry, const Recipe& recipe, const Landscape& landscape, const Needs& needs,
               Random& random, Sites& sites) {
  std::vector<std::pair<int, SiteId>> others;
  for (const SiteId id : sites.sites.ids()) {
    const Site& own = sites.sites[entry];
    const Site& other = sites.sites[id];
    if (id == entry) continue;
    others.emplace_back(2 * Gap(own.box, other.box) + Manhattan(own.center, other.center), id);
  }
  std::ranges::sort(others);
  others.resize(std::min(Count(others), kNeighbours));
  const int old = sites.candidates.count();
  LinkRouter router(sites, recipe.rules, {});
  for (const auto& [distance, id] : others) {
    router.Offer(entry, id, recipe.corridors, needs, random);
  }
  // The router weighs by length, which would draw the grid's branches to the entry.
  for (int index = old; index < sites.candidates.count() && old > 0; ++index) {
    sites.candidates[CandidateId(index)].weight +=
        sites.candidates[CandidateId(random.Below(old))].weight;
  }
  std::erase_if(sites.candidates, [&](const Candidate& candidate) {
    bool strays = false;
    if (candidate.sites[0] != entry) return false;
    ForEachCorridorRect(candidate.route, candidate.width, [&](const Rect& rect) {
      strays = strays || !TakesFloor(recipe.map, landscape.outline, rect);
    });
    return strays;
  });
}

}  // namespace

Point FaceEntry(Point entry, Point most, Ground& ground) {
  const Point last = {ground.columns - 1, ground.rows - 1};
  const Point slack = {std::max(0, most.x - ground.columns), std::max(0, most.y - ground.rows)};
  // The ground's cell that is to lie at the entry.
  Point start = {std::clamp(entry.x - slack.x / 2, 0, last.x),
                 std::clamp(entry.y - slack.y / 2, 0, last.y)};
  if (!ground.spine.empty()) {
    // By the cells that it would miss, and then by how far it would be from the map's middle.
    const auto badness = [](int first, int spare) {
      return std::pair(std::abs(first - std::clamp(first, 0, spare)), std::abs(2 * first - spare));
    };
    const Point as_is = entry - ground.spine.front();
    const Point mirrored = entry - (last - ground.spine.front());
    Mirror(badness(mirrored.x, slack.x) < badness(as_is.x, slack.x),
           badness(mirrored.y, slack.y) < badness(as_is.y, slack.y), ground);
    start = ground.spine.front();
  }
  return {std::clamp(entry.x - start.x, 0, slack.x), std::clamp(entry.y - start.y, 0, slack.y)};
}

absl::Status PlantEntry(const Recipe& recipe, const Landscape& landscape, const Needs& needs,
                        Random& random, Sites& sites) {
  const Point at = *recipe.path.entry_at;
  const std::vector<Rect> boxes = EntryBoxes(recipe, needs, landscape.outline);
  if (boxes.empty()) return NoEntry(recipe, kEntryDoesNotFit);
  const int gap = needs.only_doors() ? kMaxDoorDepth : std::max(kMaxDoorDepth, recipe.map.spacing);
  Rect box = ChooseBox(boxes, at, gap, sites);
  ClearGround(box, gap, sites);
  box = GrowBox(box, gap, recipe, landscape, sites);
  const Rect inside = Rect{0, 0, sites.width, sites.height}.Grown(-1);
  const SiteId entry = sites.sites.Add({box, Intersection(box.Grown(kReach), inside), at});
  if (!sites.proposed_path.empty()) sites.proposed_path.front() = entry;
  LinkEntry(entry, recipe, landscape, needs, random, sites);
  return absl::OkStatus();
}

}  // namespace undercroft
