// What is larger than a room: features, the map's outline and its chain.
#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/base/walk.h"
#include "core/formats/recipe/sections/sections.h"

namespace undercroft {
namespace {

constexpr Named<FeatureForm> kForms[] = {{FeatureForm::kRiver, "river"},
                                         {FeatureForm::kLake, "lake"},
                                         {FeatureForm::kMoat, "moat"},
                                         {FeatureForm::kWall, "wall"}};
constexpr Named<Chain> kChains[] = {{Chain::kWinding, "winding"},
                                    {Chain::kRing, "ring"},
                                    {Chain::kStar, "star"},
                                    {Chain::kSpiral, "spiral"},
                                    {Chain::kGallery, "gallery"}};
constexpr Named<Outline::Form> kOutlines[] = {{Outline::Form::kRectangle, "rectangle"},
                                              {Outline::Form::kRound, "round"},
                                              {Outline::Form::kRing, "ring"},
                                              {Outline::Form::kCross, "cross"}};

constexpr int kMostFeatures = 16;
constexpr Bounds kCopies = {0, 8};
constexpr Bounds kWidths = {1, 16};
constexpr Bounds kLakeSizes = {4, 100};
constexpr int kMostOutlineSide = 128;
// With less inside, the map would be nearly all rock.
constexpr int kLeastOutlinePercent = 10;

// How many separate pieces the inside of a drawing has.
int CountPieces(const std::vector<std::string>& rows) {
  const Rect all = {0, 0, Count(rows[0]), Count(rows)};
  Walk<int> walk(all.area());
  const auto reach = [&](Point at) {
    return all.Contains(at) && rows[at.y][at.x] == tile::kFloor &&
           walk.Reach(at.y * all.width + at.x);
  };
  const auto point = [&](int cell) { return Point{cell % all.width, cell / all.width}; };
  int pieces = 0;
  for (int first = 0; first < all.area(); ++first) {
    pieces += reach(point(first)) ? 1 : 0;
    walk.Run([&](int cell) {
      for (const Side side : kSides) reach(point(cell) + Outward(side));
    });
  }
  return pieces;
}

Outline ReadDrawing(const Fields& at, absl::string_view text) {
  Outline outline = {Outline::Form::kDrawn};
  std::vector<std::string>& rows = outline.rows;
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipWhitespace())) {
    const std::string& row = rows.emplace_back(absl::StripAsciiWhitespace(line));
    if (row.find_first_not_of("#.") != std::string::npos) {
      at.Fail(absl::StrCat("expected rectangle, round, ring, cross or a drawing in # and ., not ",
                           Quoted(row)),
              Count(rows));
    } else if (row.size() != rows[0].size()) {
      at.Fail(absl::StrCat("row ", rows.size(), " has ", row.size(), " marks, but the first has ",
                           rows[0].size()),
              Count(rows));
    } else if (std::max(Count(row), Count(rows)) > kMostOutlineSide) {
      at.Fail(absl::StrCat("the drawing is past the limit of ", kMostOutlineSide, " marks a side"));
    }
    if (at.failed()) return {};
  }
  const int pieces = rows.empty() ? 0 : CountPieces(rows);
  if (pieces == 0) {
    at.Fail("the drawing has no inside; draw . where floor may be, and # where it may not");
  } else if (pieces > 1) {
    at.Fail(absl::StrCat("the drawing's inside is in ", pieces,
                         " pieces, and no corridor may leave it; join them edge to edge"));
  } else if (outline.Percent() < kLeastOutlinePercent) {
    at.Fail(absl::StrCat("under ", kLeastOutlinePercent, "% of the drawing is inside; add more ."));
  }
  return outline;
}

void ReadFigure(Fields& map, Recipe& recipe) {
  map.List("outline",
           "Where floor may be: rectangle, round, ring, cross, or a drawing with . inside and # "
           "outside. One, or a list to draw from.",
           [&](Fields& item) {
             std::string text;
             if (!item.String(kItself, text, "").given()) return;
             const auto* word = std::ranges::find(kOutlines, text, &Named<Outline::Form>::name);
             recipe.map.outlines.push_back(word != std::end(kOutlines) ? Outline{word->value}
                                                                       : ReadDrawing(item, text));
           })
      .NotEmpty();
  map.List("chain", "The figure that the path makes on the map. One, or a list to draw from.",
           [&](Fields& item) { item.Word(kItself, recipe.map.chains.emplace_back(), kChains, ""); })
      .NotEmpty();
  const auto shaped = [](Chain chain) { return chain != Chain::kWinding; };
  if (!recipe.path.flows.empty() && std::ranges::any_of(recipe.map.chains, shaped)) {
    map.At("chain").Fail("with path.flow the flow's own links decide the figure; remove one");
  }
}

