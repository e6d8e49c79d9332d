#include "core/plan/sketch.h"

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/layout/screens/flow_cells.h"
#include "core/plan/key_demands.h"
#include "core/plan/passes.h"
#include "core/plan/replay.h"
#include "core/plan/rolls.h"
#include "core/plan/sketch_layout.h"
#include "core/plan/sketch_sites.h"
#include "core/rules/groups.h"
#include "core/rules/measure.h"
#include "core/rules/selectors.h"

namespace undercroft {
namespace {

// A sketch costs little beside a layout, so an attempt may make this many.
constexpr int kSketches = 16;
// Rolls at which the drawing alone breaks a rule cost less again, and are counted apart. The first
// attempt has enough of them to try every roll of most flows.
constexpr int kBrokenRollsAtFirst = 256;
constexpr int kBrokenRollsLater = 32;

// The recipe as a sketch sees it. Each rule keeps its place, so that blame falls on the right one.
Recipe WithoutMap(Recipe recipe) {
  for (Rule& rule : recipe.rules) {
    if (Reads(rule, kReadsRoutes | kReadsNearbyRooms | kReadsHeading)) {
      rule = {.name = rule.name, .measure = FindMeasure("count"), .per = Per::kDungeon};
    } else if (rule.per == Per::kQuadrant) {
      rule.per = Per::kDungeon;
      rule.bounds.min *= kQuadrants;
      if (rule.bounds.max < kEndless) rule.bounds.max *= kQuadrants;
    }
  }
  for (Phase& phase : recipe.arc) phase.production = {};
  // SketchSites closes the loops.
  if (recipe.branches.loops) recipe.branches.loops->min = 0;
  return recipe;
}

// The grower does not say which phrase a side room came from, so this is what they all agree on.
LinkWish WishOf(RoleId role, const Production& production) {
  std::optional<LinkWish> wish;
  for (const Phrase& phrase : production.phrases) {
    for (const PhraseRoom& room : phrase.rooms) {
      if (room.role != role) continue;
      wish = wish.value_or(room.link) == room.link ? room.link : LinkWish::kAny;
    }
  }
  return wish.value_or(LinkWish::kAny);
}

std::vector<Point> CellsOf(const Skeleton& skeleton, const FlowCells& cells) {
  std::vector<Point> by_room;
  for (const SkeletonRoom& room : skeleton.rooms) {
    by_room.push_back(room.flow_room != kNotDrawn ? cells.rooms[room.flow_room] : Point());
  }
  auto room = skeleton.generated.begin();
  for (const std::vector<Point>& stretch : cells.stretches) {
    for (const Point cell : stretch) by_room[room++->index()] = cell;
  }
  return by_room;
}

// A minimum is seen to be out of reach only once every room has its role. Whether the draft's last
// veto would have come whatever roles and kinds of link had been chosen.
bool NoRoleCouldHelp(const Skeleton& skeleton, const Draft& draft) {
  if (skeleton.generated.empty() && !draft.ledger().counts_link_kinds()) return true;
  const Subject& veto = draft.ledger().last_veto();
  const Rule& rule = draft.recipe().rules[veto.rule];
  if (!LimitsAllExits(rule) || HasProximity(rule.rooms) || !veto.room.valid() ||
      skeleton.rooms[veto.room].flow_room == kNotDrawn) {
    return false;
  }
  const int loops = draft.LoopsWanted()->max - skeleton.loops();
  return draft.facts().rooms[veto.room].exits + draft.rooms_left() + loops < rule.bounds.min;
}

class Sketcher {
 public:
  Sketcher(const Recipe& recipe, FlowId flow, const Tactics& tactics, Random& random,
           Budget& budget, const Landscape& landscape)
      : recipe_(recipe),
        landscape_(landscape),
        mapless_(WithoutMap(recipe)),
        flow_(flow),
        tactics_(tactics),
        random_(random),
        budget_(budget),
        rolls_(recipe, recipe.flows[flow], random) {}

