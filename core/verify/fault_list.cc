#include "core/verify/fault_list.h"

#include <cstddef>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace undercroft::verification {
namespace {

std::string Excerpt(absl::string_view text) {
  constexpr size_t kMostBytes = 64;  // Enough to tell names apart, and it keeps a reply small.
  if (text.size() <= kMostBytes) return absl::Utf8SafeCEscape(text);
  size_t end = kMostBytes;
  // Cuts between characters: UTF-8 continues one with the bits 10.
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0) == 0x80) --end;
  return absl::StrCat(absl::Utf8SafeCEscape(text.substr(0, end)), "...");
}

}  // namespace

std::string Where(Point at) { return absl::StrFormat("(%d, %d)", at.x, at.y); }

std::string Quoted(absl::string_view name) { return absl::StrCat("\"", Excerpt(name), "\""); }

std::string Owner(const Dungeon& dungeon, OwnerId id) {
  const size_t index = id - 1;
  if (index < dungeon.rooms.size()) {
    return absl::StrFormat("room %d (%s)", id, Excerpt(dungeon.rooms[index].role));
  }
  const Link& link = dungeon.links[index - dungeon.rooms.size()];
  return absl::StrFormat("link %d (rooms %d-%d)", id, link.from_room, link.to_room);
}

}  // namespace undercroft::verification
