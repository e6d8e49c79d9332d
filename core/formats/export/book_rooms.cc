#include "core/formats/export/book_rooms.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/formats/export/book_ways.h"
#include "core/formats/export/landmarks.h"
#include "core/formats/export/secrets.h"

namespace undercroft::picture::book {
namespace {

// One line of an entry.
struct Topic {
  Category category;
  absl::string_view heading;
  absl::string_view table;  // Where a recipe describes such entities.
  Color color;
};
constexpr std::array<Topic, kCategories.size()> kTopics = {
    {{Category::kEnemy, "Creatures", "bestiary", kDanger},
     {Category::kHazard, "Hazards", "hazards", kWarning},
     {Category::kPickup, "Treasure", "loot", kGold},
     {Category::kKey, "Key", "keys", kGold},
     {Category::kQuest, "To do", "", kMagic},
     {Category::kProp, "Features", "props", kStone}}};

constexpr Named<Repeat> kHowOften[] = {{Repeat::kOnce, "once"},
                                       {Repeat::kOncePerActor, "once for each character"},
                                       {Repeat::kAlways, "as often as they like"}};

// A to Z, then A2 to Z2, and so on.
std::string Letter(int index) {
  constexpr int kLetters = 26;
  const std::string letter(1, static_cast<char>('A' + index % kLetters));
  return index < kLetters ? letter : absl::StrCat(letter, index / kLetters + 1);
}

}  // namespace

RoomEntries::RoomEntries(const Dungeon& dungeon, const Owners& owners, const Scenery& scenery,
                         Quoter& quoter, WorkMeter& meter)
    : dungeon_(dungeon),
      owners_(owners),
      scenery_(scenery),
      quoter_(quoter),
      meter_(meter),
      keys_(StyleKeys(dungeon)),
      ways_(WaysOut(dungeon, owners, keys_, meter)),
      hidden_(HiddenRooms(dungeon)),
      bosses_(FindBosses(dungeon)),
      kinds_(dungeon.rooms.size() + 1) {
  for (const Entity& entity : dungeon.entities) {
    std::vector<Kind>& kinds = kinds_[entity.room];
    if (!meter.Spend(1 + Count(kinds))) return;
    // Each quest's thing has a use of its own.
    const auto same = std::ranges::find_if(kinds, [&](const Kind& kind) {
      return entity.category != Category::kQuest && kind[0]->category == entity.category &&
             kind[0]->name == entity.name && kind[0]->properties == entity.properties;
    });
    (same != kinds.end() ? *same : kinds.emplace_back()).push_back(&entity);
  }
}

std::string RoomEntries::EntryFor(const Room& room) {
  const std::string look = Look(room);
  const std::string& caption = CaptionOf(dungeon_, room);
  std::vector<Token> tokens;
  const std::string contents = Contents(room, tokens);
  return absl::StrCat("<section id=\"room-", room.id, "\">",
                      tokens.empty() ? "" : CloseUp(room, scenery_, keys_, tokens, meter_),
                      "<h3><span class=\"number\">", room.id, "</span> ", Capitalized(caption),
                      hidden_[room.id] ? ", hidden" : "", " <small>",
                      caption == room.role ? "" : Name(room.role) + ", ",
                      Name(room.prefab.empty() ? room.shape : room.prefab), "</small></h3>\n<p>",
                      look, "</p>\n<p><b>Ways out.</b>", ways_[room.id], "</p>\n", contents,
                      "</section>\n");
}

std::string RoomEntries::Look(const Room& room) {
  std::string html = quoter_.InRoom(room.id, "roles." + room.role, room.properties);
  html += quoter_.InRoom(room.id,
                         room.prefab.empty() ? "shapes." + room.shape : "prefabs." + room.prefab);
  absl::StrAppend(&html, " ", room.bounds.width, "&nbsp;×&nbsp;", room.bounds.height, " squares");
  html += Ground(room);
  if (room.id == dungeon_.critical_path.front()) html += " <b>The party starts here.</b>";
  if (room.id == dungeon_.critical_path.back()) html += " <b>The dungeon ends here.</b>";
  return html;
}

// Ends the sentence on its size with what lies in the room and round it, and quotes the terrains.
std::string RoomEntries::Ground(const Room& room) {
  std::string glyphs;
  std::array<bool, kMaxTerrains + 1> has = {};
  bool shore = false;
  ForEachTile(Intersection(room.bounds.Grown(1), scenery_.area()), [&](Point at) {
    const Scenery::Tile here = scenery_.At(at);
    if (here.terrain == 0 && room.bounds.Contains(at) &&
        glyphs.find(here.glyph) == std::string::npos) {
      glyphs += here.glyph;
    }
    if (owners_.At(at) == room.id) has[here.terrain] = true;
    const auto own = [&](Side side) {
      return room.bounds.Contains(at + Outward(side)) && owners_.At(at + Outward(side)) == room.id;
    };
    if (tile::IsWalkable(here.glyph)) return;
    const bool borders = std::ranges::any_of(kSides, own);
    has[here.terrain] |= borders || (room.bounds.Contains(at) && !room.prefab.empty());
    shore |= borders && here.glyph == tile::kChasm && here.terrain == 0;
  });
  if (shore) glyphs += tile::kChasm;
  std::vector<std::string> parts;
  for (const auto& [glyph, words] : {std::pair(tile::kPillar, "pillars"),
                                     {tile::kWater, "shallow water"},
                                     {tile::kChasm, "a chasm"}}) {
    if (glyphs.find(glyph) != std::string::npos) parts.emplace_back(words);
  }
  std::string quotes;
  for (int number = 1; number <= Count(dungeon_.terrains); ++number) {
    if (!has[number]) continue;
    const Terrain& terrain = dungeon_.terrains[number - 1];
    if (terrain.is_door() || terrain.is_scenery()) {
      parts.emplace_back(terrain.is_door() ? "inner doors" : "floor that is out of reach");
    } else {
      parts.push_back(Name(terrain.name));
    }
    const std::string quote =
        quoter_.InRoom(room.id, "terrains." + terrain.name, terrain.properties);
    if (!quote.empty()) absl::StrAppend(&quotes, " ", Capitalized(terrain.name), ":", quote);
  }
  if (parts.empty()) return ".";
  const std::string last = parts.back();
  parts.pop_back();
  return absl::StrCat(", with ", absl::StrJoin(parts, ", "), parts.empty() ? "" : " and ", last,
                      ".", quotes);
}

// Adds a token for everything but the props, which need no exact place.
std::string RoomEntries::Contents(const Room& room, std::vector<Token>& tokens) {
  std::string html;
  int letters = 0;
  for (const Topic& topic : kTopics) {
    std::string line;
    absl::string_view separator;
    for (const Kind& kind : kinds_[room.id]) {
      const Entity& first = *kind[0];
      if (first.category != topic.category) continue;
      absl::StrAppend(&line, separator);
      if (topic.category != Category::kProp) {
        const bool is_key = topic.category == Category::kKey;
        const KeyStyle key = is_key ? StyleOf(keys_, first.name) : KeyStyle{};
        const std::string text = is_key ? absl::StrCat(key.number) : Letter(letters++);
        const Color color = is_key ? key.color : topic.color;
        for (const Entity* entity : kind) tokens.push_back({entity->position, text, color});
        absl::StrAppend(&line, Badge(text, color), "&nbsp;");
      }
      const std::string quote =
          quoter_.InRoom(room.id, absl::StrCat(topic.table, ".", first.name), first.properties);
      // Bare names make a list. One with more said of it is a sentence, as a quest's always is.
      const bool is_quest = topic.category == Category::kQuest;
      absl::StrAppend(&line, Item(room, kind), quote.empty() || is_quest ? "" : ".", quote);
      separator = quote.empty() && !is_quest ? "; " : " ";
    }
    if (line.empty()) continue;
    const bool on_guard =
        topic.category == Category::kEnemy && room.encounter.tactic == Tactic::kGuard;
    absl::StrAppend(&html, "<p><b>", topic.heading, on_guard ? ", on guard" : "", ".</b> ", line,
                    "</p>\n");
  }
  return html;
}

std::string RoomEntries::Item(const Room& room, const Kind& kind) {
  const Entity& first = *kind[0];
  std::string html = Name(first.name);
  if (kind.size() > 1) absl::StrAppend(&html, "&nbsp;×&nbsp;", kind.size());
  if (first.category == Category::kKey) {
    const KeyKind sort = StyleOf(keys_, first.name).kind;
    if (sort != KeyKind::kKept) absl::StrAppend(&html, " (a ", NameIn(kKeyNouns, sort), ")");
  }
  if (kind.size() == 1 && &first == bosses_[room.id]) html += " (the boss)";
  const std::vector<Interaction>& interactions = dungeon_.gameplay.interactions;
  const auto use = std::ranges::lower_bound(interactions, room.id, {}, &Interaction::room);
  if (use != interactions.end() && use->entity == first.id) html += Use(*use);
  return html;
}

std::string RoomEntries::Use(const Interaction& interaction) {
  if (interaction.quest.empty()) {
    return absl::StrCat(": takes a charge of <b>", Name(interaction.skill), "</b>, ",
                        NameIn(kHowOften, interaction.repeat), ".", Effects(interaction));
  }
  std::string html =
      absl::StrCat(": step ", interaction.step, " of <b>", Capitalized(interaction.quest), "</b>.");
  if (interaction.step == 1) {  // This is where the players are told of it.
    const auto quest = std::ranges::find(dungeon_.gameplay.quests, interaction.quest, &Quest::name);
    absl::StrAppend(&html, " ", Prose(quest->description));
  }
  const std::string path = absl::StrCat("quests.", interaction.quest, ".steps.", interaction.step);
  return absl::StrCat(html, quoter_.Description(path), Effects(interaction));
}

}  // namespace undercroft::picture::book
