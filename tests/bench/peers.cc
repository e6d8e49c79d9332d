// Each built-in recipe beside rot.js at the same room count, and libtcod at the same map size.
#include <libtcod/bsp.h>
#include <libtcod/mersenne.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/formats/recipe/load.h"
#include "core/generate/generate.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"

namespace undercroft::bench {
namespace {

constexpr int kSeeds = 1000;

struct Row {
  double width = 0;
  double height = 0;
  double rooms = 0;
  double median = 0;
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

void Print(const std::string& name, const Row& row) {
  absl::PrintF("  %-18s %5.1f rooms  %3.0f x %-3.0f tiles  median %8.1f us\n", name, row.rooms,
               row.width, row.height, row.median);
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

Row TimeRot(const std::string& algorithm, double rooms, int seeds) {
  Child node({"node", "tests/bench/rot.mjs", algorithm, absl::StrCat(rooms), absl::StrCat(seeds),
              absl::StrCat(kRounds)});
  Row row;
  std::istringstream(node.ReadLine()) >> row.width >> row.height >> row.rooms >> row.median;
  node.Finish();
  Print("  rot.js " + algorithm, row);
  return row;
}

void Compare(const std::string& name) {
  const Recipe recipe = LoadBuiltIn(name);
  Row ours = MeanSize(recipe);
  Row bsp = {std::round(ours.width), std::round(ours.height)};
  const auto make_ours = [&](int seed) { MakeDungeon(recipe, seed); };
  const auto make_bsp = [&](int seed) {
    bsp.rooms +=
        BspDungeon(static_cast<int>(bsp.width), static_cast<int>(bsp.height), seed).rooms();
  };
  const std::vector<Times> times = Time({{kSeeds, make_ours}, {kSeeds, make_bsp}});
  ours.median = times[0].median();
  bsp.median = times[1].median();
  bsp.rooms /= kSeeds * kRounds;
  Print(name, ours);
  Print("  libtcod BSP", bsp);
  const Row uniform = TimeRot("Uniform", ours.rooms, 200);
  if (name == kDefaultRecipe) {
    const Row digger = TimeRot("Digger", ours.rooms, 50);
    AtLeast(name + ": times faster than Digger", digger.median / ours.median, 40);
    AtMost(name + ": times slower than libtcod's BSP", ours.median / bsp.median, 8);
  }
  AtLeast(name + ": times faster than Uniform", uniform.median / ours.median,
          name == kDefaultRecipe ? 5 : 2);
  AtMost(name + ": 99th percentile over median", times[0].Percentile(99) / ours.median, 3);
}

}  // namespace

void ComparePeers() {
  for (const std::string& name : Catalogue::BuiltIn().Names()) Compare(name);
}

}  // namespace undercroft::bench
