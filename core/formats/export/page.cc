#include "core/formats/export/page.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/formats/export/font.h"
#include "core/formats/export/legend.h"
#include "core/formats/export/symbols.h"
#include "core/formats/export/theme.h"

namespace undercroft::picture {
namespace {

// Lengths on a page are in its own unit, which keeps text legible whatever the size of a tile.
constexpr float kMargin = 2.5F;         // Clears the double frame.
constexpr float kHeaderHeight = 6.5F;   // A title and a line under it.
constexpr float kLeastWidth = 44;       // Four columns of the legend.
constexpr float kLegendColumn = 10.5F;  // A sign, and a name of about 15 letters.
constexpr float kLegendRow = 1.9F;      // The largest sign, with a gap.
constexpr float kTextHeight = 0.68F;    // Capitals of at least 9 pixels.
constexpr float kLeastUnitPixels = 14;
// Text grows with a large map, to be read when it is all in view.
constexpr float kMostUnitsAcross = 100;

// Lengths on a sheet are in pixels.
constexpr int kSheetPixels = 2400;        // About the width of a large screen.
constexpr int kLeastSheetCellPixels = 2;  // A passage still shows.
constexpr int kMostSheetCellPixels = 16;  // All detail is there; more only makes the file larger.

// Frames `body`, which is `size` pixels large, with a header above it and a legend below.
Drawing Framed(std::vector<Panel> body, Vec size, float unit, absl::string_view title,
               absl::string_view subtitle, const std::vector<LegendItem>& legend) {
  const float inner = std::max(kLeastWidth, size.x / unit);
  const float right = kMargin + inner;
  const float legend_top = kHeaderHeight + size.y / unit + 0.8F;
  const int columns = static_cast<int>(inner / kLegendColumn);
  const int rows = (Count(legend) + columns - 1) / columns;
  const Vec page = {right + kMargin, legend_top + static_cast<float>(rows) * kLegendRow + kMargin};

  Layer frame;
  frame.Add({{Box({0.8F, 0.8F}, page - Vec{0.8F, 0.8F})}, kInk, 0.14F});
  frame.Add({{Box({1.15F, 1.15F}, page - Vec{1.15F, 1.15F}),
              {{kMargin, legend_top}, {right, legend_top}}},
             kFaintInk,
             0.06F});
  frame.labels.push_back({{kMargin, 3.8F}, 1.4F, Fitted(title, 1.4F, inner), kInk});
  frame.labels.push_back(
      {{kMargin + 0.1F, 5.5F}, kTextHeight, Fitted(subtitle, kTextHeight, inner), kHatching});
  for (int i = 0; i < Count(legend); ++i) {
    const Vec place = CornerOf({i / rows, i % rows});
    const Vec at = {kMargin + 0.8F + place.x * kLegendColumn,
                    legend_top + 1.4F + place.y * kLegendRow};
    frame.marks.push_back({legend[i].symbol, {at}});
    frame.labels.push_back({at + Vec{1.1F, kTextHeight / 2}, kTextHeight,
                            Fitted(legend[i].text, kTextHeight, kLegendColumn - 2), kInk});
  }

  const Vec corner = {std::round((page.x * unit - size.x) / 2), std::round(kHeaderHeight * unit)};
  for (Panel& panel : body) panel.origin = panel.origin + corner;
  body.push_back({.scale = unit, .layers = {std::move(frame)}});
  return {static_cast<int>(page.x * unit), static_cast<int>(page.y * unit), kPaper,
          std::string(title), std::move(body)};
}

std::string WithOverrides(const std::string& text, const Dungeon& dungeon) {
  if (dungeon.overrides.empty()) return text;
  return absl::StrCat(text, "; ", absl::StrJoin(dungeon.overrides, ", "));
}

std::string RecipeAndSeed(const Dungeon& dungeon) {
  return absl::StrCat(dungeon.recipe, dungeon.recipe.empty() ? "" : ", ", "seed ", dungeon.seed);
}

std::string WithFloor(const std::string& text, const Dungeon& dungeon) {
  if (dungeon.floor == 0) return text;
  return absl::StrCat(text, ", floor ", dungeon.floor, " of ", dungeon.floors);
}

}  // namespace

std::string TitleOf(const Dungeon& dungeon) { return WithFloor(RecipeAndSeed(dungeon), dungeon); }

std::string Summary(const Dungeon& dungeon) {
  const auto keys = std::ranges::count(dungeon.entities, Category::kKey, &Entity::category);
  return absl::StrCat(dungeon.rooms.size(), " rooms, ", Count(dungeon.critical_path) - 1,
                      " steps, ", keys, keys == 1 ? " key" : " keys");
}

Drawing DrawBareMap(const Dungeon& dungeon, const MapStyle& style, WorkMeter& meter) {
  Drawing drawing = {dungeon.width * style.cell_pixels, dungeon.height * style.cell_pixels, kPaper,
                     TitleOf(dungeon)};
  drawing.panels.push_back(DrawMap(dungeon, style, meter));
  return drawing;
}

Drawing DrawBattleMap(const Scenery& scenery, int cell_pixels, WorkMeter& meter) {
  Drawing drawing = {scenery.width * cell_pixels, scenery.height * cell_pixels, kPaper, "Map"};
  drawing.panels.push_back(
      DrawScenery(scenery, {.cell_pixels = cell_pixels, .square_walls = true}, meter));
  return drawing;
}

Drawing DrawHandout(const Handout& handout, int cell_pixels, WorkMeter& meter) {
  const Scenery& scenery = handout.scenery;
  Drawing drawing = {scenery.width * cell_pixels, scenery.height * cell_pixels, kPaper, "Map"};
  Panel& panel = drawing.panels.emplace_back(DrawScenery(scenery, {cell_pixels}, meter));
  panel.layers.back().marks.push_back({LandmarkSymbol("entry"), {MiddleOf(handout.entry)}});
  return drawing;
}

Drawing DrawPage(const Dungeon& dungeon, int cell_pixels, WorkMeter& meter) {
  const Vec size = CornerOf(Point{dungeon.width, dungeon.height} * cell_pixels);
  const float unit = std::max({kLeastUnitPixels, static_cast<float>(cell_pixels),
                               std::min(size.x, size.y) / kMostUnitsAcross});
  std::vector<Panel> body;
  body.push_back(DrawMap(dungeon, {cell_pixels}, meter));
  const std::string facts =
      absl::StrCat(Summary(dungeon), ", ", dungeon.width, " x ", dungeon.height, " tiles");
  return Framed(std::move(body), size, unit, TitleOf(dungeon), WithOverrides(facts, dungeon),
                Legend({&dungeon}));
}

Drawing DrawSheet(absl::Span<const SheetEntry> entries, SheetOf kind, int cell_pixels,
                  bool map_only, WorkMeter& meter) {
  constexpr float kUnit = 18;           // A little more than a page's, as a sheet is seen shrunk.
  constexpr float kCaptionHeight = 12;  // As the legend's text.
  constexpr int kGutter = 36;           // Holds a caption.
  constexpr int kLeastSlot = 160;       // Holds a short seed's caption.
  std::vector<const Dungeon*> dungeons;
  Point largest = {1, 1};
  for (const SheetEntry& entry : entries) {
    if (!entry.dungeon) continue;
    dungeons.push_back(&*entry.dungeon);
    largest = {std::max(largest.x, entry.dungeon->width),
               std::max(largest.y, entry.dungeon->height)};
  }
  const int columns = SquareRoot(Count(entries) - 1) + 1;
  const int rows = (Count(entries) + columns - 1) / columns;
  if (cell_pixels == 0) {
    cell_pixels = std::clamp(kSheetPixels / std::max(columns * largest.x, rows * largest.y),
                             kLeastSheetCellPixels, kMostSheetCellPixels);
  }
  const Point slot = {std::max(kLeastSlot, largest.x * cell_pixels) + kGutter,
                      largest.y * cell_pixels + kGutter + 8};

  std::vector<Panel> body;
  Layer captions;
  for (int i = 0; i < Count(entries) && meter.Spend(); ++i) {
    const Point corner = {i % columns * slot.x, i / columns * slot.y};
    const std::optional<Dungeon>& dungeon = entries[i].dungeon;
    const std::string name =
        kind == SheetOf::kSeeds ? "seed " + entries[i].seed : absl::StrCat("floor ", i + 1);
    const std::string caption =
        Fitted(absl::StrCat(name, ": ", dungeon ? Summary(*dungeon) : "no dungeon"), kCaptionHeight,
               static_cast<float>(slot.x - 10));
    captions.labels.push_back(Centered(MiddleOf(Rect{corner.x, corner.y, slot.x, kGutter}),
                                       kCaptionHeight, caption, dungeon ? kInk : kDanger));
    if (!dungeon) continue;
    const Point inset = {(slot.x - dungeon->width * cell_pixels) / 2, kGutter};
    body.push_back(DrawMap(*dungeon, {cell_pixels}, meter, CornerOf(corner + inset)));
  }
  body.push_back({.layers = {std::move(captions)}});
  const Point size = {columns * slot.x, rows * slot.y};
  std::string title;
  std::string subtitle = absl::StrCat("seeds ", entries.front().seed, " to ", entries.back().seed);
  if (kind == SheetOf::kFloors) {
    title = RecipeAndSeed(*dungeons[0]);
    subtitle = WithOverrides(
        absl::StrCat(entries.size(), entries.size() == 1 ? " floor" : " floors, from the top down"),
        *dungeons[0]);
  } else if (!dungeons.empty()) {
    title = dungeons[0]->recipe;
    subtitle = WithOverrides(WithFloor(subtitle, *dungeons[0]), *dungeons[0]);
  }
  if (map_only) return {size.x, size.y, kPaper, title, std::move(body)};
  return Framed(std::move(body), CornerOf(size), kUnit, title, subtitle, Legend(dungeons));
}

}  // namespace undercroft::picture
