#include "core/carve/rooms.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "core/carve/bits.h"
#include "core/carve/decoration.h"
#include "core/carve/digging.h"
#include "core/carve/footprint.h"
#include "core/carve/lanes.h"
#include "core/carve/outlines.h"
#include "core/carve/paint.h"
#include "core/carve/prefabs.h"
#include "core/carve/shape_weights.h"
#include "core/carve/wings.h"
#include "core/plan/prefab_ledger.h"
#include "core/recipe/prefab.h"

namespace undercroft {
namespace {

// A body as wide as the narrowest link gets through every room.
int NarrowestLink(const Plan& plan) {
  int width = kMaxCorridorWidth;
  for (const PlanLink& link : plan.links) {
    width = std::min(width, plan.sites.candidates[link.candidate].width);
  }
  return width;
}

class RoomCarver {
 public:
  RoomCarver(const Recipe& recipe, const Plan& plan, const Seed& seed, Canvas& canvas,
             WorkMeter& meter)
      : recipe_(recipe),
        architecture_(recipe.architecture),
        plan_(plan),
        seed_(seed),
        canvas_(canvas),
        meter_(meter),
        prefabs_(recipe, plan, plan.prefabs),
        reserved_(canvas.width, canvas.height),
        body_(NarrowestLink(plan)),
        weights_(WeighShapes(architecture_, seed.Stream("taste", 0))),
        wings_(architecture_, plan) {}

  void Run() {
    ReserveBoxesAndRoutes(plan_, reserved_, canvas_);
    // Free space goes to whoever comes first, so the arenas do.
    for (const bool arenas : {true, false}) {
      for (const RoomId room : plan_.rooms.ids()) {
        if (recipe_.roles[plan_.rooms[room].role].traits.arena != arenas) continue;
        Carve(room);
        if (meter_.cancelled()) return;
      }
    }
    canvas_.prefabs = prefabs_.uses();
    if (!dug_rooms_.empty()) DigRooms(plan_, dug_rooms_, reserved_, canvas_, meter_);
    for (CarvedLink& link : canvas_.links) {
      if (link.path.size() == 2 && link.path[0] == link.path[1]) link.path.pop_back();
    }
  }

 private:
  void Carve(RoomId room) {
    const PlanRoom& planned = plan_.rooms[room];
    const RoleArchitecture& role = recipe_.roles[planned.role].architecture;
    Random random = seed_.Stream("rooms", planned.site.index());
    RoomSpace space = FindRoomSpace(recipe_, plan_, room, canvas_, reserved_);
    space.body = body_;
    const auto& shapes = planned.super_room != 0 ? architecture_.super_rooms.shapes : role.shapes;
    meter_.Spend(space.reach().area() + Count(shapes));
    if (planned.prefab.valid()) return BuildPlanned(planned.prefab, space, random);
    if (planned.super_room == 0 && TryPrefabs(role, space, random)) return;
    if (meter_.cancelled()) return;

    if (planned.super_room == 0 && KeepsToPlot(random)) {
      KeepWithin(plan_.SiteOf(room).box.Grown(1), space);
    }
    const Shape& shape =
        planned.super_room != 0 ? MemberShape(planned, random) : RoomShape(role, space, random);
    const Axes axes = ChooseFootprint(shape, space, random);
    canvas_.rooms[room].shape = shape.name;
    if (IsDug(shape.outline)) {
      for (Entrance& entrance : space.entrances) entrance.EndAt(axes.rect);
      const Mask none(axes.rect);
      dug_rooms_.push_back({space, &shape, axes.rect, random, none, none});
    } else {
      Build(shape, axes, space, random);
    }
    Reserve(space, axes.rect);
  }

  // A room that spreads far from its plot breaks its row.
  bool KeepsToPlot(Random& random) const {
    const MapSpec& map = recipe_.map;
    return map.layout == Layout::kGrid && map.regularity > 0 && random.Chance(map.regularity);
  }

