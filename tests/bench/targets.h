// The lines of the report that give a figure, its target and whether that is met.
#pragma once

#include <string>

namespace undercroft::bench {

void AtMost(const std::string& what, double figure, double target);
void AtLeast(const std::string& what, double figure, double target);
int Misses();

}  // namespace undercroft::bench
