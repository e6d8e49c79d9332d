#include "client/workbench/http.h"

#include <httplib.h>

#include <array>
#include <functional>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/base/status.h"

namespace undercroft {
namespace {

// A browser also sends the cookies of every other program on this host.
constexpr size_t kMaxHeadBytes = 64 << 10;
constexpr absl::string_view kEndOfHead = "\r\n\r\n";
constexpr int kPatienceSeconds = 30;  // For each read and each write.
constexpr int kThreads = 24;  // A browser opens six connections at once, and each holds a thread.

class Acceptor : public httplib::Server {
 public:
  explicit Acceptor(std::function<void(HttpConnection&)> serve) : serve_(std::move(serve)) {
    new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
    set_read_timeout(kPatienceSeconds);
    set_write_timeout(kPatienceSeconds);
    set_tcp_nodelay(true);
    // Not httplib's SO_REUSEPORT, with which a second workbench would take half of the requests.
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
  bool process_and_close_socket(socket_t socket) override {
    HttpConnection connection(socket);
    if (connection.HasRequest()) serve_(connection);
    return close(socket) == 0;
  }

  const std::function<void(HttpConnection&)> serve_;
};

}  // namespace

std::string HttpHead::Header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

bool HttpConnection::Receive() {
  std::array<char, 16 << 10> piece;
  const ssize_t received = recv(socket_, piece.data(), piece.size(), 0);
  if (received > 0) unread_.append(piece.data(), received);
  return received > 0;
}

std::optional<HttpHead> HttpConnection::ReadHead() {
  while (!absl::StrContains(unread_, kEndOfHead) && unread_.size() <= kMaxHeadBytes) {
    if (!Receive()) break;
  }
  const size_t size = absl::string_view(unread_).find(kEndOfHead);
  if (size > kMaxHeadBytes) return std::nullopt;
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

absl::Status ServeHttp(const std::string& host, int port,
                       absl::FunctionRef<absl::Status(int port)> ready,
                       absl::FunctionRef<void(HttpConnection&, int port)> serve) {
  int bound = -1;
  Acceptor acceptor([&](HttpConnection& connection) { serve(connection, bound); });
  bound = acceptor.Bind(host, port);
  if (bound < 0) {
    return absl::UnavailableError(absl::StrCat("cannot listen on ", host, ":", port,
                                               "; if it is in use, choose another with --port"));
  }
  UC_RETURN_IF_ERROR(ready(bound));
  return acceptor.listen_after_bind() ? absl::OkStatus()
                                      : absl::UnavailableError("the workbench stopped listening");
}

}  // namespace undercroft
