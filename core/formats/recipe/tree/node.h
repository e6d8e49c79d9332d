// A recipe's text as a tree that remembers where each value was written.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace undercroft {

inline constexpr int kMaxRecipeDepth = 24;
inline constexpr int kMaxRecipeValues = 50'000;
inline constexpr int kMaxMapKeys = 1024;
inline constexpr int kMaxNameBytes = 128;
inline constexpr int kMaxRecipeFiles = 32;
inline constexpr int kMaxOverrides = 256;
inline constexpr int kMaxOverrideBytes = 16 * 1024;

struct Origin {
  std::shared_ptr<const std::string> file;  // Printable, and never null.
  int line = 0;
  bool built_in = false;  // So it is no place for a user to mend anything.
};

Origin FileOrigin(std::string printable_name);

struct Node {
  // kNull is written as `null` or `~`, and removes a key. kBlank is a key with nothing after it.
  enum class Kind : uint8_t { kNull, kBlank, kScalar, kList, kMap };

  Kind kind = Kind::kMap;
  std::string key;  // In its parent, if that is a map.
  Origin origin;    // Of its key, if it has one.
  std::string text;
  std::vector<Node> children;  // As written.
  // Of a recipe's root: the inherited values that `path.flow` displaced, under their dotted keys.
  std::vector<Node> set_aside;
  bool block = false;    // The text was a `|` block, so each of its lines is a line of the file.
  bool literal = false;  // The text is a checked number or flag, and needs no quotes.
  bool passing = false;  // An override's path leads through it, so it is never replaced.

  const Node* Find(absl::string_view name) const;
  Node* Find(absl::string_view name);
  void Remove(absl::string_view name);

  // A list's items. Anything else stands for a list of itself.
  absl::Span<const Node> Items() const;
  // A map's entries by key, so that the order in which they were written decides nothing.
  std::vector<const Node*> Sorted() const;
};

// "path" and "steps" give "path.steps".
std::string KeyPath(absl::string_view parent, absl::string_view key);

absl::Status Refuse(const Origin& origin, std::string key_path, std::string message);

// "a map", "a list" or the quoted text, for a message.
std::string Describe(const Node& node);

}  // namespace undercroft
