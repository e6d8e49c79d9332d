#include "core/layout/needs.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/layout/fit.h"

namespace undercroft {
namespace {

// Plots for doors, in percent. A room that wants a door gets one only where it is drawn beside a
// close plot, so there are some more than such rooms.
constexpr int kFewestDoors = 20;
constexpr int kDoorsPerWish = 2;
constexpr int kMostDoors = 90;  // While some links may be corridors, which need the space.
// A rule wants its door at one particular room, and gets more of them with each attempt.
constexpr int kDoorsOwed = 50;
constexpr int kDoorsOwedPerRetry = 10;

// From this retry on, every other attempt makes all plots large enough for the roles that must
// appear: a few such plots may never lie where the rules want them.
constexpr int kFirstRoomyRetry = 3;
// A large plot has many neighbours, so the path often takes one that was meant for a side room.
constexpr int kLargePlotsPercent = 125;
// Tiles by which a prefab may pass an ordinary plot, and still find space by spreading.
constexpr int kUsualSpread = 2;
// Tiles that a role needs beyond a corridor's width to take links as they come: a wall on each
// side, and two tiles of play each way.
constexpr int kDoorwayPlay = 6;

BoxSize DrawingOf(const Prefab& prefab) { return {prefab.poses[0].width, prefab.poses[0].height}; }

const Prefab& SmallestPrefab(const Recipe& recipe, const RoleArchitecture& role) {
  const auto area = [&](PrefabId id) {
    const BoxSize drawing = DrawingOf(recipe.architecture.prefabs[id]);
    return drawing.width * drawing.height;
  };
  return recipe.architecture.prefabs[*std::ranges::min_element(role.prefabs, {}, area)];
}

BoxSize LargestRoom(const Recipe& recipe, RoleId role) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  if (built.only_prefabs()) return DrawingOf(SmallestPrefab(recipe, built));
  return {built.width.max, built.height.max};
}

// The rooms' sizes, by weight.
class SizeTally {
 public:
  void Add(BoxSize box, int weight) {
    widths_[std::min(box.width, kMaxRoomSide)] += weight;
    heights_[std::min(box.height, kMaxRoomSide)] += weight;
    total_ += weight;
  }
  // The least size that this percent of them, and one at least, do not pass.
  BoxSize At(int percent) const { return {At(widths_, percent), At(heights_, percent)}; }

 private:
  using Sides = std::array<int, kMaxRoomSide + 1>;

  int At(const Sides& sides, int percent) const {
    for (int side = 0, sum = 0; side <= kMaxRoomSide; ++side) {
      sum += sides[side];
      if (sum > 0 && 100 * sum >= percent * total_) return side;
    }
    return kMinRoomSide;
  }

  Sides widths_ = {};
  Sides heights_ = {};
  int total_ = 0;
};

int DoorPercent(const Demand& demand, int retries) {
  if (demand.only_doors) return 100;
  const int wished =
      demand.doors > 0 ? kFewestDoors + kDoorsPerWish * demand.doors * 100 / kWholeShare : 0;
  const int owed = demand.doors_owed ? kDoorsOwed + kDoorsOwedPerRetry * retries : 0;
  return std::min(kMostDoors, std::max(wished, owed));
}

// The plot that the recipe's own settings give.
BoxSize OrdinaryPlot(const Recipe& recipe, const ClusterKind* kind, const Needs& needs) {
  if (kind == nullptr) return Larger(CellOfHeight(recipe.map.cell), needs.usual);
  const int middle = (kind->room_size.min + kind->room_size.max) / 2;
  return Larger({middle, middle}, needs.least);
}

// A box that takes some phrase of each production.
BoxSize BoxForEachProduction(const Recipe& recipe, const Demand& demand, const Needs& needs) {
  BoxSize all;
  for (const ProductionId id : demand.productions) {
    BoxSize easiest = {kMaxRoomSide, kMaxRoomSide};
    for (const Phrase& phrase : recipe.productions[id].phrases) {
      BoxSize box;
      for (const PhraseRoom& room : phrase.rooms) {
        box = Larger(box, LeastBox(recipe, room.role, needs));
      }
      if (box.width * box.height < easiest.width * easiest.height) easiest = box;
    }
    if (!recipe.productions[id].phrases.empty()) all = Larger(all, easiest);
  }
  return all;
}

// A role with several prefabs, or with shapes too, needs plots for each by its weight.
void AddPlotsForPrefabs(const Recipe& recipe, RoleId role, int share, BoxSize ordinary,
                        std::vector<LargePlots>& large) {
  const Architecture& architecture = recipe.architecture;
  const RoleArchitecture& built = recipe.roles[role].architecture;
  if (built.prefabs.empty()) return;
  int64_t weights = 0;
  for (const ShapeId id : built.shapes) weights += architecture.shapes[id].weight;
  for (const PrefabId id : built.prefabs) weights += architecture.prefabs[id].weight;
  const BoxSize spread = {ordinary.width + kUsualSpread, ordinary.height + kUsualSpread};
  const auto fits = [&](const PrefabPose& pose) {
    return Holds(spread, {pose.width, pose.height});
  };
  for (const PrefabId id : built.prefabs) {
    const Prefab& prefab = architecture.prefabs[id];
    if (!Holds({kMaxRoomSide, kMaxRoomSide}, prefab.box)) continue;
    if (built.only_prefabs() ? Holds(ordinary, prefab.box)
                             : std::ranges::any_of(prefab.poses, fits)) {
      continue;
    }
    const BoxSize box = Larger(prefab.box, {built.width.min, built.height.min});
    large.push_back({role, box, static_cast<int>(int64_t{share} * prefab.weight / weights)});
  }
}

std::vector<LargePlots> LargePlotsFor(const Recipe& recipe, const Demand& demand, BoxSize ordinary,
                                      const Needs& needs) {
  std::vector<LargePlots> large;
  for (const RoleId role : recipe.roles.ids()) {
    const int share = demand.roles[role].plots * kLargePlotsPercent / 100;
    if (share == 0) continue;
    const BoxSize box = LeastBox(recipe, role, needs);
    const bool by_prefab = recipe.roles[role].architecture.only_prefabs() && !needs.only_doors();
    if (!by_prefab && !Holds(ordinary, box)) large.push_back({role, box, share});
    if (!needs.only_doors()) AddPlotsForPrefabs(recipe, role, share, ordinary, large);
  }
  int total = 0;
  for (const LargePlots& plots : large) total += plots.share;
  for (LargePlots& plots : large) {
    plots.share = plots.share * kWholeShare / std::max(total, kWholeShare);
  }
  std::erase_if(large, [](const LargePlots& plots) { return plots.share == 0; });
  std::ranges::stable_sort(
      large, {}, [](const LargePlots& plots) { return -plots.box.width * plots.box.height; });
  return large;
}

int NarrowestSide(const Recipe& recipe, RoleId role) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  return std::min(built.width.max, built.height.max);
}

