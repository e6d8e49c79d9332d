// Carries the page's calls to the service and to the recipe folder, as JSON.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "client/library/client.h"
#include "client/workbench/recipe_folder.h"

namespace undercroft {

// Gets each reply as JSON on one line. Returning false ends the call.
using ReplyWriter = absl::FunctionRef<bool(const std::string& json)>;

struct Bridge {
  // `method` is one of the service's, or one of the page's own:
  //   ListFiles      {} -> the names of the folder's recipes
  //   Open           {file} -> an OpenRecipe, and `fixedPort`
  //   Pack           {file, text} -> {recipeYaml}, or the {problem} of a file that it extends
  //   Save           {file, text, replaced} -> {}
  //   RecipeFields   {} -> the table of all that a recipe may hold
  //   KeyColors      a Dungeon's solution -> the colour of each of its keys in pictures, by name
  //   HtmlReport     an Analysis -> its page
  absl::Status Call(const std::string& method, const std::string& body, ReplyWriter write) const;

  const Client& client;
  RecipeFolder& folder;
  bool fixed_port = false;  // A browser finds its drafts again only on the same port.
};

// Bytes that are not UTF-8 are replaced.
std::string ToJsonString(absl::string_view text);

}  // namespace undercroft
