#include "core/layout/refusals.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/layout/demand.h"
#include "core/layout/fit.h"
#include "core/layout/needs.h"

namespace undercroft {
namespace {

// Whether a corridor this wide can meet a room of the role, on the best of sites.
bool TakesCorridor(const Recipe& recipe, RoleId role, int width) {
  if (NarrowestSide(recipe, role) >= width + 2) return true;
  const Rect box = {0, 0, recipe.architecture.longest_box, recipe.architecture.longest_box};
  const Site site = {box, box, box.center()};
  return RoleFits(recipe, role, site, {{Side::kWest, {-1, site.center.y}, width}}) ||
         RoleFits(recipe, role, site, {{Side::kNorth, {site.center.x, -1}, width}});
}

}  // namespace

absl::Status CheckCorridorsFit(const Recipe& recipe) {
  const bool clustered = recipe.map.layout == Layout::kClusters;
  int width = recipe.corridors.width.min;
  for (const ClusterKind& kind : recipe.cluster_kinds) {
    if (clustered) width = std::min(width, kind.corridors.width.min);
  }
  const auto too_small = [&](RoleId role) { return !TakesCorridor(recipe, role, width); };
  std::vector<RoleId> roles = RolesOfEveryPath(recipe);
  // Where no phrase of the path can be built, its first role is as much at fault as any.
  const PlotDemand demand = DemandOf(recipe, {.branch_rooms = 0}, nullptr);
  const auto unusable = [&](ProductionId id) {
    const std::vector<Phrase>& phrases = recipe.productions[id].phrases;
    return !phrases.empty() && std::ranges::all_of(phrases, [&](const Phrase& phrase) {
      return std::ranges::any_of(phrase.rooms, too_small, &PhraseRoom::role);
    });
  };
  const bool by_arc =
      !clustered || std::ranges::none_of(recipe.cluster_kinds, [](const auto& kind) {
        return kind.path_production.valid();
      });
  const bool all_fixed = recipe.path.steps && recipe.path.steps->min < Count(roles);
  if (by_arc && !all_fixed && !demand.productions.empty() &&
      std::ranges::all_of(demand.productions, unusable)) {
    for (const PhraseRoom& room : recipe.productions[demand.productions[0]].phrases[0].rooms) {
      roles.push_back(room.role);
    }
  }
  const auto found = std::ranges::find_if(roles, too_small);
  if (found == roles.end()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      "roles.", recipe.roles[*found].name, ".size allows at most ", NarrowestSide(recipe, *found),
      " tiles across, which is too few for a corridor of ", width,
      "; raise that size or lower corridors.width"));
}

absl::Status MapTooSmall(absl::StatusCode code, const MapSpec& map, absl::string_view detail) {
  const auto side = [](std::optional<int> tiles) { return tiles ? absl::StrCat(*tiles) : "any"; };
  return {
      code,
      absl::StrCat("the map is too small: in ", side(map.width), " x ", side(map.height), " tiles ",
                   detail, "; raise map.width and map.height, or ask for fewer or smaller rooms")};
}

}  // namespace undercroft
