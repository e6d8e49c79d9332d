// gRPC's reflection service, versions v1 and v1alpha. gRPC 1.51's own has only the second, and
// knows nothing of calls that are taken generically.
#pragma once

#include <memory>

#include "server/rpc.h"

namespace undercroft {

// Answers a call of ServerReflectionInfo. It needs no credentials.
void ServeReflection(const std::shared_ptr<Rpc>& rpc);

}  // namespace undercroft
