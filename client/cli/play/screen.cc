#include "client/cli/play/screen.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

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
constexpr absl::string_view kHelpInRun =
    "arrows/wasd/hjkl walk  1-9 exit  < > stairs  f secrets  e use  t lever  q quit";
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
    {"SD<>", "1;7;38;5;67"},
    {"e", "38;5;196"},
    {"^$", "38;5;214"},
    {"?", "1;38;5;135"},
    {"@", "1;7"},
    {"123456789", "1;38;5;34"},
}};

// How the known terrain looks in a window. The view's runs are read once, not for each tile.
class Ground {
 public:
  struct Look {
    char glyph = tile::kUnknown;
    std::string style;  // Empty for that of the glyph.
  };

  Ground(const v1::PlayerView& view, const Rect& window)
      : window_(window), looks_(1), numbers_(window.area()) {
    for (const v1::Terrain& message : view.terrains()) {
      const Terrain terrain = {message.name(), message.tile()[0], message.color()};
      const int color = picture::TerminalColor(picture::StyleOf(terrain).color);
      looks_.push_back(
          {picture::LookOf(terrain), terrain.is_door() ? "" : absl::StrCat("7;38;5;", color)});
    }
    const Rect known = FromMessage(view.bounds());
    int first = 0;
    for (int run = 0; run + 1 < view.terrain_runs_size(); run += 2) {
      const int number = view.terrain_runs(run);
      const int end = first + std::clamp(view.terrain_runs(run + 1), 0, known.area() - first);
      for (; number > 0 && number < Count(looks_) && first < end; ++first) {
        const Point at = {known.x + first % known.width, known.y + first / known.width};
        if (window.Contains(at)) numbers_[IndexOf(at)] = number;
      }
      first = end;
    }
  }

  const Rect& window() const { return window_; }
  // Its glyph is unknown where the tile has no terrain.
  const Look& At(Point at) const {
    return looks_[window_.Contains(at) ? numbers_[IndexOf(at)] : 0];
  }

 private:
  int IndexOf(Point at) const { return (at.y - window_.y) * window_.width + at.x - window_.x; }

  Rect window_;
  std::vector<Look> looks_;  // By the view's number.
  std::vector<int> numbers_;
};

// The terrain shows where nothing stands on it.
absl::string_view StyleOf(char glyph, const Ground::Look& ground) {
  if (glyph == ground.glyph && !ground.style.empty()) return ground.style;
  for (const auto& [glyphs, style] : kStyles) {
    if (glyphs.find(glyph) != absl::string_view::npos) return style;
  }
  return "";
}

// The row starts at `at`.
std::string Coloured(const std::string& row, const Ground& ground, Point at) {
  std::string text;
  absl::string_view pen;
  for (const char glyph : row) {
    if (const absl::string_view style = StyleOf(glyph, ground.At(at)); style != pen) {
      pen = style;
      absl::StrAppend(&text, "\x1b[0", pen.empty() ? "" : ";", pen, "m");
    }
    text += glyph;
    ++at.x;
  }
  return text + "\x1b[0m";
}

Lines DrawMap(const Game& game, const Ground& ground) {
  const Rect& window = ground.window();
  Lines rows(window.height, std::string(window.width, tile::kUnknown));
  const auto put = [&](Point at, char glyph) {
    if (window.Contains(at)) rows[at.y - window.y][at.x - window.x] = glyph;
  };
  for (int y = window.y; y < window.bottom(); ++y) {
    for (int x = window.x; x < window.right(); ++x) {
      const char look = ground.At({x, y}).glyph;
      put({x, y}, look != tile::kUnknown ? look : game.TileAt({x, y}));
    }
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
  if (game.leads_up()) put(FromMessage(game.view().entry_point()), '<');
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
  const int floor = game.view().floor();
  std::string line = absl::StrCat(floor == 0 ? "" : absl::StrCat("Floor ", floor, ". "), "In the ",
                                  Spoken(game.room().role()),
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
  for (const absl::string_view line : {kLegend, game.view().floor() == 0 ? kHelp : kHelpInRun}) {
    panel.push_back(colour ? absl::StrCat("\x1b[2m", line, "\x1b[0m") : std::string(line));
  }

  const int height = std::max(rows - Count(panel), rows / 2);
  const Point corner = game.position() - Point{columns / 2, height / 2};
  const Ground ground(game.view(), {corner.x, corner.y, columns, height});
  Lines lines = DrawMap(game, ground);
  for (int row = 0; colour && row < height; ++row) {
    lines[row] = Coloured(lines[row], ground, corner + Point{0, row});
  }
  lines.insert(lines.end(), panel.begin(), panel.end());
  lines.resize(rows);
  return lines;
}

Lines DrawSummary(const Game& game) {
  Lines lines = DrawMap(game, Ground(game.view(), FromMessage(game.view().bounds()).Grown(1)));
  lines.push_back(Printable(ExitsLine(game)));
  lines.push_back(Printable(PartyLine(game.view())));
  return lines;
}

std::string Verdict(const Game& game) {
  const int floor = game.view().floor();
  const Game::Score score = game.score();
  return absl::StrCat(game.finished() ? "You found the way out" : "You are still inside",
                      floor == 0 ? "" : absl::StrCat(", on floor ", floor),
                      ". Rooms entered: ", score.rooms_entered,
                      ". Quests completed: ", score.quests_completed, ".");
}

}  // namespace undercroft
