// Puts the finding of a proof into words.

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/gates/proof.h"
#include "core/gates/roaming.h"

namespace undercroft::gates {
namespace {

// The last moves are the ones that spring a trap, and a longer list would not be read.
constexpr int kMostMovesTold = 20;

std::string StuckInWords(const Puzzle& puzzle, const Finding& finding, Wording words) {
  if (finding.moves.empty()) return "a player who finds no secret cannot reach the exit";
  std::vector<std::string> moves;
  const int untold = std::max(0, Count(finding.moves) - kMostMovesTold);
  if (untold > 0) moves.push_back(absl::StrCat("make ", untold, " other moves"));
  for (int i = untold; i < Count(finding.moves); ++i) {
    moves.push_back(MoveInWords(puzzle, finding.moves[i], words));
  }
  return absl::StrCat("a party ", finding.finds_no_secret ? "that finds no secret " : "",
                      "can be cut off from the exit: ", absl::StrJoin(moves, "; then "),
                      "; then no way leads out",
                      finding.thorough ? "" : ", if it has taken and unbarred nothing else");
}

}  // namespace

std::string MoveInWords(const Puzzle& puzzle, const Move& move, Wording words) {
  const auto price = [&] {
    std::vector<std::string> names;
    ForEachKey(puzzle.links[move.index].gate.price,
               [&](int key) { names.push_back(words.key(key)); });
    return absl::StrJoin(names, " and ");
  };
  switch (move.kind) {
    case Move::Kind::kTake:
      return absl::StrCat("take ", words.key(puzzle.pickups[move.index].key), " in ",
                          words.room(puzzle.pickups[move.index].room));
    case Move::Kind::kThrow:
      return absl::StrCat("throw ", words.key(move.index));
    case Move::Kind::kUnbar:
      return absl::StrCat("unbar ", words.link(move.index));
    case Move::Kind::kFind:
      return absl::StrCat(
          puzzle.links[move.index].gate.drop ? "take the secret drop of " : "find the secret of ",
          words.link(move.index));
    case Move::Kind::kSpend:
      return absl::StrCat("spend ", price(), " on ", words.link(move.index));
    case Move::Kind::kDrop:
      return absl::StrCat("take the drop of ", words.link(move.index),
                          price().empty() ? "" : ", which costs ", price());
  }
  return {};
}

std::string ExplainTooLarge() {
  return absl::StrFormat(
      "the locks allow too many orders of play to be proved: the limits are %d switches, %d "
      "states and %d different holdings. Use fewer doors for spent keys, fewer switches, or fewer "
      "keys above drops",
      kMaxSwitches, kMaxStates, kMaxParties);
}

std::vector<std::string> Explain(const Puzzle& puzzle, const Finding& finding, Wording words) {
  std::vector<std::string> sentences;
  absl::string_view manner;
  switch (finding.kind) {
    case Finding::Kind::kSound:
      break;
    case Finding::Kind::kUnreached: {
      const int others = Count(finding.rooms) - 1;
      sentences.push_back(
          absl::StrCat(words.room(finding.rooms.front()), " cannot be reached in any order of play",
                       others > 0 ? absl::StrCat(", nor can ", others, " more of the rooms") : ""));
      break;
    }
    case Finding::Kind::kStuck:
      sentences.push_back(StuckInWords(puzzle, finding, words));
      manner = finding.moves.empty() ? " without a secret" : " from there";
      break;
    case Finding::Kind::kTooLarge:
      sentences.push_back(ExplainTooLarge());
      break;
  }
  for (const auto& [pickup, link] : finding.keys) {
    sentences.push_back(
        absl::StrFormat("the key %s, in %s, cannot be reached%s before its lock on %s",
                        words.key(puzzle.pickups[pickup].key),
                        words.room(puzzle.pickups[pickup].room), manner, words.link(link)));
  }
  return sentences;
}

}  // namespace undercroft::gates
