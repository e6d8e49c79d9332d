#include "core/formats/recipe/sections/prefabs.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/formats/recipe/sections/sections.h"
#include "core/layout/fit.h"
#include "core/layout/needs.h"
#include "core/recipe/prefab.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

// Of all a recipe's drawings together. Ragged rows can span far more tiles than they have bytes.
constexpr int kMaxDrawnTiles = 1'000'000;

PrefabMark ReadMark(const Recipe& recipe, Fields& fields) {
  PrefabMark mark = {.tile = tile::kFloor};
  int entities = 0;
  for (const NameKind* names : {&kEnemyNames, &kHazardNames, &kPickupNames, &kPropNames}) {
    const std::string help = absl::StrCat("The ", names->noun, " that stands on it.");
    entities += fields.Name(names->noun, mark.kind, *names, help).given() ? 1 : 0;
  }
  if (ReadTerrain(fields, "terrain", recipe, "", mark.terrain, "What it is made of. Unset: floor.")
          .given()) {
    mark.tile = recipe.terrains[mark.terrain].tile;
  }
  fields.Flag("optional", mark.optional,
              "Its entity is left out where a rule's maximum or a chance of 0 forbids it.");
  if (entities == 0) return mark;
  mark.category = recipe.entity_kinds[mark.kind].category;
  if (entities > 1) fields.Fail("a tile holds one entity; give each a mark of its own");
  if (!tile::IsGround(mark.tile)) {
    fields.At("terrain").Fail("an entity needs a terrain whose tile is floor or water");
  }
  return mark;
}

// A line of a legend that names nothing, as when its terrain was removed, leaves these as they are.
bool KeepsItsTile(char glyph) {
  return glyph == tile::kRock || glyph == tile::kPillar || glyph == tile::kWater ||
         glyph == tile::kChasm;
}

void ReadLegend(const Recipe& recipe, Fields& fields, PrefabDrawing& drawing) {
  const auto read = [&](const std::string& glyph, Fields& entry) {
    const PrefabMark mark = ReadMark(recipe, entry);
    if (glyph.size() != 1 || !absl::ascii_isgraph(glyph[0])) {
      entry.Fail("a mark is one ASCII letter, digit or sign");
    } else if (glyph[0] == kSocketGlyph || glyph[0] == kFocusGlyph) {
      entry.Fail("+ and @ keep their meanings; choose another mark");
    } else if (mark.terrain.valid() || mark.category || !KeepsItsTile(glyph[0])) {
      drawing.legend[glyph[0]] = mark;
    }
  };
  fields.Each("legend", "Your own marks, each for an entity, a terrain or both.", read);
}

// Returns the line of each row, below the key.
std::vector<int> SplitRows(absl::string_view map, std::vector<std::string>& rows) {
  std::vector<int> lines;
  int line = 0;
  for (const absl::string_view text : absl::StrSplit(map, '\n')) {
    ++line;
    const absl::string_view row = absl::StripTrailingAsciiWhitespace(text);
    if (row.empty()) continue;
    rows.emplace_back(row);
    lines.push_back(line);
  }
  return lines;
}

Prefab ReadPrefab(const Recipe& recipe, const std::string& name, Fields& fields) {
  int weight = 1;
  std::optional<int> max_uses;
  std::string map;
  PrefabDrawing drawing = {.door = recipe.door, .scenery = recipe.scenery};
  fields.Description();
  fields.Int("weight", weight, kWeights, "How often it is chosen where it fits; 0 for never.");
  fields.Int("max_uses", max_uses, {0, kMaxRooms}, "The most rooms of a dungeon that it may be.");
  fields.Flag("turn", drawing.turns, "May be turned by quarters.");
  fields.Flag("mirror", drawing.mirrors, "May be mirrored.");
  fields.String("map", map, "The room and its walls, drawn in ASCII.").Required();
  ReadLegend(recipe, fields, drawing);
  if (fields.failed()) return {};

  const std::vector<int> lines = SplitRows(map, drawing.rows);
  auto made = MakePrefab(drawing);
  if (const auto* fault = std::get_if<DrawingFault>(&made)) {
    fields.At("map").Fail(fault->message, lines.empty() ? 0 : lines[fault->row]);
    return {};
  }
  Prefab prefab = std::get<Prefab>(std::move(made));
  prefab.name = name;
  prefab.weight = weight;
  prefab.max_uses = max_uses.value_or(kEndless);
  prefab.box = BoxFor(prefab.poses.front());
  return prefab;
}