  absl::StatusOr<Sketch> Run() {
    const int most_broken = budget_.effort().attempts > 1 ? kBrokenRollsLater : kBrokenRollsAtFirst;
    absl::Status failure;
    for (int rolls = 0; rolls - broken_ < kSketches && broken_ < most_broken; ++rolls) {
      absl::StatusOr<Sketch> sketch = SketchOf(rolls_.Next());
      if (!absl::IsAborted(sketch.status()) || budget_.Hopeless()) return sketch;
      failure = sketch.status();
    }
    return failure;
  }

 private:
  absl::Status MakeSkeleton(Roll& roll, Sketch& sketch) {
    FlowCells cells;
    if (recipe_.map.layout == Layout::kScreens) {
      // Only some lengths fit the lattice.
      UC_ASSIGN_OR_RETURN(cells, PlaceFlowOnScreens(recipe_, recipe_.flows[flow_], random_,
                                                    budget_.meter(), landscape_));
      for (int link = 0; link < Count(roll.lengths); ++link) {
        roll.lengths[link] = Count(cells.stretches[link]);
      }
    }
    UC_ASSIGN_OR_RETURN(sketch.skeleton, Unroll(recipe_, flow_, roll.lengths, budget_.meter()));
    if (!cells.rooms.empty()) sketch.cells = CellsOf(sketch.skeleton, cells);
    return absl::OkStatus();
  }

  absl::StatusOr<Sketch> SketchOf(Roll roll) {
    Sketch sketch = {.kind = roll.kind};
    UC_RETURN_IF_ERROR(MakeSkeleton(roll, sketch));
    const Skeleton& skeleton = sketch.skeleton;
    const int rooms = roll.side_rooms;
    const int loops = roll.loops;
    sketch.counts.landscape = landscape_;
    sketch.counts.steps = skeleton.steps;
    sketch.counts.drawn_loops = skeleton.loops();
    if (recipe_.branches.rooms) sketch.counts.branch_rooms = skeleton.branch_rooms() + rooms;
    SketchSites sites(recipe_, skeleton, rooms, loops, random_);
    MakeOneDistrict(recipe_, sketch, sites.sites());

    budget_.StartAttempt(sites.sites().sites.count());
    Draft draft(mapless_, sketch.counts, sites.sites(), budget_, tactics_);
    if (!DrawSkeleton(skeleton, draft)) return Broken(roll, skeleton, draft);
    UC_RETURN_IF_ERROR(CheckPlacesForLocks(skeleton, draft));
    if (recipe_.map.layout == Layout::kScreens) {
      sketch.graph = GraphOf(skeleton, draft);
      return sketch;
    }
    IdVector<LinkId, LinkWish> wishes;
    const auto vetoes = budget_.effort().vetoes;
    if (!CastSkeleton(skeleton, random_, draft, wishes)) {
      std::string reason = "the productions gave no roles that fit the flow";
      if (budget_.effort().vetoes == vetoes) return draft.Fail(reason, Payer::kBranches);
      if (NoRoleCouldHelp(skeleton, draft)) return Broken(roll, skeleton, draft);
      rolls_.Blame(roll, skeleton, draft.ledger().last_veto().room);
      absl::StrAppend(&reason, "; with the last, ", ExplainVeto(skeleton, draft));
      return draft.Fail(reason, Payer::kBranches);
    }
    UC_RETURN_IF_ERROR(GrowSideRooms(Random(random_.Next()), draft));
    sites.CloseLoops(skeleton.loops() + loops - draft.loops(), random_, draft);
    const int least_loops = skeleton.loops() + recipe_.branches.loops.value_or(Bounds{}).min;
    if (draft.loops() < least_loops || (draft.loops() > skeleton.loops() && !IsPlanar(draft))) {
      return draft.Fail("some of branches.loops found no place in the flow", Payer::kBranches);
    }
    // Only a rehearsal, since a layout is dear to waste on a graph that has no place for a lock.
    UC_RETURN_IF_ERROR(PlaceLocks(Random(random_.Next()), draft));
    Record(draft, wishes, sketch);
    return sketch;
  }

