#include "common/program/quiet.h"

#include <google/protobuf/stubs/common.h>

#include <cstdlib>

#include "absl/synchronization/mutex.h"

// From its release 22, protobuf logs through Abseil.
#if GOOGLE_PROTOBUF_VERSION < 4022000
#include <google/protobuf/stubs/logging.h>
#else
#include "absl/log/globals.h"
#endif

namespace undercroft {

void QuietLibraries() {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  const char* verbosity = std::getenv("GRPC_VERBOSITY");
  if (verbosity != nullptr && *verbosity != '\0') return;
  setenv("GRPC_VERBOSITY", "NONE", 1);
#if GOOGLE_PROTOBUF_VERSION < 4022000
  google::protobuf::SetLogHandler(nullptr);
#else
  absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal);
#endif
}

}  // namespace undercroft
