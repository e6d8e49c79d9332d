// Makes a finished drawing's corridors `flex`.
#pragma once

#include "core/base/random.h"
#include "core/layout/drawn/brief.h"
#include "core/layout/drawn/drawing.h"

namespace undercroft {

// Wherever the rock is free, a link that bends goes direct between a stub at each end, and a
// straight one often strays to do so too. The drawing must have no negative coordinates, and cannot
// be slid or rebuilt afterwards.
void Slant(const Brief& brief, Drawing& drawing, Random& random);

}  // namespace undercroft
