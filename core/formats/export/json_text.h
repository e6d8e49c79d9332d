// Long JSON lists, written straight to text. As a tree of values, those of a large map would take
// hundreds of megabytes, and could not be cancelled while they are dumped or freed.
#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "core/base/geometry.h"
#include "core/base/work_meter.h"

namespace undercroft::picture {

// `append(item)` adds one item to `text`. Each byte counts as a step.
template <typename Items, typename Append>
void AppendList(const Items& items, WorkMeter& meter, std::string& text, const Append& append) {
  text += '[';
  for (const auto& item : items) {
    const size_t before = text.size();
    if (&item != items.data()) text += ',';
    append(item);
    if (!meter.Spend(static_cast<int64_t>(text.size() - before))) return;
  }
  text += ']';
}

inline void AppendPoint(Point at, std::string& text) {
  absl::StrAppend(&text, R"({"x":)", at.x, R"(,"y":)", at.y, "}");
}

}  // namespace undercroft::picture
