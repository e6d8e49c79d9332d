#include "core/formats/export/book_maps.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/formats/export/book_words.h"
#include "core/formats/export/font.h"
#include "core/formats/export/legend.h"
#include "core/formats/export/map.h"
#include "core/formats/export/page.h"
#include "core/formats/export/secrets.h"
#include "core/formats/export/symbols.h"
#include "core/formats/export/writers.h"

namespace undercroft::picture::book {
namespace {

constexpr Color kWhite = 0xFFFFFF;  // The book is printed, so its paper takes no ink.

// Lengths are in millimetres. These two fit inside the margins of both A4 and US Letter.
constexpr float kPageWidth = 186;
constexpr float kPageHeight = 240;
// The overview leaves the title and the legend their share of the first page. That of a small
// dungeon leaves space for rooms too.
constexpr float kMostOverviewHeight = 200;
constexpr float kOverviewHeightPerRoom = 8;
constexpr float kLeastOverviewHeight = 70;
constexpr float kRoomNumberHeight = 2;     // As the text's capitals, which can be read at a table.
constexpr float kMostRoomNumberTiles = 3;  // Any larger, and it would hide a small room.
constexpr float kPixelsPerMillimetre = 6;  // About 150 dpi: finer detail is lost in print.

constexpr float kCloseUpTile = 2.5F;    // A token's letter is then as large as 6-point type.
constexpr float kMostCloseUpSide = 54;  // Leaves a column of text beside it.
constexpr int kCloseUpCellPixels = 14;

float TileToFit(int width, int height, float most_width, float most_height) {
  return std::min(most_width / static_cast<float>(width), most_height / static_cast<float>(height));
}

int CellPixelsFor(float tile) { return std::max(1, static_cast<int>(tile * kPixelsPerMillimetre)); }

// The tiles of `panel` that are in `window`, each `tile` millimetres wide.
std::string Figure(Panel panel, const Rect& window, float tile, const std::string& id,
                   WorkMeter& meter) {
  const auto cell = static_cast<int>(panel.scale);
  panel.origin = CornerOf(Point{window.x, window.y} * -cell);
  Drawing drawing = {window.width * cell, window.height * cell, kWhite};
  drawing.panels.push_back(std::move(panel));
  return absl::StrFormat("<figure style=\"width:%.1fmm\">%s</figure>\n",
                         tile * static_cast<float>(window.width), WriteSvg(drawing, meter, id));
}

std::string LegendOf(const Dungeon& dungeon, WorkMeter& meter) {
  constexpr int kSide = 16;         // Of a sign's box, in pixels.
  constexpr float kSignPixels = 9;  // To a tile: the largest sign is 1.6 tiles across.
  std::string html = "<p class=\"legend\">";
  for (const LegendItem& item : Legend({&dungeon})) {
    const Layer layer = {.marks = {{item.symbol}}};
    const Panel panel = {MiddleOf(Rect{0, 0, kSide, kSide}), kSignPixels, {layer}};
    absl::StrAppend(&html, "<span>", WriteSvg({kSide, kSide, kWhite, "", {panel}}, meter),
                    Name(item.text), "</span> ");
  }
  return html + "</p>\n";
}

}  // namespace

std::string Overview(const Dungeon& dungeon, const Scenery& scenery, WorkMeter& meter) {
  const Rect used = UsedArea(scenery, meter);
  if (meter.cancelled()) return "";
  const float height = std::clamp(kOverviewHeightPerRoom * static_cast<float>(dungeon.rooms.size()),
                                  kLeastOverviewHeight, kMostOverviewHeight);
  const float tile = TileToFit(used.width, used.height, kPageWidth, height);
  const MapStyle style = {
      .cell_pixels = CellPixelsFor(tile),
      .room_number_height = std::min(kRoomNumberHeight / tile, kMostRoomNumberTiles)};
  return Figure(DrawMap(dungeon, style, meter), used, tile, "overview", meter) +
         LegendOf(dungeon, meter);
}

std::string PlayersMap(const Dungeon& dungeon, WorkMeter& meter) {
  const Handout handout = HandoutOf(dungeon, meter);
  if (meter.cancelled()) return "";
  const Rect all = handout.scenery.area();
  const float tile = TileToFit(all.width, all.height, kPageWidth, kPageHeight);
  return Figure(std::move(DrawHandout(handout, CellPixelsFor(tile), meter).panels[0]), all, tile,
                "players", meter);
}

std::string CloseUp(const Room& room, const Scenery& scenery, const std::vector<KeyStyle>& keys,
                    const std::vector<Token>& tokens, WorkMeter& meter) {
  // It shows the doors round the room. What is drawn reaches farther, since a passage is walled
  // off where the drawing ends.
  constexpr int kUnseenTiles = 2;
  const Rect shown = room.bounds.Grown(1);
  const Rect drawn = shown.Grown(kUnseenTiles);
  const Scenery part = Cropped(scenery, drawn, meter);
  Panel panel =
      DrawScenery(part, {.cell_pixels = kCloseUpCellPixels, .hatching = false}, meter, keys);
  Layer& layer = panel.layers.emplace_back();
  for (const Token& token : tokens) {
    const Vec at = MiddleOf(token.at - Point{drawn.x, drawn.y});
    layer.marks.push_back({TokenSymbol(0.58F, token.color), {at}});
    layer.labels.push_back(CenteredWithin(at, {0.95F, 0.66F}, token.text, InkOn(token.color)));
  }
  const float tile = std::min(
      kCloseUpTile, TileToFit(shown.width, shown.height, kMostCloseUpSide, kMostCloseUpSide));
  return Figure(std::move(panel), part.area().Grown(-kUnseenTiles), tile,
                absl::StrCat("close-up-", room.id, "-"), meter);
}

}  // namespace undercroft::picture::book
