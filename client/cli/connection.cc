#include "client/cli/connection.h"

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "client/cli/local_transport.h"
#include "common/program/files.h"
#include "core/base/status.h"

namespace undercroft {
namespace {

absl::StatusOr<std::string> ReadIfNamed(const std::string& path) {
  if (path.empty()) return "";
  UC_ASSIGN_OR_RETURN(std::string text, ReadFile(path));
  if (!absl::StrContains(text, "-----BEGIN ")) {
    return absl::InvalidArgumentError(path + " is not a PEM file");
  }
  return text;
}

}  // namespace

void ConnectionFlags::Declare(Flags& flags) {
  flags.Text("--server", "HOST:PORT", server_,
             "A server, or several with commas between; without it, work in this process");
  flags.Text("--recipes", "DIR", recipes_, "More recipes to know by name (not with --server)");
  flags.Number("--jobs", 1, 256, jobs_, "Threads for a range of seeds");
  flags.Number("--timeout", 1, 86'400, timeout_seconds_, "Seconds that each call may take");
  flags.Switch("--tls", tls_, "Use TLS on loopback too");
  flags.Switch("--insecure", insecure_, "Use no TLS beyond loopback");
  flags.Text("--tls-ca", "FILE", ca_file_, "Trust these authorities instead of the system's");
  flags.Text("--tls-name", "NAME", server_name_, "The name on the server's certificate");
  flags.Text("--tls-cert", "FILE", certificate_file_, "A client certificate");
  flags.Text("--tls-key", "FILE", key_file_, "Its private key");
  flags.Text("--token-file", "FILE", token_file_, "A bearer token; or set UNDERCROFT_TOKEN");
}

absl::StatusOr<Context> ConnectionFlags::Connect() const {
  const bool remote = !server_.empty();
  UC_ASSIGN_OR_RETURN(Client client, remote ? ConnectToServer() : ConnectLocally());
  return Context{.client = std::move(client), .remote = remote, .jobs = jobs_};
}

absl::StatusOr<Client> ConnectionFlags::ConnectLocally() const {
  UC_ASSIGN_OR_RETURN(Catalogue catalogue,
                      recipes_.empty() ? Catalogue::BuiltIn() : Catalogue::WithDirectory(recipes_));
  std::optional<std::chrono::milliseconds> timeout;
  if (timeout_seconds_ > 0) timeout = std::chrono::seconds(timeout_seconds_);
  return Client(MakeLocalTransport(std::move(catalogue), jobs_, timeout));
}

absl::StatusOr<Client> ConnectionFlags::ConnectToServer() const {
  if (!recipes_.empty()) {
    return absl::InvalidArgumentError(
        "--recipes cannot go with --server, which has recipes of its own; give it to "
        "undercroft-server, or name a file with --recipe");
  }
  ClientOptions options{.servers = absl::StrSplit(server_, ','),
                        .tls = tls_ || !server_name_.empty(),
                        .insecure = insecure_,
                        .server_name = server_name_,
                        .retry_for = std::chrono::seconds(1)};  // Somebody is waiting.
  UC_ASSIGN_OR_RETURN(options.ca_pem, ReadIfNamed(ca_file_));
  UC_ASSIGN_OR_RETURN(options.certificate_pem, ReadIfNamed(certificate_file_));
  UC_ASSIGN_OR_RETURN(options.key_pem, ReadIfNamed(key_file_));
  UC_ASSIGN_OR_RETURN(options.token, ReadTokenText(token_file_));
  if (timeout_seconds_ > 0) {
    options.timeout = options.bulk_timeout = std::chrono::seconds(timeout_seconds_);
  }
  return Client::Connect(options);
}

}  // namespace undercroft
