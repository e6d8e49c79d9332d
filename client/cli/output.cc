#include "client/cli/output.h"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <random>

#include "absl/strings/str_cat.h"
#include "common/program/printable.h"
#include "core/base/status.h"

namespace undercroft {
namespace {

namespace fs = std::filesystem;

// The open temporary file, where a signal handler can read it.
std::array<char, PATH_MAX> temporary_path;

void RemoveTemporaryAndDie(int number) {
  unlink(temporary_path.data());
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void RemoveTemporaryOnSignals() {
  for (const int number : {SIGHUP, SIGINT, SIGTERM, SIGPIPE, SIGXFSZ}) {
    struct sigaction present = {};
    sigaction(number, nullptr, &present);
    if (present.sa_handler == SIG_DFL) std::signal(number, RemoveTemporaryAndDie);
  }
}

}  // namespace

bool IsStdout(const std::string& path) {
  return path.empty() || path == "-" || path == "/dev/stdout";
}

bool IsFile(const std::string& path) {
  std::error_code ignored;
  return !IsStdout(path) && !fs::is_other(path, ignored);
}

bool Exists(const std::string& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

bool IsTerminal(const std::string& path) { return IsStdout(path) && isatty(STDOUT_FILENO) != 0; }

bool WantsColour(const std::string& path) {
  const char* no_colour = std::getenv("NO_COLOR");
  return IsTerminal(path) && (no_colour == nullptr || *no_colour == '\0');
}

void Note(absl::string_view text) {
  if (IsTerminal("")) std::fflush(stdout);
  std::fprintf(stderr, "%s\n", PrintableLines(text).c_str());
}

Output::~Output() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
  if (!target_.empty()) unlink(temporary_path.data());
}

absl::Status Output::Failure() const {
  const std::string message = absl::StrCat("cannot write ", name_, ": ", std::strerror(errno));
  return file_ == nullptr ? absl::InvalidArgumentError(message) : absl::DataLossError(message);
}

absl::Status Output::Open(const std::string& path) {
  name_ = IsStdout(path) ? "to stdout" : path;
  if (IsStdout(path)) {
    file_ = stdout;
    return absl::OkStatus();
  }
  struct stat existing = {};
  const bool exists = stat(path.c_str(), &existing) == 0;
  if (exists && !S_ISREG(existing.st_mode)) {  // A pipe or a device cannot be replaced.
    file_ = std::fopen(path.c_str(), "wb");
    return file_ != nullptr ? absl::OkStatus() : Failure();
  }
  if (exists ? access(path.c_str(), W_OK) != 0 : errno != ENOENT) return Failure();

  // A symbolic link stays, and the file that it leads to is replaced.
  fs::path target = path;
  while (fs::is_symlink(target)) target = target.parent_path() / fs::read_symlink(target);
  const fs::path temporary =
      target.parent_path() / absl::StrCat(".undercroft-", absl::Hex(std::random_device()()));
  std::snprintf(temporary_path.data(), temporary_path.size(), "%s", temporary.c_str());
  RemoveTemporaryOnSignals();
  file_ = std::fopen(temporary_path.data(), "wbx");
  if (file_ == nullptr) return Failure();
  target_ = target;
  if (exists && fchmod(fileno(file_), existing.st_mode & 0777) != 0) return Failure();
  return absl::OkStatus();
}

absl::Status Output::Write(absl::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) return Failure();
  return absl::OkStatus();
}

absl::Status Output::Commit() {
  if (std::fflush(file_) != 0) return Failure();
  if (target_.empty()) return absl::OkStatus();
  if (fsync(fileno(file_)) != 0 || std::rename(temporary_path.data(), target_.c_str()) != 0) {
    return Failure();
  }
  target_.clear();
  return absl::OkStatus();
}

absl::Status WriteOutput(const std::string& path, absl::string_view bytes) {
  Output output;
  UC_RETURN_IF_ERROR(output.Open(path));
  UC_RETURN_IF_ERROR(output.Write(bytes));
  return output.Commit();
}

}  // namespace undercroft
