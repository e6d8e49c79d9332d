// One HTTP request to a connection, read within fixed limits. cpp-httplib 0.11 reads a header, or a
// chunked or compressed body, of any length into memory, so it only accepts the connections.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <thread>

#include "absl/strings/string_view.h"

namespace undercroft {

struct HttpHead {
  // Empty for a header that was not sent. `name` is in lower case.
  std::string Header(const std::string& name) const;

  std::string method;
  std::string path;                            // With no query.
  std::map<std::string, std::string> headers;  // The values of a repeated one are joined.
};

struct HttpLimits {
  size_t head_bytes = 0;             // The request line and the headers.
  std::chrono::seconds patience{0};  // For the whole head, and for each later read and write.
  int threads = 0;                   // Each connection holds one.
};

class HttpConnection {
 public:
  HttpConnection(int socket, const HttpLimits& limits);

  // Waits for the first bytes. A browser opens some connections that it never uses.
  bool HasRequest() { return Receive(); }

  // Nothing, if it is malformed, cut short or past the limits.
  std::optional<HttpHead> ReadHead();

  // Nothing, if it is cut short.
  std::optional<std::string> ReadBody(size_t bytes);

  // False once the peer has gone.
  bool Send(absl::string_view bytes) const;

 private:
  // Waits for more bytes, until the deadline.
  bool Receive();

  const int socket_;
  const HttpLimits limits_;
  std::chrono::steady_clock::time_point deadline_;
  std::string unread_;
};

// Has `serve` answer each connection, on one of several threads, until it is destroyed.
class HttpServer {
 public:
  HttpServer(const HttpLimits& limits, std::function<void(HttpConnection&)> serve);
  ~HttpServer();

  // The port that it got, which for a `port` of 0 is any that is free. Nothing if it cannot listen.
  std::optional<int> Bind(const std::string& host, int port);
  // These begin to serve: on a thread of its own, or on this one until it fails.
  void Start();
  void Run();

 private:
  class Acceptor;
  std::unique_ptr<Acceptor> acceptor_;
  std::atomic<bool> ended_ = false;
  std::thread thread_;
};

// The status of a GET of `path`, or 0 if there is no answer.
int HttpStatusOf(const std::string& host, int port, const std::string& path,
                 std::chrono::seconds patience);

}  // namespace undercroft
