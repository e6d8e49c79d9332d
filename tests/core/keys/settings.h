// How the tests of keys set a key, the recipes that they set it on, and what several measure.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/core/layout/dungeons.h"

namespace undercroft {

// One that inherits nothing, and a built-in one of each layout.
inline constexpr std::array<absl::string_view, 3> kBases = {kPlainRooms, "crypt", "keep"};
// Those whose rooms all come from `arc` and `branches`, and none from a kind of cluster.
inline constexpr std::array<absl::string_view, 2> kGridBases = {kPlainRooms, "crypt"};

// An override. `name` takes the place of the key's first `*`, and `inner` of its second.
inline std::string Set(std::string key, const absl::AlphaNum& value, const std::string& name = "it",
                       const std::string& inner = "note") {
  for (const std::string& part : {name, inner}) {
    if (const size_t star = key.find('*'); star != std::string::npos) key.replace(star, 1, part);
  }
  return absl::StrCat(key, "=", value);
}

inline int CountRole(const Dungeon& dungeon, absl::string_view role) {
  return static_cast<int>(std::ranges::count(dungeon.rooms, role, &Room::role));
}

inline bool OnPath(const Dungeon& dungeon, OwnerId room) {
  return std::ranges::count(dungeon.critical_path, room) > 0;
}

inline bool Touches(const Link& link, OwnerId room) {
  return link.from_room == room || link.to_room == room;
}

inline int LinksAt(const Dungeon& dungeon, OwnerId room) {
  const auto touches = [room](const Link& link) { return Touches(link, room); };
  return static_cast<int>(std::ranges::count_if(dungeon.links, touches));
}

// Links from `start` to each room that can be reached over the links that `passable` allows.
template <typename Passable>
std::map<OwnerId, int> LinksFrom(OwnerId start, const Dungeon& dungeon, Passable passable) {
  std::map<OwnerId, int> links = {{start, 0}};
  for (std::vector<OwnerId> ring = {start}; !ring.empty();) {
    for (const OwnerId room : std::exchange(ring, {})) {
      for (const Link& link : dungeon.links) {
        if (!Touches(link, room) || !passable(link)) continue;
        const OwnerId other = link.from_room + link.to_room - room;
        if (links.emplace(other, links[room] + 1).second) ring.push_back(other);
      }
    }
  }
  return links;
}

}  // namespace undercroft
