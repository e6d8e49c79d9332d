// What playing costs beside generating.
#pragma once

namespace undercroft::bench {

void TimePlay();

}  // namespace undercroft::bench
