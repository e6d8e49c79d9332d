#include "core/layout/outline_fit.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/limits.h"
#include "core/layout/entry.h"
#include "core/layout/refusals.h"

namespace undercroft {
namespace {

constexpr int kGrowthPercent = 5;  // Of the map's sides, from one try to the next.
constexpr int kPlacesPerSide = 32;

std::vector<Rect> FloorOf(const Sites& sites) {
  std::vector<Rect> floor;
  for (const Site& site : sites.sites) floor.push_back(site.box);
  for (const Candidate& candidate : sites.candidates) {
    if (candidate.wall) {
      floor.push_back(Brush(candidate.route[0], 1));
    } else {
      ForEachCorridorRect(candidate.route, candidate.width,
                          [&](const Rect& rect) { floor.push_back(rect); });
    }
  }
  return floor;
}

// Tiles to leave round the rooms. An outline's map cannot grow later, to make way for a feature.
int MarginFor(const MapSpec& map, const Landscape& landscape) {
  int lakes = 0;
  for (const WantedFeature& wanted : landscape.features) {
    if (wanted.form == FeatureForm::kLake) lakes += wanted.across * wanted.across;
  }
  return std::max(1, landscape.Rim()) + (map.width || map.height ? 0 : SquareRoot(lakes) / 2);
}

// Where a map of this length may start, so that it holds `used`: from the middle outwards.
std::vector<int> Starts(Bounds used, int length, int pitch) {
  std::vector<int> starts;
  const int slack = length - (used.max - used.min + 1);
  const int step = pitch * (1 + slack / (pitch * kPlacesPerSide));
  const int middle = (used.min - slack / 2) / pitch * pitch;
  for (int off = 0; off <= slack; off += step) {
    for (const int start : {middle + off, middle - off - step}) {
      if (start <= used.min && start + length > used.max) starts.push_back(start);
    }
  }
  return starts;
}

}  // namespace

absl::Status FitInOutline(const Recipe& recipe, const Landscape& landscape, Sites& sites,
                          WorkMeter& meter) {
  if (landscape.outline == nullptr) return absl::OkStatus();
  const MapSpec& map = recipe.map;
  std::vector<Rect> floor = FloorOf(sites);
  Rect hull = floor.front();
  for (const Rect& rect : floor) hull = Hull(hull, rect);
  hull = hull.Grown(MarginFor(map, landscape));
  const auto holds = [&](const Rect& frame) {
    const auto stray = std::ranges::find_if(floor, [&](const Rect& rect) {
      meter.Spend();
      return !landscape.outline->Holds(
          {rect.x - frame.x, rect.y - frame.y, rect.width, rect.height},
          {frame.width, frame.height});
    });
    if (stray == floor.end()) return true;
    std::iter_swap(floor.begin(), stray);  // It will most likely fail the next try too.
    return false;
  };
  // Every layout but a flow's has kept ground for the features itself.
  const Rect old = {0, 0, sites.width, sites.height};
  if (recipe.path.entry_at) {
    return holds(old) ? absl::OkStatus() : NoEntry(recipe, "the rooms do not fit map.outline");
  }
  if ((recipe.path.flows.empty() || old.Contains(hull)) && holds(old)) return absl::OkStatus();
  const Point pitch = PitchOf(map);
  for (int percent = 100; !meter.cancelled(); percent += percent * kGrowthPercent / 100) {
    const auto side = [percent](std::optional<int> set, int tiles, int unit) {
      return set.value_or((tiles * percent / 100 + unit - 2) / unit * unit + 1);
    };
    const Point size = {side(map.width, hull.width, pitch.x),
                        side(map.height, hull.height, pitch.y)};
    if (std::max(size.x, size.y) > kMaxMapSide || int64_t{size.x} * size.y > kMaxTiles) break;
    for (const int y : Starts({hull.y, hull.bottom() - 1}, size.y, pitch.y)) {
      for (const int x : Starts({hull.x, hull.right() - 1}, size.x, pitch.x)) {
        if (!holds({x, y, size.x, size.y})) continue;
        Reframe({x, y, size.x, size.y}, sites);
        return absl::OkStatus();
      }
    }
    if (map.width && map.height) break;
  }
  if (map.width || map.height) {
    return MapTooSmall(absl::StatusCode::kAborted, map, "the rooms do not fit inside map.outline");
  }
  return absl::AbortedError(
      "no map within the limit on tiles has the rooms inside map.outline; give the outline broader "
      "parts, or ask for fewer rooms");
}

}  // namespace undercroft
