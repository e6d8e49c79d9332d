// The book's entry for each room.
#pragma once

#include <string>
#include <vector>

#include "core/formats/export/book_maps.h"
#include "core/formats/export/book_words.h"
#include "core/formats/export/scenery.h"
#include "core/model/dungeon.h"

namespace undercroft::picture::book {

class RoomEntries {
 public:
  RoomEntries(const Dungeon& dungeon, const Owners& owners, const Scenery& scenery, Quoter& quoter,
              WorkMeter& meter);

  // HTML. Ask in order of id, since an entry may refer to an earlier one.
  std::string EntryFor(const Room& room);

 private:
  using Kind = std::vector<const Entity*>;  // A room's entities of one name.

  std::string Look(const Room& room);
  std::string Ground(const Room& room);
  std::string Contents(const Room& room, std::vector<Token>& tokens);
  std::string Item(const Room& room, const Kind& kind);
  std::string Use(const Interaction& interaction);

  const Dungeon& dungeon_;
  const Owners& owners_;
  const Scenery& scenery_;
  Quoter& quoter_;
  WorkMeter& meter_;
  std::vector<KeyStyle> keys_;
  // The rest are by room id.
  std::vector<std::string> ways_;
  std::vector<bool> hidden_;
  std::vector<const Entity*> bosses_;
  std::vector<std::vector<Kind>> kinds_;
};

}  // namespace undercroft::picture::book
