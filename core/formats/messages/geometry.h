// Points and rectangles to and from their messages.
#pragma once

#include "core/base/geometry.h"
#include "undercroft/v1/geometry.pb.h"

namespace undercroft {

void ToMessage(Point point, v1::Point& message);
void ToMessage(const Rect& rect, v1::Rect& message);
Point FromMessage(const v1::Point& message);
Rect FromMessage(const v1::Rect& message);

}  // namespace undercroft
