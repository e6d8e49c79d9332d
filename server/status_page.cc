#include "server/status_page.h"

#include <sys/socket.h>
#include <unistd.h>

#include <optional>

#include "absl/strings/str_cat.h"

namespace undercroft {
namespace {

constexpr HttpLimits kLimits = {
    .head_bytes = 8192,  // Ample for a scraper that sends a token.
    .patience = std::chrono::seconds(2),
    .threads = 8,  // So that a few slow peers delay no probe.
};

bool HasIpv6() {
  const int trial = socket(AF_INET6, SOCK_STREAM, 0);
  return trial >= 0 && close(trial) == 0;
}

// No body is ever read.
void Answer(HttpConnection& connection, const std::function<bool()>& ready,
            const std::function<std::string()>& metrics) {
  const std::optional<HttpHead> head = connection.ReadHead();
  const auto answer = [&](absl::string_view status, absl::string_view body) {
    connection.Send(
        absl::StrCat("HTTP/1.1 ", status, "\r\nAllow: GET, HEAD\r\nConnection: close\r\n",
                     "Content-Type: text/plain; version=0.0.4\r\nContent-Length: ", body.size(),
                     "\r\n\r\n", head && head->method == "HEAD" ? "" : body));
  };
  if (!head) return answer("400 Bad Request", "the request is malformed or too long\n");
  if (head->method != "GET" && head->method != "HEAD")
    return answer("405 Method Not Allowed", "use GET\n");
  if (head->path == "/metrics") return answer("200 OK", metrics());
  if (head->path == "/readyz" && !ready()) return answer("503 Service Unavailable", "draining\n");
  if (head->path == "/readyz" || head->path == "/healthz") return answer("200 OK", "ok\n");
  answer("404 Not Found", "ask for /metrics, /healthz or /readyz\n");
}

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> ServeStatusPage(
    Address& address, const std::function<bool()>& ready,
    const std::function<std::string()>& metrics) {
  auto http = std::make_unique<HttpServer>(
      kLimits, [=](HttpConnection& connection) { Answer(connection, ready, metrics); });
  // As for gRPC, [::] is every address of both families, or of IPv4 on a machine with no IPv6.
  const bool only_ipv4 = address.host == "::" && !HasIpv6();
  const std::optional<int> port = http->Bind(only_ipv4 ? "0.0.0.0" : address.host, address.port);
  if (!port) {
    return absl::UnavailableError(absl::StrCat("cannot serve metrics on ", address.ToString(),
                                               ": the port is in use, or the address is not ours"));
  }
  address.port = *port;
  http->Start();
  return http;
}

absl::Status ProbeReadiness(const Address& address) {
  const bool everywhere = address.host == "0.0.0.0" || address.host == "::";
  const std::string host = everywhere ? "127.0.0.1" : address.host;
  if (HttpStatusOf(host, address.port, "/readyz", kLimits.patience) == 200) return absl::OkStatus();
  return absl::UnavailableError(absl::StrCat("no server at ", address.ToString(), " is ready"));
}

}  // namespace undercroft
