// A client of undercroft.v1.DungeonService, with deadlines, retries and balancing over replicas.
//
//   absl::StatusOr<Client> client = Client::Connect({.servers = {"127.0.0.1:50051"}});
//   v1::DungeonSpec spec;
//   spec.set_seed("42");
//   absl::StatusOr<v1::Dungeon> dungeon = client->Generate(spec);
#pragma once

#include <memory>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "client/library/options.h"
#include "client/library/transport.h"
#include "undercroft/v1/service.pb.h"

namespace undercroft {

// Gets each message of a stream once, in order, even if the stream had to be restarted. Returning
// false ends the call, which then counts as a success.
template <typename Response>
using Reader = absl::FunctionRef<bool(const Response&)>;

// Thread-safe and cheap to copy; copies share their connections. Calls block. service.proto
// describes each of them.
class Client {
 public:
  // Checks the options, and connects when the first call is made.
  static absl::StatusOr<Client> Connect(const ClientOptions& options);
  explicit Client(std::shared_ptr<Transport> transport) : transport_(std::move(transport)) {}

  absl::StatusOr<v1::Dungeon> Generate(const v1::DungeonSpec& spec,
                                       const CallOptions& options = {}) const;
  // Fills an empty `response`. One on a protobuf arena is the quickest way to get a dungeon.
  absl::Status Generate(const v1::GenerateRequest& request, v1::GenerateResponse& response,
                        const CallOptions& options = {}) const;

  absl::StatusOr<v1::ListRecipesResponse> ListRecipes(const v1::ListRecipesRequest& request,
                                                      const CallOptions& options = {}) const;
  absl::StatusOr<v1::GetRecipeResponse> GetRecipe(const v1::GetRecipeRequest& request,
                                                  const CallOptions& options = {}) const;
  absl::StatusOr<v1::CheckRecipeResponse> CheckRecipe(const v1::CheckRecipeRequest& request,
                                                      const CallOptions& options = {}) const;
  absl::StatusOr<v1::VerifyResponse> Verify(const v1::VerifyRequest& request,
                                            const CallOptions& options = {}) const;
  absl::StatusOr<v1::EnterRoomResponse> EnterRoom(const v1::EnterRoomRequest& request,
                                                  const CallOptions& options = {}) const;
  absl::StatusOr<v1::GetPlayerViewResponse> GetPlayerView(const v1::GetPlayerViewRequest& request,
                                                          const CallOptions& options = {}) const;

  absl::Status GenerateStream(const v1::GenerateStreamRequest& request,
                              Reader<v1::GenerateStreamResponse> read,
                              const CallOptions& options = {}) const;
  absl::Status GenerateRun(const v1::GenerateRunRequest& request,
                           Reader<v1::GenerateRunResponse> read,
                           const CallOptions& options = {}) const;
  absl::Status Export(const v1::ExportRequest& request, Reader<v1::ExportResponse> read,
                      const CallOptions& options = {}) const;
  absl::Status Analyze(const v1::AnalyzeRequest& request, Reader<v1::AnalyzeResponse> read,
                       const CallOptions& options = {}) const;
  absl::Status FindSeeds(const v1::FindSeedsRequest& request, Reader<v1::FindSeedsResponse> read,
                         const CallOptions& options = {}) const;

  // OK if a server is ready for calls, and otherwise UNAVAILABLE.
  absl::Status CheckHealth(const CallOptions& options = {}) const;

 private:
  std::shared_ptr<Transport> transport_;
};

}  // namespace undercroft
