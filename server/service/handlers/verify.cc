#include "server/service/call.h"
#include "server/service/handlers.h"
#include "undercroft/v1/verify.pb.h"

namespace undercroft {

absl::Status HandleVerify(Call& /*call*/, const v1::VerifyRequest& /*request*/,
                          v1::VerifyResponse& /*response*/) {
  return absl::UnimplementedError("Verify is not implemented");
}

}  // namespace undercroft
