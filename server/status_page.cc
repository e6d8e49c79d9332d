#include "server/status_page.h"

#include <httplib.h>
#include <poll.h>

#include <array>
#include <chrono>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace undercroft {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kMaxHeadBytes = 8192;        // Ample for a scraper that sends a token.
constexpr std::chrono::seconds kPatience{2};  // For a whole request, and for each write.
constexpr int kThreads = 8;                   // So that a few slow peers delay no probe.

// The request line and the headers. Empty if they are too long or too slow.
std::string ReadHead(socket_t socket) {
  const Clock::time_point deadline = Clock::now() + kPatience;
  std::array<char, kMaxHeadBytes> head;
  size_t size = 0;
  while (!absl::StrContains({head.data(), size}, "\r\n\r\n")) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    pollfd readable = {.fd = socket, .events = POLLIN};
    if (size == head.size() || left.count() <= 0 || poll(&readable, 1, left.count()) < 1) return "";
    const ssize_t received = recv(socket, head.data() + size, head.size() - size, 0);
    if (received <= 0) return "";
    size += received;
  }
  return {head.data(), size};
}

bool HasIpv6() {
  const int trial = socket(AF_INET6, SOCK_STREAM, 0);
  return trial >= 0 && close(trial) == 0;
}

}  // namespace

// cpp-httplib 0.11 reads a chunked body, or a header, of any length into memory, whatever its
// limits are set to. So it only accepts the connections, and no body is ever read.
class StatusPage::Http : public httplib::Server {
 public:
  Http(std::function<bool()> ready, std::function<std::string()> metrics)
      : ready_(std::move(ready)), metrics_(std::move(metrics)) {
    new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
    set_write_timeout(kPatience.count());
    // The default also sets SO_REUSEPORT, with which a second server would share the port.
    set_socket_options([](socket_t socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
  }

  // The port that it got, or -1.
  int Bind(const std::string& host, int port) {
    if (port == 0) return bind_to_any_port(host);
    return bind_to_port(host, port) ? port : -1;
  }

 private:
  // The status and the body.
  std::pair<absl::string_view, std::string> Answer(absl::string_view head) const {
    const std::vector<absl::string_view> words = absl::StrSplit(head, absl::ByAnyChar(" ?"));
    if (words.size() < 3) return {"400 Bad Request", "the request is malformed or too long\n"};
    if (words[0] != "GET" && words[0] != "HEAD") return {"405 Method Not Allowed", "use GET\n"};
    if (words[1] == "/metrics") return {"200 OK", metrics_()};
    if (words[1] == "/readyz" && !ready_()) return {"503 Service Unavailable", "draining\n"};
    if (words[1] == "/readyz" || words[1] == "/healthz") return {"200 OK", "ok\n"};
    return {"404 Not Found", "ask for /metrics, /healthz or /readyz\n"};
  }

  bool process_and_close_socket(socket_t socket) override {
    const std::string head = ReadHead(socket);
    const auto [status, body] = Answer(head);
    const std::string reply =
        absl::StrCat("HTTP/1.1 ", status, "\r\nAllow: GET, HEAD\r\nConnection: close\r\n",
                     "Content-Type: text/plain; version=0.0.4\r\nContent-Length: ", body.size(),
                     "\r\n\r\n", absl::StartsWith(head, "HEAD ") ? "" : body);
    send(socket, reply.data(), reply.size(), MSG_NOSIGNAL);
    return close(socket) == 0;
  }

  const std::function<bool()> ready_;
  const std::function<std::string()> metrics_;
};

StatusPage::StatusPage(std::function<bool()> ready, std::function<std::string()> metrics)
    : http_(std::make_unique<Http>(std::move(ready), std::move(metrics))) {}

StatusPage::~StatusPage() {
  if (!thread_.joinable()) return;
  http_->stop();
  thread_.join();
}

absl::StatusOr<Address> StatusPage::Listen(const Address& address) {
  // As for gRPC, [::] is every address of both families, or of IPv4 on a machine with no IPv6.
  const bool only_ipv4 = address.host == "::" && !HasIpv6();
  const int port = http_->Bind(only_ipv4 ? "0.0.0.0" : address.host, address.port);
  if (port < 0) {
    return absl::UnavailableError(absl::StrCat("cannot serve metrics on ", address.ToString(),
                                               ": the port is in use, or the address is not ours"));
  }
  thread_ = std::thread([this] { http_->listen_after_bind(); });
  while (!http_->is_running()) std::this_thread::yield();  // Until then, stop() would be lost.
  return Address{address.host, port};
}

absl::Status ProbeReadiness(const Address& address) {
  const bool everywhere = address.host == "0.0.0.0" || address.host == "::";
  httplib::Client client(everywhere ? "127.0.0.1" : address.host, address.port);
  client.set_connection_timeout(kPatience.count());
  client.set_read_timeout(kPatience.count());
  const httplib::Result result = client.Get("/readyz");
  if (result && result->status == 200) return absl::OkStatus();
  return absl::UnavailableError(absl::StrCat("no server at ", address.ToString(), " is ready"));
}

}  // namespace undercroft
