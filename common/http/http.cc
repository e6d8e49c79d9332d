#include "common/http/http.h"

#include <httplib.h>
#include <poll.h>

#include <array>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace undercroft {
namespace {

using Clock = std::chrono::steady_clock;

constexpr absl::string_view kEndOfHead = "\r\n\r\n";

}  // namespace

std::string HttpHead::Header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

HttpConnection::HttpConnection(int socket, const HttpLimits& limits)
    : socket_(socket), limits_(limits), deadline_(Clock::now() + limits.patience) {}

bool HttpConnection::Receive() {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - Clock::now());
  pollfd readable = {.fd = socket_, .events = POLLIN};
  if (left.count() <= 0 || poll(&readable, 1, static_cast<int>(left.count())) < 1) return false;
  std::array<char, 16 << 10> piece;
  const ssize_t received = recv(socket_, piece.data(), piece.size(), 0);
  if (received > 0) unread_.append(piece.data(), received);
  return received > 0;
}

std::optional<HttpHead> HttpConnection::ReadHead() {
  while (!absl::StrContains(unread_, kEndOfHead) && unread_.size() <= limits_.head_bytes) {
    if (!Receive()) break;
  }
  const size_t size = absl::string_view(unread_).find(kEndOfHead);
  if (size > limits_.head_bytes) return std::nullopt;
  const std::vector<std::string> lines = absl::StrSplit(unread_.substr(0, size), "\r\n");
  unread_.erase(0, size + kEndOfHead.size());

  const std::vector<std::string> words = absl::StrSplit(lines[0], ' ');
  if (words.size() != 3) return std::nullopt;
  HttpHead head = {.method = words[0], .path = words[1].substr(0, words[1].find('?'))};
  for (size_t i = 1; i < lines.size(); ++i) {
    const std::pair<std::string, std::string> field =
        absl::StrSplit(lines[i], absl::MaxSplits(':', 1));
    std::string& value = head.headers[absl::AsciiStrToLower(field.first)];
    absl::StrAppend(&value, value.empty() ? "" : ", ", absl::StripAsciiWhitespace(field.second));
  }
  return head;
}

std::optional<std::string> HttpConnection::ReadBody(size_t bytes) {
  while (unread_.size() < bytes) {
    deadline_ = Clock::now() + limits_.patience;
    if (!Receive()) return std::nullopt;
  }
  return unread_.substr(0, bytes);
}

bool HttpConnection::Send(absl::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent <= 0) return false;
    bytes.remove_prefix(sent);
  }
  return true;
}

class HttpServer::Acceptor : public httplib::Server {
 public:
  Acceptor(const HttpLimits& limits, std::function<void(HttpConnection&)> serve)
      : limits_(limits), serve_(std::move(serve)) {
    new_task_queue = [limits] { return new httplib::ThreadPool(limits.threads); };
    set_write_timeout(limits.patience.count());
    set_tcp_nodelay(true);
    // Not httplib's SO_REUSEPORT, with which a second program would take half of the requests.
    set_socket_options([](socket_t socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
  }

 private:
  bool process_and_close_socket(socket_t socket) override {
    HttpConnection connection(socket, limits_);
    if (connection.HasRequest()) serve_(connection);
    return close(socket) == 0;
  }

  const HttpLimits limits_;
  const std::function<void(HttpConnection&)> serve_;
};

HttpServer::HttpServer(const HttpLimits& limits, std::function<void(HttpConnection&)> serve)
    : acceptor_(std::make_unique<Acceptor>(limits, std::move(serve))) {}

HttpServer::~HttpServer() {
  if (!thread_.joinable()) return;
  acceptor_->stop();
  thread_.join();
}

std::optional<int> HttpServer::Bind(const std::string& host, int port) {
  if (port != 0 && !acceptor_->bind_to_port(host, port)) return std::nullopt;
  if (port == 0) port = acceptor_->bind_to_any_port(host);
  return port > 0 ? std::optional(port) : std::nullopt;
}

void HttpServer::Start() {
  thread_ = std::thread([this] {
    Run();
    ended_ = true;
  });
  // Until it runs, stop() would be lost.
  while (!acceptor_->is_running() && !ended_) std::this_thread::yield();
}

void HttpServer::Run() { acceptor_->listen_after_bind(); }

int HttpStatusOf(const std::string& host, int port, const std::string& path,
                 std::chrono::seconds patience) {
  httplib::Client client(host, port);
  client.set_connection_timeout(patience.count());
  client.set_read_timeout(patience.count());
  const httplib::Result result = client.Get(path);
  return result ? result->status : 0;
}

}  // namespace undercroft
