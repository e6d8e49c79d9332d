// The transport to a service in this process.
#pragma once

#include <memory>

#include "client/library/transport.h"
#include "core/formats/recipe/catalogue.h"

namespace undercroft {

// Bulk calls use `jobs` threads.
std::shared_ptr<Transport> MakeLocalTransport(Catalogue catalogue, int jobs,
                                              std::optional<std::chrono::milliseconds> timeout);

}  // namespace undercroft
