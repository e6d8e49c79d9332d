// Selectors and rules.
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/formats/recipe/sections/sections.h"
#include "core/rules/measure.h"

namespace undercroft {
namespace {

using Text = absl::string_view;

constexpr Named<Place> kPlaces[] = {{Place::kPath, "path"}, {Place::kBranch, "branch"}};
constexpr Named<Per> kPers[] = {{Per::kRoom, "room"},
                                {Per::kDungeon, "dungeon"},
                                {Per::kCluster, "cluster"},
                                {Per::kQuadrant, "quadrant"}};
constexpr Named<LinkTraits> kTraits[] = {{kOpenTrait, "open"},         {kDoorTrait, "door"},
                                         {kCorridorTrait, "corridor"}, {kDropTrait, "drop"},
                                         {kLockedTrait, "locked"},     {kSecretTrait, "secret"}};

void ReadProximity(Fields& selector, Text key, std::optional<Proximity>& proximity, Text help) {
  Proximity read;
  const Key stated = selector.Group(key, help, [&](Fields& near) {
    near.Labels("is", read.is, "A role, tag or cluster kind, or a list for any of them.")
        .Required();
    near.Int("steps", read.steps, {1, kMaxRooms}, "The most links away.").Required();
  });
  if (stated.given()) proximity = read;
}

void ReadContentFilter(Fields& measure, ContentFilter& filter) {
  const auto take = [&](Text name) {
    if (const std::optional<Category> category = CategoryNamed(name)) {
      filter.categories[*category] = true;
    } else {
      filter.kinds.emplace_back(measure.NumberOf(kEntityNames, name));
    }
  };
  measure.EachName("is", kContentNames, "A category or an entity's name, or a list for any.", take)
      .Required()
      .NotEmpty();
}

void ReadArguments(Fields& measure, Rule& rule) {
  constexpr Bounds kTiles = {1, kMaxMapSide};
  if (Takes(rule, kTakesEntities)) ReadContentFilter(measure, rule.content);
  if (Takes(rule, kTakesPer)) {
    // A measure that is read over groups has no value for one room.
    const auto pers = absl::MakeConstSpan(kPers).subspan(rule.per == Per::kRoom ? 0 : 1);
    measure.Word("per", rule.per, pers, "What each count covers.");
  }
  if (Takes(rule, kTakesTarget))
    measure.Rooms("to", rule.to, "The rooms to measure to.").Required();
  if (Takes(rule, kTakesLinks)) {
    measure.WordSet("is", rule.links, kTraits, "Count only such links.").NotEmpty();
  }
  if (Takes(rule, kTakesRadius)) {
    measure.Int("radius", rule.tiles, kTiles, "Tiles from centre to centre.").Required();
  }
  if (Takes(rule, kTakesWindow)) {
    measure.Int("window", rule.tiles, kTiles, "Tiles along the link.").Required();
  }
}

Rule ReadMeasure(Fields& measure, const Measure& entry) {
  Rule rule = {.measure = &entry, .per = entry.per};
  ReadArguments(measure, rule);
  Key min = measure.Int("min", rule.bounds.min, entry.limits, "The least allowed.").NoDefault();
  Key max = measure.Int("max", rule.bounds.max, entry.limits, "The most allowed.").NoDefault();
  if (measure.given() && !min.given() && !max.given()) measure.Fail("needs min, max or both");
  return rule;
}

Rule ReadRule(const std::string& name, Fields& fields) {
  Selector rooms;
  fields.Description();
  fields.Rooms("rooms", rooms, "The rooms that the rule is about. Default: all.");
  Rule rule;
  std::vector<Text> given;
  for (const Measure& entry : Measures()) {
    fields.Group(entry.name, entry.help, [&](Fields& measure) {
      if (measure.reading() && !measure.given()) return;
      rule = ReadMeasure(measure, entry);
      given.push_back(entry.name);
    });
  }
  if (given.empty()) fields.Fail("needs a measure, such as count: {min: 1}");
  if (given.size() > 1) {
    fields.Fail(absl::StrCat("has the measures ", absl::StrJoin(given, " and "),
                             "; a rule takes one, so write a rule for each"));
  }
  rule.name = name;
  rule.rooms = rooms;
  return rule;
}

}  // namespace

Key Fields::Rooms(Text key, Selector& selector, Text help) {
  if (At(key).given()) selector = {};
  const auto visit = [&](Fields& rooms) {
    if (reading() && !rooms.given()) return;
    rooms.Labels("is", selector.is, "Rooms with this role, tag or cluster kind, or any of a list.");
    rooms.Labels("not", selector.is_not,
                 "Rooms without this role, tag or cluster kind, or a list.");
    rooms.Word("place", selector.place, kPlaces, "On the critical path, or off it.");
    rooms.OpenRange(
        "progress", selector.progress, kPercent,
        "Percent of the way along the path. A branch room takes the nearest path room's.");
    ReadProximity(rooms, "before", selector.before, "Path rooms 1 to `steps` before such a room.");
    ReadProximity(rooms, "after", selector.after, "Path rooms 1 to `steps` after such a room.");
    ReadProximity(rooms, "near", selector.near, "Rooms 1 to `steps` links from such a room.");
  };
  return Group(key, help, visit).KeysAreCalled("selector").SharedAs("selector");
}

void ReadRules(Fields& top, Recipe& recipe) {
  top.Each("rules", "What must hold in every dungeon.",
           [&](const std::string& name, Fields& entry) {
             entry
                 .Group(kItself, "An optional selector, and one measure with min, max or both.",
                        [&](Fields& rule) { recipe.rules.push_back(ReadRule(name, rule)); })
                 .Whole()
                 .KeysAreCalled("measure");
           })
      .AtMost(kMaxRules);
}

}  // namespace undercroft
