#include "server/server.h"

#include <grpcpp/grpcpp.h>

#include <algorithm>
#include <condition_variable>
#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "server/dungeon_call.h"
#include "server/health.h"
#include "server/reflection.h"
#include "server/status_page.h"

namespace undercroft {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;
using Clock = std::chrono::steady_clock;

// More than the default queues hold, so that a flood is refused and not left to wait unseen.
constexpr int kStreamsPerConnection = 256;
// Requests on their way in, and connections' buffers: a quarter of what a replica is given.
constexpr size_t kTransportBytes = 256 << 20;
constexpr milliseconds kSweepInterval{250};  // The limits that it enforces are whole seconds.
// Enough for a peer on the same network to hear that the server is going.
constexpr milliseconds kIdleShutdownTime{200};

PoolOptions WithSlowWorkers(PoolOptions options) {
  if (options.slow_workers == 0) options.slow_workers = std::max(1, options.workers - 1);
  return options;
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
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(kTransportBytes));
  // A little over the server's own limit, whose refusal is clearer.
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
           // A peer that has vanished is let go within a minute and a half.
           {GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, 10'000},
           {GRPC_ARG_KEEPALIVE_TIME_MS, 60'000},
           {GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 20'000},
           // Clients may ping twice as often as the client library does.
           {GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1},
           {GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0},
           {GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 5'000},
       }) {
    builder.AddChannelArgument(name, value);
  }
}

class Server {
 public:
  Server(const ServerConfig& config, Security security, Catalogue catalogue)
      : config_(config),
        security_(std::move(security)),
        log_(config.log_level),
        metrics_(catalogue.Names()),
        service_(std::move(catalogue),
                 {.recipe_cache_bytes = static_cast<size_t>(config.recipe_cache_mib) << 20,
                  .dungeon_cache_bytes = static_cast<size_t>(config.dungeon_cache_mib) << 20,
                  .monitor = &metrics_}),
        stalls_(static_cast<size_t>(config.unread_mib) << 20),
        pool_(WithSlowWorkers(config.pool)) {}

  // A port of 0 in `address` becomes the one that it got.
  absl::Status Listen(Address& address, std::optional<Address> metrics_address) {
    for (const std::string& name : service_.recipes.catalogue().Names()) {
      UC_RETURN_IF_ERROR(service_.recipes.Get({.name = name}, absl::OkStatus).status());
    }
    if (metrics_address) {
      const auto ready = [this] { return serving_ && health_.ready(); };
      const auto scrape = [this] { return metrics_.Scrape(service_, pool_, stalls_); };
      UC_ASSIGN_OR_RETURN(page_, ServeStatusPage(*metrics_address, ready, scrape));
    }
    const std::string wanted = address.ToString();
    // gRPC counts a name as bound once any one of its addresses is, even if another server has the
    // rest.
    if (absl::EqualsIgnoreCase(address.host, "localhost")) address.host = "127.0.0.1";
    grpc::ServerBuilder builder;
    SetLimits(config_, builder);
    builder.AddListeningPort(address.ToString(), CredentialsOf(security_), &address.port);
    dispatcher_.emplace(builder, stalls_, seconds(config_.max_call_seconds),
                        [this](const std::shared_ptr<Rpc>& rpc) { Route(rpc); });
    grpc_ = builder.BuildAndStart();
    if (!grpc_) {
      return absl::UnavailableError(absl::StrCat(
          "cannot listen on ", wanted, ": the port is in use, or the address is not ours"));
    }
    // Each event wakes the idle threads, so more of them than keep the workers fed only cost time.
    dispatcher_->Start((config_.pool.workers + 1) / 2);
    sweeper_ = std::jthread([this](const std::stop_token& stop) { Sweep(stop); });
    serving_ = true;
    LogStart(address, metrics_address);
    return absl::OkStatus();
  }

  void Drain() {
    log_.Info("draining");
    health_.StopBeingReady();
    std::this_thread::sleep_for(seconds(config_.drain_delay_seconds));
    const bool idle = pool_.admitted() == decltype(pool_.admitted()){} && stalls_.bytes() == 0;
    health_.EndWatches();
    // This sends GOAWAY at once, so that clients take their next calls elsewhere. It waits for open
    // calls, but also for idle clients to notice, which some do only every few seconds.
    grpc_->Shutdown(std::chrono::system_clock::now() +
                    (idle ? kIdleShutdownTime : seconds(config_.drain_seconds)));
    dispatcher_->Stop();
    log_.Info("stopped");
  }

 private:
  void Route(const std::shared_ptr<Rpc>& rpc) {
    absl::string_view path = rpc->context().method();
    if (absl::ConsumePrefix(&path, "/undercroft.v1.DungeonService/")) {
      if (const Method* method = FindMethod(path)) {
        return ServeDungeonCall({service_, pool_, security_, metrics_, log_}, *method, rpc);
      }
    } else if (path == "/grpc.health.v1.Health/Check" || path == "/grpc.health.v1.Health/Watch") {
      return health_.Serve(rpc, absl::EndsWith(path, "Watch"));
    } else if (path == "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo" ||
               path == "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo") {
      return ServeReflection(rpc);
    }
    rpc->Finish(absl::UnimplementedError("this server has no such method"));
  }

  void Sweep(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    while (!stopped.wait_for(lock, stop, kSweepInterval, [&] { return stop.stop_requested(); })) {
      stalls_.Trim(Clock::now() - seconds(config_.stall_seconds));
      health_.ForgetGoneWatchers();
    }
  }

  void LogStart(const Address& address, const std::optional<Address>& metrics_address) {
    const bool tls = !security_.certificate_pem.empty();
    const bool tokens = !security_.tokens.empty();
    const bool certificates = !security_.client_ca_pem.empty();
    log_.Info("started", {{"address", address.ToString()},
                          {"metrics_address", metrics_address ? metrics_address->ToString() : ""},
                          {"generator_version", absl::StrCat(kGeneratorVersion)},
                          {"workers", absl::StrCat(config_.pool.workers)},
                          {"tls", tls ? "on" : "off"},
                          {"tokens", tokens ? "required" : "off"},
                          {"client_certificates", certificates ? "required" : "off"}});
    if (!address.IsLoopback() && !(tls && (tokens || certificates))) log_.Warning("insecure");
  }

  // Each member uses only those above it, so they stop from the last to the first.
  const ServerConfig config_;
  const Security security_;
  Log log_;
  Metrics metrics_;
  Service service_;
  Stalls stalls_;
  Pool pool_;
  Health health_;
  std::atomic<bool> serving_ = false;
  std::optional<Dispatcher> dispatcher_;
  std::unique_ptr<grpc::Server> grpc_;
  std::jthread sweeper_;
  std::unique_ptr<HttpServer> page_;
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

absl::Status RunServer(const ServerConfig& config, absl::FunctionRef<void(const Address&)> wait) {
  UC_ASSIGN_OR_RETURN(Address address, ParseAddress(config.listen));
  UC_ASSIGN_OR_RETURN(const std::optional<Address> metrics_address, MetricsAddress(config));
  UC_ASSIGN_OR_RETURN(Security security, LoadSecurity(config, address));
  UC_ASSIGN_OR_RETURN(Catalogue catalogue, config.recipes.empty()
                                               ? Catalogue::BuiltIn()
                                               : Catalogue::WithDirectory(config.recipes));
  Server server(config, std::move(security), std::move(catalogue));
  UC_RETURN_IF_ERROR(server.Listen(address, metrics_address));
  wait(address);
  server.Drain();
  return absl::OkStatus();
}

}  // namespace undercroft
