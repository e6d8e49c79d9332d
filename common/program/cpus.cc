#include "common/program/cpus.h"

#include <sched.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>
#include <thread>

namespace undercroft {
namespace {

namespace fs = std::filesystem;

std::optional<int> QuotaIn(const fs::path& folder) {
  // No quota reads as "max" in version 2 and as -1 in version 1.
  int64_t quota = 0;
  int64_t period = 0;
  if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>((quota + period - 1) / period);
}

// The group that controls this process's CPU time, from lines such as "0::/a" and
// "4:cpu,cpuacct:/a".
fs::path OwnCgroup() {
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    for (const char* controller : {":cpu:", ":cpu,", "::"}) {
      if (line.find(controller) == line.find(':')) return line.substr(line.find('/'));
    }
  }
  return "/";
}

}  // namespace

std::optional<int> CgroupCpuLimit(const fs::path& root, const fs::path& group) {
  std::optional<int> limit;
  for (fs::path level = group.relative_path();; level = level.parent_path()) {
    for (const fs::path& folder : {root / level, root / "cpu" / level}) {
      if (const auto quota = QuotaIn(folder)) limit = std::min(*quota, limit.value_or(*quota));
    }
    if (level.empty()) return limit;
  }
}

int AvailableCpus() {
  cpu_set_t allowed;
  const int cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                       ? CPU_COUNT(&allowed)
                       : static_cast<int>(std::thread::hardware_concurrency());
  return std::max(1, std::min(cpus, CgroupCpuLimit("/sys/fs/cgroup", OwnCgroup()).value_or(cpus)));
}

}  // namespace undercroft
