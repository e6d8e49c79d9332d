#include "server/dungeon_endpoint.h"

#include <google/protobuf/arena.h>
#include <grpcpp/support/proto_buffer_reader.h>

#include "absl/strings/str_cat.h"

namespace undercroft {

absl::Status DungeonEndpoint::Accept(Exchange& exchange) {
  grpc::ServerContext& context = exchange.context();
  context.AddTrailingMetadata("x-request-id", RequestIdText(exchange.id()));
  if (shared_.refusing) return absl::UnavailableError("the server is shutting down");
  if (shared_.security.tokens.empty()) return absl::OkStatus();
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return shared_.security.Authenticate("");
  return shared_.security.Authenticate({header->second.data(), header->second.size()});
}

void DungeonEndpoint::Serve(Exchange& exchange, grpc::ByteBuffer& request) {
  google::protobuf::ArenaOptions blocks;
  blocks.start_block_size = 64 * 1024;  // Most of an ordinary dungeon.
  blocks.max_block_size = 256 * 1024;
  google::protobuf::Arena arena(blocks);
  // The worker is given back before the reply leaves, and the arena is freed after.
  exchange.Finish(Run(exchange, request, arena));
}

absl::Status DungeonEndpoint::Run(Exchange& exchange, grpc::ByteBuffer& bytes,
                                  google::protobuf::Arena& arena) {
  Call call(shared_.service, exchange);
  UC_RETURN_IF_ERROR(Admit(method_, bytes.Length(), call));
  const Pollers::Busy busy(shared_.pollers);
  UC_RETURN_IF_ERROR(call.AwaitWorker());

  google::protobuf::Message& request = *method_.request->New(&arena);
  grpc::ProtoBufferReader reader(&bytes);
  if (!reader.status().ok() || !request.ParseFromZeroCopyStream(&reader)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the request is not a well-formed ", method_.name, "Request, or its text is not UTF-8"));
  }
  return Handle(method_, request, method_.response ? method_.response->New(&arena) : nullptr, call);
}

void DungeonEndpoint::Finished(const Exchange& exchange, const absl::Status& status) {
  const CallRecord record{.id = exchange.id(),
                          .method = method_.name,
                          .peer = exchange.context().peer(),
                          .code = status.code(),
                          .time = std::chrono::steady_clock::now() - exchange.started(),
                          .request_bytes = exchange.request_bytes(),
                          .reply_bytes = exchange.reply_bytes()};
  shared_.metrics.Called(record);
  shared_.log.Call(record);
}

}  // namespace undercroft
