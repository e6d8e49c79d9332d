#include "server/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <fstream>

#include "absl/container/flat_hash_map.h"

namespace undercroft {
namespace {

using prometheus::Counter;
using prometheus::Family;
using prometheus::Gauge;
using prometheus::Histogram;
using prometheus::Registry;

Family<Counter>& Counters(Registry& registry, const std::string& name, const std::string& help) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
}

Family<Gauge>& Gauges(Registry& registry, const std::string& name, const std::string& help) {
  return prometheus::BuildGauge().Name(name).Help(help).Register(registry);
}

double Seconds(std::chrono::nanoseconds time) {
  return std::chrono::duration<double>(time).count();
}

double ResidentBytes() {
  double mapped = 0;
  double resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

// What is only read when it is asked for.
std::vector<prometheus::MetricFamily> PresentState(const Service& service, const Pool& pool,
                                                   const Stalls& stalls) {
  Registry now;
  auto& admitted = Gauges(now, "undercroft_admitted_calls", "Calls working or waiting, by class");
  const auto counts = pool.admitted();
  for (size_t i = 0; i < counts.size(); ++i) {
    admitted.Add({{"lane", kCallClassNames[i]}}).Set(counts[i]);
  }
  auto& workers = Gauges(now, "undercroft_workers", "Calls that may work at once");
  workers.Add({{"pool", "ordinary"}}).Set(pool.options().workers);
  workers.Add({{"pool", "slow"}}).Set(pool.options().slow_workers);
  auto& queue = Gauges(now, "undercroft_queue_length", "Work that waits for a worker");
  queue.Add({{"pool", "ordinary"}}).Set(pool.waiting_ordinary());
  queue.Add({{"pool", "slow"}}).Set(pool.waiting_slow());

  auto& bytes = Gauges(now, "undercroft_cache_bytes", "The estimated size of each cache");
  auto& lookups = Counters(now, "undercroft_cache_lookups_total", "Look-ups in each cache");
  for (const auto& [cache, stats] : {std::pair("recipes", service.recipes.stats()),
                                     {"dungeons", service.dungeons.stats()},
                                     {"stairs", service.stairs.stats()}}) {
    bytes.Add({{"cache", cache}}).Set(stats.bytes);
    lookups.Add({{"cache", cache}, {"result", "hit"}}).Increment(stats.hits);
    lookups.Add({{"cache", cache}, {"result", "miss"}}).Increment(stats.misses);
  }
  Gauges(now, "undercroft_unread_bytes", "Memory held for peers that have yet to send or read")
      .Add({})
      .Set(stalls.bytes());
  Counters(now, "undercroft_stalled_calls_dropped_total", "Calls dropped for a stalled peer")
      .Add({})
      .Increment(stalls.dropped());
  Gauges(now, "process_resident_memory_bytes", "Resident memory").Add({}).Set(ResidentBytes());
  return now.Collect();
}

}  // namespace

struct Metrics::Parts {
  struct OfMethod {
    Counter* succeeded;
    Counter* refused;
    Histogram* seconds;
  };
  struct OfRecipe {
    Counter* dungeons;
    Counter* attempts;
    Counter* backtracks;
  };

  Registry registry;
  Family<Counter>& calls = Counters(registry, "undercroft_calls_total", "Calls, by status");
  Family<Counter>& failures =
      Counters(registry, "undercroft_generation_failures_total", "Seeds that gave no dungeon");
  // The common series are looked up once.
  absl::flat_hash_map<std::string, OfMethod> methods;
  absl::flat_hash_map<std::string, OfRecipe> recipes;
  std::vector<Counter*> pass_seconds;
};

Metrics::Metrics(const std::vector<std::string>& methods, const std::vector<std::string>& recipes)
    : parts_(std::make_unique<Parts>()) {
  Registry& registry = parts_->registry;
  auto& seconds = prometheus::BuildHistogram()
                      .Name("undercroft_call_seconds")
                      .Help("From a call's arrival to its status, but for UNAVAILABLE")
                      .Register(registry);
  const Histogram::BucketBoundaries buckets = {0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01,
                                               0.025,  0.1,     0.25,   1,     10,     100};
  for (const std::string& method : methods) {
    parts_->methods[method] = {&parts_->calls.Add({{"method", method}, {"status", "OK"}}),
                               &parts_->calls.Add({{"method", method}, {"status", "UNAVAILABLE"}}),
                               &seconds.Add({{"method", method}}, buckets)};
  }
  auto& dungeons = Counters(registry, "undercroft_dungeons_total", "Dungeons generated");
  auto& attempts = Counters(registry, "undercroft_attempts_total", "Plans that were begun");
  auto& backtracks =
      Counters(registry, "undercroft_backtracks_total", "Moves that were taken back");
  std::vector<std::string> labels = recipes;
  labels.emplace_back(kTextRecipeLabel);
  for (const std::string& recipe : labels) {
    const prometheus::Labels label = {{"recipe", recipe}};
    parts_->recipes[recipe] = {&dungeons.Add(label), &attempts.Add(label), &backtracks.Add(label)};
  }
  auto& passes = Counters(registry, "undercroft_pass_seconds_total", "Time spent in each pass");
  for (const absl::string_view pass : kPassNames) {
    parts_->pass_seconds.push_back(&passes.Add({{"pass", std::string(pass)}}));
  }
  Gauges(registry, "undercroft_generator_version", "The version that decides the dungeons")
      .Add({})
      .Set(kGeneratorVersion);
}

Metrics::~Metrics() = default;

void Metrics::Called(const CallRecord& call) {
  const Parts::OfMethod& method = parts_->methods.at(call.method);
  if (call.code == absl::StatusCode::kUnavailable) return method.refused->Increment();
  method.seconds->Observe(Seconds(call.time));
  if (call.code == absl::StatusCode::kOk) return method.succeeded->Increment();
  parts_->calls
      .Add({{"method", std::string(call.method)}, {"status", absl::StatusCodeToString(call.code)}})
      .Increment();
}

void Metrics::Generated(const Generation& generation) {
  for (size_t pass = 0; pass < kPassNames.size(); ++pass) {
    parts_->pass_seconds[pass]->Increment(Seconds(generation.pass_times[pass]));
  }
  auto recipe = parts_->recipes.find(generation.recipe);
  if (recipe == parts_->recipes.end()) recipe = parts_->recipes.find(kTextRecipeLabel);
  recipe->second.attempts->Increment(generation.effort.attempts);
  recipe->second.backtracks->Increment(generation.effort.backtracks);
  if (generation.code == absl::StatusCode::kOk) return recipe->second.dungeons->Increment();
  parts_->failures
      .Add({{"recipe", recipe->first}, {"status", absl::StatusCodeToString(generation.code)}})
      .Increment();
}

std::string Metrics::Scrape(const Service& service, const Pool& pool, const Stalls& stalls) {
  const prometheus::TextSerializer text;
  return text.Serialize(parts_->registry.Collect()) +
         text.Serialize(PresentState(service, pool, stalls));
}

}  // namespace undercroft
