// A server's settings, as its flags give them. docs/operations.md describes each.
#pragma once

#include <string>

#include "common/program/cpus.h"
#include "common/program/flags.h"
#include "server/pool.h"

namespace undercroft {

struct ServerConfig {
  void Declare(Flags& flags);

  std::string listen = "127.0.0.1:50051";
  std::string recipes;

  std::string tls_cert;
  std::string tls_key;
  std::string tls_client_ca;
  std::string token_file;
  bool insecure = false;

  std::string metrics_listen;
  bool metrics_insecure = false;
  std::string log_level = "info";

  // Slow workers of 0 stand for one fewer than the others, and at least one.
  PoolOptions pool = {.workers = AvailableCpus(), .slow_workers = 0};
  int recipe_cache_mib = 64;
  int dungeon_cache_mib = 64;
  int unread_mib = 128;

  int stall_seconds = 30;
  int max_call_seconds = 3600;
  int max_connection_seconds = 300;
  int drain_delay_seconds = 0;
  int drain_seconds = 20;
};

}  // namespace undercroft
