#include "core/formats/export/symbols.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "core/formats/export/font.h"
#include "core/formats/export/theme.h"

namespace undercroft::picture {
namespace {

constexpr float kPen = 0.07F;  // In tiles: still a whole pixel at 14 pixels to a tile.

Symbol Outlined(Path path, Color fill, float pen = kPen) {
  path.push_back(path.front());
  return {{{path}, fill}, {{path}, kInk, pen}};
}

Symbol operator+(Symbol under, const Symbol& over) {
  under.insert(under.end(), over.begin(), over.end());
  return under;
}

Path Star() {
  Path star;
  for (int i = 0; i < 10; ++i) {
    const float turn = static_cast<float>(i) / 10 - 0.25F;
    star.push_back(Heading(2 * std::numbers::pi_v<float> * turn) * (i % 2 == 0 ? 0.48F : 0.22F));
  }
  return star;
}

Symbol Skull(Color color) {
  return TokenSymbol(0.62F, color) +
         Symbol{
             Disc({0, -0.07F}, 0.33F, kFloor),
             {{Box({-0.18F, 0.1F}, {0.18F, 0.39F})}, kFloor},
             {{{{-0.13F, -0.03F}}, {{0.13F, -0.03F}}}, kInk, 0.18F},
             {{{{-0.06F, 0.26F}, {-0.06F, 0.38F}}, {{0.06F, 0.26F}, {0.06F, 0.38F}}}, kInk, 0.04F}};
}

// A stripe of a lock, from `left` to `right`. Its outline tells its kind without colour.
Symbol LockStripe(const LockPart& part, float left, float right) {
  constexpr float kDepth = 0.42F;
  constexpr float kRim = 0.12F;
  const float middle = (left + right) / 2;
  const Path box = Box({left, -kDepth}, {right, kDepth});
  const Color color = part.key.color;
  switch (part.sign) {
    case LockSign::kKept:
      break;
    case LockSign::kSpent:
      return Outlined({{left, -0.2F},
                       {middle, -0.7F},
                       {right, -0.2F},
                       {right, 0.2F},
                       {middle, 0.7F},
                       {left, 0.2F}},
                      color, kRim);
    case LockSign::kOpenWhenOn:
    case LockSign::kShutWhenOn: {
      const float radius = std::min(0.56F, (right - left) / 2 + kRim / 2);
      const float reach = std::max(0.0F, (right - left) / 2 - radius);
      const Paths line = {{{middle - reach, 0}, {middle + reach, 0}}};
      Symbol peg = {{line, kInk, 2 * radius}, {line, color, 2 * radius - 1.5F * kRim}};
      // Hollow, as it starts open.
      if (part.sign == LockSign::kShutWhenOn) peg.push_back({line, kFloor, 1.15F * radius});
      return peg;
    }
    case LockSign::kBarred: {
      const float wing = std::min(0.26F, (right - left) / 3);
      const Paths arrow = {{{middle - wing, -0.12F}, {middle, 0.18F}, {middle + wing, -0.12F}}};
      return {{{box}, kWood}, {{box}, kInk, kRim}, {arrow, kInk, 0.14F}};
    }
  }
  return {{{box}, color}, {{box}, kInk, kRim}};
}

// Drawn for passing downward, with `half` tiles on each side of the middle.
Symbol LevelGate(char glyph, float half, absl::Span<const LockPart> parts) {
  const Symbol jambs = {
      {{{{-half, 0}, {0.1F - half, 0}}, {{half - 0.1F, 0}, {half, 0}}}, kInk, 0.2F}};
  if (glyph == tile::kDoor) {
    return jambs + Outlined(Box({0.16F - half, -0.17F}, {half - 0.16F, 0.17F}), kWood, 0.09F);
  }
  if (glyph == tile::kSecretDoor) return {{{{{-half, 0}, {half, 0}}}, kInk, 0.2F}};
  if (glyph == tile::kDrop) {
    Symbol drop = {{{Box({-half, -0.5F}, {half, 0.5F})}, kChasmRim},
                   {{{{-half, -0.5F}, {half, -0.5F}}}, kInk, 0.16F}};
    for (const float y : {-0.24F, 0.06F}) {
      drop.push_back({{{{-0.24F, y}, {0, y + 0.24F}, {0.24F, y}}}, kFloor, 0.11F});
    }
    return drop;
  }
  Symbol lock;
  const float stripe = 2 * half / static_cast<float>(std::max<size_t>(1, parts.size()));
  float left = -half;
  for (const LockPart& part : parts) {
    lock = std::move(lock) + LockStripe(part, left, left + stripe);
    left += stripe;
  }
  return lock;
}

}  // namespace

Path Box(Vec from, Vec to) { return {from, {to.x, from.y}, to, {from.x, to.y}, from}; }

Symbol Scaled(Symbol symbol, float by) {
  for (Shape& shape : symbol) {
    shape.width *= by;
    for (Path& path : shape.paths) {
      for (Vec& at : path) at = at * by;
    }
  }
  return symbol;
}

Symbol TokenSymbol(float radius, Color color) {
  return {Disc({}, radius, kInk), Disc({}, radius - kPen, color)};
}

Symbol EntitySymbol(Category category) {
  switch (category) {
    case Category::kEnemy:
      return TokenSymbol(0.32F, kDanger);
    case Category::kHazard:
      return Outlined({{0, -0.34F}, {0.35F, 0.28F}, {-0.35F, 0.28F}}, kWarning);
    case Category::kPickup:
      return Outlined({{0, -0.33F}, {0.28F, 0}, {0, 0.33F}, {-0.28F, 0}}, kGold);
    case Category::kKey:
      return KeySymbol(kGold);
    case Category::kQuest:
      return Outlined(Star(), kMagic, 0.05F);
    case Category::kProp:
      break;
  }
  const Path crate = Box({-0.2F, -0.2F}, {0.2F, 0.2F});
  return {{{crate}, kStone}, {{crate}, kFaintInk, kPen}};
}

Symbol KeySymbol(Color color, KeyKind kind) {
  if (kind == KeyKind::kSwitch) {
    const Vec knob = {0.17F, -0.22F};
    const Paths lever = {{{-0.28F, 0.28F}, {0.28F, 0.28F}}, {{-0.04F, 0.28F}, knob}};
    return Outlined(Box({-0.52F, -0.52F}, {0.52F, 0.52F}), color) +
           Symbol{{lever, kFloor, 0.12F}, Disc(knob, 0.15F, kFloor)};
  }
  // A spent key is pointed, as its doors are.
  const Path hexagon = {{0, -0.7F}, {0.56F, -0.3F}, {0.56F, 0.3F},
                        {0, 0.7F},  {-0.56F, 0.3F}, {-0.56F, -0.3F}};
  const Vec bow = {-0.19F, 0};
  const Paths blade = {{bow, {0.36F, 0}, {0.36F, 0.18F}}, {{0.19F, 0}, {0.19F, 0.14F}}};
  return (kind == KeyKind::kSpent ? Outlined(hexagon, color) : TokenSymbol(0.6F, color)) +
         Symbol{{blade, kFloor, 0.1F}, Disc(bow, 0.21F, kFloor), Disc(bow, 0.09F, color)};
}

Symbol LandmarkSymbol(absl::string_view sign) {
  if (sign == "boss") return Scaled(Skull(kDanger), 1.25F);
  if (sign == "miniboss") return Skull(kWarning);
  if (sign == "entry") {
    const Paths arrow = {{{-0.34F, 0}, {0.32F, 0}}, {{0.04F, -0.28F}, {0.34F, 0}, {0.04F, 0.28F}}};
    return TokenSymbol(0.7F, kGo) + Symbol{{arrow, kFloor, 0.15F}};
  }
  if (sign == "exit") {
    const Path stairs = {{-0.36F, -0.36F}, {-0.12F, -0.36F}, {-0.12F, -0.13F}, {0.12F, -0.13F},
                         {0.12F, 0.1F},    {0.36F, 0.1F},    {0.36F, 0.33F},   {-0.36F, 0.33F}};
    return TokenSymbol(0.7F, kGoal) + Symbol{{{stairs}, kFloor}};
  }
  return {};
}

Symbol GateSymbol(char glyph, int span, Point through, absl::Span<const LockPart> lock) {
  Symbol gate = LevelGate(glyph, static_cast<float>(span) / 2, lock);
  const Vec down = CornerOf(through);
  for (Shape& shape : gate) {
    for (Path& path : shape.paths) {
      for (Vec& at : path) at = down * at.y - TurnedRight(down) * at.x;
    }
  }
  if (glyph != tile::kSecretDoor) return gate;
  return gate + TokenSymbol(0.46F, kMagic) + Symbol{Lettering(Centered({}, 0.54F, "S", kFloor))};
}

Symbol PillarSymbol() {
  return {Disc({0.1F, 0.1F}, 0.42F, kShadow), Disc({}, 0.42F, kInk), Disc({}, 0.29F, kStone)};
}

Symbol RippleSymbol() {
  return {{{{{-0.3F, 0.04F}, {-0.15F, -0.05F}, {0, 0.04F}, {0.15F, -0.05F}, {0.3F, 0.04F}}},
           kShore,
           0.05F}};
}

Symbol TerrainSymbol(char glyph) {
  const Path square = Box({-0.5F, -0.5F}, {0.5F, 0.5F});
  if (glyph == tile::kChasm) return {{{square}, kChasm}};
  if (glyph == tile::kWater) return Symbol{{{square}, kWater}} + RippleSymbol();
  return PillarSymbol();
}

}  // namespace undercroft::picture
