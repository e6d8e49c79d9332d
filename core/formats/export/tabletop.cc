#include "core/formats/export/tabletop.h"

#include <nlohmann/json.hpp>
#include <numbers>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "core/base/status.h"
#include "core/formats/export/contours.h"
#include "core/formats/export/json_text.h"
#include "core/formats/export/page.h"
#include "core/formats/export/writers.h"

namespace undercroft::picture {
namespace {

using Json = nlohmann::json;

Json ToJson(Point at) { return {{"x", at.x}, {"y", at.y}}; }
Json ToJson(Vec at) { return {{"x", at.x}, {"y", at.y}}; }

// Closed lines along the faces of rock and pillars. A chasm has none: the format has no line that
// stops a token but not its sight.
void AppendLinesOfSight(const Scenery& scenery, WorkMeter& meter, std::string& text) {
  const TileSet tiles = scenery.Where(meter, [&](Point at) {
    return tile::IsWalkable(scenery.GlyphAt(at)) || scenery.GlyphAt(at) == tile::kChasm;
  });
  AppendList(Trace(tiles, meter), meter, text, [&](Contour line) {
    line.push_back(line.front());
    AppendList(line, meter, text, [&](Point corner) { AppendPoint(corner, text); });
  });
}

Json Portal(const Gate& gate) {
  const Vec middle = MiddleOf(gate.tiles);
  const bool level = gate.through.x == 0;
  const Vec half = (level ? Vec{1, 0} : Vec{0, 1}) * (static_cast<float>(gate.span()) / 2);
  // Every switch starts off.
  const Link* link = gate.link;
  const bool starts_open =
      link != nullptr && !link->shut_by.empty() && link->keys.empty() && link->opens_from == 0;
  return {{"position", ToJson(middle)},
          {"bounds", {ToJson(middle - half), ToJson(middle + half)}},
          {"rotation", level ? 0 : std::numbers::pi / 2},
          {"closed", !starts_open},
          {"freestanding", false}};
}

void AppendPortals(const Scenery& scenery, WorkMeter& meter, std::string& text) {
  std::vector<Gate> gates = scenery.gates;
  for (const Gate& door : InnerDoors(scenery, meter)) gates.push_back(door);
  // A drop is a ledge, with nothing to open.
  std::erase_if(gates, [](const Gate& gate) { return gate.glyph == tile::kDrop; });
  AppendList(gates, meter, text, [&](const Gate& gate) { text += Portal(gate).dump(); });
}

}  // namespace

absl::StatusOr<std::string> WriteDd2vtt(const Scenery& scenery, int cell_pixels, WorkMeter& meter) {
  UC_ASSIGN_OR_RETURN(const std::string png,
                      WritePng(DrawBattleMap(scenery, cell_pixels, meter), meter));
  std::string text = absl::StrCat(
      R"({"environment":{"ambient_light":"ffffffff","baked_lighting":false},"format":0.3,"image":")",
      absl::Base64Escape(png), R"(","lights":[],"line_of_sight":)");
  AppendLinesOfSight(scenery, meter, text);
  text += R"(,"objects_line_of_sight":[],"portals":)";
  AppendPortals(scenery, meter, text);
  const Json resolution = {{"map_origin", ToJson(Point{})},
                           {"map_size", ToJson(Point{scenery.width, scenery.height})},
                           {"pixels_per_grid", cell_pixels}};
  absl::StrAppend(&text, R"(,"resolution":)", resolution.dump(), "}\n");
  return text;
}

}  // namespace undercroft::picture
