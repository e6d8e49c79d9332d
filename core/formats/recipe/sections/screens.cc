// What `map.layout: screens` makes of the other sections. The passes then see a recipe whose rooms
// are all rectangles of one size, and need not know why.
#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/recipe/sections/sections.h"
#include "core/layout/room_edges.h"
#include "core/layout/screens/lattice.h"
#include "core/recipe/prefab.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

// A shape keeps its decoration. One that has none is nothing but its outline.
void FitShape(Shape& shape) {
  const bool bare = shape.pillars == PillarPattern::kNone && shape.water == BasinPattern::kNone &&
                    shape.chasm == BasinPattern::kNone;
  if (bare && shape.outline != ShapeOutline::kRectangle) shape.name = "rectangle";
  shape.outline = ShapeOutline::kRectangle;
  shape.size = {kMinRoomSide, kMaxScreenSide};
}

// Why a prefab of the screen's size can never be placed; empty if it can.
std::string PrefabFault(const MapSpec& map, const Prefab& prefab) {
  const Point middle = {map.screen_width / 2, map.screen_height / 2};
  const char* fault = "its middle tile must be floor or water";
  for (const PrefabPose& pose : prefab.poses) {
    if (!FillsScreen(map, pose) || !pose.ground.Has(middle)) continue;
    fault = "it needs a socket in the middle of a wall";
    for (const Side wall : kSides) {
      const Point gate = JustOutside({0, 0, pose.width, pose.height}, wall, middle);
      if (pose.At(gate) == kSocketGlyph) return "";
    }
  }
  return fault;
}

void FitRole(const Fields& top, const Recipe& recipe, Role& role) {
  const MapSpec& map = recipe.map;
  const auto& prefabs = recipe.architecture.prefabs;
  RoleArchitecture& built = role.architecture;
  built.width = {map.screen_width, map.screen_width};
  built.height = {map.screen_height, map.screen_height};
  built.merges = false;
  built.large_prefabs.clear();
  const bool only_prefabs = built.only_prefabs();
  std::erase_if(built.prefabs, [&](PrefabId id) { return !FillsScreen(map, prefabs[id]); });
  if (only_prefabs && built.prefabs.empty()) {
    top.At("roles").At(role.name).At("prefabs").Fail(
        absl::StrCat("none of these fills a screen: draw one of ", map.screen_width + 2, " by ",
                     map.screen_height + 2, " tiles with its walls, or give the role shapes too"));
  }
  for (const PrefabId id : built.prefabs) {
    const std::string fault = PrefabFault(map, prefabs[id]);
    if (!fault.empty()) top.At("prefabs").At(prefabs[id].name).Fail("on screens, " + fault);
  }
}

void CheckRule(const Fields& fields, const Rule& rule) {
  if (rule.bounds.min == 0) return;
  if (Limits(rule, Amount::kBends)) fields.Fail("on screens a link is one tile, and cannot bend");
  if (!Limits(rule, Amount::kExits)) return;
  if ((rule.links & ~(kCorridorTrait | kOpenTrait)) == 0) {
    fields.Fail("on screens every link is a door or a drop");
  } else if (rule.bounds.min > Count(kSides)) {
    fields.Fail("a screen has at most 4 exits, one on each side");
  }
}

void CheckLinks(const Fields& top, const Recipe& recipe) {
  for (const Rule& rule : recipe.rules) CheckRule(top.At("rules").At(rule.name), rule);
  for (const Production& production : recipe.productions) {
    for (const Phrase& phrase : production.phrases) {
      if (std::ranges::count(phrase.rooms, LinkWish::kCorridor, &PhraseRoom::link) == 0) continue;
      top.At("productions")
          .At(production.name)
          .Fail("it leads to `link: corridor`, and screens have no corridors");
    }
  }
  if (recipe.branches.drop_chance + recipe.branches.secret_chance > kPercent.max) {
    top.At("branches")
        .Fail(
            "drop_chance and secret_chance add up to over 100, but on screens a link has one "
            "gate, so no drop is secret");
  }
}

}  // namespace

void FitToScreens(Fields& top, Recipe& recipe) {
  if (!top.reading() || recipe.map.layout != Layout::kScreens) return;
  if (!recipe.path.steps && recipe.path.flows.empty())
    recipe.path.steps = {kUsualCount, kUsualCount};
  recipe.corridors = {};
  recipe.architecture.super_rooms = {};
  recipe.architecture.longest_box = std::max(
      {recipe.architecture.longest_box, recipe.map.screen_width, recipe.map.screen_height});
  for (Shape& shape : recipe.architecture.shapes) FitShape(shape);
  for (Role& role : recipe.roles) FitRole(top, recipe, role);
  CheckLinks(top, recipe);
}

}  // namespace undercroft
