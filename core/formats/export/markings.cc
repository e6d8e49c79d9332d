// What a map shows on top of its terrain: gates, entities, landmarks and the rooms' names.

#include <algorithm>
#include <limits>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/base/bit_grid.h"
#include "core/formats/export/font.h"
#include "core/formats/export/landmarks.h"
#include "core/formats/export/map.h"
#include "core/formats/export/symbols.h"
#include "core/formats/export/theme.h"
#include "core/model/terrain_map.h"

namespace undercroft::picture {
namespace {

constexpr int kLeastPixelsForText = 12;     // A name's capitals are then 6 pixels high.
constexpr float kLeastLandmarkPixels = 11;  // Any smaller, and a skull cannot be told from a key.
constexpr float kGateEmphasis = 0.7F;  // Of a landmark's, so that a lock does not hide its passage.
constexpr uint32_t kNameDarkening = 100;  // Of 256. Thin letters look paler than their ink.
// Lengths in tiles.
constexpr float kNameHeight = 0.5F;   // With its descenders, a name stays within one row.
constexpr float kMostRoleWidth = 8;   // About a usual room's.
constexpr float kNameMargin = 0.15F;  // Keeps a name off the wall's line.
constexpr int kNameReach = 14;        // From a room's centre. It bounds the search in a great hall.
constexpr float kDetourForSpace = 2.5F;  // How far a name moves to have bare floor round it.

bool HasText(const MapStyle& style) { return style.cell_pixels >= kLeastPixelsForText; }

// Enlarges what must be seen on a small map.
float Emphasis(const MapStyle& style) {
  return std::max(1.0F, kLeastLandmarkPixels / static_cast<float>(style.cell_pixels));
}

void AddGate(const Gate& gate, const MapStyle& style, const std::vector<KeyStyle>& keys,
             Layer& layer) {
  std::vector<LockPart> lock;
  if (gate.glyph == tile::kLockedDoor) lock = PartsOfLock(*gate.link, keys);
  std::vector<int> numbers;
  for (const LockPart& part : lock) {
    if (part.sign != LockSign::kBarred) numbers.push_back(part.key.number);
  }
  const Vec middle = MiddleOf(gate.tiles);
  const bool stands_out = gate.glyph == tile::kLockedDoor || gate.glyph == tile::kSecretDoor;
  const float scale = stands_out ? std::max(1.0F, Emphasis(style) * kGateEmphasis) : 1;
  layer.marks.push_back(
      {Scaled(GateSymbol(gate.glyph, gate.span(), gate.through, lock), scale), {middle}});
  if (numbers.empty() || !HasText(style)) return;
  const Color ground = lock[0].sign == LockSign::kShutWhenOn ? kFloor : lock[0].key.color;
  layer.labels.push_back(
      CenteredWithin(middle, {0.85F, 0.5F}, absl::StrJoin(numbers, ","), InkOn(ground)));
}

class Markings {
 public:
  Markings(const Dungeon& dungeon, const Owners& owners, const MapStyle& style)
      : dungeon_(dungeon),
        owners_(owners),
        style_(style),
        terrain_(dungeon),
        taken_(dungeon.width, dungeon.height) {}

  Layer Draw(const std::vector<KeyStyle>& keys, WorkMeter& meter) && {
    AddEntities(AddLandmarks(), keys);
    for (const Room& room : dungeon_.rooms) {
      if (!meter.Spend(room.bounds.area())) break;
      if (style_.room_number_height > 0) {
        AddNumber(room);
      } else if (HasText(style_)) {
        AddName(room);
      }
    }
    return std::move(layer_);
  }

 private:
  // Returns the tiles that they stand on.
  BitGrid AddLandmarks() {
    BitGrid marked(dungeon_.width, dungeon_.height);
    for (const Landmark& landmark : FindLandmarks(dungeon_)) {
      marked.Set(RectOf(landmark.at));
      taken_.Set(RectOf(landmark.at).Grown(1));
      layer_.marks.push_back(
          {Scaled(LandmarkSymbol(landmark.sign), Emphasis(style_)), {MiddleOf(landmark.at)}});
    }
    return marked;
  }

  // A boss is left out, as its landmark stands for it.
  void AddEntities(const BitGrid& landmarks, const std::vector<KeyStyle>& keys) {
    std::array<std::vector<Vec>, kCategories.size()> places;
    for (const Entity& entity : dungeon_.entities) {
      taken_.Set(RectOf(entity.position));
      if (entity.category == Category::kEnemy && landmarks.Any(RectOf(entity.position))) continue;
      places[static_cast<size_t>(entity.category)].push_back(MiddleOf(entity.position));
    }
    for (size_t i = 0; i < places.size(); ++i) {
      const auto category = static_cast<Category>(i);
      if (category != Category::kKey) layer_.marks.push_back({EntitySymbol(category), places[i]});
    }
    for (const Entity& entity : dungeon_.entities) {
      if (entity.category == Category::kKey) AddKey(entity.position, StyleOf(keys, entity.name));
    }
  }

  void AddKey(Point at, const KeyStyle& key) {
    layer_.marks.push_back(
        {Scaled(KeySymbol(key.color, key.kind), Emphasis(style_)), {MiddleOf(at)}});
    if (!HasText(style_)) return;
    taken_.Set({at.x, at.y - 1, 2, 1});
    const Vec tag = MiddleOf(at) + Vec{0.52F, -0.48F};
    layer_.Add(Disc(tag, 0.32F, kInk));
    layer_.labels.push_back(CenteredWithin(tag, {0.52F, 0.36F}, absl::StrCat(key.number), kFloor));
  }

