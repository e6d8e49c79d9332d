#include "core/carve/corridors.h"

#include <algorithm>
#include <array>

#include "core/carve/corridor_noise.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

constexpr char kNoGate = 0;
constexpr int kRowsForTwoDoors = 6;  // A shorter corridor with a door at each end is a cupboard.

void Fill(Canvas& canvas, const Rect& rect, char glyph, OwnerId owner) {
  for (int y = rect.y; y < rect.bottom(); ++y) {
    const size_t row = canvas.IndexOf({rect.x, y});
    for (size_t i = row; i < row + rect.width; ++i) {
      canvas.tiles[i] = glyph;
      canvas.owners[i] = static_cast<uint16_t>(owner);
    }
  }
}

void FillCorridor(Canvas& canvas, const Polyline& path, int width, char glyph, OwnerId owner) {
  if (path.size() < 2) return;  // Its one row is filled with its gates.
  ForEachCorridorRect(path, width, [&](const Rect& rect) { Fill(canvas, rect, glyph, owner); });
}

// The row of a corridor at `at`, across the way out of `socket`.
Rect RowAt(Point at, const Socket& socket) {
  const Rect brush = Brush(at, socket.width);
  return Outward(socket.side).x != 0 ? Rect{at.x, brush.y, 1, brush.height}
                                     : Rect{brush.x, at.y, brush.width, 1};
}

Socket SocketOf(const Plan& plan, const PlanLink& link, RoomId room) {
  return plan.sites.candidates[link.candidate].SocketAt(plan.rooms[room].site);
}

// A cluster's own style holds within it; the recipe's holds everywhere else.
const CorridorStyle& StyleOf(const Recipe& recipe, const Plan& plan, const PlanLink& link) {
  const int district = plan.SiteOf(link.from).district;
  if (plan.sites.clusters.empty() || district != plan.SiteOf(link.to).district) {
    return recipe.corridors;
  }
  return recipe.cluster_kinds[plan.sites.clusters[district].kind].corridors;
}

// Replaces the link's plain route with a rough one that no `turns` rule judges differently.
void Wear(const Recipe& recipe, const Plan& plan, LinkId id, const CorridorStyle& style,
          Random& random, Canvas& canvas) {
  const PlanLink& link = plan.links[id];
  Polyline& path = canvas.links[id].path;
  DugCorridor corridor = {plan.OwnerOf(id), plan.sites.candidates[link.candidate].width};
  const RuleSet rules = plan.rooms[link.from].rules | plan.rooms[link.to].rules;
  for (int i = 0; i < Count(recipe.rules); ++i) {
    const Rule& rule = recipe.rules[i];
    if (!Limits(rule, Amount::kBends) || (rules & RuleBit(i)) == 0) continue;
    const int plain = MostBends(path, rule.tiles);
    corridor.limits.push_back(
        {rule.tiles, {std::min(rule.bounds.min, plain), std::max(rule.bounds.max, plain)}});
  }
  Polyline rough = Roughen(path, corridor, style, canvas, random);
  if (rough != path) {
    FillCorridor(canvas, path, corridor.width, tile::kRock, 0);
    FillCorridor(canvas, rough, corridor.width, tile::kFloor, corridor.owner);
    path = std::move(rough);
  }
  Fray(path, corridor, style.noise, canvas, random);
}

// The gates that a link must have at its `from` and `to` ends. A secret hides all that follows,
// and nobody falls before they have passed the lock.
std::array<char, 2> NeededGates(const PlanLink& link) {
  const bool drop = link.kind == LinkKind::kDrop;
  std::array<char, 2> gates = {kNoGate, kNoGate};
  if (link.secret) gates[0] = tile::kSecretDoor;
  if (drop) gates[1] = tile::kDrop;
  if (!link.keys.empty()) gates[drop ? 0 : 1] = tile::kLockedDoor;
  return gates;
}

void HangGate(const Plan& plan, LinkId id, Point at, const Socket& socket, char glyph,
              Canvas& canvas) {
  const Rect row = RowAt(at, socket);
  Fill(canvas, row, glyph, plan.OwnerOf(id));
  const Point along = Outward(socket.side).x != 0 ? Point{0, 1} : Point{1, 0};
  const Point first = {row.x, row.y};
  for (int i = 0; i < socket.width; ++i) canvas.links[id].gates.push_back(first + along * i);
  for (const Point post : {first - along, first + along * socket.width}) {
    char& wall = canvas.tiles[canvas.IndexOf(post)];
    if (wall == tile::kChasm) wall = tile::kRock;
  }
}

void HangGates(const Plan& plan, LinkId id, int door_chance, Random& random, Canvas& canvas) {
  const PlanLink& link = plan.links[id];
  const Polyline& path = canvas.links[id].path;
  const std::array<Socket, 2> sockets = {SocketOf(plan, link, link.from),
                                         SocketOf(plan, link, link.to)};
  std::array<Point, 2> rows = {path.front(), path.back()};
  std::array<char, 2> gates = NeededGates(link);
  if (link.kind == LinkKind::kDoor) {
    if (gates[0] == kNoGate && gates[1] == kNoGate) gates[1] = tile::kDoor;
    // A lone door stands in the middle of its wall; a secret one stays flush, or it would show.
    if (gates[0] == kNoGate) rows[1] = Rect::Spanning(rows[0], rows[1]).center();
  } else {
    const bool roomy = Manhattan(rows[0], rows[1]) + 1 >= kRowsForTwoDoors;
    const int first = random.Below(2);
    for (const int end : {first, 1 - first}) {
      const bool wanted = random.Chance(door_chance);
      if (wanted && gates[end] == kNoGate && (roomy || gates[1 - end] == kNoGate)) {
        gates[end] = tile::kDoor;
      }
    }
  }
  if (path.size() == 1) Fill(canvas, RowAt(rows[0], sockets[0]), tile::kFloor, plan.OwnerOf(id));
  for (const int end : {0, 1}) {
    if (gates[end] != kNoGate) HangGate(plan, id, rows[end], sockets[end], gates[end], canvas);
  }
}

}  // namespace

void CarveCorridors(const Recipe& recipe, const Plan& plan, const Seed& seed, Canvas& canvas) {
  // Every plain route is dug first, so that no corridor wanders into the space of a later one.
  for (const LinkId id : plan.links.ids()) {
    const int width = plan.sites.candidates[plan.links[id].candidate].width;
    FillCorridor(canvas, canvas.links[id].path, width, tile::kFloor, plan.OwnerOf(id));
  }
  for (const LinkId id : plan.links.ids()) {
    const PlanLink& link = plan.links[id];
    if (link.kind == LinkKind::kOpen) continue;
    const CorridorStyle& style = StyleOf(recipe, plan, link);
    Random random = seed.Stream("corridors", link.candidate.index());
    Random doors(random.Next());  // So that noise moves no door.
    if (link.kind != LinkKind::kDoor && (style.noise > 0 || style.mode == CorridorMode::kFlex)) {
      Wear(recipe, plan, id, style, random, canvas);
    }
    HangGates(plan, id, style.door_chance, doors, canvas);
  }
}

}  // namespace undercroft
