// What happens in play, as sentences. They hold a recipe's own text, which is not yet safe to
// print.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "undercroft/v1/play.pb.h"

namespace undercroft {

// "iron_key" as "iron key".
std::string Spoken(absl::string_view name);
std::string Spoken(const google::protobuf::RepeatedPtrField<std::string>& names);

std::string Narrate(const v1::Refusal& refusal);
// `view` is the one after the reply.
std::vector<std::string> Narrate(const v1::EnterRoomResponse& reply, const v1::PlayerView& view);

}  // namespace undercroft
