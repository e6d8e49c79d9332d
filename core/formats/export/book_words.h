// The phrases that the book's parts share. Each function takes plain text and returns HTML.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "core/formats/export/descriptions.h"
#include "core/formats/export/theme.h"
#include "core/model/dungeon.h"

namespace undercroft::picture::book {

// A recipe's name for something, with spaces for its underscores.
std::string Name(absl::string_view name);
// The same, to start a sentence or a heading.
std::string Capitalized(absl::string_view name);
// Text of several lines, as one paragraph's.
std::string Prose(absl::string_view text);

// A room's number, which leads to its entry.
std::string RoomNumber(OwnerId room);
std::string RoomNumbers(const std::vector<OwnerId>& rooms);
// A letter or a number as it stands on a map.
std::string Badge(absl::string_view text, Color color);
std::string KeyName(const KeyStyle& key);

// What an interaction asks for and what it does, in sentences.
std::string Effects(const Interaction& interaction);

// Quotes the recipe. The results start with a space, or are empty.
class Quoter {
 public:
  explicit Quoter(const Descriptions& descriptions) : descriptions_(descriptions) {}

  // The description under `path`.
  std::string Description(const std::string& path) const;
  // The same with the designer's `properties`, for the entry of `room`. A long one is given once,
  // and later rooms refer to it.
  std::string InRoom(OwnerId room, const std::string& path, const Properties& properties = {});

 private:
  const Descriptions& descriptions_;
  std::map<std::string, OwnerId> first_rooms_;  // By the long text that was given there.
};

// Such as " (hp: 12; speed: slow)", or empty.
std::string PropertyList(const Properties& properties);

}  // namespace undercroft::picture::book
