// A room's box, and where links may meet it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/base/geometry.h"
#include "core/layout/sites.h"
#include "core/recipe/architecture.h"

namespace undercroft {

// A box that is just as large as a prefab, so that links run straight into its sockets.
struct ExactPose {
  const PrefabPose* pose = nullptr;
  Point center;
  std::array<uint64_t, kSides.size()> ports =
      {};  // Bit i: a straight way to a socket begins there.
};

// Links meet only the first so many tiles of a side, which one word holds.
inline constexpr int kMostPorts = 63;

ExactPose ExactPoseOf(const PrefabPose& pose, Point center);

// Where a room stands.
struct Stand {
  Rect box;
  const ExactPose* exact = nullptr;  // Null where links may meet the box anywhere.

  friend bool operator==(const Stand&, const Stand&) = default;
};

// Bit i is set where the middle of a link may meet the side, at the box's i-th column or row.
uint64_t PortsOf(const Stand& stand, Side side, int width);
// The port closest to `offset`. There must be one.
int NearestPort(uint64_t ports, int offset);
// The tile just outside the box.
Point PortAt(const Rect& box, Side side, int offset);
// As many sockets of this width as the box can have at once, clockwise from its north-west corner.
std::vector<Socket> AllSockets(const Stand& stand, int width);

Site SiteOf(const Stand& stand);

}  // namespace undercroft
