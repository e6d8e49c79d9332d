// Prometheus metrics. Every label comes from a fixed list or from the recipe catalogue.
#pragma once

#include <memory>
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
  Metrics(const std::vector<std::string>& methods, const std::vector<std::string>& recipes);
  ~Metrics() override;

  void Called(const CallRecord& call);
  void Generated(const Generation& generation) override;

  // In Prometheus' text format, with the present state of the pool, the caches and the stalls.
  std::string Scrape(const Service& service, const Pool& pool, const Stalls& stalls);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace undercroft
