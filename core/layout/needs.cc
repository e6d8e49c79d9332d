#include "core/layout/needs.h"

#include <algorithm>
#include <cstdint>

#include "absl/container/inlined_vector.h"

namespace undercroft {
namespace {

// Plots stand closer than the spacing only for the rooms that want a door. Most close pairs are
// never linked, so there are this many for each such room.
constexpr int kDoorsPerWish = 3;
constexpr int kMostDoors = 90;  // While some links may be corridors, which need the space.
// A rule wants its door at one particular room, and gets more of them with each attempt.
constexpr int kDoorsOwed = 50;
constexpr int kDoorsOwedPerRetry = 10;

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
  explicit SizeTally(int longest)
      : longest_(longest), widths_(longest + 1), heights_(longest + 1) {}

  void Add(BoxSize box, int weight) {
    widths_[std::min(box.width, longest_)] += weight;
    heights_[std::min(box.height, longest_)] += weight;
    total_ += weight;
  }
  // The least size that this percent of them, and one at least, do not pass.
  BoxSize At(int percent) const { return {At(widths_, percent), At(heights_, percent)}; }

 private:
  using Sides = absl::InlinedVector<int, kMaxRoomSide + 1>;

  int At(const Sides& sides, int percent) const {
    for (int side = 0, sum = 0; side <= longest_; ++side) {
      sum += sides[side];
      if (sum > 0 && 100 * sum >= percent * total_) return side;
    }
    return kMinRoomSide;
  }

