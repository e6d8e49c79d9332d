#include "core/formats/export/book_words.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/formats/escape.h"

namespace undercroft::picture::book {
namespace {

// About four lines of a column. Reading those again is quicker than turning back to another room.
constexpr size_t kMostBytesToRepeat = 240;

std::string Sentence(absl::string_view start, const std::vector<std::string>& names) {
  if (names.empty()) return "";
  const auto name = [](std::string* out, const std::string& text) { *out += Name(text); };
  return absl::StrCat(" ", start, " ", absl::StrJoin(names, ", ", name), ".");
}

}  // namespace

std::string Name(absl::string_view name) {
  return EscapeMarkup(absl::StrReplaceAll(name, {{"_", " "}}));
}

std::string Capitalized(absl::string_view name) {
  std::string html = Name(name);
  if (!html.empty()) html[0] = absl::ascii_toupper(html[0]);
  return html;
}

std::string Prose(absl::string_view text) {
  return EscapeMarkup(
      absl::StrJoin(absl::StrSplit(text, absl::ByAnyChar("\t\n\r"), absl::SkipEmpty()), " "));
}

std::string RoomNumber(OwnerId room) {
  return absl::StrFormat(R"(<a href="#room-%1$d">%1$d</a>)", room);
}

std::string Badge(absl::string_view text, Color color) {
  return absl::StrFormat(R"(<span class="badge" style="background:#%06x;color:#%06x">%s</span>)",
                         color, InkOn(color), EscapeMarkup(text));
}

std::string RoomNumbers(const std::vector<OwnerId>& rooms) {
  return absl::StrJoin(rooms, ", ",
                       [](std::string* out, OwnerId room) { *out += RoomNumber(room); });
}

std::string KeyName(const KeyStyle& key) {
  return absl::StrCat(Badge(absl::StrCat(key.number), key.color), "&nbsp;", Name(key.name));
}

std::string Effects(const Interaction& interaction) {
  std::map<EffectKind, std::vector<std::string>> names;
  std::vector<std::string> only_held = interaction.needs;
  for (const Effect& effect : interaction.effects) {
    names[effect.kind].push_back(effect.name);
    if (effect.kind == EffectKind::kTakeItem) std::erase(only_held, effect.name);
  }
  return absl::StrCat(Sentence("The party must hold", only_held),
                      Sentence("The party must give up", names[EffectKind::kTakeItem]),
                      Sentence("The party gains", names[EffectKind::kGiveItem]),
                      Sentence("Outcome:", names[EffectKind::kSignal]));
}

std::string Quoter::Description(const std::string& path) const {
  const auto found = descriptions_.find(path);
  if (found == descriptions_.end() || found->second.empty()) return "";
  return absl::StrCat(" <i>", Prose(found->second), "</i>");
}

std::string Quoter::InRoom(OwnerId room, const std::string& path, const Properties& properties) {
  std::string html = Description(path) + PropertyList(properties);
  if (html.size() <= kMostBytesToRepeat) return html;
  const auto [first, is_new] = first_rooms_.emplace(html, room);
  return is_new ? html : absl::StrCat(" (see room ", RoomNumber(first->second), ")");
}

std::string PropertyList(const Properties& properties) {
  if (properties.empty()) return "";
  const auto item = [](std::string* out, const Property& property) {
    absl::StrAppend(out, Name(property.name), ": ", Prose(property.value));
  };
  return absl::StrCat(" (", absl::StrJoin(properties, "; ", item), ")");
}

}  // namespace undercroft::picture::book
