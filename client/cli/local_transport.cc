#include "client/cli/local_transport.h"

#include <atomic>

#include "common/program/in_order.h"
#include "server/service/methods.h"

namespace undercroft {
namespace {

using google::protobuf::Message;
using Clock = std::chrono::steady_clock;
using Timeout = std::optional<std::chrono::milliseconds>;

// Its checkpoints are thread-safe.
class LocalCaller : public Caller {
 public:
  LocalCaller(absl::FunctionRef<bool(const Message&)> read, int jobs, Timeout timeout)
      : read_(read),
        jobs_(jobs),
        deadline_(timeout ? Clock::now() + *timeout : Clock::time_point::max()) {}

  absl::Status Deliver(const Message& reply) override {
    if (!satisfied_ && !read_(reply)) satisfied_ = true;
    return Checkpoint();
  }

  void RunPieces(int64_t count, Piece piece) override {
    InOrder(
        count, jobs_, [&](int64_t index) { return piece(index, *this); },
        [&](const std::function<bool()>& take) { return !Cancelled() && take(); });
  }

  absl::Status Checkpoint() override {
    if (satisfied_) return absl::CancelledError("the caller has all that it wants");
    if (deadline_ != Clock::time_point::max() && Clock::now() >= deadline_) {
      return absl::DeadlineExceededError("Deadline Exceeded");
    }
    return absl::OkStatus();
  }

  bool satisfied() const { return satisfied_; }

 private:
  const absl::FunctionRef<bool(const Message&)> read_;
  const int jobs_;
  const Clock::time_point deadline_;
  std::atomic<bool> satisfied_ = false;
};

class LocalTransport : public Transport {
 public:
  LocalTransport(Catalogue catalogue, int jobs, Timeout timeout)
      : service_(std::move(catalogue), {}), jobs_(jobs), timeout_(timeout) {}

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
    LocalCaller caller(read, jobs_, options.timeout ? options.timeout : timeout_);
    const absl::Status status = Invoke(service_, caller, *FindMethod(name), request, response);
    return caller.satisfied() ? absl::OkStatus() : status;
  }

  Service service_;
  const int jobs_;
  const Timeout timeout_;
};

}  // namespace

std::shared_ptr<Transport> MakeLocalTransport(Catalogue catalogue, int jobs, Timeout timeout) {
  return std::make_shared<LocalTransport>(std::move(catalogue), jobs, timeout);
}

}  // namespace undercroft
