#include "core/formats/export/book.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/formats/escape.h"
#include "core/formats/export/book_rooms.h"
#include "core/formats/export/page.h"

namespace undercroft::picture {
namespace book {
namespace {

// The title has no seed in it, because a browser prints it on every page, the players' too.
constexpr absl::string_view kHead = R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Dungeon book</title>
<style>
@page { margin: 12mm }
body { font: 8.5pt/1.28 Georgia, "Liberation Serif", "Times New Roman", serif; color: #2a2420;
  background: #fff; max-width: 186mm; margin: 0 auto; overflow-wrap: anywhere;
  -webkit-print-color-adjust: exact; print-color-adjust: exact }
@media screen { body { zoom: 1.4; padding: 8mm 4mm } }
h1 { font-size: 17pt; margin: 0 }
h2 { font-size: 11.5pt; margin: 2.5mm 0 1mm; border-bottom: 1pt solid; break-after: avoid }
h3 { font-size: 10pt; margin: 0 0 .6mm }
h3 small { font-weight: normal; font-style: italic }
p, ol { margin: 0 0 .6mm }
ol { padding-left: 5mm }
a { color: inherit; font-weight: bold; text-decoration: none }
figure { margin: 1.5mm auto; max-width: 100%; break-inside: avoid }
figure svg { display: block; width: 100%; height: auto }
.legend { font-size: 8pt; text-align: center }
.legend span { white-space: nowrap; margin: 0 1mm }
.legend svg { vertical-align: middle }
.columns { margin-top: 2mm; columns: 80mm 2; column-gap: 6mm }
@media print { .columns { column-fill: auto } }
section { display: flow-root; break-inside: avoid; padding: 1.3mm 0; border-top: .4pt solid #b8ad9a }
h2 + section { border-top: 0; padding-top: 0 }
section figure { float: right; margin: 0 0 0 2mm }
.number, .badge { font-family: "DejaVu Sans", Verdana, sans-serif }
.number { padding: 0 1.3mm; border-radius: 3mm; background: #2a2420; color: #fff; font-size: 9pt }
.badge { padding: .2mm .75mm; border-radius: 2mm; font-size: 6.5pt; font-weight: bold }
.players { break-before: page }
</style></head><body>
)";

// Sentences that each start with a space; none outside a run.
std::string StairsOf(const Dungeon& dungeon) {
  std::string text;
  const auto add = [&](OwnerId room, absl::string_view way, int floor) {
    absl::StrAppend(&text, " Stairs in ", RoomNumbers({room}), " lead ", way, " to floor ", floor,
                    ".");
  };
  if (dungeon.floor > 1) add(dungeon.critical_path.front(), "up", dungeon.floor - 1);
  if (dungeon.floor < dungeon.floors) add(dungeon.critical_path.back(), "down", dungeon.floor + 1);
  return text;
}

std::string Introduction(const Dungeon& dungeon, const Quoter& quoter) {
  return absl::StrCat("<h1>", EscapeMarkup(TitleOf(dungeon)), "</h1>\n<p>", quoter.Description(""),
                      " ", dungeon.rooms.size(),
                      " rooms; north is up. The shortest way through is ",
                      RoomNumbers(dungeon.critical_path), ".", StairsOf(dungeon),
                      " The last page is for the players.</p>\n");
}

// A heading with its sections, or nothing where there are none.
std::string Chapter(absl::string_view heading, const std::string& sections) {
  return sections.empty() ? "" : absl::StrCat("<h2>", heading, "</h2>\n", sections);
}

std::string Districts(const Dungeon& dungeon, Quoter& quoter) {
  std::vector<std::vector<OwnerId>> members(dungeon.clusters.size() + 1);
  for (const Room& room : dungeon.rooms) members[room.cluster].push_back(room.id);
  std::map<std::string, std::vector<OwnerId>> by_kind;
  std::vector<const Cluster*> firsts;
  for (const Cluster& cluster : dungeon.clusters) {
    if (!by_kind.contains(cluster.kind)) firsts.push_back(&cluster);
    std::vector<OwnerId>& rooms = by_kind[cluster.kind];
    rooms.insert(rooms.end(), members[cluster.id].begin(), members[cluster.id].end());
  }
  std::string html;
  for (const Cluster* cluster : firsts) {
    std::vector<OwnerId>& rooms = by_kind[cluster->kind];
    std::ranges::sort(rooms);
    absl::StrAppend(&html, "<p><b>", Capitalized(cluster->kind), ".</b>",
                    quoter.Description("clusters." + cluster->kind),
                    PropertyList(cluster->properties), " Rooms ", RoomNumbers(rooms), ".</p>\n");
  }
  return html;
}

// "between 3 and 4; between 7 and 9", of the links whose `list` has the key.
std::string LocksOf(const Dungeon& dungeon, const std::string& key,
                    std::vector<std::string> Link::* list) {
  std::vector<std::string> locks;
  for (const Link& link : dungeon.links) {
    if (std::ranges::count(link.*list, key) == 0) continue;
    const bool shared = list == &Link::keys && link.keys.size() > 1;
    locks.push_back(absl::StrCat("between ", RoomNumber(link.from_room), " and ",
                                 RoomNumber(link.to_room), shared ? " (with other keys)" : ""));
  }
  return absl::StrJoin(locks, "; ");
}

std::string KeyInWords(const Dungeon& dungeon, const KeyStyle& key) {
  const std::string rooms = RoomNumbers(key.rooms);
  const auto clause = [&](absl::string_view words, std::vector<std::string> Link::* list) {
    const std::string locks = LocksOf(dungeon, key.name, list);
    return locks.empty() ? "" : absl::StrCat(words, locks);
  };
  switch (key.kind) {
    case KeyKind::kKept:
      break;
    case KeyKind::kSpent:
      return absl::StrCat(" lies in ", rooms,
                          clause(". Each copy is used up by any one of the locks ", &Link::keys));
    case KeyKind::kSwitch:
      return absl::StrCat(" is a lever in ", rooms, ". It starts off, and can be thrown back",
                          clause(". On, it opens the way ", &Link::keys),
                          clause(". On, it shuts the way ", &Link::shut_by));
  }
  return absl::StrCat(" lies in ", rooms, clause(", and opens the lock ", &Link::keys));
}

std::string Keys(const Dungeon& dungeon) {
  const std::vector<KeyStyle> keys = StyleKeys(dungeon);
  if (keys.empty()) return "";
  std::string html;
  for (const KeyStyle& key : keys) {
    absl::StrAppend(&html, "<p>", KeyName(key), KeyInWords(dungeon, key), ".</p>\n");
  }
  const auto kept = [](const KeyStyle& key) { return key.kind == KeyKind::kKept; };
  if (std::ranges::all_of(keys, kept) && keys.size() == dungeon.solution.size()) {
    return html + "<p>They can be fetched in this order, and are not used up.</p>\n";
  }
  const auto step_in_words = [&](std::string* out, const SolutionStep& step) {
    const KeyStyle key = StyleOf(keys, step.key);
    absl::StrAppend(out, key.kind == KeyKind::kSwitch ? "throw " : "take ", KeyName(key), " in ",
                    RoomNumber(step.room));
  };
  if (dungeon.solution.empty()) return html;
  return absl::StrCat(html, "<p>One order that works: ",
                      absl::StrJoin(dungeon.solution, "; ", step_in_words), ".</p>\n");
}

std::string Quests(const Dungeon& dungeon, const Quoter& quoter, WorkMeter& meter) {
  std::string html;
  for (const Quest& quest : dungeon.gameplay.quests) {
    std::map<int, const Interaction*> steps;
    for (const Interaction& interaction : dungeon.gameplay.interactions) {
      if (interaction.quest == quest.name) steps[interaction.step] = &interaction;
    }
    absl::StrAppend(&html, "<section><h3>", Capitalized(quest.name), "</h3>\n<p>",
                    Prose(quest.description), quoter.Description("quests." + quest.name),
                    PropertyList(quest.properties), "</p>\n<ol>");
    for (const auto& [number, step] : steps) {
      if (!meter.Spend(Count(dungeon.entities))) return "";
      const auto thing = std::ranges::find(dungeon.entities, step->entity, &Entity::id);
      absl::StrAppend(&html, "<li>", Capitalized(thing->name), " in ", RoomNumber(step->room), ".",
                      Effects(*step), "</li>\n");
    }
    html += "</ol></section>\n";
  }
  return html;
}

// Only those that some room asks for.
std::string Skills(const Dungeon& dungeon, const Quoter& quoter) {
  std::string html;
  for (const Skill& skill : dungeon.gameplay.skills) {
    std::vector<std::string> rooms;
    for (const Interaction& interaction : dungeon.gameplay.interactions) {
      if (interaction.skill == skill.name) rooms.push_back(RoomNumber(interaction.room));
    }
    if (rooms.empty()) continue;
    absl::StrAppend(&html, "<p><b>", Capitalized(skill.name), ".</b> ", Prose(skill.description),
                    quoter.Description("skills." + skill.name), " Each character has ",
                    skill.charges, skill.charges == 1 ? " charge" : " charges", ". Used in ",
                    absl::StrJoin(rooms, ", "), ".</p>\n");
  }
  return html;
}

// A large book has tens of megabytes, which take too long to copy at one go.
std::string Joined(const std::vector<std::string>& parts, WorkMeter& meter) {
  size_t size = 0;
  for (const std::string& part : parts) size += part.size();
  std::string html;
  html.reserve(size);
  for (const std::string& part : parts) {
    if (!meter.Spend(std::ssize(part))) break;
    html += part;
  }
  return html;
}

}  // namespace
}  // namespace book

std::string WriteBook(const Dungeon& dungeon, const Descriptions& descriptions, WorkMeter& meter) {
  const Owners owners(dungeon);
  const Scenery scenery = SceneryOf(dungeon, owners, meter);
  book::Quoter quoter(descriptions);
  std::vector<std::string> parts = {std::string(book::kHead),
                                    book::Introduction(dungeon, quoter),
                                    book::Overview(dungeon, scenery, meter),
                                    "<div class=\"columns\">\n",
                                    book::Chapter("Districts", book::Districts(dungeon, quoter)),
                                    "<h2>Rooms</h2>\n"};
  book::RoomEntries entries(dungeon, owners, scenery, quoter, meter);
  for (const Room& room : dungeon.rooms) {
    if (!meter.Spend(room.bounds.area())) return "";
    parts.push_back(entries.EntryFor(room));
  }
  parts.push_back(absl::StrCat(book::Chapter("Keys", book::Keys(dungeon)),
                               book::Chapter("Quests", book::Quests(dungeon, quoter, meter)),
                               book::Chapter("Skills", book::Skills(dungeon, quoter)),
                               "</div>\n<div class=\"players\"><h2>Players’ map</h2>\n"));
  parts.push_back(book::PlayersMap(dungeon, meter));
  parts.emplace_back("</div>\n</body></html>\n");
  return book::Joined(parts, meter);
}

}  // namespace undercroft::picture