  void Reserve(const RoomSpace& space, const Rect& rect) {
    reserved_.Set(rect);
    BringUpLinks(plan_, space, reserved_, canvas_);
  }

  int WeightOn(const RoomSpace& space, ShapeId id) const {
    return ShapeFits(architecture_.shapes[id], space) ? weights_[id] : 0;
  }

  std::optional<Point> EntryPointIn(RoomId room) const {
    return room.index() == 0 ? recipe_.path.entry_at : std::nullopt;
  }

  bool SparesEntryPoint(RoomId room, const Prefab& prefab, const PrefabPlacement& placement) const {
    const std::optional<Point> at = EntryPointIn(room);
    if (!at) return true;
    const char glyph = placement.pose->At(*at - Point{placement.inside.x, placement.inside.y});
    const PrefabMark& mark = prefab.MarkOf(glyph);
    return tile::IsGround(mark.tile) && !mark.category && glyph != kInnerDoorGlyph;
  }

  // Prefabs compete with the shapes by weight, and stand in for each other where one has no room.
  bool TryPrefabs(const RoleArchitecture& role, RoomSpace& space, Random& random) {
    if (role.prefabs.empty()) return false;
    int prefabs = 0;
    int shapes = 0;
    absl::InlinedVector<PrefabId, 8> left;
    for (const PrefabId id : role.prefabs) {
      if (!prefabs_.HasUsesLeft(id)) continue;
      left.push_back(id);
      prefabs += architecture_.prefabs[id].weight;
    }
    if (left.empty()) return false;
    for (const ShapeId id : role.shapes) {
      const Shape& shape = architecture_.shapes[id];
      shapes += ShapeFits(shape, space) ? shape.weight : 0;
    }
    if (random.Below(prefabs + shapes) >= prefabs) return false;
    while (!left.empty() && meter_.Spend(Count(left))) {
      const PrefabId id = prefabs_.TakeNext(left, random);
      const Prefab& prefab = architecture_.prefabs[id];
      if (prefab.capacity < space.floor_needed) continue;
      const auto placement = PlacePrefab(prefab, space, /*required=*/false, random, meter_);
      if (!placement || !SparesEntryPoint(space.room, prefab, *placement)) continue;
      if (!prefabs_.Book(space.room, id)) continue;
      BuildPrefab(plan_, prefab, *placement, space, canvas_);
      Reserve(space, placement->rect);
      return true;
    }
    return false;
  }

  void BuildPlanned(PrefabId id, RoomSpace& space, Random& random) {
    const Prefab& prefab = architecture_.prefabs[id];
    auto placement = PlacePrefab(prefab, space, /*required=*/true, random, meter_);
    if (!placement) {
      // The plan has let its links share a passage.
      for (Socket& socket : space.sockets) socket.bends.reset();
      placement = PlacePrefab(prefab, space, /*required=*/true, random, meter_);
    }
    if (!placement) return;  // It was cancelled.
    BuildPrefab(plan_, prefab, *placement, space, canvas_);
    Reserve(space, placement->rect);
  }

  const Shape& RoomShape(const RoleArchitecture& role, const RoomSpace& space, Random& random) {
    absl::InlinedVector<int, 16> weights;
    for (const ShapeId id : role.shapes) weights.push_back(WeightOn(space, id));
    if (architecture_.unity > 0 && random.Chance(architecture_.unity)) {
      wings_.KeepMostAlike(space.room, role.shapes, absl::MakeSpan(weights));
    }
    if (const int drawn = random.Weighted(weights, std::identity()); drawn >= 0) {
      wings_.Add(space.room, role.shapes[drawn]);
      return architecture_.shapes[role.shapes[drawn]];
    }
    const auto is_dug = [this](ShapeId id) { return IsDug(architecture_.shapes[id].outline); };
    return std::ranges::any_of(role.shapes, is_dug) ? plain_cave_ : plain_room_;
  }

