#include "core/formats/export/theme.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "core/gates/puzzle.h"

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

uint8_t TerminalColor(Color color) {
  const auto level = [&](unsigned shift) {
    return (std::max(color >> shift & 0xFFU, 35U) - 35) / 40;
  };
  return static_cast<uint8_t>(16 + 36 * level(16) + 6 * level(8) + level(0));
}

RoleStyle StyleOf(absl::string_view role) {
  const auto style = std::ranges::find(kRoleStyles, role, &RoleStyle::role);
  return style == kRoleStyles.end() ? RoleStyle{} : *style;
}

std::vector<KeyStyle> StyleKeys(const Dungeon& dungeon) {
  std::vector<KeyStyle> keys;
  const auto key_named = [&](const std::string& name) -> KeyStyle& {
    const auto key = std::ranges::find(keys, name, &KeyStyle::name);
    if (key != keys.end()) return *key;
    return keys.emplace_back(KeyStyle{name, Count(keys) + 1, kGold, KindOfKey(dungeon, name)});
  };
  for (const SolutionStep& step : dungeon.solution) key_named(step.key);
  for (const Entity& entity : dungeon.entities) {
    if (entity.category == Category::kKey) key_named(entity.name).rooms.push_back(entity.room);
  }
  std::array<int, kHues.size()> uses = {};
  for (const KeyStyle& key : keys) {
    if (const int hue = NamedHue(key.name); hue >= 0) ++uses[hue];
  }
  for (KeyStyle& key : keys) {
    int hue = NamedHue(key.name);
    if (hue < 0) {
      hue = static_cast<int>(std::ranges::min_element(uses) - uses.begin());
      ++uses[hue];
    }
    key.color = kHues[hue].color;
  }
  return keys;
}

std::vector<LockPart> PartsOfLock(const Link& link, const std::vector<KeyStyle>& keys) {
  std::vector<LockPart> parts;
  for (const std::string& name : link.keys) {
    LockPart& part = parts.emplace_back(LockPart{LockSign::kKept, StyleOf(keys, name)});
    if (part.key.kind == KeyKind::kSpent) part.sign = LockSign::kSpent;
    if (part.key.kind == KeyKind::kSwitch) part.sign = LockSign::kOpenWhenOn;
  }
  for (const std::string& name : link.shut_by) {
    parts.push_back({LockSign::kShutWhenOn, StyleOf(keys, name)});
  }
  if (link.opens_from != 0) parts.push_back({LockSign::kBarred});
  return parts;
}

KeyStyle StyleOf(const std::vector<KeyStyle>& keys, absl::string_view name) {
  const auto key = std::ranges::find_if(keys, [&](const KeyStyle& k) { return k.name == name; });
  return key == keys.end() ? KeyStyle{} : *key;
}

}  // namespace undercroft::picture
