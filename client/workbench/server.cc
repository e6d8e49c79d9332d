#include "client/workbench/server.h"

#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/workbench/bridge.h"
#include "client/workbench/page.h"
#include "common/http/http.h"
#include "core/base/status.h"
#include "core/formats/recipe/load.h"

namespace undercroft {
namespace {

constexpr const char* kHost = "127.0.0.1";
constexpr HttpLimits kLimits = {
    // A browser also sends the cookies of every other program on this host.
    .head_bytes = 64 << 10,
    .patience = std::chrono::seconds(30),
    .threads = 24,  // Each tab opens six connections at once.
};
constexpr size_t kMaxBodyBytes = 8 << 20;
constexpr absl::string_view kCallPrefix = "/api/";
constexpr absl::string_view kHeaders =
    "Content-Security-Policy: default-src 'self'; img-src 'self' blob: data:; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Cache-Control: no-store\r\n"
    "Connection: close\r\n";

// An answer's body follows this, and ends with the connection.
std::string HeadOf(absl::string_view status, absl::string_view media_type) {
  return absl::StrCat("HTTP/1.1 ", status, "\r\n", kHeaders, "Content-Type: ", media_type,
                      "\r\n\r\n");
}

void SendRefusal(const HttpConnection& connection, absl::string_view status,
                 absl::string_view reason) {
  connection.Send(absl::StrCat(HeadOf(status, "text/plain"), reason, "\n"));
}

// Another site's page could reach loopback by a name of its own, or post to it from its origin.
bool IsFromOurPage(const HttpHead& head, int port) {
  const std::string host = head.Header("host");
  const std::string at_port = port == 80 ? "" : absl::StrCat(":", port);
  if (host != kHost + at_port && host != "localhost" + at_port) return false;
  if (head.headers.contains("origin") && head.Header("origin") != "http://" + host) return false;
  return head.method != "POST" || head.Header("content-type") == "application/json";
}

const char* MediaTypeOf(const std::string& name) {
  if (absl::EndsWith(name, ".js")) return "text/javascript; charset=utf-8";
  if (absl::EndsWith(name, ".css")) return "text/css; charset=utf-8";
  if (absl::EndsWith(name, ".svg")) return "image/svg+xml";
  if (absl::EndsWith(name, ".txt")) return "text/plain; charset=utf-8";
  return "text/html; charset=utf-8";
}

void ServeFile(const HttpHead& head, const HttpConnection& connection) {
  const auto file = PageFiles().find(
      head.path == "/" ? "index.html" : std::string(absl::StripPrefix(head.path, "/")));
  if (file == PageFiles().end())
    return SendRefusal(connection, "404 Not Found", "There is no such page.");
  connection.Send(absl::StrCat(HeadOf("200 OK", MediaTypeOf(file->first)),
                               head.method == "HEAD" ? "" : file->second));
}

// Answers with lines of JSON: {"reply": ...} for each reply, then {"error": "..."} or {"done":
// true}.
void ServeCall(const Bridge& bridge, const HttpHead& head, HttpConnection& connection) {
  if (head.headers.contains("content-encoding")) {
    return SendRefusal(connection, "415 Unsupported Media Type", "A body may not be compressed.");
  }
  uint64_t bytes = 0;
  if (head.headers.contains("transfer-encoding") ||
      !absl::SimpleAtoi(head.Header("content-length"), &bytes)) {
    return SendRefusal(connection, "411 Length Required",
                       "A body needs a Content-Length, and may not be chunked.");
  }
  if (bytes > kMaxBodyBytes) {
    return SendRefusal(
        connection, "413 Content Too Large",
        absl::StrCat("The body is past the limit of ", kMaxBodyBytes >> 20, " MiB."));
  }
  const std::optional<std::string> body = connection.ReadBody(bytes);
  if (!body) return SendRefusal(connection, "400 Bad Request", "The body was cut short.");

  connection.Send(HeadOf("200 OK", "application/x-ndjson"));
  const absl::Status status =
      bridge.Call(head.path.substr(kCallPrefix.size()), *body, [&](const std::string& json) {
        return connection.Send(absl::StrCat("{\"reply\":", json, "}\n"));
      });
  connection.Send(status.ok() ? "{\"done\":true}\n"
                              : absl::StrCat("{\"error\":", ToJsonString(status.message()), "}\n"));
}

void Serve(const Bridge& bridge, HttpConnection& connection, int port) {
  const std::optional<HttpHead> head = connection.ReadHead();
  if (!head) {
    SendRefusal(connection, "400 Bad Request",
                "The request is malformed, or its headers are too long.");
  } else if (!IsFromOurPage(*head, port)) {
    SendRefusal(connection, "403 Forbidden", "The workbench answers only its own page.");
  } else if (head->method == "GET" || head->method == "HEAD") {
    ServeFile(*head, connection);
  } else if (head->method == "POST" && absl::StartsWith(head->path, kCallPrefix)) {
    ServeCall(bridge, *head, connection);
  } else {
    SendRefusal(connection, "405 Method Not Allowed",
                "The workbench takes GET, and POST for its calls.");
  }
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

  std::optional<int> port;
  HttpServer http(kLimits, [&](HttpConnection& connection) { Serve(bridge, connection, *port); });
  port = http.Bind(kHost, options.port);
  if (!port) {
    return absl::UnavailableError(absl::StrCat("cannot listen on ", kHost, ":", options.port,
                                               "; if it is in use, choose another with --port"));
  }
  UC_RETURN_IF_ERROR(ready(absl::StrCat("http://", kHost, ":", *port, "/")));
  http.Run();
  return absl::UnavailableError("the workbench stopped listening");
}

}  // namespace undercroft
