// Small dungeons, built by hand: two rows of four rooms of 3 by 3 tiles, with one tile of wall
// between.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/base/id.h"
#include "core/model/dungeon.h"

namespace undercroft {

class Lattice {
 public:
  explicit Lattice(std::string tiles)
      : dungeon_{.width = 17, .height = 9, .tiles = std::move(tiles)},
        owners_(dungeon_.tiles.size()) {}

  // Each is a role and an order. They fill the rows in turn.
  void AddRooms(const std::vector<std::pair<std::string, int>>& rooms) {
    for (const auto& [role, order] : rooms) {
      const int index = Count(dungeon_.rooms);
      const Point center = {2 + index % 4 * 4, 2 + index / 4 * 4};
      const Rect bounds = Rect::Spanning(center, center).Grown(1);
      dungeon_.rooms.push_back({index + 1, role, {}, bounds, center, order});
      for (int tile = 0; tile < 9; ++tile)
        Own({bounds.x + tile % 3, bounds.y + tile / 3}, index + 1);
    }
  }

  // A door between neighbours. The result lasts until the next is added.
  Link& AddLink(OwnerId from, OwnerId to) {
    const OwnerId id = Count(dungeon_.rooms) + Count(dungeon_.links) + 1;
    const Point twice = dungeon_.rooms[from - 1].center + dungeon_.rooms[to - 1].center;
    const Point gate = {twice.x / 2, twice.y / 2};
    Own(gate, id);
    return dungeon_.links.emplace_back(
        Link{id, from, to, LinkKind::kDoor, false, {}, {gate}, {gate}, 1});
  }

  Dungeon Finish() {
    for (const OwnerId owner : owners_)
      dungeon_.owner_runs.insert(dungeon_.owner_runs.end(), {owner, 1});
    return std::move(dungeon_);
  }

 private:
  void Own(Point at, OwnerId owner) { owners_[at.y * dungeon_.width + at.x] = owner; }

  Dungeon dungeon_;
  std::vector<OwnerId> owners_;
};

// A dungeon with every kind of gate.
namespace gated {

enum : OwnerId { kEntry = 1, kHall, kGallery, kExit, kCache, kCell, kShrine, kLoft };
enum : OwnerId { kGalleryDoor = 10, kExitDoor, kCellDoor = 13, kBar, kShrineDoor, kLoftDoor };
enum : int { kFirstCopy = 1, kSecondCopy, kLever, kIronKey, kRat, kCoin };

// The doors of the gallery and the cell each take a small key; those lie in the cache and the cell.
// The cell has a barred door to the cache. The gallery's lever opens the exit and shuts the shrine,
// where the key to the loft is.
inline Dungeon Make() {
  Lattice lattice(
      "#################"
      "#...#...#...#...#"
      "#...+...L...L...#"
      "#...#...#...#...#"
      "##+###L###L######"
      "#...#...#...#...#"
      "#...L...#...L...#"
      "#...#...#...#...#"
      "#################");
  lattice.AddRooms({{"entry", 0},
                    {"hall", 2},
                    {"gallery", 4},
                    {"exit", 7},
                    {"cache", 1},
                    {"cell", 3},
                    {"shrine", 5},
                    {"loft", 6}});
  lattice.AddLink(kEntry, kHall);
  lattice.AddLink(kHall, kGallery).keys = {"small_key"};
  lattice.AddLink(kGallery, kExit).keys = {"crystal"};
  lattice.AddLink(kEntry, kCache);
  lattice.AddLink(kHall, kCell).keys = {"small_key"};
  lattice.AddLink(kCache, kCell).opens_from = kCell;
  lattice.AddLink(kGallery, kShrine).shut_by = {"crystal"};
  lattice.AddLink(kShrine, kLoft).keys = {"iron_key"};
  Dungeon dungeon = lattice.Finish();
  dungeon.critical_path = {kEntry, kHall, kGallery, kExit};
  dungeon.keys = {{"crystal", KeyKind::kSwitch}, {"small_key", KeyKind::kSpent}};
  dungeon.entities = {{kFirstCopy, Category::kKey, "small_key", kCache, {1, 7}},
                      {kSecondCopy, Category::kKey, "small_key", kCell, {7, 7}},
                      {kLever, Category::kKey, "crystal", kGallery, {11, 1}},
                      {kIronKey, Category::kKey, "iron_key", kShrine, {9, 7}},
                      {kRat, Category::kEnemy, "rat", kHall, {5, 1}},
                      {kCoin, Category::kPickup, "coin", kHall, {7, 1}}};
  dungeon.spawn_tiles = {{1, 2}};
  dungeon.exit_point = {15, 2};
  dungeon.solution = {{"small_key", kCache, {kCellDoor}},
                      {"small_key", kCell, {kGalleryDoor}},
                      {"iron_key", kShrine, {kLoftDoor}},
                      {"crystal", kGallery, {kExitDoor}}};
  return dungeon;
}

}  // namespace gated
}  // namespace undercroft
