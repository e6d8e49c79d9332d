#include "client/cli/play/screen.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "client/cli/play/narration.h"
#include "client/library/view.h"
#include "common/program/printable.h"
#include "core/base/id.h"
#include "core/base/vocabulary.h"
#include "core/formats/export/textures.h"
#include "core/formats/export/theme.h"
#include "core/formats/messages/geometry.h"

namespace undercroft {
namespace {

using Lines = std::vector<std::string>;

constexpr int kLogRows = 4;
constexpr int kNumberedExits = 9;
constexpr absl::string_view kHelp =
    "arrows/wasd/hjkl walk  1-9 take exit  f find secrets  e use  t lever  q quit";
constexpr absl::string_view kLegend =
    "@ you e enemy ^ hazard $ loot k key / lever ? quest & prop L lock D drop > out";

char GlyphOf(Category category) {
  switch (category) {
    case Category::kEnemy:
      return 'e';
    case Category::kHazard:
      return '^';
    case Category::kPickup:
      return '$';
    case Category::kKey:
      return 'k';
    case Category::kQuest:
      return '?';
    case Category::kProp:
      return '&';
  }
  return ' ';
}

// Select Graphic Rendition parameters, by glyph.
constexpr std::array<std::pair<absl::string_view, absl::string_view>, 12> kStyles = {{
    {"#O", "38;5;101"},
    {".", "38;5;244"},
    {"~", "38;5;39"},
    {":", "38;5;61"},
    {"+&", "38;5;137"},
    {"Lk/", "1;7;38;5;178"},
    {"SD>", "1;7;38;5;67"},
    {"e", "38;5;196"},
    {"^$", "38;5;214"},
    {"?", "1;38;5;135"},
    {"@", "1;7"},
    {"123456789", "1;38;5;34"},
}};

Terrain WithoutProperties(const v1::Terrain& message) {
  return {message.name(), message.tile().empty() ? tile::kUnknown : message.tile()[0],
          message.color()};
}

// The terrain shows where nothing stands on it.
std::string StyleAt(const v1::PlayerView& view, Point at, char glyph) {
  if (const v1::Terrain* message = glyph == ' ' ? nullptr : TerrainAt(view, at)) {
    const Terrain terrain = WithoutProperties(*message);
    if (glyph == picture::LookOf(terrain) && !terrain.is_door()) {
      return absl::StrCat("7;38;5;", picture::TerminalColor(picture::StyleOf(terrain).color));
    }
  }
  for (const auto& [glyphs, style] : kStyles) {
    if (glyphs.find(glyph) != absl::string_view::npos) return std::string(style);
  }
  return "";
}

std::string Coloured(const std::string& row, const v1::PlayerView& view, Point at) {
  std::string text;
  std::string pen;
  for (const char glyph : row) {
    if (std::string style = StyleAt(view, at, glyph); style != pen) {
      pen = std::move(style);
      absl::StrAppend(&text, "\x1b[0", pen.empty() ? "" : ";", pen, "m");
    }
    text += glyph;
    ++at.x;
  }
  return text + "\x1b[0m";
}

char LookAt(const Game& game, Point at) {
  const char glyph = game.TileAt(at);
  const v1::Terrain* terrain = glyph == tile::kUnknown ? nullptr : TerrainAt(game.view(), at);
  return terrain != nullptr ? picture::LookOf(WithoutProperties(*terrain)) : glyph;
}

Lines DrawMap(const Game& game, const Rect& window) {
  Lines rows(window.height, std::string(window.width, tile::kUnknown));
  const auto put = [&](Point at, char glyph) {
    if (window.Contains(at)) rows[at.y - window.y][at.x - window.x] = glyph;
  };
  for (int y = window.y; y < window.bottom(); ++y) {
    for (int x = window.x; x < window.right(); ++x) put({x, y}, LookAt(game, {x, y}));
  }
  for (const v1::ViewEntity& entity : game.view().entities()) {
    const std::optional<Category> category = CategoryNamed(entity.category());
    if (category) put(FromMessage(entity.position()), entity.lever() ? '/' : GlyphOf(*category));
  }
  const std::vector<const v1::ViewExit*> exits = game.Exits();
  for (int index = 0; index < std::min(Count(exits), kNumberedExits); ++index) {
    put(FromMessage(exits[index]->position()), static_cast<char>('1' + index));
  }
  if (game.view().has_exit_point()) put(FromMessage(game.view().exit_point()), '>');
  put(game.position(), '@');
  for (std::string& row : rows) row = Printable(absl::StripTrailingAsciiWhitespace(row));
  return rows;
}

std::string Describe(const v1::ViewExit& exit, const v1::PlayerView& view) {
  if (exit.state() == v1::EXIT_STATE_BLOCKED) return "foot of a drop";
  if (exit.state() == v1::EXIT_STATE_BARRED) return "barred";
  if (exit.state() == v1::EXIT_STATE_LOCKED) {
    std::vector<std::string> needs(exit.keys().begin(), exit.keys().end());
    for (const std::string& name : exit.shut_by()) needs.push_back(name + " off");
    return absl::StrCat("locked (", Spoken(absl::StrJoin(needs, ", ")), ")");
  }
  const v1::ViewRoom* beyond = exit.leads_to() == 0 ? nullptr : &view.rooms(exit.leads_to() - 1);
  return absl::StrCat(exit.drop() ? "drop to " : "", beyond != nullptr && beyond->entered()
                                                         ? Spoken(beyond->role())
                                                         : "unexplored");
}

std::string ExitsLine(const Game& game) {
  const v1::Terrain* terrain = TerrainAt(game.view(), game.position());
  const bool underfoot = terrain != nullptr && terrain->name() != kDoorTerrain;
  std::string line = absl::StrCat("In the ", Spoken(game.room().role()),
                                  underfoot ? ", on " + Spoken(terrain->name()) : "", ". Exits:");
  int number = 0;
  for (const v1::ViewExit* exit : game.Exits()) {
    absl::StrAppend(&line, number > 0 ? ", " : " ", number + 1, " ", Describe(*exit, game.view()));
    if (++number == kNumberedExits) break;
  }
  return line;
}

std::string PartyLine(const v1::PlayerView& view) {
  std::string line;
  const auto add = [&](absl::string_view heading, const auto& items, const auto& describe) {
    if (items.empty()) return;
    const auto append = [&](std::string* out, const auto& item) { *out += describe(item); };
    absl::StrAppend(&line, line.empty() ? "" : " ", heading, ": ",
                    Spoken(absl::StrJoin(items, ", ", append)), ".");
  };
  const auto tally = [](const v1::Tally& each) {
    return absl::StrCat(each.name(), " ", each.count());
  };
  add("Keys", view.keys(), [&](const std::string& key) {
    const auto spent = std::ranges::find(view.spent_keys(), key, &v1::Tally::name);
    return spent == view.spent_keys().end() ? key : tally(*spent);
  });
  add("On", view.switches_on(), [](const std::string& name) { return name; });
  add("Items", view.items(), tally);
  add("Skills", view.actors(0).charges(), tally);
  add("Quests", view.quests(), [](const v1::ViewQuest& quest) {
    return absl::StrCat(quest.name(), quest.completed() ? " (done)" : "");
  });
  return line;
}

void Wrap(const std::string& text, int columns, Lines& lines) {
  lines.emplace_back();
  for (const absl::string_view word : absl::StrSplit(Printable(text), ' ')) {
    if (!lines.back().empty() && Count(lines.back()) + 1 + Count(word) > columns) {
      lines.emplace_back();
    }
    absl::StrAppend(&lines.back(), lines.back().empty() ? "" : " ", word);
  }
}

}  // namespace

Lines DrawScreen(const Game& game, int columns, int rows, bool colour) {
  Lines log(kLogRows);
  for (int line = std::max(Count(game.log()) - kLogRows, 0); line < Count(game.log()); ++line) {
    Wrap(game.log()[line], columns, log);
  }
  Lines panel;
  Wrap(ExitsLine(game), columns, panel);
  Wrap(PartyLine(game.view()), columns, panel);
  panel.insert(panel.end(), log.end() - kLogRows, log.end());
  for (const absl::string_view line : {kLegend, kHelp}) {
    panel.push_back(colour ? absl::StrCat("\x1b[2m", line, "\x1b[0m") : std::string(line));
  }

  const int height = std::max(rows - Count(panel), rows / 2);
  const Point corner = game.position() - Point{columns / 2, height / 2};
  Lines lines = DrawMap(game, {corner.x, corner.y, columns, height});
  for (int row = 0; colour && row < height; ++row) {
    lines[row] = Coloured(lines[row], game.view(), corner + Point{0, row});
  }
  lines.insert(lines.end(), panel.begin(), panel.end());
  lines.resize(rows);
  return lines;
}

Lines DrawSummary(const Game& game) {
  Lines lines = DrawMap(game, FromMessage(game.view().bounds()).Grown(1));
  lines.push_back(Printable(ExitsLine(game)));
  lines.push_back(Printable(PartyLine(game.view())));
  return lines;
}

std::string Verdict(const Game& game) {
  const v1::PlayerView& view = game.view();
  return absl::StrCat(
      game.finished() ? "You found the way out." : "You are still inside.",
      " Rooms entered: ", std::ranges::count_if(view.rooms(), &v1::ViewRoom::entered),
      ". Quests completed: ", std::ranges::count_if(view.quests(), &v1::ViewQuest::completed), ".");
}

}  // namespace undercroft