struct RoomsOwed {
  int rooms = 0;
  std::string cause;
};

RoomsOwed RoomsOwedTo(const Recipe& recipe, RoleId role) {
  RoomsOwed most;
  const auto offer = [&](int64_t rooms, std::string cause) {
    if (rooms > most.rooms) most = {static_cast<int>(rooms), std::move(cause)};
  };
  if (recipe.path.flows.empty()) {
    offer(std::ranges::count(RolesOfEveryPath(recipe), role), "the path");
  }
  for (const FlowChoice& choice : recipe.path.flows) {
    const Flow& flow = recipe.flows[choice.flow];
    offer(std::ranges::count(flow.rooms, role, &FlowRoom::role), "the flow " + flow.name);
  }
  for (const Rule& rule : recipe.rules) {
    const auto may_be_another = [&](const Role& other) {
      return &other != &recipe.roles[role] && (other.labels & rule.rooms.is).any();
    };
    const bool only_it = rule.rooms.is.any() &&
                         (rule.rooms.is & ~recipe.roles[role].labels).none() &&
                         std::ranges::none_of(recipe.roles, may_be_another);
    if (Limits(rule, Amount::kRooms) && only_it) offer(rule.bounds.min, "the rule " + rule.name);
  }
  return most;
}

}  // namespace

void ReadPrefabs(Fields& top, Recipe& recipe) {
  Architecture& architecture = recipe.architecture;
  int tiles = 0;
  const auto add = [&](const std::string& name, Fields& fields) {
    const Prefab& prefab = architecture.prefabs.emplace_back(ReadPrefab(recipe, name, fields));
    if (prefab.poses.empty()) return;
    architecture.longest_box =
        std::max({architecture.longest_box, prefab.box.width, prefab.box.height});
    tiles += (prefab.poses[0].width + 2) * (prefab.poses[0].height + 2);
    if (tiles > kMaxDrawnTiles) {
      fields.At("map").Fail(
          absl::StrCat("the drawings together are past the limit of ", kMaxDrawnTiles, " tiles"));
    }
  };
  top.Each("prefabs", "Rooms drawn by hand.", add).Declares(kPrefabNames);
}

void SizeForPrefabs(const Recipe& recipe, RoleArchitecture& role) {
  const Architecture& architecture = recipe.architecture;
  // No plot is made for one that can never be used. A role with nothing else has no rooms.
  const auto barred = [&](PrefabId id) { return architecture.prefabs[id].max_uses == 0; };
  if (!role.only_prefabs() || !std::ranges::all_of(role.prefabs, barred)) {
    std::erase_if(role.prefabs, barred);
  }
  if (role.only_prefabs()) {
    // Plots must suit one that never runs out, if there is one.
    const auto rank = [&](PrefabId id) {
      const Prefab& prefab = architecture.prefabs[id];
      const int side = std::max(prefab.box.width, prefab.box.height);
      return std::pair(prefab.limited(), side);
    };
    const BoxSize box = architecture.prefabs[std::ranges::min(role.prefabs, {}, rank)].box;
    role.width = {box.width, architecture.longest_box};
    role.height = {box.height, architecture.longest_box};
  }
  const BoxSize least = {role.width.min, role.height.min};
  for (const PrefabId id : role.prefabs) {
    const Prefab& prefab = architecture.prefabs[id];
    if (role.only_prefabs() ? !Holds(least, prefab.box) : IsLarge(prefab, recipe.map, least)) {
      role.large_prefabs.push_back(id);
    }
  }
}

void CheckPrefabUses(const Fields& top, const Recipe& recipe) {
  for (const RoleId id : recipe.roles.ids()) {
    const Role& role = recipe.roles[id];
    if (!role.architecture.only_prefabs()) continue;
    int uses = 0;
    for (const PrefabId prefab : role.architecture.prefabs) {
      uses = std::min(uses + recipe.architecture.prefabs[prefab].max_uses, kEndless);
    }
    if (uses == kEndless) continue;
    const RoomsOwed owed = RoomsOwedTo(recipe, id);
    if (owed.rooms <= uses) continue;
    top.At("roles").At(role.name).At("prefabs").Fail(absl::StrCat(
        "their max_uses add up to ", uses, ", but ", owed.cause, " needs ", owed.rooms,
        " such rooms; raise a max_uses, or give the role more prefabs or some shapes"));
  }
}

}  // namespace undercroft