  int longest_;
  Sides widths_;
  Sides heights_;
  int total_ = 0;
};

int DoorPercent(const PlotDemand& demand, int retries) {
  if (demand.only_doors) return 100;
  const int wished = (kDoorsPerWish * demand.doors * 100 + kWholeShare - 1) / kWholeShare;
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
BoxSize BoxForEachProduction(const Recipe& recipe, const PlotDemand& demand, const Needs& needs) {
  BoxSize all;
  for (const ProductionId id : demand.productions) {
    BoxSize easiest = {recipe.architecture.longest_box, recipe.architecture.longest_box};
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

// Whether a room on such a plot can usually spread far enough for the prefab.
bool SpreadsFrom(BoxSize plot, const Prefab& prefab) {
  return std::ranges::any_of(prefab.poses, [&](const PrefabPose& pose) {
    return Holds({plot.width + kUsualSpread, plot.height + kUsualSpread},
                 {pose.width, pose.height});
  });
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
  for (const PrefabId id : built.prefabs) {
    const Prefab& prefab = architecture.prefabs[id];
    if (built.only_prefabs() ? Holds(ordinary, prefab.box) : SpreadsFrom(ordinary, prefab)) {
      continue;
    }
    const BoxSize box = Larger(prefab.box, {built.width.min, built.height.min});
    large.push_back({role, box, static_cast<int>(int64_t{share} * prefab.weight / weights)});
  }
}

std::vector<LargePlots> LargePlotsFor(const Recipe& recipe, const PlotDemand& demand,
                                      BoxSize ordinary, const Needs& needs) {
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

bool HasSpaceFor(BoxSize box, const Recipe& recipe, const RoomCounts& counts) {
  // About a third more than a map that is free to grow has.
  constexpr int kRoomyTilesPerRoom = 400;
  const int width = recipe.map.width.value_or(kMaxMapSide);
  const int height = recipe.map.height.value_or(kMaxMapSide);
  const int rooms = counts.steps.value_or(kUsualCount) + counts.branch_rooms.value_or(kUsualCount);
  return std::min(width, height) >= 2 * std::max({box.width, box.height, kMaxRoomSide}) &&
         int64_t{width} * height >=
             int64_t{kRoomyTilesPerRoom} * rooms + int64_t{box.width} * box.height;
}

}  // namespace

void SaveForDoorRoom(SiteId site, const Needs& needs, Random& random, Sites& sites) {
  const auto is_door = [&](CandidateId id) { return sites.candidates[id].door; };
  RoleId& made_for = sites.sites[site].made_for;
  if (needs.door_rooms.empty() || made_for.valid()) return;
  if (std::ranges::none_of(sites.CandidatesAt(site), is_door)) return;
  // The rooms' weights bring them where there is a door. This makes up for where there is none.
  if (random.Chance(needs.door_percent)) return;
  int roll = random.Below(needs.door_percent * kWholeShare / 100);
  for (const DoorRooms& rooms : needs.door_rooms) {
    roll -= rooms.share;
    if (roll >= 0) continue;
    made_for = rooms.role;
    return;
  }
}

int NarrowestSide(const Recipe& recipe, RoleId role) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  return std::min(built.width.max, built.height.max);
}

std::vector<RoleId> RolesOfEveryPath(const Recipe& recipe) {
  std::vector<RoleId> roles = {recipe.entry, recipe.exit};
  for (const Landmark& landmark : recipe.path.landmarks) roles.push_back(landmark.role);
  return roles;
}

BoxSize LeastBox(const Recipe& recipe, RoleId role, const Needs& needs) {
  const RoleArchitecture& built = recipe.roles[role].architecture;
  // Between doors a prefab has no passages round it.
  if (built.only_prefabs() && needs.only_doors()) {
    return Larger(LargestRoom(recipe, role), {kMinRoomSide, kMinRoomSide});
  }
  return {built.width.min, built.height.min};
}

bool IsLarge(const Prefab& prefab, const MapSpec& map, BoxSize least) {
  return !SpreadsFrom(Larger(CellOfHeight(map.cell), least), prefab);
}

std::vector<DrawnLandmark> RollDrawnLandmarks(const Recipe& recipe, const RoomCounts& counts,
                                              Random random) {
  std::vector<DrawnLandmark> drawn;
  if (counts.retries > kRetriesWithLargePrefabs) return drawn;
  const Architecture& architecture = recipe.architecture;
  for (const RoleId role : RolesOfEveryPath(recipe)) {
    const RoleArchitecture& built = recipe.roles[role].architecture;
    if (built.large_prefabs.empty()) continue;
    const PrefabId id = DrawPrefab(architecture, built, random);
    if (std::ranges::count(built.large_prefabs, id) == 0) continue;
    const Prefab& prefab = architecture.prefabs[id];
    const int links = role == recipe.entry || role == recipe.exit ? 1 : 2;
    if (prefab.sockets >= links && HasSpaceFor(prefab.box, recipe, counts)) {
      drawn.push_back({role, prefab.box});
    }
  }
  return drawn;
}

PrefabId DrawPrefab(const Architecture& architecture, const RoleArchitecture& role,
                    Random& random) {
  int shapes = 0;
  for (const ShapeId id : role.shapes) shapes += architecture.shapes[id].weight;
  std::vector<PrefabId> choices = role.prefabs;
  choices.emplace_back();
  const int pick = random.Weighted(
      choices, [&](PrefabId id) { return id.valid() ? architecture.prefabs[id].weight : shapes; });
  return pick < 0 ? PrefabId() : choices[pick];
}

PrefabId TakeLeastUsed(const Architecture& architecture, const IdVector<PrefabId, int>& uses,
                       absl::InlinedVector<PrefabId, 8>& left, Random& random) {
  const auto weight = [&](PrefabId id) { return architecture.prefabs[id].weight; };
  const auto less_used = [&](PrefabId a, PrefabId b) {
    return int64_t{uses[a]} * weight(b) < int64_t{uses[b]} * weight(a);
  };
  const PrefabId least = std::ranges::min(left, less_used);
  const int drawn =
      random.Weighted(left, [&](PrefabId id) { return less_used(least, id) ? 0 : weight(id); });
  const PrefabId taken = left[drawn];
  left.erase(left.begin() + drawn);
  return taken;
}

BoxSize BoxForDrawing(const std::vector<DrawnLandmark>& drawn, RoleId role) {
  const auto found = std::ranges::find(drawn, role, &DrawnLandmark::role);
  return found == drawn.end() ? BoxSize() : found->box;
}

void MarkPrefabSites(const Recipe& recipe, const RoomCounts& counts, Sites& sites) {
  if (counts.retries > kRetriesWithLargePrefabs) return;
  for (Site& site : sites.sites) {
    const auto holds = [&](const DrawnLandmark& drawn) {
      return Holds({site.box.width, site.box.height}, drawn.box);
    };
    site.for_prefabs =
        site.for_prefabs || std::ranges::any_of(counts.drawn_landmarks, holds) ||
        (site.made_for.valid() && !recipe.roles[site.made_for].architecture.large_prefabs.empty());
  }
}

BoxSize LandmarkBox(const Recipe& recipe, RoleId role, const Needs& needs) {
  return Larger(LeastBox(recipe, role, needs), BoxForDrawing(needs.drawn_landmarks, role));
}

Needs NeedsOf(const Recipe& recipe, const RoomCounts& counts, const ClusterKind* kind) {
  const PlotDemand demand = DemandOf(recipe, counts, kind);
  Needs needs = {.door_percent = DoorPercent(demand, counts.retries)};
  needs.drawn_landmarks = counts.drawn_landmarks;
  SizeTally least(recipe.architecture.longest_box);
  SizeTally largest(recipe.architecture.longest_box);
  int narrowest = kEndless;
  for (const RoleId role : recipe.roles.ids()) {
    const RoleDemand& wanted = demand.roles[role];
    least.Add(LeastBox(recipe, role, needs), wanted.rooms);
    largest.Add(LargestRoom(recipe, role), wanted.rooms);
    if (wanted.doors > 0) needs.door_rooms.push_back({role, wanted.doors});
    if (wanted.owed) narrowest = std::min(narrowest, NarrowestSide(recipe, role));
  }
  needs.least = least.At(0);
  needs.modest = least.At(25);
  needs.usual = least.At(50);
  BoxSize all = BoxForEachProduction(recipe, demand, needs);
  needs.barest = Smaller(all, needs.modest);
  if (counts.roomy) {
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

}  // namespace undercroft
