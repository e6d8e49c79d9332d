#include "core/formats/messages/pass.h"

#include <string>

#include "core/formats/messages/geometry.h"

namespace undercroft {
namespace {

void ToMessage(const Snapshot& snapshot, v1::Snapshot& message) {
  message.set_name(snapshot.name);
  message.set_width(snapshot.width);
  message.set_height(snapshot.height);
  for (const Snapshot::Box& box : snapshot.boxes) {
    v1::Snapshot::Box& added = *message.add_boxes();
    ToMessage(box.rect, *added.mutable_rect());
    added.set_kind(box.kind);
    added.set_label(box.label);
  }
  for (const Snapshot::Line& line : snapshot.lines) {
    v1::Snapshot::Line& added = *message.add_lines();
    for (const Point point : line.points) ToMessage(point, *added.add_points());
    added.set_kind(line.kind);
  }
  for (size_t row = 0; row < snapshot.tiles.size(); row += snapshot.width) {
    message.add_rows(snapshot.tiles.substr(row, snapshot.width));
  }
}

}  // namespace

void ToMessage(const PassReport& report, bool with_snapshots, v1::Pass& message) {
  message.set_name(std::string(kPassNames[report.index]));
  message.set_index(report.index + 1);
  message.set_total(kPassNames.size());
  message.set_attempt(report.attempt);
  message.set_sites(report.sites);
  message.set_rooms(report.rooms);
  message.set_links(report.links);
  message.set_keys(report.keys);
  message.set_entities(report.entities);
  if (!with_snapshots) return;
  for (const Snapshot& snapshot : report.snapshots) ToMessage(snapshot, *message.add_snapshots());
}

}  // namespace undercroft
