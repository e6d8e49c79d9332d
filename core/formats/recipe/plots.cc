#include "core/formats/recipe/plots.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/tree/problem.h"
#include "core/layout/demand.h"

namespace undercroft {

absl::Status CheckPlots(Node& root, Recipe& recipe) {
  if (recipe.map.layout != Layout::kClusters || !recipe.path.flows.empty()) return absl::OkStatus();
  for (ClusterKind& kind : recipe.cluster_kinds) {
    for (const auto& [key, role] :
         {std::pair("street", &kind.street), std::pair("yard", &kind.yard),
          std::pair("corners", &kind.corners)}) {
      if (!role->valid() || DemandOf(recipe, {}, &kind).roles[*role].rooms > 0) continue;
      Node& node = *root.Find("clusters")->Find(kind.name);
      const Origin& origin = node.Find(key)->origin;
      if (!origin.built_in) {
        return Refuse(origin, absl::StrCat("clusters.", kind.name, ".", key),
                      absl::StrCat("no production of this kind proposes the role ",
                                   recipe.roles[*role].name, "; add an option for it to one"));
      }
      node.Remove(key);
      *role = {};
    }
  }
  return absl::OkStatus();
}

}  // namespace undercroft
