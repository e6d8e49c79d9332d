#include "server/health.h"

#include "server/protocols/health.pb.h"

namespace undercroft {
namespace {

using Response = grpc::health::v1::HealthCheckResponse;

constexpr size_t kMaxWatchers = 4096;  // Each holds memory, and needs no credentials.

bool IsReadiness(const std::string& name) {
  return name.empty() || name == "readiness" || name == "undercroft.v1.DungeonService";
}

Response::ServingStatus StatusOf(const std::string& name, bool ready) {
  if (IsReadiness(name)) return ready ? Response::SERVING : Response::NOT_SERVING;
  return name == "liveness" ? Response::SERVING : Response::SERVICE_UNKNOWN;
}

void Tell(Rpc& rpc, Response::ServingStatus status, bool last = false) {
  Response response;
  response.set_status(status);
  rpc.Write(response, last);
}

}  // namespace

void Health::Serve(const std::shared_ptr<Rpc>& rpc, bool watch) {
  rpc->Read([this, rpc, watch](grpc::ByteBuffer* bytes) {
    grpc::health::v1::HealthCheckRequest request;
    if (bytes == nullptr || bytes->Length() > kMaxOpenRequestBytes || !Parse(*bytes, request)) {
      return rpc->Finish(absl::InvalidArgumentError("the request is not a HealthCheckRequest"));
    }
    if (watch) return Watch(rpc, request.service());
    const Response::ServingStatus status = StatusOf(request.service(), ready_);
    if (status == Response::SERVICE_UNKNOWN) {
      return rpc->Finish(absl::NotFoundError(R"(ask about "", "readiness" or "liveness")"));
    }
    Tell(*rpc, status, /*last=*/true);
    rpc->Finish(absl::OkStatus());
  });
}

void Health::Watch(const std::shared_ptr<Rpc>& rpc, const std::string& name) {
  const std::lock_guard lock(mutex_);
  if (watches_ended_ || watchers_.size() >= kMaxWatchers) {
    return rpc->Finish(absl::UnavailableError("the server takes no more health watchers"));
  }
  Tell(*rpc, StatusOf(name, ready_));
  watchers_.push_back({rpc, IsReadiness(name)});
}

void Health::StopBeingReady() {
  const std::lock_guard lock(mutex_);
  if (!ready_.exchange(false)) return;
  for (const Watcher& watcher : watchers_) {
    if (watcher.of_readiness) Tell(*watcher.rpc, Response::NOT_SERVING);
  }
}

void Health::EndWatches() {
  const std::lock_guard lock(mutex_);
  watches_ended_ = true;
  for (const Watcher& watcher : watchers_) {
    watcher.rpc->Finish(absl::UnavailableError("the server is shutting down"));
  }
  watchers_.clear();
}

void Health::ForgetGoneWatchers() {
  const std::lock_guard lock(mutex_);
  std::erase_if(watchers_, [](const Watcher& watcher) {
    if (watcher.rpc->Interrupted().ok()) return false;
    watcher.rpc->Finish(absl::UnavailableError("the watch has lasted as long as a call may"));
    return true;
  });
}

}  // namespace undercroft