// The roles that the path has whatever the productions propose.
std::vector<RoleId> RolesOfEveryPath(const Recipe& recipe) {
  std::vector<RoleId> roles = {recipe.entry, recipe.exit};
  for (const Landmark& landmark : recipe.path.landmarks) roles.push_back(landmark.role);
  return roles;
}

// Whether a corridor this wide can meet a room of the role, on the best of sites.
bool TakesCorridor(const Recipe& recipe, RoleId role, int width) {
  if (NarrowestSide(recipe, role) >= width + 2) return true;
  const Rect box = {0, 0, kMaxRoomSide, kMaxRoomSide};
  const Site site = {box, box, box.center()};
  return RoleFits(recipe, role, site, {{Side::kWest, {-1, site.center.y}, width}}) ||
         RoleFits(recipe, role, site, {{Side::kNorth, {site.center.x, -1}, width}});
}

}  // namespace

BoxSize LeastBox(const Recipe& recipe, RoleId role, const Needs& needs) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  // Between doors a prefab has no passages round it.
  if (built.only_prefabs() && needs.only_doors()) {
    return Larger(LargestRoom(recipe, role), {kMinRoomSide, kMinRoomSide});
  }
  return {built.width.min, built.height.min};
}

Needs NeedsOf(const Recipe& recipe, const RoomCounts& counts, const ClusterKind* kind) {
  const Demand demand = DemandOf(recipe, counts, kind);
  Needs needs = {.door_percent = DoorPercent(demand, counts.retries)};
  SizeTally least;
  SizeTally largest;
  int narrowest = kEndless;
  for (const RoleId role : recipe.roles.ids()) {
    const RoleDemand& wanted = demand.roles[role];
    least.Add(LeastBox(recipe, role, needs), wanted.rooms);
    largest.Add(LargestRoom(recipe, role), wanted.rooms);
    if (wanted.owed) narrowest = std::min(narrowest, NarrowestSide(recipe, role));
  }
  needs.least = least.At(0);
  needs.modest = least.At(25);
  needs.usual = least.At(50);
  BoxSize all = BoxForEachProduction(recipe, demand, needs);
  needs.barest = Smaller(all, needs.modest);
  if (counts.retries >= kFirstRoomyRetry && counts.retries % 2 == 1) {
    for (const RoleId role : recipe.roles.ids()) {
      if (demand.roles[role].owed) all = Larger(all, LeastBox(recipe, role, needs));
    }
    if (!Holds(OrdinaryPlot(recipe, kind, needs), all)) {
      needs.least = Larger(needs.least, all);
      needs.usual = Larger(needs.usual, all);
    }
  }
  const BoxSize most = largest.At(50);
  if (needs.only_doors()) needs.largest = Larger(most, needs.usual);
  const BoxSize ordinary = Smaller(OrdinaryPlot(recipe, kind, needs), needs.largest);
  needs.large = LargePlotsFor(recipe, demand, ordinary, needs);

  narrowest = std::min({narrowest, most.width, most.height});
  for (const RoleId role : RolesOfEveryPath(recipe)) {
    narrowest = std::min(narrowest, NarrowestSide(recipe, role));
  }
  const CorridorStyle& style = kind != nullptr ? kind->corridors : recipe.corridors;
  needs.small_doorways = narrowest < style.width.max + kDoorwayPlay;
  return needs;
}

absl::Status CheckCorridorsFit(const Recipe& recipe) {
  const bool clustered = recipe.map.layout == Layout::kClusters;
  int width = recipe.corridors.width.min;
  for (const ClusterKind& kind : recipe.cluster_kinds) {
    if (clustered) width = std::min(width, kind.corridors.width.min);
  }
  const auto too_small = [&](RoleId role) { return !TakesCorridor(recipe, role, width); };
  std::vector<RoleId> roles = RolesOfEveryPath(recipe);
  // Where no phrase of the path can be built, its first role is as much at fault as any.
  const Demand demand = DemandOf(recipe, {.branch_rooms = 0}, nullptr);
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
