#include "core/formats/export/book_ways.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/formats/export/book_words.h"
#include "core/formats/export/contours.h"

namespace undercroft::picture::book {
namespace {

constexpr std::array<absl::string_view, 4> kSideNames = {"North", "East", "South", "West"};

// The wall by which the link leaves the room. An opening has no tiles of its own, so it is on the
// side where the other room lies.
Side SideOf(const Link& link, const Room& room, const Room& other, const Owners& owners) {
  std::array<int64_t, kSides.size()> scores = {};
  ForEachTile(room.bounds, [&](Point at) {
    if (owners.At(at) != room.id) return;
    for (size_t i = 0; i < kSides.size(); ++i) {
      if (owners.At(at + Outward(kSides[i])) == link.id) ++scores[i];
    }
  });
  const auto rank = [&](Side side) {
    return std::pair(scores[static_cast<size_t>(side)],
                     Dot(Outward(side), other.center - room.center));
  };
  return *std::ranges::max_element(kSides, {}, rank);
}

// A link of the kind `door` may be a long passage too, so its tiles decide what it is called.
std::string NounFor(const Dungeon& dungeon, const Link& link, const Owners& owners) {
  if (link.kind == LinkKind::kOpen) return "opening";
  if (link.kind == LinkKind::kDrop) return "one-way drop";
  const auto has_floor_beside = [&](Point gate) {
    return std::ranges::any_of(kSides, [&](Side side) {
      const Point at = gate + Outward(side);
      return owners.At(at) == link.id && !tile::IsGate(dungeon.TileAt(at));
    });
  };
  if (!link.gates.empty() && std::ranges::none_of(link.gates, has_floor_beside)) return "door";
  const auto is_door = [&](Point at) { return dungeon.TileAt(at) == tile::kDoor; };
  return !link.secret && std::ranges::any_of(link.gates, is_door) ? "passage with a door"
                                                                  : "passage";
}

std::string NeedInWords(const KeyStyle& key) {
  switch (key.kind) {
    case KeyKind::kKept:
      break;
    case KeyKind::kSpent:
      return absl::StrCat("one ", KeyName(key), " (used up)");
    case KeyKind::kSwitch:
      return absl::StrCat(KeyName(key), " on (its lever is in ", RoomNumbers(key.rooms), ")");
  }
  return absl::StrCat(KeyName(key), " from ", RoomNumbers(key.rooms));
}

std::string LinkInWords(const Dungeon& dungeon, const Link& link, const Owners& owners, OwnerId to,
                        const std::vector<KeyStyle>& keys) {
  if (link.kind == LinkKind::kDrop && to == link.from_room) {
    return absl::StrCat("the foot of a drop from ", RoomNumber(to), ", with no way up");
  }
  std::string html = absl::StrCat(link.secret ? "<u>secret</u> " : "",
                                  NounFor(dungeon, link, owners), " to ", RoomNumber(to));
  if (!link.keys.empty()) {
    const auto key = [&](std::string* out, const std::string& name) {
      *out += NeedInWords(StyleOf(keys, name));
    };
    absl::StrAppend(&html, ", <u>locked</u>: needs ", absl::StrJoin(link.keys, " and ", key));
  }
  for (const std::string& name : link.shut_by) {
    absl::StrAppend(&html, ", <u>shut</u> while ", KeyName(StyleOf(keys, name)), " is on");
  }
  if (link.opens_from != 0) {
    absl::StrAppend(&html, ", <u>barred</u> until it is opened from ",
                    link.opens_from == to ? "the far side" : "this side");
  }
  return html;
}

}  // namespace

std::vector<std::string> WaysOut(const Dungeon& dungeon, const Owners& owners,
                                 const std::vector<KeyStyle>& keys, WorkMeter& meter) {
  std::multimap<std::pair<OwnerId, Side>, std::string> ways;
  for (const Link& link : dungeon.links) {
    for (const auto& [from, to] :
         {std::pair(link.from_room, link.to_room), {link.to_room, link.from_room}}) {
      if (!meter.Spend(dungeon.rooms[from - 1].bounds.area())) return {};
      const Side side = SideOf(link, dungeon.rooms[from - 1], dungeon.rooms[to - 1], owners);
      ways.emplace(std::pair(from, side), LinkInWords(dungeon, link, owners, to, keys));
    }
  }
  std::vector<std::string> html(dungeon.rooms.size() + 1);
  for (const auto& [place, way] : ways) {
    absl::StrAppend(&html[place.first], " ", kSideNames[static_cast<size_t>(place.second)], ", ",
                    way, ".");
  }
  return html;
}

}  // namespace undercroft::picture::book
