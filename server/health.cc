#include "server/health.h"

#include <grpcpp/support/proto_buffer_reader.h>

#include "server/protocols/health.pb.h"

namespace undercroft {
namespace {

using Response = grpc::health::v1::HealthCheckResponse;

constexpr size_t kMaxWatchers = 4096;
constexpr size_t kMaxHealthRequestBytes = 1024;

bool IsReadiness(const std::string& name) {
  return name.empty() || name == "readiness" || name == "undercroft.v1.DungeonService";
}

Response::ServingStatus StatusOf(const std::string& name, bool ready) {
  if (IsReadiness(name)) return ready ? Response::SERVING : Response::NOT_SERVING;
  return name == "liveness" ? Response::SERVING : Response::SERVICE_UNKNOWN;
}

void Tell(Exchange& exchange, Response::ServingStatus status) {
  Response response;
  response.set_status(status);
  response.ByteSizeLong();
  exchange.Deliver(response);
}

}  // namespace

std::vector<Exchange::Route> Health::AllRoutes() {
  return {{&routes_, 0, false, &check_}, {&routes_, 1, true, &watch_}};
}

void Health::Method::Serve(Exchange& exchange, grpc::ByteBuffer& request) {
  grpc::health::v1::HealthCheckRequest parsed;
  grpc::ProtoBufferReader reader(&request);
  if (request.Length() > kMaxHealthRequestBytes || !parsed.ParseFromZeroCopyStream(&reader)) {
    return exchange.Finish(absl::InvalidArgumentError("the request is not a HealthCheckRequest"));
  }
  if (watches_) return health_.Watch(exchange, parsed.service());
  const Response::ServingStatus status = StatusOf(parsed.service(), health_.ready());
  if (status == Response::SERVICE_UNKNOWN) {
    return exchange.Finish(absl::NotFoundError(R"(ask about "", "readiness" or "liveness")"));
  }
  Tell(exchange, status);
  exchange.Finish(absl::OkStatus());
}

void Health::Watch(Exchange& exchange, const std::string& name) {
  const std::lock_guard lock(mutex_);
  if (watches_ended_ || watchers_.size() >= kMaxWatchers) {
    return exchange.Finish(absl::UnavailableError("the server takes no more health watchers"));
  }
  Tell(exchange, StatusOf(name, ready_));
  watchers_.push_back({exchange.shared_from_this(), IsReadiness(name)});
}

void Health::StopBeingReady() {
  const std::lock_guard lock(mutex_);
  if (!ready_.exchange(false)) return;
  for (const Watcher& watcher : watchers_) {
    if (watcher.of_readiness) Tell(*watcher.exchange, Response::NOT_SERVING);
  }
}

void Health::EndWatches() {
  const std::lock_guard lock(mutex_);
  watches_ended_ = true;
  for (const Watcher& watcher : watchers_) {
    watcher.exchange->Finish(absl::UnavailableError("the server is shutting down"));
  }
  watchers_.clear();
}

void Health::ForgetGoneWatchers() {
  const std::lock_guard lock(mutex_);
  std::erase_if(watchers_, [](const Watcher& watcher) {
    if (watcher.exchange->Interrupted().ok()) return false;
    watcher.exchange->Finish(absl::UnavailableError("the watch has lasted as long as a call may"));
    return true;
  });
}

}  // namespace undercroft