  // The room's id with its caption, or alone where there is no space for both.
  void AddName(const Room& room) {
    const std::string id = absl::StrCat(room.id);
    const std::string name =
        absl::StrCat(id, " ", Fitted(CaptionOf(dungeon_, room), kNameHeight, kMostRoleWidth));
    for (const std::string& text : {name, id}) {
      const Vec size = {WidthOf(text, kNameHeight) + kNameMargin, kNameHeight};
      if (const std::optional<Vec> at = FreePlace(room, size)) {
        ClearGround(*at, size, StyleOf(room.role).tint);
        layer_.labels.push_back(
            Centered(*at, kNameHeight, text, Mix(StyleOf(room.role).ink, kInk, kNameDarkening)));
        return;
      }
    }
  }

  // Puts a plate under a name that would lie on a terrain's colour and marks.
  void ClearGround(Vec middle, Vec size, Color color) {
    const Vec half = {std::max(0.0F, size.x - size.y) / 2, 0};
    const Point first = {static_cast<int>(middle.x - size.x / 2), static_cast<int>(middle.y)};
    bool covered = false;
    ForEachTile(Rect::Spanning(first, {static_cast<int>(middle.x + size.x / 2), first.y}),
                [&](Point at) { covered = covered || terrain_.At(at) != 0; });
    if (covered) layer_.Add({{{middle - half, middle + half}}, color, size.y + 2 * kNameMargin});
  }

  // The room's id on a dark plate. No room goes without, however crowded.
  void AddNumber(const Room& room) {
    const float height = style_.room_number_height;
    const std::string id = absl::StrCat(room.id);
    const Vec plate = {WidthOf(id, height) + 0.8F * height, 1.7F * height};
    const Vec at = FreePlace(room, plate)
                       .value_or(FreePlace(room, plate * 0.5F).value_or(MiddleOf(room.center)));
    const Vec half = {(plate.x - plate.y) / 2, 0};
    layer_.Add({{{at - half, at + half}}, kInk, plate.y});
    layer_.labels.push_back(Centered(at, height, id, kFloor));
  }

  // The middle of the block of the room's bare floor, at least `size` large, that is nearest to a
  // place above the room's centre, where entities gather.
  std::optional<Vec> FreePlace(const Room& room, Vec size) const {
    const auto width = static_cast<int>(std::ceil(size.x));
    const auto height = static_cast<int>(std::ceil(size.y));
    const Vec wish = MiddleOf(room.center - Point{0, room.bounds.height / 4});
    const Rect area = Intersection(room.bounds, RectOf(room.center).Grown(kNameReach));
    std::optional<Vec> best;
    float least_cost = std::numeric_limits<float>::max();
    ForEachTile({area.x, area.y, area.width - width + 1, area.height - height + 1}, [&](Point at) {
      const Rect block = {at.x, at.y, width, height};
      float cost = Length(MiddleOf(block) - wish);
      if (cost >= least_cost || !IsFree(block, room.id)) return;
      if (!IsFree(block.Grown(1), room.id)) cost += kDetourForSpace;
      if (!IsFree({at.x - 1, at.y, width + 2, height}, room.id)) cost += kDetourForSpace;
      if (cost < least_cost) best = MiddleOf(block);
      least_cost = std::min(least_cost, cost);
    });
    return best;
  }

  bool IsFree(const Rect& block, OwnerId room) const {
    bool owned = true;
    ForEachTile(block, [&](Point at) { owned = owned && owners_.At(at) == room; });
    return owned && !taken_.Any(block);
  }

  const Dungeon& dungeon_;
  const Owners& owners_;
  MapStyle style_;
  TerrainMap terrain_;
  BitGrid taken_;  // Something is drawn there.
  Layer layer_;
};

}  // namespace

Panel DrawScenery(const Scenery& scenery, const MapStyle& style, WorkMeter& meter,
                  const std::vector<KeyStyle>& keys) {
  Panel panel = {{}, static_cast<float>(style.cell_pixels), DrawTerrain(scenery, style, meter)};
  Layer& gates = panel.layers.emplace_back();
  for (const Gate& gate : scenery.gates) AddGate(gate, style, keys, gates);
  for (const Gate& door : InnerDoors(scenery, meter)) {
    Symbol symbol = GateSymbol(tile::kDoor, door.span(), door.through);
    const Color color = StyleOf(*scenery.TerrainAt(door.tiles.center())).color;
    for (Shape& shape : symbol) shape.color = shape.color == kWood ? color : shape.color;
    gates.marks.push_back({std::move(symbol), {MiddleOf(door.tiles)}});
  }
  return panel;
}

Panel DrawMap(const Dungeon& dungeon, const MapStyle& style, WorkMeter& meter, Vec origin) {
  const Owners owners(dungeon);
  const std::vector<KeyStyle> keys = StyleKeys(dungeon);
  Panel panel = DrawScenery(SceneryOf(dungeon, owners, meter), style, meter, keys);
  panel.origin = origin;
  panel.layers.push_back(Markings(dungeon, owners, style).Draw(keys, meter));
  return panel;
}

}  // namespace undercroft::picture
