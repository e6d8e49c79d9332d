#include "tests/bench/load/load.h"

#include <google/protobuf/arena.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/library/client.h"
#include "core/base/status.h"
#include "core/diagnose/prove.h"
#include "core/generate/generate.h"

namespace undercroft {
namespace {

using Clock = std::chrono::steady_clock;

// A digest, or the name of the status that the seed fails with.
std::string AnswerOf(const absl::StatusOr<std::string>& digest) {
  return digest.ok() ? *digest : absl::StatusCodeToString(digest.status().code());
}

absl::StatusOr<std::string> LocalDigest(const Recipe& recipe, const std::string& seed) {
  UC_RETURN_IF_ERROR(RefuseProvedConflict(recipe));
  UC_ASSIGN_OR_RETURN(const Dungeon dungeon, Generate(recipe, seed));
  return dungeon.digest;
}

absl::StatusOr<std::string> RemoteDigest(const Client& client, const LoadOptions& options,
                                         int64_t call) {
  google::protobuf::Arena arena;
  v1::GenerateRequest request;
  request.set_digest_only(options.digest_only);
  v1::DungeonSpec& spec = *request.mutable_spec();
  spec.set_seed(absl::StrCat(call % options.seeds + 1));
  spec.set_recipe(options.recipe.name);
  spec.set_recipe_yaml(options.recipe.text);
  spec.mutable_overrides()->Add(options.recipe.overrides.begin(), options.recipe.overrides.end());
  if (options.vary) spec.add_overrides(absl::StrCat("description=call ", call));
  if (!options.stream) {
    v1::GenerateResponse& response = *v1::GenerateResponse::default_instance().New(&arena);
    UC_RETURN_IF_ERROR(client.Generate(request, response));
    return response.dungeon().digest();
  }
  v1::GenerateStreamRequest streamed;
  *streamed.mutable_spec() = spec;
  std::string digest;
  UC_RETURN_IF_ERROR(client.GenerateStream(streamed, [&](const v1::GenerateStreamResponse& event) {
    digest += event.dungeon().digest();
    return true;
  }));
  return digest;
}

class Tally {
 public:
  void Add(const absl::StatusOr<std::string>& digest, const std::string& expected,
           Clock::duration time) {
    const double microseconds = std::chrono::duration<double, std::micro>(time).count();
    const std::lock_guard lock(mutex_);
    if (AnswerOf(digest) == expected) {
      right_.push_back(microseconds);
    } else if (absl::IsUnavailable(digest.status())) {
      unavailable_.push_back(microseconds);
    } else if (++wrong_ <= 5) {
      absl::FPrintF(stderr, "expected %s, and got %s\n", expected,
                    digest.value_or(digest.status().ToString()));
    }
  }

  std::string ToJson(double seconds) {
    const double calls = right_.size() + unavailable_.size() + wrong_;
    return absl::StrFormat(
        R"({"right": %d, "unavailable": %d, "wrong": %d, "offered_per_second": %.0f, )"
        R"("right_per_second": %.1f, "p50_us": %.0f, "p99_us": %.0f, "unavailable_p50_us": %.0f})",
        right_.size(), unavailable_.size(), wrong_, calls / seconds, right_.size() / seconds,
        Percentile(right_, 50), Percentile(right_, 99), Percentile(unavailable_, 50));
  }

 private:
  std::mutex mutex_;
  std::vector<double> right_;
  std::vector<double> unavailable_;
  int64_t wrong_ = 0;
};

}  // namespace

double Percentile(std::vector<double>& values, int percent) {
  if (values.empty()) return 0;
  const auto nth = values.begin() + (std::ssize(values) - 1) * percent / 100;
  std::ranges::nth_element(values, nth);
  return *nth;
}

absl::StatusOr<std::string> RunLoad(const LoadOptions& options) {
  UC_ASSIGN_OR_RETURN(const LoadedRecipe loaded, LoadRecipe(options.recipe));
  std::vector<std::string> expected;
  for (int seed = 1; seed <= options.seeds; ++seed) {
    expected.push_back(AnswerOf(LocalDigest(loaded.recipe, absl::StrCat(seed))));
  }
  std::vector<Client> clients;
  for (int i = 0; i < options.connections; ++i) {
    UC_ASSIGN_OR_RETURN(Client client, Client::Connect(options.client));
    UC_RETURN_IF_ERROR(client.CheckHealth());
    clients.push_back(std::move(client));
  }

  Tally tally;
  std::atomic<int64_t> next_call = 0;
  const Clock::time_point start = Clock::now();
  const Clock::time_point end = start + std::chrono::seconds(options.seconds);
  const auto keep_calling = [&](const Client& client) {
    for (int64_t call = next_call++; call < options.max_calls; call = next_call++) {
      if (options.rate > 0) {
        const std::chrono::nanoseconds due(call * 1'000'000'000 / options.rate);
        std::this_thread::sleep_until(std::min(end, start + due));
      }
      const Clock::time_point sent = Clock::now();
      if (sent >= end) return;
      const absl::StatusOr<std::string> digest = RemoteDigest(client, options, call);
      tally.Add(digest, expected[call % options.seeds], Clock::now() - sent);
    }
  };
  {
    std::vector<std::jthread> callers;
    callers.reserve(options.callers);
    for (int i = 0; i < options.callers; ++i) {
      callers.emplace_back(keep_calling, clients[i % clients.size()]);
    }
  }
  return tally.ToJson(std::chrono::duration<double>(Clock::now() - start).count());
}

}  // namespace undercroft
