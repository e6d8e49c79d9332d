// Where results and notes go.
#pragma once

#include <cstdio>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace undercroft {

// Stdout for an empty path or "-", and otherwise a file. The file changes only on Commit, and all
// at once: an error or an interrupt leaves what was there. One file can be open at a time.
class Output {
 public:
  Output() = default;
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  absl::Status Open(const std::string& path);
  absl::Status Write(absl::string_view bytes);
  absl::Status Commit();

 private:
  absl::Status Failure() const;

  FILE* file_ = nullptr;
  std::string name_;
  std::string target_;  // Set while a temporary file stands in for it.
};

// Opens, writes and commits.
absl::Status WriteOutput(const std::string& path, absl::string_view bytes);

bool IsStdout(const std::string& path);
// Whether Output would write this path as a file in a folder, and not to stdout, a pipe or a
// device.
bool IsFile(const std::string& path);
// Whether anything has this name, even a symbolic link that leads nowhere.
bool Exists(const std::string& path);
// Whether Output would write this path to a terminal.
bool IsTerminal(const std::string& path);
// The same, unless NO_COLOR is set.
bool WantsColour(const std::string& path);

// Writes a line to stderr, with control characters escaped.
void Note(absl::string_view text);

}  // namespace undercroft
