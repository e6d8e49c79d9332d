// Takes a call of DungeonService off the wire, through the pool and into the service.
#pragma once

#include <cstddef>
#include <memory>

#include "server/log.h"
#include "server/metrics.h"
#include "server/pool.h"
#include "server/rpc.h"
#include "server/security.h"
#include "server/service/methods.h"

namespace undercroft {

inline constexpr size_t kMaxRequestBytes = 5 << 20;  // The largest dungeon, with its recipe.

// What calls use of their server.
struct Backend {
  Service& service;
  Pool& pool;
  const Security& security;
  Metrics& metrics;
  Log& log;
};

void ServeDungeonCall(const Backend& backend, const Method& method, std::shared_ptr<Rpc> rpc);

}  // namespace undercroft
