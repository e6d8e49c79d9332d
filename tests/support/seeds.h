// How many seeds a sweep takes.
#pragma once

#include <cstdlib>
#include <string>
#include <vector>

namespace undercroft {

// "1" up to `usual`, or up to $UNDERCROFT_SEEDS for a longer run by hand.
inline std::vector<std::string> SweepSeeds(int usual) {
  const char* wanted = std::getenv("UNDERCROFT_SEEDS");
  const int count = wanted == nullptr ? usual : std::stoi(wanted);
  std::vector<std::string> seeds;
  for (int seed = 1; seed <= count; ++seed) seeds.push_back(std::to_string(seed));
  return seeds;
}

}  // namespace undercroft
