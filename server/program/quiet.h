// gRPC and protobuf write their own lines to stderr, which can hold whatever a peer sent.
#pragma once

namespace undercroft {

// Silences both, unless GRPC_VERBOSITY is set. To be called before any thread starts.
void QuietLibraries();

}  // namespace undercroft
