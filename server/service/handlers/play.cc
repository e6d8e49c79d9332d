#include "server/service/call.h"
#include "server/service/handlers.h"
#include "undercroft/v1/play.pb.h"

namespace undercroft {

absl::Status HandleEnterRoom(Call& /*call*/, const v1::EnterRoomRequest& /*request*/,
                             v1::EnterRoomResponse& /*response*/) {
  return absl::UnimplementedError("EnterRoom is not implemented");
}

absl::Status HandleGetPlayerView(Call& /*call*/, const v1::GetPlayerViewRequest& /*request*/,
                                 v1::GetPlayerViewResponse& /*response*/) {
  return absl::UnimplementedError("GetPlayerView is not implemented");
}

}  // namespace undercroft
