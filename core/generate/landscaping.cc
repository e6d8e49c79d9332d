#include "core/generate/landscaping.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/limits.h"
#include "core/base/status.h"
#include "core/carve/banks.h"
#include "core/generate/crop.h"
#include "core/layout/free_ground.h"
#include "core/layout/refusals.h"

namespace undercroft {
namespace {

constexpr int kLakeMargin = 3;  // Tiles of map round a lake, for its bays.

// Those that the layout gave no bed, in the order in which they are led: each ring goes round all
// before it, and a river runs from edge to edge of the final map.
std::vector<WantedFeature> LeftOver(const Landscape& landscape, const Sites& sites) {
  std::vector<WantedFeature> left;
  for (const FeatureForm form :
       {FeatureForm::kWall, FeatureForm::kMoat, FeatureForm::kLake, FeatureForm::kRiver}) {
    FeatureId last;
    int64_t beds = 0;
    for (const WantedFeature& wanted : landscape.features) {
      if (wanted.form != form || wanted.rings.valid()) continue;
      if (wanted.feature != last)
        beds = std::ranges::count(sites.beds, wanted.feature, &Bed::feature);
      last = wanted.feature;
      if (beds-- <= 0) left.push_back(wanted);
    }
  }
  return left;
}

Standing StandingIn(const Plan& plan) {
  const Sites& sites = plan.sites;
  const BitGrid none(sites.width, sites.height);
  Standing standing = {none, none, none, none, plan.SiteOf(RoomId(0)).box};
  const auto add = [&](BitGrid& tiles, const Rect& rect) {
    tiles.Set(rect);
    standing.hull = Hull(standing.hull, rect);
  };
  for (const PlanRoom& room : plan.rooms) {
    add(room.hidden ? standing.hidden : standing.rooms, sites.sites[room.site].box);
  }
  for (const PlanLink& link : plan.links) {
    const Candidate& candidate = sites.candidates[link.candidate];
    if (candidate.wall) continue;
    const bool spans = link.kind == LinkKind::kCorridor || link.kind == LinkKind::kDrop;
    BitGrid& tiles = IsHidden(plan, link) ? standing.hidden
                     : spans              ? standing.bridges
                                          : standing.rooms;
    ForEachCorridorRect(candidate.route, candidate.width,
                        [&](const Rect& rect) { add(tiles, rect); });
  }
  return standing;
}

// Adds free ground to each side that is not set, and returns where the old map now lies.
Rect Pad(const MapSpec& map, int tiles, Sites& sites) {
  const auto pad = [tiles](bool set, int pitch) {
    return set ? 0 : (tiles + pitch - 1) / pitch * pitch;
  };
  Point by = {pad(map.width.has_value(), PitchOf(map).x),
              pad(map.height.has_value(), PitchOf(map).y)};
  const Point size = Point{sites.width, sites.height} + by * 2;
  if (std::max(size.x, size.y) > kMaxMapSide || int64_t{size.x} * size.y > kMaxTiles) by = {};
  const Rect old = {by.x, by.y, sites.width, sites.height};
  Reframe({-by.x, -by.y, sites.width + 2 * by.x, sites.height + 2 * by.y}, sites);
  return old;
}

absl::Status NoPlace(const Recipe& recipe, const WantedFeature& wanted) {
  const std::string key = absl::StrCat("features.", recipe.features[wanted.feature].name);
  if (recipe.map.width || recipe.map.height) {
    return MapTooSmall(absl::StatusCode::kAborted, recipe.map,
                       absl::StrCat("the rooms leave no ground for ", key));
  }
  return absl::AbortedError(absl::StrCat("the rooms leave no ground for ", key, ", ", wanted.across,
                                         " tiles across; make it smaller"));
}

// Lakes and rings, which may need a larger map. `used` grows to hold them.
absl::Status LeadStillWaters(const Recipe& recipe, const std::vector<WantedFeature>& left, int rim,
                             Random& random, Rect& used, Plan& plan, WorkMeter& meter) {
  Sites& sites = plan.sites;
  const Rect map = {0, 0, sites.width, sites.height};
  // An entry that is set in the rim stands in a gap of the rings.
  const bool breached =
      recipe.path.entry_at && !map.Contains(plan.SiteOf(RoomId(0)).box.Grown(rim));
  Standing standing = StandingIn(plan);
  // A ring goes round the unused plots too, or else a bulge would mark a hidden room. A flow or a
  // block of screens has none to speak of, and gets a rectangle.
  Standing ringed = standing;
  if (recipe.path.flows.empty() && recipe.map.layout != Layout::kScreens) {
    for (const Site& site : sites.sites) ringed.rooms.Set(site.box);
  } else {
    ringed.rooms.Set(standing.hull);
  }
  standing.beds = BedTiles(sites);
  for (const WantedFeature& wanted : left) {
    if (wanted.form == FeatureForm::kRiver) continue;
    const bool ring = IsRing(wanted.form);
    Bed bed = ring ? LeadRing(wanted, ringed) : LeadLake(wanted, standing, random, meter);
    const bool cut = ring && !breached && !map.Contains(ringed.hull.Grown(wanted.across + 1));
    if (bed.rects.empty() || cut) {
      if (wanted.yields) continue;
      return NoPlace(recipe, wanted);
    }
    bed.AddTo(standing.beds);
    if (ring) {
      bed.AddTo(ringed.beds);
      ringed.hull = bed.Bounds();
    }
    used = Hull(used, Intersection(bed.Bounds().Grown(ring ? 1 : kLakeMargin), map));
    sites.beds.push_back(std::move(bed));
  }
  return absl::OkStatus();
}

// A river crosses a ring or another river, but goes round a lake, which it would cut in two.
void LeadRivers(const Recipe& recipe, const std::vector<WantedFeature>& left, Random& random,
                Plan& plan, WorkMeter& meter) {
  for (const WantedFeature& wanted : left) {
    if (wanted.form != FeatureForm::kRiver) continue;
    Standing standing = StandingIn(plan);
    for (const Bed& bed : plan.sites.beds) {
      if (recipe.features[bed.feature].form == FeatureForm::kLake) bed.AddTo(standing.beds);
    }
    plan.sites.beds.push_back(LeadRiver(wanted, standing, random, meter));
  }
}

// `rect` with one side moved to where `other` has it.
Rect WithSideOf(const Rect& other, Side side, const Rect& rect) {
  const int left = (side == Side::kWest ? other : rect).x;
  const int top = (side == Side::kNorth ? other : rect).y;
  return {left, top, (side == Side::kEast ? other : rect).right() - left,
          (side == Side::kSouth ? other : rect).bottom() - top};
}

// Spreads from the box, a tile at a time on each side in turn, for as long as the ground is free.
Rect FreeReach(const Site& site, const Sites& sites, const BitGrid& beds) {
  const auto is_free = [&](const Rect& rect) {
    return (sites.outline == nullptr || sites.outline->Holds(rect, {sites.width, sites.height})) &&
           !beds.Any(rect);
  };
  // Without what lies beyond the sides that have been stopped.
  Rect most = Hull(site.reach, site.box);
  if (is_free(most)) return most;
  for (Rect reach = site.box; !reach.Contains(most);) {
    for (const Side side : kSides) {
      const Point out = Outward(side);
      const Rect strip = {out.x > 0 ? reach.right() : reach.x + out.x,
                          out.y > 0 ? reach.bottom() : reach.y + out.y,
                          out.x != 0 ? 1 : reach.width, out.y != 0 ? 1 : reach.height};
      if (!most.Contains(strip)) continue;
      if (is_free(strip)) {
        reach = Hull(reach, strip);
      } else {
        most = WithSideOf(reach, side, most);
        if (is_free(most)) return most;
      }
    }
  }
  return most;
}

// A hidden room near a bed keeps to its plot, which the water spares whether it is used or not.
void KeepReachesFree(Plan& plan) {
  Sites& sites = plan.sites;
  if (sites.beds.empty() && sites.outline == nullptr) return;
  const BitGrid beds = BedTiles(sites);
  for (const PlanRoom& room : plan.rooms) {
    Site& site = sites.sites[room.site];
    const bool shy = room.hidden && beds.Any(site.reach.Grown(kBankDepth));
    site.reach = shy ? site.box : FreeReach(site, sites, beds);
  }
}

}  // namespace

absl::Status CheckLakes(const Recipe& recipe, const Landscape& landscape, const Sites& sites) {
  if (!recipe.map.width && !recipe.map.height) return absl::OkStatus();
  for (const Bed& bed : sites.beds) {
    if (recipe.features[bed.feature].form != FeatureForm::kLake) continue;
    BitGrid tiles(sites.width, sites.height);
    bed.AddTo(tiles);
    // A bed does not say which copy of its feature it is, so the smallest will do.
    const WantedFeature& smallest =
        *std::ranges::min_element(landscape.features, {}, [&](const WantedFeature& wanted) {
          return wanted.feature == bed.feature ? wanted.across : kEndless;
        });
    if (!smallest.yields && 2 * tiles.Area() < AreaOfLake(smallest.across)) {
      return NoPlace(recipe, smallest);
    }
  }
  return absl::OkStatus();
}

absl::Status FinishLandscape(const Recipe& recipe, const Landscape& landscape, Random random,
                             Plan& plan, WorkMeter& meter) {
  Sites& sites = plan.sites;
  const bool reframes = sites.outline == nullptr;  // An outline is stretched over this very map.
  if (reframes && recipe.map.layout == Layout::kScreens) {
    CropTo(recipe, StandingIn(plan).hull.Grown(1), plan);
  }
  if (const std::vector<WantedFeature> left = LeftOver(landscape, sites); !left.empty()) {
    int padding = 0;
    for (const WantedFeature& wanted : left) {
      if (wanted.form == FeatureForm::kRiver || !reframes) continue;
      padding += wanted.across + kLakeMargin;
    }
    Rect used = Pad(recipe.map, padding, sites);
    UC_RETURN_IF_ERROR(LeadStillWaters(recipe, left, landscape.Rim(), random, used, plan, meter));
    if (padding > 0) CropTo(recipe, used, plan);
    LeadRivers(recipe, left, random, plan, meter);
    MarkBridges(sites);
  }
  KeepReachesFree(plan);
  return absl::OkStatus();
}

}  // namespace undercroft