  // The failure of a roll at which the drawing alone breaks a rule.
  absl::Status Broken(const Roll& roll, const Skeleton& skeleton, const Draft& draft) {
    ++broken_;
    const Subject& veto = draft.ledger().last_veto();
    rolls_.Blame(roll, skeleton, veto.room);
    rolls_.RuleOut(roll);
    rules_broken_ |= RuleBit(veto.rule);
    const std::string breach = ExplainVeto(skeleton, draft);
    if (!rolls_.AllRuledOut()) {
      return absl::AbortedError(absl::StrCat("with the last lengths and counts tried, ", breach));
    }
    const bool one_rule = rules_broken_ == RuleBit(veto.rule);
    return absl::InvalidArgumentError(absl::StrCat(
        breach, one_rule ? "" : ", or another rule, whatever lengths and counts it is given"));
  }

  // Adds to the skeleton what the draft has chosen.
  void Record(const Draft& draft, const IdVector<LinkId, LinkWish>& wishes, Sketch& sketch) const {
    Skeleton& skeleton = sketch.skeleton;
    for (const LinkId id : draft.links().ids()) {
      const LinkFacts& link = draft.facts().links[id];
      if (id.index() < wishes.count()) {
        skeleton.links[id].wish = wishes[id];
      } else {
        skeleton.links.Add({link.rooms[0], link.rooms[1],
                            static_cast<LinkTraits>(link.traits & (kSecretTrait | kDropTrait))});
      }
      skeleton.links[id].likes_door = link.Is(kDoorTrait);
    }
    ProductionId production;
    if (sketch.kind.valid()) production = recipe_.cluster_kinds[sketch.kind].branch_production;
    if (!production.valid()) production = recipe_.branches.production;
    for (const RoomId id : draft.rooms().ids()) {
      const DraftRoom& room = draft.rooms()[id];
      if (id.index() == skeleton.rooms.count()) {
        skeleton.generated.push_back(skeleton.rooms.Add({.parent_link = room.parent_link,
                                                         .production = production,
                                                         .way_in = room.parent_link}));
        if (production.valid() && !draft.last_resort()) {
          skeleton.links[room.parent_link].wish =
              WishOf(room.role, recipe_.productions[production]);
        }
      }
      skeleton.rooms[id].role = room.role;
    }
    sketch.graph = GraphOf(skeleton, draft);
    sketch.counts.branch_rooms = skeleton.branch_rooms();
  }

  const Recipe& recipe_;
  const Landscape& landscape_;
  const Recipe mapless_;
  FlowId flow_;
  const Tactics& tactics_;
  Random& random_;
  Budget& budget_;
  Rolls rolls_;
  int broken_ = 0;  // Rolls at which the drawing alone broke a rule.
  RuleSet rules_broken_ = 0;
};

FlowId Choose(const std::vector<FlowChoice>& flows, const Seed& seed) {
  Random random = seed.Stream("flow", 0);
  return flows[random.Weighted(flows, [](const FlowChoice& choice) { return choice.weight; })].flow;
}

}  // namespace

FlowId ChooseFlow(const Recipe& recipe, const Seed& seed) {
  return Choose(recipe.path.flows, seed);
}

absl::StatusOr<std::vector<FlowChoice>> FlowsFromEntry(const Recipe& recipe, const Seed& seed,
                                                       WorkMeter& meter) {
  std::vector<FlowChoice> flows = recipe.path.flows;
  if (!recipe.path.entry_at || recipe.map.layout != Layout::kScreens) return flows;
  Landscape landscape = RollLandscape(recipe, seed);
  landscape.GiveWay();
  Random random = seed.Stream("entry", 0);
  for (;;) {
    const FlowId flow = Choose(flows, seed);
    absl::Status placed =
        PlaceFlowOnScreens(recipe, recipe.flows[flow], random, meter, landscape).status();
    if (placed.ok()) return flows;
    std::erase_if(flows,
                  [flow](const FlowChoice& it) { return it.flow == flow || it.weight == 0; });
    if (flows.empty() || meter.cancelled()) return placed;
  }
}

absl::StatusOr<Sketch> SketchFlow(const Recipe& recipe, FlowId flow, const Tactics& tactics,
                                  Random random, Budget& budget, const Landscape& landscape) {
  return Sketcher(recipe, flow, tactics, random, budget, landscape).Run();
}

}  // namespace undercroft
