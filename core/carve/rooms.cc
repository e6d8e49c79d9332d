#include "core/carve/rooms.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <vector>

#include "core/carve/decoration.h"
#include "core/carve/digging.h"
#include "core/carve/footprint.h"
#include "core/carve/outlines.h"
#include "core/carve/prefabs.h"
#include "core/carve/taste.h"

namespace undercroft {
namespace {

class Carver {
 public:
  Carver(const Recipe& recipe, const Plan& plan, const Seed& seed, Canvas& canvas)
      : recipe_(recipe),
        architecture_(recipe.architecture),
        plan_(plan),
        seed_(seed),
        canvas_(canvas),
        claims_(canvas.width, canvas.height),
        weights_(WeighShapes(architecture_, seed.Stream("taste", 0))) {}

  void Run() {
    StakeOut(plan_, claims_, canvas_);
    // Free space goes to whoever comes first, so the arenas do.
    for (const bool arenas : {true, false}) {
      for (const RoomId room : plan_.rooms.ids()) {
        if (recipe_.roles[plan_.rooms[room].role].traits.arena == arenas) Carve(room);
      }
    }
    if (!digs_.empty()) DigRooms(plan_, digs_, claims_, canvas_);
    for (CarvedLink& link : canvas_.links) {
      if (link.path.size() == 2 && link.path[0] == link.path[1]) link.path.pop_back();
    }
  }

 private:
  void Carve(RoomId room) {
    const PlanRoom& planned = plan_.rooms[room];
    const RoleArchitecture& role = recipe_.roles[planned.role].architecture;
    Random random = seed_.Stream("rooms", planned.site.index());
    Lot lot = Survey(recipe_, plan_, room, canvas_, claims_);
    if (planned.super_room == 0 && TryPrefabs(role, lot, random)) return;

    const Shape& shape =
        planned.super_room != 0 ? MemberShape(planned, random) : RoomShape(role, lot, random);
    const Axes axes = ChooseFootprint(shape, lot, random);
    canvas_.rooms[room].shape = shape.name;
    if (IsDug(shape.outline)) {
      for (RoomLane& lane : lot.lanes) lane.EndAt(axes.rect);

      const Mask none(axes.rect);
      digs_.push_back({lot, &shape, axes.rect, random, none, none});
    } else {
      Build(shape, axes, lot, random);
    }
    Settle(plan_, lot, axes.rect, claims_, canvas_);
  }

  int WeightOn(const Lot& lot, ShapeId id) const {
    return ShapeFits(architecture_.shapes[id], lot) ? weights_[id] : 0;
  }

  // Prefabs compete with the shapes by weight, and stand in for each other where one has no room.
  bool TryPrefabs(const RoleArchitecture& role, Lot& lot, Random& random) {
    if (role.prefabs.empty()) return false;
    const auto weight = [this](PrefabId id) { return architecture_.prefabs[id].weight; };
    int prefabs = 0;
    int shapes = 0;
    for (const PrefabId id : role.prefabs) prefabs += weight(id);
    for (const ShapeId id : role.shapes) {
      const Shape& shape = architecture_.shapes[id];
      shapes += ShapeFits(shape, lot) ? shape.weight : 0;
    }
    if (random.Below(prefabs + shapes) >= prefabs) return false;

    absl::InlinedVector<PrefabId, 8> left(role.prefabs.begin(), role.prefabs.end());
    while (!left.empty()) {
      const auto* const drawn = left.begin() + random.Weighted(left, weight);
      const Prefab& prefab = architecture_.prefabs[*drawn];
      if (const auto placement = PlacePrefab(prefab, lot, role.only_prefabs(), random)) {
        BuildPrefab(prefab, *placement, lot, canvas_);
        Settle(plan_, lot, placement->rect, claims_, canvas_);
        return true;
      }
      left.erase(drawn);
    }
    return false;
  }

  const Shape& RoomShape(const RoleArchitecture& role, const Lot& lot, Random& random) const {
    absl::InlinedVector<int, 16> weights;
    for (const ShapeId id : role.shapes) weights.push_back(WeightOn(lot, id));
    const int drawn = random.Weighted(weights, std::identity());
    if (drawn >= 0) return architecture_.shapes[role.shapes[drawn]];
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

  void Build(const Shape& shape, const Axes& axes, Lot& lot, Random& random) {
    CarvedRoom& carved = canvas_.rooms[lot.room];
    Interior room = DrawOutline(shape.outline, axes, lot.center, random);
    if (architecture_.decay > 0) Crumble(architecture_.decay, lot, random, room.ground);
    JoinLanes(axes.rect, lot, room.ground);
    if (!room.ground.Has(lot.center) || !HasFloorNeeded(lot, room.ground)) {
      room = DrawOutline(ShapeOutline::kRectangle, axes, lot.center, random);
      JoinLanes(axes.rect, lot, room.ground);
      if (shape.outline != ShapeOutline::kRectangle) carved.shape = plain_room_.name;
    }
    Paint(room.ground, tile::kFloor, plan_.OwnerOf(lot.room), canvas_);

    if (IsDecorated(shape)) {
      Mask keep(axes.rect);
      keep.Add(lot.center);
      for (const RoomLane& lane : lot.lanes) keep.Fill(lane.Rows(1, kDoorwayDepth));
      Decorate(shape, lot, keep &= room.ground, architecture_.decay, random, room, canvas_);
    }
    carved.bounds = axes.rect;
    carved.focus = room.ground.Has(room.focus) ? room.focus : lot.center;
  }

  const Recipe& recipe_;
  const Architecture& architecture_;
  const Plan& plan_;
  const Seed& seed_;
  Canvas& canvas_;
  Claims claims_;
  const IdVector<ShapeId, int> weights_;
  std::deque<Dig> digs_;
  // For a room that none of its role's shapes fits.
  const Shape plain_room_ = {.name = "rectangle"};
  const Shape plain_cave_ = {.name = "cave", .outline = ShapeOutline::kCave};
};

}  // namespace

Canvas CarveRooms(const Recipe& recipe, const Plan& plan, const Seed& seed) {
  Canvas canvas = {.width = plan.sites.width, .height = plan.sites.height};
  const size_t tiles = static_cast<size_t>(canvas.width) * canvas.height;
  canvas.tiles.assign(tiles + kPaintStride, tile::kRock);
  canvas.owners.resize(canvas.tiles.size());
  canvas.rooms.resize(plan.rooms.size());
  canvas.links.resize(plan.links.size());
  Carver(recipe, plan, seed, canvas).Run();
  canvas.tiles.resize(tiles);
  canvas.owners.resize(tiles);
  return canvas;
}

}  // namespace undercroft
