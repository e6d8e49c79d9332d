#include "client/workbench/server.h"

#include <httplib.h>

#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "client/workbench/bridge.h"
#include "client/workbench/page.h"
#include "core/base/status.h"
#include "core/formats/recipe/load.h"

namespace undercroft {
namespace {

constexpr const char* kHost = "127.0.0.1";
constexpr size_t kMaxBodyBytes = 8 << 20;
constexpr int kThreads = 24;  // A browser opens six connections at once, and each holds a thread.

// Another site's page could reach loopback by a name of its own, or post to it from its origin.
bool IsFromOurPage(const httplib::Request& request, int port) {
  const std::string host = request.get_header_value("Host");
  const std::string at_port = port == 80 ? "" : absl::StrCat(":", port);
  if (host != kHost + at_port && host != "localhost" + at_port) return false;
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    return false;
  }
  return request.method != "POST" || request.get_header_value("Content-Type") == "application/json";
}

struct Refusal {
  int status;
  std::string reason;
};

// Judges by the headers alone. httplib would read a body that is chunked, compressed or of no
// stated length into memory, whatever its size, and even for a path that has no handler.
std::optional<Refusal> RefusalOf(const httplib::Request& request, int port) {
  if (!IsFromOurPage(request, port))
    return Refusal{403, "The workbench answers only its own page."};
  if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
  if (request.method != "POST") return Refusal{405, "The workbench takes only GET and POST."};
  if (request.has_header("Content-Encoding")) return Refusal{415, "A body may not be compressed."};
  uint64_t bytes = 0;
  if (request.has_header("Transfer-Encoding") ||
      !absl::SimpleAtoi(request.get_header_value("Content-Length"), &bytes)) {
    return Refusal{411, "A body needs a Content-Length, and may not be chunked."};
  }
  if (bytes <= kMaxBodyBytes) return std::nullopt;
  return Refusal{413, absl::StrCat("The body is past the limit of ", kMaxBodyBytes >> 20, " MiB.")};
}

const char* MediaTypeOf(const std::string& name) {
  if (absl::EndsWith(name, ".js")) return "text/javascript; charset=utf-8";
  if (absl::EndsWith(name, ".css")) return "text/css; charset=utf-8";
  if (absl::EndsWith(name, ".svg")) return "image/svg+xml";
  if (absl::EndsWith(name, ".txt")) return "text/plain; charset=utf-8";
  return "text/html; charset=utf-8";
}

void ServeFile(const httplib::Request& request, httplib::Response& response) {
  const auto file = PageFiles().find(request.path == "/" ? "index.html" : request.path.substr(1));
  if (file == PageFiles().end()) {
    response.status = 404;
    return;
  }
  response.set_content(file->second.data(), file->second.size(), MediaTypeOf(file->first));
}

// Answers with lines of JSON: {"reply": ...} for each reply, then {"error": "..."} or {"done":
// true}.
void ServeCall(const Bridge& bridge, const httplib::Request& request, httplib::Response& response) {
  response.set_chunked_content_provider(
      "application/x-ndjson", [&bridge, method = request.matches[1].str(), body = request.body](
                                  size_t, httplib::DataSink& sink) {
        const auto write = [&](const std::string& line) {
          return sink.write(line.data(), line.size());
        };
        const absl::Status status = bridge.Call(method, body, [&](const std::string& json) {
          return write(absl::StrCat("{\"reply\":", json, "}\n"));
        });
        write(status.ok() ? "{\"done\":true}\n"
                          : absl::StrCat("{\"error\":", ToJsonString(status.message()), "}\n"));
        sink.done();
        return true;
      });
}

}  // namespace

absl::Status ServeWorkbench(const Client& client, const WorkbenchOptions& options,
                            absl::FunctionRef<absl::Status(const std::string& url)> ready) {
  if (PageFiles().empty()) {
    return absl::UnimplementedError("this build has no workbench; set UNDERCROFT_WORKBENCH=ON");
  }
  // A file may be opened with mistakes in it, to mend them. A name must be known.
  UC_ASSIGN_OR_RETURN(const RecipeSource start, RecipeFromArgument(options.recipe));
  v1::GetRecipeRequest named;
  named.set_recipe(start.name);
  UC_RETURN_IF_ERROR(client.GetRecipe(named).status());
  RecipeFolder folder(start.name, start.text.empty() ? "" : options.recipe, options.write_file);
  const Bridge bridge = {client, folder, options.port != 0};

  httplib::Server server;
  server.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  // The unread body of a refused request must not be taken for the connection's next request.
  server.set_keep_alive_max_count(1);
  server.set_tcp_nodelay(true);
  // Not httplib's SO_REUSEPORT, with which a second workbench would take half of the requests.
  server.set_socket_options([](socket_t socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline'; "
        "frame-ancestors 'none'"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});

  int port = options.port;
  if (port == 0) {
    port = server.bind_to_any_port(kHost);
  } else if (!server.bind_to_port(kHost, port)) {
    port = -1;
  }
  if (port < 0) {
    return absl::UnavailableError(absl::StrCat("cannot listen on ", kHost, ":", options.port,
                                               "; if it is in use, choose another with --port"));
  }

  server.set_pre_routing_handler([port](const auto& request, auto& response) {
    const std::optional<Refusal> refusal = RefusalOf(request, port);
    if (!refusal) return httplib::Server::HandlerResponse::Unhandled;
    response.status = refusal->status;
    response.set_content(refusal->reason + "\n", "text/plain");
    return httplib::Server::HandlerResponse::Handled;
  });
  server.Get("/[a-z_.]{0,40}", ServeFile);
  server.Post("/api/([A-Za-z]{1,40})",
              [&](const httplib::Request& request, httplib::Response& response) {
                ServeCall(bridge, request, response);
              });
  UC_RETURN_IF_ERROR(ready(absl::StrCat("http://", kHost, ":", port, "/")));
  return server.listen_after_bind() ? absl::OkStatus()
                                    : absl::UnavailableError("the workbench stopped listening");
}

}  // namespace undercroft
