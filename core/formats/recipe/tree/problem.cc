#include "core/formats/recipe/tree/problem.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/cord.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/formats/escape.h"

namespace undercroft {
namespace {

constexpr absl::string_view kPayload = "undercroft/recipe-problem";
constexpr size_t kLongestCompared = 80;
constexpr size_t kMostNamesListed = 12;

// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
size_t EditDistance(absl::string_view from, absl::string_view to) {
  const std::string a = absl::AsciiStrToLower(from.substr(0, kLongestCompared));
  const std::string b = absl::AsciiStrToLower(to.substr(0, kLongestCompared));
  std::vector<size_t> older(b.size() + 1);
  std::vector<size_t> old(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

absl::Status ToStatus(const RecipeProblem& problem) {
  std::string text = problem.file;
  if (problem.line > 0) absl::StrAppend(&text, ":", problem.line);
  if (!problem.key.empty()) absl::StrAppend(&text, ": ", problem.key);
  absl::Status status = absl::InvalidArgumentError(absl::StrCat(text, ": ", problem.message));
  // Every part is printable, so none has a line break.
  const std::string parts =
      absl::StrCat(problem.file, "\n", problem.line, "\n", problem.key, "\n", problem.message);
  status.SetPayload(kPayload, absl::Cord(parts));
  return status;
}

std::optional<RecipeProblem> ProblemOf(const absl::Status& status) {
  const auto payload = status.GetPayload(kPayload);
  if (!payload) return std::nullopt;
  const std::vector<std::string> parts =
      absl::StrSplit(std::string(*payload), absl::MaxSplits('\n', 3));
  int line = 0;
  if (!absl::SimpleAtoi(parts[1], &line)) return std::nullopt;
  return RecipeProblem{parts[0], line, parts[2], parts[3]};
}

std::string Shown(absl::string_view text, size_t longest) {
  size_t end = std::min(text.size(), longest);
  while (end > 0 && end < text.size() && (text[end] & 0xc0) == 0x80) --end;
  const std::string shown = Visible(text.substr(0, end));
  return end < text.size() ? shown + "..." : shown;
}

std::string Quoted(absl::string_view text) { return absl::StrCat("\"", Shown(text), "\""); }

std::string UnknownName(absl::string_view noun, absl::string_view name,
                        const std::vector<std::string>& known) {
  const std::string unknown = absl::StrCat("unknown ", noun, " ", Quoted(name));
  if (absl::StrContains(name, "\u00a0")) return unknown + "; it has a no-break space";
  if (known.empty()) return unknown + "; the recipe has none";
  std::vector<std::pair<size_t, absl::string_view>> nearest;
  nearest.reserve(known.size());
  for (const std::string& other : known) nearest.emplace_back(EditDistance(name, other), other);
  std::ranges::sort(nearest);
  if (nearest[0].first <= 1 + name.size() / 3) {
    return absl::StrCat(unknown, "; did you mean ", Quoted(nearest[0].second), "?");
  }
  nearest.resize(std::min(nearest.size(), kMostNamesListed));
  const auto quote = [](std::string* out, const auto& entry) { *out += Quoted(entry.second); };
  return absl::StrCat(unknown, nearest.size() < known.size() ? "; the nearest are " : "; known: ",
                      absl::StrJoin(nearest, ", ", quote));
}

}  // namespace undercroft
