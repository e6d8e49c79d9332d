#include "common/program/cpus.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>

#include "absl/strings/str_cat.h"

namespace undercroft {
namespace {

TEST(Cpus, TheTightestQuotaAboveTheGroupCounts) {
  namespace fs = std::filesystem;
  const fs::path root = fs::temp_directory_path() / absl::StrCat("cgroups-", getpid());
  fs::create_directories(root / "pod/container");
  fs::create_directories(root / "cpu/old");
  std::ofstream(root / "pod/container/cpu.max") << "max 100000\n";
  std::ofstream(root / "cpu/cpu.cfs_quota_us") << "-1\n";
  std::ofstream(root / "cpu/cpu.cfs_period_us") << "100000\n";
  EXPECT_EQ(CgroupCpuLimit(root, "/pod/container"), std::nullopt);
  std::ofstream(root / "pod/cpu.max") << "250000 100000\n";
  EXPECT_EQ(CgroupCpuLimit(root, "/pod/container"), 3);
  std::ofstream(root / "cpu/old/cpu.cfs_quota_us") << "50000\n";
  std::ofstream(root / "cpu/old/cpu.cfs_period_us") << "100000\n";
  EXPECT_EQ(CgroupCpuLimit(root, "/old"), 1);
  fs::remove_all(root);
}

}  // namespace
}  // namespace undercroft
