#include "core/plan/sketch.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/gates/flow_puzzle.h"
#include "core/layout/drawn/drawn_sites.h"
#include "core/layout/screens/flow_cells.h"
#include "core/layout/screens/screen_sites.h"
#include "core/plan/passes.h"
#include "core/plan/replay.h"
#include "core/plan/sketch_sites.h"
#include "core/rules/groups.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

// A sketch costs little beside a layout, so an attempt may make this many. The last two take the
// least and the most of every range.
constexpr int kRolls = 16;
// Where the drawing alone has broken a rule at every roll, it gets this many before it is refused.
constexpr int kRollsToRefuse = 256;
// Attempts that a rule on nearby rooms may fail by bad luck, before the rooms are moved apart.
constexpr int kAttemptsAtUsualSpacing = 3;
// Tiles that a room keeps beside those that its keys and the rules need.
constexpr int kSpareFloor = 3;
// Screens to leave free where only the rules add side rooms.
constexpr int kSideRoomsForRules = 12;

// Demands the rooms that declared keys lock or lie in, for as much of them as the flow leaves
// undrawn.
void AskForRoomsOfKeys(const Flow& flow, Recipe& recipe) {
  const auto ask = [&](const std::string& name, const std::optional<Selector>& rooms, int least) {
    if (!rooms || least <= 0 || Count(recipe.rules) == kMaxRules) return;
    recipe.rules.push_back({.name = name,
                            .rooms = *rooms,
                            .measure = FindMeasure("count"),
                            .bounds = {least, kEndless},
                            .per = Per::kDungeon});
  };
  for (const KeySpec& key : recipe.keys) {
    const auto named = std::ranges::find(flow.keys, key.name, &FlowKey::name);
    const int drawn = DoorsOf(flow, static_cast<int>(named - flow.keys.begin()));
    const int doors = key.doors.value_or(Bounds{1, 1}).min - drawn;
    ask(absl::StrCat("keys.", key.name, ".locks"), key.locks, doors);
    if (drawn > 0 && key.kind != KeyKind::kSpent) continue;
    ask(absl::StrCat("keys.", key.name, ".found_in"), key.found_in, std::min(doors, 1));
  }
}

