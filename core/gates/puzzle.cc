#include "core/gates/puzzle.h"

#include <algorithm>

namespace undercroft {
namespace {

Gate GateWithoutKeys(const Link& link) {
  return {.barred = link.opens_from != 0,
          .opens = link.opens_from == link.to_room ? Heading::kBack : Heading::kForward,
          .drop = link.kind == LinkKind::kDrop,
          .secret = link.secret};
}

Gate GateOf(const Link& link, const Puzzle& puzzle) {
  Gate gate = GateWithoutKeys(link);
  for (const std::string& name : link.keys) {
    if (const int key = puzzle.FindKey(name); key != kNoKey) {
      puzzle.Require(key, gate);
    } else {
      gate.sealed = true;
    }
  }
  for (const std::string& name : link.shut_by) {
    const int key = puzzle.FindKey(name);
    if (key != kNoKey && puzzle.keys[key].kind == KeyKind::kSwitch) gate.shut_by.set(key);
  }
  return gate;
}

}  // namespace

int Puzzle::FindKey(absl::string_view name) const {
  const auto found =
      std::ranges::partition_point(keys, [&](const PuzzleKey& key) { return key.name < name; });
  return found == keys.end() || found->name != name ? kNoKey
                                                    : static_cast<int>(found - keys.begin());
}

KeyKind KindOfKey(const Dungeon& dungeon, absl::string_view name) {
  for (const DeclaredKey& key : dungeon.keys) {
    if (key.name == name) return key.kind;
  }
  return KeyKind::kKept;
}

bool IsWrongWay(const Dungeon& dungeon, ExitId exit) {
  return GateWithoutKeys(LinkOf(dungeon, exit)).ObstacleTo(HeadingOf(exit), {}, /*opened=*/false) !=
         Obstacle::kNone;
}

Puzzle PuzzleOf(const Dungeon& dungeon) {
  Puzzle puzzle = {.rooms = Count(dungeon.rooms)};
  if (!dungeon.critical_path.empty()) {
    puzzle.entry = dungeon.critical_path.front() - 1;
    puzzle.exit = dungeon.critical_path.back() - 1;
  }
  std::vector<const Entity*> lying;
  for (const Entity& entity : dungeon.entities) {
    if (entity.category != Category::kKey) continue;
    lying.push_back(&entity);
    const auto place = std::ranges::lower_bound(puzzle.keys, entity.name, {}, &PuzzleKey::name);
    if (place != puzzle.keys.end() && place->name == entity.name) continue;
    puzzle.keys.insert(place, {entity.name, KindOfKey(dungeon, entity.name)});
  }
  puzzle.pickups.reserve(lying.size());
  for (const Entity* entity : lying) {
    puzzle.pickups.push_back({puzzle.FindKey(entity->name), entity->room - 1});
  }
  puzzle.links.reserve(dungeon.links.size());
  for (const Link& link : dungeon.links) {
    puzzle.links.push_back({link.from_room - 1, link.to_room - 1, GateOf(link, puzzle)});
  }
  return puzzle;
}

}  // namespace undercroft