void CheckTerrains(const Fields& fields, const Recipe& recipe, const Feature& feature) {
  const auto check = [&](absl::string_view key, TerrainId id, auto suits, absl::string_view need) {
    if (!id.valid() || suits(recipe.terrains[id].tile)) return;
    fields.At(key).Fail(
        absl::StrCat(need, ", and that of ", Quoted(recipe.terrains[id].name), " is not"));
  };
  if (feature.form == FeatureForm::kWall) {
    if (!feature.terrain.valid()) fields.Fail("a wall needs a `terrain`, to tell it from the rock");
    const auto is_rock = [](char glyph) { return glyph == tile::kRock; };
    return check("terrain", feature.terrain, is_rock, "a wall's `tile` must be rock");
  }
  const auto is_chasm = [](char glyph) { return glyph == tile::kChasm; };
  check("terrain", feature.terrain, is_chasm,
        "a feature spans rooms, so it must block, as deep water does: its `tile` must be chasm");
  check("shore", feature.shore, tile::IsGround,
        "a shore is walked on: its `tile` must be floor or water");
  check("bridge", feature.bridge, tile::IsGround,
        "a bridge or a ford is walked on: its `tile` must be floor or water");
}

void CheckPlace(const Fields& fields, const Recipe& recipe, const Feature& feature) {
  const auto refuse = [&](absl::string_view key, bool applies, absl::string_view why) {
    if (applies || !fields.At(key).given() || fields.At(key).built_in()) return;
    fields.At(key).Fail(absl::StrCat("a ", NameIn(kForms, feature.form), " has none; ", why));
  };
  const bool lake = feature.form == FeatureForm::kLake;
  const bool wall = feature.form == FeatureForm::kWall;
  refuse("size", lake, "give its `width`");
  refuse("width", !lake, "give its `size`");
  refuse("rings", IsRing(feature.form), "only a moat or a wall rings something");
  refuse("shore", !wall, "it is rock");
  refuse("bridge", !wall, "corridors pass through it");
  if (feature.chance == 0 || feature.count.max == 0) return;
  if (IsRing(feature.form) && feature.count.max > 1) {
    fields.At("count").Fail("at most 1; for a second ring, add a second feature");
  }
  if (feature.form == FeatureForm::kRiver && recipe.map.layout == Layout::kScreens) {
    fields.Fail("on screens a link is one tile of wall, so none can bridge a river; use a lake");
  }
  if (!feature.rings.valid()) return;
  if (recipe.map.layout != Layout::kClusters || !recipe.path.flows.empty()) {
    fields.At("rings").Fail(
        "only the clusters layout, without path.flow, has clusters to ring; leave this out to ring "
        "the whole place");
  } else if (feature.chance == kPercent.max &&
             recipe.cluster_kinds[feature.rings].count == Bounds{0, 0}) {
    fields.At("rings").Fail("that kind has a count of 0, so there is no cluster to ring");
  }
}

void ReadFeature(Fields& fields, Feature& feature) {
  fields.Description();
  fields.Word("form", feature.form, kForms, "What it is.").Required().NoDefault();
  fields.Name("terrain", feature.terrain, kTerrainNames,
              "What fills it: a chasm terrain, or rock for a wall. Unset: a plain chasm.");
  fields.Int("chance", feature.chance, kPercent,
             "Percent of dungeons that have it. Under 100 it gives way to the rules.");
  fields.String("group", feature.group,
                "Features of one group meet only where their chances add up to over 100.");
  fields.Range("count", feature.count, kCopies, "How many there are, where there are any.");
  fields.Range("width", feature.width, kWidths,
               "Tiles across a river, a moat or a wall, before it meets the rooms.");
  fields.Range("size", feature.size, kLakeSizes, "Tiles across a lake, before it meets the rooms.");
  fields.Name("rings", feature.rings, kClusterKindNames,
              "The kind of cluster that a moat or a wall goes round. Unset: the whole place.");
  fields.Name("shore", feature.shore, kTerrainNames, "The terrain of the rooms' edges beside it.");
  fields.Name("bridge", feature.bridge, kTerrainNames,
              "The terrain of the links that cross it. One whose tile is water makes a ford.");
}

}  // namespace

void ReadFeatures(Fields& top, Recipe& recipe) {
  top.Group("map", "", [&](Fields& map) { ReadFigure(map, recipe); });
  top.Each("features", "Rivers, lakes, moats and walls, which span rooms.",
           [&](const std::string& name, Fields& fields) {
             Feature& feature = recipe.features.emplace_back(Feature{.name = name});
             ReadFeature(fields, feature);
             if (!fields.reading()) return;
             CheckTerrains(fields, recipe, feature);
             CheckPlace(fields, recipe, feature);
             if (!IsRing(feature.form)) feature.rings = {};
           })
      .AtMost(kMostFeatures);
}

}  // namespace undercroft
