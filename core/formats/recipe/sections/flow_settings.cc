#include "core/formats/recipe/sections/flow_settings.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/tree/problem.h"
#include "core/gates/distances.h"
#include "core/gates/flow_puzzle.h"
#include "core/rules/selectors.h"

namespace undercroft {
namespace {

void CheckOneCluster(const Fields& top, const Recipe& recipe) {
  if (recipe.population.fog == FogMode::kCluster) {
    top.At("play").At("fog").Fail(
        "a flow is one cluster, so this would show the whole map at once; set it to room");
  }
  int clusters = 0;
  std::string first;
  for (const ClusterKind& kind : recipe.cluster_kinds) {
    if (!kind.count || kind.count->min == 0) continue;
    clusters += kind.count->min;
    if (clusters > 1) {
      const std::string others =
          first.empty() ? "" : absl::StrCat(" or clusters.", first, ".count");
      return top.At("clusters")
          .At(kind.name)
          .At("count")
          .Fail(absl::StrCat("a flow is one cluster, and that makes ", clusters, "; remove this",
                             others, " with null"));
    }
    first = kind.name;
  }
}

// A declared key in a flow that names it.
struct DrawnKey {
  const Flow* flow;
  int key;
};

std::vector<int> HomesOf(const DrawnKey& drawn) {
  std::vector<int> rooms;
  for (int room = 0; room < Count(drawn.flow->rooms); ++room) {
    if (std::ranges::count(drawn.flow->rooms[room].holds, drawn.key) > 0) rooms.push_back(room);
  }
  return rooms;
}

// For each of its links, the end that is farther from the entry, or else `to`.
std::vector<int> RoomsLockedBy(const DrawnKey& drawn, const Recipe& recipe) {
  gates::Distances distances(PuzzleWithStretches(recipe, *drawn.flow, &Bounds::min).puzzle);
  const Walk<int>& walk = distances.From(drawn.flow->first, gates::Distances::By::kSecrets);
  std::vector<int> rooms;
  for (const FlowLink& link : drawn.flow->links) {
    if (!Bars(drawn.key, link)) continue;
    rooms.push_back(walk.DistanceTo(link.from) > walk.DistanceTo(link.to) ? link.from : link.to);
  }
  return rooms;
}

// A selector with nothing left to steer must agree with the drawing, and only roles are the same in
// every dungeon.
void CheckAgainstDrawing(const Fields& at, const Selector& selector, const Flow& flow,
                         const std::vector<int>& rooms, absl::string_view verb,
                         const Recipe& recipe) {
  for (const int index : rooms) {
    const FlowRoom& room = flow.rooms[index];
    Selector rest = selector;
    rest.is = rest.is_not = {};
    const bool by_role = SelectsAll(rest);
    if (by_role && MatchesLabels(selector, recipe.roles[room.role].labels)) continue;
    return at.Fail(
        absl::StrCat("in the flow ", Quoted(flow.name), " it ", verb, " ", Quoted(room.name),
                     by_role ? ", which this does not select; change the flow, or"
                             : ", and nothing is left to place; select by `is` and `not` alone, or",
                     " remove this with null"));
  }
}

void CheckDrawnKey(const Fields& fields, const KeySpec& spec, const Recipe& recipe) {
  std::vector<DrawnKey> drawings;
  bool all_doors_drawn = true;
  for (const FlowChoice& choice : recipe.path.flows) {
    const Flow& flow = recipe.flows[choice.flow];
    const auto named = std::ranges::find(flow.keys, spec.name, &FlowKey::name);
    if (named == flow.keys.end()) return;
    const int key = static_cast<int>(named - flow.keys.begin());
    drawings.push_back({&flow, key});
    all_doors_drawn = all_doors_drawn && (!spec.doors || spec.doors->max <= DoorsOf(flow, key));
  }
  for (const DrawnKey& drawn : drawings) {
    if (spec.found_in && (all_doors_drawn || spec.kind != KeyKind::kSpent)) {
      CheckAgainstDrawing(fields.At("found_in"), *spec.found_in, *drawn.flow, HomesOf(drawn),
                          "lies in", recipe);
    }
    if (spec.locks && all_doors_drawn) {
      CheckAgainstDrawing(fields.At("locks"), *spec.locks, *drawn.flow,
                          RoomsLockedBy(drawn, recipe), "locks the way to", recipe);
    }
  }
}

}  // namespace

void CheckSettingsBesideFlow(const Fields& top, const Recipe& recipe) {
  if (recipe.map.layout == Layout::kClusters) CheckOneCluster(top, recipe);
  for (const KeySpec& spec : recipe.keys) {
    if (!top.failed()) CheckDrawnKey(top.At("keys").At(spec.name), spec, recipe);
  }
}

}  // namespace undercroft
