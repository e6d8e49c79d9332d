#include "core/carve/corridors.h"

#include <algorithm>
#include <utility>

#include "core/carve/banks.h"
#include "core/carve/corridor_noise.h"
#include "core/carve/gates.h"
#include "core/carve/paint.h"
#include "core/layout/room_edges.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

void PaintCorridor(const Polyline& path, int width, char glyph, OwnerId owner, Canvas& canvas) {
  if (path.size() < 2) return;  // Its one row is painted with its gates.
  ForEachCorridorRect(path, width, [&](const Rect& rect) { Paint(rect, glyph, owner, canvas); });
}

// Replaces the link's plain route with a rough one that no `turns` rule judges differently.
void AddNoise(const Recipe& recipe, const Plan& plan, LinkId id, const CorridorStyle& style,
              const BitGrid& drawings, Random& random, Canvas& canvas, WorkMeter& meter) {
  const PlanLink& link = plan.links[id];
  Polyline& path = canvas.links[id].path;
  DugCorridor corridor = {plan.OwnerOf(id), plan.sites.candidates[link.candidate].width,
                          plan.sites.outline, &drawings};
  const RuleSet rules = plan.rooms[link.from].rules | plan.rooms[link.to].rules;
  int passage_bends = 0;  // At the most.
  for (const Passage& passage : canvas.links[id].passages) {
    passage_bends += std::max(Count(passage.line) - 1, 0);
  }
  for (int i = 0; i < Count(recipe.rules); ++i) {
    const Rule& rule = recipe.rules[i];
    if (!Limits(rule, Amount::kBends) || (rules & RuleBit(i)) == 0) continue;
    const int plain = MostBends(path, rule.tiles);
    const int most = std::max(rule.bounds.max - passage_bends, plain);
    corridor.limits.push_back({rule.tiles, {std::min(rule.bounds.min, plain), most}});
  }
  Polyline rough = Roughen(path, corridor, style, canvas, random, meter);
  if (meter.cancelled()) return;
  if (rough != path) {
    PaintCorridor(path, corridor.width, tile::kRock, 0, canvas);
    PaintCorridor(rough, corridor.width, tile::kFloor, corridor.owner, canvas);
    path = std::move(rough);
  }
  ChipWalls(path, corridor, style.noise, canvas, random, meter);
}

bool IsNeck(const Passage& passage) { return !passage.line.empty() && !passage.to_socket; }

bool StaysPlain(const Plan& plan, LinkId id, const Canvas& canvas) {
  const PlanLink& link = plan.links[id];
  const CarvedLink& carved = canvas.links[id];
  if (link.kind == LinkKind::kDoor || plan.sites.candidates[link.candidate].bridge) return true;
  // The gate before a neck is clear of its room, so noise could dig away its posts.
  if (std::ranges::any_of(carved.passages, IsNeck)) return true;
  // Water spares a hidden link's plain route, as it does any unused one. More would show.
  if (!IsHidden(plan, link)) return false;
  const Rect near =
      Intersection(Rect::Spanning(carved.path.front(), carved.path.back()).Grown(kBankDepth),
                   {0, 0, canvas.width, canvas.height});
  return std::ranges::any_of(plan.sites.beds, [&](const Bed& bed) { return bed.Touches(near); });
}

void ExtendAlongPassages(CarvedLink& link) {
  for (const Passage& passage : link.passages) {
    std::ranges::reverse(link.path);
    for (const Point at : passage.line) Extend(link.path, at);
  }
}

}  // namespace

void CarveCorridors(const Recipe& recipe, const Plan& plan, const Seed& seed, Canvas& canvas,
                    WorkMeter& meter) {
  // Every plain route is dug first, so that no corridor wanders into the space of a later one.
  for (const LinkId id : plan.links.ids()) {
    const int width = plan.sites.candidates[plan.links[id].candidate].width;
    const Polyline& path = canvas.links[id].path;
    if (path.empty()) continue;
    if (!meter.Spend(Manhattan(path.front(), path.back()) + 1)) return;
    PaintCorridor(path, width, tile::kFloor, plan.OwnerOf(id), canvas);
  }
  BitGrid drawings(canvas.width, canvas.height);
  for (const PrefabUse& use : canvas.prefabs) drawings.Set(canvas.rooms[use.room].bounds.Grown(1));
  for (const LinkId id : plan.links.ids()) {
    const PlanLink& link = plan.links[id];
    if (link.kind == LinkKind::kOpen) continue;
    const CorridorStyle& style =
        CorridorsBetween(recipe, plan.sites, plan.rooms[link.from].site, plan.rooms[link.to].site);
    Random random = seed.Stream("corridors", link.candidate.index());
    Random doors(random.Next());  // So that noise moves no door.
    if ((style.noise > 0 || style.mode == CorridorMode::kFlex) && !StaysPlain(plan, id, canvas)) {
      AddNoise(recipe, plan, id, style, drawings, random, canvas, meter);
    }
    if (meter.cancelled()) return;
    PlaceGates(plan, id, style.door_chance, doors, canvas);
    ExtendAlongPassages(canvas.links[id]);
  }
}

}  // namespace undercroft