// The recipe as a sketch sees it. Each rule keeps its place, so that blame falls on the right one.
Recipe WithoutMap(Recipe recipe, FlowId flow) {
  for (Rule& rule : recipe.rules) {
    if (Reads(rule, kReadsRoutes | kReadsNearbyRooms | kReadsHeading)) {
      rule = {.name = rule.name, .measure = FindMeasure("count"), .per = Per::kDungeon};
    } else if (rule.per == Per::kQuadrant) {
      rule.per = Per::kDungeon;
      rule.bounds.min *= kQuadrants;
      if (rule.bounds.max < kEndless) rule.bounds.max *= kQuadrants;
    }
  }
  AskForRoomsOfKeys(recipe.flows[flow], recipe);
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

int FloorWanted(RoomId room, const Draft& draft) {
  const Recipe& recipe = draft.recipe();
  int tiles = draft.rooms()[room].keys;
  if (room.index() == 0) tiles += recipe.population.spawn_tiles.min;
  ForEachRule(draft.facts().rooms[room].selected, [&](int index) {
    const Rule& rule = recipe.rules[index];
    if (Limits(rule, Amount::kEntities) && rule.per == Per::kRoom) tiles += rule.bounds.min;
  });
  return tiles > 0 ? tiles + kSpareFloor : 0;
}

DrawnJoin JoinOf(const SkeletonLink& link) {
  if (link.Is(kKindTraits)) return link.Is(kDoorTrait) ? DrawnJoin::kDoor : DrawnJoin::kCorridor;
  if (link.wish == LinkWish::kDoor) return DrawnJoin::kDoor;
  if (link.wish == LinkWish::kCorridor) return DrawnJoin::kCorridor;
  return link.likes_door ? DrawnJoin::kDoorIfPossible : DrawnJoin::kAny;
}

DrawnGraph GraphOf(const Skeleton& skeleton, const Draft& draft) {
  const Flow& flow = draft.recipe().flows[skeleton.flow];
  DrawnGraph graph;
  for (const RoomId id : skeleton.rooms.ids()) {
    const SkeletonRoom& room = skeleton.rooms[id];
    graph.rooms.push_back({room.role,
                           room.flow_room != kNotDrawn ? flow.rooms[room.flow_room].name : "",
                           FloorWanted(id, draft)});
  }
  for (const SkeletonLink& link : skeleton.links) {
    int gates = 0;
    for (const LinkTraits gate : {kLockedTrait, kSecretTrait, kDropTrait}) {
      gates += link.Is(gate) ? 1 : 0;
    }
    graph.links.push_back({{link.from.index(), link.to.index()}, JoinOf(link), gates});
  }
  return graph;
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

// All sites are one district, which is a cluster if the layout has them.
void MakeOneDistrict(const Recipe& recipe, const Sketch& sketch, Sites& sites) {
  sites.district_of_step.assign(sketch.skeleton.steps + 1, 0);
  if (recipe.map.layout != Layout::kClusters) return;
  const ClusterKindId kind = sketch.kind;
  sites.clusters = {{.kind = kind, .fog = kind.valid() ? recipe.cluster_kinds[kind].fog : 0}};
}

// The recipe as the layout sees it: in the style of the one cluster, and on every other attempt
// with the rooms farther apart, where a maximum on nearby rooms keeps objecting.
Recipe ForLayout(Recipe recipe, ClusterKindId kind, const Effort& effort) {
  if (kind.valid()) {
    recipe.corridors = recipe.cluster_kinds[kind].corridors;
    recipe.map.spacing = recipe.cluster_kinds[kind].spacing.value_or(recipe.map.spacing);
  }
  int radius = 0;
  for (int index = 0; index < Count(recipe.rules); ++index) {
    const Rule& rule = recipe.rules[index];
    if (Reads(rule, kReadsNearbyRooms) && rule.bounds.max < kEndless && effort.vetoes[index] > 0) {
      radius = std::max(radius, rule.tiles);
    }
  }
  const int added = effort.attempts % 2 == 0 ? effort.attempts - kAttemptsAtUsualSpacing : 0;
  recipe.map.spacing += std::clamp(added, 0, radius);
  return recipe;
}

class Sketcher {
 public:
  Sketcher(const Recipe& recipe, FlowId flow, const Tactics& tactics, Random& random,
           Budget& budget)
      : recipe_(recipe),
        mapless_(WithoutMap(recipe, flow)),
        flow_(flow),
        tactics_(tactics),
        random_(random),
        budget_(budget) {}

  absl::StatusOr<Sketch> Run() {
    absl::Status failure;
    const auto only_broken = [&] { return broken_drawings_ == roll_; };
    for (; roll_ < (only_broken() && varies_ ? kRollsToRefuse : kRolls); ++roll_) {
      absl::StatusOr<Sketch> sketch = Roll();
      if (!absl::IsAborted(sketch.status()) || budget_.Hopeless()) return sketch;
      failure = sketch.status();
    }
    return only_broken() ? absl::InvalidArgumentError(failure.message()) : failure;
  }

 private:
  int Within(Bounds range) {
    varies_ = varies_ || range.min < range.max;
    if (roll_ == kRolls - 2) return range.min;
    return roll_ == kRolls - 1 ? range.max : random_.Within(range);
  }
  int Added(std::optional<Bounds> range) {
    return range ? Within({range->min, std::clamp(kMaxRooms, range->min, range->max)}) : 0;
  }

  ClusterKindId RollKind() {
    if (recipe_.map.layout != Layout::kClusters) return {};
    return ClusterKindId(random_.Weighted(recipe_.cluster_kinds, [](const ClusterKind& kind) {
      return kind.count && kind.count->max == 0 ? 0 : kind.rooms.max;
    }));
  }

  absl::Status RollSkeleton(Sketch& sketch) {
    const Flow& flow = recipe_.flows[flow_];
    std::vector<int> lengths;
    for (const FlowLink& link : flow.links) {
      lengths.push_back(link.through ? Within(link.through->rooms) : 0);
    }
    FlowCells cells;
    if (recipe_.map.layout == Layout::kScreens) {
      UC_ASSIGN_OR_RETURN(cells, PlaceFlowOnScreens(recipe_, flow, random_, budget_.meter()));
      for (int link = 0; link < Count(lengths); ++link)
        lengths[link] = Count(cells.stretches[link]);
    }
    UC_ASSIGN_OR_RETURN(sketch.skeleton, Unroll(recipe_, flow_, lengths, budget_.meter()));
    if (!cells.rooms.empty()) sketch.cells = CellsOf(sketch.skeleton, cells);
    return absl::OkStatus();
  }

  absl::StatusOr<Sketch> Roll() {
    Sketch sketch = {.kind = RollKind()};
    UC_RETURN_IF_ERROR(RollSkeleton(sketch));
    const Skeleton& skeleton = sketch.skeleton;
    const int rooms = Added(recipe_.branches.rooms);
    const int loops = Added(recipe_.branches.loops);
    sketch.counts.steps = skeleton.steps;
    sketch.counts.drawn_loops = skeleton.loops();
    if (recipe_.branches.rooms) sketch.counts.branch_rooms = skeleton.branch_rooms() + rooms;
    SketchSites sites(recipe_, skeleton, rooms, loops, random_);
    MakeOneDistrict(recipe_, sketch, sites.sites());

    budget_.StartAttempt(sites.sites().sites.count());
    Draft draft(mapless_, sketch.counts, sites.sites(), budget_, tactics_);
    if (!DrawSkeleton(skeleton, draft)) {
      ++broken_drawings_;
      return absl::AbortedError(ExplainVeto(skeleton, draft));
    }
    if (recipe_.map.layout == Layout::kScreens) {
      sketch.graph = GraphOf(skeleton, draft);
      return sketch;
    }
    IdVector<LinkId, LinkWish> wishes;
    const auto vetoes = budget_.effort().vetoes;
    if (!CastSkeleton(skeleton, random_, draft, wishes)) {
      return CastFailure(skeleton, budget_.effort().vetoes != vetoes, draft);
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

  // A minimum is seen to be out of reach only once every room has its role. The drawing is at
  // fault where no role could have helped.
  absl::Status CastFailure(const Skeleton& skeleton, bool vetoed, Draft& draft) {
    constexpr absl::string_view kReason = "the productions gave no roles that fit the flow";
    if (!vetoed) return draft.Fail(kReason, Payer::kBranches);
    const Subject& veto = draft.ledger().last_veto();
    const bool drawn_exits = LimitsAllExits(mapless_.rules[veto.rule]) && veto.room.valid() &&
                             skeleton.rooms[veto.room].flow_room != kNotDrawn;
    if (!drawn_exits && !skeleton.generated.empty()) {
      return draft.Fail(absl::StrCat(kReason, "; with the last, ", ExplainVeto(skeleton, draft)),
                        Payer::kBranches);
    }
    ++broken_drawings_;
    return absl::AbortedError(ExplainVeto(skeleton, draft));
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
  const Recipe mapless_;
  FlowId flow_;
  const Tactics& tactics_;
  Random& random_;
  Budget& budget_;
  int roll_ = 0;
  int broken_drawings_ = 0;  // Rolls that failed before anything was generated.
  bool varies_ = false;      // Whether a roll has had any choice of lengths or counts.
};

}  // namespace

FlowId ChooseFlow(const Recipe& recipe, Random random) {
  const std::vector<FlowChoice>& flows = recipe.path.flows;
  return flows[random.Weighted(flows, [](const FlowChoice& choice) { return choice.weight; })].flow;
}

absl::StatusOr<Sketch> SketchFlow(const Recipe& recipe, FlowId flow, const Tactics& tactics,
                                  Random random, Budget& budget) {
  return Sketcher(recipe, flow, tactics, random, budget).Run();
}

absl::StatusOr<Sites> LayOutSketch(const Recipe& recipe, const Sketch& sketch, Random random,
                                   Budget& budget) {
  const int drawn = sketch.skeleton.branch_rooms();
  const int side_rooms = sketch.counts.branch_rooms.value_or(drawn + kSideRoomsForRules) - drawn;
  UC_ASSIGN_OR_RETURN(Sites sites,
                      recipe.map.layout == Layout::kScreens
                          ? MakeDrawnScreenSites(recipe, sketch.graph, sketch.cells, side_rooms,
                                                 random, budget.meter())
                          : MakeDrawnSites(ForLayout(recipe, sketch.kind, budget.effort()),
                                           sketch.graph, random, budget.meter()));
  MakeOneDistrict(recipe, sketch, sites);
  return sites;
}

}  // namespace undercroft
