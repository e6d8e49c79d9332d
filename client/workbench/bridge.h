// Carries the page's calls to the service, in the JSON form of its messages.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "client/library/client.h"

namespace undercroft {

// Gets each reply as JSON on one line. Returning false ends the call.
using ReplyWriter = absl::FunctionRef<bool(const std::string& json)>;

// `method` is one of the service's, or one of the page's own:
//   Open         {} -> the Workspace of `recipe`
//   Pack         the edited text, as a JSON string -> the `recipe_yaml` for it, likewise
//   HtmlReport   an Analysis -> its page, as a JSON string
absl::Status Bridge(const Client& client, const std::string& recipe, const std::string& method,
                    const std::string& body, ReplyWriter write);

// Bytes that are not UTF-8 are replaced.
std::string ToJsonString(absl::string_view text);

}  // namespace undercroft
