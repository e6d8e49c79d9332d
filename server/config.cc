#include "server/config.h"

namespace undercroft {

void ServerConfig::Declare(Flags& flags) {
  constexpr int kDay = 86'400;
  flags.Text("--listen", "HOST:PORT", listen, "Where to serve gRPC; port 0 takes a free one");
  flags.Text("--recipes", "DIR", recipes, "More recipes to serve by name");

  flags.Text("--tls-cert", "FILE", tls_cert, "The server's certificate chain, as PEM");
  flags.Text("--tls-key", "FILE", tls_key, "Its private key, as PEM");
  flags.Text("--tls-client-ca", "FILE", tls_client_ca,
             "Require client certificates signed by these");
  flags.Text("--token-file", "FILE", token_file,
             "Require one of these bearer tokens, one to a line; or set UNDERCROFT_TOKEN");
  flags.Switch("--insecure", insecure, "Serve beyond loopback without TLS and credentials");

  flags.Text("--metrics-listen", "HOST:PORT", metrics_listen,
             "Where to serve /metrics, /healthz and /readyz, over plain HTTP");
  flags.Switch("--metrics-insecure", metrics_insecure, "Allow that beyond loopback");
  flags.Choice("--log-level", {"debug", "info", "warning", "error", "off"}, log_level,
               "The least that is logged");

  flags.Number("--workers", 1, 1024, pool.workers, "Ordinary calls that work at once");
  flags.Number("--slow-workers", 1, 1024, pool.slow_workers,
               "Other calls that work at once; by default one fewer than --workers");
  flags.Number("--queue", 0, 4096, pool.queue, "Ordinary calls that may wait");
  flags.Number("--slow-queue", 0, 1024, pool.slow_queue,
               "Heavy calls that may wait; likewise irregular");
  flags.Number("--bulk-calls", 1, 256, pool.bulk_calls, "Bulk calls under way at once");
  flags.Number("--recipe-cache-mib", 1, 65'536, recipe_cache_mib, "Memory for compiled recipes");
  flags.Number("--dungeon-cache-mib", 1, 65'536, dungeon_cache_mib, "Memory for dungeons in play");
  flags.Number("--unread-mib", 8, 65'536, unread_mib, "Memory for replies that wait to be read");

  flags.Number("--stall-seconds", 1, kDay, stall_seconds,
               "Drop a call whose peer stalls this long");
  flags.Number("--max-call-seconds", 1, kDay, max_call_seconds, "End any call after this long");
  flags.Number("--max-connection-seconds", 1, kDay, max_connection_seconds,
               "Have clients reconnect this often, so that they find new replicas");
  flags.Number("--drain-delay-seconds", 0, kDay, drain_delay_seconds,
               "After SIGTERM, keep taking calls this long while reporting not ready");
  flags.Number("--drain-seconds", 0, kDay, drain_seconds, "Then give open calls this long to end");
}

}  // namespace undercroft
