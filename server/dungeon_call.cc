#include "server/dungeon_call.h"

#include <google/protobuf/arena.h>

#include <random>

#include "absl/strings/str_cat.h"

namespace undercroft {
namespace {

using google::protobuf::Message;

// More than the largest recipe: only a big saved dungeon, or abuse, is this large.
constexpr size_t kHeavyRequestBytes = 320 << 10;
// The first block holds most of an ordinary dungeon, and a few of the largest hold a big one.
constexpr size_t kFirstArenaBlockBytes = 64 << 10;
constexpr size_t kLargestArenaBlockBytes = 256 << 10;

// Ids count up from a random start, so replicas' ids do not meet.
uint64_t NextRequestId() {
  static std::atomic<uint64_t> next = uint64_t{std::random_device()()} << 32;
  return next++;
}

class DungeonCall : public Job, public std::enable_shared_from_this<DungeonCall> {
 public:
  DungeonCall(const Backend& backend, const Method& method, std::shared_ptr<Rpc> rpc)
      : backend_(backend), method_(method), rpc_(std::move(rpc)) {}

  void Start() {
    grpc::ServerContext& context = rpc_->context();
    record_.peer = context.peer();
    context.AddTrailingMetadata("x-request-id", RequestIdText(record_.id));
    const auto header = context.client_metadata().find("authorization");
    const grpc::string_ref value = header == context.client_metadata().end() ? "" : header->second;
    const absl::Status known = backend_.security.Authenticate({value.data(), value.size()});
    if (!known.ok()) return Finish(known);
    rpc_->Read([self = shared_from_this()](grpc::ByteBuffer* request) { self->Submit(request); });
  }

  absl::Status Run(Caller& caller) override {
    google::protobuf::ArenaOptions blocks;
    blocks.start_block_size = kFirstArenaBlockBytes;
    blocks.max_block_size = kLargestArenaBlockBytes;
    google::protobuf::Arena& arena = arena_.emplace(blocks);
    Message& request = *method_.request->New(&arena);
    if (!Parse(request_, request)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "the request is not a well-formed ", method_.name, "Request, or its text is not UTF-8"));
    }
    request_.Clear();
    Message* response = method_.response ? method_.response->New(&arena) : nullptr;
    return Invoke(backend_.service, caller, method_, request, response);
  }

  absl::Status Deliver(const Message& reply) override {
    const size_t bytes = rpc_->Write(reply, /*last=*/method_.response != nullptr);
    if (bytes > kMaxReplyBytes) {
      return absl::InvalidArgumentError(absl::StrCat(
          "the reply would take ", bytes, " bytes, and the limit is 4 MiB (", kMaxReplyBytes,
          " bytes); ask for a smaller map or fewer entities, or shorten names and properties"));
    }
    record_.reply_bytes += bytes;
    return Interrupted();
  }

  absl::Status Interrupted() const override { return rpc_->Interrupted(); }

  std::chrono::nanoseconds TimeLeft() const override {
    return rpc_->context().deadline() - std::chrono::system_clock::now();
  }

  std::string Peer() const override { return record_.peer; }

  void Finish(const absl::Status& status) override {
    rpc_->Finish(status);
    record_.code = status.code();
    record_.time = std::chrono::steady_clock::now() - rpc_->started();
    backend_.metrics.Called(record_);
    backend_.log.Call(record_);
  }

 private:
  void Submit(grpc::ByteBuffer* request) {
    if (!request) return Finish(absl::InvalidArgumentError("the call brought no readable request"));
    const size_t bytes = record_.request_bytes = request->Length();
    if (bytes > kMaxRequestBytes) {
      return Finish(absl::InvalidArgumentError(absl::StrCat("the request takes ", bytes,
                                                            " bytes, and the limit is 5 MiB (",
                                                            kMaxRequestBytes, " bytes)")));
    }
    request_.Swap(request);
    const bool heavy = bytes > kHeavyRequestBytes && method_.call_class != CallClass::kBulk;
    backend_.pool.Submit(heavy ? CallClass::kHeavy : method_.call_class, shared_from_this());
  }

  const Backend backend_;
  const Method& method_;
  const std::shared_ptr<Rpc> rpc_;
  CallRecord record_{.id = NextRequestId(), .method = method_.name};
  grpc::ByteBuffer request_;
  std::optional<google::protobuf::Arena> arena_;  // Freed only after the reply has left.
};

}  // namespace

void ServeDungeonCall(const Backend& backend, const Method& method, std::shared_ptr<Rpc> rpc) {
  std::make_shared<DungeonCall>(backend, method, std::move(rpc))->Start();
}

}  // namespace undercroft
