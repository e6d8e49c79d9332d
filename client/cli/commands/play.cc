#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/arguments.h"
#include "client/cli/command.h"
#include "client/cli/output.h"
#include "client/cli/play/game.h"
#include "client/cli/play/screen.h"
#include "client/cli/play/terminal.h"
#include "common/program/printable.h"
#include "core/base/status.h"

namespace undercroft {
namespace {

// Any other key does nothing.
absl::Status Press(char key, Game& game) {
  for (const absl::string_view keys : {"wdsa", "kljh"}) {
    if (const size_t side = keys.find(key); side != absl::string_view::npos) {
      return game.Step(kSides[side]);
    }
  }
  if (key >= '1' && key <= '9') return game.TakeExit(key - '1');
  if (key == 'f') return game.Search();
  if (key == '>') return game.TakeStairs(v1::STAIRS_DIRECTION_DOWN);
  if (key == '<') return game.TakeStairs(v1::STAIRS_DIRECTION_UP);
  if (key == 't') return game.ThrowLever();
  return key == 'e' ? game.Interact() : absl::OkStatus();
}

// None once the game is over.
std::optional<char> NextKey(const Game& game) {
  if (game.finished()) return std::nullopt;
  const char key = absl::ascii_tolower(ReadKey().value_or('q'));
  return key == 'q' ? std::nullopt : std::optional(key);
}

// The server keeps nothing, so after a failed call the game can go on.
void PlayOnTerminal(Game& game) {
  const Terminal terminal;
  for (absl::Status status;;) {
    const Terminal::Size size = Terminal::size();
    std::vector<std::string> lines = DrawScreen(game, size.columns, size.rows, WantsColour(""));
    if (!status.ok()) lines.back() = Printable(absl::StrCat("Try again: ", status.message()));
    Terminal::Show(lines);
    const std::optional<char> key = NextKey(game);
    if (!key) return;
    status = Press(*key, game);
  }
}

// Writes the log as it grows, and the map at the end.
absl::Status PlayAsScript(Game& game, Output& output) {
  for (size_t shown = 0;;) {
    for (; shown < game.log().size(); ++shown) {
      UC_RETURN_IF_ERROR(output.Write(Printable(game.log()[shown]) + "\n"));
    }
    const std::optional<char> key = NextKey(game);
    if (!key) return output.Write(absl::StrJoin(DrawSummary(game), "\n") + "\n");
    UC_RETURN_IF_ERROR(Press(*key, game));
  }
}

class PlayCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("DUNGEON", "FILE", saved_, "A saved dungeon or run, instead of a recipe and a seed");
    recipe_.Declare(flags);
    recipe_.DeclareFingerprint(flags);
    recipe_.DeclareFloor(flags, "Begin on this floor of a run");
    flags.Text("--seed", "TEXT", seed_, "Any text; without it, one is picked");
  }

  absl::Status Run(const Context& context) override {
    UC_ASSIGN_OR_RETURN(Game game, NewGame(context.client));
    UC_RETURN_IF_ERROR(game.Join());
    Output output;
    UC_RETURN_IF_ERROR(output.Open(""));
    if (Terminal::Present()) {
      PlayOnTerminal(game);
    } else {
      UC_RETURN_IF_ERROR(PlayAsScript(game, output));
    }
    UC_RETURN_IF_ERROR(output.Write(Verdict(game) + "\n"));
    return output.Commit();
  }

 private:
  absl::StatusOr<Game> NewGame(const Client& client) const {
    v1::EnterRoomRequest source;
    if (!saved_) {
      UC_ASSIGN_OR_RETURN(*source.mutable_spec(), recipe_.ToSpec());
      source.mutable_spec()->set_seed(SeedOrRandom(seed_));
      return Game(client, std::move(source));
    }
    if (seed_ || !recipe_.recipe.empty() || !recipe_.overrides.empty() ||
        !recipe_.fingerprint.empty()) {
      return absl::InvalidArgumentError(
          "a saved dungeon takes no --recipe, --seed, --set or --fingerprint");
    }
    if (*saved_ == "-") {
      return absl::InvalidArgumentError(
          "stdin is for the player's keys; give the dungeon as a file");
    }
    UC_ASSIGN_OR_RETURN(const v1::SavedRun run, ReadRunFile(*saved_));
    const auto first = std::ranges::find_if(run.floors(), [&](const v1::Dungeon& each) {
      return recipe_.floor == 0 || recipe_.floor == std::max(each.floor(), 1);
    });
    if (first == run.floors().end()) {
      return absl::InvalidArgumentError(absl::StrCat(*saved_, " holds no floor ", recipe_.floor));
    }
    *source.mutable_dungeon() = *first;
    return Game(client, std::move(source), {run.floors().begin(), run.floors().end()});
  }

  std::optional<std::string> saved_;
  RecipeFlags recipe_;
  std::optional<std::string> seed_;
};

}  // namespace

std::unique_ptr<Command> MakePlayCommand() { return std::make_unique<PlayCommand>(); }

}  // namespace undercroft
