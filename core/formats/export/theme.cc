#include "core/formats/export/theme.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"

namespace undercroft::picture {
namespace {

struct Hue {
  Color color;
  std::array<absl::string_view, 3> words;
};
constexpr std::array<Hue, 10> kHues = {{{0xE0342B, {"red", "ember", "ruby"}},
                                        {0x2F6FDE, {"blue", "sapphire", "cobalt"}},
                                        {0x1FA35C, {"green", "jade", "emerald"}},
                                        {0xE5B000, {"yellow", "gold", "golden"}},
                                        {0x9B4FD1, {"purple", "violet", "amethyst"}},
                                        {0xEE7D16, {"orange", "brass", "copper"}},
                                        {0x14B4CC, {"cyan", "glass", "crystal"}},
                                        {0x46587A, {"black", "iron", "steel"}},
                                        {0xA9744A, {"brown", "bone", "bronze"}},
                                        {0x939CAB, {"grey", "silver", "white"}}}};

// The hue that a word of `name` calls for, or -1.
int NamedHue(absl::string_view name) {
  const std::string lower = absl::AsciiStrToLower(name);
  for (const absl::string_view word : absl::StrSplit(lower, absl::ByAnyChar("_- "))) {
    for (int hue = 0; hue < Count(kHues); ++hue) {
      if (std::ranges::count(kHues[hue].words, word) > 0) return hue;
    }
  }
  return -1;
}

}  // namespace

Color InkOn(Color ground) {
  // Of 255, with the channels weighted 3 : 6 : 1 as the eye weights them. Orange is just above it.
  constexpr Color kLeastLight = 140;
  const Color light = (3 * (ground >> 16U) + 6 * (ground >> 8U & 0xFFU) + (ground & 0xFFU)) / 10;
  return light >= kLeastLight ? kInk : kFloor;
}

RoleStyle StyleOf(absl::string_view role) {
  const auto style = std::ranges::find(kRoleStyles, role, &RoleStyle::role);
  return style == kRoleStyles.end() ? RoleStyle{} : *style;
}

std::vector<KeyStyle> StyleKeys(const Dungeon& dungeon) {
  std::array<int, kHues.size()> uses = {};
  for (const SolutionStep& step : dungeon.solution) {
    if (const int hue = NamedHue(step.key); hue >= 0) ++uses[hue];
  }
  std::vector<KeyStyle> keys;
  for (const SolutionStep& step : dungeon.solution) {
    int hue = NamedHue(step.key);
    if (hue < 0) {
      hue = static_cast<int>(std::ranges::min_element(uses) - uses.begin());
      ++uses[hue];
    }
    keys.push_back({step.key, Count(keys) + 1, kHues[hue].color, step.room});
  }
  return keys;
}

KeyStyle StyleOf(const std::vector<KeyStyle>& keys, absl::string_view name) {
  const auto key = std::ranges::find_if(keys, [&](const KeyStyle& k) { return k.name == name; });
  return key == keys.end() ? KeyStyle{} : *key;
}

}  // namespace undercroft::picture
