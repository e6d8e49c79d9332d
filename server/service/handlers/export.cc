#include "server/service/call.h"
#include "server/service/handlers.h"
#include "undercroft/v1/export.pb.h"

namespace undercroft {

absl::Status HandleExport(Call& /*call*/, const v1::ExportRequest& /*request*/) {
  return absl::UnimplementedError("Export is not implemented");
}

}  // namespace undercroft
