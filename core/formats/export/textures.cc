#include "core/formats/export/textures.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "core/formats/export/symbols.h"
#include "core/formats/export/theme.h"

namespace undercroft::picture {
namespace {

struct Material {
  absl::string_view words;
  TerrainStyle style;
};
constexpr std::array<Material, 13> kMaterials = {{
    {"lava magma fire", {0xE8641E, Texture::kFlames}},
    {"water lake river sea moat", {0x3D7FB8, Texture::kWaves}},
    {"grass reeds weeds meadow", {0xB9DC9C, Texture::kTufts}},
    {"straw hay", {0xE8D27A, Texture::kTufts}},
    {"moss lichen fungus", {0xA9CDAB, Texture::kDots}},
    {"sand ash dust", {0xF2DC9B, Texture::kDots}},
    {"snow", {0xDDE8F0, Texture::kDots}},
    {"rubble gravel scree debris", {0xCFC7BA, Texture::kStones}},
    {"bone bones", {0xE0DCC0, Texture::kBones}},
    {"bridge planks boards", {0xD9B173, Texture::kPlanks}},
    {"flagstones paving marble masonry brick wall", {0xC9C4BA, Texture::kSlabs}},
    {"tree trees hedge bush", {0x5A9E56, Texture::kLeaves}},
    {"crystal ice", {0x8FD8E8, Texture::kFacets}},
}};

// For a name that says nothing. Each is pale enough for ink to show on it.
constexpr std::array<Color, 6> kTints = {0xE8C9A0, 0xC5DDB8, 0xD5C4E6,
                                         0xB7DAD6, 0xEBBFC4, 0xE6DF9E};

const Material* MaterialOf(const std::string& name) {
  const std::string lower = absl::AsciiStrToLower(name);
  const Material* found = nullptr;
  // The last word is the noun: a "lava_bridge" is a bridge.
  for (const absl::string_view word : absl::StrSplit(lower, absl::ByAnyChar("_- "))) {
    for (const Material& material : kMaterials) {
      for (const absl::string_view known : absl::StrSplit(material.words, ' ')) {
        if (known == word) found = &material;
      }
    }
  }
  return found;
}

TerrainStyle UsualStyle(const Terrain& terrain) {
  constexpr uint32_t kShallowness = 150;  // Of 256: so that water to wade is paler than the deep.
  if (terrain.is_door()) return {kWood};
  if (terrain.is_scenery()) return {Mix(kFloor, kStone, 90), Texture::kStripes};
  const bool wades = terrain.tile == tile::kWater;
  if (const Material* material = MaterialOf(terrain.name)) {
    if (!wades) return material->style;
    return {Mix(material->style.color, kFloor, kShallowness), Texture::kWaves};
  }
  size_t sum = 0;
  for (const unsigned char letter : terrain.name) sum += letter;
  const Color tint = kTints[sum % kTints.size()];
  if (wades) return {Mix(tint, kWater, 128), Texture::kWaves};
  return {tile::IsGround(terrain.tile) ? tint : Mix(tint, kChasm, 110)};
}

// For marks on a ground of this colour.
Color Shade(Color ground, uint32_t share) { return Mix(ground, InkOn(ground), share); }

Path Polygon(Vec center, float radius, int corners, float turn) {
  Path path;
  for (int i = 0; i < corners; ++i) {
    const float share = turn + static_cast<float>(i) / static_cast<float>(corners);
    path.push_back(center + Heading(2 * std::numbers::pi_v<float> * share) * radius);
  }
  path.push_back(path.front());
  return path;
}

Path Wave(float half) {
  return {{-half, 0.04F}, {-half / 2, -0.06F}, {0, 0.04F}, {half / 2, -0.06F}, {half, 0.04F}};
}

// `step` is a direction that differs by variant.
Symbol Flames(Color color, Vec step, int variant) {
  constexpr Color kGlow = 0xFFE27A;
  const Vec side = TurnedRight(step);
  const Path vein = {step * -0.42F, step * -0.14F + side * 0.13F, step * 0.12F - side * 0.1F,
                     step * 0.42F + side * 0.05F};
  if (variant == 0) return {{{Polygon({}, 0.2F, 5, 0.1F)}, Mix(color, kInk, 70)}};
  return {{{vein}, Mix(color, kGlow, 70), 0.26F}, {{vein}, Mix(color, kGlow, 220), 0.08F}};
}

Symbol Stones(Color color, Vec step) {
  const Paths stones = {Polygon(step * -0.14F, 0.17F, 5, step.x),
                        Polygon(step * 0.22F, 0.1F, 4, step.y)};
  return {{stones, Shade(color, 45)}, {stones, Shade(color, 130), 0.04F}};
}

Symbol Bone(Color color, Vec step) {
  const Vec end = step * 0.2F;
  const Vec knob = TurnedRight(step) * 0.05F;
  const Paths bone = {{end * -1, end}, {end - knob, end + knob}, {knob - end, end * -1 - knob}};
  return {{bone, Shade(color, 130), 0.14F}, {bone, kFloor, 0.07F}};
}

Symbol Planks(Color color, bool level) {
  Shape seams = {.color = Shade(color, 110), .width = 0.05F};
  for (const float along : {-0.33F, 0.0F, 0.33F}) {
    seams.paths.push_back(level ? Path{{along, -0.5F}, {along, 0.5F}}
                                : Path{{-0.5F, along}, {0.5F, along}});
  }
  return {seams};
}

}  // namespace

TerrainStyle StyleOf(const Terrain& terrain) {
  TerrainStyle style = UsualStyle(terrain);
  Color own = 0;
  if (IsColor(terrain.color) && absl::SimpleHexAtoi(terrain.color.substr(1), &own)) {
    style.color = own;
  }
  return style;
}

Symbol TextureSymbol(const TerrainStyle& style, int variant) {
  const Color color = style.color;
  const Vec step = Heading(0.5F + 2.2F * static_cast<float>(variant));
  switch (style.texture) {
    case Texture::kWaves:
      return {{{Wave(0.26F + 0.08F * static_cast<float>(variant))}, Shade(color, 90), 0.06F}};
    case Texture::kFlames:
      return Flames(color, step, variant);
    case Texture::kTufts:
    case Texture::kLeaves: {
      const float lean = step.x * 0.05F;
      const Paths blades = {{{-0.06F, 0.13F}, {lean - 0.19F, -0.07F}},
                            {{0, 0.13F}, {lean, -0.17F}},
                            {{0.06F, 0.13F}, {lean + 0.19F, -0.07F}}};
      return {{blades, Shade(color, 105), 0.05F}};
    }
    case Texture::kDots:
      return {
          {{{step * 0.2F}, {step * -0.16F}, {TurnedRight(step) * 0.22F}}, Shade(color, 80), 0.1F}};
    case Texture::kStones:
      return Stones(color, step);
    case Texture::kBones:
      return Bone(color, step);
    case Texture::kPlanks:
      return Planks(color, variant == 1);
    case Texture::kSlabs: {
      const Paths joints = {{{-0.5F, 0}, {0.5F, 0}},
                            {{0, 0}, {0, 0.5F}},
                            {{-0.5F, -0.5F}, {-0.5F, 0}},
                            {{-0.5F, -0.5F}, {0.5F, -0.5F}}};
      return {{joints, Mix(color, kInk, 50), 0.05F}};
    }
    case Texture::kStripes: {
      const Paths stripes = {{{-0.5F, 0.25F}, {0.25F, -0.5F}},
                             {{-0.25F, 0.5F}, {0.5F, -0.25F}},
                             {{-0.5F, -0.25F}, {-0.25F, -0.5F}},
                             {{0.25F, 0.5F}, {0.5F, 0.25F}}};
      return {{stripes, Shade(color, 80), 0.04F}};
    }
    case Texture::kFacets:
      return {{{{step * -0.25F, step * 0.25F}}, Mix(color, kFloor, 200), 0.06F}};
    case Texture::kNone:
      break;
  }
  return {};
}

Symbol PillarSymbol(const TerrainStyle& style) {
  if (style.texture == Texture::kFacets) {
    const Path gem = Polygon({}, 0.46F, 4, 0);
    return {{{gem}, style.color},
            {{{gem[3], {}, gem[2]}}, Mix(style.color, kFloor, 150)},
            {{gem}, kInk, 0.09F}};
  }
  if (style.texture == Texture::kLeaves) {
    Paths boughs = {{Vec{}}};
    for (const Vec at : Polygon({}, 0.27F, 6, 0.04F)) boughs.push_back({at});
    return {{boughs, kInk, 0.56F},
            {boughs, style.color, 0.42F},
            Disc({-0.1F, -0.1F}, 0.13F, Mix(style.color, kFloor, 70))};
  }
  Symbol pillar = PillarSymbol();
  pillar.back().color = style.color;
  return pillar;
}

Symbol SampleOf(const Terrain& terrain) {
  const TerrainStyle style = StyleOf(terrain);
  if (terrain.tile == tile::kPillar) return PillarSymbol(style);
  Symbol sample = TextureSymbol(style, 1);
  sample.insert(sample.begin(), {{Box({-0.5F, -0.5F}, {0.5F, 0.5F})}, style.color});
  return sample;
}

}  // namespace undercroft::picture
