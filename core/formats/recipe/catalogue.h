// The recipes that can be asked for, or extended, by name.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace undercroft {

struct Node;

// Immutable, cheap to copy, and safe to share between threads. A text is parsed when first used.
class Catalogue {
 public:
  static const Catalogue& BuiltIn();

  // The built-in recipes and every .yaml, .yml and .json file of `directory`, named without its
  // extension. Files in its subfolders are fragments. Fails unless every recipe loads.
  static absl::StatusOr<Catalogue> WithDirectory(const std::string& directory);

  // Sorted. Fragments, such as "base/grammar", can only be extended and are left out.
  std::vector<std::string> Names() const;

  // These two also know the fragments. The name must be there for Parsed().
  bool Has(const std::string& name) const { return entries_.contains(name); }
  const absl::StatusOr<Node>& Parsed(const std::string& name) const;
  bool IsBuiltIn(const std::string& name) const;
  // Whether the name is that of a built-in text which a user's file of that name replaces.
  bool GivesWay(const std::string& name) const;

 private:
  struct Entry;
  absl::Status Add(const std::string& path, const std::string& file, std::string text);

  std::map<std::string, std::shared_ptr<Entry>> entries_;
};

}  // namespace undercroft
