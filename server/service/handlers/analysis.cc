#include "server/service/call.h"
#include "server/service/handlers.h"
#include "undercroft/v1/analysis.pb.h"

namespace undercroft {

absl::Status HandleAnalyze(Call& /*call*/, const v1::AnalyzeRequest& /*request*/) {
  return absl::UnimplementedError("Analyze is not implemented");
}

absl::Status HandleFindSeeds(Call& /*call*/, const v1::FindSeedsRequest& /*request*/) {
  return absl::UnimplementedError("FindSeeds is not implemented");
}

}  // namespace undercroft
