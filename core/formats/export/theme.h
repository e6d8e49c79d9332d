// The colours of drawn maps: ink on paper, with colour kept for what matters in play.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "core/formats/export/drawing.h"
#include "core/model/dungeon.h"

namespace undercroft::picture {

inline constexpr Color kPaper = 0xEFE6D2;
inline constexpr Color kStone = 0xD3C5A8;  // Rock next to a wall, and pillars.
inline constexpr Color kHatching = 0x6B5F50;
inline constexpr Color kInk = 0x2A2420;
inline constexpr Color kFaintInk = 0x857866;
inline constexpr Color kFloor = 0xFFFDF6;
inline constexpr Color kGrid = 0xDDD5C4;
inline constexpr Color kShadow = 0xE2DBCB;
inline constexpr Color kWater = 0xB5D9E6;
inline constexpr Color kShore = 0x5C9BB8;
inline constexpr Color kChasm = 0x23232E;
inline constexpr Color kChasmRim = 0x686573;
inline constexpr Color kWood = 0xC99A5B;
inline constexpr Color kDanger = 0xBE2F2A;
inline constexpr Color kWarning = 0xEE8A1F;
inline constexpr Color kGold = 0xF2C230;
inline constexpr Color kMagic = 0x8547B8;
inline constexpr Color kGo = 0x2C8C4B;
inline constexpr Color kGoal = 0x2563B5;

// Dark or light, whichever can be read on `ground`.
Color InkOn(Color ground);

// The nearest of a terminal's 6 x 6 x 6 colours.
uint8_t TerminalColor(Color color);

// A role whose rooms are tinted.
struct RoleStyle {
  absl::string_view role;
  Color tint = kFloor;
  Color ink = kFaintInk;
};
inline constexpr std::array<RoleStyle, 6> kRoleStyles = {{{"entry", 0xDDF0D5, kGo},
                                                          {"exit", 0xDAE6F8, kGoal},
                                                          {"boss", 0xF8D5CE, kDanger},
                                                          {"miniboss", 0xFCE5CF, 0xB85C10},
                                                          {"vault", 0xFCF1BF, 0x8F6E05},
                                                          {"shrine", 0xEDE2F6, kMagic}}};
RoleStyle StyleOf(absl::string_view role);

// What ties a key to its locks. The number does so in print without colour, too.
struct KeyStyle {
  std::string name;
  int number = 0;  // From 1, in solving order.
  Color color = kGold;
  KeyKind kind = KeyKind::kKept;
  std::vector<OwnerId> rooms;  // Where each copy or lever lies.
};

// A key whose name tells its colour, such as "red_key" or "jade_key", gets that colour.
std::vector<KeyStyle> StyleKeys(const Dungeon& dungeon);
KeyStyle StyleOf(const std::vector<KeyStyle>& keys, absl::string_view name);

inline constexpr Named<KeyKind> kKeyNouns[] = {
    {KeyKind::kKept, "key"}, {KeyKind::kSpent, "one-use key"}, {KeyKind::kSwitch, "lever"}};

// One of the things that hold a lock shut.
enum class LockSign : uint8_t { kKept, kSpent, kOpenWhenOn, kShutWhenOn, kBarred };
inline constexpr Named<LockSign> kLockSigns[] = {{LockSign::kKept, "locked door"},
                                                 {LockSign::kSpent, "takes a key"},
                                                 {LockSign::kOpenWhenOn, "lever opens"},
                                                 {LockSign::kShutWhenOn, "lever shuts"},
                                                 {LockSign::kBarred, "barred door"}};

struct LockPart {
  LockSign sign = LockSign::kKept;
  KeyStyle key;  // A bar has none.
};

// The link's keys, then the switches that shut it, then its bar.
std::vector<LockPart> PartsOfLock(const Link& link, const std::vector<KeyStyle>& keys);

}  // namespace undercroft::picture
