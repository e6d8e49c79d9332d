#include "core/content/growth.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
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
    IdVector<RoomId, uint8_t> wet;
    if (rooms.water) wet = FindWetRooms(canvas);
    admits_.reserve(1 + plan.rooms.size() + plan.links.size());
    for (const RoomId id : plan.rooms.ids()) {
      const PlanRoom& room = plan.rooms[id];
      admits_.push_back(canvas.rooms[id].prefab.empty() &&
                        SuitsKindOfRoom(rooms, room.labels, recipe.population.depth) &&
                        SuitsRoom(rooms, room.tension, {.water = rooms.water && wet[id] != 0}));
    }
    for (const PlanLink& link : plan.links) admits_.push_back(!link.secret);
  }

  void Run(Random& random, WorkMeter& meter) {
    // All are chosen first, so that a patch does not take another's start.
    std::vector<size_t> starts;
    for (const RoomId room : plan_.rooms.ids()) {
      if (admits_[plan_.OwnerOf(room)] == 0 || !random.Chance(growth_.share)) continue;
      if (!meter.Spend(canvas_.rooms[room].bounds.area())) return;
      if (const std::optional<size_t> start = StartIn(room, random)) starts.push_back(*start);
    }
    for (const size_t start : starts) {
      if (!meter.Spend(Spread(start, random))) return;
    }
  }

 private:
  // It holds what it reads by value, which spares a loop that writes bytes from fetching it again.
  auto BareTest() const {
    return [tiles = canvas_.tiles.data(), terrains = canvas_.terrains.data(),
            owners = canvas_.owners.data(), admits = admits_.data()](size_t index) {
      return terrains[index] == 0 && tiles[index] == tile::kFloor && admits[owners[index]] != 0;
    };
  }

  std::optional<size_t> StartIn(RoomId room, Random& random) const {
    const Rect& bounds = canvas_.rooms[room].bounds;
    const auto suits = [&, is_bare = BareTest(), owner = plan_.OwnerOf(room)](size_t index) {
      return canvas_.owners[index] == owner && is_bare(index) &&
             SuitsTile(growth_.habitat, canvas_, index);
    };
    for (int tries = 0; tries < kTries; ++tries) {
      const int drawn = random.Below(bounds.area());
      const size_t index =
          canvas_.IndexOf({bounds.x + drawn % bounds.width, bounds.y + drawn / bounds.width});
      if (suits(index)) return index;
    }
    const TerrainSet beside = growth_.habitat.beside;
    if (beside != 0 && (beside & SurveyTerrain(canvas_, room).beside) == 0) return std::nullopt;
    absl::InlinedVector<size_t, 64> tiles;
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
      const size_t first = canvas_.IndexOf({bounds.x, y});
      for (size_t index = first, end = first + bounds.width; index < end; ++index) {
        if (suits(index)) tiles.push_back(index);
      }
    }
    if (tiles.empty()) return std::nullopt;
    return tiles[random.Below(Count(tiles))];
  }

  // Takes a random tile of the patch's edge again and again, and returns how many it took. A tile
  // is listed once for each side on which it touches the patch, so gaps fill before arms grow.
  int Spread(size_t start, Random& stream) {
    Random random = stream;  // A copy can stay in a register.
    const int size = random.Within(growth_.size);
    const auto is_bare = BareTest();
    const char* const tiles = canvas_.tiles.data();
    uint8_t* const terrains = canvas_.terrains.data();
    const uint8_t number = NumberOf(growth_.terrain);
    const ptrdiff_t width = canvas_.width;
    const auto edge = std::make_unique_for_overwrite<size_t[]>(1 + kSides.size() * size);
    edge[0] = start;
    int listed = 1;
    int grown = 0;
    while (grown < size && listed > 0) {
      size_t& drawn = edge[random.Below(listed)];
      const size_t index = std::exchange(drawn, edge[--listed]);
      if (terrains[index] != 0) continue;
      terrains[index] = number;
      ++grown;
      for (const ptrdiff_t step : {-width, ptrdiff_t{1}, width, ptrdiff_t{-1}}) {
        size_t next = index + step;
        if (tiles[next] == tile::kDoor && admits_[canvas_.owners[next]] != 0) next += step;
        if (is_bare(next)) edge[listed++] = next;
      }
    }
    stream = random;
    return grown;
  }

  const Plan& plan_;
  const Growth& growth_;
  Canvas& canvas_;
  std::vector<uint8_t> admits_;  // By owner: whether it may grow there.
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
