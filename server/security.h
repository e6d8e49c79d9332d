// Who may call the server, and over what.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/net/address.h"
#include "server/config.h"

namespace undercroft {

struct Security {
  // OK if no token is required, or `authorization` is "Bearer" and one of the tokens.
  absl::Status Authenticate(absl::string_view authorization) const;

  std::string certificate_pem;  // Empty for no TLS.
  std::string key_pem;
  std::string client_ca_pem;  // Empty if clients need no certificate.
  std::vector<std::string> tokens;
};

// Reads and checks the keys and tokens. Fails if they would leave `address` open to the network,
// unless the configuration says `insecure`.
absl::StatusOr<Security> LoadSecurity(const ServerConfig& config, const Address& address);

}  // namespace undercroft
