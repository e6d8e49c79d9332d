#include <algorithm>
#include <limits>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/formats/export/font.h"
#include "core/formats/export/map.h"
#include "core/formats/export/symbols.h"
#include "core/formats/export/theme.h"

namespace undercroft::picture {
namespace {

constexpr int kLeastPixelsForText = 12;
constexpr float kLeastLandmarkPixels = 11;
constexpr float kNameHeight = 0.5F;
constexpr int kSearchReach = 14;  // Tiles from a room's centre in which a name is given a place.

Label Centered(Vec at, float height, std::string text, Color color) {
  const Vec half = {WidthOf(text, height) / 2, -height / 2};
  return {at - half, height, std::move(text), color};
}

bool HasText(const MapStyle& style) { return style.cell_pixels >= kLeastPixelsForText; }

// Enlarges what must be seen on a small map.
float Emphasis(const MapStyle& style) {
  return std::max(1.0F, kLeastLandmarkPixels / static_cast<float>(style.cell_pixels));
}

void AddGate(const Gate& gate, const MapStyle& style, const std::vector<KeyStyle>& keys,
             Layer& layer) {
  std::vector<Color> colors;
  std::vector<int> numbers;
  if (gate.glyph == tile::kLockedDoor) {
    for (const std::string& name : gate.link->keys) {
      const KeyStyle key = StyleOf(keys, name);
      colors.push_back(key.color);
      numbers.push_back(key.number);
    }
  }
  const Vec middle = MiddleOf(gate.tiles);
  const bool stands_out = gate.glyph == tile::kLockedDoor || gate.glyph == tile::kSecretDoor;
  const float scale = stands_out ? std::max(1.0F, Emphasis(style) * 0.7F) : 1;
  layer.marks.push_back(
      {Scaled(GateSymbol(gate.glyph, gate.span(), gate.through, colors), scale), {middle}});
  if (numbers.empty() || !HasText(style)) return;
  const std::string text = absl::StrJoin(numbers, ",");
  layer.labels.push_back(Centered(middle, std::min(0.5F, 0.85F / WidthOf(text, 1)), text, kFloor));
}

class Markings {
 public:
  Markings(const Dungeon& dungeon, const Owners& owners, const MapStyle& style)
      : dungeon_(dungeon),
        owners_(owners),
        style_(style),
        keys_(StyleKeys(dungeon)),
        taken_(dungeon.tiles.size()),
        emphasis_(Emphasis(style)) {}

  Layer Draw() && {
    AddEntities();
    for (const Room& room : dungeon_.rooms) AddLandmark(room);
    if (HasText(style_)) {
      for (const Room& room : dungeon_.rooms) AddName(room);
    }
    return std::move(layer_);
  }

 private:
  void AddEntities() {
    std::array<std::vector<Vec>, kCategoryNames.size()> places;
    for (const Entity& entity : dungeon_.entities) {
      Take({entity.position.x, entity.position.y, 1, 1});
      places[static_cast<size_t>(entity.category)].push_back(MiddleOf(entity.position));
    }
    for (size_t i = 0; i < places.size(); ++i) {
      const auto category = static_cast<Category>(i);
      if (category != Category::kKey) layer_.marks.push_back({EntitySymbol(category), places[i]});
    }
    for (const Entity& entity : dungeon_.entities) {
      if (entity.category != Category::kKey) continue;
      const KeyStyle key = StyleOf(keys_, entity.name);
      const Vec at = MiddleOf(entity.position);
      layer_.marks.push_back({Scaled(KeySymbol(key.color), emphasis_), {at}});
      if (!HasText(style_)) continue;
      Take({entity.position.x, entity.position.y - 1, 2, 1});
      const Vec tag = at + Vec{0.52F, -0.48F};
      const std::string number = absl::StrCat(key.number);
      layer_.Add(Disc(tag, 0.32F, kInk));
      layer_.labels.push_back(
          Centered(tag, std::min(0.36F, 0.52F / WidthOf(number, 1)), number, kFloor));
    }
  }

