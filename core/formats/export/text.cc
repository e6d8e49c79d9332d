#include "core/formats/export/text.h"

#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/formats/escape.h"
#include "core/formats/export/landmarks.h"
#include "core/formats/export/legend.h"
#include "core/formats/export/page.h"
#include "core/formats/export/textures.h"
#include "core/formats/export/theme.h"
#include "core/model/terrain_map.h"

namespace undercroft::picture {
namespace {

constexpr absl::string_view kReset = "\x1b[0m";
constexpr int kLegendColumns = 78;  // Fits a terminal of 80.

struct Cell {
  char glyph = ' ';
  uint8_t color = 0;  // One of the 256.
  bool inverted = false;

  bool LooksLike(const Cell& other) const {
    return color == other.color && inverted == other.inverted;
  }
};

struct LegendEntry {
  Cell cell;
  absl::string_view name;
};

constexpr std::array<LegendEntry, 4> kLandmarks = {{{{'<', 34, true}, "entry"},
                                                    {{'>', 33, true}, "exit"},
                                                    {{'B', 160, true}, "boss"},
                                                    {{'M', 208, true}, "miniboss"}}};
constexpr std::array<LegendEntry, 9> kTiles = {{{{tile::kRock, 101}, "wall"},
                                                {{tile::kFloor, 244}, "floor"},
                                                {{tile::kWater, 39}, "water"},
                                                {{tile::kChasm, 61}, "chasm"},
                                                {{tile::kPillar, 144}, "pillar"},
                                                {{tile::kDoor, 172}, "door"},
                                                {{tile::kLockedDoor, 178, true}, "locked door"},
                                                {{tile::kSecretDoor, 135, true}, "secret door"},
                                                {{tile::kDrop, 67, true}, "one-way drop"}}};
// By LockSign.
constexpr absl::string_view kLockGlyphs = "Ll=_H";
constexpr char kKeyGlyph = 'k';
constexpr char kLeverGlyph = '/';
// By category.
constexpr std::array<Cell, kCategories.size()> kEntities = {
    {{'e', 196}, {'^', 208}, {'$', 178}, {'k', 178, true}, {'?', 135}, {'&', 137}}};

Cell KeyCell(const KeyStyle& key) {
  return {key.kind == KeyKind::kSwitch ? kLeverGlyph : kKeyGlyph, TerminalColor(key.color), true};
}

Cell TerrainCell(const Terrain& terrain) {
  return {LookOf(terrain), TerminalColor(StyleOf(terrain).color), !terrain.is_door()};
}

Cell LockCell(const LockPart& part) {
  return {kLockGlyphs[static_cast<size_t>(part.sign)], TerminalColor(part.key.color), true};
}

std::string AnsiStyle(const Cell& cell) {
  return absl::StrCat("\x1b[0;", cell.inverted ? "1;7;" : "", "38;5;", cell.color, "m");
}

bool FacesOpenTile(const Dungeon& dungeon, Point at) {
  bool faces = false;
  ForEachTile(Intersection(RectOf(at).Grown(1), {0, 0, dungeon.width, dungeon.height}),
              [&](Point near) { faces |= dungeon.TileAt(near) != tile::kRock; });
  return faces;
}

// Rock away from any wall is left blank.
std::vector<Cell> Cells(const Dungeon& dungeon, const std::vector<KeyStyle>& keys,
                        WorkMeter& meter) {
  std::vector<Cell> cells(dungeon.tiles.size());
  const TerrainMap terrain(dungeon);
  std::vector<Cell> looks;
  looks.reserve(dungeon.terrains.size());
  for (const Terrain& each : dungeon.terrains) looks.push_back(TerrainCell(each));
  const auto cell = [&](Point at) -> Cell& { return cells[at.y * dungeon.width + at.x]; };
  for (int y = 0; y < dungeon.height && meter.Spend(dungeon.width); ++y) {
    for (int x = 0; x < dungeon.width; ++x) {
      if (const int number = terrain.At({x, y}); number != 0) {
        cell({x, y}) = looks[number - 1];
        continue;
      }
      if (!FacesOpenTile(dungeon, {x, y})) continue;
      for (const LegendEntry& entry : kTiles) {
        if (entry.cell.glyph == dungeon.TileAt({x, y})) cell({x, y}) = entry.cell;
      }
    }
  }
  for (const Link& link : dungeon.links) {
    if (!link.locked()) continue;
    const Cell lock = LockCell(PartsOfLock(link, keys).back());
    for (const Point at : link.gates) {
      if (cell(at).glyph == tile::kLockedDoor) cell(at) = lock;
    }
  }
  for (const Entity& entity : dungeon.entities) {
    cell(entity.position) = kEntities[static_cast<size_t>(entity.category)];
    if (entity.category != Category::kKey) continue;
    cell(entity.position) = KeyCell(StyleOf(keys, entity.name));
  }
  for (const Landmark& landmark : FindLandmarks(dungeon)) {
    // A boss's room with no boss in it is marked at its centre, where a key may lie.
    if (cell(landmark.at).glyph == kKeyGlyph || cell(landmark.at).glyph == kLeverGlyph) continue;
    cell(landmark.at) = std::ranges::find(kLandmarks, landmark.sign, &LegendEntry::name)->cell;
  }
  return cells;
}

std::string Legend(const Dungeon& dungeon, const std::vector<Cell>& cells,
                   const std::vector<KeyStyle>& keys) {
  std::array<bool, 128> shown = {};
  for (const Cell& cell : cells) shown[static_cast<unsigned char>(cell.glyph)] = true;
  std::string legend;
  int column = 0;
  const auto add = [&](const Cell& cell, absl::string_view name) {
    if (!shown[static_cast<unsigned char>(cell.glyph)]) return;
    if (column > 0 && column + Count(name) + 2 > kLegendColumns) {
      legend += '\n';
      column = 0;
    }
    absl::StrAppend(&legend, AnsiStyle(cell), std::string(1, cell.glyph), kReset, " ", name, "   ");
    column += Count(name) + 5;
  };
  for (const LegendEntry& entry : kLandmarks) add(entry.cell, entry.name);
  for (const LegendEntry& entry : kTiles) {
    if (ShowsPlain(dungeon, entry.cell.glyph)) add(entry.cell, entry.name);
  }
  for (const Terrain& terrain : dungeon.terrains) {
    if (!terrain.is_door()) add(TerrainCell(terrain), Visible(terrain.name));
  }
  for (const auto& [sign, name] : kLockSigns) {
    if (sign != LockSign::kKept) add(LockCell({sign}), name);
  }
  for (size_t i = 0; i < kEntities.size(); ++i) {
    if (static_cast<Category>(i) != Category::kKey) add(kEntities[i], NameOf(kCategories[i]));
  }
  for (const KeyStyle& key : keys) add(KeyCell(key), Visible(key.name));
  return legend + '\n';
}

}  // namespace

std::string WriteAscii(const Dungeon& dungeon) {
  std::string text;
  for (size_t start = 0; start < dungeon.tiles.size(); start += dungeon.width) {
    text.append(dungeon.tiles, start, dungeon.width) += '\n';
  }
  return text;
}

std::string WriteAscii(const Scenery& scenery, WorkMeter& meter) {
  std::string text;
  ForEachTile(scenery.area(), meter, [&](Point at) {
    text += scenery.GlyphAt(at);
    if (at.x + 1 == scenery.width) text += '\n';
  });
  return text;
}

std::string WriteTerminal(const Dungeon& dungeon, WorkMeter& meter) {
  const std::vector<KeyStyle> keys = StyleKeys(dungeon);
  const std::vector<Cell> cells = Cells(dungeon, keys, meter);
  std::string text =
      absl::StrCat("\x1b[1m", Visible(TitleOf(dungeon)), kReset, ": ", Summary(dungeon), "\n");
  for (size_t start = 0; start < cells.size() && meter.Spend(dungeon.width);
       start += dungeon.width) {
    size_t end = start + dungeon.width;
    while (end > start && cells[end - 1].glyph == ' ') --end;
    Cell pen;
    for (size_t i = start; i < end; ++i) {
      if (!cells[i].LooksLike(pen)) text += AnsiStyle(cells[i]);
      pen = cells[i];
      text += pen.glyph;
    }
    absl::StrAppend(&text, kReset, "\n");
  }
  return text + Legend(dungeon, cells, keys);
}

}  // namespace undercroft::picture
