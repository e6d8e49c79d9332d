#include "core/content/growth.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/content/habitat.h"

namespace undercroft {
namespace {

// Random tiles to try for a patch's start, before the whole room is searched.
constexpr int kTries = 4;

class Spreader {
 public:
  Spreader(const Recipe& recipe, const Plan& plan, const Growth& growth, Canvas& canvas)
      : plan_(plan), growth_(growth), canvas_(canvas), admits_(1) {
    Habitat rooms = growth.habitat;
    rooms.beside = 0;
    admits_.reserve(1 + plan.rooms.size() + plan.links.size());
    for (const RoomId id : plan.rooms.ids()) {
      const PlanRoom& room = plan.rooms[id];
      admits_.push_back(
          canvas.rooms[id].prefab.empty() &&
          SuitsKindOfRoom(rooms, room.labels, recipe.population.depth) &&
          SuitsRoom(rooms, room.tension, {.water = rooms.water && HasWater(canvas, id)}));
    }
    for (const PlanLink& link : plan.links) admits_.push_back(!link.secret);
  }

  void Run(Random& random, WorkMeter& meter) {
    // All are chosen first, so that a patch does not take another's start.
    std::vector<Point> starts;
    for (const RoomId room : plan_.rooms.ids()) {
      if (admits_[plan_.OwnerOf(room)] == 0 || !random.Chance(growth_.share)) continue;
      if (!meter.Spend(canvas_.rooms[room].bounds.area())) return;
      if (const std::optional<Point> start = StartIn(room, random)) starts.push_back(*start);
    }
    for (const Point start : starts) {
      if (!meter.Spend(Spread(start, random))) return;
    }
  }

 private:
  bool Admits(size_t index) const { return admits_[canvas_.owners[index]] != 0; }
  bool IsBare(size_t index) const {
    return canvas_.tiles[index] == tile::kFloor && Admits(index) &&
           !canvas_.TerrainAt(index).valid();
  }

  std::optional<Point> StartIn(RoomId room, Random& random) const {
    const Rect& bounds = canvas_.rooms[room].bounds;
    const auto suits = [&](Point at) {
      return canvas_.owners[canvas_.IndexOf(at)] == plan_.OwnerOf(room) &&
             IsBare(canvas_.IndexOf(at)) && SuitsTile(growth_.habitat, canvas_, at);
    };
    for (int tries = 0; tries < kTries; ++tries) {
      const int index = random.Below(bounds.area());
      const Point at = {bounds.x + index % bounds.width, bounds.y + index / bounds.width};
      if (suits(at)) return at;
    }
    const TerrainSet beside = growth_.habitat.beside;
    if (beside != 0 && (beside & SurveyGround(canvas_, room).beside) == 0) return std::nullopt;
    std::vector<Point> tiles;
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
      for (int x = bounds.x; x < bounds.right(); ++x) {
        if (suits({x, y})) tiles.push_back({x, y});
      }
    }
    if (tiles.empty()) return std::nullopt;
    return tiles[random.Below(Count(tiles))];
  }

  // Takes a random tile of the patch's edge again and again, and returns how many it took. A tile
  // is listed once for each side on which it touches the patch, so gaps fill before arms grow.
  int Spread(Point start, Random& random) {
    const int size = random.Within(growth_.size);
    int grown = 0;
    const int width = canvas_.width;
    const std::array<ptrdiff_t, kSides.size()> steps = {-width, 1, width, -1};
    edge_.assign(1, canvas_.IndexOf(start));
    while (grown < size && !edge_.empty()) {
      std::swap(edge_[random.Below(Count(edge_))], edge_.back());
      const size_t index = edge_.back();
      edge_.pop_back();
      if (!IsBare(index)) continue;
      canvas_.SetTerrain({static_cast<int>(index) % width, static_cast<int>(index) / width},
                         growth_.terrain);
      ++grown;
      for (const ptrdiff_t step : steps) {
        size_t next = index + step;
        if (canvas_.tiles[next] == tile::kDoor && Admits(next)) next += step;
        if (IsBare(next)) edge_.push_back(next);
      }
    }
    return grown;
  }

  const Plan& plan_;
  const Growth& growth_;
  Canvas& canvas_;
  std::vector<uint8_t> admits_;  // By owner: whether it may grow there.
  std::vector<size_t> edge_;
};

// Takes the first that starts beside the terrain of none of the others. Where each does, the first.
const Growth& TakeNext(std::vector<const Growth*>& waiting) {
  const auto ready = [&](const Growth* growth) {
    return std::ranges::none_of(waiting, [growth](const Growth* other) {
      return other != growth && (growth->habitat.beside & TerrainBit(other->terrain)) != 0;
    });
  };
  auto next = std::ranges::find_if(waiting, ready);
  if (next == waiting.end()) next = waiting.begin();
  const Growth& growth = **next;
  waiting.erase(next);
  return growth;
}

}  // namespace

void AddGrowth(const Recipe& recipe, const Plan& plan, const Seed& seed, Canvas& canvas,
               WorkMeter& meter) {
  std::vector<const Growth*> waiting;
  waiting.reserve(recipe.population.growth.size());
  for (const Growth& growth : recipe.population.growth) waiting.push_back(&growth);
  while (!waiting.empty()) {
    const Growth& growth = TakeNext(waiting);
    Random random = seed.Stream(absl::StrCat("growth ", growth.name), 0);
    if (!random.Chance(growth.chance) || !meter.Spend(plan.rooms.count())) continue;
    Spreader(recipe, plan, growth, canvas).Run(random, meter);
  }
}

}  // namespace undercroft
