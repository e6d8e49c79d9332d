#include "server/status_page.h"

#include <httplib.h>

#include "absl/strings/str_cat.h"

namespace undercroft {

StatusPage::StatusPage(std::function<bool()> ready, std::function<std::string()> metrics)
    : http_(std::make_unique<httplib::Server>()) {
  using httplib::Request;
  using httplib::Response;
  http_->Get("/healthz", [](const Request&, Response& response) {
    response.set_content("ok\n", "text/plain");
  });
  http_->Get("/readyz", [ready = std::move(ready)](const Request&, Response& response) {
    response.status = ready() ? 200 : 503;
    response.set_content(response.status == 200 ? "ok\n" : "draining\n", "text/plain");
  });
  http_->Get("/metrics", [metrics = std::move(metrics)](const Request&, Response& response) {
    response.set_content(metrics(), "text/plain; version=0.0.4");
  });
  http_->new_task_queue = [] { return new httplib::ThreadPool(8); };
  http_->set_keep_alive_max_count(1);
  http_->set_keep_alive_timeout(1);
  http_->set_read_timeout(1);
  http_->set_payload_max_length(0);
  // The default also sets SO_REUSEPORT, with which a second server would share the port.
  http_->set_socket_options([](socket_t socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
}

StatusPage::~StatusPage() {
  if (!thread_.joinable()) return;
  http_->stop();
  thread_.join();
}

absl::StatusOr<Address> StatusPage::Listen(Address address) {
  const std::string wanted = address.ToString();
  if (address.port == 0) {
    address.port = http_->bind_to_any_port(address.host);
  } else if (!http_->bind_to_port(address.host, address.port)) {
    address.port = -1;
  }
  if (address.port < 0) {
    return absl::UnavailableError(absl::StrCat("cannot serve metrics on ", wanted,
                                               ": the port is in use, or the address is not ours"));
  }
  thread_ = std::thread([this] { http_->listen_after_bind(); });
  while (!http_->is_running()) std::this_thread::yield();  // Until then, stop() would be lost.
  return address;
}

absl::Status ProbeReadiness(const Address& address) {
  const bool everywhere = address.host == "0.0.0.0" || address.host == "::";
  httplib::Client client(everywhere ? "localhost" : address.host, address.port);
  client.set_connection_timeout(2);
  client.set_read_timeout(2);
  const httplib::Result result = client.Get("/readyz");
  if (result && result->status == 200) return absl::OkStatus();
  return absl::UnavailableError(absl::StrCat("no server at ", address.ToString(), " is ready"));
}

}  // namespace undercroft
