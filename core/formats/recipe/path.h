// A path's text is UTF-8, which std::filesystem must be told on Windows.
#pragma once

#include <filesystem>
#include <string>

namespace undercroft {

inline std::filesystem::path PathOf(const std::string& text) {
  return std::u8string(text.begin(), text.end());
}

}  // namespace undercroft
