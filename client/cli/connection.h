// The flags that say which service a command uses.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "client/cli/command.h"
#include "common/program/cpus.h"

namespace undercroft {

class ConnectionFlags {
 public:
  void Declare(Flags& flags);
  absl::StatusOr<Context> Connect() const;

 private:
  absl::StatusOr<Client> ConnectLocally() const;
  absl::StatusOr<Client> ConnectToServer() const;

  std::string server_;
  std::string recipes_;
  int jobs_ = AvailableCpus();
  int timeout_seconds_ = 0;
  bool tls_ = false;
  bool insecure_ = false;
  std::string ca_file_;
  std::string server_name_;
  std::string certificate_file_;
  std::string key_file_;
  std::string token_file_;
};

}  // namespace undercroft
