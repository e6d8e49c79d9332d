// What it costs to build a graph that a designer drew.
#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tests/bench/dungeons.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"
#include "tests/bench/targets.h"
#include "tests/core/layout/drawn_graphs.h"

namespace undercroft::bench {
namespace {

constexpr int kSeeds = 15;
constexpr int kLargeSeeds = 3;

struct Drawing {
  const char* name;
  Edges links;
};

int RoomsIn(const Edges& links) {
  int last = 0;
  for (const auto [a, b] : links) last = std::max({last, a, b});
  return last + 1;
}

// A crypt's rooms and content on the graph. Its rules are for a path that the generator plans.
RecipeSource RecipeOf(const Edges& links) {
  std::string text =
      "extends: crypt\nrules: null\npath: {flow: drawn}\nflows:\n drawn:\n  rooms:\n";
  const int last = RoomsIn(links) - 1;
  for (int room = 0; room <= last; ++room) {
    const char* role = room == 0 ? "entry" : room == last ? "exit" : "chamber";
    absl::StrAppend(&text, "   r", room, ": ", role, "\n");
  }
  text += "  links:\n";
  for (const auto [a, b] : links) absl::StrAppend(&text, "   - [r", a, ", r", b, "]\n");
  return {.text = text};
}

}  // namespace

void TimeFlows() {
  Random random(1);
  const std::vector<Drawing> drawings = {{"a tree", Tree(30, random)},
                                         {"a maze", Maze(6, random)},
                                         {"a lattice", Lattice(5, 5)},
                                         {"triangles", Triangulation(10, random)}};
  std::vector<Job> jobs;
  jobs.reserve(drawings.size());
  for (const Drawing& drawing : drawings) {
    jobs.push_back(DungeonsOf(Must(LoadRecipe(RecipeOf(drawing.links))).recipe, kSeeds));
  }
  const std::vector<Times> times = Time(jobs);
  for (size_t i = 0; i < drawings.size(); ++i) {
    const auto& [name, links] = drawings[i];
    AtMost(
        absl::StrFormat("%s, %d rooms and %d links: median ms", name, RoomsIn(links), links.size()),
        times[i].median() / 1e3, 50);
  }

  const RecipeSource large = RecipeOf(Maze(20, random));
  const auto from_text = [&](int seed) { MakeDungeon(Must(LoadRecipe(large)).recipe, seed); };
  AtMost("a maze of 400 rooms: most seconds, with loading",
         Time({{kLargeSeeds, from_text}})[0].Percentile(100) / 1e6, 3);
}

}  // namespace undercroft::bench
