// Prometheus metrics. Every label comes from a fixed list or from the recipe catalogue.
#pragma once

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <string>
#include <vector>

#include "server/log.h"
#include "server/pool.h"
#include "server/service/service.h"
#include "server/stalls.h"

namespace undercroft {

// Thread-safe.
class Metrics : public Monitor {
 public:
  explicit Metrics(const std::vector<std::string>& recipes);

  void Called(const CallRecord& call);
  void Generated(const Generation& generation) override;

  // In Prometheus' text format, with the present state of the pool, the caches and the stalls.
  std::string Scrape(const Service& service, const Pool& pool, const Stalls& stalls);

 private:
  prometheus::Registry registry_;
  prometheus::Family<prometheus::Counter>& calls_;
  prometheus::Family<prometheus::Counter>& dungeons_;
  prometheus::Family<prometheus::Counter>& attempts_;
  prometheus::Family<prometheus::Counter>& backtracks_;
  prometheus::Family<prometheus::Counter>& failures_;
  prometheus::Family<prometheus::Histogram>& call_seconds_;
  std::vector<prometheus::Counter*> pass_seconds_;  // In the order of kPassNames.
};

}  // namespace undercroft
