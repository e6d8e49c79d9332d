// gRPC and protobuf write their own lines to stderr, which can hold whatever a peer sent.
#pragma once

namespace undercroft {

// Silences both, unless GRPC_VERBOSITY is set, and stops the search for deadlocks that Debian's
// Abseil makes at every lock. To be called before any thread starts.
void QuietLibraries();

}  // namespace undercroft
