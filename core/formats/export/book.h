// The keyed book: all that a game master needs to run a dungeon, as one HTML page for print.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "core/formats/export/descriptions.h"
#include "core/generate/generate.h"
#include "core/model/dungeon.h"

namespace undercroft::picture {

// The page loads nothing and runs nothing. Fails only with CANCELLED.
absl::StatusOr<std::string> WriteBook(const Dungeon& dungeon, const Descriptions& descriptions,
                                      Observer* observer);

}  // namespace undercroft::picture
