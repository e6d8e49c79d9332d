#include "core/formats/messages/geometry.h"

namespace undercroft {

void ToMessage(Point point, v1::Point& message) {
  message.set_x(point.x);
  message.set_y(point.y);
}

void ToMessage(const Rect& rect, v1::Rect& message) {
  message.set_x(rect.x);
  message.set_y(rect.y);
  message.set_width(rect.width);
  message.set_height(rect.height);
}

Point FromMessage(const v1::Point& message) { return {message.x(), message.y()}; }

Rect FromMessage(const v1::Rect& message) {
  return {message.x(), message.y(), message.width(), message.height()};
}

}  // namespace undercroft
