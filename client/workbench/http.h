// One HTTP request to a connection, read within fixed limits. cpp-httplib 0.11 reads a header, or a
// chunked or compressed body, of any length into memory, so it only accepts the connections.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace undercroft {

struct HttpHead {
  // Empty for a header that was not sent. `name` is in lower case.
  std::string Header(const std::string& name) const;

  std::string method;
  std::string path;                            // With no query.
  std::map<std::string, std::string> headers;  // The values of a repeated one are joined.
};

class HttpConnection {
 public:
  explicit HttpConnection(int socket) : socket_(socket) {}

  // Waits for the first bytes. A browser opens some connections that it never uses.
  bool HasRequest() { return Receive(); }

  // Nothing, if it is malformed, cut short or past 64 KiB.
  std::optional<HttpHead> ReadHead();

  // Nothing, if it is cut short.
  std::optional<std::string> ReadBody(size_t bytes);

  // False once the peer has gone.
  bool Send(absl::string_view bytes) const;

 private:
  bool Receive();

  const int socket_;
  std::string unread_;
};

// Listens on `host`, calls `ready` with the port, and then has `serve` answer each connection on
// one of several threads, until the process ends. A `port` of 0 takes any that is free.
absl::Status ServeHttp(const std::string& host, int port,
                       absl::FunctionRef<absl::Status(int port)> ready,
                       absl::FunctionRef<void(HttpConnection&, int port)> serve);

}  // namespace undercroft
