// Room sizes, shapes, prefabs and super-rooms.
#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/sections/prefabs.h"
#include "core/formats/recipe/sections/sections.h"

namespace undercroft {
namespace {

constexpr NameKind kShapeNames = {"shape"};
constexpr Bounds kRoomSides = {kMinRoomSide, kMaxRoomSide};
constexpr Bounds kSuperRoomMembers = {2, 12};

constexpr Named<ShapeOutline> kOutlines[] = {{ShapeOutline::kRectangle, "rectangle"},
                                             {ShapeOutline::kOctagon, "octagon"},
                                             {ShapeOutline::kRound, "round"},
                                             {ShapeOutline::kDiamond, "diamond"},
                                             {ShapeOutline::kCross, "cross"},
                                             {ShapeOutline::kEll, "ell"},
                                             {ShapeOutline::kTee, "tee"},
                                             {ShapeOutline::kApse, "apse"},
                                             {ShapeOutline::kBasilica, "basilica"},
                                             {ShapeOutline::kNiches, "niches"},
                                             {ShapeOutline::kBastion, "bastion"},
                                             {ShapeOutline::kCave, "cave"},
                                             {ShapeOutline::kWarren, "warren"}};
constexpr Named<PillarPattern> kPillars[] = {
    {PillarPattern::kNone, "none"},          {PillarPattern::kCorners, "corners"},
    {PillarPattern::kRows, "rows"},          {PillarPattern::kGrid, "grid"},
    {PillarPattern::kRing, "ring"},          {PillarPattern::kTombs, "tombs"},
    {PillarPattern::kScattered, "scattered"}};
constexpr Named<BasinPattern> kBasins[] = {
    {BasinPattern::kNone, "none"},       {BasinPattern::kCenter, "center"},
    {BasinPattern::kChannel, "channel"}, {BasinPattern::kAcross, "across"},
    {BasinPattern::kFlanks, "flanks"},   {BasinPattern::kMoat, "moat"},
    {BasinPattern::kCorners, "corners"}, {BasinPattern::kPatch, "patch"},
    {BasinPattern::kWinding, "winding"}};

void ReadShapeTerrain(const Recipe& recipe, Fields& fields, ShapeTerrain& terrain) {
  ReadTerrain(fields, "floor", recipe, ".", terrain.floor, "All its dry floor.");
  ReadTerrain(fields, "pillars", recipe, "O", terrain.pillars, "Its pillars.");
  ReadTerrain(fields, "water", recipe, "~", terrain.water,
              "Its water, and a chasm that becomes water.");
  ReadTerrain(fields, "chasm", recipe, ":", terrain.chasm, "Its chasm.");
}

Shape ReadShape(const Recipe& recipe, const std::string& name, Fields& fields) {
  Shape shape = {.name = name};
  fields.Description();
  fields.Int("weight", shape.weight, kWeights,
             "How often it is chosen where it fits; 0 for never.");
  fields.OpenRange("size", shape.size, kRoomSides, "Tiles of floor across that it suits.");
  fields.Word("outline", shape.outline, kOutlines, "The line of its walls.");
  fields.Word("pillars", shape.pillars, kPillars,
              "Where pillars stand, if the room can spare the floor.");
  fields.Word("water", shape.water, kBasins,
              "Where shallow water lies, if the room can spare the floor.");
  fields.Word("chasm", shape.chasm, kBasins,
              "Where the floor falls away. One that would bar a way is water.");
  fields.Group("terrain", "What its parts are made of, where it has them.",
               [&](Fields& parts) { ReadShapeTerrain(recipe, parts, shape.terrain); });
  if (shape.size.max < LeastSide(shape.outline)) {
    fields.At("size").Fail(absl::StrCat("the outline ", NameIn(kOutlines, shape.outline),
                                        " needs a size of at least ", LeastSide(shape.outline)));
  }
  return shape;
}

// Leaves each name once, and none that has no weight.
template <typename IdType, typename Item>
void DropUnweighted(const IdVector<IdType, Item>& items, std::vector<IdType>& ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  std::erase_if(ids, [&](IdType id) { return items[id].weight == 0; });
}

void ReadSize(Fields& fields, RoleArchitecture& role) {
  constexpr absl::string_view kHelp = "Tiles of floor across, both ways. A prefab has its own.";
  Bounds width;
  Bounds height;
  bool has_width = false;
  bool has_height = false;
  // The keys of a range, and two more.
  fields.Group("size", kHelp, [&](Fields& size) {
    has_width = size.OpenRange("width", width, kRoomSides, "From west to east, where it differs.")
                    .NoDefault()
                    .given();
    has_height =
        size.OpenRange("height", height, kRoomSides, "From north to south, where it differs.")
            .NoDefault()
            .given();
  });
  Bounds both = kRoomSides;
  fields.OpenRange("size", both, kRoomSides, kHelp);
  role.width = has_width ? width : both;
  role.height = has_height ? height : both;
}

void ReadRole(const Recipe& recipe, const std::vector<ShapeId>& usual_shapes, Fields& fields,
              RoleArchitecture& role) {
  const Architecture& architecture = recipe.architecture;
  ReadSize(fields, role);
  fields.Flag("merges", role.merges, "May join a super-room.");
  const Key shapes = fields.Names("shapes", role.shapes, kShapeNames,
                                  "The shapes it takes. Unset, with no prefabs: rooms.shapes.");
  fields.Names("prefabs", role.prefabs, kPrefabNames, "Prefabs it takes, among its shapes.");
  DropUnweighted(architecture.prefabs, role.prefabs);
  if (!shapes.given() && role.prefabs.empty()) role.shapes = usual_shapes;
  DropUnweighted(architecture.shapes, role.shapes);
  SizeForPrefabs(recipe, role);
}

void ReadSuperRooms(const Architecture& architecture, Fields& fields, SuperRoomSpec& spec) {
  fields.Int("share", spec.share, kPercent,
             "Percent of the links that could merge that do, as far as `rooms` allows.");
  fields.Range("rooms", spec.rooms, kSuperRoomMembers, "Members of one super-room.");
  fields.Names("shapes", spec.shapes, kShapeNames, "Caves and warrens to carve them as.");
  DropUnweighted(architecture.shapes, spec.shapes);
  for (const ShapeId id : spec.shapes) {
    const Shape& shape = architecture.shapes[id];
    if (IsDug(shape.outline)) continue;
    fields.At("shapes").Fail(absl::StrCat(
        Quoted(shape.name), " cannot carve a super-room: its outline must be cave or warren"));
  }
}

}  // namespace

void ReadArchitecture(Fields& top, Recipe& recipe) {
  Architecture& architecture = recipe.architecture;
  const auto add_shape = [&](const std::string& name, Fields& fields) {
    architecture.shapes.Add(ReadShape(recipe, name, fields));
  };
  top.Each("shapes", "Generated rooms.", add_shape).Declares(kShapeNames);
  ReadPrefabs(top, recipe);

  std::vector<ShapeId> usual_shapes;
  top.Group("rooms", "What all rooms share.", [&](Fields& rooms) {
    rooms.Names("shapes", usual_shapes, kShapeNames, "For roles that name no shapes or prefabs.");
    rooms.Int("decay", architecture.decay, kPercent,
              "How far walls tend to have crumbled, and the percent of pillars that have fallen.");
    rooms.Int("variety", architecture.variety, kPercent,
              "How far each dungeon strays from the shapes' weights; 0 keeps them as written.");
    rooms.Int("unity", architecture.unity, kPercent,
              "Percent of rooms that take the shape most like those of the rest of their wing.");
  });
  top.Roles([&](Role& role, Fields& fields) {
    ReadRole(recipe, usual_shapes, fields, role.architecture);
  });
  top.Group("super_rooms", "Neighbours merged into one carved space.", [&](Fields& fields) {
    ReadSuperRooms(architecture, fields, architecture.super_rooms);
  });
}

}  // namespace undercroft
