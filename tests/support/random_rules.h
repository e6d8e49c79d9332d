// Rules of every kind, written at random, for property tests.
#pragma once

#include <string>

#include "core/base/random.h"

namespace undercroft {

// The YAML of one rule in the built-in recipes' words. It may be impossible to keep.
std::string RandomRule(Random& random);

}  // namespace undercroft
