// Makes a dungeon with no server and no gRPC, and prints its map and its digest.
//
//   undercroft-example-offline crypt 42

#include <iostream>
#include <string>

#include "core/base/status.h"
#include "core/formats/recipe/load.h"
#include "core/generate/generate.h"

namespace {

absl::Status Run(const std::string& recipe, const std::string& seed) {
  // Loading costs more than generating: a game loads each recipe once, and shares it among threads.
  UC_ASSIGN_OR_RETURN(const undercroft::LoadedRecipe loaded,
                      undercroft::LoadRecipe({.name = recipe}));
  UC_ASSIGN_OR_RETURN(const undercroft::Dungeon dungeon, undercroft::Generate(loaded.recipe, seed));
  for (int y = 0; y < dungeon.height; ++y) {
    for (int x = 0; x < dungeon.width; ++x) std::cout << dungeon.TileAt({x, y});
    std::cout << "\n";
  }
  std::cout << dungeon.digest << "\n";
  return absl::OkStatus();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: " << argv[0] << " RECIPE SEED\n";
    return 2;
  }
  const absl::Status status = Run(argv[1], argv[2]);
  if (!status.ok()) std::cerr << status << "\n";
  return status.ok() ? 0 : 1;
}
