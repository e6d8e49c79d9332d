#include "client/library/client.h"

#include "client/library/network.h"

namespace undercroft {
namespace {

template <typename Response>
absl::StatusOr<Response> Unary(Transport& transport, absl::string_view method,
                               const google::protobuf::Message& request,
                               const CallOptions& options) {
  Response response;
  if (absl::Status status = transport.Unary(method, request, response, options); !status.ok()) {
    return status;
  }
  return response;
}

template <typename Response>
absl::Status Stream(Transport& transport, absl::string_view method,
                    const google::protobuf::Message& request, Reader<Response> read,
                    const CallOptions& options) {
  return transport.Stream(
      method, request, Response::default_instance(),
      [&](const google::protobuf::Message& reply) {
        return read(static_cast<const Response&>(reply));
      },
      options);
}

}  // namespace

absl::StatusOr<Client> Client::Connect(const ClientOptions& options) {
  absl::StatusOr<std::shared_ptr<Transport>> transport = MakeNetworkTransport(options);
  if (!transport.ok()) return transport.status();
  return Client(*std::move(transport));
}

absl::StatusOr<v1::Dungeon> Client::Generate(const v1::DungeonSpec& spec,
                                             const CallOptions& options) const {
  v1::GenerateRequest request;
  *request.mutable_spec() = spec;
  v1::GenerateResponse response;
  if (absl::Status status = Generate(request, response, options); !status.ok()) return status;
  return std::move(*response.mutable_dungeon());
}

absl::Status Client::Generate(const v1::GenerateRequest& request, v1::GenerateResponse& response,
                              const CallOptions& options) const {
  return transport_->Unary("Generate", request, response, options);
}

absl::StatusOr<v1::ListRecipesResponse> Client::ListRecipes(const v1::ListRecipesRequest& request,
                                                            const CallOptions& options) const {
  return Unary<v1::ListRecipesResponse>(*transport_, "ListRecipes", request, options);
}

absl::StatusOr<v1::GetRecipeResponse> Client::GetRecipe(const v1::GetRecipeRequest& request,
                                                        const CallOptions& options) const {
  return Unary<v1::GetRecipeResponse>(*transport_, "GetRecipe", request, options);
}

absl::StatusOr<v1::CheckRecipeResponse> Client::CheckRecipe(const v1::CheckRecipeRequest& request,
                                                            const CallOptions& options) const {
  return Unary<v1::CheckRecipeResponse>(*transport_, "CheckRecipe", request, options);
}

absl::StatusOr<v1::VerifyResponse> Client::Verify(const v1::VerifyRequest& request,
                                                  const CallOptions& options) const {
  return Unary<v1::VerifyResponse>(*transport_, "Verify", request, options);
}

absl::StatusOr<v1::EnterRoomResponse> Client::EnterRoom(const v1::EnterRoomRequest& request,
                                                        const CallOptions& options) const {
  return Unary<v1::EnterRoomResponse>(*transport_, "EnterRoom", request, options);
}

absl::StatusOr<v1::GetPlayerViewResponse> Client::GetPlayerView(
    const v1::GetPlayerViewRequest& request, const CallOptions& options) const {
  return Unary<v1::GetPlayerViewResponse>(*transport_, "GetPlayerView", request, options);
}

absl::Status Client::GenerateStream(const v1::GenerateStreamRequest& request,
                                    Reader<v1::GenerateStreamResponse> read,
                                    const CallOptions& options) const {
  return Stream(*transport_, "GenerateStream", request, read, options);
}

absl::Status Client::GenerateRun(const v1::GenerateRunRequest& request,
                                 Reader<v1::GenerateRunResponse> read,
                                 const CallOptions& options) const {
  return Stream(*transport_, "GenerateRun", request, read, options);
}

absl::Status Client::Export(const v1::ExportRequest& request, Reader<v1::ExportResponse> read,
                            const CallOptions& options) const {
  return Stream(*transport_, "Export", request, read, options);
}

absl::Status Client::Analyze(const v1::AnalyzeRequest& request, Reader<v1::AnalyzeResponse> read,
                             const CallOptions& options) const {
  return Stream(*transport_, "Analyze", request, read, options);
}

absl::Status Client::FindSeeds(const v1::FindSeedsRequest& request,
                               Reader<v1::FindSeedsResponse> read,
                               const CallOptions& options) const {
  return Stream(*transport_, "FindSeeds", request, read, options);
}

absl::Status Client::CheckHealth(const CallOptions& options) const {
  return transport_->CheckHealth(options);
}

}  // namespace undercroft
