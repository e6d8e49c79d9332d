// The files of tests/fixtures.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace undercroft {

// What one of its folders holds, in order. An empty folder fails the test.
inline std::vector<std::filesystem::path> Fixtures(const std::string& folder) {
  std::vector<std::filesystem::path> paths(
      std::filesystem::directory_iterator("tests/fixtures/" + folder), {});
  if (paths.empty()) throw std::runtime_error("no fixtures in " + folder);
  std::ranges::sort(paths);
  return paths;
}

inline std::string BytesOf(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

}  // namespace undercroft
