// The `undercroft-server` program.
#include <malloc.h>

#include <csignal>
#include <cstdio>

#include "common/program/heap.h"
#include "common/program/printable.h"
#include "common/program/quiet.h"
#include "core/base/status.h"
#include "server/server.h"
#include "server/status_page.h"

namespace undercroft {
namespace {

absl::Status Probe(const ServerConfig& config) {
  if (config.metrics_listen.empty())
    return absl::InvalidArgumentError("--probe needs --metrics-listen");
  UC_ASSIGN_OR_RETURN(const Address address, ParseAddress(config.metrics_listen));
  return ProbeReadiness(address);
}

absl::Status Serve(const ServerConfig& config) {
  // Slow calls have threads of their own, and glibc would give each a heap that never shrinks.
  mallopt(M_ARENA_MAX, 2 * config.pool.workers + 2);
  KeepFreedMemory();
  // malloc_trim leaves the free end of each of those heaps alone, so they keep less than a program
  // with one heap does: enough for a dungeon of 400 rooms.
  constexpr int kKeptBytesPerHeap = 4 << 20;
  mallopt(M_TRIM_THRESHOLD, kKeptBytesPerHeap);
  std::signal(SIGPIPE, SIG_IGN);
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGTERM);
  sigaddset(&stop_signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);

  return RunServer(config, [&](const Address& address) {
    std::printf("listening on %s\n", address.ToString().c_str());
    std::fflush(stdout);
    int received = 0;
    const timespec trim_interval = {.tv_sec = 5};
    while ((received = sigtimedwait(&stop_signals, nullptr, &trim_interval)) < 0) {
      malloc_trim(0);  // What huge dungeons have freed would otherwise stay resident.
    }
    // Pressing Ctrl-C again cuts the drain short.
    if (received == SIGINT) pthread_sigmask(SIG_UNBLOCK, &stop_signals, nullptr);
  });
}

int Main(int argc, char** argv) {
  QuietLibraries();
  Flags flags("undercroft-server", "Serves verified dungeons over gRPC.", "UNDERCROFT_");
  ServerConfig config;
  config.Declare(flags);
  bool probe = false;
  flags.Switch("--probe", probe, "Only ask the server at --metrics-listen whether it is ready");
  if (const std::optional<int> code = flags.Parse(argc, argv)) return *code;

  const absl::Status status = probe ? Probe(config) : Serve(config);
  if (status.ok()) return 0;
  std::fprintf(stderr, "undercroft-server: %s\n", PrintableLines(status.message()).c_str());
  return absl::IsUnavailable(status) ? kExitUnmet : kExitBadInput;
}

}  // namespace
}  // namespace undercroft

int main(int argc, char** argv) { return undercroft::Main(argc, argv); }
