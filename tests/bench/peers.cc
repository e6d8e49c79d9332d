// Each built-in recipe beside rot.js at the same room count, and libtcod at the same map size.
#include <libtcod/bsp.h>
#include <libtcod/mersenne.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/formats/recipe/load.h"
#include "core/generate/generate.h"
#include "tests/bench/child.h"
#include "tests/bench/dungeons.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"
#include "tests/bench/targets.h"

namespace undercroft::bench {
namespace {

constexpr int kSeeds = 1000;

struct Row {
  double width = 0;
  double height = 0;
  double rooms = 0;
};

// The usual dungeon on libtcod's BSP: a box in each leaf, and an L between each pair of halves.
class BspDungeon {
 public:
  BspDungeon(int width, int height, int seed)
      : width_(width),
        tiles_(static_cast<size_t>(width) * height, tile::kRock),
        random_(TCOD_random_new_from_seed(TCOD_RNG_MT, seed)) {
    TCOD_bsp_t* whole = TCOD_bsp_new_with_size(0, 0, width, height);
    TCOD_bsp_split_recursive(whole, random_, /*nb=*/32, /*minHSize=*/8, /*minVSize=*/8, 1.5F, 1.5F);
    Build(whole);
    TCOD_bsp_delete(whole);
    TCOD_random_delete(random_);
  }

  int rooms() const { return rooms_; }

 private:
  int Roll(int min, int max) { return TCOD_random_get_int(random_, min, max); }

  void Dig(const Rect& rect) {
    for (int y = rect.y; y < rect.bottom(); ++y) {
      std::fill_n(tiles_.begin() + y * width_ + rect.x, rect.width, tile::kFloor);
    }
  }

  // Returns a tile of one of the part's rooms.
  Point Build(TCOD_bsp_t* part) {
    if (TCOD_bsp_is_leaf(part)) {
      Rect room = {0, 0, Roll(3, part->w - 2), Roll(3, part->h - 2)};
      room.x = part->x + Roll(1, part->w - room.width - 1);
      room.y = part->y + Roll(1, part->h - room.height - 1);
      Dig(room);
      ++rooms_;
      return room.center();
    }
    Point from = Build(TCOD_bsp_left(part));
    Point to = Build(TCOD_bsp_right(part));
    if (Roll(0, 1) == 1) std::swap(from, to);
    Dig(Rect::Spanning(from, {to.x, from.y}));
    Dig(Rect::Spanning({to.x, from.y}, to));
    return Roll(0, 1) == 1 ? from : to;
  }

  int width_;
  std::vector<char> tiles_;
  TCOD_random_t random_;
  int rooms_ = 0;
};

void Print(const std::string& name, const Row& row, const Times& times) {
  absl::PrintF("  %-18s %5.1f rooms  %3.0f x %-3.0f tiles  median %8.1f us\n", name, row.rooms,
               row.width, row.height, times.median());
}

Row MeanSize(const Recipe& recipe) {
  Row mean;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    const Dungeon dungeon = Must(Generate(recipe, absl::StrCat(seed)));
    mean.width += static_cast<double>(dungeon.width) / kSeeds;
    mean.height += static_cast<double>(dungeon.height) / kSeeds;
    mean.rooms += static_cast<double>(dungeon.rooms.size()) / kSeeds;
  }
  return mean;
}

// One of rot.js's generators, warm, in a Node that waits for its turns.
class Rot {
 public:
  Rot(const std::string& algorithm, double rooms, int seeds)
      : name_("  rot.js " + algorithm),
        seeds_(seeds),
        node_(
            {"node", "tests/bench/rot.mjs", algorithm, absl::StrCat(rooms), absl::StrCat(seeds)}) {
    std::istringstream(node_.ReadLine()) >> row_.width >> row_.height >> row_.rooms;
  }

  Job job() {
    return {.seeds = seeds_, .run_elsewhere = [this](int first, int last) {
              node_.WriteLine(absl::StrCat(first, " ", last));
              std::istringstream micros(node_.ReadLine());
              return std::vector<double>(std::istream_iterator<double>(micros), {});
            }};
  }

  void Report(const Times& times) const { Print(name_, row_, times); }

 private:
  std::string name_;
  int seeds_;
  Child node_;
  Row row_;
};

void Compare(const std::string& name) {
  const Recipe recipe = LoadBuiltIn(name);
  const Row size = MeanSize(recipe);
  Row bsp = {std::round(size.width), std::round(size.height)};
  const auto make_bsp = [&](int seed) {
    bsp.rooms +=
        BspDungeon(static_cast<int>(bsp.width), static_cast<int>(bsp.height), seed).rooms();
  };
  Rot uniform("Uniform", size.rooms, 200);
  std::vector<Job> jobs = {DungeonsOf(recipe, kSeeds), {kSeeds, make_bsp}, uniform.job()};
  std::optional<Rot> digger;
  if (name == kDefaultRecipe) jobs.push_back(digger.emplace("Digger", size.rooms, 50).job());
  const std::vector<Times> times = Time(jobs);
  const double ours = times[0].median();
  bsp.rooms /= kSeeds * kRounds;
  Print(name, size, times[0]);
  Print("  libtcod BSP", bsp, times[1]);
  uniform.Report(times[2]);
  if (digger) {
    digger->Report(times[3]);
    AtLeast(name + ": times faster than Digger", times[3].median() / ours, 40);
    AtMost(name + ": times slower than libtcod's BSP", ours / times[1].median(), 8);
  }
  AtLeast(name + ": times faster than Uniform", times[2].median() / ours,
          name == kDefaultRecipe ? 5 : 2);
  AtMost(name + ": 99th percentile over median", times[0].Percentile(99) / ours, 3);
}

}  // namespace

void ComparePeers() {
  for (const std::string& name : Catalogue::BuiltIn().Names()) Compare(name);
}

}  // namespace undercroft::bench
