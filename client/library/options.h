// How a client reaches the service, and how long it waits.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace undercroft {

struct ClientOptions {
  // HOST:PORT of each replica. Calls are spread over them, and over every address that a name has.
  std::vector<std::string> servers;

  // TLS is used for any server that is not on loopback, and for one that is once `tls`, `ca_pem` or
  // `certificate_pem` is set. `insecure` turns it off.
  bool tls = false;
  bool insecure = false;
  std::string ca_pem;           // Who may vouch for the server. Empty: the system's authorities.
  std::string server_name;      // The name on the server's certificate, where that is not its host.
  std::string certificate_pem;  // For a server that asks for client certificates.
  std::string key_pem;
  std::string token;  // For a server that asks for a bearer token.

  // The deadline of a call, retries included. GenerateRun, CheckRecipe, Export, Analyze and
  // FindSeeds have the longer one.
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  std::chrono::milliseconds bulk_timeout = std::chrono::hours(1);
  // How long UNAVAILABLE is retried, from its first time. With 0, each server is tried once.
  std::chrono::milliseconds retry_for = std::chrono::seconds(10);
};

struct CallOptions {
  std::optional<std::chrono::milliseconds> timeout;  // Instead of the client's.
};

}  // namespace undercroft
