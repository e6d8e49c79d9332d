// The parts of a resolved recipe: where each was written, and the overrides that change it.
#pragma once

#include <string>
#include <vector>

#include "core/diagnose/warning.h"
#include "core/formats/recipe/load.h"
#include "core/formats/recipe/tree/node.h"

namespace undercroft {

// A rule, a setting or a named entry. It mirrors the message undercroft.v1.RecipePart.
struct RecipePart {
  std::string key;
  std::string value;
  std::string file;
  int line = 0;
  bool inherited = false;
};

// Null where it is not set.
const Node* FindPart(const Node& root, const KeyParts& key);

// Whether it is a floor's share of a run's rule, or within one.
bool IsShare(const LoadedRecipe& loaded, const KeyParts& key);

// A share goes by the key of the run's rule. A key that is not set has the place of the nearest map
// above it.
RecipePart PartAt(const LoadedRecipe& loaded, const KeyParts& key);

// "file:line: key", and "(inherited)" where it is.
std::string PlaceOf(const RecipePart& part);

// Whether it is set, and a built-in text was not the last to write it or anything under it.
bool IsUsersOwn(const LoadedRecipe& loaded, const KeyParts& key);

// An override of a floor's text as one of its run, for that floor alone.
std::string OverrideOfRun(const LoadedRecipe& floor, const std::string& override);

// What the built-in texts that the recipe extends say by themselves.
Node BuiltInPart(const LoadedRecipe& loaded);

// "KEY=VALUE", or "KEY=null" for no value.
std::string OverrideOf(const KeyParts& key, const Node* value);
std::string OverrideOf(const KeyParts& key, int value);

}  // namespace undercroft
