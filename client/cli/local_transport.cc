#include "client/cli/local_transport.h"

#include <algorithm>
#include <atomic>

#include "server/service/methods.h"

namespace undercroft {
namespace {

using google::protobuf::Message;
using Clock = std::chrono::steady_clock;
using Timeout = std::optional<std::chrono::milliseconds>;

// The process has no strangers to turn away.
constexpr int kPlenty = 4096;

class LocalCaller : public Caller {
 public:
  LocalCaller(absl::FunctionRef<bool(const Message&)> read, Timeout timeout)
      : read_(read), deadline_(timeout ? Clock::now() + *timeout : Clock::time_point::max()) {}

  void Deliver(const Message& reply) override {
    if (!satisfied_ && !read_(reply)) satisfied_ = true;
  }

  absl::Status Interrupted() const override {
    if (satisfied_) return absl::CancelledError("the caller has all that it wants");
    if (deadline_ != Clock::time_point::max() && Clock::now() >= deadline_) {
      return absl::DeadlineExceededError("Deadline Exceeded");
    }
    return absl::OkStatus();
  }

  bool satisfied() const { return satisfied_; }

 private:
  const absl::FunctionRef<bool(const Message&)> read_;
  const Clock::time_point deadline_;
  std::atomic<bool> satisfied_ = false;
};

class LocalTransport : public Transport {
 public:
  LocalTransport(Catalogue catalogue, int jobs, Timeout timeout)
      : service_(std::move(catalogue), {.pool = {.workers = kPlenty,
                                                 .slow_workers = jobs,
                                                 .slow_queue = kPlenty,
                                                 .bulk_calls = kPlenty}}),
        timeout_(timeout) {}

  absl::Status Unary(absl::string_view method, const Message& request, Message& response,
                     const CallOptions& options) override {
    return Run(method, request, &response, [](const Message&) { return true; }, options);
  }

  absl::Status Stream(absl::string_view method, const Message& request,
                      const Message& /*prototype*/, absl::FunctionRef<bool(const Message&)> read,
                      const CallOptions& options) override {
    return Run(method, request, nullptr, read, options);
  }

  absl::Status CheckHealth(const CallOptions& /*options*/) override {
    return service_.recipes.Get({}, absl::OkStatus).status();
  }

 private:
  absl::Status Run(absl::string_view name, const Message& request, Message* response,
                   absl::FunctionRef<bool(const Message&)> read, const CallOptions& options) {
    const Method& method = *std::find_if(Methods().begin(), Methods().end(),
                                         [&](const Method& each) { return each.name == name; });
    LocalCaller caller(read, options.timeout ? options.timeout : timeout_);
    Call call(service_, caller);
    UC_RETURN_IF_ERROR(Admit(method, request.ByteSizeLong(), call));
    UC_RETURN_IF_ERROR(call.AwaitWorker());
    const absl::Status status = Handle(method, request, response, call);
    return caller.satisfied() ? absl::OkStatus() : status;
  }

  Service service_;
  const Timeout timeout_;
};

}  // namespace

std::shared_ptr<Transport> MakeLocalTransport(Catalogue catalogue, int jobs, Timeout timeout) {
  return std::make_shared<LocalTransport>(std::move(catalogue), jobs, timeout);
}

}  // namespace undercroft
