#include "common/program/files.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace undercroft {

absl::StatusOr<std::string> ReadFile(const std::string& path, size_t max_bytes) {
  const auto close = [](FILE* file) { std::fclose(file); };
  const std::unique_ptr<FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  std::string bytes;
  std::array<char, 1 << 16> block;
  while (file && !std::feof(file.get()) && !std::ferror(file.get())) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (bytes.size() > max_bytes) {
      return absl::InvalidArgumentError(
          absl::StrCat(path, " is larger than the limit of ", max_bytes, " bytes"));
    }
  }
  if (!file || std::ferror(file.get())) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot read ", path, ": ", std::strerror(errno)));
  }
  return bytes;
}

absl::StatusOr<std::string> ReadTokenText(const std::string& path) {
  const char* variable = std::getenv("UNDERCROFT_TOKEN");
  if (path.empty() && variable == nullptr) return "";
  const absl::StatusOr<std::string> text = path.empty() ? variable : ReadFile(path);
  if (!text.ok()) return text.status();
  const absl::string_view token =
      absl::StripAsciiWhitespace(absl::StripPrefix(*text, "\xEF\xBB\xBF"));
  if (token.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat(path.empty() ? "UNDERCROFT_TOKEN" : path, " holds no token"));
  }
  return std::string(token);
}

}  // namespace undercroft
