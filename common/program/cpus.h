// How many CPUs this process can really use.
#pragma once

#include <filesystem>
#include <optional>

namespace undercroft {

// The tightest CPU quota of the cgroup `group` and those above it, in CPUs rounded up. `root` is
// where cgroups (version 1 or 2) are mounted.
std::optional<int> CgroupCpuLimit(const std::filesystem::path& root,
                                  const std::filesystem::path& group);

// The CPUs that it may run on, or its container's CPU limit if that is lower. At least 1.
int AvailableCpus();

}  // namespace undercroft
