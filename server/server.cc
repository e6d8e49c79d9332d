#include "server/server.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/resource_quota.h>

#include <condition_variable>
#include <deque>
#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "server/dungeon_endpoint.h"
#include "server/health.h"
#include "server/status_page.h"

namespace undercroft {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;
using Clock = std::chrono::steady_clock;

constexpr int kStreamsPerConnection = 256;
constexpr size_t kTransportBytes = 256
                                   << 20;  // Requests on their way in, and connections' buffers.
constexpr int kReflectionThreads = 16;
constexpr int kAwaitedCallsPerMethod = 8;

std::vector<std::string> MethodNames() {
  std::vector<std::string> names;
  for (const Method& method : Methods()) names.push_back(method.name);
  return names;
}

std::shared_ptr<grpc::ServerCredentials> CredentialsOf(const Security& security) {
  if (security.certificate_pem.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions tls(
      security.client_ca_pem.empty() ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                                     : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  tls.pem_root_certs = security.client_ca_pem;
  tls.pem_key_cert_pairs.push_back({security.key_pem, security.certificate_pem});
  return grpc::SslServerCredentials(tls);
}

void SetLimits(const ServerConfig& config, grpc::ServerBuilder& builder) {
  builder.SetResourceQuota(
      grpc::ResourceQuota().Resize(kTransportBytes).SetMaxThreads(kReflectionThreads));
  // A little over the service's own limit, whose refusal is clearer.
  builder.SetMaxReceiveMessageSize(kMaxRequestBytes + (1 << 20));
  // A small compressed request can stand for a huge one.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  for (const auto& [name, value] : {
           std::pair<const char*, int>(GRPC_ARG_ALLOW_REUSEPORT, 0),
           {GRPC_ARG_ENABLE_CHANNELZ, 0},
           {GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0},
           {GRPC_ARG_MAX_CONCURRENT_STREAMS, kStreamsPerConnection},
           {GRPC_ARG_MAX_CONNECTION_AGE_MS, config.max_connection_seconds * 1000},
           {GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, 10'000},
           {GRPC_ARG_KEEPALIVE_TIME_MS, 60'000},
           {GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 20'000},
           {GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1},
           {GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0},
           {GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5'000},
       }) {
    builder.AddChannelArgument(name, value);
  }
}

ServiceOptions Monitored(ServiceOptions options, Monitor& monitor) {
  options.monitor = &monitor;
  return options;
}

void WaitUntilZero(const std::atomic<int>& count, Clock::time_point deadline) {
  while (count > 0 && Clock::now() < deadline) std::this_thread::sleep_for(milliseconds(2));
}

class GrpcServer : public Server {
 public:
  GrpcServer(const ServerConfig& config, Security security, Catalogue catalogue)
      : config_(config),
        security_(std::move(security)),
        log_(config.log_level),
        metrics_(MethodNames(), catalogue.Names()),
        service_(std::move(catalogue), Monitored(config.ToServiceOptions(), metrics_)),
        board_{.stalls = Stalls(static_cast<size_t>(config.unread_mib) << 20),
               .max_call_time = seconds(config.max_call_seconds)},
        page_([this] { return serving_ && health_.ready(); },
              [this] { return metrics_.Scrape(service_, board_.stalls); }) {}

  ~GrpcServer() override {
    if (grpc_) Drain();
    if (!queue_) return;
    queue_->Shutdown();
    if (!pollers_) Exchange::Poll(board_);
  }

  absl::Status Listen(Address address, const std::optional<Address>& metrics_address) {
    for (const std::string& name : service_.recipes.catalogue().Names()) {
      UC_RETURN_IF_ERROR(service_.recipes.Get({.name = name}, absl::OkStatus).status());
    }
    if (metrics_address) {
      UC_ASSIGN_OR_RETURN(const Address bound, page_.Listen(*metrics_address));
      metrics_address_ = bound.ToString();
    }
    const std::string wanted = address.ToString();
    // gRPC counts a name as bound once any one of its addresses is, even if another server has the
    // rest.
    if (absl::EqualsIgnoreCase(address.host, "localhost")) address.host = "127.0.0.1";
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    grpc::ServerBuilder builder;
    SetLimits(config_, builder);
    builder.AddListeningPort(address.ToString(), CredentialsOf(security_), &address.port);
    builder.RegisterService(&routes_).RegisterService(&health_.routes());
    queue_ = builder.AddCompletionQueue();
    board_.queue = queue_.get();
    grpc_ = builder.BuildAndStart();
    if (!grpc_) {
      return absl::UnavailableError(absl::StrCat(
          "cannot listen on ", wanted, ": the port is in use, or the address is not ours"));
    }
    address_ = address.ToString();
    TakeCalls();
    LogStart(address);
    return absl::OkStatus();
  }

  std::string address() const override { return address_; }
  std::string metrics_address() const override { return metrics_address_; }

 private:
  void TakeCalls() {
    // Each event wakes the idle pollers, so more of them than keep the workers fed only cost time.
    pollers_.emplace((config_.workers + 1) / 2, [this] { return Exchange::Poll(board_); });
    const DungeonEndpoint::Shared shared{service_, security_, refusing_, *pollers_, metrics_, log_};
    std::vector<Exchange::Route> routes = health_.AllRoutes();
    for (int i = 0; i < std::ssize(Methods()); ++i) {
      const Method& method = Methods()[i];
      routes.push_back(
          {&routes_, i, method.response == nullptr, &endpoints_.emplace_back(method, shared)});
    }
    for (const Exchange::Route& route : routes) {
      for (int i = 0; i < kAwaitedCallsPerMethod; ++i) Exchange::Await(board_, route);
    }
    sweeper_ = std::jthread([this](const std::stop_token& stop) { Sweep(stop); });
    serving_ = true;
  }

  void Sweep(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    while (
        !stopped.wait_for(lock, stop, milliseconds(250), [&] { return stop.stop_requested(); })) {
      board_.stalls.Trim(Clock::now() - seconds(config_.stall_seconds));
      health_.ForgetGoneWatchers();
    }
  }

  void LogStart(const Address& address) {
    const bool tls = !security_.certificate_pem.empty();
    const bool tokens = !security_.tokens.empty();
    const bool certificates = !security_.client_ca_pem.empty();
    log_.Info("started", {{"address", address_},
                          {"metrics_address", metrics_address_},
                          {"generator_version", absl::StrCat(kGeneratorVersion)},
                          {"workers", absl::StrCat(config_.workers)},
                          {"tls", tls ? "on" : "off"},
                          {"tokens", tokens ? "required" : "off"},
                          {"client_certificates", certificates ? "required" : "off"}});
    if (!address.IsLoopback() && !(tls && (tokens || certificates))) log_.Warning("insecure");
  }

  void Drain() {
    log_.Info("draining");
    health_.StopBeingReady();
    std::this_thread::sleep_for(seconds(config_.drain_delay_seconds));
    refusing_ = true;
    health_.EndWatches();
    // gRPC's own drain would also wait for idle clients to notice it.
    WaitUntilZero(board_.open_calls, Clock::now() + seconds(config_.drain_seconds));
    grpc_->Shutdown(std::chrono::system_clock::now() + milliseconds(200));
    WaitUntilZero(board_.exchanges, Clock::time_point::max());
    log_.Info("stopped");
  }

  // Each member uses only those above it, so they stop from the last to the first.
  const ServerConfig config_;
  const Security security_;
  Log log_;
  Metrics metrics_;
  Service service_;
  Switchboard board_;
  Routes routes_{"undercroft.v1.DungeonService", MethodNames()};
  Health health_;
  std::atomic<bool> serving_ = false;
  std::atomic<bool> refusing_ = false;
  std::string address_;
  std::string metrics_address_;
  std::deque<DungeonEndpoint> endpoints_;
  std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  std::unique_ptr<grpc::Server> grpc_;
  std::optional<Pollers> pollers_;
  std::jthread sweeper_;
  StatusPage page_;
};

absl::StatusOr<std::optional<Address>> MetricsAddress(const ServerConfig& config) {
  if (config.metrics_listen.empty()) return std::nullopt;
  UC_ASSIGN_OR_RETURN(Address address, ParseAddress(config.metrics_listen));
  if (!address.IsLoopback() && !config.metrics_insecure) {
    return absl::InvalidArgumentError(
        absl::StrCat("metrics are plain HTTP with no credentials, and ", address.ToString(),
                     " is not loopback; say --metrics-insecure to serve them there"));
  }
  return address;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerConfig& config) {
  UC_ASSIGN_OR_RETURN(const Address address, ParseAddress(config.listen));
  UC_ASSIGN_OR_RETURN(const std::optional<Address> metrics_address, MetricsAddress(config));
  UC_ASSIGN_OR_RETURN(Security security, LoadSecurity(config, address));
  UC_ASSIGN_OR_RETURN(Catalogue catalogue, config.recipes.empty()
                                               ? Catalogue::BuiltIn()
                                               : Catalogue::WithDirectory(config.recipes));
  auto server = std::make_unique<GrpcServer>(config, std::move(security), std::move(catalogue));
  UC_RETURN_IF_ERROR(server->Listen(address, metrics_address));
  return server;
}

}  // namespace undercroft
