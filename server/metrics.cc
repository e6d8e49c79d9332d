#include "server/metrics.h"

#include <prometheus/gauge.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <fstream>

#include "server/service/methods.h"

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

Histogram::BucketBoundaries SecondsBuckets() {
  return {0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 10, 100};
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

Metrics::Metrics(const std::vector<std::string>& recipes)
    : calls_(Counters(registry_, "undercroft_calls_total", "Calls, by status")),
      dungeons_(Counters(registry_, "undercroft_dungeons_total", "Dungeons generated")),
      attempts_(Counters(registry_, "undercroft_attempts_total", "Plans that were begun")),
      backtracks_(Counters(registry_, "undercroft_backtracks_total", "Moves that were taken back")),
      failures_(Counters(registry_, "undercroft_generation_failures_total",
                         "Seeds that gave no dungeon")),
      call_seconds_(prometheus::BuildHistogram()
                        .Name("undercroft_call_seconds")
                        .Help("From a call's arrival to its status, but for UNAVAILABLE")
                        .Register(registry_)) {
  // The common series are there from the start, so that a rate counts their first events.
  for (const Method& method : Methods()) {
    const std::string name(method.name);
    for (const char* status : {"OK", "UNAVAILABLE"})
      calls_.Add({{"method", name}, {"status", status}});
    call_seconds_.Add({{"method", name}}, SecondsBuckets());
  }
  for (Family<Counter>* family : {&dungeons_, &attempts_, &backtracks_}) {
    for (const std::string& recipe : recipes) family->Add({{"recipe", recipe}});
    family->Add({{"recipe", std::string(kTextRecipeLabel)}});
  }
  auto& passes = Counters(registry_, "undercroft_pass_seconds_total", "Time spent in each pass");
  for (const absl::string_view pass : kPassNames) {
    pass_seconds_.push_back(&passes.Add({{"pass", std::string(pass)}}));
  }
  Gauges(registry_, "undercroft_generator_version", "The version that decides the dungeons")
      .Add({})
      .Set(kGeneratorVersion);
}

void Metrics::Called(const CallRecord& call) {
  const std::string method(call.method);
  calls_.Add({{"method", method}, {"status", absl::StatusCodeToString(call.code)}}).Increment();
  if (call.code == absl::StatusCode::kUnavailable) return;
  call_seconds_.Add({{"method", method}}, SecondsBuckets()).Observe(Seconds(call.time));
}

void Metrics::Generated(const Generation& generation) {
  for (size_t pass = 0; pass < kPassNames.size(); ++pass) {
    pass_seconds_[pass]->Increment(Seconds(generation.pass_times[pass]));
  }
  prometheus::Labels labels = {{"recipe", std::string(generation.recipe)}};
  attempts_.Add(labels).Increment(generation.effort.attempts);
  backtracks_.Add(labels).Increment(generation.effort.backtracks);
  if (generation.code == absl::StatusCode::kOk) return dungeons_.Add(labels).Increment();
  labels["status"] = absl::StatusCodeToString(generation.code);
  failures_.Add(labels).Increment();
}

std::string Metrics::Scrape(const Service& service, const Pool& pool, const Stalls& stalls) {
  const prometheus::TextSerializer text;
  return text.Serialize(registry_.Collect()) + text.Serialize(PresentState(service, pool, stalls));
}

}  // namespace undercroft
