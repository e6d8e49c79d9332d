#include "client/library/network.h"

#include <google/protobuf/wrappers.pb.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include <algorithm>
#include <atomic>
#include <random>
#include <thread>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/net/address.h"

namespace undercroft {
namespace {

using google::protobuf::Message;
using std::chrono::milliseconds;
using Clock = std::chrono::steady_clock;
using Stub = grpc::TemplatedGenericStub<Message, Message>;

constexpr milliseconds kFirstBackoff{10};
constexpr milliseconds kLongestBackoff{500};

struct Server {
  std::string address;
  std::shared_ptr<grpc::Channel> channel;
};

absl::StatusOr<Server> OpenChannel(const std::string& text, const ClientOptions& options) {
  const absl::StatusOr<Address> address = ParseAddress(text);
  if (!address.ok()) return address.status();
  const bool wants_tls = options.tls || !options.ca_pem.empty() || !options.certificate_pem.empty();
  if (wants_tls && options.insecure) {
    return absl::InvalidArgumentError("a connection cannot both use TLS and be insecure");
  }
  grpc::ChannelArguments arguments;
  arguments.SetLoadBalancingPolicyName("round_robin");
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_SERVICE_CONFIG_DISABLE_RESOLUTION, 1);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_CHANNELZ, 0);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 10'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 10'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1'000);
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, 3'000);  // The time allowed for connecting.
  arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, 1'000);
  if (address->IsLoopback()) arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  if (!options.server_name.empty()) arguments.SetSslTargetNameOverride(options.server_name);
  const auto credentials =
      wants_tls || (!options.insecure && !address->IsLoopback())
          ? grpc::SslCredentials({options.ca_pem, options.key_pem, options.certificate_pem})
          : grpc::InsecureChannelCredentials();
  return Server{address->ToString(),
                grpc::CreateCustomChannel("dns:///" + address->ToString(), credentials, arguments)};
}

// Waits for the one operation that is under way.
bool Await(grpc::CompletionQueue& queue) {
  void* tag = nullptr;
  bool ok = false;
  return queue.Next(&tag, &ok) && ok;
}

// A random time from half of `backoff` to all of it, so that clients do not retry in step.
Clock::duration Jittered(Clock::duration backoff) {
  thread_local std::minstd_rand random(std::random_device{}());
  return Clock::duration(
      std::uniform_int_distribution<Clock::rep>(backoff.count() / 2, backoff.count())(random));
}

class NetworkTransport : public Transport {
 public:
  NetworkTransport(ClientOptions options, std::vector<Server> servers)
      : options_(std::move(options)), servers_(std::move(servers)) {}

  absl::Status Unary(absl::string_view method, const Message& request, Message& response,
                     const CallOptions& options) override {
    return Retry(TimeoutOf(method, options), [&](Attempt& attempt) {
      return CallOnce(attempt, PathOf(method), request, response);
    });
  }

  absl::Status Stream(absl::string_view method, const Message& request, const Message& prototype,
                      absl::FunctionRef<bool(const Message&)> read,
                      const CallOptions& options) override {
    const std::unique_ptr<Message> reply(prototype.New());
    int64_t delivered = 0;
    return Retry(TimeoutOf(method, options), [&](Attempt& attempt) {
      const auto call = attempt.stub.PrepareCall(&attempt.context, PathOf(method), &attempt.queue);
      call->StartCall(this);
      bool open = Await(attempt.queue);
      if (open) {
        call->WriteLast(request, {}, this);
        Await(attempt.queue);
      }
      bool wanted = true;
      for (int64_t position = 0; open && wanted; ++position) {
        call->Read(reply.get(), this);
        open = Await(attempt.queue);
        if (!open || position < delivered) continue;
        ++delivered;
        attempt.progressed = true;
        wanted = read(*reply);
      }
      if (!wanted) attempt.context.TryCancel();
      grpc::Status status;
      call->Finish(&status, this);
      Await(attempt.queue);
      return wanted ? status : grpc::Status::OK;
    });
  }

