#include "core/formats/export/tabletop.h"

#include <nlohmann/json.hpp>
#include <numbers>

#include "absl/strings/escaping.h"
#include "core/base/status.h"
#include "core/formats/export/contours.h"
#include "core/formats/export/page.h"
#include "core/formats/export/writers.h"

namespace undercroft::picture {
namespace {

using Json = nlohmann::json;

Json ToJson(Point at) { return {{"x", at.x}, {"y", at.y}}; }
Json ToJson(Vec at) { return {{"x", at.x}, {"y", at.y}}; }

// Closed lines along the faces of rock and pillars. A chasm has none: the format has no line that
// stops a token but not its sight.
Json LinesOfSight(const Scenery& scenery) {
  Json lines = Json::array();
  const TileSet tiles = scenery.Where([&](Point at) {
    return tile::IsWalkable(scenery.GlyphAt(at)) || scenery.GlyphAt(at) == tile::kChasm;
  });
  for (const Contour& contour : Trace(tiles)) {
    Json& line = lines.emplace_back();
    for (const Point corner : contour) line.push_back(ToJson(corner));
    line.push_back(ToJson(contour.front()));
  }
  return lines;
}

Json Portal(const Gate& gate) {
  const Vec middle = MiddleOf(gate.tiles);
  const bool level = gate.through.x == 0;
  const Vec half = (level ? Vec{1, 0} : Vec{0, 1}) * (static_cast<float>(gate.span()) / 2);
  return {{"position", ToJson(middle)},
          {"bounds", {ToJson(middle - half), ToJson(middle + half)}},
          {"rotation", level ? 0 : std::numbers::pi / 2},
          {"closed", true},
          {"freestanding", false}};
}

Json Portals(const Scenery& scenery) {
  Json portals = Json::array();
  for (const Gate& gate : scenery.gates) {
    // A drop is a ledge, with nothing to open.
    if (gate.glyph != tile::kDrop) portals.push_back(Portal(gate));
  }
  return portals;
}

}  // namespace

absl::StatusOr<std::string> WriteDd2vtt(const Scenery& scenery, int cell_pixels,
                                        Observer* observer) {
  UC_ASSIGN_OR_RETURN(const std::string png,
                      WritePng(DrawBattleMap(scenery, cell_pixels), observer));
  Json map = {{"format", 0.3},
              {"resolution",
               {{"map_origin", ToJson(Point{})},
                {"map_size", ToJson(Point{scenery.width, scenery.height})},
                {"pixels_per_grid", cell_pixels}}},
              {"environment", {{"baked_lighting", false}, {"ambient_light", "ffffffff"}}},
              {"lights", Json::array()}};
  map["line_of_sight"] = LinesOfSight(scenery);
  map["objects_line_of_sight"] = Json::array();
  map["portals"] = Portals(scenery);
  map["image"] = absl::Base64Escape(png);
  return map.dump() + '\n';
}

}  // namespace undercroft::picture
