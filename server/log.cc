#include "server/log.h"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace undercroft {
namespace {

constexpr size_t kQueuedLines = 4096;  // A few seconds of calls at full speed.

// Values are the server's own words, numbers and addresses, so none holds a control character.
std::string Line(absl::string_view event, Log::Fields fields) {
  std::string line = absl::StrCat(R"("event":")", event, "\"");
  for (const auto& [name, value] : fields) {
    absl::StrAppend(&line, ",\"", name, "\":\"",
                    absl::StrReplaceAll(value, {{"\\", "\\\\"}, {"\"", "\\\""}}), "\"");
  }
  return line;
}

spdlog::level::level_enum LevelOf(absl::StatusCode code) {
  if (code == absl::StatusCode::kInternal) return spdlog::level::err;
  // Refusals come in floods, and the metrics count them.
  return code == absl::StatusCode::kUnavailable ? spdlog::level::debug : spdlog::level::info;
}

}  // namespace

std::string RequestIdText(uint64_t id) { return absl::StrCat(absl::Hex(id, absl::kZeroPad16)); }

struct Log::Parts {
  std::shared_ptr<spdlog::details::thread_pool> writer =
      std::make_shared<spdlog::details::thread_pool>(kQueuedLines, 1);
  std::shared_ptr<spdlog::logger> logger = std::make_shared<spdlog::async_logger>(
      "undercroft", std::make_shared<spdlog::sinks::stderr_sink_mt>(), writer,
      spdlog::async_overflow_policy::overrun_oldest);
};

Log::Log(const std::string& level) : parts_(std::make_unique<Parts>()) {
  parts_->logger->set_level(spdlog::level::from_str(level));
  parts_->logger->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%fZ","level":"%l",%v})",
                              spdlog::pattern_time_type::utc);
}

Log::~Log() = default;

void Log::Info(absl::string_view event, Fields fields) {
  parts_->logger->log(spdlog::level::info, Line(event, fields));
}

void Log::Warning(absl::string_view event, Fields fields) {
  parts_->logger->log(spdlog::level::warn, Line(event, fields));
}

void Log::Call(const CallRecord& call) {
  const spdlog::level::level_enum level = LevelOf(call.code);
  if (!parts_->logger->should_log(level)) return;
  parts_->logger->log(
      level, absl::StrCat(Line("call", {{"request_id", RequestIdText(call.id)},
                                        {"method", call.method},
                                        {"status", absl::StatusCodeToString(call.code)},
                                        {"peer", call.peer}}),
                          R"(,"microseconds":)", call.time.count() / 1000, R"(,"request_bytes":)",
                          call.request_bytes, R"(,"reply_bytes":)", call.reply_bytes));
}

}  // namespace undercroft
