// A server of its own on loopback, and a client of it.
#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "client/library/client.h"
#include "tests/bench/child.h"
#include "tests/bench/measure.h"

namespace undercroft::bench {

class Server {
 public:
  explicit Server(int workers)
      : child_({"build/bin/undercroft-server", "--listen=127.0.0.1:0", "--log-level=warning",
                absl::StrCat("--workers=", workers)}),
        client_(Connect(child_.ReadLine())) {}

  const Client& client() const { return client_; }
  double PeakResidentBytes() const { return child_.PeakResidentBytes(); }

 private:
  // From "listening on HOST:PORT".
  static Client Connect(const std::string& greeting) {
    return Must(Client::Connect({.servers = {greeting.substr(greeting.rfind(' ') + 1)}}));
  }

  Child child_;
  Client client_;
};

}  // namespace undercroft::bench
