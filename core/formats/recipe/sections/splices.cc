// What a flow must be like for a production to splice it into the path.
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/work_meter.h"
#include "core/diagnose/unused.h"
#include "core/formats/recipe/sections/sections.h"
#include "core/gates/flow_puzzle.h"
#include "core/gates/proof.h"
#include "core/plan/splice_pattern.h"

namespace undercroft {
namespace {

// The keys of later locks may lie anywhere before the splice.
bool LeadsBack(const Flow& flow, const Recipe& recipe, WorkMeter& meter) {
  return gates::ProveWayBack(PuzzleOf(recipe, flow), meter).kind == gates::Finding::Kind::kSound;
}

// Empty if it can be spliced.
std::string WhyNotSpliced(const Flow& flow, const Recipe& recipe, WorkMeter& meter) {
  if (!flow.spliced) return "it needs the rooms `in` and `out`";
  if (Count(flow.rooms) > kMaxSplicedRooms || Count(flow.links) > 2 * kMaxSplicedRooms) {
    return absl::StrCat("it is past the limit of ", kMaxSplicedRooms, " rooms and ",
                        2 * kMaxSplicedRooms, " links");
  }
  for (const FlowRoom& room : flow.rooms) {
    if (!room.role.valid() || !recipe.roles[room.role].traits.landmark_only) continue;
    return absl::StrCat("the role ", Quoted(recipe.roles[room.role].name),
                        " has a fixed place on the path, under path.landmarks");
  }
  for (const FlowKey& key : flow.keys) {
    if (!key.declared) continue;
    return absl::StrCat(Quoted(key.name),
                        " is declared under `keys`, and a dungeon may have any number of "
                        "splices; give the flow's key a name of its own");
  }
  for (const FlowLink& link : flow.links) {
    const bool locked = !link.keys.empty() || link.opens_from;
    const int gates =
        (locked ? 1 : 0) + (link.secret ? 1 : 0) + (link.kind == LinkKind::kDrop ? 1 : 0);
    if (gates > 2) return "a link has two ends, and so no place for a lock, a secret and a drop";
    if (recipe.map.layout == Layout::kScreens && (gates > 1 || link.kind == LinkKind::kCorridor)) {
      return "in the screens layout a link is one gate, with no corridor";
    }
  }
  const SplicePattern pattern(flow);
  if (pattern.way.empty()) {
    return "the path needs a way from `in` to `out` with no secret, and no drop or barred door "
           "from the wrong side";
  }
  if (pattern.hides_key) return "one of its keys lies behind a secret";
  if (!LeadsBack(flow, recipe, meter)) {
    return "a party could be left with no way back to `in`, and so to the keys before it";
  }
  return "";
}

using Productions = std::set<ProductionId>;

// Calls `visit(ProductionId, Fields&)` with each option.
template <typename Visit>
void ForEachOption(Fields top, Visit visit) {
  top.Each("productions", "", [&](const std::string& name, Fields& production) {
    const ProductionId id(top.NumberOf(kProductionNames, name));
    production.Each(kItself, "", [&](const std::string&, Fields& option) { visit(id, option); });
  });
}

// These, and those whose flows they pass on by naming them alone in an option.
Productions WithInner(const Productions& outer, const Fields& top) {
  std::multimap<ProductionId, ProductionId> inner;
  ForEachOption(top, [&](ProductionId id, Fields& option) {
    std::vector<ProductionId> symbols;
    option.Names("rooms", symbols, kProductionNames, "");
    if (symbols.size() == 1) inner.emplace(id, symbols[0]);
  });
  Productions reached = outer;
  for (std::vector<ProductionId> open(outer.begin(), outer.end()); !open.empty();) {
    auto [next, last] = inner.equal_range(open.back());
    for (open.pop_back(); next != last; ++next) {
      if (reached.insert(next->second).second) open.push_back(next->second);
    }
  }
  return reached;
}

}  // namespace

void CheckSplices(const Fields& top, const Recipe& recipe, WorkMeter& meter) {
  if (recipe.flows.empty()) return;
  const StartingProductions starts(recipe);
  const Productions on_path = WithInner(starts.on_path, top);
  const Productions off_path = WithInner(starts.off_path, top);
  std::set<FlowId> checked;
  ForEachOption(top, [&](ProductionId production, Fields& option) {
    FlowId id;
    if (top.failed() || !option.Name("flow", id, kFlowNames, "").given()) return;
    const Flow& flow = recipe.flows[id];
    const Fields at = option.At("flow");
    if (off_path.contains(production) && !on_path.contains(production) && !at.built_in()) {
      at.Fail("a flow is spliced only into the path, and only branches draw on this production");
    }
    if (!checked.insert(id).second) return;
    if (const std::string why = WhyNotSpliced(flow, recipe, meter); !why.empty()) {
      at.Fail(absl::StrCat("the flow ", Quoted(flow.name), " cannot be spliced: ", why));
    }
  });
}

}  // namespace undercroft
