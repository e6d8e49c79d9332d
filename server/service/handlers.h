// One function for each call of DungeonService. Those of streams reply through Call::Send.
#pragma once

#include "absl/status/status.h"

namespace undercroft {

class Call;

// Declared only, so that each handler includes just the messages that it uses.
namespace v1 {
class AnalyzeRequest;
class CheckRecipeRequest;
class CheckRecipeResponse;
class EnterRoomRequest;
class EnterRoomResponse;
class ExportRequest;
class FindSeedsRequest;
class GenerateRequest;
class GenerateResponse;
class GenerateRunRequest;
class GenerateStreamRequest;
class GetPlayerViewRequest;
class GetPlayerViewResponse;
class GetRecipeRequest;
class GetRecipeResponse;
class ListRecipesRequest;
class ListRecipesResponse;
class VerifyRequest;
class VerifyResponse;
}  // namespace v1

absl::Status HandleGenerate(Call& call, const v1::GenerateRequest& request,
                            v1::GenerateResponse& response);
absl::Status HandleGenerateStream(Call& call, const v1::GenerateStreamRequest& request);
absl::Status HandleGenerateRun(Call& call, const v1::GenerateRunRequest& request);
absl::Status HandleListRecipes(Call& call, const v1::ListRecipesRequest& request,
                               v1::ListRecipesResponse& response);
absl::Status HandleGetRecipe(Call& call, const v1::GetRecipeRequest& request,
                             v1::GetRecipeResponse& response);
absl::Status HandleCheckRecipe(Call& call, const v1::CheckRecipeRequest& request,
                               v1::CheckRecipeResponse& response);
absl::Status HandleVerify(Call& call, const v1::VerifyRequest& request,
                          v1::VerifyResponse& response);
absl::Status HandleExport(Call& call, const v1::ExportRequest& request);
absl::Status HandleAnalyze(Call& call, const v1::AnalyzeRequest& request);
absl::Status HandleFindSeeds(Call& call, const v1::FindSeedsRequest& request);
absl::Status HandleEnterRoom(Call& call, const v1::EnterRoomRequest& request,
                             v1::EnterRoomResponse& response);
absl::Status HandleGetPlayerView(Call& call, const v1::GetPlayerViewRequest& request,
                                 v1::GetPlayerViewResponse& response);

}  // namespace undercroft