  void AddLandmark(const Room& room) {
    Symbol symbol = RoleSymbol(room.role);
    if (symbol.empty()) return;
    Rect spot =
        FreeSpot(room, 2, 2, room.center).value_or(Rect{room.center.x, room.center.y, 1, 1});
    const auto on = [](Point at) { return Rect{at.x, at.y, 1, 1}; };
    if (room.role == "exit") spot = on(dungeon_.exit_point);
    if (room.role == "entry" && !dungeon_.spawn_tiles.empty()) spot = on(dungeon_.spawn_tiles[0]);
    Take(spot.area() == 1 ? spot.Grown(1) : spot);
    layer_.marks.push_back({Scaled(std::move(symbol), emphasis_), {MiddleOf(spot)}});
  }

  // The room's id with its role, or alone where there is no space for both.
  void AddName(const Room& room) {
    const std::string id = absl::StrCat(room.id);
    const Point above = room.center - Point{0, room.bounds.height / 4};
    for (const std::string& text : {absl::StrCat(id, " ", Fitted(room.role, kNameHeight, 8)), id}) {
      const int width = static_cast<int>(std::ceil(WidthOf(text, kNameHeight) + 0.15F));
      if (const std::optional<Rect> spot = FreeSpot(room, width, 1, above)) {
        layer_.labels.push_back(
            Centered(MiddleOf(*spot), kNameHeight, text, StyleOf(room.role).ink));
        return;
      }
    }
  }

  // The block of the room's bare ground that is nearest to `wish`, with some space round it if that
  // is not much farther.
  std::optional<Rect> FreeSpot(const Room& room, int width, int height, Point wish) const {
    constexpr float kWorthOfSpace = 2.5F;
    const Rect area =
        Intersection(room.bounds, Rect{room.center.x, room.center.y, 1, 1}.Grown(kSearchReach));
    std::optional<Rect> best;
    float least_cost = std::numeric_limits<float>::max();
    for (int y = area.y; y + height <= area.bottom(); ++y) {
      for (int x = area.x; x + width <= area.right(); ++x) {
        const Rect spot = {x, y, width, height};
        float cost = Length(MiddleOf(spot) - MiddleOf(wish));
        if (cost >= least_cost || !IsFree(spot, room.id)) continue;
        if (!IsFree(spot.Grown(1), room.id)) cost += kWorthOfSpace;
        if (!IsFree({x - 1, y, width + 2, height}, room.id)) cost += kWorthOfSpace;
        if (cost < least_cost) best = spot;
        least_cost = std::min(least_cost, cost);
      }
    }
    return best;
  }

  bool IsFree(const Rect& spot, OwnerId room) const {
    for (int y = spot.y; y < spot.bottom(); ++y) {
      for (int x = spot.x; x < spot.right(); ++x) {
        if (owners_.At({x, y}) != room || taken_[y * dungeon_.width + x]) return false;
      }
    }
    return true;
  }

  void Take(const Rect& spot) {
    for (int y = spot.y; y < spot.bottom(); ++y) {
      for (int x = spot.x; x < spot.right(); ++x) taken_[y * dungeon_.width + x] = true;
    }
  }

  const Dungeon& dungeon_;
  const Owners& owners_;
  MapStyle style_;
  std::vector<KeyStyle> keys_;
  std::vector<bool> taken_;  // By tile: something is drawn there.
  float emphasis_;
  Layer layer_;
};

}  // namespace

Panel DrawScenery(const Scenery& scenery, const MapStyle& style,
                  const std::vector<KeyStyle>& keys) {
  Panel panel = {{}, static_cast<float>(style.cell_pixels), DrawTerrain(scenery, style)};
  Layer& gates = panel.layers.emplace_back();
  for (const Gate& gate : scenery.gates) AddGate(gate, style, keys, gates);
  return panel;
}

Panel DrawMap(const Dungeon& dungeon, const MapStyle& style, Vec origin) {
  const Owners owners(dungeon);
  Panel panel = DrawScenery(SceneryOf(dungeon, owners), style, StyleKeys(dungeon));
  panel.origin = origin;
  panel.layers.push_back(Markings(dungeon, owners, style).Draw());
  return panel;
}

}  // namespace undercroft::picture
