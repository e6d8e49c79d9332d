#include "core/layout/drawn/stand.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "core/layout/room_edges.h"

namespace undercroft {

ExactPose ExactPoseOf(const PrefabPose& pose, Point center) {
  ExactPose exact = {&pose, center};
  for (const Side side : kSides) {
    for (const PrefabSocket& socket : pose.SocketsOn(side)) {
      if (!socket.straight() || socket.offset >= kMostPorts) continue;
      exact.ports[static_cast<size_t>(side)] |= uint64_t{1} << socket.offset;
    }
  }
  return exact;
}

uint64_t PortsOf(const Stand& stand, Side side, int width) {
  const int length = IsHorizontal(side) ? stand.box.height : stand.box.width;
  uint64_t open = (uint64_t{1} << std::min(length - 1, kMostPorts)) - 2;  // All but the corners.
  if (stand.exact != nullptr) open &= stand.exact->ports[static_cast<size_t>(side)];
  for (int i = 1; i < width; ++i) open &= open >> 1U;
  return open << ((width - 1) / 2);
}

int NearestPort(uint64_t ports, int offset) {
  assert(ports != 0);
  offset = std::clamp(offset, 0, kMostPorts);
  // Either count is 64 where there is no port that way.
  const int after = std::countr_zero(ports >> offset);
  const int before = std::countl_zero(ports << (63 - offset));
  return after < before ? offset + after : offset - before;
}

Point PortAt(const Rect& box, Side side, int offset) {
  return JustOutside(box, side, {box.x + offset, box.y + offset});
}

std::vector<Socket> AllSockets(const Stand& stand, int width) {
  std::vector<Socket> sockets;
  for (const Side side : kSides) {
    const int first = Count(sockets);
    for (uint64_t ports = PortsOf(stand, side, width); ports != 0;) {
      const int offset = std::countr_zero(ports);
      sockets.push_back({side, PortAt(stand.box, side, offset), width});
      ports &= ~uint64_t{0} << std::min(offset + width + 1, kMostPorts);
    }
    if (side == Side::kSouth || side == Side::kWest) {
      std::reverse(sockets.begin() + first, sockets.end());
    }
  }
  return sockets;
}

Site SiteOf(const Stand& stand) {
  const Rect& box = stand.box;
  if (stand.exact == nullptr) return {box, box, box.center()};
  return {.box = box,
          .reach = box,
          .center = Point{box.x, box.y} + stand.exact->center,
          .for_prefabs = true};
}

}  // namespace undercroft
