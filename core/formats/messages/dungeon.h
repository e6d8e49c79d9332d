// Dungeons to and from their message, and the files that they are saved in.
#pragma once

#include <google/protobuf/message.h>

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "core/model/dungeon.h"
#include "undercroft/v1/dungeon.pb.h"

namespace undercroft {

inline constexpr int kMaxSavedDungeonBytes = 64 << 20;

// `message` must be empty.
void ToMessage(const Dungeon& dungeon, v1::Dungeon& message);
// Only what tells it from other dungeons: its seed, recipe, floor and digests.
void IdentityToMessage(const Dungeon& dungeon, v1::Dungeon& message);

void ToMessage(const Terrain& terrain, v1::Terrain& message);

// Whether its map, rooms, links, clusters and entities are within the limits.
absl::Status CheckLimits(const v1::Dungeon& message);
// Whether it has at least one floor, and no more than a run can.
absl::Status CheckLimits(const v1::SavedRun& message);

// For untrusted messages: the result has passed CheckForm, so it is safe to index, but it may break
// the guarantees. Fails with INVALID_ARGUMENT.
absl::StatusOr<Dungeon> FromMessage(const v1::Dungeon& message);

// The same without CheckForm. It fails only past those limits, and on what a Dungeon cannot hold:
// rows of the wrong length, or an unknown link kind or category.
absl::StatusOr<Dungeon> UncheckedFromMessage(const v1::Dungeon& message);

// The protobuf JSON form of any message, with zeros printed, on one line with no line end.
std::string ToJson(const google::protobuf::Message& message);

// Reads a file of one dungeon, or of the floors of a run, but does not check that they make a run.
// It is a Dungeon, a reply to Generate or a SavedRun, as JSON or binary protobuf. In JSON it may be
// several of them, or a stream's replies, each starting on a new line. Fails with INVALID_ARGUMENT.
absl::StatusOr<v1::SavedRun> ParseSavedRun(absl::string_view bytes);

}  // namespace undercroft
