// Turns a finished draft into a plan.
#include <algorithm>

#include "core/base/status.h"
#include "core/plan/allotter.h"
#include "core/plan/passes.h"
#include "core/plan/solution.h"
#include "core/rules/readings.h"

namespace undercroft {
namespace {

// So that neighbours on a flat stretch of the curve differ.
constexpr int kTensionJitter = 3;
// A branch is calmer than the path that it leaves, and tenser the deeper it goes, up to a point.
constexpr int kBranchTensionPercent = 75;
constexpr int kTensionPerDepth = 3;
constexpr int kTensestDepth = 4;

int CurveAt(int progress, const Recipe& recipe) {
  int start = 0;
  for (const Phase& phase : recipe.arc) {
    if (progress <= phase.until) {
      return phase.tension_from + (phase.tension_to - phase.tension_from) * (progress - start) /
                                      std::max(1, phase.until - start);
    }
    start = phase.until;
  }
  return 0;
}

int TensionOf(RoomId id, Random& random, const Draft& draft) {
  const int depth = draft.DepthOf(id);
  int tension = CurveAt(draft.facts().rooms[id].progress, draft.recipe());
  if (depth > 0)
    tension =
        tension * kBranchTensionPercent / 100 + kTensionPerDepth * std::min(depth, kTensestDepth);
  tension += draft.RoleOf(id).tension + random.Between(-kTensionJitter, kTensionJitter);
  const Bounds allowed = TensionAllowed(draft.reader(), id);
  return std::clamp(tension, allowed.min, allowed.max);
}

LinkKind KindOf(const LinkFacts& link) {
  for (const LinkKind kind : {LinkKind::kOpen, LinkKind::kDoor, LinkKind::kDrop}) {
    if (link.Is(TraitOf(kind))) return kind;
  }
  return LinkKind::kCorridor;
}

}  // namespace

absl::StatusOr<Plan> FinishPlan(const Seed& seed, const Draft& draft) {
  if (draft.budget().meter().cancelled()) return absl::CancelledError("cancelled");
  if (const RuleSet unmet = draft.ledger().UnmetByLuck(); unmet != 0) {
    ForEachRule(unmet, [&](int rule) { ++draft.budget().effort().unpaid[rule]; });
    return absl::AbortedError("the rooms did not meet the rules");
  }
  Random random = seed.Stream("tension", draft.budget().effort().attempts);
  Plan plan = {.steps = draft.steps()};
  plan.rooms.resize(draft.rooms().size());
  int super_rooms = 0;
  for (const RoomId id : draft.rooms().ids()) {
    const DraftRoom& source = draft.rooms()[id];
    const RoomFacts& facts = draft.facts().rooms[id];
    PlanRoom& room = plan.rooms[id];
    room.site = source.site;
    room.role = source.role;
    room.labels = facts.labels;
    room.parent = source.parent;
    room.progress = facts.progress;
    room.tension = TensionOf(id, random, draft);
    room.hidden = source.hidden != 0;
    room.rules = facts.selected;
    room.flow = source.flow;
    room.flow_room = source.flow_room;
    const RoomId head = source.head;
    if (draft.rooms()[head].members > 1) {
      room.super_room = head == id ? ++super_rooms : plan.rooms[head].super_room;
    }
  }

  plan.links.resize(draft.links().size());
  for (const LinkId id : draft.links().ids()) {
    const LinkFacts& link = draft.facts().links[id];
    PlanLink& planned = plan.links[id];
    planned.from = link.rooms[0];
    planned.to = link.rooms[1];
    planned.candidate = draft.links()[id].candidate;
    planned.kind = KindOf(link);
    planned.secret = link.Is(kSecretTrait);
    planned.opens_from = draft.links()[id].opens_from;
  }
  plan.IndexLinks();
  UC_ASSIGN_OR_RETURN(const Solution solution, SolvePlan(draft, plan));
  UC_RETURN_IF_ERROR(AllotContent(seed, draft, solution, plan));
  return plan;
}

}  // namespace undercroft