  // All members of a super-room have one carver, but each has its own decoration.
  const Shape& MemberShape(const PlanRoom& room, Random& random) const {
    const std::vector<ShapeId>& shapes = architecture_.super_rooms.shapes;
    if (shapes.empty()) return plain_cave_;
    const auto draw = [&](Random& stream, const Shape* like) -> const Shape& {
      return architecture_.shapes[shapes[stream.Weighted(shapes, [&](ShapeId id) {
        const Shape& shape = architecture_.shapes[id];
        return like == nullptr || shape.outline == like->outline ? weights_[id] : 0;
      })]];
    };
    Random shared = seed_.Stream("super_rooms", room.super_room);
    return draw(random, &draw(shared, nullptr));
  }

  void Build(const Shape& shape, const Axes& axes, RoomSpace& space, Random& random) {
    CarvedRoom& carved = canvas_.rooms[space.room];
    Interior room = DrawOutline(shape.outline, axes, space.center, random);
    if (architecture_.decay > 0 && recipe_.map.layout != Layout::kScreens) {
      CrumbleWalls(architecture_.decay, space, random, room.ground);
    }
    if (body_ > 1 && room.ground.Has(space.center)) OpenLanes(space, axes.rect, room.ground);
    JoinEntrances(axes.rect, space.entrances, room.ground);
    if (!room.ground.Has(space.center) || !HasFloorNeeded(space, room.ground)) {
      room = DrawOutline(ShapeOutline::kRectangle, axes, space.center, random);
      JoinEntrances(axes.rect, space.entrances, room.ground);
      if (shape.outline != ShapeOutline::kRectangle) carved.shape = plain_room_.name;
    }
    Paint(room.ground, tile::kFloor, plan_.OwnerOf(space.room), canvas_);

    if (IsDecorated(shape)) {
      Mask keep(axes.rect);
      keep.Add(space.center);
      // On screens it may be off the centre, and needs a way there.
      if (const std::optional<Point> at = EntryPointIn(space.room)) {
        const Point corner = {at->x, space.center.y};
        keep.Fill(Rect::Spanning(space.center, corner));
        keep.Fill(Rect::Spanning(corner, *at));
      }
      for (const Entrance& entrance : space.entrances) {
        if (!entrance.hidden) keep.Fill(entrance.Rows(1, kDoorwayDepth));
      }
      if (body_ > 1) FillLanes(space, axes.rect, keep);
      Decorate(shape, space, keep &= room.ground, architecture_.decay, random, room, canvas_);
    }
    carved.bounds = axes.rect;
    carved.focus = room.ground.Has(room.focus) ? room.focus : space.center;
  }

  const Recipe& recipe_;
  const Architecture& architecture_;
  const Plan& plan_;
  const Seed& seed_;
  Canvas& canvas_;
  WorkMeter& meter_;
  PrefabLedger prefabs_;
  BitGrid reserved_;
  const int body_;
  const IdVector<ShapeId, int> weights_;
  Wings wings_;
  std::deque<DugRoom> dug_rooms_;
  // For a room that none of its role's shapes fits.
  const Shape plain_room_ = {.name = "rectangle"};
  const Shape plain_cave_ = {.name = "cave", .outline = ShapeOutline::kCave};
};

}  // namespace

Canvas CarveRooms(const Recipe& recipe, const Plan& plan, const Seed& seed, WorkMeter& meter) {
  Canvas canvas = {.width = plan.sites.width, .height = plan.sites.height};
  const size_t tiles = static_cast<size_t>(canvas.width) * canvas.height;
  canvas.tiles.assign(tiles + kPaintStride, tile::kRock);
  static_assert(kStrip >= kPaintStride);
  canvas.owners.resize(tiles + kStrip);
  canvas.terrains.resize(tiles + kStrip);
  canvas.rooms.resize(plan.rooms.size());
  canvas.links.resize(plan.links.size());
  RoomCarver(recipe, plan, seed, canvas, meter).Run();
  canvas.tiles.resize(tiles);
  return canvas;
}

}  // namespace undercroft