  absl::Status CheckHealth(const CallOptions& options) override {
    // These wrappers are the same on the wire as the messages of grpc.health.v1, so a game may link
    // its own copy of those.
    const google::protobuf::StringValue whole_server;
    constexpr int kServing = 1;
    return Retry(TimeoutOf("", options), [&](Attempt& attempt) {
      google::protobuf::Int32Value response;
      grpc::Status status =
          CallOnce(attempt, "/grpc.health.v1.Health/Check", whole_server, response);
      if (!status.ok() || response.value() == kServing) return status;
      return grpc::Status(grpc::UNAVAILABLE, "the server is not ready");
    });
  }

 private:
  struct Attempt {
    Stub stub;
    grpc::CompletionQueue queue;
    grpc::ClientContext context;
    bool progressed = false;  // A stream got further than before.
  };

  static std::string PathOf(absl::string_view method) {
    return absl::StrCat("/undercroft.v1.DungeonService/", method);
  }

  milliseconds TimeoutOf(absl::string_view method, const CallOptions& options) const {
    const bool bulk = method == "CheckRecipe" || method == "Export" || method == "Analyze" ||
                      method == "FindSeeds" || method == "GenerateRun";
    return options.timeout.value_or(bulk ? options_.bulk_timeout : options_.timeout);
  }

  grpc::Status CallOnce(Attempt& attempt, const std::string& path, const Message& request,
                        Message& response) {
    const auto call =
        attempt.stub.PrepareUnaryCall(&attempt.context, path, request, &attempt.queue);
    grpc::Status status;
    call->StartCall();
    call->Finish(&response, &status, this);
    Await(attempt.queue);
    return status;
  }

  // Tries the servers in turn, with a pause after each round, until one answers.
  absl::Status Retry(milliseconds timeout, absl::FunctionRef<grpc::Status(Attempt&)> call) {
    const Clock::time_point deadline = Clock::now() + timeout;
    Clock::time_point give_up;
    Clock::duration backoff = kFirstBackoff;
    const size_t first = next_server_++;
    for (size_t tries = 1;; ++tries) {
      const Server& server = servers_[(first + tries) % servers_.size()];
      Attempt attempt{.stub = Stub(server.channel)};
      attempt.context.set_deadline(std::chrono::system_clock::now() + (deadline - Clock::now()));
      if (!options_.token.empty()) {
        attempt.context.AddMetadata("authorization", "Bearer " + options_.token);
      }
      const grpc::Status status = call(attempt);
      // Only a server that is stopping, or has dropped a slow reader, cancels a call.
      const grpc::StatusCode code = status.error_code();
      if (code != grpc::UNAVAILABLE && code != grpc::CANCELLED) {
        return {static_cast<absl::StatusCode>(code), status.error_message()};
      }
      if (tries == 1 || attempt.progressed) {
        give_up = std::min(deadline, Clock::now() + options_.retry_for);
      }
      if (tries % servers_.size() != 0) continue;
      const Clock::time_point next_round = Clock::now() + Jittered(backoff);
      if (next_round >= give_up) {
        return absl::UnavailableError(
            absl::StrCat(server.address, " is unavailable: ", status.error_message()));
      }
      std::this_thread::sleep_until(next_round);
      backoff = std::min<Clock::duration>(2 * backoff, kLongestBackoff);
    }
  }

  const ClientOptions options_;
  const std::vector<Server> servers_;
  std::atomic<size_t> next_server_ = std::random_device{}();
};

}  // namespace

absl::StatusOr<std::shared_ptr<Transport>> MakeNetworkTransport(const ClientOptions& options) {
  if (options.servers.empty()) return absl::InvalidArgumentError("no server was named");
  if (options.certificate_pem.empty() != options.key_pem.empty()) {
    return absl::InvalidArgumentError("a client certificate and its key must be given together");
  }
  if (!std::all_of(options.token.begin(), options.token.end(), absl::ascii_isgraph)) {
    return absl::InvalidArgumentError("a token must be one line of printable ASCII with no spaces");
  }
  std::vector<Server> servers;
  for (const std::string& address : options.servers) {
    absl::StatusOr<Server> server = OpenChannel(address, options);
    if (!server.ok()) return server.status();
    servers.push_back(*std::move(server));
  }
  return std::make_shared<NetworkTransport>(options, std::move(servers));
}

}  // namespace undercroft
